/** Equations in several exponentials or logarithms, and those that mix them with powers. */
import { asLinear, cancel, commonMeasure, factored } from "../polynomial/forms.ts";
import { logarithmOfSize, withLogarithmsOpened, withPowersJoined } from "../simplify/logarithms.ts";
import { div, exp, mul, neg, pow, product, sub, sum } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import {
  asPower,
  collect,
  contains,
  type Expr,
  factorsOf,
  freshSymbol,
  integerOf,
  isCall,
  isZero,
  MINUS_ONE,
  num,
  rationalOf,
  same,
  some,
  splitCoefficient,
  type Sym,
  termsOf,
  ZERO,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { toDouble } from "../tree/signs.ts";
import { partition, replace, substitute } from "../tree/substitute.ts";
import { step, tentatively } from "../working.ts";
import { candidatesFor, candidatesIn, type Search } from "./candidates.ts";
import { allOf } from "./isolate.ts";

/** Terms c·log(u) as their c and u; undefined if any term is something else. */
function logTerms(terms: readonly Expr[], x: Sym): [scale: Expr, inner: Expr][] | undefined {
  return allOf(terms, (term): [Expr, Expr][] | undefined => {
    const [free, [log, other]] = partition(factorsOf(term), x);
    return isCall(log, "log") && !other ? [[product(free), log.args[0]]] : undefined;
  });
}

export function byJoiningLogarithms(f: Expr, search: Search): Expr[] | undefined {
  const [free, bound] = partition(termsOf(f), search.x);
  const logs = logTerms(bound, search.x);
  if (!logs || logs.length < 2) return undefined;
  const ratios = logs.map(([scale]) =>
    rationalOf(cancel(withLogarithmsOpened(div(scale, logs[0][0]))))
  );
  if (!ratios.every((r) => !!r)) return undefined;
  const measure = commonMeasure(ratios);
  const inner = product(logs.map(([, u], i) => pow(u, num(ratios[i].div(measure)))));
  const value = exp(
    expand(cancel(withLogarithmsOpened(div(neg(sum(free)), mul(logs[0][0], num(measure)))))),
  );
  step`Join the logarithms and undo them: ${inner} = ${value}`;
  return candidatesFor(sub(inner, value), search);
}

/** Exponentials that, divided by one of them, are all powers of one: 9^x, 6^x and 4^x. */
export function byRatioOfExponentials(f: Expr, search: Search): Expr[] | undefined {
  const terms = termsOf(f).map((term) => partition(factorsOf(term), search.x).map(product));
  const isExponential = (e: Expr): boolean =>
    factorsOf(e).every((factor) => !contains(asPower(factor)[0], search.x));
  if (terms.length < 3 || !terms.every(([, e]) => isExponential(e))) return undefined;
  const logs = terms.map(([, e]) => expand(logarithmOfSize(div(e, terms[0][1]))));
  const ratios = logs.map((log) =>
    isZero(logs[1]) ? undefined : rationalOf(cancel(div(log, logs[1])))
  );
  if (!ratios.every((r) => !!r)) return undefined;
  const measure = commonMeasure(ratios);
  const u = freshSymbol(["u", "v"], [f, search.turns], true);
  const changed = sum(terms.map(([scale], i) => mul(scale, pow(u, num(ratios[i].div(measure))))));
  step`Divide by ${terms[0][1]} and put ${u} = ${
    withPowersJoined(pow(div(terms[1][1], terms[0][1]), num(measure)))
  }: ${changed} = 0`;
  const values = candidatesIn(u, changed, search)?.filter((value) => !(toDouble(value) <= 0));
  return values &&
    allOf(
      values,
      (value) => candidatesFor(sub(mul(num(measure), logs[1]), call("log", value)), search),
    );
}

/** Two terms that cancel have equal sizes, and so equal logarithms of their sizes. */
export function byTakingLogarithms(f: Expr, search: Search): Expr[] | undefined {
  const isGrowing = (factor: Expr): boolean =>
    factor.kind === "pow" && contains(factor, search.x) && factor.args[1].kind !== "number";
  const groups = Map.groupBy(termsOf(f), (term) => product(factorsOf(term).filter(isGrowing)).key);
  if (groups.size !== 2) return undefined;
  const [left, right] = [...groups.values()].map((terms) => factored(sum(terms)));
  const sizeOf = (side: Expr): Expr =>
    replace(
      logarithmOfSize(side),
      (part) =>
        isCall(part, "Abs") &&
          (!contains(part, search.x) ||
            collect(f, isGrowing).some(({ args }) => same(args[0], part.args[0])))
          ? part.args[0]
          : undefined,
    );
  const solved = (logarithm: (side: Expr) => Expr): Expr[] | undefined => {
    const changed = expand(sub(logarithm(left), logarithm(right)));
    step`${left} = ${neg(right)}; take logarithms: ${changed} = 0`;
    return candidatesFor(changed, search);
  };
  const hasVaryingBase = collect(f, isGrowing).some(({ args }) =>
    args.every((arg) => contains(arg, search.x))
  );
  if (!hasVaryingBase) return solved(sizeOf);
  return tentatively(() => solved(logarithmOfSize)) ?? solved(sizeOf);
}

/** The real values of W, with any that is a simple number recognised. */
function realBranches(z: Expr): Expr[] {
  const value = toDouble(z);
  const branches = value < 0 && value > -1 / Math.E - 1e-15 ? [ZERO, MINUS_ONE] : [ZERO];
  return branches.map((branch) => call("LambertW", z, branch));
}

/** a·x + b·log(c·x + d) + e = 0. */
export function byLambertW(f: Expr, search: Search): Expr[] | undefined {
  const { x } = search;
  const [log, ...others] = collect(f, (part) => isCall(part, "log") && contains(part, x));
  const [weight, rest] = (log && others.length === 0 && asLinear(f, log)) || [];
  if (!weight || !rest || contains(weight, x)) return undefined;
  const [line, inner] = [asLinear(rest, x), asLinear(log.args[0], x)];
  if (!line || !inner) return undefined;
  // With u = c·x + d this is k·u + log u = m, and so k·u·e^(k·u) = k·e^m.
  const k = cancel(div(line[0], mul(inner[0], weight)));
  const m = expand(sub(mul(k, inner[1]), div(line[1], weight)));
  const z = mul(k, exp(m));
  step`Rearrange to ${
    mul(k, log.args[0], exp(mul(k, log.args[0])))
  } = ${z}, which Lambert's W function solves`;
  return realBranches(z).map((w) => div(sub(div(w, k), inner[1]), inner[0]));
}

/** With log x in it, x is positive and so is some e^t. */
export function byExponentialSubstitution(f: Expr, search: Search): Expr[] | undefined {
  const { x } = search;
  const logs = collect(f, (part) => isCall(part, "log") && contains(part, x));
  const isPositive =
    logs.some(({ args }) =>
      (integerOf(asPower(splitCoefficient(args[0])[1])[1]) ?? 1) % 2 !== 0 &&
      splitCoefficient(args[0])[0].sign > 0 && same(asPower(splitCoefficient(args[0])[1])[0], x)
    ) ||
    some(f, (part) => part.kind === "pow" && same(part.args[0], x) && contains(part.args[1], x));
  if (!isPositive || search.depth > 4) return undefined;
  const t = freshSymbol(["t", "u"], [f, search.turns]);
  const changed = withLogarithmsOpened(substitute(f, x, exp(t)));
  step`Put ${x} = ${exp(t)}: ${changed} = 0`;
  return candidatesIn(t, changed, search)?.map(exp);
}
