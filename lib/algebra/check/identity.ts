/**
 * Proves that a tree is zero. A polynomial whose degrees and coefficients are bounded is zero if it
 * is zero at powers of two spaced widely enough (Kronecker), so one evaluation in integers decides.
 */
import { abs, bitLength } from "../../numbers/integers.ts";
import * as R from "../../numerics/ball.ts";
import { attempt, spend, TooLarge } from "../../numerics/budget.ts";
import { literalOf } from "../expression/inspect.ts";
import type { Tree } from "../expression/tree.ts";

const MOST_BITS = 2 ** 18;

/** Bounds on a polynomial: log2 of the sum of its coefficients' sizes, then its degree in each unknown. */
type Extent = number[];

/** Arithmetic on unreduced fractions, over numbers or over bounds on them. */
interface Arithmetic<T> {
  whole(n: bigint): T;
  unknown(key: string): T;
  plus(a: T, b: T): T;
  times(a: T, b: T): T;
  raised(a: T, n: number): T;
}

function fractionOf<T>(e: Tree, use: Arithmetic<T>, divisors: T[]): [top: T, bottom: T] {
  spend();
  if (e.kind === "number") return [use.whole(e.value.numerator), use.whole(e.value.denominator)];
  if (e.kind === "add" || e.kind === "mul") {
    return e.args.map((arg) => fractionOf(arg, use, divisors)).reduce(([a, b], [c, d]) => [
      e.kind === "add" ? use.plus(use.times(a, d), use.times(c, b)) : use.times(a, c),
      use.times(b, d),
    ]);
  }
  const exponent = e.kind === "pow" ? literalOf(e.args[1]) : undefined;
  if (!exponent?.isInteger) return [use.unknown(e.key), use.whole(1n)];
  const [top, bottom] = fractionOf(e.args[0], use, divisors).map((side) =>
    use.raised(side, exponent.abs().toNumber())
  );
  if (exponent.sign < 0) divisors.push(top);
  return exponent.sign < 0 ? [bottom, top] : [top, bottom];
}

/** Whether `e` is proved zero wherever it has a value. Parts that are not rational count as unknowns. */
export function isProvedZero(e: Tree): boolean {
  const places = new Map<string, number>();
  const placeOf = (key: string): number => {
    const place = places.get(key) ?? places.size;
    places.set(key, place);
    return place;
  };
  const zip = (a: Extent, b: Extent, join: (p: number, q: number, i: number) => number): Extent =>
    (a.length > b.length ? a : b).map((_, i) => join(a[i] ?? 0, b[i] ?? 0, i));
  const [[bits, ...degrees]] = fractionOf<Extent>(e, {
    whole: (n) => [abs(n) > 1n ? bitLength(n) : 0],
    unknown: (key) => {
      return [...new Array<number>(placeOf(key) + 1).fill(0), 1];
    },
    plus: (a, b) => zip(a, b, (p, q, i) => i ? Math.max(p, q) : R.logSum(p, q)),
    times: (a, b) => zip(a, b, (p, q) => p + q),
    raised: (a, n) => a.map((p) => p * n),
  }, []);
  const shifts = [Math.ceil(bits) + 2];
  for (let i = 0; i < places.size; i++) shifts.push(shifts[i] * ((degrees[i] ?? 0) + 1));
  const width = shifts[places.size];
  if (!(width <= MOST_BITS && width * e.size <= 64 * MOST_BITS)) return false;
  const divisors: bigint[] = [];
  const value = attempt(() =>
    fractionOf<bigint>(e, {
      whole: (n) => n,
      unknown: (key) => 1n << BigInt(shifts[placeOf(key)]),
      plus: (a, b) => a + b,
      times: (a, b) => a * b,
      raised: (a, n) => {
        if (bitLength(a) * n > 8 * MOST_BITS) throw new TooLarge("Too large to prove");
        return a ** BigInt(n);
      },
    }, divisors)
  );
  return value?.[0] === 0n && !divisors.includes(0n);
}
