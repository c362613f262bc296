import { grouped } from "../dice/limits.ts";
import { print } from "../dice/print.ts";
import { excerpt } from "../dice/scanner.ts";
import type { Node } from "../dice/tree.ts";
import { ReckonerError } from "../errors.ts";
import { bitLength } from "../numbers/integers.ts";

// Costs are rough nanoseconds, fitted to V8 on one core. They are counted and never timed, so an
// expression is answered or refused alike on every machine.

const ALLOWANCE = 2e9;
/** For one table. A step holds a few at once, which keeps a call under about 500 MB. */
const MAX_TABLE_BYTES = 170e6;

/** The exact odds would take too long or too much memory. */
export class TooLarge extends ReckonerError {}

/** Work that holds up other callers for no longer than a roll's own journey does. */
const LIGHT_ALLOWANCE = 2e7;

/** Ends a try under {@link unlessHeavy}. It is no refusal, so nothing on the way catches it. */
class Heavy extends Error {}

/** Told the cost of each step before it starts, over all the budgets that some work makes. */
let watcher: ((cost: number) => void) | undefined;

/** Runs synchronous work. `watch` is called before each step of its odds, and may throw to end it. */
export function watched<Result>(watch: (cost: number) => void, work: () => Result): Result {
  const outer = watcher;
  watcher = watch;
  try {
    return work();
  } finally {
    watcher = outer;
  }
}

/**
 * The result of synchronous work, or undefined as soon as its odds would take more than about 20
 * ms. The caller can then do the same work where it blocks nobody.
 */
export function unlessHeavy<Result>(work: () => Result): Result | undefined {
  let left = LIGHT_ALLOWANCE;
  try {
    return watched((cost) => {
      if ((left -= cost) < 0) throw new Heavy();
    }, work);
  } catch (error) {
    if (!(error instanceof Heavy)) throw error;
  }
}

/** The cost of adding two numbers of this size, or of scaling one by a small number. */
export function addCost(bits: number): number {
  return 30 + bits / 30;
}

/** Long multiplication gives way to Karatsuba's, Toom's and then Fourier's method. */
export function multiplyCost(aBits: number, bBits: number): number {
  const [short, long] = [Math.min(aBits, bBits) / 64 + 1, Math.max(aBits, bBits) / 64 + 1];
  return 30 + long * Math.min(1 + 1.2 * short, 9 * Math.sqrt(short), 42 * Math.log2(short + 2));
}

function roughly(amount: number): string {
  return amount < 1e9
    ? `about ${grouped(Math.ceil(Number(amount.toPrecision(2))))}`
    : "over a billion";
}

/** The work that one call may do. Each step is charged before it starts. */
export class Budget {
  /** The part of the expression that is being worked out, for the refusal to name. */
  subject?: Node;
  #spent: number;
  /** The ways for pools to fall that have been followed. */
  #ways = 0;
  /** The most cases that a program has had at once, which is the size that its refusal gives. */
  #mostCases = 0;

  /** `share` is how much of a full allowance it has. */
  constructor(share = 1) {
    this.#spent = ALLOWANCE * (1 - share);
  }

  get spent(): number {
    return this.#spent;
  }

  /** Refuses if work of this cost would not fit. `size` says what makes it large. */
  foresee(cost: number, size: () => string): void {
    if (this.#spent + cost <= ALLOWANCE) return;
    const name = this.subject ? excerpt(print(this.subject)) : "the expression";
    throw new TooLarge(
      `The exact odds of ${name} are too large to work out in about two seconds and 500 MB ` +
        `(${size()})`,
    );
  }

  spend(cost: number, size: () => string): void {
    this.foresee(cost, size);
    watcher?.(cost);
    this.#spent += cost;
  }

  /**
   * Charges for a step that makes a table of so many totals, with weights of so many bits.
   * `copies` is how many times over it holds them.
   */
  spendOnTable(cost: number, totals: number, bits: number, copies = 1): void {
    this.foreseeTable(cost, totals, bits, copies);
    watcher?.(cost);
    this.#spent += cost;
  }

  foreseeTable(cost: number, totals: number, bits: number, copies = 1): void {
    const fits = totals * (copies * bits / 8 + 64) <= MAX_TABLE_BYTES;
    if (fits && this.#spent + cost <= ALLOWANCE) return;
    const digits = bits > 100 ? `, with weights of ${roughly(bits * Math.log10(2))} digits` : "";
    this.foresee(Infinity, () => `${roughly(totals)} totals${digits}`);
  }

  /**
   * Works out cases that come in ascending order of size. The largest goes first, and its cost
   * foretells that of the others, so that a refusal comes early.
   */
  mapCases<Result>(cases: number[], work: (size: number) => Result): Result[] {
    const results: Result[] = [];
    for (let i = cases.length - 1; i >= 0; i--) {
      const before = this.#spent;
      results.push(work(cases[i]));
      this.foresee(
        (this.#spent - before) * i / 4,
        () => `${roughly(cases.length)} cases of count or sides`,
      );
    }
    return results.reverse();
  }

  /** Charges for some of the cases of a program's names, of which there are `all` at present. */
  spendOnCases(cases: number, costEach: number, all = cases): void {
    this.foreseeCases(cases, costEach, all);
    watcher?.(cases * costEach);
    this.#spent += cases * costEach;
  }

  foreseeCases(cases: number, costEach: number, all: number): void {
    this.#mostCases = Math.max(this.#mostCases, all, cases);
    if (this.#spent + cases * costEach <= ALLOWANCE) return;
    this.foresee(Infinity, () => `${roughly(this.#mostCases)} cases of its names and calls`);
  }

  /** Charges for so many cases, each with a weight as large as the product of two totals. */
  spendOnProducts(cases: number, a: bigint, b: bigint): void {
    const [aBits, bBits] = [bitLength(a), bitLength(b)];
    this.spendOnCases(cases, 200 + multiplyCost(aBits, bBits) + (aBits + bBits) / 2);
  }

  /** Charges for following so many ways in which a pool can fall. */
  spendOnWays(ways: number, costEach: number): void {
    this.foreseeWays(ways, costEach);
    watcher?.(ways * costEach);
    this.#spent += ways * costEach;
    this.#ways += ways;
  }

  foreseeWays(ways: number, costEach: number): void {
    if (this.#spent + ways * costEach <= ALLOWANCE) return;
    this.foresee(
      Infinity,
      () => `its pool has ${roughly(this.#ways + ways)} ways to fall, or more`,
    );
  }
}

/** The result of some work, or undefined if it is refused as too large. */
export function unlessTooLarge<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
  }
}
