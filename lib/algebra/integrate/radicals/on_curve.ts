/** The integral of a rational function times one root of a rational function. */
import { gcd } from "../../../numbers/integers.ts";
import { allOf } from "../../all_of.ts";
import {
  add,
  call,
  div,
  mul,
  neg,
  pow,
  product,
  sqrt,
  sub,
  sum,
} from "../../canonical/arithmetic.ts";
import { expand } from "../../canonical/expand.ts";
import { partition, replace, substitute } from "../../canonical/substitute.ts";
import type { Context } from "../../context.ts";
import { differentiate } from "../../differentiate/derivative.ts";
import { factorsOf, isZero, termsOf } from "../../expression/inspect.ts";
import {
  binder,
  type Expr,
  HALF,
  list,
  num,
  ONE,
  type Sym,
  TWO,
  ZERO,
} from "../../expression/tree.ts";
import { freshSymbol, symbolsOf } from "../../expression/walk.ts";
import { asLinear, cancel, coefficientsOf, topAndBottom } from "../../polynomial/forms.ts";
import { denseOf, longDivision } from "../dense.ts";
import { inPowerOf, strideOf } from "../strides.ts";
import { newVariable } from "../substitution.ts";
import {
  absorbed,
  type Curve,
  degreeIn,
  generatingPowers,
  lowestRebased,
  rebased,
  type ReducedCurve,
  reducedPower,
  ROOT,
} from "./curve.ts";
import { hermiteReduction } from "./hermite.ts";
import { byMatchingLogarithms } from "./logarithms.ts";

/** What the search for logarithms may cost on one curve. */
const MATCHING_ALLOWANCE = 1_000_000;

/** Past this, the polynomials that a root leads to are too large to be of use. */
const HIGHEST_INDEX = 36;

/** `mayExchange` is cleared once the variable and the root have changed places. */
type Strategy = (
  context: Context,
  rational: Expr,
  curve: ReducedCurve,
  mayExchange: boolean,
) => Expr | undefined;

/** With two branch points, infinity counted, some power t of the root has x rational in t. */
const byParametrising: Strategy = (context, rational, from) => {
  const { x, index, branches } = from;
  const [first, second, third] = branches.toSorted((a, b) => a.base.size - b.base.size);
  const isTwoPoints = !third && (!second || first.times + second.times === index);
  const power = generatingPowers(from).find((k) => k * first.times % index === 1);
  if (!isTwoPoints || !power || !branches.every(({ base }) => asLinear(base, x))) return undefined;
  const { curve, cofactor, depth } = rebased(from, power);
  const divisor = second?.base ?? ONE;
  const t = newVariable(list([rational, from.radicand]));
  const [equation] = topAndBottom(sub(div(curve.radicand, pow(divisor, index)), pow(t, index)));
  const [slope, offset] = asLinear(equation, x) ?? [];
  if (!slope || !offset) return undefined;
  const inverse = div(neg(offset), slope);
  const inT = substitute(div(mul(rational, cofactor), pow(mul(t, divisor), depth)), x, inverse);
  const changed = cancel(mul(inT, differentiate(inverse, t)));
  const value = curve.show(div(ROOT, divisor));
  context.step`Substitute ${t} = ${value}: the integrand becomes ${changed}`;
  const result = context.integrate(changed, t);
  return result && substitute(result, t, value);
};

/** Where all but the numerator is in x^m, its terms are taken apart by their exponents modulo m. */
const bySymmetryClasses: Strategy = (context, rational, curve, mayExchange) => {
  const { x, radicand } = curve;
  const [top, bottom] = topAndBottom(rational);
  const stride = strideOf([bottom, radicand], x);
  if (stride < 2) return undefined;
  const classes = Map.groupBy(termsOf(top), (term) => degreeIn(term, x) % stride);
  const parts = classes.size < 2 ? undefined : allOf([...classes.values()], (terms) => {
    const part = withSimplePoles(context, div(sum(terms), bottom), curve, mayExchange);
    return part && [part];
  });
  return parts && sum(parts);
};

/** u = x^m, with any other power of x taken into the root. This covers Chebyshev's three cases. */
const byPowerOfVariable: Strategy = (context, rational, curve, mayExchange) => {
  const { x, index, radicand } = curve;
  const stride = strideOf([...topAndBottom(rational), radicand], x);
  if (stride < 2) return undefined;
  const u = newVariable(list([rational, radicand]));
  const outer = inPowerOf(mul(rational, x), x, stride, u);
  const inner = inPowerOf(radicand, x, stride, u);
  // The new root is x^shift·ROOT, and its index is the first at which x is left only in u.
  const shift = inner.shift + index * outer.shift;
  const times = stride / Number(gcd(BigInt(Math.abs(shift)), BigInt(stride)));
  context.step`Substitute ${u} = ${curve.show(pow(x, stride))}`;
  const back = new Map([[u.key, pow(x, stride)], [ROOT.key, mul(ROOT, pow(x, outer.shift))]]);
  return integrateOnCurve(context, div(outer.inU, mul(num(stride), u)), {
    x: u,
    index: index * times,
    radicand: mul(pow(inner.inU, times), pow(u, shift * times / stride)),
    show: (e) => curve.show(replace(e, ({ key }) => back.get(key))),
  }, mayExchange);
};

/** On ROOT^n = a + b·x², the root can be the variable, and x the square root. */
const byExchange: Strategy = (context, rational, from, mayExchange) => {
  if (!mayExchange || from.index === 2) return undefined;
  const { curve: { x, index, radicand, show }, cofactor, depth } = lowestRebased(from);
  const [a, linear, b, higher] = coefficientsOf(radicand, x) ?? [];
  if (!b || higher || !isZero(linear)) return undefined;
  const whole = mul(rational, cofactor);
  if (strideOf([...topAndBottom(whole), radicand], x) !== 2) return undefined;
  const v = newVariable(list([rational, radicand]));
  const square = div(sub(pow(v, index), a), b);
  const { shift, inU } = inPowerOf(whole, x, 2, square);
  if (shift % 2 !== 0) return undefined;
  const changed = mul(inU, pow(square, shift / 2 - 1), pow(v, index - 1 - depth));
  const back = new Map([[v.key, show(ROOT)], [ROOT.key, show(x)]]);
  context.step`Substitute ${v} = ${show(ROOT)}`;
  return integrateOnCurve(context, div(mul(num(index), changed), mul(TWO, b)), {
    x: v,
    index: 2,
    radicand: square,
    show: (e) => replace(withPowersAbsorbed(e, v, square), ({ key }) => back.get(key)),
  }, false);
};

function withPowersAbsorbed(e: Expr, v: Sym, square: Expr): Expr {
  const [free, bound] = partition(factorsOf(e), ROOT).map(product);
  const { rest, times } = absorbed(free, square, v);
  return mul(rest, bound, pow(ROOT, 2 * times));
}

const byLogarithms: Strategy = (context, rational, curve) =>
  context.tentatively(() => byMatchingLogarithms(context, rational, curve), MATCHING_ALLOWANCE);

/** For the square root of a quadratic, each pole gives one logarithm, whether or not it has a closed form. */
const bySumOverPoles: Strategy = (context, rational, curve, mayExchange) => {
  const { x, radicand, show } = curve;
  const [top, bottom] = topAndBottom(mul(rational, radicand));
  if (degreeIn(bottom, x) <= 2 || symbolsOf(bottom).length > 1) return undefined;
  const pole = freshSymbol(["t", "z"], [rational, radicand, show(ROOT), show(x)]);
  const atPole = (e: Expr): Expr => substitute(e, x, pole);
  const height = sqrt(expand(atPole(radicand)));
  const rise = mul(HALF, atPole(differentiate(radicand, x)), sub(x, pole));
  const tangent = show(div(expand(add(atPole(radicand), rise)), ROOT));
  const residue = atPole(div(top, differentiate(bottom, x)));
  const term = neg(div(mul(residue, call("atanh", div(tangent, height))), height));
  const [whole] = longDivision(denseOf(top, x), denseOf(bottom, x)).quotient;
  context.step`Each root of ${bottom} gives a logarithm, so the answer is a sum over them`;
  const rest = whole ? withSimplePoles(context, div(whole, radicand), curve, mayExchange) : ZERO;
  return rest && add(rest, binder("RootSum", pole, [term, atPole(bottom)]));
};

function withSimplePoles(
  context: Context,
  rational: Expr,
  curve: ReducedCurve,
  mayExchange: boolean,
): Expr | undefined {
  // A square root of a quadratic has shorter logarithms than a change of variable gives.
  const isConic = curve.index === 2 && degreeIn(curve.radicand, curve.x) === 2;
  const changes = [byParametrising, bySymmetryClasses, byPowerOfVariable];
  const strategies = isConic
    ? [byLogarithms, ...changes, bySumOverPoles]
    : [...changes, byLogarithms, byExchange];
  return strategies.values()
    .map((strategy) => context.tentatively(() => strategy(context, rational, curve, mayExchange)))
    .find(Boolean);
}

/** The integral of rational·ROOT, in the terms of the problem. */
export function integrateOnCurve(
  context: Context,
  rational: Expr,
  given: Curve,
  mayExchange = true,
): Expr | undefined {
  if (given.index > HIGHEST_INDEX) return undefined;
  const { curve, outside } = reducedPower(given, 1);
  const { x, show } = curve;
  if (curve.branches.length === 0) {
    context.step`${show(ROOT)} is constant wherever it is continuous`;
    const result = context.integrate(cancel(mul(rational, outside)), x);
    return result && mul(show(ROOT), substitute(result, x, show(x)));
  }
  const reduction = hermiteReduction(mul(rational, outside), curve);
  if (!reduction) return undefined;
  const algebraic = isZero(reduction.algebraic) ? ZERO : show(mul(reduction.algebraic, ROOT));
  if (!isZero(algebraic)) context.step`Hermite's reduction gives the algebraic part, ${algebraic}`;
  if (isZero(reduction.rest)) return algebraic;
  const logarithms = withSimplePoles(context, reduction.rest, curve, mayExchange);
  return logarithms && add(algebraic, logarithms);
}
