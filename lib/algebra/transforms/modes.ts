/** The roots of a characteristic polynomial, with complex ones in pairs. */
import { ReckonerError } from "../../errors.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import {
  add,
  call,
  div,
  exp,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sqrt,
  sub,
} from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { approximate, signOf } from "../canonical/signs.ts";
import { markPositive } from "../canonical/substitute.ts";
import { valueInGeneral, vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import {
  asPower,
  factorsOf,
  hasNumericRoot,
  integerOf,
  isCall,
  isZero,
  same,
} from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, HALF, I, ONE, type Sym, TWO, ZERO } from "../expression/tree.ts";
import { contains, isConstant, some } from "../expression/walk.ts";
import { realAndImaginary } from "../functions/parts.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asQuotient, cancel, coefficientsOf, factored } from "../polynomial/forms.ts";
import { toPlain, toText } from "../print/text.ts";
import { withoutLeadingMinus } from "../simplify/rational_forms.ts";
import { numericalRoots } from "../solve/numerical_roots.ts";
import { asOneNumber } from "./coefficients.ts";

/** A root `rate`, or the pair rate ± i·frequency. */
export interface Mode {
  rate: Expr;
  frequency: Expr;
  times: number;
}

/** Past this many characters, a root of a cubic or a quartic serves better as a decimal. */
const LONGEST_ROOT = 48;

/** A square root with whole squares taken out. Either sign will do, so √(k²) is k. */
export function eitherRoot(e: Expr): Expr {
  const parts = factorsOf(factored(cancel(e))).map(asPower);
  const isSquare = ([, exponent]: readonly Expr[]): boolean => (integerOf(exponent) ?? 1) % 2 === 0;
  const rest = product(parts.filter((part) => !isSquare(part)).map(([base, n]) => pow(base, n)));
  const outside = parts.filter(isSquare).map(([base, n]) => pow(base, mul(HALF, n)));
  return mul(...outside, sqrt(shortest(withoutLeadingMinus(rest), expand(rest))));
}

function quadraticModes([c, b, a]: readonly Expr[], times: number): Mode[] {
  const centre = cancel(div(neg(b), mul(TWO, a)));
  const square = cancel(sub(pow(centre, 2), div(c, a)));
  if (vanishes(square)) return [{ rate: centre, frequency: ZERO, times: 2 * times }];
  const isReal = !contains(square, I) && !contains(centre, I);
  const marked = markPositive(square, ({ assumed }) => !assumed);
  const sign = signOf(marked) ?? signOf(factored(marked));
  if (isReal && sign === -1) return [{ rate: centre, frequency: eitherRoot(neg(square)), times }];
  const half = eitherRoot(square);
  return [sub, add].map((join) => ({ rate: join(centre, half), frequency: ZERO, times }));
}

function modesOfRoots(roots: readonly Expr[], times: number): Mode[] {
  return roots.flatMap((root) => {
    const value = isConstant(root) ? approximate(root) : undefined;
    if (value && R.sign(value.im) < 0) return [];
    const parts = hasNumericRoot(root) ? undefined : attempt(() => realAndImaginary(root));
    if (parts && toText(root).length <= LONGEST_ROOT) {
      return value || !looksNegative(parts[1])
        ? [{ rate: parts[0], frequency: parts[1], times }]
        : [];
    }
    if (!value) throw new ReckonerError("The characteristic roots have no usable closed form");
    const isExact = R.mayBeZero(value.im) && !contains(root, I) &&
      toText(root).length <= LONGEST_ROOT;
    const rate = R.mayBeZero(value.re)
      ? ZERO
      : isExact
      ? root
      : asOneNumber(root, (z) => C.of(z.re));
    const frequency = R.mayBeZero(value.im) ? ZERO : asOneNumber(root, (z) => C.of(z.im));
    return [{ rate, frequency, times }];
  });
}

/** The modes of a factor that cannot be factored further, lowest power first. */
export function modesOfFactor(
  context: Context,
  coefficients: Expr[],
  r: Sym,
  times: number,
): Mode[] {
  if (coefficients.length === 2) {
    return [{ rate: cancel(div(neg(coefficients[0]), coefficients[1])), frequency: ZERO, times }];
  }
  if (coefficients.length === 3) return quadraticModes(coefficients, times);
  const roots = context.quietly(() => context.polynomialRoots(coefficients, r));
  const isUnwieldy = coefficients.every(isConstant) &&
    roots.some((root) =>
      !hasNumericRoot(root) &&
      (toText(root).length > LONGEST_ROOT ||
        some(root, (part) => isCall(part, "acos", "atan", "asin")))
    );
  return coefficients.some((own) => contains(own, I))
    ? roots.map((rate) => ({ rate, frequency: ZERO, times }))
    : modesOfRoots(
      isUnwieldy ? context.quietly(() => numericalRoots(context, coefficients, r)) ?? roots : roots,
      times,
    );
}

/** The factors of a polynomial in `r`, each as its coefficients and how often it divides. */
export function factorsIn(polynomial: Expr, r: Sym): [coefficients: Expr[], times: number][] {
  const [ring, { top }] = asQuotient(polynomial, r);
  return factorPoly(top).factors.flatMap(([factor, times]): [Expr[], number][] => {
    const coefficients = coefficientsOf(ring.toExpr(factor), r) ?? [];
    return coefficients.length > 1 ? [[coefficients, times]] : [];
  });
}

export function rootOf({ rate, frequency }: Mode): Expr {
  return add(rate, mul(I, frequency));
}

function describeMode({ rate, frequency, times }: Mode): string {
  const pair = `${isZero(rate) ? "±" : `${toPlain(rate)} ± `}${toPlain(mul(frequency, I))}`;
  return (isZero(frequency) ? toPlain(rate) : pair) + (times > 1 ? ` (${times} times)` : "");
}

export function describeModes(modes: readonly Mode[]): string {
  return modes.map(describeMode).join(", ");
}

/** Ascending, real roots first. */
export function modesOf(context: Context, polynomial: Expr, r: Sym): Mode[] {
  const modes: Mode[] = [];
  for (const [coefficients, times] of factorsIn(polynomial, r)) {
    for (const mode of modesOfFactor(context, coefficients, r, times)) {
      const twin = modes.find((other) => vanishes(sub(rootOf(other), rootOf(mode))));
      if (twin) twin.times += mode.times;
      else modes.push(mode);
    }
  }
  const gap = (a: Expr, b: Expr): number => R.sign(valueInGeneral(sub(a, b)).re);
  return modes.sort((a, b) => gap(a.frequency, b.frequency) || gap(a.rate, b.rate));
}

/** What must not be zero, if the roots are to stay apart for every value of the parameters. */
export function separationsOf(modes: readonly Mode[]): Expr[] {
  const gaps = modes.flatMap((mode, i) => [
    mode.frequency,
    ...modes.slice(0, i).filter((other) => isZero(other.frequency) === isZero(mode.frequency))
      .map((other) =>
        isZero(mode.frequency) || !same(mode.rate, other.rate)
          ? sub(rootOf(mode), rootOf(other))
          : sub(pow(mode.frequency, 2), pow(other.frequency, 2))
      ),
  ]);
  return gaps.filter((gap) => !isConstant(gap) && !contains(gap, I));
}

/** The solutions that a mode gives a differential equation with constant coefficients. */
export function solutionsOfMode({ rate, frequency, times }: Mode, x: Expr): Expr[] {
  const waves = isZero(frequency)
    ? [ONE]
    : ["cos", "sin"].map((name) => call(name, mul(frequency, x)));
  return Array.from(
    { length: times },
    (_, k) => waves.map((wave) => mul(pow(x, k), exp(mul(rate, x)), wave)),
  ).flat();
}
