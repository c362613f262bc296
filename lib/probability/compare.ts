import { type Comparator, type Node, operation } from "../dice/tree.ts";
import { inArgument } from "../errors.ts";
import type { FormatOptions } from "../export/report.ts";
import { Rational } from "../numbers/rational.ts";
import { compileOne, truncationNote } from "./analysis.ts";
import { Budget } from "./budget.ts";
import { type Truncation, truncationOf } from "./cutoff.ts";
import type { DepthOptions } from "./distribution.ts";
import { Engine, waysText } from "./engine.ts";
import { momentsOfTable, spendOnSummary } from "./moments.ts";
import { finish, fractionField, quantity, reportOf, statement } from "./statements.ts";
import { contest, type Weights } from "./weights.ts";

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
  /** For open-ended dice, the chance that a chain on either side would have gone on. */
  cutoff?: number;
  /** How anything doubtful was read, and what was left out. */
  notes?: string[];
  /** The comparison in the `format` that was asked for. */
  formatted?: string;
}

/** Two expressions and their tables, cut at one depth. */
export interface Rivals {
  nodes: Node[];
  tables: Weights[];
  notes: Set<string>;
  budget: Budget;
  truncation?: Truncation;
}

export function weighRivals(a: string, b: string, depth?: number, steps?: string[]): Rivals {
  const programs = Object.entries({ a, b }).map(([name, expression]) =>
    inArgument(name, () => compileOne(expression))
  );
  const nodes = programs.map(({ node }) => node);
  const budget = new Budget();
  const truncation = truncationOf(operation(">", nodes), depth, budget);
  const engine = new Engine({ depth: truncation?.depth ?? 0 }, budget, steps);
  const tables = nodes.map((node) => engine.weigh(node));
  budget.subject = operation(">", nodes);
  for (const table of tables) spendOnSummary(table, budget);
  return {
    nodes,
    tables,
    notes: new Set(programs.flatMap(({ notes }) => [...notes])),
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
  const steps: string[] = [];
  const { nodes, tables, notes, budget, truncation } = weighRivals(
    a,
    b,
    options.depth,
    options.format === "steps" ? steps : undefined,
  );
  const ways = contest(tables[0], tables[1], budget).reverse();
  const total = tables[0].total * tables[1].total;
  const [win, tie, loss] = ways.map((some) => Rational.of(some, total));
  const means = tables.map((table) => momentsOfTable(table).mean);
  if (truncation) notes.add(truncationNote(truncation));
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
    ...truncation,
  };
  return finish(result, notes, reportOf(statements, steps, truncation), options);
}
