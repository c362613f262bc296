import { constantOf } from "../dice/arithmetic.ts";
import type { SeededChance } from "../dice/chance.ts";
import { MAX_LABEL } from "../dice/limits.ts";
import { addendsOf, isCheck } from "../dice/nodes.ts";
import type { Variables } from "../dice/parser.ts";
import { print } from "../dice/print.ts";
import { rollProgram } from "../dice/roll_program.ts";
import type { Trace } from "../dice/roller.ts";
import { located } from "../dice/settle.ts";
import { termsOf } from "../dice/terms.ts";
import { traceText } from "../dice/trace_text.ts";
import { type CheckedProgram, compile } from "../dice/validate.ts";
import { inArgument, ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { weighResult } from "../probability/analysis.ts";
import type { Budget } from "../probability/budget.ts";
import { massOf, type Weights, where } from "../probability/weights.ts";
import type { Seed } from "../random/generator.ts";
import { compileTotal } from "./damage_plan.ts";

const MAX_NUMBER = 1_000_000;
/** Attacks or targets in one call. */
export const MAX_ROLLS = 100;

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
  /** The d20, or all of them under advantage or disadvantage. */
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

/** `Aria: ` for a name, and nothing for none. */
export function prefixOf(name = ""): string {
  if (name.length > MAX_LABEL) {
    throw new ReckonerError(`A name or label has at most ${MAX_LABEL} characters`);
  }
  return name.trim() && `${name.trim().replace(/\s+/g, " ")}: `;
}

/** A bonus as a number, or as tidy notation if it holds dice. */
function readBonus(what: string, bonus: number | string, notes: Set<string>): number | string {
  if (typeof bonus !== "string") {
    checkWhole(what, bonus);
    return bonus;
  }
  if (/^\s*[-+]?[\d.]+\s*$/.test(bonus)) return readBonus(what, Number(bonus), notes);
  const program = inArgument(`the ${what}`, () => compileTotal(bonus, "A bonus", "5+1d4"));
  const [{ node }] = program.results;
  const value = constantOf(node);
  if (typeof value === "number") return readBonus(what, value, notes);
  const hasD20 = addendsOf(node).some(({ node }) => node.kind === "dice" && node.die === "d20");
  if (hasD20 || isCheck(node)) {
    throw new ReckonerError(`The ${what} is only what is added to the d20, such as 5 or 5+1d4`);
  }
  for (const note of program.notes) notes.add(note);
  return print(node);
}

function dieOf(options: D20Options & { elvenAccuracy?: boolean }, notes: Set<string>): string {
  const { advantage = false, disadvantage = false, elvenAccuracy } = options;
  if (advantage && disadvantage) {
    notes.add("Advantage and disadvantage cancel, so one die is rolled");
  }
  if (advantage && !disadvantage) return elvenAccuracy ? "3d20kh1" : "1d20adv";
  if (elvenAccuracy) notes.add("Elven accuracy acts only with advantage");
  return disadvantage && !advantage ? "1d20dis" : "1d20";
}

function addedText(bonus: Trace): string {
  const text = bonus.node.kind === "constant" ? String(bonus.value) : traceText(bonus, true);
  if (text === "0") return "";
  return text[0] === "-" ? ` - ${text.slice(1)}` : ` + ${text}`;
}

/** What a d20 test is made of. */
export interface TestRule {
  /** A dice program over `natural`, `total` and `variables`, which comes to a word. */
  rule: string;
  variables: Variables;
  bonus: number | string;
  /** What a refusal calls the bonus. */
  bonusName: string;
}

/** A d20, a bonus and a rule, as one dice program that both rolls and gives its odds. */
export class D20Test<Outcome extends string> {
  readonly #program: CheckedProgram;
  #table?: Weights;

  constructor(
    { rule, variables, bonus, bonusName }: TestRule,
    options: D20Options & { elvenAccuracy?: boolean },
    readonly notes: Set<string>,
  ) {
    const added = readBonus(bonusName, bonus, notes);
    this.#program = compile(
      `natural = ${dieOf(options, notes)}; bonus = ${added}; total = natural + bonus; ${rule}`,
      variables,
    );
  }

  roll(chance: SeededChance): Omit<D20Roll, "seed"> & { outcome: Outcome } {
    const program = this.#program;
    const { definitions, results } = located(program.source, () => rollProgram(program, chance));
    const [natural, bonus, total] = definitions.slice(-3).map(({ trace }) => trace);
    return {
      outcome: program.words.show(+results[0].trace.value) as Outcome,
      rolls: termsOf(natural, true)[0].rolls ?? [],
      natural: +natural.value,
      total: +total.value,
      text: `${traceText(natural, true)}${addedText(bonus)} = ${total.value}`,
    };
  }

  chanceOf(outcome: Outcome, budget: Budget): Rational {
    const program = this.#program;
    if (!this.#table) {
      const { table, truncation } = weighResult(program, program.results[0].node, { budget });
      if (truncation) this.notes.add("The odds leave out explosion chains rarer than 1 in 10^12");
      this.#table = table;
    }
    const ways = massOf(where(this.#table, (code) => code === program.words.find(outcome)));
    return Rational.of(ways, this.#table.total);
  }
}
