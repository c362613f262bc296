/** Infinite sums and products: whether they converge, and to what. */
import { ReckonerError } from "../../../errors.ts";
import * as R from "../../../numerics/ball.ts";
import { attempt } from "../../../numerics/budget.ts";
import * as C from "../../../numerics/complex.ts";
import {
  asConfirmed,
  byAdding,
  PartialSums,
  SERIES_PRECISION,
} from "../../../numerics/series_sums.ts";
import { call, div, mul, neg, sub } from "../../canonical/arithmetic.ts";
import { substitute } from "../../canonical/substitute.ts";
import { checkEqual } from "../../check/equality.ts";
import { type Accumulation, checkSeriesValue } from "../../check/sums.ts";
import { UNSETTLED } from "../../check/verdict.ts";
import type { Context } from "../../context.ts";
import { evaluate } from "../../expression/evaluate.ts";
import { asPower, infinitySign, same } from "../../expression/inspect.ts";
import { rulesFor, summandOf } from "../../expression/summand.ts";
import {
  type Expr,
  INFINITY,
  MINUS_INFINITY,
  num,
  numericRoot,
  ONE,
  relation,
  type Sym,
  type Tree,
  ZERO,
} from "../../expression/tree.ts";
import { hasBranches } from "../../expression/values.ts";
import {
  contains,
  distinct,
  isConstant,
  parametersBeside,
  substituteVerbatim,
} from "../../expression/walk.ts";
import { asLinear } from "../../polynomial/forms.ts";
import { toStatement } from "../../print/text.ts";
import { simplify } from "../../simplify/simplify.ts";
import { NEVER } from "../../sums/convergence.ts";
import { seriesSum } from "../../sums/infinite.ts";
import { seriesProduct } from "../../sums/infinite_products.ts";
import { wholeZeros } from "../../sums/terms.ts";
import { accepted, type Answer, failedCheck } from "../answer.ts";
import { divisorsBeyond, requireNonzero, standingOfCondition } from "../conditions.ts";
import {
  judgeAgainst,
  judgementOf,
  NO_VALUE,
  notSettled,
  ownAnswer,
  right,
  valueClaimed,
  wrong,
} from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { joinedBy, phraseOf, words } from "../phrases.ts";
import { requireScalar } from "../variables.ts";
import {
  conditionOf,
  type Region,
  regionOf,
  requireLiveTerms,
  saysConverges,
  undecided,
} from "./convergence.ts";
import {
  callOf,
  canonicalTerm,
  nameOfKind,
  requireTerms,
  sumAnswer,
  writtenTerm,
} from "./ranges.ts";

function divergent(problem: Accumulation, value: Tree): Answer {
  return {
    value,
    text: "diverges",
    obstacle: `the ${nameOfKind(problem)} diverges`,
    verified: "numeric",
    evidence: "terms worked out far along the series do not fall fast enough",
    statement: () => joinedBy(" ", [phraseOf(callOf(problem)), words("diverges")]),
  };
}

/** Past where any course's series has its last change of sign. */
const FAR_INDEX = 10_000;
const SIGNS_COMPARED = 24;

/** The sign that the terms keep far out, or 0. */
function finalSign(f: Expr, k: Sym): number {
  const signs = Array.from({ length: SIGNS_COMPARED }, (_, i) => {
    const at = new Map([[k.name, C.integer(FAR_INDEX * (1 + (i >> 3)) ** 8 + i)]]);
    const value = attempt(() => R.withPrecision(256, () => evaluate(f, at)));
    return value && C.isReal(value) ? R.sign(value.re) : 0;
  });
  return signs.every((sign) => sign === signs[0]) ? signs[0] : 0;
}

/** Conditions under which a form has a value too: an end of the interval at which it has none is left out. */
function withEndsOf(form: Expr, { conditions, disc }: Region): Expr[] {
  return conditions.map((condition) => {
    if (!disc || condition.kind !== "relation" || condition.operator !== "≤") return condition;
    const end = condition.args.find(isConstant) ?? disc.centre;
    return attempt(() => substitute(form, disc.x, end))
      ? condition
      : relation("<", ...condition.args);
  });
}

function closedForm(
  context: Context,
  problem: Accumulation,
  first: number,
  region: Region,
): Answer | undefined {
  const [f, k] = [canonicalTerm(problem), problem.k];
  const [total, own] = context.withConditions(() =>
    (problem.isProduct ? seriesProduct : seriesSum)(context, f, k, first)
  );
  if (!total || infinitySign(total)) return undefined;
  for (const form of distinct([simplify(total), total])) {
    const conditions = [...withEndsOf(form, region), ...own];
    if (!accepted(context, checkSeriesValue(problem, BigInt(first), form, { conditions }))) {
      continue;
    }
    if (!same(form, total)) context.step`Simplify: ${total} = ${form}`;
    context.require(...conditions.filter((condition) => !standingOfCondition(condition)));
    const isInside = (factor: Expr): boolean => {
      const [slope, offset] = (region.disc && asLinear(factor, region.disc.x)) ?? [];
      const root = slope && offset && region.disc &&
        new Map([[region.disc.x.name, div(neg(offset), slope)]]);
      return !root ||
        conditions.every((condition) =>
          standingOfCondition(substituteVerbatim(condition, root)) !== false
        );
    };
    requireNonzero(context, divisorsBeyond(form, problem.term).filter(isInside));
    return sumAnswer(
      problem,
      form,
      "numeric",
      "it agrees to 28 digits with the series summed numerically",
    );
  }
}

/** What one rule may cost before the next is tried. */
const RULE_ALLOWANCE = 5_000_000;

function inDigits(
  context: Context,
  problem: Accumulation,
  added: Expr,
  first: bigint,
): Answer | undefined {
  const { isProduct, k } = problem;
  const found = R.withPrecision(SERIES_PRECISION, () => {
    const summand = summandOf(added, k, first, new Map());
    const sums = new PartialSums(summand);
    for (const rule of rulesFor(added, k, summand.isSettled)) {
      const total = attempt(() => rule(sums, summand.head), RULE_ALLOWANCE);
      if (total) return { rule, total: isProduct ? C.exp(total) : total };
    }
  });
  if (!found) return undefined;
  const { rule } = found;
  const total = rule === byAdding ? found.total : asConfirmed(found.total);
  const value = numericRoot(() => R.mayBeZero(total.im) ? C.of(total.re) : total);
  if (!accepted(context, checkSeriesValue(problem, first, value, { used: rule }))) return undefined;
  context.step`No closed form was found, so the first terms are added and the rest extrapolated`;
  return sumAnswer(
    problem,
    value,
    "numeric",
    "a second numerical sum, by another rule or from other terms, agrees to 28 digits",
  );
}

/** What is added up: the term, or for a product its logarithm. */
function addedTerm(problem: Accumulation): Expr {
  const f = canonicalTerm(problem);
  if (!problem.isProduct) return f;
  const [base, exponent] = asPower(f);
  return contains(base, problem.k) ? call("log", f) : mul(exponent, call("log", base));
}

/** A product converges with the sum of its factors' distances from 1, if that does absolutely. */
function regionOfProblem(context: Context, problem: Accumulation): Region {
  const { isProduct, k } = problem;
  const distance = isProduct && context.tentatively(() => {
    const gap = simplify(sub(canonicalTerm(problem), ONE));
    context.step`The product converges if the sum of ${gap} converges absolutely`;
    const region = regionOf(context, gap, k);
    return region.isAbsolute && region.conditions.length === 0 ? region : undefined;
  });
  if (isProduct && !distance) {
    context.step`The product converges with the sum of the logarithms of its factors`;
  }
  return distance || regionOf(context, addedTerm(problem), k);
}

/** The problem runs from `first` to oo, and its term holds no operations. */
export function seriesAnswer(context: Context, problem: Accumulation, first: number): Answer {
  const { isProduct, k } = problem;
  requireTerms(context, problem);
  const zero = isProduct
    ? wholeZeros(canonicalTerm(problem), k).find((index) => index >= first)
    : undefined;
  if (zero !== undefined) {
    context.step`The factor at ${k} = ${num(zero)} is zero`;
    const vanishing = checkEqual(writtenTerm(context, problem, zero), ZERO);
    if (!accepted(context, vanishing)) throw failedCheck("product");
    return sumAnswer(problem, ZERO, "exact", "one factor is zero");
  }
  const added = addedTerm(problem);
  const region = regionOfProblem(context, problem);
  if (region.conditions.includes(NEVER)) {
    const sign = finalSign(added, k);
    requireLiveTerms(context, added, k);
    if (isProduct && sign < 0) {
      context.note`The partial products tend to 0, which is called diverging to 0`;
      return sumAnswer(problem, ZERO, "numeric", "the logarithms of the factors add up to -oo");
    }
    if (isProduct && !sign) throw undecided();
    const value = sign ? sign > 0 ? INFINITY : MINUS_INFINITY : NO_VALUE;
    if (sign) context.note`The partial ${nameOfKind(problem)}s tend to ${value}`;
    return divergent(problem, value);
  }
  if (!region.isAbsolute && region.conditions.length === 0) {
    context.note`It converges conditionally, so the order of the terms matters`;
  }
  const isNumeric = parametersBeside(k, added).length === 0;
  const answer = context.tentatively(() => closedForm(context, problem, first, region)) ??
    (isNumeric ? inDigits(context, problem, added, BigInt(first)) : undefined);
  if (answer) return answer;
  const where = region.conditions.length > 0 ? ` where ${toStatement(conditionOf(region))}` : "";
  const advice = isNumeric
    ? ", and its digits could not be confirmed"
    : "; with numbers for the symbols it can be summed numerically";
  throw new ReckonerError(
    `The ${nameOfKind(problem)} converges${where}, but no closed form was found${advice}`,
  );
}

export function judgeSeries(
  context: Context,
  problem: Accumulation,
  first: number,
  claim: Claim,
): Judgement {
  const isWord = claim.word !== undefined || saysConverges(claim);
  const own = isWord ? undefined : ownAnswer(context, () => seriesAnswer(context, problem, first));
  if (own && (own.obstacle || isConstant(own.value))) return judgeAgainst(context, own, claim);
  if (!own) requireTerms(context, problem);
  const { conditions } = context.quietly(() => regionOfProblem(context, problem));
  const diverges = conditions.includes(NEVER);
  if (isWord && conditions.length > 0 && !diverges) {
    throw notSettled(`it converges where ${conditions.map(toStatement).join(" and ")}`);
  }
  if (isWord) {
    return (saysConverges(claim) !== diverges ? right : wrong)(
      diverges ? "It diverges" : "It converges",
    );
  }
  const equality = own && judgeAgainst(context, own, claim);
  if (equality?.correct) return equality;
  // A form may equal the sum where that converges, and differ from the usual form elsewhere.
  const claimed = requireScalar(valueClaimed(claim));
  const verdict = diverges ? UNSETTLED : checkSeriesValue(problem, BigInt(first), claimed, {
    conditions: [...conditions, ...context.conditions()],
  });
  if (verdict.outcome === "holds" && (own || hasBranches(claimed)) && !isConstant(claimed)) {
    throw notSettled("it agrees with the series at the points tried, but may not between them");
  }
  return judgementOf(context, verdict, {
    right: "It agrees with the series summed numerically",
    wrong: () => equality?.reason ?? "It differs from the series summed numerically",
  });
}
