import type { Deck } from "../cards/deck.ts";
import type { Seed } from "../random/generator.ts";

/** The session of a call that names none. */
export const DEFAULT_SESSION = "default";

/** In code points. Names are part of index keys, which Deno KV limits to 2 KiB. */
export const MAX_SESSION_LENGTH = 200;

/** Who can choose a seed. */
export const SEED_SOURCES = ["fresh", "caller", "world", "fair"] as const;

/**
 * Who chose a seed: the server at random, the caller, the server from `--seed`, or the secret of a
 * fair session.
 */
export type SeedSource = "fresh" | "caller" | "world" | "fair";

/** All that it takes to run a tool again. */
export interface Call {
  /** The tool's name, such as `roll_dice`. */
  tool: string;
  /** Its arguments, without `session` and `seed`. */
  input: Record<string, unknown>;
  /** The seed, for a tool that draws. */
  seed?: Seed;
  /** For the `deck` tool: the deck as it was before the call. */
  deck?: Deck;
}

/** A call to add to the history. */
export interface NewRecord extends Call {
  /** What the call returned. It is stored as JSON. */
  result: object;
  /** The name to file it under; `default` unless given. */
  session?: string;
  /** Who chose the seed. */
  seed_source?: SeedSource;
  /** For an entry of fair play: the commitment of its run. */
  commitment?: string;
  /** When it happened, in ISO 8601; now unless given. */
  timestamp?: string;
}

/** A call as the history holds it. */
export interface HistoryRecord extends NewRecord {
  /** Unique, and sorts in order of time. */
  id: string;
  /** The name it is filed under. */
  session: string;
  /** What the call returned. */
  result: Record<string, unknown>;
  /** When it happened, in UTC. */
  timestamp: string;
}
