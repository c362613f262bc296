/**
 * Follows a solution from the equations as they were typed, by the classical rule of Runge and
 * Kutta with step doubling, to check a value that another integrator gave.
 */
import { spend } from "../../numerics/budget.ts";
import { inDoubles } from "../expression/doubles.ts";
import { list } from "../expression/tree.ts";
import { collect, mentions } from "../expression/walk.ts";
import { landmarksOf } from "./landmarks.ts";
import type { DifferentialProblem } from "./trial.ts";

const TOLERANCE = 2e-14;
const MOST_STEPS = 400_000;
const LEAST_STEPS = 50;
/** A state this small beside its size at the end is followed to no more places than one of that share. */
const NEGLIGIBLE_SHARE = 1e-4;

/** The solution of a small linear system, given as rows that end with their right side. */
function eliminated(rows: number[][]): number[] {
  for (const column of rows.keys()) {
    const best = rows.slice(column).reduce((a, b) =>
      Math.abs(b[column]) > Math.abs(a[column]) ? b : a
    );
    rows[rows.indexOf(best)] = rows[column];
    rows[column] = best;
    rows = rows.map((row) =>
      row === best ? row : row.map((entry, j) => entry - best[j] * row[column] / best[column])
    );
  }
  return rows.map((row, i) => row[rows.length] / row[i]);
}

/** The places between `from` and `to` at which the equations switch or peak, with both ends; and any pole. */
export function stopsBetween(
  { x, equations, unknowns }: DifferentialProblem,
  from: number,
  to: number,
): { stops: number[]; pole?: number } {
  const own = unknowns.flatMap(({ symbols }) => symbols);
  const parts = collect(
    list(equations),
    (part) => mentions(part, x) && !own.some((y) => mentions(part, y)),
  );
  const line = { x, point: new Map(), from: Math.min(from, to), to: Math.max(from, to) };
  const marks = landmarksOf(parts, line, { withScales: true }).filter(({ position }) =>
    position > line.from && position < line.to
  );
  const inside = [...new Set(marks.map(({ position }) => position))];
  return {
    stops: [from, ...from < to ? inside : inside.reverse(), to],
    pole: marks.find(({ kind }) => kind === "pole")?.position,
  };
}

/** The state at the last of `stops`. It is about `endSize` large there. The equations must be linear in the highest derivatives. */
export function trajectoryEnd(
  { x, equations, unknowns }: DifferentialProblem,
  stops: number[],
  start: number[],
  endSize: number,
): number[] | undefined {
  const [lower, tops] = [
    unknowns.flatMap(({ symbols }) => symbols.slice(0, -1)),
    unknowns.flatMap(({ symbols }) => symbols.slice(-1)),
  ];
  const symbols = [x, ...lower, ...tops];
  const residuals = equations.map((e) => inDoubles(e, symbols));
  const sources = unknowns.flatMap((y) => y.symbols.slice(1).map((own) => symbols.indexOf(own)));
  const cost = Math.ceil(
    equations.reduce((total, { size }) => total + size, 0) * (tops.length + 1) / 4,
  );
  let [low, high] = [-Infinity, Infinity];
  const rates = (place: number, state: number[]): number[] => {
    spend(cost);
    const values = [Math.min(Math.max(place, low), high), ...state, ...tops.map(() => 0)];
    const rows = residuals.map((residual) => {
      const base = residual(values);
      // A probe as large as the residual keeps the difference from cancelling.
      const probe = 2 ** Math.ceil(Math.log2(Math.max(Math.abs(base), 1)) + 8);
      return [
        ...tops.map((_, j) => (residual(values.with(1 + lower.length + j, probe)) - base) / probe),
        -base,
      ];
    });
    values.splice(1 + lower.length, tops.length, ...eliminated(rows));
    return sources.map((index) => values[index]);
  };
  const change = (
    place: number,
    state: number[],
    h: number,
    first = rates(place, state),
  ): number[] => {
    const along = (slopes: number[], share: number): number[] =>
      rates(place + share * h, state.map((value, i) => value + share * h * slopes[i]));
    const second = along(first, 0.5);
    const third = along(second, 0.5);
    const fourth = along(third, 1);
    return first.map((slope, i) => h * (slope + 2 * second[i] + 2 * third[i] + fourth[i]) / 6);
  };
  let [state, steps] = [start, 0];
  for (let i = 1; i < stops.length; i++) {
    const [from, to] = [stops[i - 1], stops[i]];
    const margin = 4 * Number.EPSILON * Math.max(Math.abs(from), Math.abs(to));
    [low, high] = [Math.min(from, to) + margin, Math.max(from, to) - margin];
    const widest = Math.abs(to - from) / LEAST_STEPS;
    for (let place = from, width = widest; place !== to; steps++) {
      if (steps > MOST_STEPS) return undefined;
      const end = width >= Math.abs(to - place) ? to : place + Math.sign(to - from) * width;
      const [h, slopes] = [end - place, rates(place, state)];
      const [whole, half] = [change(place, state, h, slopes), change(place, state, h / 2, slopes)];
      const both = change(place + h / 2, state.map((value, j) => value + half[j]), h / 2).map((
        own,
        j,
      ) => own + half[j]);
      const next = state.map((value, j) => value + (both[j] + (both[j] - whole[j]) / 15));
      const scale = Math.max(
        ...next.map(Math.abs),
        ...state.map(Math.abs),
        NEGLIGIBLE_SHARE * endSize || 1e-250,
      );
      const excess = Math.max(...both.map((own, j) => Math.abs(own - whole[j]))) /
        (15 * TOLERANCE * scale);
      if (excess <= 1) [place, state] = [end, next];
      width = Math.min(
        widest,
        width * (Number.isNaN(excess) ? 0.2 : Math.min(2, Math.max(0.2, 0.9 * excess ** -0.2))),
      );
    }
  }
  return state;
}
