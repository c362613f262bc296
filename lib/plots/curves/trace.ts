/** Follows a curve over a range, and sorts it into unbroken pieces and the breaks between them. */
import type { Point, Range } from "../../charts/chart.ts";
import { type Break, breakIn } from "./breaks.ts";
import { type Cell, cellsOf, type Fineness } from "./cells.ts";
import type { Curve } from "./curve.ts";

/** A stretch over which the curve is real and smooth. */
export interface Piece {
  cells: Cell[];
  /** The break at which it starts, if it does. */
  after?: Break;
  /** The break at which it ends. */
  before?: Break;
  /** Whether it borders on a tangle, or on a break that it does not settle down towards. */
  isWild: boolean;
}

export interface Trace {
  pieces: Piece[];
  breaks: Break[];
  /** Stretches with breaks that are too many or too close to tell apart. */
  tangles: Cell[][];
  /** Whether some values are too large to draw. */
  overflows: boolean;
}

function rangeOf(cells: readonly Cell[]): Range {
  return [cells[0].start[0], cells[cells.length - 1].end[0]];
}

/** Neighbouring cells of one kind. */
function runsOf(cells: Cell[]): Cell[][] {
  const runs: Cell[][] = [];
  cells.forEach((cell, i) => {
    if (cell.kind === cells[i - 1]?.kind) runs[runs.length - 1].push(cell);
    else runs.push([cell]);
  });
  return runs;
}

/** Rounding can leave a gap this narrow, as a share of its place, in the midst of one break. */
const SLIVER = 2 ** -44;

function withoutSlivers(cells: Cell[]): Cell[] {
  return runsOf(cells).flatMap((run, i, runs) => {
    const [low, high] = rangeOf(run);
    const isBetween = [runs[i - 1], runs[i + 1]].every((other) => other?.[0].kind === "broken");
    if (!isBetween || high - low > SLIVER * Math.abs(low)) return run;
    return run.map((cell): Cell => ({ ...cell, kind: "broken", isSettled: false }));
  });
}

/** A broken run that is wider than this share of the whole range was not narrowed to one place. */
const WIDEST_BREAK = 1e-6;
/** A break is probed no further from it than this share of the whole range. */
const FURTHEST_PROBE = 1e-3;

/** `edges` are points of the curve, close enough together to start from. */
export function trace(curve: Curve, edges: readonly Point[], fineness: Fineness): Trace {
  const runs = runsOf(withoutSlivers(cellsOf(curve, edges, fineness)));
  const whole = edges[edges.length - 1][0] - edges[0][0];
  const widthOf = (run?: Cell[]): number => run ? rangeOf(run)[1] - rangeOf(run)[0] : Infinity;
  const breaks = runs.map((run, i) => {
    if (run[0].kind !== "broken" || widthOf(run) > WIDEST_BREAK * whole) return undefined;
    const room = Math.min(widthOf(runs[i - 1]), widthOf(runs[i + 1]), FURTHEST_PROBE * whole);
    return breakIn(curve, rangeOf(run), room / 2);
  });
  const isTangle = (i: number): boolean => runs[i]?.[0].kind === "broken" && !breaks[i];
  const pieceAt = (i: number): Piece => {
    const [after, before] = [breaks[i - 1], breaks[i + 1]];
    const isWild = isTangle(i - 1) || isTangle(i + 1) ||
      [after?.right, before?.left].includes("unknown");
    return { cells: runs[i], after, before, isWild };
  };
  return {
    pieces: runs.flatMap((cells, i) => cells[0].kind === "smooth" ? [pieceAt(i)] : []),
    breaks: breaks.filter((found) => found !== undefined),
    tangles: runs.filter((_, i) => isTangle(i)),
    overflows: runs.some((run) => run[0].kind === "too large"),
  };
}

export function pointsOfPiece({ cells }: Pick<Piece, "cells">): Point[] {
  return [cells[0].start, ...cells.map(({ end }) => end)];
}
