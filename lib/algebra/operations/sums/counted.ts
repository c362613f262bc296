/** A sum or product of a known number of terms. */
import * as R from "../../../numerics/ball.ts";
import { attempt, TooLarge } from "../../../numerics/budget.ts";
import * as C from "../../../numerics/complex.ts";
import type { Complex } from "../../../numerics/complex.ts";
import {
  asConfirmed,
  byEpsilon,
  byIntegrating,
  PartialSums,
  SERIES_BITS,
  SERIES_PRECISION,
} from "../../../numerics/series_sums.ts";
import { canonical } from "../../canonical/substitute.ts";
import {
  accumulated,
  type Accumulation,
  checkTermByTerm,
  isWithinEstimate,
} from "../../check/sums.ts";
import type { Context } from "../../context.ts";
import { isScalar } from "../../expression/inspect.ts";
import { isJagged, summandOf } from "../../expression/summand.ts";
import {
  type Expr,
  num,
  numericRoot,
  ONE,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { settledValue } from "../../expression/values.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import { weakerOf } from "../../expression/verified.ts";
import { freshSymbol, isConstant, substituteVerbatim } from "../../expression/walk.ts";
import { fractionNear } from "../../simplify/constants.ts";
import { simplify } from "../../simplify/simplify.ts";
import { exactTotal } from "../../sums/term_by_term.ts";
import { accepted, type Answer, entryByEntry } from "../answer.ts";
import { requireWith } from "../conditions.ts";
import { firstEqual } from "../rewrite.ts";
import { hasOperations } from "../values.ts";
import { formulaFor } from "./formula.ts";
import {
  canonicalTerm,
  nameOfKind,
  requireTerms,
  sumAnswer,
  withTermResolved,
  writtenTerm,
} from "./ranges.ts";

/** Up to this many terms are written out as one expression, whatever they hold. */
const MOST_WRITTEN_TERMS = 2000;
/** Up to this many are written out before a closed form is sought. */
const FEW_TERMS = 30;
const MOST_EXACT_TERMS = 100_000;
/** Terms that are no fractions cost far more each. */
const MOST_DECIMAL_TERMS = 20_000;
/** An exact answer with more parts than this is of less use than its digits. */
const MOST_USEFUL_SIZE = 400;
const TERMS_SHOWN = 12;

type Ends = readonly [first: bigint, last: bigint];

const MOST_GUESSED_DENOMINATOR = 1_000_000;

/** Sums and products over roots of unity are often fractions, which is far quicker to see than to derive. */
function simpleFractionNear(e: Expr): Expr | undefined {
  const value = isConstant(e) && e.size > FEW_TERMS
    ? attempt(() => R.withPrecision(256, () => settledValue(e, new Map())))
    : undefined;
  const fraction = value && C.isReal(value)
    ? fractionNear(value, MOST_GUESSED_DENOMINATOR)
    : undefined;
  return fraction && num(fraction);
}

function writtenOut(context: Context, problem: Accumulation, [first, last]: Ends): Answer {
  const terms: Typed[] = [];
  for (let index = first; index <= last; index++) {
    const [term, conditions] = context.quietly(() =>
      context.withConditions(() => writtenTerm(context, problem, index))
    );
    context.require(...conditions);
    terms.push(term);
  }
  const join = problem.isProduct ? verbatim.mul : verbatim.add;
  const values = terms.slice(0, TERMS_SHOWN).map(canonical);
  if (terms.length <= TERMS_SHOWN) context.step`Write out the terms: ${join(...values)}`;
  else context.step`Work through the ${terms.length} terms, which start ${values.slice(0, 4)}`;
  const whole = context.resolve(join(...terms));
  const [{ value, verified, evidence }, conditions] = context.quietly(() =>
    context.withConditions(() =>
      entryByEntry(whole, (entry) => {
        const plain = canonical(entry);
        const isWorthTrying = plain.size < MOST_USEFUL_SIZE &&
          (isConstant(plain) || terms.length <= FEW_TERMS);
        return firstEqual(
          context,
          entry,
          isWorthTrying
            ? [
              simpleFractionNear(plain) ?? simplify(plain),
              plain,
            ]
            : [plain],
          nameOfKind(problem),
        );
      })
    )
  );
  context.require(...conditions);
  return sumAnswer(problem, value, verified, evidence);
}

/** The closed form for any upper bound, with this one put in. */
function byFormula(context: Context, problem: Accumulation, [, last]: Ends): Answer | undefined {
  const n = freshSymbol(["n", "m"], [problem.term, problem.k]);
  const [general, conditions] = context.withConditions(() =>
    formulaFor(context, { ...problem, to: n })
  );
  if (!general) return undefined;
  const values = new Map([[n.name, num(last)]]);
  requireWith(context, conditions, values);
  const filled = asGiven(substituteVerbatim(general.value, values));
  context.step`Up to ${n} it is ${general.value}; put in ${n} = ${num(last)}`;
  const { value, verified } = firstEqual(context, filled, [canonical(filled)], nameOfKind(problem));
  return sumAnswer(problem, value, weakerOf(verified, general.verified), general.evidence);
}

function byFractions(context: Context, problem: Accumulation, ends: Ends): Answer | undefined {
  const value = exactTotal(canonicalTerm(problem), problem.k, ends, problem.isProduct);
  if (!value || !accepted(context, checkTermByTerm(problem, ends, value))) return undefined;
  context.step`Work through the ${`${ends[1] - ends[0] + 1n}`} terms in exact fractions`;
  return sumAnswer(
    problem,
    value,
    "numeric",
    "the terms as typed, taken again with error bounds, give the same",
  );
}

function decimalsOf(context: Context, problem: Accumulation, ends: Ends): Answer | undefined {
  const simplest = { ...problem, term: asGiven(canonicalTerm(problem)) };
  const total = R.withPrecision(
    SERIES_BITS + 48,
    () => C.withSnapping(() => accumulated(simplest, ends, new Map())),
  );
  const value = numericRoot(() => total);
  if (!accepted(context, checkTermByTerm(problem, ends, value))) return undefined;
  context.step`Work through the ${`${ends[1] - ends[0] + 1n}`} terms with error bounds`;
  return sumAnswer(
    problem,
    value,
    "numeric",
    "the terms as typed, taken again with error bounds, give the same",
  );
}

/** Very many terms: smooth ones by their integral, and swinging ones as the difference of two tails. */
function byEndCorrections(
  context: Context,
  problem: Accumulation,
  [first, last]: Ends,
): Answer | undefined {
  const { isProduct, k } = problem;
  const estimate = (term: Tree, isSecond: boolean): Complex | undefined => {
    const summand = summandOf(isProduct ? verbatim.call("log", term) : term, k, first, new Map());
    const head = isSecond ? summand.head + 37 : summand.head;
    const sums = new PartialSums(summand);
    const smooth = attempt(() => byIntegrating(sums, head, last));
    if (smooth || !summand.isSettled) return smooth;
    const [whole, beyond] = [sums, new PartialSums({ ...summand, first: last + 1n })].map((own) =>
      byEpsilon(own, head)
    );
    return whole && beyond && C.sub(whole, beyond);
  };
  if (isJagged(problem.term, k)) return undefined;
  const total = R.withPrecision(SERIES_PRECISION, () => {
    const found = estimate(canonicalTerm(problem), false);
    const again = found && estimate(problem.term, true);
    if (!again || !isWithinEstimate(again, found)) return undefined;
    return asConfirmed(isProduct ? C.exp(found) : found);
  });
  if (!total) return undefined;
  context.step`Take the first terms one by one, and the rest from their integral or their tails`;
  return sumAnswer(
    problem,
    numericRoot(() => total),
    "numeric",
    "a second estimate, from other terms, agrees to 28 digits",
  );
}

export function countedAnswer(context: Context, given: Accumulation, ends: Ends): Answer {
  const count = Number(ends[1] - ends[0] + 1n);
  if (count <= 0) {
    context.note`The range is empty, as its upper bound is below its lower one`;
    return sumAnswer(given, given.isProduct ? ONE : ZERO, "exact", "there are no terms");
  }
  const hasLists = /\{(list|matrix)/.test(given.term.key) && !hasOperations(given.term);
  if (count <= FEW_TERMS || (hasLists && count <= MOST_WRITTEN_TERMS)) {
    return writtenOut(context, given, ends);
  }
  const problem = context.tentatively(() => withTermResolved(context, given));
  if (!problem || !isScalar(problem.term)) {
    if (count <= MOST_WRITTEN_TERMS) return writtenOut(context, given, ends);
    throw new TooLarge(
      `A term that must be worked out afresh each time may be taken up to ${MOST_WRITTEN_TERMS} times, not ${count}`,
    );
  }
  requireTerms(context, problem);
  const isNumeric = isConstant(substituteVerbatim(problem.term, new Map([[problem.k.name, ONE]])));
  const isShort = ({ value }: Answer): boolean => !isNumeric || value.size <= MOST_USEFUL_SIZE;
  const ways: [
    isOpen: boolean,
    way: (context: Context, problem: Accumulation, ends: Ends) => Answer | undefined,
  ][] = [
    [isNumeric && count <= MOST_WRITTEN_TERMS, byFractions],
    [true, byFormula],
    [count <= (isNumeric ? MOST_USEFUL_SIZE : MOST_WRITTEN_TERMS), writtenOut],
    [isNumeric && count > MOST_WRITTEN_TERMS && count <= MOST_EXACT_TERMS, byFractions],
    [isNumeric && count > MOST_WRITTEN_TERMS, byEndCorrections],
    [isNumeric && count <= MOST_DECIMAL_TERMS, decimalsOf],
  ];
  for (const [isOpen, way] of ways) {
    const answer = isOpen && context.tentatively(() => {
      const own = way(context, problem, ends);
      return own && isShort(own) ? own : undefined;
    });
    if (answer) return answer;
  }
  if (count <= MOST_WRITTEN_TERMS) return writtenOut(context, problem, ends);
  throw new TooLarge(
    `No closed form was found, and ${
      ends[1] - ends[0] + 1n
    } such terms are too many to take one by one: the limits are ${MOST_EXACT_TERMS} fractions, ${MOST_DECIMAL_TERMS} other numbers and ${MOST_WRITTEN_TERMS} expressions`,
  );
}
