/** Undoes the operations round an unknown that appears once. */
import { ReckonerError } from "../../errors.ts";
import { Undefined } from "../../numerics/ball.ts";
import { asShownFraction } from "../print/order.ts";
import { toPlain } from "../print/text.ts";
import {
  add,
  div,
  exp,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sub,
  sum,
} from "../tree/arithmetic.ts";
import {
  contains,
  distinct,
  type Expr,
  HALF,
  I,
  integerOf,
  isZero,
  nameOf,
  PI,
  ratio,
  same,
  TWO,
  ZERO,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { signOf } from "../tree/signs.ts";
import { partition } from "../tree/substitute.ts";
import { step } from "../working.ts";
import { candidatesFor, type Search } from "./candidates.ts";
import { nthRoots } from "./nth_roots.ts";
import { unsigned } from "./period.ts";

export function occurrences(e: Expr, x: Expr): number {
  return same(e, x) ? 1 : e.args.reduce((total, arg) => total + occurrences(arg, x), 0);
}

function inverseOf(name: string): (value: Expr) => Expr[] {
  return (value) => [call(name, value)];
}

function reciprocalOf(name: string): Inverse {
  return (value, turn) => isZero(value) ? [] : INVERSES[name](pow(value, -1), turn);
}

/** Every real u with f(u) = value is among these. `turn` is π times any whole number. */
type Inverse = (value: Expr, turn: () => Expr) => Expr[];

const INVERSES: Record<string, Inverse> = {
  sin: (value, turn) =>
    [call("asin", value), sub(PI, call("asin", value))].map((u) => add(u, mul(TWO, turn()))),
  cos: (value, turn) =>
    [call("acos", value), neg(call("acos", value))].map((u) => add(u, mul(TWO, turn()))),
  tan: (value, turn) => [add(call("atan", value), turn())],
  cot: (value, turn) => [add(isZero(value) ? mul(HALF, PI) : call("atan", pow(value, -1)), turn())],
  sec: reciprocalOf("cos"),
  csc: reciprocalOf("sin"),
  sinh: inverseOf("asinh"),
  cosh: (value) => [neg(call("acosh", value)), call("acosh", value)],
  tanh: inverseOf("atanh"),
  coth: reciprocalOf("tanh"),
  sech: reciprocalOf("cosh"),
  csch: reciprocalOf("sinh"),
  ...Object.fromEntries(
    "sin cos tan cot sinh cosh tanh".split(" ").map((name) => [`a${name}`, inverseOf(name)]),
  ),
  log: (value) => [exp(value)],
  Abs: (value) => [neg(value), value],
  LambertW: (value) => [mul(value, exp(value))],
};

function undoPower(
  e: Expr,
  value: Expr,
  search: Search,
): [inner: Expr, values: Expr[], how: string] {
  const [base, exponent] = e.args;
  if (contains(exponent, search.x)) {
    const winding = contains(exponent, I)
      ? div(mul(TWO, PI, I, search.turns), call("log", base))
      : ZERO;
    if (isZero(value)) step`${e} is never zero`;
    return [
      exponent,
      isZero(value) ? [] : [add(call("log", value, base), winding)],
      "Take logarithms",
    ];
  }
  if (isZero(value)) {
    return [base, signOf(exponent) === -1 ? [] : [ZERO], "A power is zero only where its base is"];
  }
  const n = integerOf(exponent);
  if (n === undefined) {
    return [
      base,
      [pow(value, pow(exponent, -1))],
      `Raise both sides to the power ${toPlain(pow(exponent, -1))}`,
    ];
  }
  if (n < 0) return [pow(base, -n), [pow(value, -1)], "Take reciprocals"];
  if (!search.isRealOnly || n === 2) {
    return [base, nthRoots(value, n), n === 2 ? "Take square roots" : "Take roots"];
  }
  const size = pow(unsigned(value), ratio(1, n));
  return [base, [neg(size), size], "Take roots"];
}

/** Candidates for `e` = `value`, by undoing the outermost operation of `e`. */
export function undo(e: Expr, value: Expr, search: Search): Expr[] | undefined {
  const { x, turns } = search;
  if (same(e, x)) return [value];
  const [free, bound] = partition(e.args, x);
  if (bound.length > 1) {
    return e.kind === "add" || e.kind === "mul" ? candidatesFor(sub(e, value), search) : undefined;
  }
  let [inner, values, how] = [bound[0], [] as Expr[], ""];
  if (e.kind === "add") {
    values = [sub(value, sum(free))];
    if (looksNegative(sum(free))) step`Add ${neg(sum(free))} to both sides: ${inner} = ${values}`;
    else step`Subtract ${sum(free)} from both sides: ${inner} = ${values}`;
  } else if (e.kind === "mul") {
    values = [div(value, product(free))];
    if (asShownFraction(product(free)).top.length) {
      step`Divide both sides by ${product(free)}: ${inner} = ${values}`;
    } else step`Multiply both sides by ${pow(product(free), -1)}: ${inner} = ${values}`;
  } else {
    if (e.kind === "pow") [inner, values, how] = undoPower(e, value, search);
    else {
      const inverse = INVERSES[nameOf(e)];
      const turn = (): Expr => {
        if (contains(value, turns)) {
          throw new ReckonerError("The solutions need two whole numbers to describe");
        }
        return mul(PI, turns);
      };
      if (!inverse) return undefined;
      try {
        values = distinct(inverse(value, turn));
      } catch (error) {
        if (!(error instanceof Undefined)) throw error;
        step`${e} is never ${value}`;
      }
      how = `Undo ${nameOf(e)}`;
    }
    if (values.length) {
      step`${how}: ${inner} = ${values}${
        values.some((v) => contains(v, turns)) ? `, for any whole number ${turns.name}` : ""
      }`;
    }
  }
  return allOf(values, (own) => undo(inner, own, search));
}

/** Everything that `find` gives for the items; undefined if it fails for any. */
export function allOf<T, U>(
  items: readonly T[],
  find: (item: T) => U[] | undefined,
): U[] | undefined {
  const found: U[] = [];
  for (const item of items) {
    const own = find(item);
    if (!own) return undefined;
    found.push(...own);
  }
  return found;
}
