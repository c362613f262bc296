/** Splits a range into cells, in each of which interval arithmetic shows what a curve does. */
import { LARGEST_COORDINATE, type Point } from "../../charts/chart.ts";
import { spend } from "../../numerics/budget.ts";
import { holdsZero, type Interval } from "../../numerics/interval.ts";
import { type Curve, VALUE_ERROR, valueAt } from "./curve.ts";

export interface Cell {
  start: Point;
  end: Point;
  /** A `broken` cell may hold a pole, a jump, a corner or the edge of the domain. */
  kind: "smooth" | "broken" | "not real" | "too large";
  /** For a smooth cell, 1 if it rises, -1 if it falls, and 0 if it is flat or may turn. */
  rise: number;
  /** How far the curve may stray above or below both ends. */
  excess: number;
  /** Whether it needs no more splitting. */
  isSettled: boolean;
  /** Set for a smooth cell beside a break, which is judged by its ends alone. */
  isBrief?: boolean;
}

/** How closely to follow a curve. */
export interface Fineness {
  /** A cell this narrow is drawn truly by a straight line, if it has no excess. */
  pixel: number;
  /** An error in y that cannot be seen. */
  tolerance: number;
}

/** A column in which more cells of a kind than this need splitting at once is too busy to resolve. */
const MOST_OPEN_CELLS = 16;
/** How often a column is halved to tell neighbouring extrema and roots apart. */
const TURN_DEPTH = 12;
/** How often it is halved round a break, before it is known that the breaks are few. */
const COUNTING_DEPTH = 5;
/** With more breaks than this, none is narrowed down and told what it is. */
const MOST_BREAKS = 200;
/** With no slope to narrow them, bounds near a pole always exceed a cell by some share of its rise. */
const STEEP_SHARE = 0.5;
/** The narrowest cell as a share of its place, or of its column: a few doubles wide. */
const NARROWEST_SHARE = 2 ** -48;

function widthOf({ start, end }: Cell): number {
  return end[0] - start[0];
}

/** How far bounds, and a slope's bounds too, let a curve go beyond both its ends. */
function excessOf(start: Point, end: Point, bounds: Interval, slope?: Interval): number {
  const [least, most] = [Math.min(start[1], end[1]), Math.max(start[1], end[1])];
  const lesserSlope = slope ? Math.min(slope.high, -slope.low) : Infinity;
  const bySlope = Math.max(0, lesserSlope) * (end[0] - start[0]);
  return Math.min(Math.max(bounds.high - most, least - bounds.low, 0), bySlope);
}

/** 0 where the difference could be rounding. */
function riseBetween([, first]: Point, [, second]: Point): number {
  return Math.abs(second - first) > 2 * VALUE_ERROR * Math.abs(first)
    ? Math.sign(second - first)
    : 0;
}

/** From a third to two thirds, without pattern. Even steps through a fast wave draw false beats. */
function unevenShare(low: number, high: number): number {
  return (1 + Math.abs(1e4 * Math.sin(low / (high - low))) % 1) / 3;
}

class Splitter {
  constructor(readonly curve: Curve, readonly fineness: Fineness, readonly column: number) {}

  #smoothCell(start: Point, end: Point, bounds: Interval): Cell {
    const { curve, fineness: { pixel, tolerance } } = this;
    const [width, change] = [end[0] - start[0], end[1] - start[1]];
    const found = curve.slope?.(start[0], end[0]);
    const slope = found && !found.isBroken ? found : undefined;
    const excess = excessOf(start, end, bounds, slope);
    const bend = (): number => {
      if (slope) return (slope.high - slope.low) * width / 4;
      return excess + Math.abs(valueAt(curve, start[0] + width / 2) - start[1] - change / 2);
    };
    const unseen = tolerance + (slope ? 0 : STEEP_SHARE * Math.abs(change));
    const isFaithful = (width <= pixel && excess <= unseen) || bend() <= tolerance;
    const isMonotone = !!slope && (slope.low >= 0 || slope.high <= 0);
    const mayHideRoots = holdsZero(bounds) && Math.sign(start[1]) * Math.sign(end[1]) > 0;
    const isLevel = Math.abs(change) <= NARROWEST_SHARE * Math.abs(start[1]);
    const mayHideTurns = slope ? !isMonotone && !isLevel : mayHideRoots;
    const isSettled = isFaithful && (!mayHideTurns || width <= this.column / 2 ** TURN_DEPTH);
    const rise = isMonotone ? Math.sign(slope.low + slope.high) : riseBetween(start, end);
    return { start, end, kind: "smooth", rise, excess, isSettled };
  }

  cell(start: Point, end: Point, isBrief: boolean): Cell {
    spend(4);
    const bounds = this.curve.bounds(start[0], end[0]);
    const blank = { start, end, rise: 0, excess: 0, isSettled: true };
    if (!bounds) return { ...blank, kind: "not real" };
    const sizes = [Math.abs(start[1]), Math.abs(end[1])];
    if (!bounds.isBroken && sizes.some((size) => size > LARGEST_COORDINATE)) {
      const isAllLarge = sizes.every((size) => size > LARGEST_COORDINATE);
      return { ...blank, kind: "too large", isSettled: isAllLarge };
    }
    if (bounds.isBroken || sizes.some(Number.isNaN)) {
      return { ...blank, kind: "broken", excess: bounds.high - bounds.low, isSettled: false };
    }
    if (isBrief) return { ...blank, kind: "smooth", rise: riseBetween(start, end), isBrief };
    return this.#smoothCell(start, end, bounds);
  }

  #halves({ start, end }: Cell, isBrief: boolean, isCrowded: boolean): Cell[] {
    const x = start[0] + (end[0] - start[0]) * (isCrowded ? unevenShare(start[0], end[0]) : 0.5);
    const middle: Point = [x, valueAt(this.curve, x)];
    return [this.cell(start, middle, isBrief), this.cell(middle, end, isBrief)];
  }

  /** Halves unsettled cells level by level, and broken ones only down to `brokenWidth`. */
  #split(first: Cell, brokenWidth: number, isBrief: boolean): Cell[] {
    const narrowest = NARROWEST_SHARE * Math.max(Math.abs(first.start[0]), this.column);
    const isOpen = (cell: Cell): boolean =>
      !cell.isSettled &&
      widthOf(cell) > Math.max(narrowest, cell.kind === "broken" ? brokenWidth : 0);
    const done: Cell[] = [];
    let cells = [first];
    while (cells.length > 0) {
      const open = [...Map.groupBy(cells.filter(isOpen), ({ kind }) => kind).values()]
        .filter(({ length }) => length <= MOST_OPEN_CELLS).flat();
      done.push(...cells.filter((cell) => !open.includes(cell)));
      cells = open.flatMap((cell) => this.#halves(cell, isBrief, open.length > 2));
    }
    return done.sort((a, b) => a.start[0] - b.start[0]);
  }

  splitColumn(start: Point, end: Point): Cell[] {
    const whole = this.cell(start, end, false);
    return whole.isSettled ? [whole] : this.#split(whole, this.column / 2 ** COUNTING_DEPTH, false);
  }

  /** Narrows a broken cell, which is already less than a pixel wide, to the breaks in it. */
  narrow(broken: Cell): Cell[] {
    return this.#split(broken, 0, true);
  }
}

/** Cells that cover the columns between `edges`, in order. */
export function cellsOf(curve: Curve, edges: readonly Point[], fineness: Fineness): Cell[] {
  const columns = edges.slice(1).map((end, i) => {
    const splitter = new Splitter(curve, fineness, end[0] - edges[i][0]);
    return { splitter, cells: splitter.splitColumn(edges[i], end) };
  });
  const rough = columns.flatMap(({ cells }) => cells);
  // A break at the edge of a cell breaks its neighbour too.
  if (rough.filter(({ kind }) => kind === "broken").length > 2 * MOST_BREAKS) return rough;
  return columns.flatMap(({ splitter, cells }) =>
    cells.flatMap((cell) => cell.kind === "broken" ? splitter.narrow(cell) : [cell])
  );
}
