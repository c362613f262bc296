/** `series_solution(equation, conditions, centre, order)`: the first terms of a solution. */
import { ReckonerError } from "../../../errors.ts";
import { add, call, div, mul, pow, sub } from "../../canonical/arithmetic.ts";
import { expand } from "../../canonical/expand.ts";
import { canonical, unmark } from "../../canonical/substitute.ts";
import { checkEqual } from "../../check/equality.ts";
import { freedomOf } from "../../check/freedom.ts";
import { checkSeriesSolution } from "../../check/series_solution.ts";
import { type DifferentialProblem, orderOf, valuesIn } from "../../check/trial.ts";
import type { Context } from "../../context.ts";
import { integerOf, isZero, same, termsOf } from "../../expression/inspect.ts";
import {
  applied,
  type Expr,
  list,
  type Nested,
  num,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import { distinct, some } from "../../expression/walk.ts";
import { requireWholeIn } from "../../limits.ts";
import { startOf } from "../../odes/equation.ts";
import { linearForm } from "../../odes/linear.ts";
import { linearSeries, seriesTree, taylorFromStart } from "../../odes/power_series.ts";
import { toText } from "../../print/text.ts";
import { accepted, type Answer, failedCheck } from "../answer.ts";
import { requireNewDivisors } from "../conditions.ts";
import type { Implementation } from "../deferred.ts";
import { judgementOf, notSettled, right, valueClaimed } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { joinedBy, phraseOf, related } from "../phrases.ts";
import type { SolveProblem } from "../problem.ts";
import { USUAL_SERIES_ORDER } from "../series.ts";
import { requireScalar } from "../variables.ts";
import { differentialProblemOf, odeSystemOf } from "./ode_problem.ts";
import { conditionText, constantsClaimed, tooFewConstants } from "./statements.ts";
import { differentiatedIn } from "./vectors.ts";

const MOST_SERIES_TERMS = 30;

interface SeriesQuestion {
  asked: SolveProblem;
  problem: DifferentialProblem;
  centre: Expr;
  count: number;
}

function questionOf({ args }: Nested<"typed">): SeriesQuestion {
  const isStatement = (e: Typed): boolean => some(e, ({ kind }) => kind === "applied");
  const all = args.flatMap((arg) => arg.kind === "list" ? arg.args : [arg]).filter((e) =>
    e.kind !== "applied" || e.orders.some(Boolean)
  );
  const asked = { statements: all.filter(isStatement), unknowns: [], isSystem: false };
  const usage =
    "write series_solution(y'' = x*y, y(0) = 1, y'(0) = 0, 0, 8) for the centre 0 and the powers below 8";
  if (differentiatedIn(asked.statements).length === 0) {
    throw new ReckonerError(`There is no differential equation: ${usage}`);
  }
  const problem = differentialProblemOf(asked);
  const places = distinct(
    valuesIn(problem, ...problem.conditions).map((use) => canonical(use.args[0])),
  );
  const [centre = places[0] ?? ZERO, order = num(USUAL_SERIES_ORDER), surplus] = all
    .filter((e) => !isStatement(e) && !same(e, problem.x)).map((e) => canonical(requireScalar(e)));
  if (surplus || problem.unknowns.length > 1 || !places.every((place) => same(place, centre))) {
    throw new ReckonerError(
      `A series is for one equation, with any conditions at its centre: ${usage}`,
    );
  }
  const count = integerOf(order) ?? NaN;
  requireWholeIn("The order of the series", count, orderOf(problem.unknowns[0]), MOST_SERIES_TERMS);
  return { asked, problem, centre, count };
}

function seriesSolution(
  context: Context,
  { asked, problem, centre, count }: SeriesQuestion,
): Answer {
  const { x, unknowns: [ys], equations, conditions, constants } = odeSystemOf(problem);
  const ode = { x, ys, f: unmark(equations[0]), conditions: conditions.map(unmark), constants };
  const distance = sub(x, centre);
  const start = startOf(ode);
  if (conditions.length > 0 && !start) {
    throw new ReckonerError("The conditions must each give one value, as y(0) = 1 does");
  }
  const spare = [...constants];
  const first = constants.map((_, k) => start?.values[k] ?? spare.shift() ?? ZERO);
  const parts = linearForm(ode);
  const { series, isSingular } = parts ? linearSeries(context, ode, parts, centre, count) : {
    series: [{
      exponent: ZERO,
      coefficients: taylorFromStart(context, ode, centre, first, count),
    }],
    isSingular: false,
  };
  if (isSingular && start) {
    throw new ReckonerError(
      "At a singular point initial values cannot be chosen freely; leave them out",
    );
  }
  const [particular, ...basis] = series;
  const weights = first.map((value, k) =>
    start?.values[k] ? div(value, call("factorial", num(k))) : value
  );
  const fixed = particular.coefficients.map((own, m) =>
    expand(
      add(
        own,
        ...basis.map((e, k) => start?.values[k] ? mul(weights[k], e.coefficients[m]) : ZERO),
      ),
    )
  );
  const free = basis.flatMap((own, k) =>
    start?.values[k] ? [] : [{ own, tree: verbatim.mul(weights[k], seriesTree(own, distance)) }]
  );
  const rest = fixed.every(isZero) && free.length > 0
    ? []
    : termsOf(seriesTree({ exponent: ZERO, coefficients: fixed }, distance));
  const terms = [...free.map(({ tree }) => tree), ...rest];
  const value = terms.length > 1 ? verbatim.add(...terms) : terms[0];
  const claims = isSingular
    ? free.map(({ own, tree }) => [tree, add(own.exponent, num(count))])
    : [[value, num(count)]];
  if (
    !claims.every(([tree, beyond]) =>
      accepted(context, checkSeriesSolution(problem, tree, centre, beyond))
    )
  ) throw failedCheck("series");
  requireNewDivisors(context, list(problem.equations), x, value);
  context.credit(isSingular ? "Frobenius's method" : "power series");
  if (isSingular) {
    context
      .note`Each series is given to ${count} powers from its first, and is for ${x} > ${centre}`;
  } else context.note`The series stands for its terms below the power ${count}`;
  const about = isZero(centre) ? "" : `, (${x.name}, ${toText(centre)})`;
  const head = applied(ys[0].name, [x]);
  return {
    value,
    ...!isSingular && { text: `${toText(value)} + O(${toText(pow(distance, count))}${about})` },
    verified: "numeric",
    evidence:
      "put back, it leaves less of the equation unmet near the centre than its last power would",
    statement: () =>
      related(
        joinedBy(", ", asked.statements.map(phraseOf)),
        "⟹",
        related(phraseOf(head), "≈", phraseOf(value)),
      ),
  };
}

function judgeSeriesSolution(context: Context, question: SeriesQuestion, claim: Claim): Judgement {
  const { problem, centre, count } = question;
  const own = context.quietly(() => seriesSolution(context, question));
  const claimed = requireScalar(valueClaimed(claim));
  if (own.text === undefined) {
    const verdict = checkEqual(asGiven(own.value), claimed);
    if (verdict.outcome === "holds" && !verdict.isCoarse) {
      return right("Its terms are those of the two series");
    }
    throw notSettled(
      "about a singular point, only the series with the same constants and length is recognised",
    );
  }
  context.note`The series is judged on its terms below the power ${count}`;
  const verdict = checkSeriesSolution(problem, claimed, centre, num(count));
  const judgement = judgementOf(context, verdict, {
    right: "Its terms are those of the solution",
    wrong: () =>
      typeof verdict.fault === "object"
        ? `It does not meet the condition ${conditionText(verdict.fault)}`
        : "A term is wrong or missing",
  });
  const constants = constantsClaimed(
    [claimed],
    problem.x,
    centre,
    ...problem.equations,
    ...problem.conditions,
  );
  const [freedom, wanted] = [
    freedomOf(problem, [claimed], constants),
    orderOf(problem.unknowns[0]) - problem.conditions.length,
  ];
  return judgement.correct && freedom < wanted ? tooFewConstants(freedom, wanted) : judgement;
}

export const SERIES_SOLUTIONS: Record<"series_solution", Implementation> = {
  series_solution: {
    run: (context, call) => seriesSolution(context, questionOf(call)),
    judge: (context, call, claim) => judgeSeriesSolution(context, questionOf(call), claim),
  },
};
