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

/** A broken run that is wider than this share of the whole range was not narrowed to one place. */
const WIDEST_BREAK = 1e-6;
/** A break is probed no further from it than this share of the whole range. */
const FURTHEST_PROBE = 1e-3;

/** `edges` are points of the curve, close enough together to start from. */
export function trace(curve: Curve, edges: readonly Point[], fineness: Fineness): Trace {
  const runs = runsOf(cellsOf(curve, edges, fineness));
  const whole = edges[edges.length - 1][0] - edges[0][0];
  const widthOf = (run?: Cell[]): number => run ? rangeOf(run)[1] - rangeOf(run)[0] : Infinity;
  const breaks = runs.map((run, i) => {
    if (run[0].kind !== "broken" || widthOf(run) > WIDEST_BREAK * whole) return undefined;
    const room = Math.min(widthOf(runs[i - 1]), widthOf(runs[i + 1]), FURTHEST_PROBE * whole);
    return breakIn(curve, rangeOf(run), room / 2);
  });
  return {
    pieces: runs.flatMap((cells, i) =>
      cells[0].kind === "smooth" ? [{ cells, after: breaks[i - 1], before: breaks[i + 1] }] : []
    ),
    breaks: breaks.filter((found) => found !== undefined),
    tangles: runs.filter((run, i) => run[0].kind === "broken" && !breaks[i]),
    overflows: runs.some((run) => run[0].kind === "too large"),
  };
}

export function pointsOfPiece({ cells }: Pick<Piece, "cells">): Point[] {
  return [cells[0].start, ...cells.map(({ end }) => end)];
}
