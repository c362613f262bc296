/** `Sum` and `Product`: finds what kind of range they have, and hands them over. */
import { ReckonerError } from "../../../errors.ts";
import { div, neg, sub } from "../../canonical/arithmetic.ts";
import { expand } from "../../canonical/expand.ts";
import { canonical } from "../../canonical/substitute.ts";
import type { Accumulation } from "../../check/sums.ts";
import type { Context } from "../../context.ts";
import {
  factorsOf,
  infinitySign,
  integerOf,
  isCall,
  isScalar,
  rationalOf,
  same,
} from "../../expression/inspect.ts";
import {
  INFINITY,
  MINUS_INFINITY,
  MINUS_ONE,
  type Nested,
  num,
  ONE,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import { isConstant, some, substituteVerbatim } from "../../expression/walk.ts";
import { termRatio } from "../../sums/terms.ts";
import { type Answer, entryByEntry } from "../answer.ts";
import { judgeAgainst, NO_VALUE } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { joinedBy, type Phrase, phraseOf, words } from "../phrases.ts";
import { simplified } from "../simplify.ts";
import { hasOperations } from "../values.ts";
import { requireScalar } from "../variables.ts";
import { CONVERGENCE_OPERATIONS } from "./convergence.ts";
import { countedAnswer } from "./counted.ts";
import { formulaFor, judgeFormula } from "./formula.ts";
import {
  accumulationOf,
  callOf,
  canonicalTerm,
  nameOfKind,
  requireTerms,
  sumAnswer,
  withTermResolved,
} from "./ranges.ts";
import { judgeSeries, seriesAnswer } from "./series.ts";

/** The same terms, counted from the other end: the index becomes its negative. */
function mirrored(problem: Accumulation): Accumulation {
  const { term, k, from, to } = problem;
  const opposite = (end: Typed): Typed =>
    infinitySign(end)
      ? infinitySign(end) > 0 ? MINUS_INFINITY : INFINITY
      : asGiven(neg(canonical(end)));
  return {
    ...problem,
    term: substituteVerbatim(term, new Map([[k.name, verbatim.neg(k)]])),
    from: opposite(to),
    to: opposite(from),
  };
}

/** Two series that must each converge. */
function twoSided(context: Context, problem: Accumulation): Answer {
  const halves = [{ ...problem, from: ZERO }, mirrored({ ...problem, to: MINUS_ONE })];
  context.step`Split the range at 0`;
  const answers = halves.map((half) => answerFor(context, half));
  const divergent = answers.find(({ obstacle }) => obstacle);
  const statement = (): Phrase => joinedBy(" ", [phraseOf(callOf(problem)), words("diverges")]);
  if (divergent) return { ...divergent, value: NO_VALUE, statement };
  const join = problem.isProduct ? verbatim.mul : verbatim.add;
  const { value } = simplified(context, join(...answers.map((answer) => asGiven(answer.value))));
  return sumAnswer(problem, value, "numeric", answers[0].evidence);
}

/** A series from a symbol on is the series with its index moved to start at 0. */
function fromZero(problem: Accumulation): Accumulation {
  const { term, k, from } = problem;
  return {
    ...problem,
    from: ZERO,
    term: substituteVerbatim(term, new Map([[k.name, verbatim.add(k, from)]])),
  };
}

/** The N of a factor binomial(N, k), past which the terms of a series are zero. */
function endOfRow(problem: Accumulation): number | undefined {
  const f = canonicalTerm(problem);
  const row = factorsOf(f).find((e) => isCall(e, "binomial") && same(e.args[1], problem.k));
  const isRegular = row && termRatio(f, problem.k) &&
    !some(div(f, row), (e) => isCall(e, "binomial", "factorial", "gamma"));
  const end = row && isRegular ? integerOf(row.args[0]) : undefined;
  return end !== undefined && end >= 0 ? end : undefined;
}

function answerFor(context: Context, given: Accumulation): Answer {
  const { from, to } = given;
  const [first, last] = [from, to].map((end) => rationalOf(end)?.numerator);
  if (first !== undefined && last !== undefined) {
    return countedAnswer(context, given, [first, last]);
  }
  if (infinitySign(from) > 0 || infinitySign(to) < 0) {
    throw new ReckonerError("The range runs backwards: put the lower bound first");
  }
  const restated = (answer: Answer): Answer =>
    answer.obstacle ? answer : sumAnswer(given, answer.value, answer.verified, answer.evidence);
  const count = infinitySign(from) || infinitySign(to)
    ? undefined
    : rationalOf(expand(sub(canonical(to), canonical(from))));
  if (count?.isInteger) {
    return restated(countedAnswer(context, fromZero(given), [0n, count.numerator]));
  }
  const problem = withTermResolved(context, given);
  if (!isScalar(problem.term)) {
    if (problem.isProduct) {
      throw new ReckonerError("A product of matrices needs numbers for its bounds");
    }
    return restated(entryByEntry(problem.term, (term) => answerFor(context, { ...problem, term })));
  }
  if (infinitySign(from)) {
    return infinitySign(to)
      ? twoSided(context, problem)
      : restated(answerFor(context, mirrored(problem)));
  }
  if (infinitySign(to)) {
    const start = integerOf(from);
    const end = start === undefined || problem.isProduct ? undefined : endOfRow(problem);
    if (start !== undefined && end !== undefined && end >= start) {
      context.step`The binomial coefficient is zero past ${problem.k} = ${end}`;
      requireTerms(context, problem);
      return restated(answerFor(context, { ...problem, to: num(end) }));
    }
    return restated(
      seriesAnswer(context, start === undefined ? fromZero(problem) : problem, start ?? 0),
    );
  }
  requireTerms(context, problem);
  const answer = formulaFor(context, problem);
  if (answer) return restated(answer);
  throw new ReckonerError(
    `No closed form was found for this ${
      nameOfKind(problem)
    }; with numbers for its bounds it can be worked out term by term`,
  );
}

/** `prod([2, 3, 4])` multiplies its arguments, as `sum` adds them. */
function isPlainProduct({ name, args }: Nested<"typed">): boolean {
  const isList = args.length === 1 && args[0].kind !== "symbol" &&
    (!isScalar(args[0]) || hasOperations(args[0]));
  return name === "Product" && (isList || args.every((arg) => isScalar(arg) && isConstant(arg)));
}

function run(context: Context, call: Nested<"typed">): Answer {
  if (!isPlainProduct(call)) return answerFor(context, accumulationOf(context, call));
  const factors = call.args.map((arg) => context.resolve(arg)).flatMap((e) =>
    e.kind === "list" ? e.args : [e]
  ).map(requireScalar);
  return simplified(context, verbatim.mul(ONE, ...factors));
}

function judge(context: Context, call: Nested<"typed">, claim: Claim): Judgement {
  if (isPlainProduct(call)) return judgeAgainst(context, run(context, call), claim);
  const given = accumulationOf(context, call);
  const [start, { from, to }] = [integerOf(given.from), given];
  const isSeries = start !== undefined && infinitySign(to) > 0;
  const isFormula = !infinitySign(from) && !infinitySign(to) &&
    !isConstant(expand(sub(canonical(to), canonical(from))));
  const problem = isSeries || isFormula ? withTermResolved(context, given) : undefined;
  if (!problem || !isScalar(problem.term)) {
    return judgeAgainst(context, answerFor(context, given), claim);
  }
  return isSeries
    ? judgeSeries(context, problem, start, claim)
    : judgeFormula(context, problem, claim);
}

export const SUM_IMPLEMENTATIONS = {
  Sum: { run, judge },
  Product: { run, judge },
  ...CONVERGENCE_OPERATIONS,
};
