import { ReckonerError } from "../errors.ts";
import { ArgumentError, readArguments } from "../tools/arguments.ts";
import type { Caller } from "../tools/caller.ts";
import { parametersOf } from "../tools/schemas.ts";
import type { Tool, ToolResult } from "../tools/tool.ts";
import { type FlagSpecs, flagValue, hasFlag } from "./flags.ts";
import { dashed, type Flag, shellWord, UsageError } from "./words.ts";

/** What a person wants to see, though a model or a script has to ask for it. */
const DEFAULTS_FOR_PEOPLE: Record<string, object> = {
  probability_calculate: { distribution: true },
};

/** The name that a tool has on the command line. */
export function commandName(tool: Tool): string {
  return (tool.command ?? tool.name).replaceAll("_", "-");
}

/** The flags that choose how a tool's result is shown. */
export function outputFlags(tool: Tool): FlagSpecs {
  return {
    json: { help: "Print the whole result as JSON" },
    ...tool.chart && { svg: { placeholder: "FILE", help: "Write a chart; - is standard output" } },
  };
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

/**
 * Puts together an expression that the shell has split. Where another value may follow it, only an
 * operator joins two words: `odds 2d6 +3 10` is the expression `2d6 +3` and the target 10.
 */
function joinExpression(words: string[], alone: boolean): string[] {
  const continues = (word: string, i: number): boolean =>
    i === 0 || alone || /^[-+*/^=<>]/.test(word) || /[-+*/^=<>]$/.test(words[i - 1]);
  const end = words.findIndex((word, i) => !continues(word, i));
  if (end < 0) return words.length > 0 ? [words.join(" ")] : [];
  return [words.slice(0, end).join(" "), ...words.slice(end)];
}

/** A tool's arguments from a command line, as text for the call path to convert. */
export function collectArguments(
  tool: Tool,
  words: string[],
  flags: Flag[],
): Record<string, unknown> {
  const { properties, required = [] } = parametersOf(tool).schema;
  const typed = new Map<string, string[]>();
  for (const { name, value = "true" } of flags) {
    if (Object.hasOwn(properties, name)) typed.set(name, [...typed.get(name) ?? [], value]);
  }
  const open = tool.positional.filter((name) => !typed.has(name));
  const lastType = properties[open.at(-1) ?? ""]?.type;
  const [first, second] = open;
  if (first === tool.positional[0] && properties[first]?.type === "string") {
    if (!required.includes(second)) words = joinExpression(words, second === undefined);
  }
  if (words.length > open.length && lastType !== "array" && lastType !== "object") {
    throw new UsageError(
      `Unexpected ${shellWord(words[open.length])}: put quotes round a value that has spaces. ` +
        `Example: ${exampleCommand(tool)}`,
    );
  }
  for (const [i, name] of open.slice(0, words.length).entries()) {
    typed.set(name, i === open.length - 1 ? words.slice(i) : [words[i]]);
  }
  return Object.fromEntries([...typed].map(([name, values]) => {
    const { type } = properties[name];
    if (values.length === 1 || type === "object") return [name, values.join(", ")];
    if (type !== "array") throw new UsageError(`${dashed(name)} is given twice: keep one`);
    return [name, values];
  }));
}

async function writeChart(path: string, svg: string): Promise<void> {
  try {
    await Deno.writeTextFile(path, svg);
  } catch (error) {
    const reason = (error as Error).name === "NotCapable"
      ? `Reckoner has no permission to, so use --svg - > ${shellWord(path)}`
      : (error as Error).message;
    throw new ReckonerError(`Cannot write ${path}: ${reason}`);
  }
}

/** The answer goes to standard output and the remarks on it to standard error. */
function printForPeople(tool: Tool, result: ToolResult): void {
  console.log(result.formatted ?? tool.summarize(result));
  for (const note of result.notes ?? []) console.error(`note: ${note}`);
  const labels = ["seed", "id"].filter((name) => result[name] !== undefined);
  if (labels.length > 0) console.error(labels.map((name) => `${name} ${result[name]}`).join("  "));
}

/** Runs a tool from the command line, and returns the exit code. */
export async function runToolCommand(
  tool: Tool,
  words: string[],
  flags: Flag[],
  caller: Caller,
): Promise<number> {
  const json = hasFlag(flags, "json");
  const chartPath = flagValue(flags, "svg");
  const args = {
    ...!json && DEFAULTS_FOR_PEOPLE[tool.name],
    ...collectArguments(tool, words, flags),
  };
  const result = await caller.call(tool, args).catch((error) => {
    if (!(error instanceof ArgumentError)) throw error;
    throw new UsageError(`${error.problem}. Example: ${exampleCommand(tool)}`);
  });
  const svg = chartPath && tool.chart?.(readArguments(tool, args).own);
  if (svg && chartPath !== "-") await writeChart(chartPath, svg);
  if (chartPath === "-") console.log(svg);
  else if (json) console.log(JSON.stringify(result));
  else printForPeople(tool, result);
  return result.matches === false ? 1 : 0;
}
