import { ReckonerError } from "../errors.ts";
import { TooLarge } from "../numerics/budget.ts";

/** What algebra refuses to go past. docs/algebra.md states these to users. */
export const LIMITS = {
  inputCharacters: 10_000,
  assumeCharacters: 1_000,
  nesting: 100,
  /** Nodes in any one expression, final or intermediate. */
  nodes: 200_000,
  /** Decimal digits in an exact whole number. */
  integerDigits: 20_000,
  expandedTerms: 10_000,
  degree: 2_000,
  /** Of a polynomial to factor, other than x^n ± 1. */
  factoredDegree: 300,
  answerCharacters: 100_000,
  shownDigits: 1_000,
  derivativeOrder: 100,
  seriesOrder: 100,
  equations: 30,
} as const;

export function allowDegree(degree: number): void {
  if (degree > LIMITS.degree) throw new TooLarge(`The degree would be more than ${LIMITS.degree}`);
}

/** What a quick try at another form may cost. */
export const FORM_ALLOWANCE = 150_000;

export function requireWholeIn(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new ReckonerError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}
