/** A sum or product with a symbol in a bound: its closed form, and the judging of a claimed one. */
import * as R from "../../../numerics/ball.ts";
import { attempt } from "../../../numerics/budget.ts";
import { add, pow, sub } from "../../canonical/arithmetic.ts";
import { expand } from "../../canonical/expand.ts";
import { signOf } from "../../canonical/signs.ts";
import { canonical, mapArgs, rewrite } from "../../canonical/substitute.ts";
import { isProvedZero } from "../../check/identity.ts";
import { type Accumulation, checkDifference, type Trial, trialsOf } from "../../check/sums.ts";
import type { Context } from "../../context.ts";
import { integerOf, same } from "../../expression/inspect.ts";
import { shortest } from "../../expression/length.ts";
import {
  type Expr,
  num,
  ONE,
  relation,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import type { Verified } from "../../expression/verified.ts";
import { distinct, isConstant, substituteVerbatim, symbolsOf } from "../../expression/walk.ts";
import { FORM_ALLOWANCE } from "../../limits.ts";
import { askNerdamer } from "../../nerdamer/ask.ts";
import { cancel, factored, isRationalIn } from "../../polynomial/forms.ts";
import { simplify } from "../../simplify/simplify.ts";
import { finiteProduct, finiteSum } from "../../sums/finite.ts";
import { type Answer, tidyCondition } from "../answer.ts";
import { divisorsBeyond, requireNonzero, standingOfCondition } from "../conditions.ts";
import {
  judgementOf,
  judgeValue,
  notSettled,
  slipBetween,
  valueClaimed,
  wrong,
} from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { requireScalar } from "../variables.ts";
import { canonicalTerm, nameOfKind, requireTerms, sumAnswer } from "./ranges.ts";

/** Fewer trials than this say too little. */
const LEAST_TRIALS = 5;

/** A formula may fail at this many of the smallest values, which its condition then leaves out. */
const MOST_EXCEPTIONS = 4;

function asWhole(n: Sym, low: number): Sym {
  const { high = Infinity, includesHigh = false, ...assumed } = n.assumed ?? {};
  const least = Math.max(low, n.assumed?.low ?? low);
  return sym(n.name, false, {
    ...assumed,
    low: least,
    includesLow: least > -Infinity,
    high,
    includesHigh,
    isInteger: true,
  });
}

/** The forms of a closed form, the likeliest to please first. The last is the form as it came. */
function formsOf(total: Expr, bounds: readonly Sym[]): Expr[] {
  const inWholes = substituteVerbatim(total, new Map(bounds.map((n) => [n.name, asWhole(n, 0)])));
  const neat = attempt(() => {
    const plain = rewrite(
      canonical(inWholes),
      (part) =>
        part.kind === "call"
          ? mapArgs(part, expand)
          : part.kind === "pow"
          ? pow(part.args[0], shortest(part.args[1], expand(part.args[1])))
          : undefined,
    );
    const isPolynomial = bounds.every((n) => isRationalIn(plain, n));
    const form = isPolynomial ? factored(cancel(plain)) : simplify(plain);
    return canonical(substituteVerbatim(form, new Map(bounds.map((n) => [n.name, n]))));
  }, 30 * FORM_ALLOWANCE);
  return distinct(neat ? [neat, total] : [total]);
}

function valueOfBound(n: Sym, { point }: Trial): number {
  return R.toNumber(point.get(n.name)?.re ?? R.ZERO);
}

/** The conditions on the bounds under which a form passes its check; undefined if it does not. */
function confirmed(
  problem: Accumulation,
  form: Expr,
  given: readonly Tree[],
): { conditions: Tree[]; least: number; verified: Verified } | undefined {
  const { from, to } = problem;
  const bounds = symbolsOf(from, to);
  const trials = trialsOf(problem, form, given);
  const isRising = bounds.length === 1 && isConstant(from);
  const rank = (trial: Trial): number =>
    isRising ? valueOfBound(bounds[0], trial) : Number(trial.count);
  const failures = trials.filter(({ finding }) => finding === false).map(rank);
  const passes = trials.filter((trial) => trial.finding && rank(trial) > Math.max(...failures)).map(
    rank,
  );
  if (new Set(passes).size < LEAST_TRIALS || new Set(failures).size > MOST_EXCEPTIONS) {
    return undefined;
  }
  const least = Math.min(...passes);
  const step = isRising ? checkDifference(problem, form, least) : undefined;
  if (step?.outcome === "fails") return undefined;
  const count = expand(add(sub(canonical(to), canonical(from)), ONE));
  const condition = isRising
    ? relation("≥", bounds[0], num(least))
    : isConstant(to)
    ? relation("≤", from, add(canonical(to), num(1 - least)))
    : bounds.length === 1
    ? tidyCondition(relation("≥", sub(count, num(least)), ZERO))
    : relation("≥", to, expand(add(canonical(from), num(least - 1))));

  return {
    conditions: standingOfCondition(condition) ? [] : [condition],
    least: isRising ? least : -Infinity,
    verified: step?.outcome === "holds" && step.verified === "exact" &&
        startsRight(problem, form, bounds[0], least)
      ? "exact"
      : "numeric",
  };
}

/** Whether the start of the induction is proved. */
function startsRight(problem: Accumulation, form: Expr, n: Sym, least: number): boolean {
  const at = (e: Tree, x: Sym, value: number): Tree =>
    substituteVerbatim(e, new Map([[x.name, num(value)]]));
  const [first, last] = [problem.from, problem.to].map((end) =>
    integerOf(canonical(at(end, n, least))) ?? NaN
  );
  const terms = Array.from(
    { length: last - first + 1 },
    (_, i) => at(problem.term, problem.k, first + i),
  );
  const total = problem.isProduct ? verbatim.mul(ONE, ...terms) : verbatim.add(ZERO, ...terms);
  return isProvedZero(verbatim.sub(total, at(form, n, least)));
}

/** Undefined if no closed form is found. The problem's term holds no operations. */
export function formulaFor(context: Context, problem: Accumulation): Answer | undefined {
  const { isProduct, term, k, from, to } = problem;
  return context.tentatively(() => {
    const [, given] = context.withConditions(() => requireTerms(context, problem));
    const range = { k, from: canonical(from), to: canonical(to) };
    const f = canonicalTerm(problem);
    const total = isProduct
      ? finiteProduct(context, f, range)
      : finiteSum(context, f, range) ?? askNerdamer(context, "sum", f, k, range.from, range.to);
    if (!total) return undefined;
    const bounds = symbolsOf(from, to);
    for (const form of formsOf(total, bounds)) {
      const outcome = confirmed(problem, form, given);
      if (!outcome) continue;
      if (!same(form, total)) context.step`Put in the bounds and simplify: ${total} = ${form}`;
      context.require(...given, ...outcome.conditions);
      const wholes = new Map(bounds.map((n) => [n.name, asWhole(n, outcome.least)]));
      const mayVanish = (factor: Expr): boolean =>
        !signOf(canonical(substituteVerbatim(factor, wholes)));
      requireNonzero(context, divisorsBeyond(form, term).filter(mayVanish));
      const evidence = outcome.verified === "exact"
        ? "it is proved by induction: it is right at the start, and its differences are the terms"
        : "it agrees with the terms themselves to 24 digits, at up to twelve whole values of the bounds";
      return sumAnswer(problem, form, outcome.verified, evidence);
    }
  });
}

/** The formula must be right wherever there is at least one term. */
export function judgeFormula(context: Context, problem: Accumulation, claim: Claim): Judgement {
  if (claim.word) return wrong(`A finite ${nameOfKind(problem)} has a value`);
  const claimed = requireScalar(valueClaimed(claim));
  const [, given] = context.withConditions(() => requireTerms(context, problem));
  const trials = trialsOf(problem, claimed, given).filter(({ count }) => count > 0n);
  const own = (): Typed | undefined => {
    const answer = context.quietly(() => formulaFor(context, problem));
    return answer && asGiven(answer.value);
  };
  const failure = trials.find(({ finding }) => finding === false);
  if (failure) {
    const slip = attempt(() => slipBetween(own(), claimed));
    return wrong(slip ?? `It differs from the ${nameOfKind(problem)} of the terms`, failure.point);
  }
  const passes = trials.filter(({ finding }) => finding);
  if (passes.length < LEAST_TRIALS) throw notSettled();
  const bounds = symbolsOf(problem.from, problem.to);
  const leastOf = (n: Sym): number => Math.min(...passes.map((trial) => valueOfBound(n, trial)));
  const step = bounds.length === 1
    ? checkDifference(problem, claimed, leastOf(bounds[0]))
    : undefined;
  if (step && step.outcome !== "unsettled") {
    return judgementOf(context, step, {
      right: "It is right at the start, and each further term takes it to the next",
      wrong: () => "It is right at first, but a later term does not take it to the next value",
    });
  }
  const expected = own();
  if (!expected) {
    throw notSettled("it is right for the first values, but nothing shows that it is for all");
  }
  const wholes = new Map(bounds.map((n) => [n.name, asWhole(n, leastOf(n) + 1)]));
  return judgeValue(
    context,
    substituteVerbatim(expected, wholes),
    substituteVerbatim(claimed, wholes),
  );
}
