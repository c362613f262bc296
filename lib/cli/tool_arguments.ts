import { parametersOf } from "../tools/schemas.ts";
import type { Tool } from "../tools/tool.ts";
import { dashed, type Flag, shellWord, UsageError } from "./words.ts";

const OPERATORS = "+-*/^=<>";

/** The name that a tool has on the command line. */
export function commandName(tool: Tool): string {
  return (tool.command ?? tool.name).replaceAll("_", "-");
}

/** A tool's example as a command line. */
export function exampleCommand(tool: Tool): string {
  const spell = (value: unknown): string =>
    shellWord(typeof value === "string" ? value : JSON.stringify(value));
  const words = ["reckoner", commandName(tool)];
  const left = new Map(Object.entries(tool.example));
  for (const name of tool.positional) {
    if (!left.has(name)) break;
    const value = left.get(name);
    const spreads = Array.isArray(value) && name === tool.positional.at(-1);
    words.push(...spreads ? value.map(spell) : [spell(value)]);
    left.delete(name);
  }
  for (const [name, value] of left) {
    words.push(dashed(name), ...value === true ? [] : [spell(value)]);
  }
  return words.join(" ");
}

/** How many words there are before the first that fails a test. The very first always counts. */
function leadingCount(words: string[], test: (word: string, before: string) => boolean): number {
  const end = words.findIndex((word, i) => i > 0 && !test(word, words[i - 1]));
  return end < 0 ? words.length : end;
}

/** Deals words out to the positional arguments that no flag has given. */
function dealWords(tool: Tool, open: string[], words: string[]): Map<string, string[]> {
  const { properties, required = [] } = parametersOf(tool).schema;
  const dealt = new Map<string, string[]>();
  const left = [...words];
  // After a list that is one bare word, as in `encounter 3 3 4`, nothing shows where it ended.
  let listMayGoOn = false;
  for (const [i, name] of open.entries()) {
    if (left.length === 0) break;
    const { type } = properties[name];
    const isLast = i === open.length - 1;
    let taken: string[];
    if (type === "array" || type === "object") {
      const pairs = left[0].includes("=") ? leadingCount(left, (word) => word.includes("=")) : 1;
      taken = left.splice(0, isLast && !listMayGoOn ? left.length : pairs);
      listMayGoOn = !/[=,;[]/.test(taken[0]);
    } else if (type === "string" && name === tool.positional[0] && !required.includes(open[1])) {
      // The shell splits an unquoted expression. Where another value may follow, only an operator
      // joins two words: `odds 2d6 +3 10` is the expression `2d6 +3` and the target 10.
      const joins = (word: string, before: string): boolean =>
        isLast || [...OPERATORS].some((sign) => word.startsWith(sign) || before.endsWith(sign));
      taken = [left.splice(0, leadingCount(left, joins)).join(" ")];
    } else taken = left.splice(0, 1);
    dealt.set(name, taken);
  }
  if (left.length === 0) return dealt;
  throw new UsageError(
    `Unexpected ${shellWord(left[0])}: put quotes round a value that has spaces, and commas ` +
      `between the items of a list. Example: ${exampleCommand(tool)}`,
  );
}

/** A tool's arguments from a command line, as text for the call path to convert. */
export function collectArguments(
  tool: Tool,
  words: string[],
  flags: Flag[],
): Record<string, unknown> {
  const { properties } = parametersOf(tool).schema;
  const named = new Map<string, string[]>();
  for (const { name, value = "true" } of flags) {
    if (Object.hasOwn(properties, name)) named.set(name, [...named.get(name) ?? [], value]);
  }
  const dealt = dealWords(tool, tool.positional.filter((name) => !named.has(name)), words);
  return Object.fromEntries([...dealt, ...named].map(([name, values]) => {
    const { type } = properties[name];
    if (values.length === 1 || type === "object") return [name, values.join(", ")];
    if (type !== "array") throw new UsageError(`${dashed(name)} is given twice: keep one`);
    return [name, values];
  }));
}
