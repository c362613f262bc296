/** Where an integrand or its antiderivative may have a pole, a jump or a corner. */
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { holdsZero } from "../../numerics/interval.ts";
import { allOf } from "../all_of.ts";
import { call, div, mul, neg, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { canonical, replace, rewrite, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { bounderOf } from "../expression/bounds.ts";
import type { Point } from "../expression/evaluate.ts";
import { breaksOf } from "../expression/function_record.ts";
import { infinitySign, isCall, nameOf, splitCoefficient } from "../expression/inspect.ts";
import { callNode, type Expr, I, num, ONE, PI, type Sym } from "../expression/tree.ts";
import { positionOf, realValueAt } from "../expression/values.ts";
import { collect, contains, distinct, isConstant, symbolsOf } from "../expression/walk.ts";
import { asLinear, cancel } from "../polynomial/forms.ts";
import { membersWithin } from "../solve/period.ts";
import { comparerAt, sortedOnce } from "../solve/solutions.ts";
import { boundsOf, type Cuts } from "./area.ts";

/** The expressions that are zero at such points. */
function guardsOf(e: Expr, x: Sym): Expr[] {
  const guards = collect(e, (part) => contains(part, x)).flatMap(breaksOf)
    .filter(({ stopsAtZero }) => !stopsAtZero).map(({ at, spacing }) => {
      const u = canonical(at);
      const guard = spacing ? call("sin", expand(div(mul(PI, u), canonical(spacing)))) : u;
      return splitCoefficient(guard)[1];
    });
  return distinct(guards).filter((guard) => contains(guard, x) && !signOf(guard));
}

/** How many members of a family are tried on each side of zero. */
const MOST_TURNS = 24;

/** The members in a range of a family that is not evenly spaced; undefined if they may run on past those tried. */
function irregularMembers(
  family: Expr,
  turns: Sym,
  [low, high]: number[],
  point: Point,
): Expr[] | undefined {
  const inside = (n: number): Expr[] =>
    attempt(() => [substitute(family, turns, num(n))])?.filter((member) => {
      const at = realValueAt(member, point);
      return at >= low && at <= high;
    }) ?? [];
  const members = Array.from({ length: 2 * MOST_TURNS + 1 }, (_, i) => inside(i - MOST_TURNS));
  return members[0].length + members[2 * MOST_TURNS].length === 0 ? members.flat() : undefined;
}

/** The real zeros of `guard` that may lie between the bounds; undefined if parameters could move them across one. */
export function zerosNear(
  context: Context,
  guard: Expr,
  x: Sym,
  bounds: Cuts,
  point: Point,
): Expr[] | undefined {
  const range = boundsOf(bounds).map((bound) => positionOf(bound, point));
  const finite = bounds.filter((bound) => !infinitySign(bound));
  const isFixed = symbolsOf(guard, ...bounds).length === 1;
  const value = bounderOf(guard, x, point)(range[0], range[1]);
  if (isFixed && (!value || !holdsZero(value))) return [];
  const { candidates, turns = x } =
    attempt(() => context.solve(guard, x, isFixed ? range : undefined)) ?? {};
  return candidates && allOf(candidates, (candidate) => {
    const first = substitute(candidate, turns, ONE);
    const [stride] = asLinear(candidate, turns) ?? [];
    const isIrregular = isFixed && !stride && contains(candidate, turns);
    if (isIrregular) return irregularMembers(candidate, turns, range, point);
    if (Number.isNaN(realValueAt(first, point))) {
      return isConstant(first) || contains(first, I) ? [] : undefined;
    }
    const staysPut = (bound: Expr): boolean =>
      stride
        ? isConstant(cancel(div(sub(first, bound), stride)))
        : signOf(cancel(sub(first, bound))) !== undefined;
    if (!isFixed && !finite.every(staysPut)) return undefined;
    return contains(candidate, turns) ? membersWithin(candidate, turns, range, point) : [candidate];
  });
}

/** The bounds, ascending at `point`, with the singular points between them; undefined if some cannot be placed. */
export function cutsBetween(
  context: Context,
  e: Expr,
  x: Sym,
  bounds: Cuts,
  point: Point,
): Cuts | undefined {
  const [low, high] = boundsOf(bounds).map((bound) => positionOf(bound, point));
  const guards = guardsOf(replace(e, (part) => part.kind === "binder" ? ONE : undefined), x);
  const zeros = context.quietly(() =>
    allOf(guards, (guard) => zerosNear(context, guard, x, bounds, point))
  );
  const compare = comparerAt(point);
  const isInside = (zero: Expr): boolean => {
    const at = realValueAt(zero, point);
    return at >= low && at <= high &&
      bounds.every((bound) => infinitySign(bound) || compare(zero, bound) !== 0);
  };
  if (!zeros) return undefined;
  const [from, to] = boundsOf(bounds);
  return [from, ...sortedOnce([...bounds.slice(1, -1), ...zeros.filter(isInside)], point), to];
}

/** √2 − 1, a share of a range that no simple fraction hits. */
const ODD_SHARE = 0.4142;

function placeBetween(low: number, high: number): number {
  if (Number.isFinite(high - low)) return low + ODD_SHARE * (high - low);
  if (Number.isFinite(low)) return low + 1 + ODD_SHARE;
  return Number.isFinite(high) ? high - 1 - ODD_SHARE : ODD_SHARE;
}

/** `e` with `rule` applied to each call in `x`, given the value of its argument between two cuts. */
function byValueBetween(
  e: Expr,
  x: Sym,
  [from, to]: Cuts,
  point: Point,
  rule: (name: string, u: Expr, value: number) => Expr | undefined,
): Expr {
  const [low, high] = [from, to].map((cut) => positionOf(cut, point));
  const inside = new Map(point).set(x.name, C.fromNumber(placeBetween(low, high)));
  return rewrite(e, (part) => {
    if (!isCall(part, "Abs", "sign", "floor", "ceiling", "log") || !contains(part, x)) {
      return undefined;
    }
    const value = realValueAt(part.args[0], inside);
    return Number.isNaN(value) ? undefined : rule(nameOf(part), part.args[0], value);
  });
}

/** `e` as it is between two neighbouring cuts, with no bars or floors. */
export function onPiece(e: Expr, x: Sym, piece: Cuts, point: Point): Expr {
  return byValueBetween(e, x, piece, point, (name, u, value) => {
    if (name === "Abs" || name === "sign") {
      return mul(num(Math.sign(value)), name === "Abs" ? u : ONE);
    }
    return name === "log"
      ? undefined
      : num(name === "floor" ? Math.floor(value) : Math.ceil(value));
  });
}

/** An antiderivative with its logarithms, but not those of the integrand `f`, made real on a piece. */
export function withLogarithmsReal(e: Expr, f: Expr, x: Sym, piece: Cuts, point: Point): Expr {
  return byValueBetween(
    e,
    x,
    piece,
    point,
    (name, u, value) =>
      name === "log" && value < 0 && !contains(f, callNode(name, [u]))
        ? call(name, neg(u))
        : undefined,
  );
}
