/** What every check gives back. */
import type { Point } from "../expression/evaluate.ts";
import { relation, type Sym, type Tree, ZERO } from "../expression/tree.ts";
import type { Verified } from "../expression/verified.ts";

export interface Holds {
  outcome: "holds";
  verified: Verified;
  /** Comparisons without which the claim was not seen to hold. */
  conditions: Tree[];
  /** Set when the claim has a part too small or too far off for the check to have seen. */
  isCoarse?: boolean;
  /** A point at which the problem has a value and the claim has none. */
  hole?: Point;
}

export interface Fails {
  outcome: "fails";
  /** Where it was seen to be false. */
  at: Point;
}

export type Verdict = Holds | Fails | { outcome: "unsettled" };

export const UNSETTLED: Verdict = { outcome: "unsettled" };

export function holding(verified: Verified, isCoarse = false): Holds {
  return { outcome: "holds", verified, conditions: [], isCoarse };
}

/** What a test finds at one point: true, false, true as far as it can see, or nothing. */
export type Finding = boolean | "coarse" | undefined;

/** A claim holds if it fails nowhere and passes at half of the points or more. */
export function verdictOver(points: readonly Point[], test: (point: Point) => Finding): Verdict {
  let [passes, isCoarse] = [0, true];
  for (const point of points) {
    const finding = test(point);
    if (finding === false) return { outcome: "fails", at: point };
    if (finding) passes++;
    if (finding === true) isCoarse = false;
  }
  return passes > 0 && 2 * passes >= points.length ? holding("numeric", isCoarse) : UNSETTLED;
}

/** Runs a check with `parameters` of both signs and, unless that holds, with positive ones alone.
 * With `isSparing` it goes on to find which of them need not be positive. */
export function verdictForParameters(
  parameters: readonly Sym[],
  check: (isPositive: (symbol: Sym) => boolean) => Verdict,
  isSparing = false,
): Verdict {
  const signed = check(() => false);
  const open = parameters.filter(({ assumed }) =>
    !assumed || (assumed.low < 0 && assumed.high > 0)
  );
  if (signed.outcome === "holds" || open.length === 0) return signed;
  const positive = check((symbol) => open.some(({ name }) => name === symbol.name));
  if (positive.outcome !== "holds") return positive;
  let needed = open;
  for (const spare of isSparing && open.length > 1 ? open : []) {
    const rest = needed.filter((own) => own !== spare);
    if (
      rest.length > 0 &&
      check((symbol) => rest.some(({ name }) => name === symbol.name)).outcome === "holds"
    ) needed = rest;
  }
  const signs = needed.map((symbol) => relation(">", symbol, ZERO));
  return { ...positive, conditions: [...signs, ...positive.conditions] };
}
