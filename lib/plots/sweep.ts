/** Plots of how dice's means or chances change with a name in them. */
import type { Chart, Point, Series } from "../charts/chart.ts";
import { ReckonerError } from "../errors.ts";
import { oddsOfEach } from "../probability/each.ts";
import type { ResultOdds } from "../probability/odds_types.ts";
import { checkWordCount, CUT_NOTE } from "./odds.ts";
import { checkSeriesCount, type Drawing, inItem, labelOf } from "./request.ts";
import type { PlotRequest } from "./types.ts";

/** With more points than this in all, the result does not list them. */
const MOST_LISTED = 300;
const LISTED_DIGITS = 6;

/** The values of one result, or of one of its words, by the value of the swept name. */
interface Line {
  label: string;
  isChance: boolean;
  values: Map<number | string, number>;
}

function linesOfResult(label: string, all: ResultOdds[], swept: string, isAlone: boolean): Line[] {
  const lineOf = (name: string, isChance: boolean, read: (odds: ResultOdds) => number): Line => {
    const placeOf = ({ variables = {} }: ResultOdds): number | string =>
      typeof variables[swept] === "number" ? variables[swept] : `${variables[swept]}`;
    return { label: name, isChance, values: new Map(all.map((one) => [placeOf(one), read(one)])) };
  };
  if (all.every(({ mean }) => mean !== undefined)) {
    const isCheck = all.every(({ probability }) => probability !== undefined);
    return [lineOf(label, isCheck, ({ mean = NaN }) => mean)];
  }
  if (all.some(({ distribution }) => !distribution)) {
    throw new ReckonerError(
      `${label} is a number at some values of ${swept} and can be a word at others: ` +
        "give a number, such as 0, in place of the word",
    );
  }
  const words = new Set(all.flatMap(({ distribution = {} }) => Object.keys(distribution)));
  return [...words].map((word) =>
    lineOf(
      labelOf(isAlone ? word : `${label}: ${word}`),
      true,
      ({ distribution = {} }) => Object.hasOwn(distribution, word) ? distribution[word] : 0,
    )
  );
}

/** A second swept name makes a line for each of its values. */
function linesOf({ dice = [], sweep = {} }: PlotRequest, notes: Set<string>): Line[] {
  const [swept, second] = Object.keys(sweep);
  const lines: Line[] = [];
  dice.forEach((program, i) => {
    const { results, notes: remarks = [] } = inItem(
      "dice",
      dice,
      i,
      () => oddsOfEach(program, { sweep }),
    );
    for (const remark of remarks) if (!/fraction|cutoff/.test(remark)) notes.add(remark);
    if (results.some(({ cutoff }) => cutoff !== undefined)) notes.add(CUT_NOTE);
    const points = [...Map.groupBy(results, ({ variables }) => variables).values()];
    const members = points.flatMap((point) => point.map((odds, place) => ({ odds, place })));
    const groups = Map.groupBy(
      members,
      ({ odds, place }) => `${place} ${odds.variables?.[second]}`,
    );
    for (const group of groups.values()) {
      const { name, expression, variables = {} } = group[0].odds;
      const own = labelOf(name ?? expression ?? program);
      const isOnly = dice.length === 1 && points[0].length === 1;
      const setting = second && labelOf(`${second} = ${variables[second]}`);
      const label = setting && isOnly ? setting : [own, setting].filter(Boolean).join(", ");
      lines.push(...linesOfResult(label, group.map(({ odds }) => odds), swept, isOnly && !second));
    }
    checkSeriesCount(lines.length, "the results, words and values of this sweep");
  });
  return lines;
}

/** Numbers are an axis. Other values, such as dice, each get a place of their own. */
function axisOf([{ values }]: Line[]): { keys: (number | string)[]; categories?: string[] } {
  const keys = [...values.keys()];
  if (keys.every((key) => typeof key === "number")) return { keys: keys.sort((a, b) => a - b) };
  checkWordCount(keys.length);
  return { keys, categories: keys.map((key) => labelOf(`${key}`)) };
}

export function drawSweep(request: PlotRequest, notes: Set<string>): Drawing {
  const { view = "exactly", from, to, sweep = {} } = request;
  if (view !== "exactly" || (from ?? to) !== undefined) {
    throw new ReckonerError(
      "A sweep takes no view, from or to. For the chance of at least a total, write a check " +
        "such as 2d6+bonus >= 10",
    );
  }
  const lines = linesOf(request, notes);
  const { keys, categories } = axisOf(lines);
  const areChances = lines.every(({ isChance }) => isChance);
  if (!areChances && lines.some(({ isChance }) => isChance)) {
    notes.add("Beside means, chances are drawn from 0 to 1");
  }
  const series = lines.map(({ label, values }): Series => ({
    label,
    style: categories ? "bars" : "joined",
    points: keys.map((key, i): Point => [
      categories ? i : Number(key),
      (values.get(key) ?? NaN) * (areChances ? 100 : 1),
    ]),
  }));
  const xLabel = labelOf(Object.keys(sweep)[0]);
  const chart: Chart = {
    title: request.title ?? `${areChances ? "Chance" : "Mean"} against ${xLabel}`,
    xLabel,
    ...areChances ? { yLabel: "Chance (%)", yUnit: "%" } : { yLabel: "Mean" },
    series,
    categories,
  };
  const isListed = lines.length * keys.length <= MOST_LISTED;
  if (!isListed) notes.add("The points are too many to list; probability_calculate gives them");
  const listed = ({ values }: Line): [number | string, number][] =>
    keys.map((key) => [key, Number(values.get(key)?.toPrecision(LISTED_DIGITS))]);
  return {
    series: lines.map((line) => ({ label: line.label, ...isListed && { points: listed(line) } })),
    figure: { views: [{ name: "Sweep", chart }], shown: 0 },
  };
}
