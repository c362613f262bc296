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

function lists(detail: Detail, dice: number): boolean {
  return detail === "full" || (detail === "auto" && dice <= MOST_DICE_SHOWN);
}

/** For results that read no name and make no call. */
function rollPlain(program: CheckedProgram, chance: SeededChance, detail: Detail): Rolled {
  const roller = new Roller(chance, lists(detail, program.leastDice));
  const start = chance.dice;
  const results: Rolled["results"] = [];
  for (const result of program.results) {
    for (let i = 0; i < result.times; i++) {
      const before = chance.dice;
      const trace = roller.roll(result.node);
      results.push({ trace, calls: [], dice: chance.dice - before, result });
    }
  }
  if (roller.rounded) program.notes.add(DIVISION_NOTE);
  return { definitions: [], results, full: lists(detail, chance.dice - start) };
}

/** Rolls a program's definitions, and then each of its results in turn. */
export function rollProgram(
  program: CheckedProgram,
  chance: SeededChance,
  detail: Detail = "auto",
): Rolled {
  if (program.isClosed && program.definitions.length === 0) {
    return rollPlain(program, chance, detail);
  }
  const roller = new ProgramRoller(chance, program.words);
  const start = chance.dice;
  let [diceBefore, callsBefore] = [start, 0];
  const statementOf = (trace: Trace): Statement => {
    const calls = roller.recursiveCalls.slice(callsBefore);
    const dice = chance.dice - diceBefore;
    [diceBefore, callsBefore] = [chance.dice, callsBefore + calls.length];
    return { trace, calls, dice };
  };
  const definitions = program.definitions.map((one) => ({
    defines: one.name,
    ...statementOf(roller.define(one)),
  }));
  const results = program.results.flatMap((result) =>
    Array.from(
      { length: result.times },
      () => ({ ...statementOf(roller.roll(result.node)), result }),
    )
  );
  if (roller.rounded) program.notes.add(DIVISION_NOTE);
  const isShort = roller.evaluations <= (detail === "full" ? MOST_STEPS_LISTED : MOST_STEPS_SHOWN);
  if (detail === "full" && !isShort) {
    program.notes.add("The roll has too many steps to list its dice");
  }
  return { definitions, results, full: isShort && lists(detail, chance.dice - start) };
}

/** What a roll's text says of a statement's recursive calls and, for a definition, of its value. */
export function statementLines({ defines, trace, calls }: Statement, full: boolean): string[] {
  const lines = (full ? calls : []).map(({ call: { node, parts }, body }) => {
    const name = node.kind === "call" ? node.routine.name : "";
    return `${name}(${parts.map(valueText).join(", ")}): ${withValue(body, full, "=")}`;
  });
  return defines === undefined ? lines : [...lines, definitionText(defines, trace, full)];
}
