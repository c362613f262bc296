/** Taylor and Laurent series. */
import { attempt } from "../../numerics/budget.ts";
import { neg, pow } from "../canonical/arithmetic.ts";
import { canonical } from "../canonical/substitute.ts";
import { checkSeries } from "../check/series.ts";
import type { Context } from "../context.ts";
import { infinitySign, integerOf, isZero, termsOf } from "../expression/inspect.ts";
import {
  applied,
  arithmeticNode,
  type Expr,
  type Nested,
  num,
  ONE,
  type Stage,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import { rewriteVerbatim, symbolsOf } from "../expression/walk.ts";
import { LIMITS, requireWholeIn } from "../limits.ts";
import { toText } from "../print/text.ts";
import { taylorSeries } from "../series/taylor.ts";
import { accepted, type Answer, failedCheck } from "./answer.ts";
import { requireNewDivisors } from "./conditions.ts";
import { judgementOf, judgeValue, ownAnswer, valueClaimed, wrong } from "./judging.ts";
import type { Operation } from "./operation.ts";
import { equated } from "./phrases.ts";
import { notePrincipalRoots } from "./real_roots.ts";
import { realSides, requireReachable, type Side, targetOf } from "./sides.ts";
import { requireScalar, requireSymbol, variableOf, withPositiveParameters } from "./variables.ts";

export const USUAL_SERIES_ORDER = 6;

export interface SeriesProblem {
  given: Typed;
  x: Sym;
  target: Expr;
  order: number;
}

/** The size of what is left out. */
function remainderOf({ x, target, order }: SeriesProblem): Tree {
  if (order === 0) return ONE;
  if (infinitySign(target) || isZero(target)) return pow(x, isZero(target) ? order : -order);
  const distance = verbatim.add(x, ...termsOf(neg(target)));
  return order === 1 ? distance : arithmeticNode("pow", [distance, num(order)], false);
}

export function seriesOf(context: Context, problem: SeriesProblem): Answer {
  const { given, x, target, order } = problem;
  requireWholeIn("order", order, 0, LIMITS.seriesOrder);
  requireReachable(x, target);
  notePrincipalRoots(context, requireScalar(given));
  const [side, ...otherSides] = realSides(given, x, target);
  const found = taylorSeries(context, withPositiveParameters(given, x), { x, target, side }, order);
  const terms = rewriteVerbatim(
    found,
    (part) => part.kind === "symbol" ? sym(part.name, false, part.assumed) : undefined,
  );
  context.step`Combine these, and keep the powers below ${order}: ${terms}`;
  const verified = accepted(context, checkSeries(given, { x, target, side }, terms, order));
  if (!verified) throw failedCheck("series");
  const holdsOn = (other: Side): boolean =>
    checkSeries(given, { x, target, side: other }, terms, order).outcome === "holds";
  if (!otherSides.every(holdsOn)) context.note`Holds for ${x} > ${target} only`;
  requireNewDivisors(context, given, x, terms);
  context.credit("series arithmetic");

  const size = remainderOf(problem);
  const about = isZero(target) ? "" : `, (${x.name}, ${toText(target)})`;
  return {
    value: terms,
    text: `${toText(terms)} + O(${toText(size)}${about})`,
    verified,
    statement: () => equated(given, verbatim.add<Stage>(...termsOf(terms), applied("O", [size]))),
    evidence: `what is left out shrinks as fast as the power ${order} of the distance`,
  };
}

function problemOf(context: Context, { args }: Nested<"typed">): SeriesProblem {
  const [given, variable, point = ZERO, order = num(USUAL_SERIES_ORDER)] = args;
  const x = variable ? requireSymbol(variable, "series") : variableOf(context, undefined, given);
  return { given, x, target: targetOf(point, x), order: integerOf(order) ?? NaN };
}

export const SERIES: Operation = {
  name: "series",
  spellings: ["taylor"],
  arity: [1, 4],
  variablesOf: ([f, x]) => x ? [x] : symbolsOf(f),
  run: (context, call) => {
    const problem = problemOf(context, call);
    context.note`The series stands for its terms below the power ${problem.order}`;
    return seriesOf(context, problem);
  },
  judge: (context, call, claim) => {
    const problem = problemOf(context, call);
    const own = ownAnswer(context, () => seriesOf(context, problem));
    const { given, x, target, order } = problem;
    context.note`The series is judged on its terms below the power ${order}`;
    const terms = requireScalar(valueClaimed(claim));
    const judgement = own && attempt(() => judgeValue(context, asGiven(own.value), terms));
    if (judgement?.correct) return judgement;
    const [side] = realSides(given, x, target);
    const verdict = checkSeries(given, { x, target, side }, terms, order);
    // A right answer may run on past the order, but an error too small for the walk must not pass for that.
    const isWrongBelow = own && verdict.outcome === "holds" && !isZero(canonical(
      context.quietly(() =>
        seriesOf(context, { ...problem, given: verbatim.sub(terms, asGiven(own.value)) })
      ).value,
    ));
    if (isWrongBelow) return wrong("A term is wrong or missing");
    return judgementOf(context, verdict, {
      right: "Its terms are those of the series",
      wrong: () => "A term is wrong or missing",
    });
  },
};
