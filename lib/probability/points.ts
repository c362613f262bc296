// The points of a sweep: every choice of a value for each swept name.
import type { Variables } from "../dice/parser.ts";
import { excerpt } from "../dice/scanner.ts";
import { ReckonerError } from "../errors.ts";

export const MAX_POINTS = 400;
const MAX_SWEPT_NAMES = 2;

/** For one or two names, the values to try: a range such as `"12..20"`, or a list. */
export type Sweep = Readonly<Record<string, string | number | readonly Variables[string][]>>;

type Value = Variables[string];

const EXAMPLE = 'write {"ac": "12..20"}, {"hp": "10..50 step 10"} or {"ac": [12, 15]}';
const RANGE = /^([-+]?\d+) *(?:\.{2,3}|…|to|[-–]) *([-+]?\d+)(?: *(?:step|by) *(\d+))?$/i;
/** A comma that no bracket encloses. */
const SEPARATOR = /,(?![^({]*[)}])/;

function tooMany(points: number): never {
  throw new ReckonerError(`The sweep has ${points} points, and the limit is ${MAX_POINTS}`);
}

function rangeOf(name: string, [, from, to, step = "1"]: string[]): number[] {
  const [first, last, gap] = [from, to, step].map(Number);
  if (last < first || gap === 0 || !Number.isSafeInteger(last - first)) {
    throw new ReckonerError(`The range of ${excerpt(name)} must rise in whole steps: ${EXAMPLE}`);
  }
  const length = Math.floor((last - first) / gap) + 1;
  if (length > MAX_POINTS) tooMany(length);
  return Array.from({ length }, (_, i) => first + i * gap);
}

function valuesOf(name: string, given: unknown): Value[] {
  if (typeof given === "number" || typeof given === "boolean") return [given];
  if (typeof given === "string") {
    const text = given.trim().replaceAll("−", "-").replace(/^\[(.*)\]$/s, "$1");
    const items = text.split(SEPARATOR, MAX_POINTS + 1);
    return items.flatMap((item): Value[] => {
      const one = item.trim().replace(/^(["'])(.*)\1$/, "$2");
      const range = RANGE.exec(one);
      if (range) return rangeOf(name, range);
      if (one === "" || one.includes("..") && !one.includes("{")) return valuesOf(name, undefined);
      return [/^[-+]?\d+(\.\d+)?$/.test(one) ? Number(one) : one];
    });
  }
  if (
    !Array.isArray(given) || given.length === 0 || given.some((item) => typeof item === "object")
  ) {
    throw new ReckonerError(`Cannot read the values of ${excerpt(name)} in the sweep: ${EXAMPLE}`);
  }
  if (given.length > MAX_POINTS) tooMany(given.length);
  return given.flatMap((item) => valuesOf(name, item));
}

/** The first name changes slowest. Without a sweep there is one point, which sets nothing. */
export function pointsOf(sweep: Sweep = {}, variables: Variables = {}): Variables[] {
  const axes = Object.entries(sweep).map(([name, given]) => [name, valuesOf(name, given)] as const);
  if (axes.length > MAX_SWEPT_NAMES) {
    throw new ReckonerError(
      `A sweep takes one or two names, not ${axes.length}: give the others as variables`,
    );
  }
  const twice = axes.find(([name]) => Object.hasOwn(variables, name));
  if (twice) throw new ReckonerError(`${excerpt(twice[0])} is both a variable and swept: keep one`);
  const size = axes.reduce((product, [, values]) => product * values.length, 1);
  if (size > MAX_POINTS) tooMany(size);
  return axes.reduce(
    (points: Variables[], [name, values]) =>
      points.flatMap((point) => values.map((value) => ({ ...point, [name]: value }))),
    [{}],
  );
}

/** `ac = 12, bonus = 5`. */
export function pointText(point: Variables): string {
  return Object.entries(point).map(([name, value]) => `${name} = ${value}`).join(", ");
}
