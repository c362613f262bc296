/** Undoes the operations round an unknown that appears once. */
import { ReckonerError } from "../../errors.ts";
import { Undefined } from "../../numerics/ball.ts";
import { allOf } from "../all_of.ts";
import {
  add,
  call,
  div,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sub,
  sum,
} from "../canonical/arithmetic.ts";
import { isReal, signOf } from "../canonical/signs.ts";
import { partition } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { recordOf } from "../expression/function_record.ts";
import { integerOf, isOne, isZero, nameOf, same } from "../expression/inspect.ts";
import { type Expr, I, MINUS_ONE, ONE, PI, ratio, TWO, ZERO } from "../expression/tree.ts";
import { contains, distinct } from "../expression/walk.ts";
import { asShownFraction } from "../print/order.ts";
import { toPlain } from "../print/text.ts";
import { nthRoots } from "./nth_roots.ts";
import { unsigned } from "./period.ts";
import { candidatesFor, type Search } from "./search.ts";

export function occurrences(e: Expr, x: Expr): number {
  return same(e, x) ? 1 : e.args.reduce((total, arg) => total + occurrences(arg, x), 0);
}

/** The whole numbers n at which base^n may be `value`, for a negative base. */
function wholeExponents(base: Expr, value: Expr, { turns }: Search): Expr[] {
  if (!isReal(value)) return [call("log", value, base)];
  if (same(base, MINUS_ONE)) {
    return isOne(pow(value, 2)) ? [add(mul(TWO, turns), isOne(value) ? ZERO : ONE)] : [];
  }
  return [call("log", call("Abs", value), neg(base))];
}

function undoPower(
  context: Context,
  e: Expr,
  value: Expr,
  search: Search,
): [inner: Expr, values: Expr[], how: string] {
  const [base, exponent] = e.args;
  if (contains(exponent, search.x) && isZero(base)) {
    search.metIdentity ||= isZero(value);
    return [
      exponent,
      isOne(value) ? [ZERO] : [],
      "A power of 0 is 0 for a positive exponent, and 1 for 0",
    ];
  }
  if (contains(exponent, search.x) && signOf(base) === -1 && !isZero(value)) {
    return [
      exponent,
      wholeExponents(base, value, search),
      "A power of a negative number is real at whole exponents only",
    ];
  }
  if (contains(exponent, search.x)) {
    const winding = contains(exponent, I)
      ? div(mul(TWO, PI, I, search.turns), call("log", base))
      : ZERO;
    if (isZero(value)) context.step`${e} is never zero`;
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
export function undo(context: Context, e: Expr, value: Expr, search: Search): Expr[] | undefined {
  const { x, turns } = search;
  if (same(e, x)) return [value];
  const [free, bound] = partition(e.args, x);
  if (bound.length > 1) {
    return e.kind === "add" || e.kind === "mul"
      ? candidatesFor(context, sub(e, value), search)
      : undefined;
  }
  let [inner, values, how] = [bound[0], [] as Expr[], ""];
  if (e.kind === "add") {
    values = [sub(value, sum(free))];
    if (looksNegative(sum(free))) {
      context.step`Add ${neg(sum(free))} to both sides: ${inner} = ${values}`;
    } else context.step`Subtract ${sum(free)} from both sides: ${inner} = ${values}`;
  } else if (e.kind === "mul") {
    values = [div(value, product(free))];
    if (asShownFraction(product(free)).top.length) {
      context.step`Divide both sides by ${product(free)}: ${inner} = ${values}`;
    } else context.step`Multiply both sides by ${pow(product(free), -1)}: ${inner} = ${values}`;
  } else {
    if (e.kind === "pow") [inner, values, how] = undoPower(context, e, value, search);
    else {
      const { inverse, main = 0 } = e.kind === "call" ? recordOf(e.name) : {};
      const turn = (): Expr => {
        if (contains(value, turns)) {
          throw new ReckonerError("The solutions need two whole numbers to describe");
        }
        return mul(PI, turns);
      };
      if (!inverse || inner !== e.args[main]) return undefined;
      try {
        values = distinct(inverse(value, turn));
      } catch (error) {
        if (!(error instanceof Undefined)) throw error;
        context.step`${e} is never ${value}`;
      }
      how = `Undo ${nameOf(e)}`;
    }
    if (values.length) {
      context.step`${how}: ${inner} = ${values}${
        values.some((v) => contains(v, turns)) ? `, for any whole number ${turns.name}` : ""
      }`;
    }
  }
  return allOf(values, (own) => undo(context, inner, own, search));
}
