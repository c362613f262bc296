/** exp, log, sin, cos and atan of real balls, by Taylor series in fixed point. */
import { big } from "../numbers/integers.ts";
import * as R from "./ball.ts";
import { type Ball, ball, logSum, precision, shift, Uncertain } from "./ball.ts";
import { spend, TooLarge } from "./budget.ts";

/** Covers the rounding of every series term, with room to spare. */
const GUARD = 32;

function toFixed(x: Ball, width: number): bigint {
  return x.size < -width - 2 ? 0n : shift(x.mantissa, x.exponent + width);
}

function fromDouble(value: number, width: number): bigint {
  return shift(BigInt(Math.round(value * 2 ** 52)), width - 52);
}

/** t ± t³/3 + t⁵/5 …: atanh, or atan when alternating. */
function oddSeries(t: bigint, width: number, alternating: boolean): bigint {
  const by = BigInt(width);
  const step = (alternating ? -t * t : t * t) >> by;
  let sum = t;
  for (let k = 3n, power = t; power > 1n || power < -1n; k += 2n) {
    spend(1 + (width >> 9));
    power = power * step >> by;
    sum += power / k;
  }
  return sum;
}

/** In bits. A constant is worked out once and outside any budget, so its cost has a bound of its own. */
const WIDEST_CONSTANT = 2 ** 18;

function cachedConstant(compute: (width: number) => bigint): (width: number) => bigint {
  let known = { width: 0, value: 0n };
  return (width) => {
    if (known.width < width + GUARD) {
      if (width > WIDEST_CONSTANT) throw new TooLarge("The value needs too many digits");
      const wider = Math.ceil(width * 1.5) + 256;
      known = { width: wider, value: compute(wider) };
    }
    return known.value >> BigInt(known.width - width);
  };
}

/** atan(1/n), or atanh(1/n), with only short divisions. */
function inverseSeries(n: bigint, width: number, alternating: boolean): bigint {
  const step = alternating ? -n * n : n * n;
  let sum = 0n;
  for (let k = 1n, power = (1n << BigInt(width)) / n; power !== 0n; k += 2n, power /= step) {
    sum += power / k;
  }
  return sum;
}

/** Machin's formula. */
const fixedPi = cachedConstant((width) =>
  16n * inverseSeries(5n, width, true) - 4n * inverseSeries(239n, width, true)
);
const fixedLog2 = cachedConstant((width) => 2n * inverseSeries(3n, width, false));

export function pi(): Ball {
  const width = precision() + GUARD;
  return ball(fixedPi(width), -width, 2 - width);
}

/** For |x| ≤ 1. */
function fixedExp(x: bigint, width: number): bigint {
  const halvings = Math.ceil(Math.sqrt(width) / 2);
  const by = BigInt(width + halvings);
  let sum = 1n << by;
  for (let k = 1, term = sum; term !== 0n; k++) {
    spend(1 + (width >> 9));
    term = (term * x >> by) / big(k);
    sum += term;
  }
  for (let i = 0; i < halvings; i++) sum = sum * sum >> by;
  return sum >> BigInt(halvings);
}

/** For |x| ≤ 2. */
function fixedSinCos(x: bigint, width: number): [bigint, bigint] {
  const by = BigInt(width);
  const step = -x * x >> by;
  let cos = 1n << by;
  let sinOverX = cos;
  for (let k = 2, term = cos; term !== 0n; k += 2) {
    spend(1 + (width >> 9));
    term = (term * step >> by) / big(k * (k - 1));
    cos += term;
    sinOverX += term / big(k + 1);
  }
  return [sinOverX * x >> by, cos];
}

export function exp(x: Ball): Ball {
  if (R.isExactZero(x)) return R.ONE;
  if (x.size > 43 && R.sign(x) !== 0) {
    if (x.mantissa < 0n) return ball(0n, 0, -(2 ** 42));
    throw new TooLarge("The value is too large to work with");
  }
  if (x.error > -1) throw new Uncertain();
  const width = precision() + GUARD;
  const twos = Math.round(R.toNumber(x) / Math.LN2);
  const rest = (toFixed(x, width + 48) - BigInt(twos) * fixedLog2(width + 48)) >> 48n;
  const error = twos + logSum(x.error + 1.5, GUARD / 2 - width);
  return ball(fixedExp(rest, width), twos - width, error);
}

/** log |x|. A double gives the first 50 bits, so the series for the rest is short. */
export function log(x: Ball): Ball {
  if (R.isExactZero(x)) throw new R.Undefined("log(0) has no value");
  if (R.mayBeZero(x)) throw new Uncertain();
  const width = precision() + GUARD;
  const [by, one] = [BigInt(width), 1n << BigInt(width)];
  const twos = Math.round(x.size);
  const scaled = R.scale(R.abs(x), -twos);
  if (twos === 0 && R.isExactZero(R.sub(scaled, R.ONE))) return R.ZERO;
  const guess = fromDouble(Math.log(R.toNumber(scaled)), width);
  const nearOne = toFixed(scaled, width) * fixedExp(-guess, width) >> by;
  const rest = 2n * oddSeries(((nearOne - one) << by) / (nearOne + one), width, false);
  const whole = BigInt(twos) * fixedLog2(width + 48) >> 48n;
  const error = logSum(scaled.error - R.lower(scaled), GUARD / 2 - width);
  return ball(whole + guess + rest, -width, error);
}

/** Extra bits that keep a small argument's relative precision. */
function widthFor(x: Ball): number {
  return precision() + GUARD + Math.ceil(Math.max(0, -x.size));
}

function isTiny(x: Ball): boolean {
  return x.size < -precision();
}

export function sinCos(x: Ball): [sin: Ball, cos: Ball] {
  if (isTiny(x)) return [R.widen(x, 3 * R.upper(x)), R.widen(R.ONE, 2 * R.upper(x))];
  if (x.error > 0 || x.size > 100_000) return [ball(0n, 0, 0), ball(0n, 0, 0)];
  const width = widthFor(x);
  const extra = Math.ceil(Math.max(0, x.size)) + 4;
  const quarter = fixedPi(width + extra) >> 1n;
  const angle = toFixed(R.abs(x), width + extra);
  const turns = (angle + (quarter >> 1n)) / quarter;
  const [s, c] = fixedSinCos((angle - turns * quarter) >> BigInt(extra), width);
  const [sin, cos] = [[s, c], [c, -s], [-s, -c], [-c, s]][Number(turns & 3n)];
  const error = logSum(x.error, GUARD / 2 - width);
  return [ball(x.mantissa < 0n ? -sin : sin, -width, error), ball(cos, -width, error)];
}

export function atan(x: Ball): Ball {
  if (isTiny(x)) return R.widen(x, 3 * R.upper(x));
  if (x.size > 1 && !R.mayBeZero(x)) {
    const quarter = R.scale(pi(), -1);
    return R.sub(x.mantissa < 0n ? R.neg(quarter) : quarter, atan(R.div(R.ONE, x)));
  }
  if (x.size > 1) throw new Uncertain();
  const width = widthFor(x);
  const by = BigInt(width);
  const guess = fromDouble(Math.atan(R.toNumber(x)), width);
  const [sin, cos] = fixedSinCos(guess, width);
  const value = toFixed(x, width);
  const tangent = (value * cos - (sin << by)) / (cos + (value * sin >> by));
  return ball(guess + oddSeries(tangent, width, true), -width, logSum(x.error, GUARD / 2 - width));
}
