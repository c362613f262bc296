/** Definite integrals: a closed form, divergence, or a numerical value. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { neg, pow, sub } from "../canonical/arithmetic.ts";
import { isNonnegative, signOf } from "../canonical/signs.ts";
import { canonical, inSimplerFunctions, rewrite, unmark } from "../canonical/substitute.ts";
import { checkArea } from "../check/area.ts";
import { checkDivergence, findsDivergence } from "../check/divergence.ts";
import { samplePoints } from "../check/samples.ts";
import { withStandIns } from "../check/stand_ins.ts";
import type { Context } from "../context.ts";
import type { Approach } from "../expression/approach.ts";
import { bounderOf } from "../expression/bounds.ts";
import { breaksOf } from "../expression/function_record.ts";
import { hasNumericRoot, infinitySign, same } from "../expression/inspect.ts";
import { hasImpulses } from "../expression/pieces.ts";
import {
  type Expr,
  INFINITY,
  list,
  MINUS_INFINITY,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import {
  freshSymbol,
  mentions,
  parametersBeside,
  partsWith,
  some,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import { type Area, type AreaAnswer, boundsOf } from "../integrate/area.ts";
import { byAntiderivative } from "../integrate/between_bounds.ts";
import { cutsBetween } from "../integrate/cuts.ts";
import { AREA_METHODS } from "../integrate/definite.ts";
import { toText } from "../print/text.ts";
import { simplify } from "../simplify/simplify.ts";
import { accepted, type Answer, approximation, withDecimals } from "./answer.ts";
import { divisorFactors, requireNewDivisors } from "./conditions.ts";
import { areaWithImpulses } from "./impulse_integral.ts";
import { integralPhrase, NoClosedForm, noteRealForm } from "./integral_parts.ts";
import {
  decimalOf,
  judgeAgainst,
  judgementOf,
  NO_VALUE,
  notSettled,
  ownAnswer,
  right,
  valueClaimed,
  wrong,
} from "./judging.ts";
import { numericalArea, oscillatingValue } from "./numerical_integral.ts";
import type { Claim, Judgement } from "./operation.ts";
import { joinedBy, type Phrase, phraseOf, related, words } from "./phrases.ts";
import { noteIfComplex, withRealRootsOf } from "./real_roots.ts";
import {
  requirePlace,
  requireScalar,
  withPositiveParameters,
  withRealParameters,
} from "./variables.ts";

/** Half of what a job may use, which leaves the rest for a numerical value. */
const CLOSED_FORM_ALLOWANCE = 15_000_000;
const PARAMETER_TRIES = 24;

interface Problem {
  /** As typed, and as checked, with odd roots taken as real. */
  typed: Typed;
  given: Typed;
  bounds: readonly Typed[];
  area: Area;
  isReversed: boolean;
}

function stated({ typed, area, bounds }: Problem, relation: "=" | "≈", value: Tree): () => Phrase {
  return () =>
    related(integralPhrase(typed, area.x, bounds), relation, phraseOf(withDecimals(value)));
}

/** The sign that an integrand keeps between the bounds; 0 if that is not known. */
function signThroughout(given: Typed, { x, cuts, point }: Area): -1 | 0 | 1 {
  const whole = canonical(given);
  if (isNonnegative(whole)) return 1;
  if (isNonnegative(neg(whole))) return -1;
  const [low, high] = boundsOf(cuts).map((cut) => positionOf(cut, point));
  const values = point.size === 0 ? bounderOf(given, x, point)(low, high) : undefined;
  if (values && values.low >= 0) return 1;
  return values && values.high <= 0 ? -1 : 0;
}

/** The infinity that the integral runs to, if the integrand keeps one sign. */
function infinityOf({ given, area, isReversed }: Problem): Tree {
  const sign = signThroughout(given, area);
  if (sign === 0) return NO_VALUE;
  return sign > 0 === isReversed ? MINUS_INFINITY : INFINITY;
}

function checkedDivergence(context: Context, problem: Problem, end: Approach): Answer | undefined {
  const { typed, given, area: { x, cuts }, bounds } = problem;
  const verified = accepted(context, checkDivergence(given, end, cuts));
  context.note`The integral diverges at ${x} = ${end.target}`;
  return verified && {
    value: infinityOf(problem),
    text: "diverges",
    obstacle: "the integral diverges",
    verified,
    statement: () => joinedBy(" ", [integralPhrase(typed, x, bounds), words("diverges")]),
    evidence: "the integrand is seen to be too large there for a finite area",
  };
}

function checkedValue(context: Context, problem: Problem, found: Expr): Answer | undefined {
  const { given, area: { f, x, cuts, point }, isReversed, bounds } = problem;
  const general = simplify(found);
  // A divisor such as n - 1 is lost once sin(n*pi) has become 0, so the conditions come first.
  const [, conditions] = context.withConditions(() =>
    requireNewDivisors(context, list([given, ...bounds]), x, unmark(general))
  );
  const integers = symbolsOf(given, ...bounds).filter(({ assumed }) => assumed?.isInteger);
  const marked = integers.length > 0
    ? simplify(canonical(substituteVerbatim(general, new Map(integers.map((n) => [n.name, n])))))
    : general;
  const unsigned = unmark(marked);
  noteRealForm(context, marked, x, list([given, ...bounds]));
  noteIfComplex(context, given, unsigned);
  const verified = accepted(context, checkArea(given, x, cuts, unsigned, conditions));
  if (!verified) return undefined;
  const value = isReversed ? neg(unsigned) : unsigned;
  context.require(...conditions);
  const isRanging = symbolsOf(given, ...bounds).some(({ assumed }) => assumed?.isRanging);
  const mayNotExist = cuts.some(infinitySign) ||
    partsWith(x, f).some((part) => breaksOf(part).length > 0);
  if (point.size > 0 && mayNotExist && !isRanging) {
    context.note`Holds for those values of ${
      [...point.keys()].join(", ")
    } at which the integral exists`;
  }
  const evidence = "numerical integration gives the same value";
  return {
    value,
    verified,
    ...approximation(value),
    statement: stated(problem, "=", value),
    evidence,
  };
}

function numerical(context: Context, problem: Problem): Answer {
  const { given, area, isReversed } = problem;
  if (area.point.size > 0 || some(given, ({ kind }) => kind === "applied")) {
    // If the main method refuses, its reason is the useful one.
    context.quietly(() => byAntiderivative(context, area));
    throw new NoClosedForm(
      "No closed form was found; with numbers for the other symbols the integral can be worked out numerically",
    );
  }
  const value = oscillatingValue(context, { ...area, f: isReversed ? neg(area.f) : area.f }) ??
    numericalArea(isReversed ? verbatim.neg(given) : given, area);
  if (!value) {
    throw new ReckonerError(
      "No closed form was found, and numerical integration does not settle on a value",
    );
  }
  context.credit("numerical integration");
  context.step`No closed form was found, so the integral is worked out numerically: ${value}`;
  context.note`No closed form was found: this is a numerical value`;
  return {
    value,
    text: toText(value),
    verified: "numeric",
    statement: stated(problem, "≈", value),
    evidence: "a second quadrature, over different pieces, agrees",
  };
}

/** The integrand and its variable, which takes another name if a bound holds its own. */
export function withOwnVariable(
  integrand: Typed,
  variable: Sym,
  bounds: readonly Typed[],
): [Typed, Sym] {
  const isTaken = bounds.some((bound) => mentions(bound, variable));
  const x = isTaken ? freshSymbol(["t", "s"], [integrand, ...bounds]) : sym(variable.name);
  return [substituteVerbatim(requireScalar(integrand), new Map([[variable.name, x]])), x];
}

export function definite(
  context: Context,
  integrand: Typed,
  variable: Sym,
  bounds: readonly Typed[],
): Answer {
  const [typed, x] = withOwnVariable(integrand, variable, bounds.map(requirePlace));
  if (hasImpulses(typed, x)) {
    return areaWithImpulses(
      context,
      typed,
      x,
      bounds,
      (rest) => definite(context, rest, x, bounds),
    );
  }
  const given = withRealRootsOf(x, typed);
  const f = rewrite(withPositiveParameters(withRealParameters(given), x), inSimplerFunctions);
  const ends = bounds.map((bound) => withPositiveParameters(withRealParameters(bound), x));
  const parameters = parametersBeside(x, given, ...bounds);
  const point = samplePoints([given], parameters, () => true).take(
    parameters.length ? PARAMETER_TRIES : 1,
  )
    .find((own) => ends.every((end) => !Number.isNaN(positionOf(withStandIns(end), own))));
  if (!point) throw new ReckonerError("The bounds must be real");
  const [low, high] = ends.map((end) => positionOf(end, point));
  if (same(ends[0], ends[1])) {
    context.step`The bounds are equal`;
    const statement = (): Phrase => related(integralPhrase(typed, x, bounds), "=", phraseOf(ZERO));
    return { value: ZERO, verified: "exact", statement, evidence: "the interval has no width" };
  }
  const isReversed = low === high ? signOf(sub(ends[0], ends[1])) === 1 : low > high;
  if (isReversed) context.step`Swap the bounds, which changes the sign`;
  const ascending = isReversed ? ends.toReversed() : ends;
  // A divisor that cancels, as in x/x, still leaves a hole that the check must be told of.
  const holes = point.size > 0 ? [] : divisorFactors(given).map((divisor) => pow(divisor, -1));
  const cuts = attempt(() => cutsBetween(context, list([f, ...holes]), x, ascending, point));
  const area = { f, x, point, cuts: cuts ?? ascending, isCut: !!cuts };
  const problem = { typed, given, bounds, area, isReversed };
  const checked = (found: AreaAnswer): Answer | undefined =>
    "divergesAt" in found
      ? checkedDivergence(context, problem, found.divergesAt)
      : checkedValue(context, problem, found.value);
  const closed = context.tentatively(
    () => context.firstChecked(AREA_METHODS, checked, area),
    CLOSED_FORM_ALLOWANCE,
  );
  return closed ?? numerical(context, problem);
}

export function judgeArea(
  context: Context,
  integrand: Typed,
  variable: Sym,
  bounds: readonly Typed[],
  claim: Claim,
): Judgement {
  const own = ownAnswer(context, () => definite(context, integrand, variable, bounds));
  const isNumerical = own && hasNumericRoot(own.value);
  const isDecimal = !claim.word && !!decimalOf(valueClaimed(claim));
  if (own && (!isNumerical || isDecimal || claim.word)) return judgeAgainst(context, own, claim);

  const [typed, x] = withOwnVariable(integrand, variable, bounds);
  const given = withRealRootsOf(x, typed);
  if (!own && findsDivergence(given, x, [bounds[0], bounds[1]])) {
    if (!claim.word && infinitySign(valueClaimed(claim))) {
      throw notSettled("the integral diverges, but its sign is not known");
    }
    return claim.word === "diverges" || claim.word === "does not exist"
      ? right("It diverges")
      : wrong("It diverges");
  }
  if (claim.word || isDecimal) throw notSettled();
  const value = valueClaimed(claim);
  if (infinitySign(value)) {
    if (own) return wrong("The value is finite");
    throw notSettled();
  }
  return judgementOf(context, checkArea(given, x, bounds, requireScalar(value)), {
    right: "Numerical integration gives the same value",
    wrong: () => `Numerical integration gives ${own ? toText(own.value) : "another value"}`,
  });
}
