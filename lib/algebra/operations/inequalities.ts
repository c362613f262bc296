/** Inequalities in one unknown, equations within a range, and equations that hold on intervals. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { add, call, pow, sub } from "../canonical/arithmetic.ts";
import { unmark } from "../canonical/substitute.ts";
import { checkSameTruth } from "../check/statements.ts";
import type { Context } from "../context.ts";
import { breaksOf } from "../expression/function_record.ts";
import { infinitySign, isAllowed, isScalar, isZero, same } from "../expression/inspect.ts";
import {
  type Expr,
  INFINITY,
  list,
  logic,
  MINUS_INFINITY,
  num,
  ONE,
  relation,
  type Sym,
  sym,
  type Tree,
  ZERO,
} from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";
import { asGiven } from "../expression/verbatim.ts";
import {
  contains,
  isConstant,
  mapVerbatim,
  mentions,
  partsWith,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import { toText } from "../print/text.ts";
import { type Stretch, stretchesWhere } from "../solve/sign_table.ts";
import { accepted, type Answer, decimalText, failedCheck, withDecimals } from "./answer.ts";
import { divisorFactors, requireNonzero } from "./conditions.ts";
import { joinedBy, type Phrase, phraseOf, related, words } from "./phrases.ts";
import { isEquation } from "./problem.ts";
import { hasOddPower } from "./real_roots.ts";
import { requireDivisors, solutionFields } from "./solutions.ts";
import { gapsOf, requiredIn, type StatementProblem } from "./statement_problem.ts";
import { withPositiveParameters } from "./variables.ts";

function isPoint({ from, to }: Stretch): boolean {
  return same(from, to);
}

function asCondition(x: Sym, { from, to, includesFrom, includesTo }: Stretch): Tree {
  if (same(from, to)) return relation("=", x, from);
  if (infinitySign(from) && !infinitySign(to)) return relation(includesTo ? "≤" : "<", x, to);
  if (infinitySign(to) && !infinitySign(from)) return relation(includesFrom ? "≥" : ">", x, from);
  return logic("and", [
    relation(includesFrom ? "≤" : "<", from, x),
    relation(includesTo ? "≤" : "<", x, to),
  ]);
}

function asUnion(x: Sym, stretches: readonly Stretch[]): Tree {
  const conditions = stretches.map((stretch) => asCondition(x, stretch));
  return conditions.length === 1 ? conditions[0] : logic("or", conditions);
}

export function checkedStretches(
  context: Context,
  { statement, x, range, point }: StatementProblem,
): Stretch[] {
  const [low, high] = range.map((end) => positionOf(end, point));
  const holes = divisorFactors(statement).filter((factor) => contains(factor, x)).map((divisor) =>
    pow(divisor, -1)
  );
  const edges = partsWith(x, statement).flatMap(breaksOf).filter(({ kind, spacing }) =>
    (kind === "edge" || kind === "pole") && !spacing
  )
    .flatMap(({ at }) => attempt(() => [pow(withPositiveParameters(at, x), -1)]) ?? []);
  const own = { gaps: gapsOf(statement, x), holes: [...holes, ...edges], x, range, point };
  const found = low > high ? [] : stretchesWhere(
    context,
    statement,
    low === high ? { ...own, range: [sub(range[0], ONE), add(range[1], ONE)] } : own,
  );
  if (!found) {
    const advice = point.size > 0
      ? "; with numbers for the other symbols they may be"
      : range.some(infinitySign)
      ? `; give a range, as in 0 <= ${x.name} < 10`
      : "";
    throw new ReckonerError(
      `The places at which the statement changes cannot all be found${advice}`,
    );
  }
  const stretches = found.map((stretch) => ({
    ...stretch,
    from: unmark(stretch.from),
    to: unmark(stretch.to),
  }));
  const searched = low > high ? [MINUS_INFINITY, INFINITY] : range;
  const verdict = checkSameTruth(statement, x, asUnion(x, stretches), searched);
  if (!accepted(context, verdict)) {
    if (point.size === 0) throw failedCheck("set of solutions");
    throw new ReckonerError(
      `The solutions depend on where ${
        [...point.keys()].join(", ")
      } lies: give numbers, or set assume`,
    );
  }
  if (verdict.outcome === "holds" && verdict.isCoarse) {
    context
      .note`The check's search for other places at which the statement changes was not settled`;
  }
  for (const name of point.keys()) {
    const atZero = (e: Tree): Tree => substituteVerbatim(e, new Map([[name, ZERO]]));
    const isOpen = !context.conditions().some((condition) => mentions(condition, sym(name))) &&
      isAllowed(symbolsOf(statement).find((own) => own.name === name)?.assumed, 0);
    const own = isOpen &&
      checkSameTruth(asGiven(atZero(statement)), x, atZero(asUnion(x, stretches)), searched);
    if (own && own.outcome === "fails") requireNonzero(context, [sym(name)]);
  }
  const ends = stretches.flatMap(({ from, to }) => [from, to]).filter((end) => !infinitySign(end));
  requireDivisors(context, ends);
  context.credit("sign table");
  return stretches;
}

/** The whole numbers in each stretch, as a stretch with whole ends. */
function wholeParts(stretches: readonly Stretch[]): Stretch[] {
  const inward = (end: Expr, isIncluded: boolean, way: 1 | -1): Expr => {
    if (infinitySign(end)) return end;
    if (!isConstant(end)) {
      throw new ReckonerError("Whole solutions can be listed only between numbers");
    }
    const whole = call(way > 0 ? "ceiling" : "floor", end);
    return !isIncluded && same(whole, end) ? add(whole, num(way)) : whole;
  };
  return stretches.map(({ from, to, includesFrom, includesTo }) => ({
    from: inward(from, includesFrom, 1),
    to: inward(to, includesTo, -1),
    includesFrom: !infinitySign(from),
    includesTo: !infinitySign(to),
  })).filter(({ from, to }) => positionOf(from, new Map()) <= positionOf(to, new Map()));
}

const EVIDENCE =
  "a separate search finds every place at which the statement can change, and it is tried at and between them";

export function statementAnswer(context: Context, problem: StatementProblem): Answer {
  const { typed, x, period, isInteger } = problem;
  let stretches = checkedStretches(context, problem);
  if (typed.some((e) => hasOddPower(e, x))) {
    context
      .note`A fractional power is real only where its base is not negative; cbrt and root give real odd roots`;
  }
  const isWholePeriod = period && stretches.length === 1 && isZero(stretches[0].from) &&
    stretches[0].includesFrom && same(stretches[0].to, period);
  if (isWholePeriod) {
    stretches = [{ from: MINUS_INFINITY, to: INFINITY, includesFrom: false, includesTo: false }];
  }
  if (isInteger) stretches = wholeParts(stretches);
  const repeats = period && !isWholePeriod && stretches.length > 0 ? period : undefined;
  if (repeats) {
    context
      .note`These are the solutions in one period; add any whole multiple of ${repeats} to each`;
  }
  const question = (): Phrase => joinedBy(", ", typed.map(phraseOf));
  const periods = new Map(repeats && [[x.name, repeats]]);
  const isEquationGiven = typed.flatMap(requiredIn).some(isEquation);
  if (isEquationGiven && stretches.every(isPoint)) {
    const value = list(stretches.map(({ from }) => from));
    const found = { solutions: value.args.map((root) => new Map([[x.name, root]])), periods };
    const listed = (): Phrase =>
      value.args.length > 0 ? phraseOf(withDecimals(asUnion(x, stretches))) : words("no solution");
    const statement = (): Phrase => related(question(), "⟹", listed());
    return {
      value,
      verified: "numeric",
      approximate: decimalText(value),
      ...solutionFields(found),
      evidence: EVIDENCE,
      statement,
    };
  }
  if (stretches.length === 0) context.note`No ${isInteger ? "whole" : "real"} ${x} satisfies it`;
  else if (isInteger) context.note`The solutions are the whole numbers in these ranges`;
  const value = asUnion(x, stretches);
  const intervals = stretches.map(({ from, to, includesFrom, includesTo }) => ({
    from: toText(withDecimals(from)),
    to: toText(withDecimals(to)),
    from_included: includesFrom,
    to_included: includesTo,
  }));
  const inDigits = (part: Tree): Tree =>
    isScalar(part)
      ? infinitySign(part) ? part : sym(decimalText(part))
      : mapVerbatim(part, inDigits);
  return {
    value,
    obstacle: "the solutions make up intervals, which are not a number",
    verified: "numeric",
    approximate: toText(inDigits(value)),
    details: { intervals, ...repeats && { periods: { [x.name]: toText(repeats) } } },
    evidence: EVIDENCE,
    statement: () =>
      related(
        question(),
        "⟹",
        stretches.length > 0 ? phraseOf(withDecimals(value)) : words("no solution"),
      ),
  };
}
