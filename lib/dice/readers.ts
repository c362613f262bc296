import { holds } from "./rules.ts";
import type { Comparator, Reader } from "./tree.ts";

/** A reading whose argument is known. */
export interface Question {
  reader: Reader;
  comparator: Comparator;
  argument?: number;
}

/** Each face shown, with the number of dice that show it, from values in ascending order. */
function setsOf(values: number[]): [face: number, size: number][] {
  const sets: [number, number][] = [];
  for (const value of values) {
    const last = sets.at(-1);
    if (last?.[0] === value) last[1]++;
    else sets.push([value, 1]);
  }
  return sets;
}

function longestRun(values: number[]): number {
  let [longest, run, previous] = [0, 0, NaN];
  for (const [face] of setsOf(values)) {
    run = face === previous + 1 ? run + 1 : 1;
    [longest, previous] = [Math.max(longest, run), face];
  }
  return longest;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Reads a pool, given in ascending order. A die that the pool does not have is 0. */
export function readPool({ reader, comparator, argument }: Question, values: number[]): number {
  const n = argument ?? 1;
  switch (reader) {
    case "count":
      return values.filter((value) => argument === undefined || holds(value, comparator, n)).length;
    case "max":
    case "nth_highest":
      return values[values.length - n] ?? 0;
    case "min":
    case "nth_lowest":
      return values[n - 1] ?? 0;
    case "highest":
      return sum(values.slice(Math.max(values.length - n, 0)));
    case "lowest":
      return sum(values.slice(0, n));
    case "largest_set":
      return setsOf(values).reduce((most, [, size]) => Math.max(most, size), 0);
    case "sets":
      return setsOf(values).filter(([, size]) => size >= n).length;
    case "longest_run":
      return longestRun(values);
  }
}
