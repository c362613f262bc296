import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { parameterPoints } from "../check/approach.ts";
import {
  areaUnder,
  checkArea,
  checkDivergence,
  positionOf,
  sortedCuts,
  withPeaks,
} from "../check/area.ts";
import { byAntiderivative } from "../integrate/between_bounds.ts";
import { cutsBetween } from "../integrate/cuts.ts";
import { type Area, AREA_METHODS, type AreaAnswer } from "../integrate/definite.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { toDecimalNode } from "../numeric/decimal.ts";
import { isRationalIn } from "../polynomial/forms.ts";
import { toText } from "../print/text.ts";
import { simplify } from "../simplify/simplify.ts";
import { add, div, mul, neg, pow, sub } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { inSimplerFunctions } from "../tree/derivative.ts";
import {
  contains,
  type Expr,
  freshSymbol,
  infinitySign,
  num,
  ONE,
  same,
  type Sym,
  TWO,
  ZERO,
} from "../tree/expr.ts";
import { signOf } from "../tree/signs.ts";
import { rewrite, substituteVerbatim, unmark } from "../tree/substitute.ts";
import { credit, firstChecked, note, quietly, step, tentatively } from "../working.ts";
import {
  divisorFactors,
  noteIfComplex,
  withPositiveParameters,
  withRealRootsOf,
} from "./inputs.ts";
import { integralPhrase, noteRealForm } from "./integral.ts";
import {
  approximation,
  joinedBy,
  type Outcome,
  type Phrase,
  phraseOf,
  related,
  words,
} from "./outcome.ts";

/** Half of what a job may use, which leaves the rest for a numerical value. */
const CLOSED_FORM_ALLOWANCE = 15_000_000;

/** A decimal, in the digits on which two quadratures over different pieces agree. */
function numerically(given: Expr, { x, cuts, point }: Area): Expr | undefined {
  const [from, to] = cuts;
  const extra = infinitySign(from)
    ? infinitySign(to) ? ONE : sub(to, ONE)
    : infinitySign(to)
    ? add(from, ONE)
    : div(add(from, mul(TWO, to)), num(3));
  const peaked = withPeaks(given, x, cuts, point);
  for (const bits of [60, 120]) {
    const [first, second] = [peaked, sortedCuts([...peaked, extra], point)].map((own) =>
      areaUnder(given, x, own, point, bits)
    );
    if (
      !first || !second ||
      !R.withPrecision(256, () => C.mayBeZero(C.sub(first.value, second.value)))
    ) return undefined;
    const decimals = R.withPrecision(256, () => toDecimalNode(first.value, 15));
    if (decimals) return decimals;
  }
}

export function definite(typed: Expr, variable: Sym, bounds: Expr[]): Outcome {
  const x = bounds.some((bound) => contains(bound, variable))
    ? freshSymbol(["t", "s"], [typed, ...bounds])
    : variable;
  const renamed = substituteVerbatim(typed, new Map([[variable.name, x]]));
  const given = withRealRootsOf(x, renamed);
  const f = rewrite(withPositiveParameters(given, x), inSimplerFunctions);
  const ends = bounds.map((bound) => withPositiveParameters(bound, x));
  const [point] = parameterPoints(given, x, () => true, ...bounds);
  const [low, high] = ends.map((end) => positionOf(end, point));
  if (Number.isNaN(low) || Number.isNaN(high)) throw new ReckonerError("The bounds must be real");
  const say = (answer: Phrase, relation: "=" | "≈" = "="): Phrase =>
    related(integralPhrase(renamed, x, bounds), relation, answer);
  if (same(ends[0], ends[1])) {
    step`The bounds are equal`;
    return {
      result: "0",
      verified: "exact",
      statement: () => say(phraseOf(ZERO)),
      check: "the interval has no width",
    };
  }
  const isReversed = low === high ? signOf(sub(ends[0], ends[1])) === 1 : low > high;
  if (isReversed) step`Swap the bounds, which changes the sign`;
  const ascending = isReversed ? ends.toReversed() : ends;
  // A divisor that cancels, as in x/x, still leaves a hole that the check must be told of.
  const holes = point.size > 0 ? [] : divisorFactors(given).map((divisor) => pow(divisor, -1));
  const cuts = attempt(() => cutsBetween(verbatim.add(f, ...holes), x, ascending, point));
  const area = { f, x, point, cuts: cuts ?? ascending, isCut: !!cuts };
  const checked = (answer: AreaAnswer | undefined): Outcome | undefined => {
    if (!answer) return undefined;
    if ("divergesAt" in answer) {
      const verified = checkDivergence(given, answer.divergesAt, area.cuts);
      note`The integral diverges at ${x} = ${answer.divergesAt.target}`;
      const statement = (): Phrase =>
        joinedBy(" ", [integralPhrase(renamed, x, bounds), words("diverges")]);
      return verified &&
        {
          result: "diverges",
          verified,
          statement,
          check: "the integrand is seen to be too large there for a finite area",
        };
    }
    const marked = quietly(() => simplify(answer.value));
    const value = unmark(marked);
    noteRealForm(marked, x);
    noteIfComplex(given, value);
    const verified = checkArea(given, x, area.cuts, value);
    const signed = isReversed ? neg(value) : value;
    if (point.size > 0 && !(isRationalIn(f, x, true) && !ends.some(infinitySign))) {
      note`Holds for those values of ${[...point.keys()].join(", ")} at which the integral exists`;
    }
    return verified &&
      {
        result: toText(signed),
        verified,
        ...approximation(signed),
        statement: () => say(phraseOf(signed)),
        check: "numerical integration gives the same value",
      };
  };
  const outcome = tentatively(
    () => firstChecked(AREA_METHODS, checked, area),
    CLOSED_FORM_ALLOWANCE,
  );
  if (outcome) return outcome;
  if (point.size > 0) {
    // If the main method refuses, its reason is the useful one.
    byAntiderivative(area);
    throw new ReckonerError(
      "No closed form was found; with numbers for the other symbols the integral can be worked out numerically",
    );
  }
  const decimals = numerically(isReversed ? verbatim.neg(given) : given, area);
  if (!decimals) {
    throw new ReckonerError(
      "No closed form was found, and numerical integration does not settle on a value",
    );
  }
  credit("numerical integration");
  step`No closed form was found, so the integral is worked out numerically: ${decimals}`;
  note`No closed form was found: this is a numerical value`;
  return {
    result: toText(decimals),
    verified: "numeric",
    statement: () => say(phraseOf(decimals), "≈"),
    check: "a second quadrature, over different pieces, agrees",
  };
}
