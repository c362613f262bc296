/** Nonlinear equations: those of the first order, and those that reduce to it. */
import { allOf } from "../all_of.ts";
import { add, distribute, div, mul, neg, sub, sum } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import { valueInGeneral, vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { isZero } from "../expression/inspect.ts";
import { type Expr, I, ONE, relation, ZERO } from "../expression/tree.ts";
import { contains, distinct, freshSymbol, mentions } from "../expression/walk.ts";
import { asLinear, cancel, coefficientsOf } from "../polynomial/forms.ts";
import { linearParts } from "../transforms/coefficients.ts";
import {
  conditionOf,
  derivativeSymbols,
  expOfIntegral,
  filledIn,
  type Found,
  freeOf,
  integralNear,
  type Ode,
  type OdeMethod,
  shortened,
  startOf,
} from "./equation.ts";
import type { Slope } from "./first_order.ts";
import { generalFrom, throughPoint } from "./levels.ts";
import { asLinearEquation, linearForm } from "./linear.ts";
import { LEVEL_METHODS } from "./substitutions.ts";

/** Each way of solving the equation for its highest derivative. */
export function highestDerivatives(context: Context, { f, ys }: Pick<Ode, "f" | "ys">): Expr[] {
  const top = ys[ys.length - 1];
  const parts = linearParts(f, [top]);
  if (parts) return [div(distribute(neg(parts.rest)), parts.coefficients[0])];
  const { candidates = [], turns } = context.quietly(() => context.solve(f, top));
  return candidates.some((own) => mentions(own, turns))
    ? []
    : candidates.filter((own) => !contains(own, I));
}

/** Clairaut's y = x·y′ + g(y′): straight lines, and their envelope. */
function byClairaut(
  context: Context,
  { x, ys: [y, p], f, conditions, constants: [constant] }: Ode,
): Found | undefined {
  const [scale, offset] = asLinear(f, y) ?? [];
  const rest = scale && offset && !conditions.length &&
    freeOf(sub(div(neg(offset), scale), mul(x, p)), x);
  if (!rest || asLinear(rest, p) || !mentions(rest, p)) return undefined;
  const line = add(mul(x, p), rest);
  context.step`This is Clairaut's equation, ${y} = ${line}: any constant serves for ${p}`;
  const { candidates = [] } = context.quietly(() => context.solve(differentiate(line, p), p));
  const lost = candidates.filter((own) => !contains(own, I)).map((own) =>
    shortened(substitute(line, p, own))
  );
  return { branches: [substitute(line, p, constant)], lost };
}

function ofSlope(
  context: Context,
  ode: Ode,
  slope: Expr,
  method: (typeof LEVEL_METHODS)[string],
): Found | undefined {
  const { x, ys: [y, p], conditions, constants: [constant] } = ode;
  const start = startOf(ode);
  const [height] = start?.values ?? [];
  if (conditions.length > 0 && !height) return undefined;
  const parts = linearParts(ode.f, [p]);
  const problem: Slope = {
    x,
    y,
    slope,
    form: parts ? [parts.rest, parts.coefficients[0]] : [neg(slope), ONE],
    near: new Map(start && height ? [[x.name, start.at], [y.name, height]] : []),
  };
  const found = method(context, problem);
  return found &&
    (height
      ? throughPoint(context, found, problem, height)
      : generalFrom(context, found, problem, constant));
}

/** A start at which the slope is zero for every x, and smooth in y, is never left. */
function byResting(context: Context, ode: Ode): Found | undefined {
  const [height] = startOf(ode)?.values ?? [];
  const [slope, other] = highestDerivatives(context, ode);
  const [y] = ode.ys;
  if (!height || !slope || other || !vanishes(substitute(slope, y, height))) return undefined;
  valueInGeneral(substitute(differentiate(slope, y), y, height));
  context.step`The slope is zero wherever ${y} = ${height}, so the solution stays there`;
  return { branches: [height], lost: [] };
}

/** An equation of higher degree in y′ has the solutions of each of its slopes. */
function bySeveralSlopes(context: Context, ode: Ode): Found | undefined {
  const slopes = linearParts(ode.f, [ode.ys[1]]) ? [] : highestDerivatives(context, ode);
  if (slopes.length === 0) return undefined;
  context.step`Solve for ${ode.ys[1]}: ${slopes}`;
  const all = slopes.map((slope) => solutionsOf(context, { ...ode, f: sub(ode.ys[1], slope) }));
  if (!all.every((own) => !!own) || all.some(({ branches }) => branches.length === 0)) {
    return undefined;
  }
  return {
    branches: distinct(all.flatMap(({ branches }) => branches)),
    lost: distinct(all.flatMap(({ lost }) => lost)),
  };
}

const FIRST_ORDER_METHODS: Record<string, OdeMethod> = {
  "equilibrium": byResting,
  "Clairaut's equation": byClairaut,
  "several slopes": bySeveralSlopes,
  ...Object.fromEntries(
    Object.entries(LEVEL_METHODS).map((
      [name, method],
    ): [string, OdeMethod] => [name, (context, ode) => {
      const [slope] = linearParts(ode.f, [ode.ys[1]]) ? highestDerivatives(context, ode) : [];
      return slope && ofSlope(context, ode, slope, method);
    }]),
  ),
};

/** A slope in one variable alone is for separating, and no other method would get round its integral. */
function smallerSolutions(context: Context, ode: Ode): Found | undefined {
  if (linearForm(ode) || mentions(ode.f, ode.x)) return solutionsOf(context, ode);
  const { equilibrium, "separation of variables": separation } = FIRST_ORDER_METHODS;
  return context.firstAnswer({ equilibrium, "separation of variables": separation }, ode);
}

/** The solutions of y′ = each of `slopes`, with the last constant. */
function integrated(context: Context, ode: Ode, slopes: Found): Found | undefined {
  const { x, ys: [y, p], constants } = ode;
  const start = startOf(ode);
  const conditions = start?.values[0] ? [conditionOf(y, 0, start.at, start.values[0])] : [];
  const solve = (slope: Expr): Found | undefined => {
    context.step`Now solve ${p} = ${slope}`;
    return smallerSolutions(context, {
      x,
      ys: [y, p],
      f: sub(p, slope),
      conditions,
      constants: constants.slice(-1),
    });
  };
  const all = allOf(slopes.branches, (slope) => {
    const own = solve(slope);
    return own?.branches.length ? [own] : undefined;
  });
  if (!all?.length) return undefined;
  const lost = slopes.lost.flatMap((slope) => context.quietly(() => solve(slope))?.branches ?? []);
  return { branches: distinct(all.flatMap(({ branches }) => branches)), lost };
}

/** The initial values, where they are all given or none is. */
function fullStart(ode: Ode): { at: Expr; values: Expr[] } | "none" | undefined {
  if (ode.conditions.length === 0) return "none";
  const { at, values } = startOf(ode) ?? {};
  return at && values?.every((value) => !!value) ? { at, values } : undefined;
}

function byMissingY(context: Context, ode: Ode): Found | undefined {
  const { x, ys: [y, ...slopes], f, constants } = ode;
  const start = fullStart(ode);
  if (mentions(f, y) || !start) return undefined;
  const vs = derivativeSymbols(freshSymbol(["v", "w", "p"], [f, y]).name, slopes.length - 1);
  const lower = filledIn(f, new Map(slopes.map(({ name }, k) => [name, vs[k]])));
  context.step`${y} itself is missing, so let ${vs[0]} = ${slopes[0]}: ${
    relation("=", lower, ZERO)
  }`;
  const conditions = start === "none"
    ? []
    : start.values.slice(1).map((value, k) => conditionOf(vs[0], k, start.at, value));
  const found = solutionsOf(context, {
    x,
    ys: vs,
    f: lower,
    conditions,
    constants: constants.slice(0, -1),
  });
  return found && integrated(context, ode, found);
}

function byMissingX(context: Context, ode: Ode): Found | undefined {
  const { x, ys: [y, first, second, third], f, constants } = ode;
  const start = fullStart(ode);
  if (mentions(f, x) || third || !start) return undefined;
  const [v, rate] = derivativeSymbols(freshSymbol(["v", "w", "p"], [f, y]).name, 1);
  const whole = filledIn(f, new Map([[first.name, v], [second.name, mul(v, rate)]]));
  const isResting = vanishes(substitute(whole, v, ZERO));
  const lower = isResting ? cancel(div(whole, v)) : whole;
  context
    .step`${x} is missing, so take ${v} = ${first} as a function of ${y}, with ${second} = ${v}·d${v}/d${y}: ${
    relation("=", lower, ZERO)
  }`;
  const conditions = start === "none" ? [] : [conditionOf(v, 0, start.values[0], start.values[1])];
  const found = solutionsOf(context, {
    x: y,
    ys: [v, rate],
    f: lower,
    conditions,
    constants: constants.slice(0, 1),
  });
  const own = found && integrated(context, ode, found);
  return own && { ...own, lost: isResting && start === "none" ? [constants[0]] : [] };
}

/** Liouville's y″ + g(y)·y′² + h(x)·y′ = 0, which has a first integral. */
function byLiouville(context: Context, ode: Ode): Found | undefined {
  const { x, ys: [y, first, , third], constants: [constant] } = ode;
  const [top, other] = third ? [] : highestDerivatives(context, ode);
  const [rest, linear, square, higher] = (top && !other && coefficientsOf(neg(top), first)) || [];
  const start = fullStart(ode);
  const [g, h] = start && square && !higher && isZero(rest)
    ? [freeOf(square, x), freeOf(linear, y)]
    : [];
  const near = new Map(
    start && start !== "none" ? [[x.name, start.at], [y.name, start.values[0]]] : [],
  );
  const areas = g && h
    ? [integralNear(context, g, y, near), integralNear(context, h, x, near)]
    : [undefined];
  if (!start || !areas.every((area) => !!area)) return undefined;
  const factor = expOfIntegral(sum(areas));
  const level = start === "none" ? constant : mul(start.values[1], filledIn(factor, near));
  context.step`Divide by ${first} and integrate once: ${relation("=", mul(first, factor), level)}`;
  return integrated(context, ode, { branches: [div(level, factor)], lost: [] });
}

const HIGHER_ORDER_METHODS: Record<string, OdeMethod> = {
  "missing unknown": byMissingY,
  "missing variable": byMissingX,
  "Liouville's equation": byLiouville,
};

/** The methods for an equation that is not linear, in the order to try them. */
export function nonlinearMethodsFor({ ys }: Ode): Record<string, OdeMethod> {
  return ys.length === 2 ? FIRST_ORDER_METHODS : HIGHER_ORDER_METHODS;
}

/** Unchecked solutions of the smaller equations that a method leads to. */
export function solutionsOf(context: Context, ode: Ode): Found | undefined {
  return linearForm(ode)
    ? asLinearEquation(context, ode)
    : context.firstAnswer(nonlinearMethodsFor(ode), ode);
}
