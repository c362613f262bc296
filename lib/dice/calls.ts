// Faults in how a program's functions call one another.
import { childrenOf } from "./nodes.ts";
import { errorAt } from "./scanner.ts";
import type { Binding, Node, Program, Routine } from "./tree.ts";

/** The functions and names that working out a node can come to. */
function reachedFrom(node: Node, reached = new Set<Binding>()): Set<Binding> {
  if (node.kind === "name") reached.add(node.binding);
  if (node.kind === "call" && !reached.has(node.routine)) {
    reachedFrom(node.routine.body, reached.add(node.routine));
  }
  for (const child of childrenOf(node)) reachedFrom(child, reached);
  return reached;
}

function canEnd(node: Node, ending: Set<Routine>): boolean {
  const ends = (part: Node): boolean => canEnd(part, ending);
  if (node.kind === "branch") {
    return ends(node.condition) && (ends(node.ifTrue) || ends(node.ifFalse));
  }
  if (node.kind === "logic") return ends(node.operands[0]);
  if (node.kind === "call" && !ending.has(node.routine)) return false;
  if (node.kind === "group") {
    return node.members.every(({ node, rolledTimes }) => ends(rolledTimes ?? node));
  }
  return childrenOf(node).every(ends);
}

function checkEnding({ routines, source }: Program): void {
  const ending = new Set<Routine>();
  for (let before = -1; before < ending.size;) {
    before = ending.size;
    for (const routine of routines) if (canEnd(routine.body, ending)) ending.add(routine);
  }
  const endless = routines.find((routine) => routine.isRecursive && !ending.has(routine));
  if (!endless) return;
  const advice = "give it a way out, as in f(n) = if n == 0 then 0 else d6 + f(n - 1)";
  throw errorAt(source, endless.start, `"${endless.name}" calls itself without end`, advice);
}

function checkArguments(node: Node, program: Program): void {
  if (node.kind === "call" && node.operands.length !== node.routine.parameters.length) {
    const { name, parameters } = node.routine;
    const cause = `"${name}" takes ${parameters.length} argument${
      parameters.length === 1 ? "" : "s"
    }`;
    const advice = `write ${name}(${parameters.map((one) => one.name).join(", ")})`;
    throw errorAt(program.source, node.start, `${cause}, not ${node.operands.length},`, advice);
  }
  for (const child of childrenOf(node)) checkArguments(child, program);
}

/** Refuses calls that cannot work, and marks the functions that call themselves. */
export function checkCalls(program: Program): void {
  const { source, definitions, routines, results } = program;
  const statements = [...definitions, ...results].map(({ node }) => node);
  for (const node of [...statements, ...routines.map(({ body }) => body)]) {
    checkArguments(node, program);
  }
  if (routines.length === 0) return;

  for (const routine of routines) routine.isRecursive = reachedFrom(routine.body).has(routine);
  checkEnding(program);
  const called = statements.reduce((all, node) => reachedFrom(node, all), new Set<Binding>());
  for (const { name, start } of routines.filter((routine) => !called.has(routine))) {
    throw errorAt(source, start, `"${name}" is defined and never used`, "call it or remove it");
  }
  definitions.forEach(({ name, node }, i) => {
    const reached = reachedFrom(node);
    const later = definitions.slice(i).find((definition) => reached.has(definition));
    if (!later) return;
    const cause = `"${name}" calls a function that reads "${later.name}" before that is rolled,`;
    throw errorAt(
      source,
      node.start,
      cause,
      `define ${later.name} first, or pass it as an argument`,
    );
  });
}
