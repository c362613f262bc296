import { toDouble } from "../numbers/double.ts";
import type { Rational } from "../numbers/rational.ts";
import { type Amount, QUANTITIES, type Quantity, readGiven } from "./quantities.ts";

/** Significant digits of a worked-out value in a statement or a step. */
const SHOWN_DIGITS = 10;

/** A quantity whose value is known. */
export interface Known {
  quantity: Quantity;
  /** The nearest double. */
  double: number;
  /** As it is written out: in full when it was given as a number, and otherwise rounded. */
  shown: number;
}

/** A value as it is written out when it was not given. */
export function rounded(value: number): number {
  return Number(value.toPrecision(SHOWN_DIGITS));
}

/** `= 2 s`, or `≈ 2.5 s` when digits were dropped. */
export function describeValue({ quantity, double, shown }: Known): string {
  return `${shown === double ? "=" : "≈"} ${shown} ${QUANTITIES[quantity].unit}`;
}

/** `time t = 2 s`. */
export function describe(known: Known): string {
  return `${QUANTITIES[known.quantity].name} ${known.quantity} ${describeValue(known)}`;
}

/** The values found so far. Setting one is what writes its step, so the two cannot disagree. */
export class Working {
  /** The exact values. Only those that {@link has} confirms are there. */
  readonly exact = {} as Record<Quantity, Rational>;
  readonly #known = new Map<Quantity, Known>();

  private constructor(
    readonly given: readonly Quantity[],
    readonly steps: string[],
    readonly notes: string[],
  ) {}

  /** Starts from given values. Refuses one that is no finite number or amount of its kind. */
  static from(values: Partial<Record<Quantity, Amount>>): Working {
    const entries = Object.entries(values) as [Quantity, Amount][];
    const given = entries.map(([quantity]) => quantity);
    const working = new Working(given, [], []);
    for (const [quantity, value] of entries) {
      const { amount, notes } = readGiven(quantity, value);
      working.exact[quantity] = amount;
      const { name } = QUANTITIES[quantity];
      // Adding 0 turns −0 into 0.
      const double = typeof value === "number" ? value + 0 : toDouble(amount, name);
      const known = {
        quantity,
        double,
        shown: typeof value === "number" ? double : rounded(double),
      };
      working.#known.set(quantity, known);
      if (typeof value === "number") continue;
      const reading = `The ${name} ${value.trim()} ${describeValue(known)}`;
      const isAsGiven = Number.parseFloat(value) === double;
      working.notes.push(...isAsGiven ? [] : [reading], ...notes);
    }
    working.steps.push(`Given: ${given.map((one) => describe(working.get(one))).join(", ")}`);
    return working;
  }

  /** A copy for one of several roots. Its steps and notes join these. */
  branch(): Working {
    const copy = new Working(this.given, this.steps, this.notes);
    Object.assign(copy.exact, this.exact);
    for (const [quantity, known] of this.#known) copy.#known.set(quantity, known);
    return copy;
  }

  has(quantity: Quantity): boolean {
    return this.#known.has(quantity);
  }

  get(quantity: Quantity): Known {
    return this.#known.get(quantity)!;
  }

  /** A formula with the number of each known quantity in place of its symbol. */
  withNumbers(formula: string): string {
    return formula.replace(/(?<![\w.])[A-Za-z]\w*/g, (word: string, at: number) => {
      const known = this.#known.get(word as Quantity);
      if (!known) return word;
      if (word === "theta") return `${known.shown} deg`;
      const isRaised = formula[at + word.length] === "^";
      const needsBrackets = known.shown < 0 || (isRaised && `${known.shown}`.includes("e"));
      return needsBrackets ? `(${known.shown})` : `${known.shown}`;
    });
  }

  /** Records `value`, which `formula` gave. `reason` says where the formula comes from. */
  find(quantity: Quantity, reason: string, formula: string, value: Rational): Rational {
    const double = toDouble(value, QUANTITIES[quantity].name);
    const known = { quantity, double, shown: rounded(double) };
    const numbers = formula in QUANTITIES ? "" : ` = ${this.withNumbers(formula)}`;
    this.steps.push(`${reason}: ${quantity} = ${formula}${numbers} ${describeValue(known)}`);
    this.#known.set(quantity, known);
    return this.exact[quantity] = value;
  }
}
