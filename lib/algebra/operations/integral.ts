import { ReckonerError } from "../../errors.ts";
import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { attempt } from "../budget.ts";
import { parameterPoints } from "../check/approach.ts";
import {
  areaUnder,
  checkArea,
  checkDivergence,
  positionOf,
  sortedCuts,
  withPeaks,
} from "../check/area.ts";
import { jumpOf } from "../check/jumps.ts";
import { realValueAt } from "../check/roots.ts";
import { pointsFor } from "../check/samples.ts";
import { checkAntiderivative } from "../check/slopes.ts";
import { cutsBetween } from "../integrate/cuts.ts";
import {
  type Area,
  AREA_METHODS,
  type AreaAnswer,
  byAntiderivative,
} from "../integrate/definite.ts";
import { antiderivative } from "../integrate/integrate.ts";
import { LIMITS } from "../limits.ts";
import * as R from "../numeric/ball.ts";
import * as C from "../numeric/complex.ts";
import { toDecimalNode } from "../numeric/decimal.ts";
import { asLinear, isRationalIn } from "../polynomial/forms.ts";
import { layOut, layOutOperand } from "../print/layout.ts";
import { orderedTerms } from "../print/order.ts";
import { toPlain, toText } from "../print/text.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { readExpression, readName, readPoint } from "../syntax/read.ts";
import { add, div, mul, neg, pow, sub } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { inSimplerFunctions } from "../tree/derivative.ts";
import {
  collect,
  contains,
  type Expr,
  freshSymbol,
  infinitySign,
  isCall,
  isRadical,
  num,
  ONE,
  same,
  type Sym,
  symbolsOf,
  TWO,
  ZERO,
} from "../tree/expr.ts";
import { isNonnegative, signOf } from "../tree/signs.ts";
import { canonical, rewrite, substituteVerbatim, unmark } from "../tree/substitute.ts";
import { credit, firstChecked, note, quietly, step, tentatively } from "../working.ts";
import {
  declaredBy,
  divisorFactors,
  inArgument,
  noteIfComplex,
  noteNonzero,
  variableOf,
  withPositiveParameters,
  withRealRootsOf,
} from "./inputs.ts";
import {
  approximation,
  failedCheck,
  joinedBy,
  type Outcome,
  type Phrase,
  phraseOf,
  related,
  words,
} from "./outcome.ts";

interface IntegralArguments {
  expression: string;
  variable?: string;
  lower?: string;
  upper?: string;
}

/** Half of what a job may use, which leaves the rest for a numerical value. */
const CLOSED_FORM_ALLOWANCE = 15_000_000;

const DIFFERENTIAL = /(?:[\s*]|\\[,;]|(?<=[)}\d]))+(?:d|\\mathrm\{d\})([a-z]|\\?theta|θ)\s*$/;

function integralPhrase(given: Expr, x: Sym, bounds: Expr[] = []): Phrase {
  const [sub, sup] = bounds.map(layOut);
  const sign: Notation = { kind: "scripts", base: N.operator("∫"), sub, sup };
  const range = bounds.length ? ` from ${toPlain(bounds[0])} to ${toPlain(bounds[1])}` : "";
  return {
    notation: N.row(
      sign,
      layOutOperand(given),
      N.text(" "),
      N.tight(N.symbol("d"), N.symbol(x.name)),
    ),
    plain: `integral${range} of (${toPlain(given)}) d${x.name}`,
  };
}

function noteRealForm(found: Expr, x: Sym): void {
  for (
    const { args: [radicand] } of collect(
      found,
      (part) => isRadical(part) && !contains(part, x) && !signOf(part.args[0]),
    )
  ) {
    note`This form is real where ${unmark(radicand)} > 0`;
  }
}

function noteJumps(given: Expr, x: Sym, answer: Expr): void {
  const switches = collect(answer, (part) => isCall(part, "sign") && !asLinear(part.args[0], x));
  const jump = switches.length === 0
    ? attempt(() => jumpOf(given, x, answer), FORM_ALLOWANCE)
    : undefined;
  const advice = "so it serves between such points only; give lower and upper for an area";
  if (switches.length > 0) {
    note`The antiderivative may jump where ${
      switches.map(({ args }) => args[0])
    } is zero, ${advice}`;
  }
  if (jump !== undefined) {
    note`The antiderivative jumps, as at ${x} ≈ ${Number(jump.toFixed(4))}, ${advice}`;
  }
}

function indefinite(given: Expr, x: Sym): Outcome {
  const found = antiderivative(withPositiveParameters(given, x), x);
  if (!found) {
    throw new ReckonerError(
      "No antiderivative was found, and it may have no closed form; give lower and upper for a numerical value",
    );
  }
  const answer = unmark(found);
  const verified = checkAntiderivative(given, x, answer);
  if (!verified) throw failedCheck("antiderivative");
  const before = divisorFactors(given);
  noteNonzero(
    divisorFactors(answer).filter((factor) =>
      !contains(factor, x) && symbolsOf(factor).every((symbol) => contains(given, symbol)) &&
      !before.some((old) => same(old, factor))
    ),
  );
  noteRealForm(found, x);
  noteJumps(given, x, answer);
  const mayBeNegative = collect(
    answer,
    (part) =>
      isCall(part, "log") && !contains(canonical(given), part) && !isCall(answer, "RootSum"),
  )
    .filter(({ args: [u] }) =>
      contains(u, x) && !isNonnegative(u) &&
      pointsFor(given, ZERO, () => false, x).some((point) => realValueAt(u, point) < 0)
    );
  if (mayBeNegative.length) {
    note`For a real antiderivative where the argument of a logarithm is negative, take its absolute value`;
  }
  return {
    result: toText(answer),
    verified,
    statement: () =>
      related(
        integralPhrase(given, x),
        "=",
        phraseOf(verbatim.add(...orderedTerms(answer), freshSymbol(["C", "K"], [given]))),
      ),
    check: "its slope matches the integrand to 18 digits at every test point",
  };
}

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

function definite(typed: Expr, variable: Sym, bounds: Expr[]): Outcome {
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
      const verified = checkDivergence(given, answer.divergesAt);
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

export function runIntegral({ expression, variable, lower, upper }: IntegralArguments): Outcome {
  const differential = expression.length <= LIMITS.inputCharacters
    ? DIFFERENTIAL.exec(expression.slice(-30))
    : null;
  if (
    differential && (variable === undefined || readName(variable) === readName(differential[1]))
  ) {
    [expression, variable] = [expression.slice(0, -differential[0].length), differential[1]];
  }
  const given = readExpression(expression, declaredBy(variable));
  const x = variableOf(variable, given);
  if (lower === undefined && upper === undefined) return indefinite(given, x);
  if (lower === undefined || upper === undefined) {
    throw new ReckonerError("Give both lower and upper, or neither");
  }
  return definite(given, x, [
    inArgument("lower", () => readPoint(lower)),
    inArgument("upper", () => readPoint(upper)),
  ]);
}
