import { text } from "../export/notation.ts";
import { type Format, render } from "../export/report.ts";
import { ReckonerError } from "../errors.ts";
import { reproduces } from "../history/compare.ts";
import type { Call } from "../history/record.ts";
import { freshSeed, type Seed } from "../random/generator.ts";
import { type Arguments, readArguments } from "./arguments.ts";
import { requireTool } from "./catalog.ts";
import { giveWay, invokeWithoutBlocking } from "./heavy.ts";
import { invoke } from "./invoke.ts";
import { warnIfLong } from "./size.ts";
import type { CallContext, Tool, ToolResult } from "./tool.ts";

/** The result with more notes after those that it has. */
export function withNotes(result: ToolResult, notes: string[]): ToolResult {
  return notes.length === 0 ? result : { ...result, notes: [...result.notes ?? [], ...notes] };
}

/** The result with a note that says why it has no record. */
export function notRecorded(result: ToolResult, error: unknown): ToolResult {
  return withNotes(result, [`This call was not recorded. ${(error as Error).message}`]);
}

/** A call's context, with a seed only if the call was given one. */
export interface RunContext extends Omit<CallContext, "seed"> {
  seed?: Seed;
  /** Whether the result goes to a host, and other calls may be waiting for this thread. */
  serving?: boolean;
}

/** Runs a tool on valid arguments, and adds the seed and the notes on how they were read. */
export async function runTool(
  tool: Tool,
  args: Arguments,
  { seed, serving, ...rest }: RunContext,
): Promise<ToolResult> {
  const invocation = { tool, own: args.own, context: { ...rest, seed: seed ?? "" } };
  const result = await (serving ? invokeWithoutBlocking(invocation) : invoke(invocation));
  rest.signal?.throwIfAborted();
  const whole = withNotes({ ...result, ...seed !== undefined && { seed } }, args.notes);
  return serving ? warnIfLong(whole) : whole;
}

function spell(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spell).join(", ")}]`;
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Such as `Saving throw (dc 15, modifier 3): …`. */
function restate({ title }: Tool, { input }: Arguments, summary: string): string {
  const given = Object.entries(input)
    .map(([name, value]) => name.replaceAll("_", " ") + (value === true ? "" : ` ${spell(value)}`));
  const question = given.length > 0 ? `${title} (${given.join(", ")})` : title;
  return `${question}: ${summary.split(/\s*\n\s*/).join("; ")}`;
}

/** Writes out the result of a tool that has no notation of its own and keeps no working. */
function formatSummary(tool: Tool, args: Arguments, result: ToolResult, format: Format): string {
  const statement = tool.restate?.(args.own, result) ?? restate(tool, args, tool.summarize(result));
  return render({
    statement: () => text(statement),
    plaintext: () => statement,
    steps: () => [`${statement} (in one step: this tool records no working)`],
  }, format);
}

function seedFor(tool: Tool, call: Call, args: Arguments): Seed | undefined {
  if (!tool.draws) return undefined;
  const effect = tool.deckUse?.(args.own).effect ?? "draws";
  return effect === "draws" ? call.seed ?? args.seed ?? freshSeed() : call.seed;
}

/** Runs a call outside the history. With a format, the result of any tool has `formatted`. */
export async function rerun(call: Call, context: Omit<RunContext, "seed">): Promise<ToolResult> {
  const tool = requireTool(call.tool);
  if (tool.readsHistory) throw new ReckonerError(`${tool.name} is not a calculation`);
  if (context.serving) await giveWay();
  const args = readArguments(tool, call.input);
  const { format, deck = { current: call.deck } } = context;
  const result = await runTool(tool, args, {
    ...context,
    seed: seedFor(tool, call, args),
    format: tool.exports ? format ?? args.format : undefined,
    deck,
  });
  if (tool.exports || !format) return result;
  return { ...result, formatted: formatSummary(tool, args, result, format) };
}

/** Whether a call gave its stored answer again: field for field, or else in the tool's judgement. */
export async function sameAnswer(
  call: Call,
  stored: ToolResult,
  fresh: ToolResult,
  { signal, timeout }: Pick<CallContext, "signal" | "timeout">,
): Promise<boolean> {
  if (reproduces(fresh, stored)) return true;
  const tool = requireTool(call.tool);
  const { own } = readArguments(tool, call.input);
  const context = { seed: call.seed ?? "", signal, timeout };
  try {
    return await tool.sameAnswer?.(stored, fresh, own, context) ?? false;
  } catch (error) {
    if (error instanceof ReckonerError) return false;
    throw error;
  }
}
