/** Recurrences as a kind of problem for `solve`. */
import { ReckonerError } from "../../../errors.ts";
import { attempt } from "../../../numerics/budget.ts";
import { canonical } from "../../canonical/substitute.ts";
import { checkSequences, freedomOfSequences } from "../../check/recurrence.ts";
import type { Context } from "../../context.ts";
import { integerOf } from "../../expression/inspect.ts";
import { applied, sym, type Typed } from "../../expression/tree.ts";
import { asGiven } from "../../expression/verbatim.ts";
import { substituteVerbatim } from "../../expression/walk.ts";
import type { Answer } from "../answer.ts";
import { judgementOf, notSettled } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import type { ProblemKind, SolveProblem } from "../problem.ts";
import { simplified } from "../simplify.ts";
import { atExponent, closedFormOf, closedSequences, spanOf } from "./recurrence_forms.ts";
import { inExponent, type Recurrence, recurrenceOf } from "./recurrence_problem.ts";
import { MOST_TERMS, termsAt } from "./recurrence_terms.ts";
import {
  conditionText,
  constantsClaimed,
  solutionsAnswer,
  solutionsClaimed,
  tooFewConstants,
} from "./statements.ts";

const CLOSED_EVIDENCE =
  "put back, it satisfies the recurrence at ten whole numbers and meets the conditions, and its constants are independent";

function termAnswer(
  context: Context,
  asked: SolveProblem,
  recurrence: Recurrence,
  at: Typed,
): Answer {
  const { n, names, starts } = recurrence;
  const target = integerOf(canonical(at));
  if (target === undefined) throw new ReckonerError("at must be a whole number for a recurrence");
  const heads = names.map((name) => applied(name, [at]));
  const isNear = !recurrence.shifts || target - (starts.at(0) ?? 0) <= MOST_TERMS;
  const terms = isNear ? termsAt(context, recurrence, target) : undefined;
  if (terms) {
    context.credit("iteration of a recurrence");
    return solutionsAnswer(context, asked, heads, [terms], {
      verified: "numeric",
      evidence:
        "the terms satisfy the recurrence as it was typed, at the first and last steps and at others between",
    });
  }
  const closed = context.tentatively(() => closedFormOf(context, recurrence));
  if (!closed?.holdsAt(target)) {
    throw new ReckonerError(
      isNear
        ? `The conditions do not lead to the term at ${target}: give as many first terms as the order, before it`
        : `No closed form was found, and at most ${MOST_TERMS} terms are worked out one by one`,
    );
  }
  const values = closed.solutions.map((e) =>
    context.quietly(() =>
      simplified(context, substituteVerbatim(asGiven(e), new Map([[n.name, at]])))
    ).value
  );
  return solutionsAnswer(context, asked, heads, [values], {
    verified: "numeric",
    evidence: CLOSED_EVIDENCE,
  });
}

function solveRecurrence(context: Context, asked: SolveProblem): Answer {
  const recurrence = recurrenceOf(asked);
  if (asked.at) return termAnswer(context, asked, recurrence, asked.at);
  const { solutions, constants } = closedFormOf(context, recurrence);
  if (recurrence.conditions.length > 0 && constants.length > 0) {
    context.note`The conditions leave ${constants} free`;
  }
  const heads = recurrence.names.map((name) => applied(name, [recurrence.n]));
  return solutionsAnswer(context, asked, heads, [solutions], {
    verified: "numeric",
    evidence: CLOSED_EVIDENCE,
  });
}

function judgeRecurrence(context: Context, asked: SolveProblem, written: Claim): Judgement {
  const given = recurrenceOf({ ...asked, unknowns: [] });
  const halving = given.shifts ? undefined : inExponent(given);
  const recurrence = halving?.recurrence ?? given;
  const { n, names, equations, conditions } = recurrence;
  // In an answer, a_n is a name, as nothing there shows that a is a sequence.
  const heads = new Map(names.map((name) => [`${name}_${given.n.name}`, sym(name)]));
  const claim = { items: written.items.map((item) => substituteVerbatim(item, heads)) };
  const [claimed, other] = solutionsClaimed(claim, names) ?? [];
  if (!recurrence.shifts || !claimed || other) {
    throw notSettled(`give one formula in ${given.n.name} for each sequence`);
  }
  const constants = constantsClaimed(claimed, given.n, ...given.equations, ...given.conditions);
  const solutions = claimed.map((e) => halving ? atExponent(e, given.n, halving) : e);
  const own = context.quietly(() => attempt(() => closedSequences(context, recurrence)));
  const [low, order] = spanOf(recurrence);
  const start = own?.start ?? recurrence.starts.at(0) ?? 1;
  const verdict = checkSequences(recurrence, solutions, start - low);
  const judgement = judgementOf(context, verdict, {
    right: `Put back, it satisfies the recurrence${
      conditions.length > 0 ? " and the conditions" : ""
    }`,
    wrong: () =>
      verdict.fault
        ? `It satisfies the recurrence, but not the condition ${conditionText(verdict.fault)}`
        : "Put back, it does not satisfy the recurrence",
  });
  const wanted = own?.constants.length ?? order * equations.length - conditions.length;
  const freedom = freedomOfSequences(solutions, n, constants, [start, order]);
  return judgement.correct && freedom < wanted ? tooFewConstants(freedom, wanted) : judgement;
}

export const RECURRENCES: Pick<ProblemKind, "solve" | "judge"> = {
  solve: solveRecurrence,
  judge: judgeRecurrence,
};
