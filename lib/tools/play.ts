// The library's side of the tools that keep state. The table of tools brings zod with it, which the
// rest of the library does without, so each function loads it when first called.

import { ReckonerError } from "../errors.ts";
import type { History } from "../history/history.ts";
import type { Call } from "../history/record.ts";
import { Store } from "../history/store.ts";
import type { Seed } from "../random/generator.ts";
import type { Caller } from "./caller.ts";
import type { DeckAction, DeckOutcome, FairPlayResults, Recorded } from "./play_results.ts";
import type { Transcript, Verdict, VerifyOptions } from "./verdict.ts";

export type { DeckAction, DeckOutcome, FairPlayResults, Recorded };
export type { Transcript, Verdict, VerifyOptions };

/** Options of {@link callTool}. */
export interface CallToolOptions {
  /** The session; `default` unless given. */
  session?: string;
  /** As `--fair`: opens the session if it is not open, and refuses a seed. */
  fair?: boolean;
}

/** Options of {@link fairPlay}. */
export interface FairPlayOptions {
  /** The session; `default` unless given. */
  session?: string;
  /** For `join`: any text that the player chose after seeing the commitment. */
  playerSeed?: string;
}

/** Options of {@link deck}. */
export interface DeckOptions extends CallToolOptions {
  /** Which of the session's decks; `default` unless given. */
  name?: string;
  /** For `create` and `return`: cards such as `"Island x24"`, or a pack such as `"tarot"`. */
  cards?: string | readonly string[];
  /** For `draw`: how many; 1 unless given. */
  count?: number;
  /** For `draw` outside a fair session: repeats an earlier draw from the same cards. */
  seed?: Seed;
}

/** Options of {@link transcript}. */
export interface TranscriptOptions {
  /** The session; `default` unless given. */
  session?: string;
  /** The commitment of the run wanted; the last run unless given. */
  commitment?: string;
}

/** Calls on one history share a caller, so that they take their turns in order. */
const callers = { fair: new WeakMap<Store, Caller>(), free: new WeakMap<Store, Caller>() };

function storeOf(history: History): Store {
  if (history instanceof Store) return history;
  throw new ReckonerError("Pass a history that openHistory returned");
}

/**
 * Calls any tool as the server does: with its arguments by their names in the tool reference, and
 * recorded. In a session that is open for fair play, a call that draws becomes an entry.
 *
 * @example
 * ```ts
 * import { callTool, openHistory } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * using history = await openHistory(":memory:");
 * const call = { tool: "roll_dice", input: { expression: "1d20+5" } };
 * equal((await callTool(history, call, { fair: true })).fair?.seq, 1);
 * ```
 */
export async function callTool(
  history: History,
  { tool, input, seed }: Call,
  { session, fair = false }: CallToolOptions = {},
): Promise<Recorded & Record<string, unknown>> {
  const store = storeOf(history);
  const { Caller } = await import("./caller.ts");
  const { requireTool } = await import("./catalog.ts");
  const kept = fair ? callers.fair : callers.free;
  const caller = kept.get(store) ?? new Caller({ fair }, () => Promise.resolve(store));
  kept.set(store, caller);
  const args = { ...input, ...seed !== undefined && { seed }, ...session && { session } };
  return caller.call(requireTool(tool), args);
}

/**
 * Opens, joins, inspects, closes or verifies a session whose draws a player can check.
 *
 * @example
 * ```ts
 * import { callTool, fairPlay, openHistory } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * using history = await openHistory(":memory:");
 * await fairPlay(history, "open");
 * await fairPlay(history, "join", { playerSeed: "a phrase of my own" });
 * await callTool(history, { tool: "roll_dice", input: { expression: "4d6kh3" } });
 * await fairPlay(history, "close");
 * deepEqual(await fairPlay(history, "verify"), { valid: true, entries: 2 });
 * ```
 */
export async function fairPlay<Action extends keyof FairPlayResults>(
  history: History,
  action: Action,
  { session, playerSeed }: FairPlayOptions = {},
): Promise<FairPlayResults[Action]> {
  const call = { tool: "fair_play", input: { action, player_seed: playerSeed } };
  const result: object = await callTool(history, call, { session });
  return result as FairPlayResults[Action];
}

/**
 * Creates, draws from, returns to, shuffles, inspects or deletes a deck that the history keeps.
 *
 * @example
 * ```ts
 * import { deck, openHistory } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * using history = await openHistory(":memory:");
 * await deck(history, "create", { cards: ["Island x24", "Counterspell x4"] });
 * equal((await deck(history, "draw", { count: 7 })).remaining, 21);
 * ```
 */
export async function deck(
  history: History,
  action: DeckAction,
  { session, fair, seed, ...options }: DeckOptions = {},
): Promise<DeckOutcome & Recorded> {
  const call = { tool: "deck", input: { action, ...options }, seed };
  const result: Recorded = await callTool(history, call, { session, fair });
  return result as DeckOutcome & Recorded;
}

/**
 * A run of fair play, for a player to check. It has the secret only once the run is closed.
 *
 * @example
 * ```ts
 * import { fairPlay, openHistory, transcript } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * using history = await openHistory(":memory:");
 * const { commitment } = await fairPlay(history, "open", { session: "strahd" });
 * const run = await transcript(history, { session: "strahd" });
 * deepEqual(run, { session: "strahd", commitment, entries: [] });
 * ```
 */
export async function transcript(
  history: History,
  options: TranscriptOptions = {},
): Promise<Transcript> {
  const { findTranscript } = await import("./transcripts.ts");
  const { heading, entries } = await findTranscript(storeOf(history), options);
  return { ...heading, entries: await Array.fromAsync(entries) };
}

/**
 * Checks every link and seed of a transcript, or of its JSON, and runs every call again. It needs
 * no history.
 *
 * @example
 * ```ts
 * import { deck, fairPlay, openHistory, transcript, verifyTranscript } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * using history = await openHistory(":memory:");
 * const { commitment } = await fairPlay(history, "open");
 * await deck(history, "create", { cards: "tarot" });
 * const { fair } = await deck(history, "draw");
 * await fairPlay(history, "close");
 *
 * const run = await transcript(history);
 * equal((await verifyTranscript(run, { commitment, link: fair?.link })).valid, true);
 * run.entries.pop();
 * equal((await verifyTranscript(run, { commitment, link: fair?.link })).first_bad, 2);
 * ```
 */
export async function verifyTranscript(
  transcript: Transcript | string,
  options: VerifyOptions = {},
): Promise<Verdict> {
  const { checkTranscript } = await import("./transcripts.ts");
  return checkTranscript(transcript, options);
}
