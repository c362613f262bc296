/** One differential equation as the methods take it, and what they give back. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { call, div, exp, neg, sub } from "../canonical/arithmetic.ts";
import { expand, expandOutside } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { canonical, rewrite, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { infinitySign, isCall, isZero } from "../expression/inspect.ts";
import { regularPart } from "../expression/pieces.ts";
import { applied, type Expr, ONE, type Sym, sym, TWO, ZERO } from "../expression/tree.ts";
import { distinct, mentions, partsOfKind, substituteVerbatim } from "../expression/walk.ts";
import { antiderivative } from "../integrate/antiderivative.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { asLinear, cancel } from "../polynomial/forms.ts";
import { simplify } from "../simplify/simplify.ts";

export interface Ode {
  x: Sym;
  /** The unknown, then each of its derivatives up to the highest. */
  ys: Sym[];
  /** Zero on a solution. */
  f: Expr;
  /** Each is zero. The unknown stands in them as `applied` nodes. */
  conditions: Expr[];
  /** One for each order. */
  constants: Sym[];
}

export interface Found {
  /** Formulas for the unknown. Some may be false, as after squaring. */
  branches: Expr[];
  /** The same solutions as a curve, for when the branches will not do. */
  implicit?: readonly [left: Expr, right: Expr];
  /** Solutions that no value of a constant gives. */
  lost: Expr[];
}

export type OdeMethod = (context: Context, ode: Ode) => Found | undefined;

/** No solution meets the conditions. */
export class Contradiction extends ReckonerError {}

/** Values of the unknown and its derivatives at one place. */
export interface Start {
  at: Expr;
  values: (Expr | undefined)[];
}

/** The conditions as initial values, if they are that. */
export function startOf({ ys, conditions }: Pick<Ode, "ys" | "conditions">): Start | undefined {
  const values: Start["values"] = ys.slice(1).map(() => undefined);
  const places: Expr[] = [];
  for (const condition of conditions) {
    const [own, other] = partsOfKind(condition, "applied").filter(({ name }) =>
      name === ys[0].name
    );
    const [slope, offset] = (own && !other && asLinear(condition, own)) || [];
    if (!slope || !offset || own.orders[0] >= values.length || values[own.orders[0]]) {
      return undefined;
    }
    values[own.orders[0]] = div(neg(offset), slope);
    places.push(own.args[0]);
  }
  const [at, elsewhere] = distinct(places);
  return at && !elsewhere && !infinitySign(at) ? { at, values } : undefined;
}

/** The condition that a derivative of `y` has a value at a place. */
export function conditionOf(y: Sym, order: number, at: Expr, value: Expr): Expr {
  return sub(applied(y.name, [at], [order]), value);
}

/** A function's symbol, and one for each derivative. No name that can be typed has a prime in it. */
export function derivativeSymbols(name: string, order: number): Sym[] {
  return Array.from({ length: order + 1 }, (_, k) => sym(name + "′".repeat(k)));
}

/** Values by name that tell on which side of a pole a solution lies. */
export type Near = ReadonlyMap<string, Expr>;

export function filledIn(e: Expr, values: Near): Expr {
  return canonical(substituteVerbatim(e, values));
}

/** One equation leads to many integrals, so each gets less than it would alone. */
const INTEGRAL_ALLOWANCE = 1_000_000;

/** An antiderivative whose logarithms are real near the given values. Its working is left out. */
export function integralNear(context: Context, f: Expr, x: Sym, near: Near): Expr | undefined {
  const found = isZero(f)
    ? f
    : context.quietly(() => attempt(() => antiderivative(context, f, x), INTEGRAL_ALLOWANCE));
  return found && rewrite(found, (part) => {
    if (!isCall(part, "log") || !mentions(part, x)) return undefined;
    const isNegative = attempt(() => signOf(filledIn(part.args[0], near)) === -1);
    return isNegative ? call("log", expand(neg(part.args[0]))) : undefined;
  });
}

/** exp(e), with logarithms undone. */
export function expOfIntegral(e: Expr): Expr {
  return exp(expandOutside(e));
}

/** A derivative, away from any steps. */
export function slopeOf(e: Expr, x: Sym, order = 1): Expr {
  return order === 0 ? e : slopeOf(canonical(regularPart(differentiate(e, x))), x, order - 1);
}

/** The shortest form that is quickly found. */
export function shortened(e: Expr): Expr {
  return attempt(() => simplify(e), 6 * FORM_ALLOWANCE) ?? e;
}

/** `e` written without `y`, if it does not depend on it. */
export function freeOf(e: Expr, y: Sym): Expr | undefined {
  if (!mentions(e, y)) return e;
  if (!vanishes(differentiate(e, y))) return undefined;
  const plain = [cancel, shortened].values().map((form) => form(e)).find((own) =>
    !mentions(own, y)
  );
  return plain ?? [ONE, TWO, ZERO].values()
    .map((value) => attempt(() => shortened(substitute(e, y, value)))).find(Boolean);
}
