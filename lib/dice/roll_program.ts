import { DIVISION_NOTE } from "./arithmetic.ts";
import type { SeededChance } from "./chance.ts";
import { ProgramRoller, type RecursiveCall } from "./program_roller.ts";
import { Roller, type Trace } from "./roller.ts";
import { definitionText, valueText, withValue } from "./trace_text.ts";
import type { Result } from "./tree.ts";
import type { CheckedProgram } from "./validate.ts";

/** With more dice than this, `auto` leaves the rolls out. */
const MOST_DICE_SHOWN = 100;
/** Calls can make a long account out of few dice, so `auto` looks at a program's steps too. */
const MOST_STEPS_SHOWN = 2000;
/** Past this many steps even `full` would give megabytes of text. */
const MOST_STEPS_LISTED = 20_000;

export type Detail = "auto" | "full" | "compact";

/** How one definition or result was rolled. */
export interface Statement {
  /** Set for a definition. */
  defines?: string;
  trace: Trace;
  calls: RecursiveCall[];
  dice: number;
}

export interface Rolled {
  definitions: Statement[];
  results: (Statement & { result: Result })[];
  /** Whether the dice are to be listed. */
  full: boolean;
}

/** Rolls a program's definitions, and then each of its results in turn. */
export function rollProgram(
  program: CheckedProgram,
  chance: SeededChance,
  detail: Detail = "auto",
): Rolled {
  const fits = (dice: number): boolean =>
    detail === "full" || (detail === "auto" && dice <= MOST_DICE_SHOWN);
  const isPlain = program.isClosed && program.definitions.length === 0;
  const runner = isPlain ? undefined : new ProgramRoller(chance, program.words);
  const roller = runner ?? new Roller(chance, fits(program.leastDice));
  const start = chance.dice;
  let [diceBefore, callsBefore] = [start, 0];
  const statementOf = (trace: Trace): Statement => {
    const calls = runner?.recursiveCalls.slice(callsBefore) ?? [];
    const dice = chance.dice - diceBefore;
    [diceBefore, callsBefore] = [chance.dice, callsBefore + calls.length];
    return { trace, calls, dice };
  };
  const definitions = runner
    ? program.definitions.map((one) => ({ defines: one.name, ...statementOf(runner.define(one)) }))
    : [];
  const results: Rolled["results"] = [];
  for (const result of program.results) {
    for (let i = 0; i < result.times; i++) {
      const { trace, calls, dice } = statementOf(roller.roll(result.node));
      results.push({ trace, calls, dice, result });
    }
  }
  if (roller.rounded) program.notes.add(DIVISION_NOTE);
  const mostSteps = detail === "full" ? MOST_STEPS_LISTED : MOST_STEPS_SHOWN;
  const isShort = (runner?.evaluations ?? 0) <= mostSteps;
  if (detail === "full" && !isShort) {
    program.notes.add("The roll has too many steps to list its dice");
  }
  return { definitions, results, full: isShort && fits(chance.dice - start) };
}

/** What a roll's text says of a statement's recursive calls and, for a definition, of its value. */
export function statementLines({ defines, trace, calls }: Statement, full: boolean): string[] {
  const lines = (full ? calls : []).map(({ call: { node, parts }, body }) => {
    const name = node.kind === "call" ? node.routine.name : "";
    return `${name}(${parts.map(valueText).join(", ")}): ${withValue(body, full, "=")}`;
  });
  return defines === undefined ? lines : [...lines, definitionText(defines, trace, full)];
}
