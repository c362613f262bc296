/**
 * Numerical sums of series. Each way suits terms of one kind, and gives a ball whose radius is an
 * estimate, or undefined if its own estimates do not settle. None decides convergence.
 */
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";
import { type Bound, quadrature } from "./quadrature.ts";

export interface Summand {
  /** The term at any index, whole or not. */
  at(index: Complex): Complex;
  first: bigint;
  /** How many terms come before the rest settle into their final pattern. */
  head: number;
}

/** The bits that two estimates of a sum must share. */
export const SERIES_BITS = 112;

/** Extrapolation cancels about twice as many bits as it keeps. */
export const SERIES_PRECISION = 384;

/** The terms and partial sums of a series, each worked out once. */
export class PartialSums {
  readonly #terms: Complex[] = [];
  readonly #sums: Complex[] = [C.ZERO];
  /** log2 of the largest term so far. */
  scale = -Infinity;

  constructor(readonly summand: Summand) {}

  term(offset: number): Complex {
    for (let i = this.#terms.length; i <= offset; i++) {
      const term = this.summand.at(C.integer(this.summand.first + BigInt(i)));
      this.#terms.push(term);
      this.#sums.push(C.add(this.#sums[i], term));
      this.scale = Math.max(this.scale, C.size(term));
    }
    return this.#terms[offset];
  }

  /** The sum of the first `count` terms. */
  sum(count: number): Complex {
    if (count > 0) this.term(count - 1);
    return this.#sums[count];
  }

  /** `best`, as wide as its distance from `other`, if that is small beside it or beside the terms. */
  settled(best: Complex, other: Complex): Complex | undefined {
    const gap = C.upper(C.sub(best, other));
    const size = Math.max(C.size(best), this.scale - SERIES_BITS / 4);
    return gap <= size - SERIES_BITS ? C.widen(best, gap + 2) : undefined;
  }
}

export type SeriesRule = (sums: PartialSums, head: number) => Complex | undefined;

const WINDOW = 24;
const MOST_DIRECT_TERMS = 3000;

/** For terms that fall geometrically or faster: adds them until they no longer count. */
export const byAdding: SeriesRule = (sums, head) => {
  const peak = (start: number): number =>
    Math.max(...Array.from({ length: WINDOW }, (_, i) => C.upper(sums.term(start + i))));
  let lastFall = -Infinity;
  for (let count = head; count < head + MOST_DIRECT_TERMS; count += WINDOW) {
    const [earlier, later] = [peak(count), peak(count + WINDOW)];
    const total = sums.sum(count + 2 * WINDOW);
    const wanted = Math.max(C.size(total) - 2 * SERIES_BITS, C.error(total) + 16);
    const tail = later + Math.log2(count + WINDOW) + 8;
    const isLost = C.mayBeZero(sums.term(count)) && C.mayBeZero(sums.term(count + 1));
    if (later === -Infinity || ((later <= earlier || isLost) && tail <= wanted)) {
      return C.widen(total, tail);
    }
    const fall = earlier - later;
    const isTooSlow = fall > 0 && (tail - wanted) / fall * WINDOW > MOST_DIRECT_TERMS;
    if (isTooSlow && fall <= lastFall * 1.001) return undefined;
    lastFall = fall;
  }
};

/** An estimate with no more bits than a second one is asked to confirm. */
export function asConfirmed(estimate: Complex): Complex {
  return C.widen(estimate, C.size(estimate) - SERIES_BITS);
}

const EPSILON_TERMS = 72;

/** For terms that alternate or oscillate: Wynn's epsilon algorithm (1956). */
export const byEpsilon: SeriesRule = (sums, head) => {
  // A term that is zero would repeat a partial sum, and the algorithm divides by their differences.
  let column = Array.from({ length: 2 * EPSILON_TERMS }, (_, i) => 3 * head + i)
    .filter((i) => !C.mayBeZero(sums.term(i))).slice(0, EPSILON_TERMS)
    .map((i) => C.midpoint(sums.sum(i)));
  let [before, last] = [column.map(() => C.ZERO), C.ZERO];
  for (let order = 0; column.length > 2; order++) {
    if (order % 2 === 0 && order > 0) {
      const isFlat = sums.settled(column[1], column[0]) && sums.settled(column[2], column[0]);
      const found = isFlat && (sums.settled(column[0], last) ?? (order <= 8 ? isFlat : undefined));
      if (found) return found;
      last = column[0];
    }
    const gaps = column.slice(1).map((value, i) => C.sub(value, column[i]));
    if (gaps.some(C.mayBeZero)) return undefined;
    [before, column] = [
      column,
      gaps.map((gap, i) => C.midpoint(C.add(before[i + 1], C.inverse(gap)))),
    ];
  }
};

const EXTRAPOLATION_POINTS = 30;

/** For terms like a power of the index: Sidi's W algorithm (1982), on pairs of terms. */
export const byExtrapolation: SeriesRule = (sums, head) => {
  const stride = 2 * Math.ceil(head / 32);
  const counts = Array.from({ length: EXTRAPOLATION_POINTS }, (_, i) => head + i * stride);
  const places = counts.map((count) => C.inverse(C.integer(count)));
  const pairs = counts.map((count) => C.add(sums.term(count), sums.term(count + 1)));
  if (pairs.some(C.mayBeZero)) return undefined;
  let bottoms = pairs.map((pair, i) => C.div(places[i], pair));
  let tops = bottoms.map((weight, i) => C.mul(weight, sums.sum(counts[i])));
  const estimates: Complex[] = [];
  for (let order = 1; order < EXTRAPOLATION_POINTS; order++) {
    [tops, bottoms] = [tops, bottoms].map((values) =>
      values.slice(1).map((value, i) =>
        C.midpoint(C.div(C.sub(value, values[i]), C.sub(places[i + order], places[i])))
      )
    );
    if (C.mayBeZero(bottoms[0])) return undefined;
    estimates.unshift(C.div(tops[0], bottoms[0]));
  }
  return sums.settled(estimates[0], estimates[2]);
};

const GREGORY_ORDER = 48;

/** The coefficients of x/log(1 + x), from that of x on. */
function gregoryCoefficients(): Complex[] {
  const found = [C.ONE];
  for (let n = 1; n <= GREGORY_ORDER; n++) {
    const terms = found.map((own, k) => C.div(own, C.integer((n - k) % 2 ? n - k + 1 : k - n - 1)));
    found.push(terms.reduce(C.add));
  }
  return found.slice(1);
}

/** The sum less the integral, both from `start` on, by forward differences; and its last term. */
function gregoryCorrection(summand: Summand, start: bigint): [total: Complex, last: Complex] {
  let differences = Array.from(
    { length: GREGORY_ORDER },
    (_, i) => summand.at(C.integer(start + BigInt(i))),
  );
  let [total, last] = [C.ZERO, C.ZERO];
  for (const coefficient of gregoryCoefficients()) {
    last = C.mul(coefficient, differences[0]);
    total = C.add(total, last);
    differences = differences.slice(1).map((value, i) => C.sub(value, differences[i]));
  }
  return [total, last];
}

/** For smooth terms: Gregory's formula, which adds end corrections to the integral. */
export function byIntegrating(sums: PartialSums, head: number, end?: bigint): Complex | undefined {
  const { summand } = sums;
  const start = summand.first + BigInt(2 * head);
  const [near, nearError] = gregoryCorrection(summand, start);
  const [far, farError] = end === undefined
    ? [C.ZERO, C.ZERO]
    : gregoryCorrection(summand, end + 1n);
  const rest = C.add(sums.sum(2 * head), C.sub(near, far));
  const slack = C.widen(C.ZERO, C.upper(nearError) + 4);
  const bounded = sums.settled(rest, C.add(rest, C.widen(slack, C.upper(farError) + 4)));
  const to: Bound = end === undefined ? 1 : () => C.integer(end + 1n);
  const area = bounded && quadrature(summand.at, () => C.integer(start), to, SERIES_BITS + 8);
  return area && C.add(bounded, area.value);
}
