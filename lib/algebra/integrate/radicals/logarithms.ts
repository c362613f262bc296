/** The part of an algebraic integral that is left after Hermite's reduction, as logarithms. */
import { Rational } from "../../../numbers/rational.ts";
import * as R from "../../../numerics/ball.ts";
import { attempt } from "../../../numerics/budget.ts";
import { allOf } from "../../all_of.ts";
import { call, div, mul, neg, pow, sub, sum } from "../../canonical/arithmetic.ts";
import { substitute } from "../../canonical/substitute.ts";
import { valueInGeneral } from "../../canonical/vanishing.ts";
import type { Context } from "../../context.ts";
import { isRadical, isZero, same, termsOf } from "../../expression/inspect.ts";
import { type Expr, list, num, ONE, ratio, type Sym, ZERO } from "../../expression/tree.ts";
import { some } from "../../expression/walk.ts";
import { polynomialFrom, topAndBottom } from "../../polynomial/forms.ts";
import { tidy } from "../../simplify/rational_forms.ts";
import { eitherSquareRoot } from "../../solve/nth_roots.ts";
import { unsigned } from "../../solve/period.ts";
import { normalForm, withRootsAbove } from "../algebraic_numbers.ts";
import {
  type Dense,
  denseFrom,
  denseOf,
  densePower,
  denseProduct,
  denseSlope,
  denseWeights,
  euclid,
  exactQuotient,
  leadOf,
  longDivision,
  madeMonic,
  plusMultiple,
} from "../dense.ts";
import { newVariable } from "../substitution.ts";
import { type Contact, contactsOf, sparePolesOf } from "./contacts.ts";
import { irreduciblesOf, lowestRebased, type Rebased, type ReducedCurve, ROOT } from "./curve.ts";

/** Where to look for the side of 1 that the argument of atanh keeps to. */
const SAMPLES = [-7.3, -2.1, -0.83, -0.31, 0.17, 0.59, 1.3, 2.7, 9.1];

/** The factors of `p` that come from those of its norm, when its coefficients hold roots. */
function splitByNorm(p: Dense, x: Sym): Dense[] {
  if (p.length <= 2 || !p.some((c) => some(c, isRadical))) return [p];
  const [, norm] = withRootsAbove(pow(polynomialFrom(p, x), -1), () => true);
  return irreduciblesOf(norm, x).factors.map(({ base }) => euclid(p, denseOf(base, x)).divisor)
    .filter((factor) => factor.length > 1);
}

/** x³ + c has a real zero in closed form. */
function splitBinomialCubic(p: Dense): Dense[] {
  if (p.length !== 4 || !isZero(p[1]) || !isZero(p[2]) || p[0].kind === "add") return [p];
  const size = unsigned(p[0]);
  const root = mul(div(p[0], size), pow(size, ratio(1, 3)));
  return [denseFrom([root, ONE]), denseFrom([pow(root, 2), neg(root), ONE])];
}

/** t^(depth − 1)/(t^index − level), integrated, at t = `value`. */
function logarithmOf(
  context: Context,
  { top, bottom, level }: Contact,
  { curve, depth }: Rebased,
): Expr | undefined {
  const { x, index, radicand, show } = curve;
  const g = div(polynomialFrom(top, x), polynomialFrom(bottom, x));
  if (index > 2) {
    const t = newVariable(list([g, radicand]));
    const integral = context.integrate(div(pow(t, depth - 1), sub(pow(t, index), level)), t);
    return integral && substitute(integral, t, show(div(g, ROOT)));
  }
  const size = unsigned(level);
  const inverseRoot = eitherSquareRoot(normalForm(pow(size, -1)));
  const ratioTo = mul(inverseRoot, g, pow(ROOT, -1));
  if (!same(size, level)) return mul(inverseRoot, call("atan", show(ratioTo)));
  const squares = SAMPLES.map((at) =>
    attempt(() => {
      const square = substitute(
        div(pow(g, 2), mul(level, radicand)),
        x,
        num(Rational.fromDecimal(at)),
      );
      return R.toNumber(valueInGeneral(square).re);
    }) ?? NaN
  ).filter((square) => square > 0);
  const isOutside = 2 * squares.filter((square) => square > 1).length > squares.length;
  return neg(mul(inverseRoot, call("atanh", show(isOutside ? pow(ratioTo, -1) : ratioTo))));
}

/** The integrals of x^power/ROOT^depth that Hermite's reduction leaves, if the radicand is a binomial. */
function seriesOn({ curve, depth }: Rebased): { power: number; integral: () => Expr }[] {
  const { x, index, radicand, show } = curve;
  const [a, ...higher] = denseOf(radicand, x);
  const degree = higher.length;
  if (isZero(a) || !higher.slice(0, -1).every(isZero)) return [];
  const z = neg(div(mul(leadOf(higher), pow(show(x), degree)), a));
  return Array.from({ length: degree - 1 }, (_, power) => {
    const c = ratio(degree + power + 1, degree);
    const outside = div(
      mul(pow(x, power + 1), radicand, pow(ROOT, -depth)),
      mul(a, num(power + 1)),
    );
    const integral = (): Expr =>
      mul(show(outside), call("hyper", ONE, sub(c, ratio(depth, index)), c, z));
    return { power, integral };
  });
}

/** A numerator over the common denominator, and the integral of that fraction. */
interface Differential {
  slope: Dense;
  integral(): Expr | undefined;
}

/** Matches rational·ROOT, which has simple poles only, to the derivatives of likely logarithms. */
export function byMatchingLogarithms(
  context: Context,
  rational: Expr,
  from: ReducedCurve,
): Expr | undefined {
  const base = lowestRebased(from);
  const { curve: { x, index, radicand: whole, branches: powers }, cofactor, depth } = base;
  const split = (e: Expr): Dense[] =>
    splitByNorm(madeMonic(denseOf(e, x)), x).flatMap(splitBinomialCubic);
  const radicand = denseOf(whole, x);
  const [top, bottom] = topAndBottom(mul(rational, cofactor));
  const poles = irreduciblesOf(bottom, x).factors.flatMap(({ base }) => split(base))
    .map((pole) => longDivision(pole, euclid(pole, radicand).divisor).quotient)
    .filter((pole) => pole.length > 1);
  const branches = powers.flatMap(({ base }) => split(base));

  // Every differential is written as a polynomial over common·ROOT^depth.
  const places = { index, radicand, branches, poles };
  const spare = sparePolesOf(places);
  const common = denseProduct(denseOf(bottom, x), ...spare, ...branches);
  const target = denseProduct(denseOf(top, x), ...spare, ...branches);
  const slopeOf = (contact: Contact): Dense | undefined => {
    const under = denseProduct(densePower(contact.bottom, index), radicand);
    const wronskian = plusMultiple(
      denseProduct(denseSlope(contact.top), under),
      ratio(-1, index),
      denseProduct(contact.top, denseSlope(under)),
    );
    const gap = plusMultiple(densePower(contact.top, index), neg(contact.level), under);
    return exactQuotient(
      denseProduct(wronskian, common, densePower(contact.top, depth - 1)),
      denseProduct(gap, densePower(contact.bottom, depth)),
    );
  };

  const series = context.integrals.mayUseHigherFunctions && poles.length > 0 ? seriesOn(base) : [];
  const found = series.map(({ power, integral }): Differential => ({
    slope: denseProduct(densePower([ZERO, ONE], power), common),
    integral,
  }));
  for (const contact of contactsOf(places, spare)) {
    const slope = slopeOf(contact);
    if (!slope) continue;
    found.push({
      slope,
      integral: () => context.quietly(() => logarithmOf(context, contact, base)),
    });
    const weights = denseWeights(target, found.map(({ slope }) => slope));
    const terms = weights && allOf([...weights.entries()], ([i, weight]) => {
      if (isZero(weight)) return [];
      const logarithm = found[i].integral();
      return logarithm && termsOf(logarithm).map((term) => mul(tidy(weight), term));
    });
    if (!terms) continue;
    context.step`Match ${
      from.show(mul(rational, ROOT))
    } to the derivatives of logarithms and arctangents that have its poles: ${sum(terms)}`;
    return sum(terms);
  }
}
