/** The order in which SymPy shows terms and factors, and how a product splits into a fraction. */
import { abs } from "../../numbers/integers.ts";
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { approximate, signOf } from "../canonical/signs.ts";
import { recordOf } from "../expression/function_record.ts";
import {
  asPower,
  factorsOf,
  isExp,
  isOne,
  same,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import {
  arithmeticNode,
  E,
  type Logic,
  MINUS_ONE,
  num,
  ONE,
  type Stage,
  type Tree,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { distinct, isConstant } from "../expression/walk.ts";

type SortKey = number | string | SortKey[];

const CONSTANT_CLASSES: Record<string, string> = { pi: "Pi", E: "Exp1", I: "ImaginaryUnit" };

function compareKeys(a: SortKey, b: SortKey): number {
  if (!Array.isArray(a) || !Array.isArray(b)) return a < b ? -1 : a > b ? 1 : 0;
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compareKeys(a[i], b[i]);
    if (order) return order;
  }
  return a.length - b.length;
}

/** After every function that has a rank. */
const UNRANKED = 99;

const keys = new WeakMap<Tree, SortKey>();

function classAndParts(e: Tree): SortKey[] {
  const parts = (args: readonly Tree[]): SortKey => [args.length, args.map(sortKey)];
  switch (e.kind) {
    case "number":
      return [[1, 0], [1, [`${e.value}`]]];
    case "symbol":
      return [[2, 0, "Symbol"], [1, [e.name]]];
    case "constant":
      return [[2, 0, CONSTANT_CLASSES[e.name] ?? e.name], [0]];
    case "mul":
      return [[3, 0], parts(orderedFactors(e))];
    case "add":
      return [[3, 1], parts(orderedTerms(e))];
    case "pow":
      return isExp(e) ? [[4, 0, "exp"], parts([e.args[1]])] : [[3, 2], parts(e.args)];
    case "call":
      return [[4, recordOf(e.name).printRank ?? UNRANKED, e.name], parts(e.args)];
    case "applied":
      return [[e.orders.some(Boolean) ? 5 : 4, 0, e.name, [...e.orders]], parts(e.args)];
    case "binder":
    case "piecewise":
    case "relation":
    case "logic":
    case "list":
    case "operation":
    case "quantity":
      return [[6, 0, e.kind], parts(e.args)];
  }
}

function sortKey(e: Tree): SortKey {
  if (e.kind === "number") return [[1, 0], [0], [], e.value.toNumber()];
  const known = keys.get(e);
  if (known) return known;
  const [coefficient, rest] = splitCoefficient(e);
  const [base, exponent] = isExp(rest) ? [rest, ONE] : asPower(rest);
  const key = [...classAndParts(base), sortKey(exponent), coefficient.toNumber()];
  keys.set(e, key);
  return key;
}

export function compareExpressions(a: Tree, b: Tree): number {
  return compareKeys(sortKey(a), sortKey(b));
}

export function orderedFactors<S extends Stage = never>(e: Tree<S>): readonly Tree<S>[] {
  return e.kind === "mul" && !e.verbatim ? e.args.toSorted(compareExpressions) : factorsOf(e);
}

function scaled(coefficient: Rational, rest: Tree): Tree {
  if (isOne(rest)) return num(coefficient);
  if (coefficient.isOne) return rest;
  return arithmeticNode("mul", [num(coefficient), ...factorsOf(rest)], false);
}

function negated(term: Tree): Tree {
  const [coefficient, rest] = splitCoefficient(term);
  return scaled(coefficient.neg(), rest);
}

/** A factor as a whole power of something: x^(3/2) is the cube of √x. */
function asWholePower(factor: Tree): [Tree, number] {
  const [base, exponent] = asPower(factor);
  const [scale, rest] = splitCoefficient(exponent);
  if (scale.isInteger && isOne(rest)) return [base, scale.toNumber()];
  return [
    arithmeticNode("pow", [base, scaled(Rational.of(1n, scale.denominator), rest)], false),
    Number(scale.numerator),
  ];
}

/** Falling powers in dictionary order, then constants by value; but `9 - x`, not `-x + 9`. */
export function orderedTerms<S extends Stage = never>(e: Tree<S>): readonly Tree<S>[] {
  if (e.kind !== "add" || e.verbatim) return termsOf(e);
  const isBare = (term: Tree): boolean => term.kind === "number" || term.kind === "constant";
  const [first, second] = isBare(e.args[1]) ? e.args.toReversed() : e.args;
  const isSimpleDifference = e.args.length === 2 && isBare(first) && signOf(first) === 1 &&
    second.kind === "mul" && second.args.length === 2 && splitCoefficient(second)[0].sign < 0;
  if (isSimpleDifference) return [first, second];
  const described = e.args.map((term) => {
    const powers = factorsOf(term).filter((factor) => !isConstant(factor)).map(asWholePower);
    return { term, powers };
  });
  const bases = distinct(described.flatMap(({ powers }) => powers.map(([base]) => base)))
    .sort(compareExpressions);
  const place = new Map(bases.map(({ key }, i) => [key, i]));
  const byValue = (term: Tree): SortKey => {
    const value = approximate(verbatim.mul(ONE, ...factorsOf(term).filter(isConstant))) ?? C.ZERO;
    const im = R.mayBeZero(value.im) ? 0 : R.toNumber(value.im);
    return [im ? 1 : 0, im, R.toNumber(value.re)];
  };
  return described.map(({ term, powers }) => {
    const monomial = bases.map(() => 0);
    for (const [base, exponent] of powers) monomial[place.get(base.key) ?? 0] = -exponent;
    return { term, monomial };
  }).sort((a, b) =>
    compareKeys(a.monomial, b.monomial) || compareKeys(byValue(a.term), byValue(b.term))
  )
    .map(({ term }) => term);
}

export interface ShownFraction {
  isNegative: boolean;
  top: Tree[];
  bottom: Tree[];
}

/** A product, number or power as the factors above and below the line. */
export function asShownFraction(e: Tree): ShownFraction {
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
      shown.bottom.push(arithmeticNode("pow", [base, negated(exponent)], false));
    } else shown.top.push(factor);
  });
  return shown;
}

/** Whether two comparisons can be shown as one, as `0 < x < 1` is. */
export function isChain({ operator, args }: Logic): boolean {
  const isAscending = (e: Tree): boolean => e.kind === "relation" && /[<≤]/.test(e.operator);
  return operator === "and" && args.length === 2 && args.every(isAscending) &&
    same(args[0].args[1], args[1].args[0]);
}
