/** Rational functions of one sine and cosine, and the variables in which they are rational too. */
import { add, call, div, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { replace, substitute } from "../canonical/substitute.ts";
import { asPower, integerOf, same } from "../expression/inspect.ts";
import { type Expr, list, num, ONE, type Sym, sym } from "../expression/tree.ts";
import { contains, some } from "../expression/walk.ts";
import { asLinear, isRationalIn, topAndBottom } from "../polynomial/forms.ts";
import {
  anglesOf,
  CIRCULAR,
  type Family,
  HYPERBOLIC,
  inSinesAndCosines,
  sineAndCosine,
  withAnglesOpened,
} from "../simplify/angles.ts";

export const SIN: Sym = sym("#sin");
export const COS: Sym = sym("#cos");

/** `e` with even powers of `wave` written through its square; undefined if an odd power is left. */
export function throughSquare(e: Expr, wave: Sym, square: Expr): Expr | undefined {
  const sides = some(e, (part) => part.kind === "add") ? topAndBottom(e) : [e, ONE];
  const [top, bottom] = sides.map((side) =>
    replace(side, (part) => {
      const [base, exponent] = asPower(part);
      const n = same(base, wave) ? integerOf(exponent) : undefined;
      return n !== undefined && n % 2 === 0 ? pow(square, n / 2) : undefined;
    })
  );
  return contains(top, wave) || contains(bottom, wave) ? undefined : div(top, bottom);
}

/** Expressions as rational `forms` in SIN and COS of an angle that grows at a fixed `rate`. */
export interface InOneAngle {
  angle: Expr;
  rate: Expr;
  family: Family;
  forms: Expr[];
}

export function inOneAngle(expressions: readonly Expr[], x: Sym): InOneAngle | undefined {
  const all = list(expressions);
  const anglesIn = (e: Expr, own: Family): Expr[] =>
    anglesOf(e, own).filter((angle) => contains(angle, x));
  const family = [CIRCULAR, HYPERBOLIC].find((own) => anglesIn(all, own).length > 0);
  if (!family || !anglesIn(all, family).every((angle) => asLinear(angle, x))) return undefined;
  const plain = inSinesAndCosines(all, family);
  const opened = anglesIn(plain, family).length > 1 ? withAnglesOpened(plain, family) : plain;
  const [angle] = anglesIn(opened, family);
  const [rate] = (angle && asLinear(angle, x)) || [];
  if (!rate) return undefined;
  const [sin, cos] = sineAndCosine(angle, family);
  const forms = opened.args.map((e) =>
    replace(e, (part) => same(part, sin) ? SIN : same(part, cos) ? COS : undefined)
  );
  const isRational = (e: Expr): boolean =>
    !contains(e, x) && isRationalIn(e, SIN) && isRationalIn(e, COS);
  return forms.every(isRational) ? { angle, rate, family, forms } : undefined;
}

/** The change of variable t = `value`. It leaves the `other` wave, whose square is rational in t. */
export interface WaveChange {
  t: Sym;
  value: Expr;
  /** What `replaced` is in t and the other wave. */
  replaced: Sym;
  replacement: Expr;
  other: { symbol: Sym; value: Expr };
  /** d(angle)/dt, in SIN and COS. */
  perUnit: Expr;
  /** An expression in t and the other wave, in t alone; undefined unless it is even in that wave. */
  inVariable(e: Expr): Expr | undefined;
}

export function changedBy({ replaced, replacement }: WaveChange, e: Expr): Expr {
  return substitute(e, replaced, replacement);
}

/** To the sine, the cosine and the tangent, in that order. */
export function waveChanges(angle: Expr, family: Family, t: Sym): WaveChange[] {
  const [sin, cos] = sineAndCosine(angle, family);
  const sign = num(family.sign);
  const square = mul(sign, pow(t, 2));
  const leavingCosine = { t, replaced: SIN, other: { symbol: COS, value: cos } };
  return [
    {
      ...leavingCosine,
      value: sin,
      replacement: t,
      perUnit: pow(COS, -1),
      inVariable: (e) => throughSquare(e, COS, sub(ONE, square)),
    },
    {
      t,
      value: cos,
      replaced: COS,
      replacement: t,
      other: { symbol: SIN, value: sin },
      perUnit: div(neg(sign), SIN),
      inVariable: (e) => throughSquare(e, SIN, sub(sign, square)),
    },
    {
      ...leavingCosine,
      value: call(`tan${family.suffix}`, angle),
      replacement: mul(t, COS),
      perUnit: pow(COS, 2),
      inVariable: (e) => throughSquare(e, COS, pow(add(ONE, square), -1)),
    },
  ];
}
