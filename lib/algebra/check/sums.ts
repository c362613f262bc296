/** Checks sums and products: term by term, by differences, and by numerical sums. */
import { bitLength } from "../../numbers/integers.ts";
import { refine, Undefined } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import {
  PartialSums,
  SERIES_BITS,
  SERIES_PRECISION,
  type SeriesRule,
} from "../../numerics/series_sums.ts";
import { requireWhole } from "../../numerics/whole.ts";
import { evaluate, isTrueAt, type Point, type Visitor } from "../expression/evaluate.ts";
import { isAllowed, literalOf } from "../expression/inspect.ts";
import { rulesFor, summandOf } from "../expression/summand.ts";
import { list, ONE, type Sym, sym, type Tree, type Typed } from "../expression/tree.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import {
  isConstant,
  mentions,
  parametersBeside,
  partsOfKind,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import { agree, valuationOf } from "./agreement.ts";
import { checkEqual } from "./equality.ts";
import { isProvedZero } from "./identity.ts";
import { symbolsWith } from "./probes.ts";
import { samplePoints } from "./samples.ts";
import { withStandIns } from "./stand_ins.ts";
import { type Finding, type Verdict, verdictOver } from "./verdict.ts";

/** A sum or a product as it was typed. */
export interface Accumulation {
  isProduct: boolean;
  term: Typed;
  k: Sym;
  from: Typed;
  to: Typed;
  /** The sequences in the term that were written with a subscript, as `a_k`. */
  subscripted?: readonly string[];
}

/** The sum or product from `first` to `last`, term by term. */
export function accumulated(
  { isProduct, term, k }: Accumulation,
  [first, last]: readonly bigint[],
  point: Point,
  visit?: Visitor,
): Complex {
  const [own, valued] = [new Map(point), withStandIns(term)];
  let total = isProduct ? C.ONE : C.ZERO;
  for (let index = first; index <= last; index++) {
    const value = evaluate(valued, own.set(k.name, C.integer(index)), visit);
    total = isProduct ? C.mul(total, value) : C.add(total, value);
  }
  return total;
}

/** The values tried for a symbol in a bound: a run of small ones, then two far apart. */
const BOUND_VALUES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 27];
/** The values tried for a symbol in the lower bound. */
const STARTS = [4, 3, 6, 5, 7];
const MOST_TERMS_ADDED = 800n;
const PARAMETER_TRIES = 3;

export interface Trial {
  point: Point;
  /** How many terms there are at this point. */
  count: bigint;
  finding: Finding;
}

/** Whole values for the symbols of the bounds, rising from the least that gives an empty range. */
function wholePoints({ from, to }: Accumulation): [point: Point, ends: bigint[]][] {
  const symbols = symbolsOf(from, to);
  const base = Math.max(
    0,
    ...partsOfKind(list([from, to]), "number").map(({ value }) => value.abs().toNumber()),
    ...symbols.map(({ assumed }) => assumed?.low ?? 0),
  );
  const hasStart = symbols.some((n) => !mentions(to, n));
  const starts = base > BOUND_VALUES.length / 2 ? [0, Math.floor(base) - 1] : [0];
  return starts.flatMap((start) => BOUND_VALUES.map((value) => start + value)).flatMap(
    (value, i) => {
      const start = STARTS[i % STARTS.length];
      const values = symbols.map((n, j) => {
        if (mentions(to, n)) return value + (hasStart ? start - 3 : j * (i % 3));
        return isConstant(to) ? base + 1 - value : start + (j >> 1);
      });
      if (symbols.some((n, j) => !isAllowed(n.assumed, values[j]))) return [];
      const point = new Map(symbols.map((n, j) => [n.name, C.integer(values[j])]));
      const ends = attempt(() =>
        [from, to].map((end) => requireWhole(C.withSnapping(() => evaluate(end, point))))
      );
      const isUsable = ends && ends[1] - ends[0] >= -1n && ends[1] - ends[0] < MOST_TERMS_ADDED;
      return isUsable ? [[point, ends]] : [];
    },
  );
}

function meets(conditions: readonly Tree[], point: Point): boolean {
  return conditions.every((condition) =>
    attempt(() => C.withSnapping(() => isTrueAt(condition, point)))
  );
}

/** Compares a formula with the terms themselves, at whole values of the symbols in the bounds. */
export function trialsOf(
  problem: Accumulation,
  claim: Tree,
  conditions: readonly Tree[] = [],
): Trial[] {
  const { term, k, from, to } = problem;
  const parameters = parametersBeside(k, term, claim).concat(mentions(claim, k) ? [k] : [])
    .filter((x) => !mentions(list([from, to]), x));
  const samples = samplePoints([term], parameters, () => false).take(
    parameters.length ? PARAMETER_TRIES : 1,
  ).toArray();
  return wholePoints(problem).flatMap(([whole, ends]) =>
    samples.map((sample) => new Map([...sample, ...whole])).filter((point) =>
      meets(conditions, point)
    )
      .map((point) => ({
        point,
        count: ends[1] - ends[0] + 1n,
        finding: agree(
          (visit) => accumulated(problem, ends, point, visit),
          valuationOf(withStandIns(claim), point),
        ),
      }))
  );
}

/**
 * Checks the step of an induction: one more term takes the formula from n − 1 to n, for n above
 * `least`. Undefined unless the upper bound is n plus a number and nothing else holds n.
 */
export function checkDifference(
  problem: Accumulation,
  claim: Tree,
  least: number,
): Verdict | undefined {
  const { isProduct, term, k, from, to } = problem;
  const [own, other] = symbolsOf(to);
  if (!own || other || mentions(term, own) || mentions(from, own)) return undefined;
  const n = sym(own.name, false, {
    low: least + 1,
    high: Infinity,
    includesLow: true,
    includesHigh: false,
    isInteger: true,
  });
  const at = (e: Tree, value: Tree): Typed =>
    asGiven(substituteVerbatim(e, new Map([[n.name, value]])));
  const previous = verbatim.sub(n, ONE);
  if (!isProvedZero(verbatim.sub(verbatim.sub(to, ONE), at(to, previous)))) return undefined;
  const last = asGiven(substituteVerbatim(term, new Map([[k.name, at(to, n)]])));
  const join = isProduct ? verbatim.mul : verbatim.add;
  return checkEqual(join(at(claim, previous), last), at(claim, n));
}

/** Checks a value against the terms of a range of numbers. */
export function checkTermByTerm(
  problem: Accumulation,
  ends: readonly bigint[],
  claim: Tree,
): Verdict {
  const value = literalOf(claim);
  const bits = Math.min(value ? bitLength(value.numerator) + 32 : 0, MOST_COMPARED_BITS);
  const standard = { bits: Math.max(bits, 80), least: Math.max(bits, 80) + 48, mostExtra: 0 };
  return verdictOver(
    [new Map()],
    (point) =>
      !!agree(() => accumulated(problem, ends, point), () => evaluate(claim, point), standard),
  );
}

/** A long fraction is compared to this many bits. */
const MOST_COMPARED_BITS = 400;

/** Where the closed form of a series is compared with it. */
const SERIES_POINTS = 4;
const MOST_SAMPLES = 300;

/** The numerical sum by the first rule that settles, leaving out the one that gave the answer. */
function numericalSum(
  term: Tree,
  k: Sym,
  first: bigint,
  point: Point,
  used?: SeriesRule,
): Complex | undefined {
  const summand = summandOf(term, k, first, point);
  const sums = new PartialSums(summand);
  const rules = rulesFor(term, k, summand.isSettled);
  // Where only the same rule applies, it starts from another place, and so from other terms.
  const head = used ? 2 * Math.floor(0.7 * summand.head) + 1 : summand.head;
  for (const rule of [...rules.filter((own) => own !== used), ...used ? [used] : []]) {
    const value = attempt(() => rule(sums, head), RULE_ALLOWANCE);
    if (value) return value;
  }
}

const MOST_SERIES_PRECISION = 8 * SERIES_PRECISION;
const RULE_ALLOWANCE = 4_000_000;

/** Whether a claim's value lies in the ball of an estimate, give or take what that may be out by. */
export function isWithinEstimate(estimate: Complex, claimed: Complex): boolean {
  const gap = C.sub(estimate, claimed);
  return C.size(gap) <= Math.max(C.error(gap) + 8, C.size(estimate) - SERIES_BITS + 16);
}

/** Checks the value of an infinite sum or product, at points that meet the `conditions`. */
export function checkSeriesValue(
  { isProduct, term, k }: Accumulation,
  first: bigint,
  claim: Tree,
  { conditions = [], used }: { conditions?: readonly Tree[]; used?: SeriesRule } = {},
): Verdict {
  const parameters = symbolsWith(parametersBeside(k, term), claim);
  const points = samplePoints([term, ...conditions], parameters, () => false).take(
    parameters.length ? MOST_SAMPLES : 1,
  )
    .filter((point) => meets(conditions, point)).take(SERIES_POINTS).toArray();
  const added = isProduct ? verbatim.call("log", term) : term;
  return verdictOver(
    points,
    (point) =>
      attempt(() =>
        refine(SERIES_PRECISION, MOST_SERIES_PRECISION, () => {
          const total = numericalSum(added, k, first, point, used);
          if (!total) throw new Undefined("The numerical sum does not settle");
          // Large terms that cancel leave too few bits to compare.
          if (C.error(total) > Math.max(C.size(total), 0) - SERIES_BITS + 16) return undefined;
          const claimed = C.withSnapping(() => evaluate(claim, point));
          if (C.error(claimed) > Math.max(C.size(claimed), 0) - SERIES_BITS / 2) {
            return undefined;
          }
          return isWithinEstimate(isProduct ? C.exp(total) : total, claimed);
        })
      ),
  );
}
