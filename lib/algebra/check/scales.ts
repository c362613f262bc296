/** How far from 1 the numbers of a problem lie, which is how far and how finely a check must look. */
import { bitLength } from "../../numbers/integers.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import type { Sym, Tree } from "../expression/tree.ts";
import { mentions } from "../expression/walk.ts";

/** A number within this many bits of 1 moves nothing out of reach of the usual samples. */
const PLAIN_BITS = 4;

function bitsOfConstant(e: Tree, point: Point): number {
  if (e.kind === "number") {
    return Math.max(bitLength(e.value.numerator), bitLength(e.value.denominator)) - 1;
  }
  const value = e.size > 1 ? attempt(() => C.withSnapping(() => evaluate(e, point))) : undefined;
  const own = value && !C.mayBeZero(value) ? Math.abs(C.size(value)) : 0;
  return e.args.reduce((most, arg) => Math.max(most, bitsOfConstant(arg, point)), own);
}

/** The bits of the distinct constants beside `x`, added up, as the constants may multiply. */
export function scaleOf(x: Sym, point: Point, ...trees: Tree[]): number {
  const constants = new Map<string, Tree>();
  const visit = (e: Tree): void => {
    if (mentions(e, x)) e.args.forEach(visit);
    else constants.set(e.key, e);
  };
  trees.forEach(visit);
  const sizes = [...constants.values()].map((e) => bitsOfConstant(e, point));
  return Math.ceil(sizes.filter((bits) => bits > PLAIN_BITS).reduce((a, b) => a + b, 0));
}

/** Parts this many bits apart are all seen at the usual precision. */
const PLAIN_SPREAD = 24;

/** Follows the sizes of the parts of an expression while it is worked out. */
export class Spread {
  #least = 0;
  #most = 0;

  readonly visit = (value: Complex): void => {
    // A part that underflows is not zero, and is further off than any precision reaches.
    const size = C.mayBeZero(value) ? C.upper(value) < UNDERFLOW ? UNDERFLOW : 0 : C.size(value);
    if (C.isExactZero(value)) return;
    this.#least = Math.min(this.#least, size);
    this.#most = Math.max(this.#most, size);
  };

  /** The further bits with which the smallest part still shows beside the largest. */
  get bits(): number {
    return Math.ceil(Math.max(0, this.#most - this.#least - PLAIN_SPREAD));
  }
}

const UNDERFLOW = -(2 ** 40);

/** The further bits that tell the longest number in the trees from its neighbours. */
export function bitsOfLongNumbers(...trees: Tree[]): number {
  return bitsFor(...trees) - bitsFor();
}
