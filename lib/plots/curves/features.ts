/** The roots, extrema and poles of a traced curve. */
import type { Point, Range } from "../../charts/chart.ts";
import type { Extremum } from "../types.ts";
import { type Break, isContinuous, isPole } from "./breaks.ts";
import type { Cell } from "./cells.ts";
import { type Curve, riseAt, signAt } from "./curve.ts";
import { around, bisect, exactPlace } from "./places.ts";
import { type Piece, pointsOfPiece, type Trace } from "./trace.ts";

export interface Features {
  roots: number[];
  extrema: Extremum[];
  poles: number[];
  /** Stretches over which the curve is zero. Their points are not among the roots. */
  zeroStretches: Range[];
}

/** A turn is confirmed at this share of its bracket on either side. */
const CONFIRMING_SHARE = 2 ** -8;
/** Values that differ by less than this share agree in every digit that is given. */
const STEADY_SHARE = 1e-11;
/** In multiples of the few doubles round a turn. */
const ASIDE = 1000;

function kindAfter(rise: number): Extremum["kind"] {
  return rise > 0 ? "maximum" : "minimum";
}

/** Whether the curve has one value, which is not zero, all over a range. */
function isSteady(curve: Curve, range: Range): boolean {
  const bounds = curve.bounds(...range);
  return !!bounds && bounds.high - bounds.low < STEADY_SHARE * Math.abs(bounds.low);
}

/**
 * The value at a turn, to the digits that hold. It is 0 if the turn touches zero, as nearly as its place is known, and
 * undefined if the turn is too sharp for doubles to find its top.
 */
function valueAtTurn(curve: Curve, x: number): number | undefined {
  const [low, high] = around(x);
  const exact = exactPlace(low, high);
  if (exact) return curve.precise(exact);
  const value = curve.precise(x);
  if (isSteady(curve, [low, high])) return value;
  const change = Math.abs(curve.precise(high) - value);
  if (change <= STEADY_SHARE * Math.abs(value)) return value;
  // At a turn that doubles can place, the curve is far steadier than a little way off.
  const aside = Math.abs(curve.precise(x + ASIDE * (high - x)) - value);
  if (!(aside > ASIDE * change)) return undefined;
  if (Math.abs(value) <= change) return 0;
  return Number(value.toPrecision(Math.max(1, Math.floor(Math.log10(Math.abs(value) / change)))));
}

/** The turn between two cells that go opposite ways. The top of a plateau is none. */
function turnBetween(curve: Curve, first: Cell, second: Cell): Extremum | undefined {
  const [low, high] = [first.start[0], second.end[0]];
  const rise = (at: number): number => riseAt(curve, at);
  const x = bisect(rise, first.rise, [low, high], (...range) => isSteady(curve, range));
  const step = Math.max(CONFIRMING_SHARE * Math.min(x - low, high - x), around(x)[1] - x);
  if (rise(x - step) !== first.rise || rise(x + step) !== second.rise) return undefined;
  const y = valueAtTurn(curve, x);
  return y === undefined ? undefined : { kind: kindAfter(first.rise), x, y };
}

/** A corner is an extremum if the curve comes to it and leaves it on the same side. */
function turnAtCorner(corner: Break, before: Piece, after: Piece): Extremum | undefined {
  if (!isContinuous(corner) || typeof corner.left !== "number") return undefined;
  const arriving = before.cells.findLast(({ rise }, i) => rise || i === 0);
  const leaving = after.cells.find(({ rise }, i) => rise || i === after.cells.length - 1);
  if (!arriving?.rise || leaving?.rise !== -arriving.rise) return undefined;
  return { kind: kindAfter(arriving.rise), x: corner.x, y: corner.value ?? corner.left };
}

function* extremaOf(curve: Curve, { pieces }: Trace): Generator<Extremum> {
  for (const [i, piece] of pieces.entries()) {
    const isJoined = piece.after && piece.after === pieces[i - 1]?.before;
    const corner = isJoined && piece.after && turnAtCorner(piece.after, pieces[i - 1], piece);
    if (corner) yield corner;
    const sloping = piece.cells.filter(({ rise }) => rise !== 0);
    for (let j = 1; j < sloping.length; j++) {
      if (sloping[j].rise === sloping[j - 1].rise) continue;
      const turn = turnBetween(curve, sloping[j - 1], sloping[j]);
      if (turn) yield turn;
    }
  }
}

/** A piece's points, with its turns among them, so that it crosses zero only between neighbours. */
function withTurns(piece: Piece, extrema: Extremum[]): Point[] {
  const points = pointsOfPiece(piece);
  const [low, high] = [points[0][0], points[points.length - 1][0]];
  const turns = extrema.filter(({ x }) => x > low && x < high);
  const isAtTurn = ([place]: Point): boolean =>
    turns.some(({ x }) => Math.abs(place - x) <= around(x)[1] - x);
  return [...points.filter((point) => !isAtTurn(point)), ...turns.map(({ x, y }): Point => [x, y])]
    .sort((a, b) => a[0] - b[0]);
}

function zeroStretchesOf({ pieces }: Trace): Range[] {
  const stretches: [number, number][] = [];
  for (const { cells, after, before } of pieces) {
    cells.forEach(({ start, end, rise, excess }, i) => {
      if (start[1] !== 0 || end[1] !== 0 || rise !== 0 || excess > Number.EPSILON) return;
      const from = i === 0 && after ? after.x : start[0];
      const to = i === cells.length - 1 && before ? before.x : end[0];
      const last = stretches.at(-1);
      if (last?.[1] === from && (i > 0 || after?.value === 0)) last[1] = to;
      else stretches.push([from, to]);
    });
  }
  return stretches;
}

function* crossingsOf(curve: Curve, { pieces }: Trace, extrema: Extremum[]): Generator<number> {
  for (const piece of pieces) {
    const points = withTurns(piece, extrema);
    for (const [i, [x, y]] of points.entries()) {
      const [nextX, nextY] = points[i + 1] ?? [x, y];
      if (y === 0) yield x;
      else if (Math.sign(nextY) === -Math.sign(y)) {
        yield bisect((at) => signAt(curve, at), Math.sign(y), [x, nextX], () => true);
      }
    }
  }
}

/** Close to where a curve is wild, its turns and roots lie too thick to be told apart. */
function tamed(traced: Trace): Trace {
  const pieces = traced.pieces.map((piece) => ({
    ...piece,
    cells: piece.cells.filter(({ isBrief }) => !(isBrief && piece.isWild)),
  }));
  return { ...traced, pieces: pieces.filter(({ cells }) => cells.length > 0) };
}

/** The first `most` of each kind in a range, from the left. */
export function featuresOf(
  curve: Curve,
  whole: Trace,
  [low, high]: Range,
  most: number,
): Features {
  const traced = tamed(whole);
  const isInRange = (x: number): boolean => x >= low && x <= high;
  const extrema = extremaOf(curve, traced).filter(({ x }) => isInRange(x)).take(most).toArray();
  const zeroStretches = zeroStretchesOf(traced).filter(([from, to]) => from < high && to > low);
  const isLone = (x: number): boolean =>
    isInRange(x) && !zeroStretches.some(([from, to]) => x >= from && x <= to);
  const roots = [
    ...crossingsOf(curve, traced, extrema).filter(isLone).take(most),
    ...traced.breaks.filter(({ x, value }) => value === 0 && isLone(x)).map(({ x }) => x),
  ];
  return {
    roots: roots.sort((a, b) => a - b).slice(0, most),
    extrema,
    poles: traced.breaks.filter(isPole).map(({ x }) => x).filter(isInRange).slice(0, most),
    zeroStretches,
  };
}
