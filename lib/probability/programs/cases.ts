import { gcd } from "../../numbers/integers.ts";
import type { Budget } from "../budget.ts";
import { commonTotal, endsAmong, mix, Tally, type Weights } from "../weights.ts";

/** Alternatives, each with a weight out of `total`. Those that were cut are missing. */
export type Cases<Case> = Weights<Case>;

/** Thrown when every way for something to come out has been cut. */
export const ALL_CUT: Error = new Error("Every way to roll was cut");

export function onlyCase<Case>(outcome: Case): Cases<Case> {
  return { outcomes: [outcome], weights: [1n], total: 1n };
}

/** The result of some work, or undefined if all of it is cut. */
export function unlessCut<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error !== ALL_CUT) throw error;
  }
}

/** Works out each case, and leaves out those that are wholly cut. */
export function mapCases<Case, Result>(
  cases: Cases<Case>,
  work: (one: Case, index: number) => Result,
): Cases<Result> {
  const [outcomes, weights]: [Result[], bigint[]] = [[], []];
  for (let i = 0; i < cases.outcomes.length; i++) {
    try {
      outcomes.push(work(cases.outcomes[i], i));
      weights.push(cases.weights[i]);
    } catch (error) {
      if (error !== ALL_CUT) throw error;
    }
  }
  if (outcomes.length === 0) throw ALL_CUT;
  return { outcomes, weights, total: cases.total };
}

/** The cost of making one case, beyond its arithmetic. It covers the memory that the case holds. */
export const CASE_COST = 500;

/** Every choice of one case from each list. */
export function productOf<Case>(lists: Cases<Case>[], budget: Budget): Cases<Case[]> {
  const size = lists.reduce((product, { outcomes }) => product * outcomes.length, 1);
  budget.spendOnCases(size, CASE_COST);
  if (lists.length === 1) return { ...lists[0], outcomes: lists[0].outcomes.map((one) => [one]) };
  let product = onlyCase<Case[]>([]);
  for (const list of lists) {
    const [outcomes, weights]: [Case[][], bigint[]] = [[], []];
    for (let i = 0; i < product.outcomes.length; i++) {
      for (let j = 0; j < list.outcomes.length; j++) {
        outcomes.push([...product.outcomes[i], list.outcomes[j]]);
        weights.push(product.weights[i] * list.weights[j]);
      }
    }
    product = { outcomes, weights, total: product.total * list.total };
  }
  return product;
}

/** The cases of cases, over one total. */
export function flatten<Case>(outer: Cases<Cases<Case>>, budget: Budget): Cases<Case> {
  if (outer.total === 1n) return outer.outcomes[0];
  const common = commonTotal(outer.outcomes, budget);
  const [outcomes, weights]: [Case[], bigint[]] = [[], []];
  outer.outcomes.forEach((inner, i) => {
    budget.spendOnProducts(inner.outcomes.length, outer.total, common);
    const factor = outer.weights[i] * (common / inner.total);
    for (let j = 0; j < inner.outcomes.length; j++) {
      outcomes.push(inner.outcomes[j]);
      weights.push(inner.weights[j] * factor);
    }
  });
  return { outcomes, weights, total: outer.total * common };
}

/** Joins the cases that have the same key. */
export function merged<Case>(cases: Cases<Case>, keyOf: (one: Case) => unknown): Cases<Case> {
  if (cases.outcomes.length === 1) return cases;
  const places = new Map<unknown, number>();
  const [outcomes, weights]: [Case[], bigint[]] = [[], []];
  cases.outcomes.forEach((one, i) => {
    const key = keyOf(one);
    const place = places.get(key);
    if (place !== undefined) weights[place] += cases.weights[i];
    else {
      places.set(key, outcomes.push(one) - 1);
      weights.push(cases.weights[i]);
    }
  });
  return { outcomes, weights, total: cases.total };
}

/** The same chances in smaller numbers, which keeps all that is made from them small. */
export function reduced<Case>(cases: Cases<Case>): Cases<Case> {
  const { outcomes, weights, total } = cases;
  let common = total;
  for (let i = 0; i < weights.length && common > 1n; i++) common = gcd(common, weights[i]);
  if (common === 1n) return cases;
  return { outcomes, weights: weights.map((weight) => weight / common), total: total / common };
}

/** The table of numbers that come in any order, and perhaps more than once. */
export function tableOf({ outcomes, weights, total }: Cases<number>): Weights {
  const [low, high] = endsAmong(outcomes);
  const tally = new Tally(low, high, outcomes.length);
  for (let i = 0; i < outcomes.length; i++) tally.add(outcomes[i], weights[i]);
  return tally.finish(total);
}

/** The table of something that goes by one of several tables. */
export function mixCases(cases: Cases<Weights>, budget: Budget): Weights {
  if (cases.total === 1n) return cases.outcomes[0];
  if (cases.outcomes.every(({ total }) => total === 1n)) {
    return tableOf({ ...cases, outcomes: cases.outcomes.map(({ outcomes }) => outcomes[0]) });
  }
  const distinct = reduced(
    merged(cases, (table) => table.total === 1n ? table.outcomes[0] : table),
  );
  return mix(distinct.outcomes, distinct.weights, distinct.total, budget);
}
