/** Equations y′ = slope(x, y). Each method finds a function that is constant along every solution. */
import { attempt } from "../../numerics/budget.ts";
import { add, div, mul, neg, pow, product, sqrt, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { asPower, factorsOf, same, termsOf } from "../expression/inspect.ts";
import { type Expr, I, ONE, type Sym, sym, TWO, ZERO } from "../expression/tree.ts";
import { contains, distinct, mentions } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { cancel, factored, topAndBottom } from "../polynomial/forms.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { expOfIntegral, filledIn, freeOf, integralNear, type Near, shortened } from "./equation.ts";

export interface Slope {
  x: Sym;
  y: Sym;
  slope: Expr;
  /** M and N of M·dx + N·dy = 0, as the equation was written. */
  form: readonly [Expr, Expr];
  near: Near;
}

export interface Level {
  /** Constant along each solution. */
  level: Expr;
  /** Solutions that were divided out on the way. */
  special: Expr[];
}

export type LevelMethod = (context: Context, problem: Slope) => Level | undefined;

/** The real zeros of `e` in `y`. Of zeros that repeat, those of the turn nearest zero. */
export function restingPlaces(context: Context, e: Expr, y: Sym): Expr[] {
  if (!mentions(e, y)) return [];
  const found = context.quietly(() => attempt(() => context.solve(e, y), 4 * FORM_ALLOWANCE));
  return distinct(
    (found?.candidates ?? []).map((root) => found ? substitute(root, found.turns, ZERO) : root),
  )
    .filter((root) => !contains(root, I) && attempt(() => vanishes(substitute(e, y, root))));
}

/** `slope` as a function of x times one of y. */
function separated({ x, y, slope }: Slope): [ofX: Expr, ofY: Expr] | undefined {
  const opened = (e: Expr): Expr[] =>
    factorsOf(e).flatMap((factor) => {
      const [base, exponent] = asPower(factor);
      if (!mentions(base, x) && !mentions(base, y)) {
        return termsOf(expand(exponent)).map((term) => pow(base, term));
      }
      return [factor];
    });
  const forms = [() => slope, () => factored(slope), () => factored(cancel(slope))];
  for (const factors of forms.values().map((form) => opened(form()))) {
    const [ofX, ofY] = partition(factors, y).map(product);
    if (!mentions(ofY, x)) return [ofX, ofY];
  }
  if (!vanishes(differentiate(div(differentiate(slope, x), slope), y))) return undefined;
  for (const place of [ONE, TWO, ZERO]) {
    const ofX = attempt(() => shortened(substitute(slope, y, place)));
    const ofY = ofX && !vanishes(ofX) && freeOf(div(slope, ofX), x);
    if (ofX && ofY) return [ofX, ofY];
  }
}

export function bySeparation(context: Context, problem: Slope): Level | undefined {
  const { x, y, near } = problem;
  const [ofX, ofY] = separated(problem) ?? [];
  if (!ofX || !ofY) return undefined;
  context.step`Separate the variables: (${pow(ofY, -1)}) d${y} = (${ofX}) d${x}`;
  const [left, right] = [
    integralNear(context, pow(ofY, -1), y, near),
    integralNear(context, ofX, x, near),
  ];
  if (!left || !right) return undefined;
  context.step`Integrate both sides: ${left} = ${right} + constant`;
  return { level: sub(left, right), special: restingPlaces(context, ofY, y) };
}

function potentialOf(context: Context, { x, y, near }: Slope, M: Expr, N: Expr): Expr | undefined {
  for (const [u, v, first, second] of [[x, y, M, N], [y, x, N, M]] as const) {
    const along = integralNear(context, first, u, near);
    const rest = along && freeOf(sub(second, differentiate(along, v)), u);
    const across = rest && integralNear(context, rest, v, near);
    if (!along || !rest || !across) continue;
    context.step`Integrate ${first} in ${u}: ${along}, plus a function of ${v}`;
    context
      .step`For the derivative in ${v} to be ${second}, that function has the derivative ${rest}, and is ${across}`;
    return add(along, across);
  }
}

function defectOf({ x, y }: Slope, [M, N]: Slope["form"]): Expr {
  return sub(differentiate(M, y), differentiate(N, x));
}

/** The equation as it was written, and with its divisors cleared. */
function formsOf({ form, slope }: Slope): Slope["form"][] {
  const [top, bottom] = topAndBottom(slope);
  return same(bottom, form[1]) ? [form] : [form, [neg(top), bottom]];
}

export function byExactness(context: Context, problem: Slope): Level | undefined {
  const { x, y } = problem;
  const [M, N] = formsOf(problem).find((form) => vanishes(defectOf(problem, form))) ?? [];
  if (!M || !N) return undefined;
  context.step`(${M}) d${x} + (${N}) d${y} = 0 is exact: both cross derivatives are ${
    differentiate(M, y)
  }`;
  const level = potentialOf(context, problem, M, N);
  return level && { level, special: [] };
}

/** A factor that is a function of x, of y, of x·y, of x + y or of x² + y² makes the equation exact. */
export function byMultiplier(context: Context, problem: Slope): Level | undefined {
  const { x, y, near } = problem;
  const z = sym("#");
  const shapes: [shape: Expr, yFromZ?: Expr][] = [
    [x],
    [y],
    [mul(x, y), div(z, x)],
    [add(x, y), sub(z, x)],
    [add(pow(x, 2), pow(y, 2)), sqrt(sub(z, pow(x, 2)))],
  ];
  for (const [shape, yFromZ] of shapes) {
    for (const [M, N] of formsOf(problem)) {
      const divisor = sub(mul(N, differentiate(shape, x)), mul(M, differentiate(shape, y)));
      if (vanishes(divisor)) continue;
      const growth = div(defectOf(problem, [M, N]), divisor);
      const own = yFromZ ? substitute(growth, y, yFromZ) : substitute(growth, shape, z);
      const rate = freeOf(own, same(shape, x) ? y : x);
      const area = rate &&
        integralNear(context, rate, z, new Map([[z.name, filledIn(shape, near)]]));
      if (!area) continue;
      const factor = substitute(expOfIntegral(area), z, shape);
      context
        .step`(${M}) d${x} + (${N}) d${y} = 0 becomes exact with the integrating factor ${factor}`;
      const level = potentialOf(context, problem, tidy(mul(factor, M)), tidy(mul(factor, N)));
      if (level) return { level, special: restingPlaces(context, pow(factor, -1), y) };
    }
  }
}
