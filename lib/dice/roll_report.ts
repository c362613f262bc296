// A roll in the formats that can be asked for.
import { lines, type Notation, number, operator, row, text } from "../export/notation.ts";
import type { Report } from "../export/report.ts";
import { verdict } from "./meaning.ts";
import { traceNotation } from "./notation.ts";
import { type Rolled, type Statement, statementLines } from "./roll_program.ts";
import { definitionSteps, stepsOf } from "./steps.ts";

/** What a result came to. */
interface Ending {
  name?: string;
  outcome?: string;
  passed?: boolean;
  total: number;
}

function inWords({ outcome, passed }: Ending): string | undefined {
  return outcome ?? (passed === undefined ? undefined : verdict(passed));
}

export function reportOf(
  { definitions, results, full }: Rolled,
  endings: Ending[],
  plaintext: string,
  comment?: string,
): Report {
  const textRows = (one: Statement): Notation[] =>
    statementLines(one, full).map((line) => text(line));
  const callSteps = (one: Statement): string[] =>
    statementLines({ ...one, defines: undefined }, full);
  return {
    statement(): Notation {
      const rows = definitions.flatMap(textRows).concat(results.flatMap((one, i) => {
        const [{ name, total }, words] = [endings[i], inWords(endings[i])];
        const own = row(
          ...name === undefined ? [] : [text(`${name}: `)],
          traceNotation(one.trace, full),
          ...words === undefined ? [operator("="), number(total)] : [text(`: ${words}`)],
        );
        return [...textRows(one), own, ...one.result.comment ? [text(one.result.comment)] : []];
      }));
      if (comment) rows.push(text(comment));
      return rows.length > 1 ? lines(rows) : rows[0];
    },
    plaintext: () => plaintext,
    steps: () => [
      ...definitions.flatMap((
        one,
      ) => [...callSteps(one), ...definitionSteps(one.defines ?? "", one.trace, full)]),
      ...results.flatMap((one, i) => {
        const name = endings[i].name ?? (results.length > 1 ? `Result ${i + 1}` : "Result");
        const remark = one.result.comment ?? (i === results.length - 1 ? comment : undefined);
        const last = `${name}: ${inWords(endings[i]) ?? endings[i].total}${
          remark ? ` (${remark})` : ""
        }`;
        return [...callSteps(one), ...stepsOf(one.trace, full), last];
      }),
    ],
  };
}
