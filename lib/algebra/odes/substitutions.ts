/** Equations of the first order that a new unknown makes linear or separable, and the table of all methods. */
import { attempt } from "../../numerics/budget.ts";
import { add, call, div, exp, mul, neg, pow, product, sub } from "../canonical/arithmetic.ts";
import { expand, expandOutside } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { partition, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { asPower, factorsOf, isExp, isOne, isZero, same, termsOf } from "../expression/inspect.ts";
import { E, type Expr, MINUS_ONE, ONE, ratio, type Sym, TWO, ZERO } from "../expression/tree.ts";
import { collect, distinct, freshSymbol, mentions } from "../expression/walk.ts";
import { cancel, coefficientsOf, factored, topAndBottom } from "../polynomial/forms.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { linearParts, solveLinear } from "../transforms/coefficients.ts";
import { expOfIntegral, filledIn, freeOf, integralNear, shortened } from "./equation.ts";
import {
  byExactness,
  byMultiplier,
  bySeparation,
  type Level,
  type LevelMethod,
  restingPlaces,
  type Slope,
} from "./first_order.ts";

/** The level of u′ + p·u = q, for `u` in terms of x and y. */
function linearLevel(
  context: Context,
  { x, near }: Slope,
  u: Expr,
  p: Expr,
  q: Expr,
): Expr | undefined {
  const area = integralNear(context, p, x, near);
  const factor = area && expOfIntegral(area);
  const whole = factor && integralNear(context, tidy(mul(factor, q)), x, near);
  if (!factor || !whole) return undefined;
  context.step`With the integrating factor ${factor}: ${mul(factor, u)} = ${whole} + constant`;
  return sub(mul(factor, u), whole);
}

/** The coefficient of each power of y, if `slope` is a sum of such terms. */
function powersOf(
  { y, slope }: Slope,
): Map<string, { power: Expr; coefficient: Expr }> | undefined {
  const powers = new Map<string, { power: Expr; coefficient: Expr }>();
  for (const term of termsOf(expandOutside(factored(slope)))) {
    const [free, bound] = partition(factorsOf(term), y).map(product);
    const [base, power] = isOne(bound) ? [y, ZERO] : asPower(bound);
    if (!same(base, y) || mentions(power, y)) return undefined;
    powers.set(power.key, {
      power,
      coefficient: add(free, powers.get(power.key)?.coefficient ?? ZERO),
    });
  }
  return powers;
}

function byBernoulli(context: Context, problem: Slope): Level | undefined {
  const { x, y } = problem;
  const powers = powersOf(problem);
  const [other, third] = [...powers?.values() ?? []].filter(({ power }) => !isOne(power));
  if (!other || third || mentions(other.power, x)) return undefined;
  const rest = sub(ONE, other.power);
  const [p, q] = [neg(powers?.get(ONE.key)?.coefficient ?? ZERO), other.coefficient].map((e) =>
    tidy(mul(rest, e))
  );
  context.step`This is Bernoulli's equation: v = ${
    pow(y, rest)
  } makes it linear, v′ + (${p})·v = ${q}`;
  const level = linearLevel(context, problem, pow(y, rest), p, q);
  return level && { level, special: signOf(other.power) === 1 ? [ZERO] : [] };
}

/** Solves in v = `forward`, where y = `backward` and v′ = `slope`, by separating. */
function bySubstituting(
  context: Context,
  problem: Slope,
  v: Sym,
  forward: Expr,
  backward: Expr,
  slope: Expr,
): Level | undefined {
  const { x, y } = problem;
  const start = attempt(() => filledIn(forward, problem.near));
  const near = new Map(start ? [...problem.near, [v.name, start]] : problem.near);
  context.step`With ${v} = ${forward}, so that ${y} = ${backward}: ${v}′ = ${slope}`;
  const found = bySeparation(context, { x, y: v, slope, form: [neg(slope), ONE], near });
  return found && {
    level: substitute(found.level, v, forward),
    special: found.special.map((own) => expand(substitute(backward, v, own))),
  };
}

/** The place at which two lines that make up a slope cross; the origin for any other slope. */
function centreOf({ x, y, slope }: Slope): Expr[] {
  const lines = topAndBottom(slope).map((side) =>
    factorsOf(factored(side)).map((own) => asPower(own)[0])
  )
    .map((bases) => bases.find((base) => mentions(base, x) || mentions(base, y)) ?? ZERO);
  const isLinear = lines.every((line) => linearParts(line, [x, y]));
  const crossing = isLinear ? solveLinear(lines, [x, y]) : undefined;
  return crossing?.free.length === 0 ? crossing.values : [ZERO, ZERO];
}

function byHomogeneity(context: Context, problem: Slope): Level | undefined {
  const { x, y, slope, near } = problem;
  const [a, b] = centreOf(problem);
  const v = freshSymbol(["v", "u", "w"], [slope, x, y]);
  const [across, up] = [sub(x, a), sub(y, b)];
  const scaling = add(mul(across, differentiate(slope, x)), mul(up, differentiate(slope, y)));
  if (!vanishes(substitute(scaling, x, add(a, call("Abs", x))))) return undefined;
  const side = signOf(filledIn(across, near)) === -1 ? MINUS_ONE : ONE;
  const along = filledIn(slope, new Map([[x.name, add(a, side)], [y.name, add(b, mul(side, v))]]));
  context.step`The equation is homogeneous: the slope depends on ${div(up, across)} alone`;
  return bySubstituting(
    context,
    problem,
    v,
    div(up, across),
    add(b, mul(v, across)),
    div(shortened(sub(along, v)), across),
  );
}

/** A slope that depends on a·x + y alone. */
function byLinearArgument(context: Context, problem: Slope): Level | undefined {
  const { x, y, slope } = problem;
  const ratio = freeOf(div(differentiate(slope, x), differentiate(slope, y)), x);
  const a = ratio && freeOf(ratio, y);
  if (!a || isZero(a)) return undefined;
  const v = freshSymbol(["v", "u", "w"], [slope, x, y]);
  const along = filledIn(slope, new Map<string, Expr>([[x.name, ZERO], [y.name, v]]));
  return bySubstituting(context, problem, v, add(y, mul(a, x)), sub(v, mul(a, x)), add(a, along));
}

/** Riccati's equation, when one solution is a constant times a simple function. */
function byRiccati(context: Context, problem: Slope): Level | undefined {
  const { x, y, slope } = problem;
  const [, linear, square, higher] = coefficientsOf(slope, y) ?? [];
  if (!square || higher) return undefined;
  const k = freshSymbol(["k", "c"], [slope, x]);
  const calls = collect(
    slope,
    (part) => mentions(part, x) && !mentions(part, y) && (part.kind === "call" || isExp(part)),
  );
  for (const shape of [ONE, x, pow(x, -1), pow(x, 2), pow(x, -2), ...calls]) {
    const gap = sub(mul(k, differentiate(shape, x)), substitute(slope, y, mul(k, shape)));
    const sizes = attempt(() => restingPlaces(context, substitute(gap, x, ratio(3, 2)), k)) ?? [];
    const size = sizes.map(shortened).find((own) => vanishes(substitute(gap, k, own)));
    if (!size) continue;
    const known = mul(size, shape);
    const p = tidy(add(linear, mul(TWO, square, known)));
    context.step`This is Riccati's equation, and one solution is ${known}`;
    context.step`With ${y} = ${known} + 1/v it is linear: v′ + (${p})·v = ${neg(square)}`;
    const level = linearLevel(context, problem, pow(sub(y, known), -1), p, neg(square));
    if (level) return { level, special: [known] };
  }
}

/** With x as the unknown, the equation may be linear or Bernoulli's. */
function bySwapping(context: Context, { x, y, slope, form, near }: Slope): Level | undefined {
  const swapped = {
    x: y,
    y: x,
    slope: cancel(pow(slope, -1)),
    form: [form[1], form[0]] as const,
    near,
  };
  context.step`Take ${x} as the unknown: d${x}/d${y} = ${swapped.slope}`;
  const found = byBernoulli(context, swapped);
  return found &&
    {
      level: found.level,
      special: restingPlaces(context, slope, y).filter((own) => !mentions(own, x)),
    };
}

/** A function of y that stands with its own derivative, as exp(y) or sin(y) may, is the better unknown. */
function byInnerUnknown(context: Context, problem: Slope): Level | undefined {
  const { x, y, slope, near } = problem;
  const v = freshSymbol(["v", "u", "w"], [slope, x, y]);
  const inner = collect(
    slope,
    (part) => mentions(part, y) && !mentions(part, x) && (part.kind === "call" || isExp(part)),
  );
  const exponentials = slope.key.includes(`{pow ${E.key} `) ? [exp(y), exp(neg(y))] : [];
  for (const u of distinct([...inner, ...exponentials])) {
    const rate = mul(differentiate(u, y), slope);
    const p = freeOf(div(differentiate(rate, y), differentiate(u, y)), y);
    const q = p && freeOf(sub(rate, mul(p, u)), y);
    if (!p || !q) continue;
    context.step`With ${v} = ${u} the equation is linear: ${v}′ = ${add(mul(p, v), q)}`;
    const level = linearLevel(context, { ...problem, near }, u, neg(p), q);
    if (level) return { level, special: [] };
  }
}

/** In the order tried. */
export const LEVEL_METHODS: Record<string, LevelMethod> = {
  "separation of variables": bySeparation,
  "Bernoulli's equation": byBernoulli,
  "exact equation": byExactness,
  "homogeneous equation": byHomogeneity,
  "linear argument": byLinearArgument,
  "swapping the variables": bySwapping,
  "integrating multiplier": byMultiplier,
  "Riccati's equation": byRiccati,
  "inner unknown": byInnerUnknown,
};
