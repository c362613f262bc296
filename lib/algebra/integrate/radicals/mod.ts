/** Integrands that are rational but for roots: of functions of x, or of its sine and cosine. */
import { Rational } from "../../../numbers/rational.ts";
import { allOf } from "../../all_of.ts";
import { add, div, mul, neg, pow, product, sub, sum } from "../../canonical/arithmetic.ts";
import { partition, substitute } from "../../canonical/substitute.ts";
import type { Context } from "../../context.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isOne,
  isRadical,
  isZero,
  rationalOf,
  same,
  termsOf,
} from "../../expression/inspect.ts";
import { lengthOf, shortest } from "../../expression/length.ts";
import { type Expr, HALF, num, type Sym } from "../../expression/tree.ts";
import { collect, contains, distinct } from "../../expression/walk.ts";
import { asLinear, cancel, commonMeasure, isRationalIn } from "../../polynomial/forms.ts";
import { CIRCULAR, HYPERBOLIC, inSinesAndCosines } from "../../simplify/angles.ts";
import { withRootsAbove } from "../algebraic_numbers.ts";
import { newVariable } from "../substitution.ts";
import { changedBy, inOneAngle, type WaveChange, waveChanges } from "../waves.ts";
import { absorbed, type Curve, ROOT } from "./curve.ts";
import { integrateOnCurve } from "./on_curve.ts";

/** base^exponent in the problem. */
interface Radical {
  base: Expr;
  exponent: Rational;
  /** The base in the curve's variable, if it is rational there. */
  inVariable?: Expr;
}

function isBarred(base: Expr): boolean {
  return isCall(base, "Abs");
}

/** |u| is the root of u², so an even power of it is that of u. */
function withoutBars(base: Expr): Expr {
  return isBarred(base) ? base.args[0] : base;
}

function radicalsOf(e: Expr, x: Sym): { radicals: Radical[]; rest: Expr } {
  const radicals = factorsOf(e).map(asPower).flatMap(([base, power]) => {
    const exponent = rationalOf(power);
    const isRoot = exponent && (!exponent.isInteger || isBarred(base)) && contains(base, x);
    return isRoot ? [{ base, exponent }] : [];
  });
  const roots = radicals.map(({ base, exponent }) => pow(base, num(exponent)));
  return { radicals, rest: div(e, product(roots)) };
}

/** The least power of their product that has no root and no bars. */
function indexOf(radicals: readonly Radical[]): number {
  const exponents = radicals.map(({ base, exponent }) =>
    isBarred(base) ? exponent.mul(HALF.value) : exponent
  );
  return Number(commonMeasure(exponents).denominator);
}

/** The `show` of a curve in t = `value` whose root is the product of the radicals. */
function showing(radicals: readonly Radical[], t: Sym, value: Expr): (e: Expr) => Expr {
  return (e) => {
    const [free, bound] = partition(factorsOf(e), ROOT).map(product);
    if (isOne(bound)) return substitute(free, t, value);
    const [, power] = asPower(bound);
    let rational = free;
    const roots = radicals.map(({ base, exponent, inVariable }) => {
      const own = mul(num(exponent), power);
      if (!inVariable || isBarred(base)) return pow(base, own);
      const whole = num(rationalOf(own)?.floor() ?? 0n);
      const { rest, times } = absorbed(mul(rational, pow(inVariable, whole)), inVariable, t);
      rational = rest;
      return pow(base, add(own, neg(whole), num(times)));
    });
    const outside = substitute(rational, t, value);
    const inWaves = inSinesAndCosines(inSinesAndCosines(outside, CIRCULAR), HYPERBOLIC);
    return shortest(mul(outside, ...roots), mul(inWaves, ...roots));
  };
}

/** `f` as a sum of terms, each a rational function times roots that no other term has. */
function byRoots(f: Expr, x: Sym): Expr[] {
  if (isRationalIn(radicalsOf(f, x).rest, x)) return [f];
  const [top, bottom] = withRootsAbove(f, (root) => contains(root, x));
  const rootsIn = (term: Expr): string => div(term, radicalsOf(term, x).rest).key;
  return [...Map.groupBy(termsOf(top), rootsIn).values()].map((terms) => {
    const rational = sum(terms.map((term) => radicalsOf(term, x).rest));
    return mul(cancel(div(rational, bottom)), div(terms[0], radicalsOf(terms[0], x).rest));
  });
}

function isRationalButForRoots(e: Expr, x: Sym): boolean {
  if (isRationalIn(withoutBars(isRadical(e) ? e.args[0] : e), x)) return true;
  if (e.kind === "pow") {
    return integerOf(e.args[1]) !== undefined && isRationalButForRoots(e.args[0], x);
  }
  return (e.kind === "add" || e.kind === "mul") &&
    e.args.every((arg) => isRationalButForRoots(arg, x));
}

export function byRadicals(context: Context, f: Expr, x: Sym): Expr | undefined {
  if (isRationalIn(f, x) || !isRationalButForRoots(f, x)) return undefined;
  // The root of one linear function is best made the variable as it stands.
  const [radicand, other] = distinct(
    collect(f, (part) => isRadical(part) && contains(part, x)).map(({ args }) => args[0]),
  );
  if (radicand && !other && asLinear(radicand, x) && !isRationalIn(radicalsOf(f, x).rest, x)) {
    return undefined;
  }
  const terms = byRoots(f, x);
  if (!same(sum(terms), f)) context.step`Gather the terms by their roots: ${sum(terms)}`;
  const parts = allOf(terms, (term) => {
    const { radicals, rest } = radicalsOf(term, x);
    if (!isRationalIn(rest, x)) return undefined;
    const index = radicals.length > 0 ? indexOf(radicals) : 1;
    const part = index === 1 ? context.integrate(rest, x) : integrateOnCurve(context, rest, {
      x,
      index,
      radicand: pow(div(term, rest), index),
      show: showing(radicals.map((own) => ({ ...own, inVariable: own.base })), x, x),
    });
    return part && [part];
  });
  return parts && sum(parts);
}

/** The integral of `g`, in SIN and COS, times the radicals, per unit of the angle. */
function byWaveChange(
  context: Context,
  g: Expr,
  radicals: readonly (Radical & { inWaves: Expr })[],
  change: WaveChange,
): Expr | undefined {
  const { t, value, other, inVariable, perUnit } = change;
  const whole = changedBy(change, mul(g, perUnit));
  const mirrored = substitute(whole, other.symbol, neg(other.symbol));
  const known = radicals.map((own) => ({
    ...own,
    inVariable: inVariable(changedBy(change, own.inWaves)),
  }));
  // The part that is odd in the other wave takes that wave into its root.
  const parts = allOf([0, 1], (parity) => {
    const part = cancel(mul(HALF, parity ? sub(whole, mirrored) : add(whole, mirrored)));
    if (isZero(part)) return [];
    const rational = inVariable(div(part, pow(other.symbol, parity)));
    const least = indexOf(radicals);
    const [curve] = [least, 2 * least].flatMap((index): Curve[] => {
      const powers = radicals.map(({ inWaves, exponent }) =>
        pow(changedBy(change, inWaves), mul(num(exponent), num(index)))
      );
      const radicand = inVariable(mul(pow(other.symbol, parity * index), ...powers));
      const wave = { base: other.value, exponent: Rational.of(parity) };
      return radicand ? [{ x: t, index, radicand, show: showing([...known, wave], t, value) }] : [];
    });
    const integral = rational && curve && integrateOnCurve(context, rational, curve);
    return integral && [integral];
  });
  return parts && sum(parts);
}

export function byRadicalsOfWaves(context: Context, f: Expr, x: Sym): Expr | undefined {
  const { radicals, rest } = radicalsOf(f, x);
  if (radicals.length === 0) return undefined;
  const waves = inOneAngle([rest, ...radicals.map(({ base }) => withoutBars(base))], x);
  if (!waves) return undefined;
  const { angle, rate, family, forms: [g, ...bases] } = waves;
  const withWaves = radicals.map((own, i) => ({ ...own, inWaves: bases[i] }));
  const results = waveChanges(angle, family, newVariable(f)).flatMap((change) => {
    const { value, record } = context.aside(() =>
      context.tentatively(() => {
        context.step`Substitute ${change.t} = ${change.value}`;
        return byWaveChange(context, div(g, rate), withWaves, change);
      })
    );
    return value ? [{ value, record }] : [];
  });
  const [best] = results.sort((a, b) => lengthOf(a.value) - lengthOf(b.value));
  best?.record();
  return best?.value;
}
