import { printBare } from "./print.ts";
import { poolText, throwText, valueText } from "./trace_text.ts";
import type { Die, Trace } from "./roller.ts";
import { isRank, score } from "./rules.ts";
import { excerpt } from "./scanner.ts";
import { isComparator, rollsAfresh } from "./nodes.ts";
import type { Modifiers, Operation, Selection, Value } from "./tree.ts";

function listed(values: Value[]): string {
  return values.length > 0 ? values.join(", ") : "none";
}

function operand(value: Value): string {
  return /^\d+$/.test(String(value)) ? String(value) : `(${value})`;
}

function selectionStep(selection: Selection, pool: Die[]): string {
  const which = isRank(selection)
    ? `the ${selection.end} ${selection.amount}`
    : `those ${selection.written}`;
  const dropped = pool.filter(({ droppedBy }) => droppedBy === selection);
  const verb = selection.keep ? "Keep" : "Drop";
  return `${verb} ${which}: dropped ${listed(dropped.map(({ value }) => value))}`;
}

function throwSteps(pool: Die[], modifiers: Modifiers, name: string): string[] {
  const { explosion } = modifiers;
  const throws = pool.flatMap((die) => die.throws);
  const first = throws.filter(({ extra }) => !extra);
  const steps = [
    `Roll ${name}: ${listed(first.map(({ face, replaced }) => replaced?.[0] ?? face))}`,
  ];
  for (const { face, replaced = [] } of first) {
    if (replaced.length > 0) steps.push(`Reroll ${[...replaced, face].join(" → ")}`);
  }
  steps.push(...explosion?.after.map((selection) => selectionStep(selection, pool)) ?? []);
  throws.forEach(({ face, exploded }, i) => {
    if (!exploded) return;
    steps.push(
      `${face} explodes: roll ${throwText({ ...throws[i + 1], exploded: false }, modifiers)}`,
    );
  });
  for (const { throws, unclamped, value } of pool) {
    if (throws.length > 1) {
      steps.push(`Compound ${throws.length} rolls into one die of ${unclamped}`);
    }
    if (value !== unclamped) {
      steps.push(`${value > unclamped ? "Raise" : "Lower"} ${unclamped} to ${value}`);
    }
  }
  return steps;
}

function totalSteps(
  { pool = [], value }: Trace,
  modifiers: Modifiers,
  later: Set<Selection>,
): string[] {
  const { selections, clauses } = modifiers;
  const steps = selections.map((selection) => selectionStep(selection, pool));
  const kept = pool.filter(({ droppedBy }) => !droppedBy || later.has(droppedBy));
  if (clauses.length > 0) {
    const scores = kept.map((die) => `${die.value} scores ${score(clauses, die.value)}`);
    steps.push(`Count: ${scores.join(", ") || "no dice"}; ${value} in all`);
  } else if (kept.length > 1) {
    steps.push(`Add the dice: ${kept.map((die) => operand(die.value)).join(" + ")} = ${value}`);
  }
  return steps;
}

function operationStep(
  { operator, exact }: Operation,
  { parts, value }: Trace,
): string | undefined {
  const values = parts.map((part) => part.value);
  if (operator === "bracket") return undefined;
  if (operator === "negate") {
    return parts[0].node.kind === "constant" ? undefined : `-${operand(values[0])} = ${value}`;
  }
  if (operator[0] >= "a") return `${operator}(${values.join(", ")}) = ${value}`;
  const statement = parts.map((part) => part.words ? valueText(part) : operand(part.value)).join(
    ` ${operator} `,
  );
  if (isComparator(operator)) return `Check ${statement}: ${value ? "passed" : "failed"}`;
  const rounds = !exact && (operator === "/" || values.some((one) => typeof one !== "number"));
  return `${statement}${rounds ? ", rounded down," : ""} = ${value}`.replace(", =", ", is");
}

/** The working of a roll, from its record. A compact roll gives subtotals in place of dice. */
export function stepsOf(trace: Trace, full: boolean, later = new Set<Selection>()): string[] {
  const { node, parts, chosen, value } = trace;
  const isPool = node.kind === "dice" || node.kind === "group";
  const name = isPool || chosen ? excerpt(printBare(node)) : "";
  const label = node.label ? ` [${node.label}]` : "";
  if ((isPool || chosen) && (!full || !rollsAfresh(node))) {
    return [
      `Roll ${name}${node.advantage ? " twice" : ""}${label}: ${
        valueText(trace)
      } (dice not listed)`,
    ];
  }
  const inner = node.kind === "group" ? new Set(trace.modifiers?.selections) : later;
  if (node.kind === "block" && !chosen) {
    return parts.flatMap((part, i) =>
      i < node.definitions.length
        ? definitionSteps(node.definitions[i].name, part, full)
        : stepsOf(part, full)
    );
  }
  const inside = node.kind === "call" && !full ? parts.slice(0, node.operands.length) : parts;
  const steps = [...trace.given ?? [], ...inside].flatMap((part) => stepsOf(part, full, inner));
  if (chosen) {
    const which = node.advantage === "adv" ? "higher" : "lower";
    return [...steps, `Take the ${which} of ${parts[0].value} and ${parts[1].value}: ${value}`];
  }
  if (node.kind === "operation") return steps.concat(operationStep(node, trace) ?? []);
  if (node.kind === "call" || node.kind === "reading") {
    return [...steps, `${excerpt(printBare(node))} = ${valueText(trace)}`];
  }
  if (node.kind !== "dice" && node.kind !== "group") return steps;
  if (node.words) return [...steps, `Roll ${name}${label}: ${poolText(trace, true)}`];
  const { pool = [], modifiers = node.modifiers } = trace;
  const start = node.kind === "dice"
    ? throwSteps(pool, modifiers, name + label)
    : [`Pool ${name}${label}: ${listed(pool.map((die) => die.value))}`];
  return steps.concat(
    start,
    totalSteps(trace, modifiers, node.kind === "dice" ? later : new Set()),
  );
}

export function definitionSteps(name: string, trace: Trace, full: boolean): string[] {
  return [...stepsOf(trace, full), `${name} = ${valueText(trace)}`];
}
