/** Linear equations: a basis by the first method that has one, a particular solution, then the conditions. */
import {
  add,
  call,
  distribute,
  div,
  exp,
  mul,
  neg,
  pow,
  product,
  sub,
  sum,
} from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { substitute, unmark } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { asPower, factorsOf, infinitySign, isOne, isZero } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { hasPieces } from "../expression/pieces.ts";
import {
  type Expr,
  list,
  num,
  ONE,
  relation,
  type Sym,
  sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { distinct, freshSymbol, isConstant, mentions, partsOfKind } from "../expression/walk.ts";
import {
  asLinear,
  cancel,
  coefficientsOf,
  factored,
  isRationalIn,
  polynomialFrom,
  topAndBottom,
} from "../polynomial/forms.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { gatheredIn, type LinearParts, linearParts } from "../transforms/coefficients.ts";
import {
  describeModes,
  type Mode,
  modesOf,
  separationsOf,
  solutionsOfMode,
} from "../transforms/modes.ts";
import {
  expOfIntegral,
  type Found,
  freeOf,
  integralNear,
  type Ode,
  shortened,
} from "./equation.ts";
import { fitted, withConstants } from "./fitting.ts";
import {
  type Basis,
  byUndeterminedWeights,
  integralOrHeld,
  type Linear,
  nearOf,
  particularOf,
} from "./particular.ts";
import { forcedSolution } from "./responses.ts";
import { byBessel, byChangeOfVariable, byReductionOfOrder } from "./second_order.ts";

/** The roots of a characteristic polynomial, with the working shown. */
export function characteristicModes(
  context: Context,
  kind: string,
  polynomial: Expr,
  r: Sym,
): Mode[] {
  context.step`The ${kind} equation is ${relation("=", polynomial, ZERO)}`;
  const modes = modesOf(context, polynomial, r);
  context.step`Its roots are ${r} = ${describeModes(modes)}`;
  return modes;
}

/** The coefficients over the highest, if they are then free of x. */
function constantRatios({ x }: Linear, coefficients: Expr[]): Expr[] | undefined {
  if (!coefficients.some((own) => mentions(own, x))) return coefficients;
  const ratios = coefficients.map((own) =>
    freeOf(div(own, coefficients[coefficients.length - 1]), x)
  );
  return ratios.every((own) => !!own) ? ratios : undefined;
}

export function byConstantCoefficients(context: Context, linear: Linear): Basis | undefined {
  const { x } = linear;
  if (linear.coefficients.some((own) => hasPieces(own, x))) return undefined;
  const coefficients = constantRatios(linear, linear.coefficients);
  if (!coefficients) return undefined;
  const r = freshSymbol(["r", "m", "lambda"], [x, ...coefficients]);
  const modes = characteristicModes(context, "characteristic", polynomialFrom(coefficients, r), r);
  const scale = div(
    coefficients[coefficients.length - 1],
    linear.coefficients[coefficients.length - 1],
  );
  return {
    functions: modes.flatMap((mode) => solutionsOfMode(mode, x)),
    separations: separationsOf(modes),
    isShiftable: coefficients === linear.coefficients,
    particular: (forcing) =>
      byUndeterminedWeights(context, { x, coefficients }, modes, mul(forcing, scale)),
  };
}

function byIntegratingFactor(context: Context, linear: Linear): Basis | undefined {
  const { x, y, coefficients: [low, high, higher] } = linear;
  if (higher) return undefined;
  const p = tidy(div(low, high));
  const area = integralOrHeld(context, p, linear);
  const factor = expOfIntegral(area);
  context.step`The equation is linear, and ${y} has the coefficient ${p} once that of ${y}′ is 1`;
  context.step`The integrating factor is the exponential of its integral: ${factor}`;
  const particular = (forcing: Expr): Expr => {
    const slope = mul(factor, div(forcing, high));
    const whole = integralOrHeld(context, hasPieces(slope, x) ? slope : tidy(slope), linear);
    context.step`So ${mul(factor, y)} has the derivative ${slope}, whose integral is ${whole}`;
    const own = div(whole, factor);
    return hasPieces(own, x) ? own : shortest(gatheredIn(own, x), tidy(own));
  };
  return { functions: [pow(factor, -1)], particular };
}

/** Cauchy and Euler's: constant coefficients in the logarithm of the distance from a point. */
function byEuler(context: Context, linear: Linear): Basis | undefined {
  const { x, y, start } = linear;
  const order = linear.coefficients.length - 1;
  const lowest = linear.coefficients.findIndex((own) => !isZero(own));
  const ratio = cancel(div(linear.coefficients[lowest], linear.coefficients[order]));
  const [slope, offset] =
    asLinear(cancel(div(mul(num(lowest - order), ratio), differentiate(ratio, x))), x) ?? [];
  if (!slope || !offset || !isOne(slope)) return undefined;
  const distance = add(x, offset);
  const top = div(linear.coefficients[order], pow(distance, order));
  const scaled = linear.coefficients.map((own, k) =>
    freeOf(div(own, mul(top, pow(distance, k))), x)
  );
  if (!scaled.every((own) => !!own)) return undefined;
  const [r, u] = [["r", "m"], ["u", "z"]].map((letters) =>
    freshSymbol(letters, [x, y, ...linear.coefficients])
  );
  const falling = (k: number): Expr => product(Array.from({ length: k }, (_, i) => sub(r, num(i))));
  const polynomial = expand(sum(scaled.map((own, k) => mul(own, falling(k)))));
  const isLeft = !!start && !infinitySign(start) && signOf(substitute(distance, x, start)) === -1;
  const size = isLeft ? neg(distance) : distance;
  context.step`This is Euler's equation: try ${y} = ${pow(size, r)}`;
  const modes = characteristicModes(context, "indicial", polynomial, r);
  const back = (e: Expr): Expr => substitute(e, u, call("log", size));
  const particular = (forcing: Expr): Expr | undefined => {
    const own = sym("#", true);
    const positive = substitute(cancel(div(forcing, top)), x, sub(isLeft ? neg(own) : own, offset));
    const moved = substitute(withLogarithmsOpened(positive), own, exp(u));
    context.step`With ${u} = ${
      call("log", size)
    } the coefficients are constant, and the forcing is ${moved}`;
    const coefficients = coefficientsOf(polynomial, r) ?? [];
    const found = byUndeterminedWeights(context, { x: u, coefficients }, modes, moved);
    return found && back(found);
  };
  return {
    functions: modes.flatMap((mode) => solutionsOfMode(mode, u)).map(back),
    separations: separationsOf(modes),
    particular,
  };
}

/** With no term in y, the equation is one of lower order in y′. */
function byMissingUnknown(context: Context, linear: Linear): Basis | undefined {
  const [first, ...coefficients] = linear.coefficients;
  if (!isZero(first)) return undefined;
  context.step`${linear.y} itself is missing, so solve for ${linear.y}′ first`;
  const lower = { ...linear, y: sym(`${linear.y.name}′`), coefficients };
  const basis = basisOf(context, lower);
  const particular = (forcing: Expr): Expr | undefined => {
    const slope = basis && particularOf(context, lower, basis, forcing);
    return slope && integralOrHeld(context, slope, linear);
  };
  return basis &&
    {
      functions: [ONE, ...basis.functions.map((f) => integralOrHeld(context, f, linear))],
      particular,
    };
}

/** Taking a factor out of y removes the term in y′, and may leave an equation of a known kind. */
function byNormalForm(context: Context, linear: Linear): Basis | undefined {
  const { x, y, coefficients: [low, middle, high, higher] } = linear;
  if (higher || isZero(middle)) return undefined;
  const half = div(middle, mul(TWO, high));
  const rest = shortened(sub(div(low, high), add(differentiate(half, x), pow(half, 2))));
  const area = integralNear(context, half, x, nearOf(linear));
  if (!area) return undefined;
  const [factor, u] = [expOfIntegral(neg(area)), freshSymbol(["u", "w"], [x, y, rest])];
  context.step`With ${y} = ${mul(factor, u)} the equation is ${u}′′ + (${rest})·${u} = 0`;
  const normal = { ...linear, y: u, coefficients: [rest, ZERO, ONE] };
  const basis = context.firstAnswer({
    "constant coefficients": byConstantCoefficients,
    "Euler's equation": byEuler,
  }, normal);
  return basis && { functions: basis.functions.map((f) => mul(factor, f)) };
}

const BASIS_METHODS: Record<string, (context: Context, linear: Linear) => Basis | undefined> = {
  "integrating factor": (context, linear) =>
    linear.coefficients.some((own) => mentions(own, linear.x))
      ? byIntegratingFactor(context, linear)
      : undefined,
  "constant coefficients": byConstantCoefficients,
  "Euler's equation": byEuler,
  "missing unknown": byMissingUnknown,
  "normal form": byNormalForm,
  "change of the variable": byChangeOfVariable,
  "reduction of order": byReductionOfOrder,
  "Bessel's equation": byBessel,
};

function basisOf(context: Context, linear: Linear): Basis | undefined {
  const basis = context.firstAnswer(BASIS_METHODS, linear);
  return basis?.functions.length === linear.coefficients.length - 1 ? basis : undefined;
}

/** Records what must not be zero, if constants are left in a solution and are to give every one. */
export function requireSeparate(
  context: Context,
  separations: readonly Expr[],
  solutions: Expr[],
  constants: Sym[],
): void {
  if (!solutions.some((e) => constants.some((own) => mentions(e, own)))) return;
  const bases = separations.flatMap((gap) =>
    factorsOf(factored(unmark(gap))).map((own) => asPower(own)[0])
  );
  context.require(
    ...distinct(bases).filter((own) => !isConstant(own) && !signOf(own)).map((own) =>
      relation("≠", own, ZERO)
    ),
  );
}

/** The equation as coefficients and a forcing, if it is linear as it stands or once its divisors are cleared. */
export function linearForm({ f, ys }: Ode): LinearParts | undefined {
  const parts = linearParts(f, ys) ??
    (ys.every((y) => isRationalIn(f, y)) ? linearParts(topAndBottom(f)[0], ys) : undefined);
  return parts && !vanishes(parts.coefficients[ys.length - 1]) ? parts : undefined;
}

export function asLinearEquation(context: Context, ode: Ode): Found | undefined {
  const { x, ys: [y], conditions, constants } = ode;
  const parts = linearForm(ode);
  if (!parts) return undefined;
  const start = partsOfKind(list(conditions), "applied").find(({ name }) => name === y.name)
    ?.args[0];
  const linear = { x, y, coefficients: parts.coefficients, start };
  const forcing = distribute(neg(parts.rest));
  const isTextbookFirstOrder = parts.coefficients.length === 2 && !hasPieces(forcing, x) &&
    !isZero(forcing) && parts.coefficients.every(isConstant);
  const basis = isTextbookFirstOrder
    ? byIntegratingFactor(context, linear)
    : basisOf(context, linear);
  if (!basis) return undefined;
  const homogeneous = sum(basis.functions.map((f, i) => mul(constants[i], f)));
  if (!isZero(forcing)) context.step`With no forcing, the solution is ${homogeneous}`;
  const forced = forcedSolution(context, linear, basis, forcing);
  if (!forced) return undefined;
  const family = {
    basis: basis.functions.map((f) => [f]),
    particular: [forced.particular],
    switched: [forced.switched],
  };
  const general = withConstants(family, constants);
  context.step`The general solution is ${y} = ${general}`;
  const branches = conditions.length > 0
    ? fitted(context, family, { x, names: [y.name], conditions, constants })
    : general;
  requireSeparate(context, basis.separations ?? [], branches, constants);
  return { branches, lost: [] };
}
