import { ReckonerError } from "../errors.ts";
import type { Format } from "../export/report.ts";
import type { Call } from "../history/record.ts";
import { replayable } from "./provenance.ts";
import { DEFAULT_TIMEOUT } from "./settings.ts";
import type { ToolResult } from "./tool.ts";

/** Options of {@link formatCall}. */
export interface FormatCallOptions {
  /** The deadline for algebra, in seconds; 5 unless given. */
  timeout?: number;
  /** Cancels the work. */
  signal?: AbortSignal;
}

/**
 * Runs a tool call, or a record from the history, and writes it out as LaTeX, MathML, plain text or
 * steps. A record that no longer gives its stored result is refused.
 *
 * @example
 * ```ts
 * import { formatCall } from "@reckoner/mcp";
 * import { match } from "node:assert/strict";
 *
 * const call = { tool: "random_choice", input: { items: ["north", "south"], weights: [1, 0] } };
 * match(await formatCall(call, "plaintext"), /: north$/);
 * ```
 */
export async function formatCall(
  call: Call,
  format: Format,
  options: FormatCallOptions = {},
): Promise<string> {
  // The table brings zod with it, which the rest of the library does without.
  const { rerun, sameAnswer } = await import("./run.ts");
  const { requireTool } = await import("./catalog.ts");
  const { timeout = DEFAULT_TIMEOUT, signal } = options;
  const result = await rerun(call, { format, timeout, signal });
  const stored = "result" in call && replayable(requireTool(call.tool), call.result as ToolResult);
  if (stored && !await sameAnswer(call, stored, result, { timeout, signal })) {
    throw new ReckonerError("Running this record again gives another result than the one stored");
  }
  if (result.formatted === undefined) throw new ReckonerError('Name a format, such as "latex"');
  return result.formatted;
}
