/** The absolute value of `n`. */
export function abs(n: bigint): bigint {
  return n < 0n ? -n : n;
}

/** The number of binary digits in |n|; 0 for 0. */
export function bitLength(n: bigint): number {
  const rough = Math.abs(Number(n));
  if (rough < 2 ** 32) return 32 - Math.clz32(rough);
  if (rough < Infinity) {
    // Rounding to a double can only carry upward, so the estimate is right or one too many.
    const bits = Math.floor(Math.log2(rough)) + 1;
    return abs(n) >> big(bits - 1) === 0n ? bits - 1 : bits;
  }
  const hex = abs(n).toString(16);
  return hex.length * 4 - (Math.clz32(parseInt(hex[0], 16)) - 28);
}

/** `BigInt(n)` is slow beside the arithmetic in which shifts and series use it. */
const SMALL = Array.from({ length: 1024 }, (_, n) => BigInt(n));

/** `BigInt(n)`, for a count. */
export function big(n: number): bigint {
  return SMALL[n] ?? BigInt(n);
}

const LEHMER_FROM = 1n << 256n;

/** The greatest common divisor, never negative. Large inputs take Lehmer's steps (Knuth 4.5.2 L). */
export function gcd(a: bigint, b: bigint): bigint {
  a = abs(a);
  b = abs(b);
  if (a < b) [a, b] = [b, a];
  let bits = b > LEHMER_FROM ? bitLength(a) : 0;
  while (b > LEHMER_FROM) {
    while (a >> BigInt(bits - 48) === 0n) bits -= 48;
    bits += bitLength(a >> BigInt(bits - 48)) - 48;
    const shift = BigInt(bits - 48);
    let [x, y] = [Number(a >> shift), Number(b >> shift)];
    let [p, q, r, s] = [1, 0, 0, 1];
    while (y + r !== 0 && y + s !== 0) {
      const quotient = Math.floor((x + p) / (y + r));
      if (quotient !== Math.floor((x + q) / (y + s))) break;
      [p, q, r, s, x, y] = [r, s, p - quotient * r, q - quotient * s, y, x - quotient * y];
    }
    [a, b] = q === 0 ? [b, a % b] : [BigInt(p) * a + BigInt(q) * b, BigInt(r) * a + BigInt(s) * b];
  }
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/** The least common multiple, never negative. */
export function lcm(a: bigint, b: bigint): bigint {
  return a === 0n || b === 0n ? 0n : abs(a / gcd(a, b) * b);
}

/** `a / b` rounded toward negative infinity. */
export function floorDivide(a: bigint, b: bigint): bigint {
  const quotient = a / b;
  return a % b !== 0n && a < 0n !== b < 0n ? quotient - 1n : quotient;
}

/** The largest whole number whose `degree`-th power is at most `n`, for n ≥ 0. */
export function integerRoot(n: bigint, degree: number): bigint {
  if (n < 2n) return n;
  const rootBits = Math.ceil(bitLength(n) / degree);
  if (rootBits === 1) return 1n;
  const k = big(degree);
  // Newton's method falls monotonically from any start above the root.
  const half = big(rootBits >> 1);
  let root = rootBits <= 40 && Number(n) < Infinity
    ? BigInt(Math.ceil(Number(n) ** (1 / degree)) + 1)
    : (integerRoot(n >> half * k, degree) + 1n) << half;
  while (true) {
    const next = degree === 2
      ? (root + n / root) >> 1n
      : ((k - 1n) * root + n / root ** (k - 1n)) / k;
    if (next >= root) return root;
    root = next;
  }
}

/** The product of the whole numbers from `low` to `high`; 1 when there are none. */
export function rangeProduct(low: bigint, high: bigint): bigint {
  if (low >= high) return low === high ? low : 1n;
  const middle = (low + high) >> 1n;
  return rangeProduct(low, middle) * rangeProduct(middle + 1n, high);
}

/** The number of ways to choose `k` of `n` things, for n ≥ 0. */
export function binomial(n: bigint, k: bigint): bigint {
  if (k < 0n || k > n) return 0n;
  const fewer = k < n - k ? k : n - k;
  return rangeProduct(n - fewer + 1n, n) / rangeProduct(1n, fewer);
}

/** `numerator / denominator` as the nearest double, however far past 1e308 either is. */
export function ratioToNumber(numerator: bigint, denominator: bigint): number {
  if (numerator === 0n) return 0;
  const [top, bottom] = [abs(numerator), abs(denominator)];
  const shift = 64 - bitLength(top) + bitLength(bottom);
  const [a, b] = shift >= 0 ? [top << BigInt(shift), bottom] : [top, bottom << BigInt(-shift)];
  const quotient = a / b;
  // The sticky bit keeps an inexact quotient from looking like a tie.
  const mantissa = Number(quotient * b === a ? quotient : quotient | 1n);
  const magnitude = mantissa * 2 ** -(shift >> 1) * 2 ** ((shift >> 1) - shift);
  return numerator < 0n !== denominator < 0n ? -magnitude : magnitude;
}
