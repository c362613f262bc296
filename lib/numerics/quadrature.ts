/** Numerical integrals. The substitution of Takahasi and Mori (1974) copes with singular ends. */
import * as R from "./ball.ts";
import { type Ball, refine } from "./ball.ts";
import { attempt, spend } from "./budget.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";

/** A bound, or the sign of an infinite one. */
export type Bound = (() => Complex) | 1 | -1;

const MOST_LEVELS = 9;
/** Abscissas come no nearer to an end than 2^-MOST_NEARNESS of the width. */
const MOST_NEARNESS = 3000;

/** At this value of the substitution's variable, the abscissa is about 2^(2^36). */
const MOST_REACH = 24;

const nodes = new Map<string, { stretch: Ball; slope: Ball }>();

/** exp(π·sinh t), and its derivative over itself. */
function nodeAt(t: number): { stretch: Ball; slope: Ball } {
  const key = `${t} ${R.precision()}`;
  if (nodes.size > 20_000) nodes.clear();
  const known = nodes.get(key);
  if (known) return known;
  const [sinh, cosh] = C.sinhCosh(C.fromNumber(t)).map((z) => C.mul(z, C.pi()));
  const node = { stretch: R.midpoint(C.exp(sinh).re), slope: cosh.re };
  nodes.set(key, node);
  return node;
}

export interface Estimate {
  value: Complex;
  /** log2 of the integral of the magnitude, which the error is measured against. */
  scale: number;
}

/**
 * The integral to about `bits` bits of its scale, as a ball whose radius is an estimate; undefined
 * when the sums do not settle. At most one bound is infinite.
 */
export function quadrature(
  f: (x: Complex) => Complex,
  from: Bound,
  to: Bound,
  bits: number,
): Estimate | undefined {
  const isRoomy = (typeof from === "number" ? [to, from] : [from, to]).map((end, i) =>
    typeof end === "number" || (i === 0 && C.isExactZero(end()))
  );
  const sample = (t: number): Complex | undefined => {
    if (Math.abs(t) > MOST_REACH) return undefined;
    const { stretch, slope } = nodeAt(t);
    // Telling a point from an end takes more bits the nearer it is, unless the end is 0 or infinite.
    const extra = isRoomy[t < 0 ? 0 : 1] ? 0 : Math.ceil(Math.abs(stretch.size) / 64) * 64;
    if (extra > MOST_NEARNESS) return undefined;
    return attempt(() =>
      refine(R.precision() + extra, 4 * (R.precision() + extra), () => {
        let [x, weight] = [C.of(stretch), C.of(R.mul(stretch, slope))];
        if (typeof to === "number") x = C.add((from as () => Complex)(), to > 0 ? x : C.neg(x));
        else if (typeof from === "number") x = C.add(to(), from > 0 ? x : C.neg(x));
        else {
          const share = C.inverse(C.add(C.ONE, x));
          const width = C.mul(C.sub(to(), from()), share);
          [x, weight] = [C.add(from(), C.mul(width, x)), C.mul(C.mul(weight, width), share)];
        }
        const term = C.mul(f(x), to === -1 || from === 1 ? C.neg(weight) : weight);
        return C.error(term) < Math.max(C.size(term), scale, -2 * bits) - bits - 8
          ? term
          : undefined;
      })
    );
  };
  let [total, scale] = [C.ZERO, -Infinity];
  const reach = [0, 0];
  const include = (term: Complex): void => {
    [total, scale] = [C.add(total, term), R.logSum(scale, C.size(term))];
  };
  return R.withPrecision(bits + 48, () => {
    for (const side of [0, 1]) {
      for (let t = side / 2, quiet = 0; quiet < 2; t += 0.5) {
        const term = sample(side ? -t : t);
        if (!term && quiet) break;
        if (!term) return undefined;
        include(term);
        quiet = t >= 1.5 && C.size(term) <= scale - bits - 8 ? quiet + 1 : 0;
        if (quiet < 2) reach[side] = t;
      }
    }
    let previous = C.scale(total, -1);
    for (let level = 2; level <= MOST_LEVELS; level++) {
      const width = 2 ** -level;
      for (let t = width - reach[1]; t < reach[0]; t += 2 * width) {
        const term = sample(t);
        if (!term) return undefined;
        include(term);
      }
      const value = C.scale(total, -level);
      const change = C.size(C.sub(value, previous));
      if (change <= scale - level - bits && level > 2) {
        return { value: C.widen(value, scale - level - bits + 2), scale: scale - level };
      }
      previous = value;
    }
  });
}

/**
 * The integral over a half-line of a function that oscillates as it fades, to about five digits. A
 * smooth window of growing length averages the swings away, and Aitken's rule removes the drift.
 */
export function oscillatingTail(
  f: (x: number) => number,
  from: number,
  direction: 1 | -1,
): number | undefined {
  const windowed = (length: number): number => {
    const count = 6000;
    let total = 0;
    spend(count);
    for (let i = 0; i <= count; i++) {
      // Steps start small at the near end, where the trapezoid rule would otherwise be coarse.
      const s = -24 + 424 * i / count;
      const unit = length / 400;
      const offset = unit * Math.log1p(Math.exp(s));
      const fade = 1 / (1 + Math.exp(Math.sinh((offset / length - 0.5) * 8) * 1.6));
      total += f(from + direction * offset) * fade * unit / (1 + Math.exp(-s));
    }
    return total * 424 / count;
  };
  for (const length of [160, 640, 20, 5]) {
    const [a, b, c, d] = [1, 2, 4, 8].map((times) => windowed(length * times / 2));
    const aitken = (p: number, q: number, r: number): number =>
      Math.abs(r - q) < 1e-9
        ? r
        : Math.abs(r - q) < 0.9 * Math.abs(q - p)
        ? r - (r - q) ** 2 / (r - 2 * q + p)
        : NaN;
    if (Math.abs(aitken(a, b, c) - aitken(b, c, d)) < 1e-5) return aitken(b, c, d);
  }
}
