import type { SeededChance } from "../dice/chance.ts";
import { traceText } from "../dice/print.ts";
import { Roller } from "../dice/roller.ts";
import { termsOf } from "../dice/terms.ts";
import type { Node } from "../dice/tree.ts";
import { compile } from "../dice/validate.ts";
import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { Engine } from "../probability/engine.ts";
import { massOf, where } from "../probability/weights.ts";
import type { Seed } from "../random/generator.ts";

const MAX_NUMBER = 1_000_000;

/** What every roll of a d20 takes. */
export interface D20Options {
  /** Rolls twice and takes the higher. With disadvantage too, one die is rolled. */
  advantage?: boolean;
  /** Rolls twice and takes the lower. */
  disadvantage?: boolean;
  /** Repeats an earlier roll. Left out, a fresh seed is made. */
  seed?: Seed;
}

/** What every roll of a d20 gives. */
export interface D20Roll {
  /** The d20, or both under advantage or disadvantage. */
  rolls: number[];
  /** The one that counts. */
  natural: number;
  /** That die plus the bonus. */
  total: number;
  /** One line for a player to read. */
  text: string;
  /** Pass this back to get the same roll. */
  seed: Seed;
  /** How anything doubtful was read. */
  notes?: string[];
}

/** Refuses a number that is not whole or not within its limits. */
export function checkWhole(
  name: string,
  value: number,
  least = -MAX_NUMBER,
  most = MAX_NUMBER,
): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new ReckonerError(
    `The ${name} must be a whole number from ${least} to ${most}, not ${value}`,
  );
}

/** A d20 with any advantage, which both rolls and gives its odds. */
export class D20 {
  readonly notes: string[] = [];
  readonly #node: Node;

  constructor({ advantage = false, disadvantage = false }: D20Options) {
    this.#node = compile("d20").results[0].node;
    if (advantage && disadvantage) {
      this.notes.push("Advantage and disadvantage cancel, so one die is rolled");
    } else if (advantage || disadvantage) this.#node.advantage = advantage ? "adv" : "dis";
  }

  roll(chance: SeededChance, bonus: number): Omit<D20Roll, "seed"> {
    const trace = new Roller(chance, true).roll(this.#node);
    const natural = trace.value as number;
    const total = natural + bonus;
    const added = bonus === 0 ? "" : ` ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}`;
    return {
      rolls: termsOf(trace, true)[0].rolls!,
      natural,
      total,
      text: `${traceText(trace, true)}${added} = ${total}`,
    };
  }

  /** The chance of a natural roll that `accept` takes. */
  chanceOf(accept: (natural: number) => boolean): Rational {
    const table = new Engine({ depth: 0 }).weigh(this.#node);
    return Rational.of(massOf(where(table, accept)), table.total);
  }
}
