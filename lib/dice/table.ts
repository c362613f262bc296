// Rolls the dice that stand in the entries of a table, such as "2d6 gold".
import { inArgument, ReckonerError } from "../errors.ts";
import { type Choice, type ChoiceOptions, chooseWith } from "../random/choice.ts";
import { createGenerator, freshSeed } from "../random/generator.ts";
import { notesField } from "../text/notes.ts";
import { SeededChance } from "./chance.ts";
import { grouped, MAX_DICE } from "./limits.ts";
import { compileForRoll } from "./plain.ts";
import { rollProgram, statementLines } from "./roll_program.ts";
import { excerpt } from "./scanner.ts";
import { located } from "./settle.ts";
import { traceText, valueText } from "./trace_text.ts";
import type { CheckedProgram } from "./validate.ts";

/** What {@link rollOnTable} picked and rolled. */
export interface TableRoll<Item> extends Choice<Item> {
  /** Each pick, with a total in place of each of its rolls. */
  rolled: (Item | string)[];
  /** The dice of each pick, for a player to read; empty if it has none. */
  rolls: string[];
}

/** Different rolls in one table. Each is read before anything is picked. */
const MAX_EXPRESSIONS = 1000;
/** In the accounts of all the picks. */
const MAX_ACCOUNT_LENGTH = 1_000_000;

/** Dice, with any modifiers that are joined to them and end in a number. */
const DICE = String.raw`\d*d(?:\d+|%|f\b)(?:(?!x\d)[a-z]{1,3}[<>=]{0,2}\d+)*`;
const NUMBER = String.raw`\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?`;
/** A sign that has a space only before it belongs to what follows, as in "1d4 +1 arrows". */
const OPERATOR = String.raw`[-+−] ?| [-+−] | ?[*×x/] ?`;
const INLINE = new RegExp(
  String.raw`\[\[([^\n]{1,1000}?)\]\](?!\])|(?<![\p{L}\p{N}])(?:(?:${NUMBER})(?:${OPERATOR}))?` +
    String.raw`${DICE}(?:(?:${OPERATOR})(?:${DICE}|${NUMBER}))*`,
  "giu",
);

/** Tables multiply with `x`, and write a thousand with a comma. */
function notationOf(found: string, bracketed?: string): string {
  return bracketed ?? found.replace(/x(?= ?[\dd])/gi, "*").replaceAll(",", "");
}

/** Reads every roll in a table, so that a fault in it never depends on what is picked. */
function programsIn(items: readonly unknown[], notes: Set<string>): Map<string, CheckedProgram> {
  const programs = new Map<string, CheckedProgram>();
  items.forEach((item, i) => {
    if (typeof item === "object") notes.add("Dice are rolled only in items that are text");
    if (typeof item !== "string") return;
    for (const { 0: found, 1: bracketed, index } of item.matchAll(INLINE)) {
      const next = /^( [-+−]\d+|!)/.exec(item.slice(index + found.length))?.[0];
      if (next && !bracketed) {
        const whole = excerpt(found + next);
        notes.add(
          `In "${whole}" only ${excerpt(found)} is rolled; to roll it all write [[${whole}]]`,
        );
      }
      if (programs.has(found)) continue;
      if (programs.size === MAX_EXPRESSIONS) {
        throw new ReckonerError(
          `A table holds at most ${grouped(MAX_EXPRESSIONS)} different rolls`,
        );
      }
      const program = inArgument(
        `item ${i + 1}`,
        () => compileForRoll(notationOf(found, bracketed)),
      );
      if (program.several) {
        throw new ReckonerError(
          `In item ${i + 1}: give each roll its own [[ ]], or add them with +`,
        );
      }
      programs.set(found, program);
    }
  });
  if (programs.size === 0) notes.add("No item holds dice to roll");
  return programs;
}

/**
 * Picks as {@link randomChoice} does, and then rolls the dice in each pick. Sums and products of
 * dice are found in the text; any other expression goes in double brackets, as in `[[2d6!]]`.
 *
 * @example
 * ```ts
 * import { rollOnTable } from "@reckoner/mcp";
 * import { match } from "node:assert/strict";
 *
 * const { rolled } = rollOnTable(["2d6 x 10 gold", "1d4+1 gems"], { weights: [1, 0] });
 * match(rolled[0], /^\d+0 gold$/);
 * ```
 */
export function rollOnTable<Item>(
  items: readonly Item[],
  options: ChoiceOptions = {},
): TableRoll<Item> {
  const { seed = freshSeed() } = options;
  const notes = new Set<string>();
  const programs = programsIn(items, notes);
  const chance = new SeededChance(createGenerator(seed));
  const { values, indices, notes: ofChoice = [] } = chooseWith(chance.generator, items, {
    ...options,
    seed,
  });
  const accounts = values.map((): string[] => []);
  let [length, count] = [0, 0];
  const rollOne = (program: CheckedProgram, account: string[]): string => {
    const { definitions, results: [result], full } = located(
      program.source,
      () => rollProgram(program, chance),
    );
    const [lines, total] = [
      [...definitions, result].flatMap((one) => statementLines(one, full)),
      valueText(result.trace),
    ];
    const text = [...lines, `${traceText(result.trace, full)} = ${total}`].join("; ");
    account.push(text);
    if ((length += text.length) > MAX_ACCOUNT_LENGTH || ++count > MAX_DICE) {
      throw new ReckonerError("The picks hold too many rolls: pick fewer");
    }
    for (const note of program.notes) notes.add(note);
    return total;
  };
  const rolled = values.map((value, i) =>
    typeof value !== "string" ? value : value.replace(INLINE, (found) => {
      const program = programs.get(found);
      return program ? rollOne(program, accounts[i]) : found;
    })
  );
  const rolls = accounts.map((account) => account.join("; "));
  return { values, indices, rolled, rolls, seed, ...notesField([...ofChoice, ...notes]) };
}
