/** Follows a solution numerically, by Gragg's midpoint rule with the extrapolation of Bulirsch and Stoer. */
import { spend } from "../../numerics/budget.ts";
import { inDoubles } from "../expression/doubles.ts";
import type { Expr, Sym } from "../expression/tree.ts";

type Rates = (x: number, state: readonly number[]) => number[];

/** The error allowed in a step, relative to the state. */
const TOLERANCE = 2e-14;
/** The rule is run with 2, 4, … substeps, this many times at most. */
const MOST_COLUMNS = 8;
export const MOST_STEPS = 20_000;
/** A step this small beside the place means that the solution cannot be followed further. */
const LEAST_STEP = 1e-13;
/** The way is taken in at least this many steps, so that none leaps over a feature. */
const LEAST_STEPS = 16;

function midpointRule(
  rates: Rates,
  x: number,
  state: readonly number[],
  width: number,
  count: number,
): number[] {
  const h = width / count;
  // Changes are kept apart from the state, so that small ones are not rounded away.
  let before = state.map(() => 0);
  let now = rates(x, state).map((rate) => h * rate);
  for (let k = 1; k < count; k++) {
    const slopes = rates(x + k * h, now.map((change, i) => state[i] + change));
    [before, now] = [now, before.map((change, i) => change + 2 * h * slopes[i])];
  }
  const last = rates(x + width, now.map((change, i) => state[i] + change));
  return now.map((change, i) => (change + before[i] + h * last[i]) / 2);
}

/** The state after one step, and how many columns that took; undefined if the step is too wide. */
function extrapolated(
  rates: Rates,
  x: number,
  state: readonly number[],
  width: number,
): [number[], number] | undefined {
  let previous: number[][] = [];
  for (let column = 1; column <= MOST_COLUMNS; column++) {
    const row = [midpointRule(rates, x, state, width, 2 * column)];
    previous.forEach((above, k) => {
      const gain = (column / (column - k - 1)) ** 2 - 1;
      row.push(row[k].map((value, i) => value + (value - above[i]) / gain));
    });
    const [best, second] = [row[column - 1], row[column - 2]];
    const next = best.map((change, i) => state[i] + change);
    const scale = Math.max(...next.map(Math.abs), ...state.map(Math.abs));
    const isSettled = column > 2 && Number.isFinite(scale) &&
      best.every((value, i) => Math.abs(value - second[i]) <= TOLERANCE * scale);
    if (isSettled) return [next, column];
    previous = row;
  }
}

/** Where a solution could not be followed further, and how large it was there. */
export interface Stop {
  at: number;
  size: number;
  isExhausted: boolean;
}

/** The state at the last of `stops`. The equation may switch at each, so it is never evaluated on one. */
export function followed(
  slopes: Expr[],
  symbols: Sym[],
  stops: number[],
  start: number[],
): number[] | Stop {
  const compiled = slopes.map((slope) => inDoubles(slope, symbols));
  const cost = Math.ceil(slopes.reduce((total, { size }) => total + size, 0) / 4);
  let [state, steps] = [start, 0];
  for (let i = 1; i < stops.length; i++) {
    const [from, to] = [stops[i - 1], stops[i]];
    const margin = 4 * Number.EPSILON * Math.max(Math.abs(from), Math.abs(to));
    const [low, high] = [Math.min(from, to) + margin, Math.max(from, to) - margin];
    const rates: Rates = (x, own) => {
      spend(cost);
      const values = [Math.min(Math.max(x, low), high), ...own];
      return compiled.map((slope) => slope(values));
    };
    const widest = (to - from) / LEAST_STEPS;
    for (let x = from, width = widest; x !== to; steps++) {
      const isLast = Math.abs(width) >= Math.abs(to - x);
      const isStuck = Math.abs(width) < LEAST_STEP * Math.max(Math.abs(x), Math.abs(widest) * 1e-6);
      if (steps > MOST_STEPS || (isStuck && !isLast)) {
        return { at: x, size: Math.max(...state.map(Math.abs)), isExhausted: steps > MOST_STEPS };
      }
      const [next, columns] = extrapolated(rates, x, state, isLast ? to - x : width) ?? [];
      if (next) [x, state] = [isLast ? to : x + width, next];
      width *= !columns
        ? 0.4
        : columns < MOST_COLUMNS - 2
        ? 1.6
        : columns < MOST_COLUMNS
        ? 1.1
        : 0.8;
      if (Math.abs(width) > Math.abs(widest)) width = widest;
    }
  }
  return state;
}
