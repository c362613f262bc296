import type { Deck } from "../cards/deck.ts";
import type { FairMark } from "../history/change.ts";
import type { SeedSource } from "../history/record.ts";
import type { Seed } from "../random/generator.ts";
import type { Verdict } from "./verdict.ts";

/** What each action of fair play returns. */
export interface FairPlayResults {
  /** The hash of the new secret, for players to keep. */
  open: { commitment: string };
  /** The entry that holds the player's text. */
  join: { fair: FairMark };
  /** The session's last run. One that was never opened has no commitment and no link. */
  status: { open: boolean; commitment?: string; entries: number; link?: string };
  /** The run that has ended, with its secret. */
  close: { commitment: string; secret: string; entries: number; link: string };
  /** Whether the last closed run holds up. */
  verify: Verdict;
}

/** What can be done with a deck. */
export type DeckAction = "create" | "draw" | "return" | "shuffle" | "status" | "delete";

/** What an action did to a deck. */
export interface DeckOutcome {
  /** The cards drawn, in order, or returned. */
  cards?: string[];
  /** How many can still be drawn. */
  remaining: number;
  /** For `status`: the cards that can be drawn, sorted. */
  left?: string[];
  /** For `status`: the cards drawn and not returned. */
  out?: string[];
  /** What an older deck held, in its first entry of a fair session. */
  held?: Deck;
  /** One line for a player to read. */
  text: string;
  /** How anything doubtful was read. */
  notes?: string[];
}

/** What a call gains by being made on a history. */
export interface Recorded {
  /** The id of its record. */
  id?: string;
  /** The seed that it was given. */
  seed?: Seed;
  /** Who chose that seed. */
  seed_source?: SeedSource;
  /** In a fair session: its entry. */
  fair?: FairMark;
  /** How anything doubtful was read. */
  notes?: string[];
}
