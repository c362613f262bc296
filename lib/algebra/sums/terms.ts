/** The parts of a term: its ratio to the one before, its like terms, and its wave. */
import { attempt } from "../../numerics/budget.ts";
import { allDefined } from "../all_of.ts";
import { add, call, div, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { canonical, rewrite, substitute } from "../canonical/substitute.ts";
import { breaksOf } from "../expression/function_record.ts";
import {
  factorsOf,
  integerOf,
  isCall,
  isZero,
  rationalOf,
  termsOf,
} from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  num,
  ONE,
  PI,
  type Sym,
  type Tree,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains, isConstant, mentions, partsWith, some } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asLinear, asQuotient, isRationalIn } from "../polynomial/forms.ts";
import { CIRCULAR, productsAsSums } from "../simplify/angles.ts";

export function shiftedTerm(f: Expr, k: Sym, by: number): Expr {
  return substitute(f, k, add(k, num(by)));
}

/** The term at an index, with a binomial near the end of its row worked out. */
export function termAt(f: Expr, k: Sym, index: Expr): Expr {
  return rewrite(substitute(f, k, index), (part) => {
    const left = isCall(part, "binomial")
      ? integerOf(expand(sub(part.args[0], part.args[1])))
      : undefined;
    if (left === undefined || isConstant(part)) return undefined;
    return left < 0 ? ZERO : call("binomial", part.args[0], num(left));
  });
}

/** A factorial's argument may move by this much with each step of the index. */
const MOST_FACTORIAL_STEP = 12;

function gammaRatio(argument: Expr, k: Sym): Expr | undefined {
  if (!contains(expand(argument), k)) return ONE;
  const step = integerOf(asLinear(expand(argument), k)?.[0] ?? HALF);
  if (step === undefined || Math.abs(step) > MOST_FACTORIAL_STEP) return undefined;
  const offsets = Array.from({ length: Math.abs(step) }, (_, i) => step > 0 ? i : -1 - i);
  return pow(product(offsets.map((offset) => add(argument, num(offset)))), Math.sign(step));
}

/** f(k + 1)/f(k), if the term is hypergeometric, which is to say that this is rational in k. */
export function termRatio(f: Expr, k: Sym): Expr | undefined {
  if (!contains(f, k)) return ONE;
  if (isRationalIn(f, k)) return div(shiftedTerm(f, k, 1), f);
  if (f.kind === "mul") {
    const ratios = allDefined(f.args.map((factor) => termRatio(factor, k)));
    return ratios && product(ratios);
  }
  if (f.kind === "pow") {
    const [base, exponent] = f.args;
    const slope = contains(base, k) ? undefined : asLinear(expand(exponent), k)?.[0];
    if (slope) return pow(base, slope);
    const inner = integerOf(exponent) === undefined ? undefined : termRatio(base, k);
    return inner && pow(inner, exponent);
  }
  if (isCall(f, "gamma")) return gammaRatio(f.args[0], k);
  if (isCall(f, "factorial")) return gammaRatio(add(f.args[0], ONE), k);
  if (!isCall(f, "binomial")) return undefined;
  const [all, taken] = f.args;
  const ratios = allDefined([all, taken, sub(all, taken)].map((u) => gammaRatio(add(u, ONE), k)));
  return ratios && div(ratios[0], mul(ratios[1], ratios[2]));
}

/** A term as its factors that are rational in k, and the others. */
export function rationalAndRest(f: Expr, k: Sym): [rational: Expr, rest: Expr] {
  const factors = factorsOf(f);
  const isRational = (factor: Expr): boolean => isRationalIn(factor, k);
  return [product(factors.filter(isRational)), product(factors.filter((e) => !isRational(e)))];
}

/** `f` as a sum, opened only where a bracket holds more than a rational function. */
export function openedTerms(f: Expr, k: Sym): Expr[] {
  if (isRationalIn(f, k)) return [f];
  if (f.kind === "add") return f.args.flatMap((term) => openedTerms(term, k));
  if (f.kind === "mul") {
    return f.args.map((factor) => openedTerms(factor, k))
      .reduce((so, terms) => so.flatMap((left) => terms.map((right) => mul(left, right))));
  }
  const isPowerOfSum = f.kind === "pow" && f.args[0].kind === "add" &&
    (integerOf(f.args[1]) ?? 0) > 1;
  return isPowerOfSum ? termsOf(expand(f)).flatMap((term) => openedTerms(term, k)) : [f];
}

/** `f` as a sum in which terms that differ by a rational factor are joined. */
export function likeTerms(f: Expr, k: Sym): Expr[] {
  const groups = Map.groupBy(
    openedTerms(f, k).map((term) => rationalAndRest(term, k)),
    ([, rest]) => rest.key,
  );
  return [...groups.values()].map((group) =>
    mul(sum(group.map(([rational]) => rational)), group[0][1])
  )
    .filter((term) => !isZero(term));
}

/** cos(frequency·k + phase). */
export interface Wave {
  frequency: Expr;
  phase: Expr;
}

export function waveOf(factor: Expr, k: Sym): Wave | undefined {
  const [frequency, offset] =
    (isCall(factor, "sin", "cos") && asLinear(expand(factor.args[0]), k)) || [];
  if (!frequency || !offset) return undefined;
  return { frequency, phase: isCall(factor, "sin") ? sub(offset, div(PI, TWO)) : offset };
}

/** A term with one sine or cosine of the index among its factors, as that wave and the rest. */
export function waveAndRest(f: Expr, k: Sym): [Wave, Expr] | undefined {
  const [factor, other] = factorsOf(f).filter((own) => waveOf(own, k));
  const wave = factor && !other ? waveOf(factor, k) : undefined;
  return wave && [wave, div(f, factor)];
}

/** Products and powers of sines and cosines of the index as sums. */
export function withSingleWaves(f: Expr, k: Sym): Expr {
  return some(f, (part) => !!waveOf(part, k)) ? productsAsSums(f, CIRCULAR) : f;
}

/** The whole numbers at which a polynomial factor of `e` is zero. */
export function wholeZeros(e: Expr, k: Sym): bigint[] {
  const [ring, { top }] = asQuotient(e, k);
  return factorPoly(top).factors.flatMap(([factor]) => {
    const [slope, offset] = asLinear(ring.toExpr(factor), k) ?? [];
    const root = slope && offset && rationalOf(div(neg(offset), slope));
    return root?.isInteger ? [root.numerator] : [];
  });
}

/** The whole numbers at which the term as typed divides by zero or takes the logarithm of zero. */
export function wholePoles(term: Tree, k: Sym): bigint[] {
  return partsWith(k, term).flatMap(breaksOf)
    .filter(({ kind, at, spacing }) => kind === "pole" && !spacing && mentions(at, k))
    .flatMap(({ at }) => attempt(() => wholeZeros(canonical(at), k), FORM_ALLOWANCE) ?? []);
}
