/** The order in which SymPy shows terms and factors, and how a product splits into a fraction. */
import { abs } from "../../numbers/integers.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { div, looksNegative, neg, product } from "../tree/arithmetic.ts";
import {
  asPower,
  distinct,
  E,
  type Expr,
  factorsOf,
  isConstant,
  isExp,
  isOne,
  MINUS_ONE,
  node,
  num,
  ONE,
  same,
  splitCoefficient,
  termsOf,
} from "../tree/expr.ts";
import { approximate, signOf } from "../tree/signs.ts";

type SortKey = number | string | SortKey[];

const FUNCTION_RANKS = new Map(
  "exp log sin cos tan cot sinh cosh tanh coth conjugate re im arg".split(" ").map((
    name,
    i,
  ) => [name, i]),
);
const CONSTANT_CLASSES: Record<string, string> = { pi: "Pi", E: "Exp1", I: "ImaginaryUnit" };

function compareKeys(a: SortKey, b: SortKey): number {
  if (!Array.isArray(a) || !Array.isArray(b)) return a < b ? -1 : a > b ? 1 : 0;
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compareKeys(a[i], b[i]);
    if (order) return order;
  }
  return a.length - b.length;
}

const keys = new WeakMap<Expr, SortKey>();

function classAndParts(e: Expr): SortKey[] {
  const parts = (args: readonly Expr[]): SortKey => [args.length, args.map(sortKey)];
  if (e.kind === "number") return [[1, 0], [1, [`${e.value}`]]];
  if (e.kind === "symbol") return [[2, 0, "Symbol"], [1, [e.name]]];
  if (e.kind === "constant") return [[2, 0, CONSTANT_CLASSES[e.name] ?? e.name], [0]];
  if (e.kind === "call") return [[4, FUNCTION_RANKS.get(e.name) ?? 99, e.name], parts(e.args)];
  if (e.kind === "mul") return [[3, 0], parts(orderedFactors(e))];
  if (e.kind === "add") return [[3, 1], parts(orderedTerms(e))];
  return isExp(e) ? [[4, 0, "exp"], parts([e.args[1]])] : [[3, 2], parts(e.args)];
}

function sortKey(e: Expr): SortKey {
  if (e.kind === "number") return [[1, 0], [0], [], e.value.toNumber()];
  if (!keys.has(e)) {
    const [coefficient, rest] = splitCoefficient(e);
    const [base, exponent] = isExp(rest) ? [rest, ONE] : asPower(rest);
    keys.set(e, [...classAndParts(base), sortKey(exponent), coefficient.toNumber()]);
  }
  return keys.get(e)!;
}

export function compareExpressions(a: Expr, b: Expr): number {
  return compareKeys(sortKey(a), sortKey(b));
}

export function orderedFactors(e: Expr): readonly Expr[] {
  return e.kind === "mul" && !e.verbatim ? e.args.toSorted(compareExpressions) : factorsOf(e);
}

/** A factor as a whole power of something: x^(3/2) is the cube of √x. */
function asWholePower(factor: Expr): [Expr, number] {
  const [base, exponent] = asPower(factor);
  const [scale, rest] = splitCoefficient(exponent);
  if (scale.isInteger && isOne(rest)) return [base, scale.toNumber()];
  return [node("pow", [base, div(rest, num(scale.denominator))], false), Number(scale.numerator)];
}

/** Falling powers in dictionary order, then constants by value; but `9 - x`, not `-x + 9`. */
export function orderedTerms(e: Expr): readonly Expr[] {
  if (e.kind !== "add" || e.verbatim) return termsOf(e);
  const isBare = (term: Expr): boolean => term.kind === "number" || term.kind === "constant";
  const [first, second] = isBare(e.args[1]) ? e.args.toReversed() : e.args;
  const isSimpleDifference = e.args.length === 2 && isBare(first) && signOf(first) === 1 &&
    second.kind === "mul" && second.args.length === 2 && looksNegative(second);
  if (isSimpleDifference) return [first, second];
  const described = e.args.map((term) => {
    const powers = factorsOf(term).filter((factor) => !isConstant(factor)).map(asWholePower);
    return { term, powers };
  });
  const bases = distinct(described.flatMap(({ powers }) => powers.map(([base]) => base)))
    .sort(compareExpressions);
  const place = new Map(bases.map(({ key }, i) => [key, i]));
  const byValue = (term: Expr): SortKey => {
    const value = approximate(product(factorsOf(term).filter(isConstant))) ?? C.ZERO;
    const im = R.mayBeZero(value.im) ? 0 : R.toNumber(value.im);
    return [im ? 1 : 0, im, R.toNumber(value.re)];
  };
  return described.map(({ term, powers }) => {
    const monomial = bases.map(() => 0);
    for (const [base, exponent] of powers) monomial[place.get(base.key)!] = -exponent;
    return { term, monomial };
  }).sort((a, b) =>
    compareKeys(a.monomial, b.monomial) || compareKeys(byValue(a.term), byValue(b.term))
  )
    .map(({ term }) => term);
}

export interface ShownFraction {
  isNegative: boolean;
  top: Expr[];
  bottom: Expr[];
}

/** A product, number or power as the factors above and below the line. */
export function asShownFraction(e: Expr): ShownFraction {
  const shown: ShownFraction = { isNegative: false, top: [], bottom: [] };
  orderedFactors(e).forEach((factor, i) => {
    const [base, exponent] = asPower(factor);
    if (factor.kind === "number" && !factor.decimal && (i === 0 || factor.value.sign >= 0)) {
      const { sign, numerator, denominator } = factor.value;
      shown.isNegative ||= sign < 0;
      if (abs(numerator) !== 1n) shown.top.push(num(abs(numerator)));
      if (denominator !== 1n) shown.bottom.push(num(denominator));
    } else if (
      same(exponent, MINUS_ONE) && !(same(base, E) && factor.kind === "pow" && !factor.verbatim)
    ) {
      shown.bottom.push(base);
    } else if (
      factor.kind === "pow" && !factor.verbatim && !isExp(factor) &&
      splitCoefficient(exponent)[0].sign < 0
    ) {
      shown.bottom.push(node("pow", [base, neg(exponent)], false));
    } else shown.top.push(factor);
  });
  return shown;
}
