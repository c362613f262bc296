/** Definite integrals, proper and improper. */
import { attempt } from "../budget.ts";
import type { Approach } from "../check/approach.ts";
import type { Cuts } from "../check/area.ts";
import type { Point } from "../numeric/evaluate.ts";
import { asLinear } from "../polynomial/forms.ts";
import { oneSidedLimit } from "../series/limit.ts";
import { lengthOf } from "../simplify/length.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { add, mul, pow, sub, sum } from "../tree/arithmetic.ts";
import { type Expr, HALF, infinitySign, isCall, num, some, type Sym, ZERO } from "../tree/expr.ts";
import { substitute } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { quietly, step } from "../working.ts";
import { byClassicalForms } from "./classical.ts";
import { cutsBetween, onPiece, withLogarithmsReal } from "./cuts.ts";
import { antiderivative } from "./integrate.ts";
import { byRecognition } from "./recognition.ts";

/** An integral between ascending cuts. `point` gives the parameters values, to settle their order. */
export interface Area {
  f: Expr;
  x: Sym;
  cuts: Cuts;
  point: Point;
  /** False when some singular point could not be placed, and the cuts are the bounds alone. */
  isCut: boolean;
}

/** A value, or the point near which the integral diverges. */
export type AreaAnswer = { value: Expr } | { divergesAt: Approach };

function piecesOf(cuts: Cuts): Cuts[] {
  return cuts.slice(1).map((to, i) => [cuts[i], to]);
}

function endsOf(x: Sym, [from, to]: Cuts): Approach[] {
  return [{ x, target: from, side: 1 }, { x, target: to, side: -1 }];
}

export function byAntiderivative({ f, x, cuts, point, isCut }: Area): AreaAnswer | undefined {
  if (!isCut && point.size > 0) return undefined;
  const known = new Map<string, Expr | undefined>();
  const values: Expr[] = [];
  if (cuts.length > 2) step`Split the interval at ${cuts.slice(1, -1)}`;
  for (const outer of piecesOf(cuts)) {
    const integrand = onPiece(f, x, outer, point);
    if (!known.has(integrand.key)) known.set(integrand.key, antiderivative(integrand, x));
    const whole = known.get(integrand.key);
    const inner = whole && cutsBetween(whole, x, outer, point);
    if (!inner) return undefined;
    for (const piece of piecesOf(inner)) {
      const primitive = withLogarithmsReal(
        onPiece(whole, x, piece, point),
        integrand,
        x,
        piece,
        point,
      );
      const ends: Expr[] = [];
      for (const end of endsOf(x, piece)) {
        const { value } = oneSidedLimit(primitive, end);
        if (!value || infinitySign(value)) {
          step`The antiderivative ${primitive} has no finite limit at ${end.target}`;
          return { divergesAt: end };
        }
        ends.push(value);
      }
      step`From ${piece[0]} to ${piece[1]}, ${primitive} goes from ${ends[0]} to ${ends[1]}`;
      values.push(sub(ends[1], ends[0]));
    }
  }
  return { value: sum(values) };
}

/** An integrand that is at least a fixed multiple of 1/distance, near a cut, has no finite integral. */
function byComparison({ f, x, cuts, point, isCut }: Area): AreaAnswer | undefined {
  if (!isCut && point.size > 0) return undefined;
  for (const piece of piecesOf(cuts)) {
    for (const end of endsOf(x, piece)) {
      const distance = infinitySign(end.target) ? x : sub(x, end.target);
      const { value } = attempt(() =>
        oneSidedLimit(mul(onPiece(f, x, piece, point), distance), end), FORM_ALLOWANCE) ?? {};
      if (!value || (!infinitySign(value) && vanishes(value))) {
        continue;
      }
      step`${mul(f, distance)} tends to ${value} at ${end.target}, so by comparison with ${
        pow(distance, -1)
      } the integral diverges`;
      return { divergesAt: end };
    }
  }
}

/** Where the poles are too many to list, as those of tan on a half-line, one near the start is enough. */
function byFirstPoles(area: Area): AreaAnswer | undefined {
  const { f, x, cuts: [from, to], point, isCut } = area;
  if (isCut || point.size > 0 || !(infinitySign(from) || infinitySign(to))) return undefined;
  const start = !infinitySign(from) ? from : infinitySign(to) ? ZERO : sub(to, num(7));
  const cuts = cutsBetween(f, x, [start, add(start, num(7))], point);
  return cuts && byComparison({ ...area, cuts, isCut: true });
}

/** Adding the integrand to its mirror image may leave something easier. */
function byReflection(area: Area): AreaAnswer | undefined {
  const { f, x, cuts } = area;
  const ends = [cuts[0], cuts.at(-1)!];
  if (ends.filter(infinitySign).length === 1) return undefined;
  const mirrored = sub(infinitySign(ends[0]) ? ZERO : sum(ends), x);
  const mean = quietly(() => simplify(mul(HALF, add(f, substitute(f, x, mirrored)))));
  if (lengthOf(mean) > lengthOf(f) + 2 || vanishes(sub(mean, f))) return undefined;
  step`Putting ${mirrored} for ${x} leaves the integral as it is, so it is also that of the mean, ${mean}`;
  const answer = byAntiderivative({ ...area, f: mean });
  return answer && "value" in answer ? answer : undefined;
}

/** With parameters the bounds may lie on any piece, so only an antiderivative with no jumps serves. */
function bySymbolicBounds({ f, x, cuts, point }: Area): AreaAnswer | undefined {
  const found = point.size > 0 ? antiderivative(f, x) : undefined;
  const whole = found && withLogarithmsReal(found, f, x, cuts, point);
  if (!whole || some(whole, (part) => isCall(part, "sign") && !asLinear(part.args[0], x))) {
    return undefined;
  }
  const [low, high] = endsOf(x, [cuts[0], cuts.at(-1)!]).map((end) =>
    (infinitySign(end.target) ? undefined : attempt(() => substitute(whole, x, end.target))) ??
      oneSidedLimit(whole, end).value
  );
  if (!low || !high || infinitySign(low) || infinitySign(high)) return undefined;
  step`Put the bounds into ${whole} and subtract`;
  return { value: sub(high, low) };
}

export const AREA_METHODS: Record<string, (area: Area) => AreaAnswer | undefined> = {
  "antiderivative between bounds": byAntiderivative,
  "antiderivative at symbolic bounds": bySymbolicBounds,
  "comparison test": byComparison,
  "first of many poles": byFirstPoles,
  "reflection": byReflection,
  "classical definite integral": byClassicalForms,
  "recognised constant": byRecognition,
};
