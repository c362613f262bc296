// Programs that are valid, but often meant as something else. Each gets one short note.
import { contains, findDice, rollsAfresh, walk } from "./nodes.ts";
import { printBare } from "./print.ts";
import { keepsOneDie } from "./rules.ts";
import type { Node, Program, Reading } from "./tree.ts";

function noteSameRoll(repeated: Node, notes: Set<string>): void {
  if (rollsAfresh(repeated)) return;
  contains(repeated, (node) => {
    if (node.kind !== "name" || !("node" in node.binding)) return false;
    const { name } = node.binding;
    notes.add(`${name} holds one roll, so each try is the same; ${name}() = … rolls afresh`);
    return true;
  });
}

function namesSeveralDice(node: Node): boolean {
  const held = node.kind === "name" && "node" in node.binding && node.binding.node;
  if (!held || (held.kind !== "dice" && held.kind !== "group")) return false;
  return !keepsOneDie(held) && held.modifiers.clauses.length === 0;
}

function noteCountAgainstPool({ reader, argument }: Reading, notes: Set<string>): void {
  if (reader !== "count" || argument?.kind !== "name" || !namesSeveralDice(argument)) return;
  const { name } = argument.binding;
  notes.add(
    `count sets each die on its left against the total of ${name}; to count ${name}, put it first`,
  );
}

/** The dice that a node reads one by one, or decides a branch by, if they are written there. */
function diceReadBy(node: Node): Node | undefined {
  if (node.kind === "reading") return node.pool.kind === "dice" ? node.pool : undefined;
  return node.kind === "branch" ? findDice(node.condition) : undefined;
}

/** For `max(3d6) - min(3d6)`, and a d20 that is written in two conditions. */
function noteDiceWrittenTwice(root: Node, notes: Set<string>): void {
  const firstRead = new Map<string, Node>();
  walk(root, (node) => {
    const dice = diceReadBy(node);
    if (dice?.kind !== "dice" || dice.modifiers.unique) return;
    const written = printBare(dice);
    const first = firstRead.get(written) ?? dice;
    firstRead.set(written, first);
    if (first === dice) return;
    notes.add(
      `Each ${written} is a roll of its own; to read one twice, name it: r = ${written}; …`,
    );
  });
}

export function noteProgram({ definitions, routines, results, notes }: Program): void {
  for (const { name, start, node } of definitions) {
    if (start >= 0 || !rollsAfresh(node)) continue;
    notes.add(
      `The variable ${name} is rolled once, for all its uses; ${name}() = … in the program rolls afresh`,
    );
  }
  for (const { node, times } of results) if (times > 1) noteSameRoll(node, notes);
  const roots = [...definitions, ...results].map(({ node }) => node);
  for (const root of [...roots, ...routines.map(({ body }) => body)]) {
    noteDiceWrittenTwice(root, notes);
    walk(root, (node) => {
      if (node.advantage) noteSameRoll(node, notes);
      if (node.kind === "reading") noteCountAgainstPool(node, notes);
      if (node.kind !== "group") return;
      for (const member of node.members) {
        if (member.times > 1 || member.rolledTimes) noteSameRoll(member.node, notes);
      }
    });
  }
}
