import { Rational } from "../numbers/rational.ts";
import type { Measure } from "./measure.ts";

/** Each prefix, the empty one aside, with what it multiplies by. */
export type Prefixes = ReadonlyMap<string, Rational>;

/** What is taken from mathjs: its units, and its sets of prefixes by name. */
export interface MathjsTable {
  units: { name: string; measure: Measure; prefixes: Prefixes }[];
  prefixSets: Map<string, Prefixes>;
}

type RawPrefixes = Record<string, { value: number }>;

interface RawUnit {
  value: number | { n: bigint; d: bigint };
  offset: number;
  dimensions: number[];
  prefixes: RawPrefixes;
  base: { key: string };
}

/** The part of mathjs's prebuilt file, which has no types, that is used here. */
interface Mathjs {
  create(): { Unit: { UNITS: Record<string, RawUnit>; PREFIXES: Record<string, RawPrefixes> } };
}

/** A double that was written as a decimal or as a power of two, as the number that was meant. */
function exactly(value: number): Rational {
  const isPowerOfTwo = value > 1 && Number.isInteger(Math.log2(value));
  return isPowerOfTwo ? Rational.of(BigInt(value)) : Rational.fromDecimal(value);
}

function readPrefixes(raw: RawPrefixes): Prefixes {
  return new Map(
    Object.entries(raw).filter(([name]) => name !== "")
      // mathjs misspells the prefix for 2^60.
      .map(([name, { value }]) => [name === "exi" ? "exbi" : name, exactly(value)]),
  );
}

/** Imports mathjs and reads its units as exact fractions, without `dropped`, plurals or `m2`. */
export async function loadMathjsTable(dropped: readonly string[]): Promise<MathjsTable> {
  // The prebuilt file loads in half the time and memory of the package's thousand modules.
  const { default: math } = await import("mathjs/lib/browser/math.js");
  // An instance of our own is untouched by units that the host program creates.
  const { Unit } = (math as Mathjs).create();
  const sets = new Map(Object.values(Unit.PREFIXES).map((raw) => [raw, readPrefixes(raw)]));
  const isPlural = (name: string) => name.endsWith("s") && name.slice(0, -1) in Unit.UNITS;
  const units = Object.entries(Unit.UNITS)
    .filter(([name]) => !dropped.includes(name) && !isPlural(name) && !/\d/.test(name))
    .map(([name, { value, offset, dimensions, prefixes, base }]) => ({
      name,
      prefixes: sets.get(prefixes)!,
      measure: {
        factor: typeof value === "number" ? exactly(value) : Rational.of(value.n, value.d),
        dimension: dimensions,
        offset: base.key === "TEMPERATURE" ? exactly(offset) : undefined,
      },
    }));
  const named = Object.entries(Unit.PREFIXES).map(([name, raw]) => [name, sets.get(raw)!] as const);
  return { units, prefixSets: new Map(named) };
}
