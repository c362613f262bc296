/** Rewriting by the identities that circular and hyperbolic functions share. */
import type { Rational } from "../../numbers/rational.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { add, call, div, exp, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand, multiplyOut } from "../canonical/expand.ts";
import { replace, rewrite } from "../canonical/substitute.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isOne,
  nameOf,
  same,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import { type Expr, HALF, num, ONE, PI, TWO } from "../expression/tree.ts";
import { collect, distinct } from "../expression/walk.ts";
import { fromSineAndCosine, TRIG_NAMES } from "../functions/trig_values.ts";
import { commonMeasure } from "../polynomial/forms.ts";

/** Six functions for which cos² + sign·sin² = 1. */
export interface Family {
  suffix: "" | "h";
  sign: 1 | -1;
}

export const CIRCULAR: Family = { suffix: "", sign: 1 };
export const HYPERBOLIC: Family = { suffix: "h", sign: -1 };

const MOST_MULTIPLE = 16;

export function isOfFamily(e: Expr, { suffix }: Family): boolean {
  return e.kind === "call" && TRIG_NAMES.some((name) => name + suffix === e.name);
}

export function sineAndCosine(angle: Expr, { suffix }: Family): [sin: Expr, cos: Expr] {
  return [call(`sin${suffix}`, angle), call(`cos${suffix}`, angle)];
}

export function inSinesAndCosines(e: Expr, family: Family): Expr {
  return rewrite(
    e,
    (part) =>
      isOfFamily(part, family)
        ? fromSineAndCosine(nameOf(part).slice(0, 3), ...sineAndCosine(part.args[0], family))
        : undefined,
  );
}

export function hyperbolicAsExponential(e: Expr): Expr {
  return rewrite(e, (part) => {
    if (!isOfFamily(part, HYPERBOLIC)) return undefined;
    const [up, down] = [exp(part.args[0]), exp(neg(part.args[0]))];
    return fromSineAndCosine(
      nameOf(part).slice(0, 3),
      mul(HALF, sub(up, down)),
      mul(HALF, add(up, down)),
    );
  });
}

export function anglesOf(e: Expr, family: Family): Expr[] {
  return distinct(collect(e, (part) => isOfFamily(part, family)).map(({ args }) => args[0]));
}

/** Sines and cosines of sums and multiples, in those of the largest angles that make up all of them. */
export function withAnglesOpened(e: Expr, family: Family, alsoAngles: Expr[] = []): Expr {
  const partsOf = (angle: Expr): [Rational, Expr][] => termsOf(expand(angle)).map(splitCoefficient);
  const multiples = Map.groupBy(
    [...anglesOf(e, family), ...alsoAngles].flatMap(partsOf),
    ([, rest]) => rest.key,
  );
  const added = ([s, c]: Expr[], [t, d]: Expr[]): Expr[] => [
    expand(add(mul(s, d), mul(c, t))),
    expand(sub(mul(c, d), mul(num(family.sign), s, t))),
  ];
  const opened = ([times, rest]: [Rational, Expr]): Expr[] => {
    const measure = commonMeasure(multiples.get(rest.key)!.map(([own]) => own));
    const unit = same(rest, PI) || isOne(rest) ? times.abs() : measure;
    const count = times.div(unit).abs().toNumber();
    if (count > MOST_MULTIPLE) throw new TooLarge("The angles are too far apart to relate");
    return new Array<Expr[]>(count).fill(
      sineAndCosine(mul(num(times.sign), num(unit), rest), family),
    ).reduce(added);
  };
  return replace(e, (part) => {
    if (!isOfFamily(part, family)) return undefined;
    const [sin, cos] = partsOf(part.args[0]).map(opened).reduce(added);
    return fromSineAndCosine(nameOf(part).slice(0, 3), sin, cos);
  });
}

/** A polynomial with every square of `name` turned into the other function, multiplied out. */
export function withoutSquaresOf(name: "sin" | "cos", e: Expr, family: Family): Expr {
  const lowered = (factor: Expr): Expr => {
    const [base, exponent] = asPower(factor);
    const n = integerOf(exponent) ?? 0;
    if (n < 2 || !isCall(base, name + family.suffix)) return factor;
    const [sin, cos] = sineAndCosine(base.args[0], family).map((f) => pow(f, 2));
    const square = name === "sin"
      ? mul(num(family.sign), sub(ONE, cos))
      : sub(ONE, mul(num(family.sign), sin));
    return mul(pow(square, n >> 1), pow(base, n % 2));
  };
  return expand(sum(termsOf(expand(e)).map((term) => product(factorsOf(term).map(lowered)))));
}

/** Products and powers of sines and cosines as sums of single ones. */
export function productsAsSums(e: Expr, family: Family): Expr {
  const isWave = (f: Expr): boolean => isCall(f, `sin${family.suffix}`, `cos${family.suffix}`);
  const timesWave = (term: Expr, wave: Expr): Expr => {
    const other = factorsOf(term).find(isWave);
    if (!other) return mul(term, wave);
    const [a, b] = [other, wave].sort((p, q) => nameOf(p) > nameOf(q) ? -1 : 1);
    const [[sinSum, cosSum], [sinGap, cosGap]] = [add, sub].map((join) =>
      sineAndCosine(expand(join(a.args[0], b.args[0])), family)
    );
    const twice = nameOf(a) !== nameOf(b)
      ? add(sinSum, sinGap)
      : nameOf(a).startsWith("cos")
      ? add(cosSum, cosGap)
      : mul(num(family.sign), sub(cosGap, cosSum));
    return multiplyOut(div(term, mul(TWO, other)), twice);
  };
  return sum(
    termsOf(expand(e)).map((term) => {
      const powers = factorsOf(term).map(asPower).filter(([base, n]) =>
        isWave(base) && (integerOf(n) ?? 0) > 0
      );
      let total = div(term, product(powers.map(([base, n]) => pow(base, n))));
      for (const [wave, n] of powers) {
        for (let i = integerOf(n)!; i > 0; i--) {
          total = sum(termsOf(total).map((own) => timesWave(own, wave)));
        }
      }
      return total;
    }),
  );
}
