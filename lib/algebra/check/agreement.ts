/** Whether two values are the same, to as many bits as their smallest parts call for. */
import * as R from "../../numerics/ball.ts";
import { refine, Undefined } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point, type Visitor } from "../expression/evaluate.ts";
import type { Tree } from "../expression/tree.ts";
import { Spread } from "./scales.ts";
import type { Finding } from "./verdict.ts";

/** Works out a value, showing each of its parts to `visit`. */
export type Valuation = (visit: Visitor) => Complex;

export interface Standard {
  /** The bits that must agree when all parts are of ordinary size. */
  bits: number;
  /** The precision to start from. */
  least: number;
  /** The most further bits that small parts may call for. Past it the finding is coarse. */
  mostExtra: number;
}

export const USUAL_STANDARD: Standard = { bits: 80, least: 128, mostExtra: 1200 };

/** A gap this many bits above its own error is real, even where that error is an estimate. */
const SURE_GAP = 8;
/** Two values that may both be zero must be this many further bits below 1. */
const ZERO_MARGIN = 80;
const MOST_DOUBLINGS = 32;
const AGREEMENT_ALLOWANCE = 3_000_000;

/** `missing` is a claim with no value where one is expected. Undefined if the expected has none. */
export function agreement(
  expected: Valuation,
  claimed: Valuation,
  { bits, least, mostExtra }: Standard = USUAL_STANDARD,
): Finding | "missing" {
  const compare = (): Finding | "missing" => {
    const spread = new Spread();
    const a = C.withSnapping(() => expected(spread.visit));
    let b: Complex;
    try {
      b = C.withSnapping(() => claimed(spread.visit));
    } catch (error) {
      if (error instanceof Undefined) return "missing";
      throw error;
    }
    const gap = C.sub(a, b);
    if (C.size(gap) > C.error(gap) + SURE_GAP) return false;
    // A small part may show only in its square, as it does under a cosine.
    const isCoarse = 2 * spread.bits > mostExtra;
    const wanted = bits + (isCoarse ? 0 : 2 * spread.bits);
    const areBothZero = C.mayBeZero(a) && C.mayBeZero(b) && R.precision() >= 2 * least;
    const allowed = areBothZero ? -ZERO_MARGIN - wanted : Math.max(C.size(a), C.size(b)) - wanted;
    if (C.upper(gap) <= allowed || C.isExactZero(gap)) return isCoarse ? "coarse" : true;
  };
  const most = Math.max(MOST_DOUBLINGS * least, 2 * mostExtra);
  return attempt(() => refine(least, most, compare), AGREEMENT_ALLOWANCE);
}

/** As {@link agreement}, where a claim with no value is simply false. */
export function agree(expected: Valuation, claimed: Valuation, standard?: Standard): Finding {
  const finding = agreement(expected, claimed, standard);
  return finding === "missing" ? false : finding;
}

export function valuationOf(e: Tree, point: Point): Valuation {
  return (visit) => evaluate(e, point, visit);
}
