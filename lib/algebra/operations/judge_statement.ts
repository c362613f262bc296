/** Judges the solutions given for an inequality. */
import { attempt } from "../../numerics/budget.ts";
import { canonical } from "../canonical/substitute.ts";
import { checkSameTruth, truthAt } from "../check/statements.ts";
import type { Context } from "../context.ts";
import { infinitySign, isScalar, same } from "../expression/inspect.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import {
  INFINITY,
  logic,
  MINUS_INFINITY,
  relation,
  type Stage,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";
import { mapVerbatim, parametersBeside, substituteVerbatim } from "../expression/walk.ts";
import { checkedStretches } from "./inequalities.ts";
import { decimalOf, judgementOf, noteRounded, notSettled, roundsTo } from "./judging.ts";
import type { Claim, Judgement } from "./operation.ts";
import type { StatementProblem } from "./statement_problem.ts";

/** A claim as a statement in `x`: values and lists of them stand for `x = value`. */
function claimedStatement({ items, word }: Claim, x: Sym): Typed {
  if (word === "no solution" || word === "all numbers") {
    return logic(word === "all numbers" ? "and" : "or", []);
  }
  if (word) throw notSettled(`"${word}" is no answer to a problem of this kind`);
  const read = (item: Typed): Typed =>
    item.kind === "list"
      ? logic("or", item.args.map(read))
      : isScalar(item)
      ? relation("=", x, item)
      : item;
  const isExclusion = (item: Tree): boolean => item.kind === "relation" && item.operator === "≠";
  // After a comma, x ≠ 2 narrows what came before it; anything else adds to it.
  const others = items.filter((item) => !isExclusion(item));
  const union = others.length > 0 ? [logic("or", others.map(read))] : [];
  return substituteVerbatim(
    logic("and", [...union, ...items.filter(isExclusion)]),
    new Map([[x.name, x]]),
  );
}

export function judgeStatement(
  context: Context,
  problem: StatementProblem,
  claim: Claim,
): Judgement {
  const { statement, x, range, period, isInteger, point } = problem;
  const own = context.quietly(() => attempt(() => checkedStretches(context, problem))) ?? [];
  const ends = own.flatMap(({ from, to }) => [from, to]).filter((end) => !infinitySign(end));
  const withExactEnds = (part: Tree): Tree => {
    if (!isScalar(part)) return mapVerbatim(part, withExactEnds);
    const end = decimalOf(part) && ends.find((known) => roundsTo(known, part));
    if (end && !same(end, canonical(part))) noteRounded(context, part);
    return end || part;
  };
  const written = withExactEnds(claimedStatement(claim, x));
  const stray = parametersBeside(x, written).filter(({ name }) => !point.has(name));
  if (stray.length > 0) {
    throw notSettled(
      `the answer holds ${
        stray.map(({ name }) => name).join(", ")
      }; give the solutions in one period or range`,
    );
  }
  const isEverywhere = claim.word === "all numbers" && period;
  const claimed = isEverywhere
    ? logic<Stage>("and", [relation("≤", ZERO, x), relation("<", x, period)])
    : written;
  if (period && !isEverywhere) {
    context.note`The answer is judged on one period, from 0 to ${period}`;
  }
  const onePeriod = period ? [relation("≤", ZERO, x), relation("<", x, period)] : [];
  const unknown = isInteger
    ? sym(x.name, false, {
      low: -Infinity,
      high: Infinity,
      includesLow: false,
      includesHigh: false,
      isInteger,
    })
    : x;
  const searched = positionOf(range[0], point) > positionOf(range[1], point)
    ? [MINUS_INFINITY, INFINITY]
    : range;
  const verdict = checkSameTruth(
    statement,
    unknown,
    logic<Stage>("and", [claimed, ...onePeriod]),
    searched,
  );
  const isLeftOut = verdict.outcome === "fails" &&
    truthAt(statement, verdict.at, 2 * bitsFor(statement, claimed));
  return judgementOf(context, verdict, {
    right: "It is true at just the numbers at which the problem is",
    wrong: () =>
      isLeftOut ? "It leaves out a solution" : "It takes in a number that is no solution",
  });
}
