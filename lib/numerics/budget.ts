import { ReckonerError } from "../errors.ts";

/** The job is past a size limit or has used up its allowance of work. */
export class TooLarge extends ReckonerError {}

/** The deadline passed or the caller cancelled. No method may catch this and carry on. */
export class Interrupted extends Error {}

/** One unit is roughly one node built or one coefficient multiplied. */
const JOB_ALLOWANCE = 30_000_000;
const POLL_EVERY = 4096;

/** The work that one job has done and may still do. */
export class Budget {
  spent = 0;
  nextPoll = POLL_EVERY;

  /** The job ends early once `shouldStop` returns true. */
  constructor(readonly shouldStop: () => boolean = () => false, public ceiling = JOB_ALLOWANCE) {}
}

/**
 * Every addition of two balls or nodes counts, so the budget in force is scoped, as the precision
 * is, and not handed to each of them. Outside any job there is no ceiling.
 */
let budget = new Budget(undefined, Infinity);

/** Runs `work` with its cost counted against `own`. */
export function withBudget<T>(own: Budget, work: () => T): T {
  const outer = budget;
  budget = own;
  try {
    return work();
  } finally {
    budget = outer;
  }
}

/**
 * Counts work inside loops. Methods give up by count, not by the clock, so that a problem gets the
 * same answer on a slow machine as on a fast one.
 */
export function spend(units = 1): void {
  // Work that is refused is never done, so it costs the methods that follow nothing.
  budget.spent = Math.min(budget.spent + units, budget.ceiling + 1);
  if (budget.spent > budget.ceiling) {
    throw new TooLarge("The problem takes more work than one call may use");
  }
  if (budget.spent < budget.nextPoll) return;
  budget.nextPoll = budget.spent + POLL_EVERY;
  if (budget.shouldStop()) throw new Interrupted();
}

/** Runs a method that may refuse or run out of `allowance`, giving undefined when it does. */
export function attempt<T>(method: () => T, allowance = Infinity): T | undefined {
  const outer = budget.ceiling;
  budget.ceiling = Math.min(outer, budget.spent + allowance);
  try {
    return method();
  } catch (error) {
    if (error instanceof ReckonerError && budget.spent <= outer) return undefined;
    throw error;
  } finally {
    budget.ceiling = outer;
  }
}
