// Odds that come several at a time: for each result of a program, and each point of a sweep.
import { grouped } from "../dice/limits.ts";
import type { Variables } from "../dice/parser.ts";
import { excerpt } from "../dice/scanner.ts";
import { compile } from "../dice/validate.ts";
import { ReckonerError } from "../errors.ts";
import { lines, row, text } from "../export/notation.ts";
import type { Report } from "../export/report.ts";
import { repeatNote } from "./analysis.ts";
import { type Allowance, answer, newAllowance } from "./answer.ts";
import { Budget } from "./budget.ts";
import { type CompareOptions, type Comparison, contrast } from "./compare.ts";
import { percent } from "./histogram.ts";
import type { OddsOptions, ResultOdds } from "./odds_types.ts";
import { pointsOf, pointText, type Sweep } from "./points.ts";
import { finish } from "./statements.ts";
import { type Cells, sweepTable } from "./sweep_table.ts";

/** Points times results, and the chances in all their distributions. These bound the reply. */
const MAX_SWEEP_RESULTS = 1200;
const MAX_SWEEP_CHANCES = 5000;
/** A sweep leaves out longer fractions. */
const MAX_SHORT_FRACTION = 24;
const MOST_SWEEP_NOTES = 8;
/** Of reading and summing up one point, and more for each character of the program. */
const POINT_COST = 150_000;
const CHARACTER_COST = 2000;

/** The option that tries several values of a name. */
export interface SweepOptions {
  /** One or two names and their values, such as `{ ac: "12..20" }`; 400 points at most. */
  sweep?: Sweep;
}

/** What {@link oddsOfEach} finds. */
export interface OddsOfEach {
  /** One for each result of the program, at each point of any sweep in turn. */
  results: ResultOdds[];
  /** For a sweep, its chances or means as text for a person to read. */
  table?: string;
  /** How anything doubtful was read, and what was left out. */
  notes?: string[];
  /** The odds in the `format` that was asked for. */
  formatted?: string;
}

/** What {@link compareOver} finds. */
export interface ComparisonOfEach extends Omit<OddsOfEach, "results"> {
  /** One for each point of the sweep. */
  results: (Omit<Comparison, "notes" | "formatted"> & { variables: Variables })[];
}

/** The results at one point. */
interface Found<Result> {
  results: Result[];
  notes: Set<string>;
  report: Report;
}

function joined(reports: Report[], names: (string | undefined)[]): Report {
  if (reports.length === 1 && names[0] === undefined) return reports[0];
  const prefixes = names.map((name) => name === undefined ? "" : `${name}: `);
  return {
    statement: () =>
      lines(
        reports.map((one, i) =>
          prefixes[i] ? row(text(prefixes[i]), one.statement()) : one.statement()
        ),
      ),
    plaintext: () => reports.map((one, i) => prefixes[i] + one.plaintext()).join("\n"),
    steps: () => reports.flatMap((one, i) => one.steps().map((step) => prefixes[i] + step)),
  };
}

function atPoint(
  expression: string,
  options: OddsOptions,
  allowance: Allowance,
  points = 1,
): Found<ResultOdds> {
  const program = compile(expression, options.variables);
  const { results: members, notes } = program;
  if (members.length * points > MAX_SWEEP_RESULTS) {
    throw new ReckonerError(
      `The sweep has ${grouped(members.length * points)} results, counting each at each point, ` +
        `and the limit is ${grouped(MAX_SWEEP_RESULTS)}`,
    );
  }
  const answers = members.map(({ node, times }) => {
    if (times > 1) notes.add(repeatNote(times));
    return answer(program, node, allowance, options);
  });
  const results = members.map(({ name, written }, i) => ({
    ...name !== undefined && { name },
    ...members.length > 1 && { expression: written },
    ...answers[i].odds,
  }));
  const report = joined(answers.map((one) => one.report), members.map(({ name }) => name));
  return { results, notes, report };
}

function withoutLongFractions<Result extends object>(result: Result, notes: Set<string>): Result {
  const isLong = (value: unknown): boolean => String(value).length > MAX_SHORT_FRACTION;
  const kept = Object.entries(result).filter(([field, value]) =>
    field === "fractions"
      ? !Object.values(value).some(isLong)
      : !(field.endsWith("fraction") && isLong(value))
  );
  if (kept.length < Object.keys(result).length) {
    notes.add("A sweep leaves out long fractions; ask for one point to get them");
  }
  return Object.fromEntries(kept) as Result;
}

/** Works out each point, and gathers the results with their table. */
function swept<Result extends object>(
  points: Variables[],
  options: CompareOptions,
  work: (options: Pick<CompareOptions, "variables" | "format">) => Found<Result>,
  cellsOf: (results: Result[]) => Cells,
): Omit<OddsOfEach, "results"> & { results: (Result & { variables: Variables })[] } {
  const notes = new Set<string>();
  const found = points.map((point, i) => {
    try {
      return work({ variables: { ...options.variables, ...point }, format: undefined });
    } catch (error) {
      // A fault at the first point is most often one of the text, whatever the values.
      if (error instanceof ReckonerError && i > 0) {
        error.message = `With ${pointText(point)}: ${error.message}`;
      }
      throw error;
    }
  });
  const results = found.flatMap((one, i) =>
    one.results.map((result) => ({ variables: points[i], ...withoutLongFractions(result, notes) }))
  );
  const others = new Set(
    found.flatMap((one) => [...one.notes]).filter((note) => !/^\w+ is left out/.test(note)),
  );
  for (const note of [...others].slice(0, MOST_SWEEP_NOTES)) notes.add(note);
  if (others.size > MOST_SWEEP_NOTES) {
    notes.add("Other points have more notes; ask for one to see its own");
  }
  const table = sweepTable(points, found.map((one) => cellsOf(one.results)));
  const report = joined(found.map((one) => one.report), points.map(pointText));
  return finish({ results, table }, notes, { ...report, plaintext: () => table }, options);
}

function spendOnPoint(budget: Budget, texts: string[], points: number): void {
  budget.subject = undefined;
  budget.spend(POINT_COST + texts.join("").length * CHARACTER_COST, () => `${points} points`);
}

function oddsCells(results: ResultOdds[]): Cells {
  const cells: Cells = new Map();
  results.forEach(({ name, expression, probability, mean, distribution = {} }, i) => {
    const title = name ?? (expression && excerpt(expression, 24));
    const isRepeated = results.slice(0, i).some((other) =>
      (other.name ?? (other.expression && excerpt(other.expression, 24))) === title
    );
    const add = (figure: string, cell: string): void =>
      void cells.set([title, isRepeated && `(${i + 1})`, figure].filter(Boolean).join(" "), cell);
    if (probability !== undefined) add("chance", percent(probability));
    else if (mean !== undefined) add("mean", mean.toFixed(2));
    else for (const [word, chance] of Object.entries(distribution)) add(word, percent(chance));
  });
  return cells;
}

/**
 * The odds of each result of a program, as the `probability_calculate` tool gives them: named
 * results, results that are words, and sweeps.
 *
 * @example
 * ```ts
 * import { oddsOfEach } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * const [attack] = oddsOfEach('if d20+5 >= 15 then "hit" else "miss"').results;
 * deepEqual(attack.fractions, { hit: "11/20", miss: "9/20" });
 *
 * const { results } = oddsOfEach("d20+5 >= ac", { sweep: { ac: "14..16" } });
 * deepEqual(results.map(({ probability }) => probability), [0.6, 0.55, 0.5]);
 * ```
 */
export function oddsOfEach(
  expression: string,
  options: OddsOptions & SweepOptions = {},
): OddsOfEach {
  const allowance = newAllowance();
  const points = pointsOf(options.sweep, options.variables);
  if (pointText(points[0]) === "") {
    const { results, notes, report } = atPoint(expression, options, allowance);
    return finish({ results }, notes, report, options);
  }
  let chances = 0;
  return swept(points, options, (own) => {
    spendOnPoint(allowance.budget, [expression], points.length);
    const found = atPoint(expression, { ...options, ...own }, allowance, points.length);
    for (const result of found.results) {
      delete result.percentiles;
      delete result.histogram;
      if (result.name !== undefined) delete result.expression;
      else if (result.expression) result.expression = excerpt(result.expression);
      if ((chances += Object.keys(result.distribution ?? {}).length) <= MAX_SWEEP_CHANCES) continue;
      throw new ReckonerError(
        `The distributions of a sweep hold at most ${grouped(MAX_SWEEP_CHANCES)} chances in all: ` +
          "take fewer points, or leave out distribution",
      );
    }
    return found;
  }, oddsCells);
}

/**
 * Like {@link compare}, at each point of a sweep.
 *
 * @example
 * ```ts
 * import { compareOver } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * const { results } = compareOver("d20 + bonus", "d20", { bonus: [0, 4] });
 * deepEqual(results.map(({ win }) => win), [0.475, 0.66]);
 * ```
 */
export function compareOver(
  a: string,
  b: string,
  sweep: Sweep,
  options: CompareOptions = {},
): ComparisonOfEach {
  const budget = new Budget();
  const points = pointsOf(sweep, options.variables);
  return swept(
    points,
    options,
    (own) => {
      spendOnPoint(budget, [a, b], points.length);
      const { result, notes, report } = contrast(a, b, { ...options, ...own }, budget);
      return { results: [result], notes, report };
    },
    ([{ win, tie, loss }]) =>
      new Map(
        Object.entries({ win, tie, loss }).map(([heading, chance]) => [heading, percent(chance)]),
      ),
  );
}
