import { ArgumentError, readArguments } from "../tools/arguments.ts";
import type { Caller } from "../tools/caller.ts";
import { markText, type Provenance, unmark } from "../tools/provenance.ts";
import type { Canvas, Tool, ToolResult } from "../tools/tool.ts";
import { type FlagSpecs, flagValue, hasFlag } from "./flags.ts";
import { PICTURE_FLAGS, pictureDestination, writePicture } from "./pictures.ts";
import { print, remark } from "./terminal.ts";
import { collectArguments, exampleCommand } from "./tool_arguments.ts";
import { type Flag, UsageError } from "./words.ts";

/** What a person wants to see, though a model or a script has to ask for it. */
const DEFAULTS_FOR_PEOPLE: Record<string, object> = {
  probability_calculate: { distribution: true },
};

/** The flags that choose how a tool's result is shown. */
export function outputFlags(tool: Tool): FlagSpecs {
  return {
    json: { help: "Print the whole result as JSON" },
    ...tool.chart && { svg: { placeholder: "FILE", help: "Write a chart; - is standard output" } },
    ...tool.pictures && PICTURE_FLAGS,
  };
}

function printNotes({ notes = [] }: ToolResult): void {
  for (const note of notes) remark(`note: ${note}`);
}

/** The answer goes to standard output and the remarks on it to standard error. */
function printForPeople(tool: Tool, result: ToolResult): void {
  const { seed, seed_source, id } = result;
  const { fair } = tool.draws ? result as Provenance : {};
  const own = tool.draws ? unmark(tool, result) : result;
  print(result.formatted ?? markText(tool.summarize(own), { fair }));
  printNotes(result);
  if (seed_source === "caller") remark("note: The seed was chosen by the caller");
  const labels = [
    seed !== undefined && `seed ${seed}`,
    id !== undefined && `id ${id}`,
    fair && `entry ${fair.seq}  link ${fair.link}`,
  ].filter(Boolean);
  if (labels.length > 0) remark(labels.join("  "));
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
  const destination = tool.pictures ? pictureDestination(flags) : undefined;
  const canvas: Canvas | undefined = destination && { format: destination.format };
  const result = await caller.call(tool, args, { canvas }).catch((error) => {
    if (!(error instanceof ArgumentError)) throw error;
    throw new UsageError(`${error.problem}. Example: ${exampleCommand(tool)}`);
  });
  const path = destination?.path ?? chartPath;
  const image = chartPath ? tool.chart?.(readArguments(tool, args).own) : canvas?.image;
  if (path && image) await writePicture(path, image);
  if (path === "-") printNotes(result);
  else if (json) print(JSON.stringify(result));
  else printForPeople(tool, result);
  return result.matches === false || result.valid === false ? 1 : 0;
}
