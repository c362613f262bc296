/** Where an integrand or its antiderivative may have a pole, a jump or a corner. */
import { attempt } from "../budget.ts";
import { type Cuts, positionOf } from "../check/area.ts";
import { realValueAt } from "../check/roots.ts";
import * as C from "../numeric/complex.ts";
import type { Point } from "../numeric/evaluate.ts";
import { bounderOf, holdsZero } from "../numeric/interval.ts";
import { candidatesFor, searchFor } from "../solve/candidates.ts";
import { allOf } from "../solve/isolate.ts";
import { membersWithin } from "../solve/period.ts";
import { comparerAt, sortedOnce } from "../solve/solutions.ts";
import { add, mul, neg, sub } from "../tree/arithmetic.ts";
import { expand } from "../tree/expand.ts";
import {
  collect,
  contains,
  distinct,
  type Expr,
  infinitySign,
  integerOf,
  isCall,
  num,
  ONE,
  PI,
  type Sym,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { signOf } from "../tree/signs.ts";
import { replace, rewrite, substitute } from "../tree/substitute.ts";
import { quietly } from "../working.ts";

/** The expressions that are zero at such points. */
function guardsOf(e: Expr, x: Sym): Expr[] {
  const guards = collect(e, (part) => contains(part, x)).flatMap((part) => {
    const [u, exponent] = part.args;
    if (part.kind === "pow") return (integerOf(exponent) ?? -1) < 0 ? [u] : [];
    if (isCall(part, "tan", "sec")) return [call("cos", u)];
    if (isCall(part, "cot", "csc")) return [call("sin", u)];
    if (isCall(part, "floor", "ceiling")) return [call("sin", expand(mul(PI, u)))];
    if (isCall(part, "asin", "acos", "atanh", "acosh", "li")) return [sub(u, ONE), add(u, ONE)];
    return isCall(part, "log", "Abs", "sign", "acot", "coth", "csch", "Ei", "Ci", "Chi") ? [u] : [];
  });
  return distinct(guards).filter((guard) => contains(guard, x) && !signOf(guard));
}

/** The bounds, ascending at `point`, with the singular points between them; undefined if some cannot be found. */
export function cutsBetween(e: Expr, x: Sym, bounds: Cuts, point: Point): Cuts | undefined {
  const range = [bounds[0], bounds.at(-1)!].map((bound) => positionOf(bound, point));
  const zeros = quietly(() =>
    allOf(guardsOf(replace(e, (part) => isCall(part, "RootSum") ? ONE : undefined), x), (guard) => {
      const value = bounderOf(guard, x, point)(range[0], range[1]);
      if (!value || !holdsZero(value)) return [];
      const search = searchFor(x, guard);
      const candidates = attempt(() => candidatesFor(guard, search));
      return candidates && allOf(candidates, (candidate) => {
        if (!contains(candidate, search.turns)) return [candidate];
        if (Number.isNaN(realValueAt(substitute(candidate, search.turns, ONE), point))) return [];
        return membersWithin(candidate, search.turns, range, point);
      });
    })
  );
  const compare = comparerAt(point);
  const isInside = (zero: Expr): boolean => {
    const at = realValueAt(zero, point);
    return at >= range[0] && at <= range[1] &&
      bounds.every((bound) => infinitySign(bound) || compare(zero, bound) !== 0);
  };
  return zeros &&
    [
      bounds[0],
      ...sortedOnce([...bounds.slice(1, -1), ...zeros.filter(isInside)], point),
      bounds.at(-1)!,
    ];
}

/** `e` as it is between two neighbouring cuts: with no bars or floors, and with real logarithms if `mayFlipLogs`. */
export function onPiece(
  e: Expr,
  x: Sym,
  [from, to]: Cuts,
  point: Point,
  mayFlipLogs = false,
): Expr {
  const [low, high] = [from, to].map((cut) => positionOf(cut, point));
  const middle = Number.isFinite(high - low)
    ? low + 0.4142 * (high - low)
    : Number.isFinite(low)
    ? low + 1.4142
    : Number.isFinite(high)
    ? high - 1.4142
    : 0.4142;
  const inside = new Map(point).set(x.name, C.fromNumber(middle));
  return rewrite(e, (part) => {
    if (!isCall(part, "Abs", "sign", "floor", "ceiling", "log") || !contains(part, x)) {
      return undefined;
    }
    const [u] = part.args;
    const value = realValueAt(u, inside);
    if (Number.isNaN(value)) return undefined;
    if (isCall(part, "log")) return mayFlipLogs && value < 0 ? call("log", neg(u)) : undefined;
    if (isCall(part, "Abs", "sign")) {
      return mul(num(Math.sign(value)), isCall(part, "Abs") ? u : ONE);
    }
    return num(isCall(part, "floor") ? Math.floor(value) : Math.ceil(value));
  });
}
