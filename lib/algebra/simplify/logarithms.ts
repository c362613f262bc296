/** The laws of logarithms and powers. They hold wherever the logarithms are real. */
import { add, call, div, mul, pow, product, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { isNonnegative, isReal } from "../canonical/signs.ts";
import { rewrite } from "../canonical/substitute.ts";
import { primePowers } from "../canonical/surds.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isOne,
  rationalOf,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import { type Expr, num } from "../expression/tree.ts";
import { some } from "../expression/walk.ts";
import { cancel, commonMeasure } from "../polynomial/forms.ts";
import { tidy } from "./rational_forms.ts";

/** The logarithm of |u| as a sum over its factors. */
export function logarithmOfSize(u: Expr): Expr {
  return sum(
    factorsOf(u).map((factor) => {
      const [base, exponent] = asPower(factor);
      const value = rationalOf(factor)?.abs();
      if (value) {
        return sum(primePowers(value).map(([prime, n]) => mul(num(n), call("log", num(prime)))));
      }
      return factor.kind === "pow"
        ? mul(exponent, logarithmOfSize(base))
        : call("log", call("Abs", factor));
    }),
  );
}

/** Logarithms of products and powers as sums, as far as the signs of the factors are known. */
export function withLogarithmsOpened(e: Expr): Expr {
  return rewrite(e, (part) => {
    if (!isCall(part, "log")) return undefined;
    const factors = factorsOf(part.args[0]);
    const known = product(
      factors.filter((factor) => isNonnegative(asPower(factor)[0]) && isReal(factor)),
    );
    return add(logarithmOfSize(known), call("log", div(part.args[0], known)));
  });
}

/** Each group of logarithms with like multipliers in a sum, as one logarithm. */
function withLogarithmsJoined(e: Expr): Expr {
  const described = termsOf(e).map((term) => {
    const logs = factorsOf(term).filter((factor) => isCall(factor, "log"));
    const [scale, multiplier] = splitCoefficient(logs.length === 1 ? div(term, logs[0]) : term);
    return { term, inner: logs.length === 1 ? logs[0].args[0] : undefined, scale, multiplier };
  });
  const groups = Map.groupBy(described, ({ inner, multiplier }) => inner ? multiplier.key : "");
  return sum([...groups].map(([key, group]) => {
    if (!key || group.length < 2) return sum(group.map(({ term }) => term));
    const measure = commonMeasure(group.map(({ scale }) => scale));
    const inner = product(group.map(({ inner, scale }) => pow(inner!, num(scale.div(measure)))));
    return mul(num(measure), group[0].multiplier, call("log", tidy(inner)));
  }));
}

export function logarithmicForms(e: Expr): Expr[] {
  if (!some(e, (part) => isCall(part, "log"))) return [];
  const opened = expand(withLogarithmsOpened(e));
  const joined = (form: Expr): Expr =>
    rewrite(form, (part) => part.kind === "add" ? withLogarithmsJoined(part) : undefined);
  return [joined(e), joined(opened), opened, cancel(opened), joined(cancel(opened))];
}

/** Powers with one exponent as a power of one product: 2^x·3^x is 6^x, and √a/√b is √(a/b). */
export function withPowersJoined(e: Expr): Expr {
  return sum(
    termsOf(e).map((term) => {
      const powers = factorsOf(term).map((factor) => {
        const [base, exponent] = asPower(factor);
        const [scale, unit] = splitCoefficient(exponent);
        return {
          factor,
          base: pow(base, num(scale.numerator)),
          exponent: div(unit, num(scale.denominator)),
        };
      });
      return product(
        [...Map.groupBy(powers, ({ exponent }) => exponent.key).values()].map((group) =>
          group.length < 2 || isOne(group[0].exponent)
            ? product(group.map(({ factor }) => factor))
            : pow(tidy(product(group.map(({ base }) => base))), group[0].exponent)
        ),
      );
    }),
  );
}

export function powerForms(e: Expr): Expr[] {
  if (!some(e, (part) => part.kind === "pow" && integerOf(part.args[1]) === undefined)) return [];
  const opened = rewrite(e, (part) => {
    const [base, exponent] = part.args;
    const splits = part.kind === "pow" && base.kind === "mul" && base.args.every(isNonnegative);
    return splits ? product(base.args.map((factor) => pow(factor, exponent))) : undefined;
  });
  const byPrimes = cancel(opened);
  return [byPrimes, withPowersJoined(e), withPowersJoined(byPrimes)];
}
