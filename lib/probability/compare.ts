import { DIVISION_NOTE } from "../dice/arithmetic.ts";
import { operation, rollsAfresh } from "../dice/nodes.ts";
import { parse, refuseUnused, type Variables } from "../dice/parser.ts";
import type { Comparator, Node } from "../dice/tree.ts";
import { type CheckedProgram, validate } from "../dice/validate.ts";
import { inArgument } from "../errors.ts";
import type { FormatOptions, Report } from "../export/report.ts";
import { Rational } from "../numbers/rational.ts";
import { type AnalysisOptions, ofNumbers, onlyResult, weighResult } from "./analysis.ts";
import { Budget } from "./budget.ts";
import { cutFields, isCut, type Truncation, truncationNote, truncationOf } from "./cutoff.ts";
import type { DepthOptions } from "./distribution.ts";
import { Engine, waysText } from "./engine.ts";
import { momentsOfTable, spendOnSummary } from "./moments.ts";
import { finish, fractionField, quantity, reportOf, statement } from "./statements.ts";
import { contest, type Weights } from "./weights.ts";

const SIDES = ["a", "b"];

/** Options of {@link compare}. */
export interface CompareOptions extends DepthOptions, FormatOptions {}

/** How one expression fares against another. A fraction of more than 1,000 characters is left out. */
export interface Comparison {
  /** The chance that `a` comes out higher. */
  win: number;
  /** That chance exactly. */
  win_fraction?: string;
  /** The chance that they come out equal. */
  tie: number;
  /** That chance exactly. */
  tie_fraction?: string;
  /** The chance that `b` comes out higher. */
  loss: number;
  /** That chance exactly. */
  loss_fraction?: string;
  /** The expected total of `a`. */
  mean_a: number;
  /** The expected total of `b`. */
  mean_b: number;
  /** For open-ended dice, the most extra rolls that a chain on either side was given. */
  depth?: number;
  /** The chance that an explosion or a recursion on either side would have gone on. */
  cutoff?: number;
  /** How anything doubtful was read, and what was left out. */
  notes?: string[];
  /** The comparison in the `format` that was asked for. */
  formatted?: string;
}

/** Two expressions and their tables. */
export interface Rivals {
  nodes: Node[];
  tables: Weights[];
  notes: Set<string>;
  budget: Budget;
  truncation?: Truncation;
}

/** A variable need be used by only one side. */
function compileRivals(texts: string[], variables?: Variables): CheckedProgram[] {
  const [a, b] = texts.map((text, i) => inArgument(SIDES[i], () => parse(text, variables)));
  refuseUnused(a.unused.filter((name) => b.unused.includes(name)));
  for (const { name, start, node } of a.definitions) {
    if (start >= 0 || !rollsAfresh(node) || b.unused.includes(name)) continue;
    a.notes.add(`Each side rolls its own ${name}; to share a roll write one program with a check`);
  }
  return [a, b].map((program, i) => inArgument(SIDES[i], () => validate(program)));
}

/** Two plain expressions are cut at one depth. */
function weighClosed(
  nodes: Node[],
  notes: Set<string>,
  { depth, budget, steps }: AnalysisOptions & { budget: Budget },
): Pick<Rivals, "tables" | "truncation"> {
  const truncation = truncationOf(operation(">", nodes), depth, budget);
  const engine = new Engine({ depth: truncation?.depth ?? 0 }, budget, steps);
  const tables = nodes.map((node) => engine.weigh(node));
  if (engine.rounded) notes.add(DIVISION_NOTE);
  return { tables, truncation };
}

function eitherCut(a?: Truncation, b?: Truncation): Truncation | undefined {
  if (!a || !b) return a ?? b;
  const depths = [a.depth, b.depth].filter((depth) => depth !== undefined);
  return {
    depth: depths.length > 0 ? Math.max(...depths) : undefined,
    cutoff: a.cutoff + b.cutoff - a.cutoff * b.cutoff,
    cutsCalls: a.cutsCalls || b.cutsCalls,
  };
}

export function weighRivals(
  a: string,
  b: string,
  { variables, depth, budget = new Budget(), steps }: DepthOptions & AnalysisOptions,
): Rivals {
  const programs = compileRivals([a, b], variables);
  const nodes = programs.map((program, i) => inArgument(SIDES[i], () => onlyResult(program)));
  const notesOfBoth = (): Set<string> => new Set(programs.flatMap(({ notes }) => [...notes]));
  if (programs.every(({ isClosed }) => isClosed)) {
    const notes = notesOfBoth();
    return { nodes, notes, budget, ...weighClosed(nodes, notes, { depth, budget, steps }) };
  }
  const sides = programs.map((program, i) =>
    inArgument(
      SIDES[i],
      () => ofNumbers(weighResult(program, nodes[i], { depth, budget, steps, share: 2 })),
    )
  );
  const truncation = eitherCut(sides[0].truncation, sides[1].truncation);
  return {
    nodes,
    tables: sides.map(({ table }) => table),
    notes: notesOfBoth(),
    budget,
    truncation,
  };
}

/**
 * The exact chances that one expression beats, ties with or loses to another.
 *
 * @example
 * ```ts
 * import { compare } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * const { win, tie, loss } = compare("1d20+7", "1d20+3");
 * deepEqual([win, tie, loss], [0.66, 0.04, 0.3]);
 * ```
 */
export function compare(a: string, b: string, options: CompareOptions = {}): Comparison {
  const { result, notes, report } = contrast(a, b, options, new Budget());
  return finish(result, notes, report, options);
}

/** A comparison apart from its notes and its written form. */
export function contrast(
  a: string,
  b: string,
  { depth, variables, format }: CompareOptions,
  budget: Budget,
): { result: Comparison; notes: Set<string>; report: Report } {
  const steps: string[] = [];
  const { nodes, tables, notes, truncation } = weighRivals(a, b, {
    depth,
    variables,
    budget,
    steps: format === "steps" ? steps : undefined,
  });
  budget.subject = operation(">", nodes);
  for (const table of tables) spendOnSummary(table, budget);
  const ways = contest(tables[0], tables[1], budget).reverse();
  const total = tables[0].total * tables[1].total;
  const [win, tie, loss] = ways.map((some) => Rational.of(some, total));
  const means = tables.map((table) => momentsOfTable(table).mean);
  if (isCut(truncation)) notes.add(truncationNote(truncation));
  const [wins, ties, losses] = ways.map(waysText);
  steps.push(
    `Pair every total of one with every total of the other: of ${
      waysText(total)
    } ways, ${wins} win, ${ties} tie and ${losses} lose`,
  );
  const chances: [Comparator, Rational][] = [[">", win], ["=", tie], ["<", loss]];
  const statements = [
    ...chances.map(([sign, chance]) =>
      statement(quantity("P", nodes[0], [sign, nodes[1]]), chance, truncation)
    ),
    ...nodes.map((node, i) => statement(quantity("E", node), means[i], truncation)),
  ];
  const result = {
    win: win.toNumber(),
    ...fractionField("win_fraction", win, notes),
    tie: tie.toNumber(),
    ...fractionField("tie_fraction", tie, notes),
    loss: loss.toNumber(),
    ...fractionField("loss_fraction", loss, notes),
    mean_a: means[0].toNumber(),
    mean_b: means[1].toNumber(),
    ...cutFields(truncation),
  };
  return { result, notes, report: reportOf(statements, steps, truncation) };
}
