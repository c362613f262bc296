// What the call path adds to a result to say where its seed came from. A tool's own result, which
// is what a transcript holds and a replay compares, has none of it.

import type { FairMark } from "../history/change.ts";
import type { SeedSource } from "../history/record.ts";
import type { Tool, ToolResult } from "./tool.ts";

/** Follows the text of a result whose seed was the caller's. */
export const CHOSEN_SEED = " (seed chosen by the caller)";

/** The most characters of a text made only to carry `#seq`. The values are in their own field. */
const MAX_MADE_TEXT = 200;

/** Where a result's seed came from. */
export interface Provenance {
  seed_source?: SeedSource;
  fair?: FairMark;
}

/** A line with the marks that a player should see. */
export function markText(text: string, { seed_source, fair }: Provenance): string {
  if (fair) return `#${fair.seq} ${text}`;
  return seed_source === "caller" ? text + CHOSEN_SEED : text;
}

function madeText(tool: Tool, result: ToolResult): string {
  const line = tool.summarize(result).replaceAll("\n", ", ");
  if (line.length <= MAX_MADE_TEXT) return line;
  // No number is cut short, which would make it a wrong one.
  return `${line.slice(0, line.lastIndexOf(" ", MAX_MADE_TEXT) + 1)}…`;
}

/** Adds the provenance, and marks the text. A tool that has no `text` is given one for its `#seq`. */
export function mark(tool: Tool, result: ToolResult, provenance: Provenance): ToolResult {
  const { seed_source, fair } = provenance;
  if (!seed_source) return result;
  if (!fair && typeof result.text !== "string") return { ...result, seed_source };
  const text = typeof result.text === "string" ? result.text : madeText(tool, result);
  return { ...result, text: markText(text, provenance), seed_source, ...fair && { fair } };
}

/** Undoes {@link mark}. A result that was never marked comes back as it is. */
export function unmark(tool: Tool, marked: ToolResult): ToolResult {
  const { seed_source, fair, ...result } = marked;
  if (typeof result.text !== "string" || (!fair && seed_source !== "caller")) return result;
  if (!("text" in tool.output)) delete result.text;
  else if (fair) result.text = result.text.replace(/^#\d+ /, "");
  else result.text = result.text.slice(0, -CHOSEN_SEED.length);
  return result;
}

/** The part of a recorded result that running its call again gives back. */
export function replayable(tool: Tool, recorded: ToolResult): ToolResult {
  const { held: _, ...rest } = recorded;
  return unmark(tool, tool.deckUse ? rest : recorded);
}
