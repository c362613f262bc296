/** Where a statement in one unknown is true, from the places at which any of its comparisons can change. */
import * as R from "../../numerics/ball.ts";
import { possibleZeros } from "../../numerics/scan.ts";
import { allOf } from "../all_of.ts";
import { isNonnegative } from "../canonical/signs.ts";
import { standingAt } from "../check/roots.ts";
import { truthAt } from "../check/statements.ts";
import type { Context } from "../context.ts";
import { bounderOf } from "../expression/bounds.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { infinitySign, same } from "../expression/inspect.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import {
  type Expr,
  list,
  num,
  ratio,
  type Stage,
  type Sym,
  type Tree,
  type Typed,
} from "../expression/tree.ts";
import { isRealAt, positionOf, realValueAt, settledValue } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, distinct, some, substituteVerbatim } from "../expression/walk.ts";
import { type Cuts, piecesOf } from "../integrate/area.ts";
import { cutsBetween, onPiece, zerosNear } from "../integrate/cuts.ts";
import { toPlain } from "../print/text.ts";
import { presentable, sortedOnce } from "./solutions.ts";

/** A stretch of the real line. A single point has equal ends, both included. */
export interface Stretch {
  from: Expr;
  to: Expr;
  includesFrom: boolean;
  includesTo: boolean;
}

/** A place in each stretch between two cuts, at no special number. */
function placeBetween(from: Expr, to: Expr): Tree {
  const share = ratio(4142, 10_007);
  const step = (end: Expr): Tree =>
    verbatim.add(share, verbatim.mul(share, verbatim.call("Abs", end)));
  if (infinitySign(from)) return infinitySign(to) ? share : verbatim.sub(to, step(to));
  return verbatim.add<Stage>(
    from,
    infinitySign(to) ? step(from) : verbatim.mul(share, verbatim.sub(to, from)),
  );
}

/** The part of the range outside which interval arithmetic shows that no side can meet the other. */
function doubtfulPart(gaps: readonly Expr[], x: Sym, range: Cuts): Cuts | undefined {
  const [low, high] = range.map((end) => positionOf(end, new Map()));
  const suspects = gaps.flatMap((gap) => possibleZeros(bounderOf(gap, x, new Map()), low, high));
  const [from, to] = [
    Math.min(...suspects.map((own) => own.low)),
    Math.max(...suspects.map((own) => own.high)),
  ];
  if (suspects.length === 0) return undefined;
  if (!(to - from < WIDEST_DOUBT)) return undefined;
  return [
    from - 1 > low ? num(Math.floor(from - 1)) : range[0],
    to + 1 < high ? num(Math.ceil(to + 1)) : range[1],
  ];
}

const WIDEST_DOUBT = 1e4;

/** The ends of the range, with every zero, pole, jump and edge of the gaps between them. */
function placesWithin(
  context: Context,
  gaps: readonly Expr[],
  holes: readonly Expr[],
  x: Sym,
  range: Cuts,
  point: Point,
): Cuts | undefined {
  const cuts = cutsBetween(context, list([...gaps, ...holes]), x, range, point);
  if (!cuts) return undefined;
  const zeros = allOf(piecesOf(cuts), (piece) =>
    allOf(gaps, (gap) => {
      const inside = new Map(point).set(x.name, evaluate(placeBetween(piece[0], piece[1]), point));
      const mayHaveLonePoints = some(gap, (part) =>
        part.kind === "pow" && contains(part.args[1], x) && !isNonnegative(part.args[0]));
      if (!isRealAt([gap], inside) && !mayHaveLonePoints) {
        return [];
      }
      const own = onPiece(gap, x, piece, point);
      const isLevel = !contains(own, x) || standingAt(gap, new Map(), inside) !== "false";
      const found = isLevel ? [] : zerosNear(context, own, x, piece, point);
      const [low, high] = piece.map((cut) =>
        positionOf(cut, point)
      );
      return found?.filter((zero) =>
        realValueAt(zero, point) >= low && realValueAt(zero, point) <= high
      )
        .filter((zero) => standingAt(gap, new Map([[x.name, zero]]), point) === "real")
        .map((zero) => presentable(context, zero, own, x));
    }));
  if (!zeros) return undefined;
  const finite = sortedOnce([...cuts, ...zeros].filter((cut) => !infinitySign(cut)), point);
  return [
    ...infinitySign(range[0]) ? [range[0]] : [],
    ...finite,
    ...infinitySign(range[1]) ? [range[1]] : [],
  ];
}

/** Past this many rows, the table is not worth reading. */
const MOST_ROWS_SHOWN = 24;

/**
 * The stretches of `range` on which `statement` is true, ascending, with the parameters at `point`.
 * `gaps` are the differences of its sides, and `holes` have poles where it has no value.
 */
export function stretchesWhere(
  context: Context,
  statement: Typed,
  { gaps, holes, x, range, point }: {
    gaps: Expr[];
    holes: Expr[];
    x: Sym;
    range: Cuts;
    point: Point;
  },
): Stretch[] | undefined {
  const within = (own: Cuts | undefined): Cuts | undefined =>
    own && context.tentatively(() => placesWithin(context, gaps, holes, x, own, point));
  const narrowed = (): Cuts | undefined => {
    const inner = point.size === 0 ? within(doubtfulPart(gaps, x, range)) : undefined;
    return inner && distinct([range[0], ...inner, range[1]]);
  };
  const places = within(range) ?? narrowed();
  if (!places) return undefined;
  const finite = places.filter((place) => !infinitySign(place));
  if (finite.length > 0) context.step`The statement can change only at ${x} = ${finite}`;

  const bits = 2 * bitsFor(statement, ...finite);
  const isTrue = (place: Tree): boolean =>
    !infinitySign(place) &&
    truthAt(
      statement,
      new Map(point).set(x.name, R.withPrecision(bits + 64, () => settledValue(place, point))),
      bits,
    );
  const signsAt = (place: Tree): string =>
    gaps.map((gap) => {
      const value = realValueAt(substituteVerbatim(gap, new Map([[x.name, place]])), point);
      return `${toPlain(gap)} is ${
        value > 0 ? "positive" : value < 0 ? "negative" : value === 0 ? "zero" : "not real"
      }`;
    }).join(", ");
  const stretches: Stretch[] = [];
  const include = (next: Stretch): void => {
    const last = stretches.at(-1);
    const touches = last && same(last.to, next.from) && (last.includesTo || next.includesFrom);
    if (touches) Object.assign(last, { to: next.to, includesTo: next.includesTo });
    else stretches.push(next);
  };
  for (const [i, from] of places.entries()) {
    if (isTrue(from)) include({ from, to: from, includesFrom: true, includesTo: true });
    const to = places.at(i + 1);
    if (!to) break;
    const place = placeBetween(from, to);
    const holds = isTrue(place);
    if (holds) include({ from, to, includesFrom: false, includesTo: false });
    if (places.length <= MOST_ROWS_SHOWN) {
      context.step`From ${from} to ${to}, ${signsAt(place)}, so the statement is ${
        holds ? "true" : "false"
      }`;
    }
  }
  return stretches;
}
