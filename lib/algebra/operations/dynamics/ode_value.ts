/** The value of a solution at one place, from its closed form or by numerical integration. */
import { ReckonerError } from "../../../errors.ts";
import { attempt, TooLarge } from "../../../numerics/budget.ts";
import { toDouble } from "../../canonical/signs.ts";
import { canonical, substitute, unmark } from "../../canonical/substitute.ts";
import type { Validity } from "../../check/differential.ts";
import type { Landmark } from "../../check/landmarks.ts";
import { stopsBetween, trajectoryEnd } from "../../check/trajectory.ts";
import type { DifferentialProblem } from "../../check/trial.ts";
import type { Context } from "../../context.ts";
import { complexNode } from "../../expression/decimal.ts";
import { hasNumericRoot, infinitySign } from "../../expression/inspect.ts";
import { hasImpulses } from "../../expression/pieces.ts";
import {
  type Expr,
  list,
  nested,
  num,
  type Sym,
  type Tree,
  type Typed,
} from "../../expression/tree.ts";
import { positionOf } from "../../expression/values.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import {
  isConstant,
  parametersBeside,
  partsOfKind,
  substituteVerbatim,
} from "../../expression/walk.ts";
import { startOf } from "../../odes/equation.ts";
import { followed, MOST_STEPS, type Stop } from "../../odes/numerical.ts";
import { type OdeSystem, ratesOf } from "../../odes/systems.ts";
import { toText } from "../../print/text.ts";
import { asOneNumber } from "../../transforms/coefficients.ts";
import { simplified } from "../simplify.ts";
import { endOf } from "./ode_notes.ts";
import { odeSystemOf } from "./ode_problem.ts";
import type { CheckedSolutions } from "./ode_solutions.ts";

/** What doubles can be trusted with after thousands of steps, and the fewest that are worth giving. */
const MOST_DIGITS = 12;
const LEAST_DIGITS = 5;
/** The true error is taken to be up to this many times the gap between the two integrators. */
const SAFETY = 8;
/** A solution that has grown this many times over when the steps stall is taken to be infinite. */
const BLOW_UP = 1e3;

/** Refuses a place that the solution does not reach from its conditions. */
function requireReached(
  context: Context,
  { x }: DifferentialProblem,
  solution: Expr[],
  validity: Validity | undefined,
  at: Typed,
): void {
  const position = positionOf(at, new Map());
  const isFixed = ({ guard }: Landmark): boolean => parametersBeside(x, guard).length === 0;
  const passed = validity?.find((end, i) => {
    const gap = end && isFixed(end) ? (position - end.position) * (i ? 1 : -1) : NaN;
    return gap > 1e-13 * Math.abs(position) ||
      (gap >= -1e-13 * Math.abs(position) &&
        !attempt(() => substitute(list(solution), x, canonical(at))));
  });
  if (!passed) return;
  const how = passed.kind === "pole"
    ? "it blows up, or the equation does,"
    : "it stops being real or smooth";
  throw new ReckonerError(
    `The solution ${solution.map(toText).join(", ").slice(0, 200)} does not reach ${x.name} = ${
      toText(at)
    }: ${how} at ${x.name} = ${toText(endOf(context, passed, x))}`,
  );
}

/** Each solution at `at`, which may be infinite. */
export function exactValues(
  context: Context,
  problem: DifferentialProblem,
  solved: CheckedSolutions,
  at: Typed,
): Tree[][] {
  const { x } = problem;
  return solved.solutions.map((solution, i) => {
    requireReached(
      context,
      problem,
      solution,
      solved.validities[i],
      infinitySign(at) ? verbatim.mul(num(infinitySign(at)), num(10n ** 200n)) : at,
    );
    context.step`Put ${x} = ${at} in ${solution}`;
    return solution.map((e) => {
      const own = infinitySign(at)
        ? nested("limit", [asGiven(e), x, at])
        : substituteVerbatim(asGiven(e), new Map([[x.name, at]]));
      const filled = context.quietly(() => context.resolve(own));
      if (hasNumericRoot(filled) && isConstant(filled)) return asOneNumber(filled);
      return infinitySign(filled)
        ? filled
        : context.quietly(() => simplified(context, filled)).value;
    });
  });
}

/** The place of the conditions, and the state there, as doubles. */
function initialState({ unknowns, conditions }: OdeSystem): [place: number, state: number[]] {
  const starts = unknowns.map((ys) =>
    startOf({
      ys,
      conditions: conditions.filter((e) =>
        partsOfKind(e, "applied").some(({ name }) => name === ys[0].name)
      ),
    })
  );
  const places = starts.map((start) => start ? toDouble(start.at) : NaN);
  const state = starts.flatMap((start) =>
    start?.values.map((value) => value ? toDouble(value) : NaN) ?? [NaN]
  );
  if (places.every((place) => place === places[0]) && state.every(Number.isFinite)) {
    return [places[0], state];
  }
  throw new ReckonerError(
    "No closed form was found, and a numerical value needs real initial values: each unknown and its lower derivatives, all at one place",
  );
}

function stoppedAt(x: Sym, { at, size, isExhausted }: Stop, start: number[]): ReckonerError {
  const place = `${x.name} ≈ ${Number(at.toPrecision(6))}`;
  if (isExhausted) {
    return new TooLarge(
      `The integration stopped at ${place} after ${MOST_STEPS} steps: the equation is too stiff, or the way too long`,
    );
  }
  return new ReckonerError(
    size > BLOW_UP * Math.max(1, ...start.map(Math.abs))
      ? `The solution blows up on the way, at ${place}`
      : `The solution cannot be followed past ${place}, where its slope becomes infinite or stops being real`,
  );
}

/** The digits on which two estimates agree beyond doubt. */
function agreedDigits(value: number, other: number, scale: number): string | undefined {
  const error = SAFETY * Math.abs(value - other) + 1e-14 * scale;
  if (error === 0) return "0";
  for (let digits = MOST_DIGITS; digits >= LEAST_DIGITS; digits--) {
    const [low, high] = [value - error, value + error].map((end) => end.toPrecision(digits));
    if (low === high) return low;
  }
}

/** Each unknown at `at`, in decimals. */
export function numericalValues(context: Context, problem: DifferentialProblem, at: Typed): Tree[] {
  const system = odeSystemOf(problem);
  const { x, unknowns, equations } = system;
  const state = unknowns.flatMap((ys) => ys.slice(0, -1));
  const own = unknowns.flat().map(({ name }) => name);
  const others = [
    ...parametersBeside(x, ...equations, ...system.conditions).filter(({ name }) =>
      !own.includes(name)
    ),
    ...partsOfKind(list(equations), "applied"),
  ];
  const [slopes, end] = [hasImpulses(list(equations)) ? undefined : ratesOf(system), toDouble(at)];
  if (others.length > 0 || !Number.isFinite(end) || !slopes) {
    const need = others.length > 0
      ? `a number for ${others.map(({ name }) => name).join(", ")}`
      : slopes
      ? "a finite real number for at"
      : "equations that have no impulse and are linear in their highest derivatives";
    throw new ReckonerError(`No closed form was found, and a numerical value needs ${need}`);
  }
  const [from, start] = initialState(system);
  const { stops, pole } = stopsBetween(problem, from, end);
  if (pole !== undefined) {
    throw new ReckonerError(
      `The equation is singular on the way, at ${x.name} ≈ ${Number(pole.toPrecision(6))}`,
    );
  }
  const reached = followed(slopes.map(unmark), [x, ...state], stops, start);
  if (!Array.isArray(reached)) throw stoppedAt(x, reached, start);
  const scale = Math.max(...reached.map(Math.abs));
  const second = trajectoryEnd(problem, stops, start, scale);
  const digits = unknowns.map(([y]) =>
    second && agreedDigits(reached[state.indexOf(y)], second[state.indexOf(y)], scale)
  );
  if (!digits.every((text) => text !== undefined)) {
    throw new ReckonerError(
      `No closed form was found, and two numerical integrations do not agree to ${LEAST_DIGITS} digits: the solution is too sensitive, or too near zero there`,
    );
  }
  context.credit("numerical integration of a differential equation");
  context
    .step`Integrate numerically from ${x} = ${from} to ${at}, by extrapolation with error control`;
  context.note`This is a numerical value, to the digits on which two integrators agree`;
  return digits.map((text) => complexNode(text, "0"));
}
