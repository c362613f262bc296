import type { TranscriptEntry } from "../history/runs.ts";

/** One run of fair play, with all that it takes to check it. */
export interface Transcript {
  /** The session's name. Nothing vouches for it. */
  session: string;
  /** The SHA-256 hash of the secret's bytes. */
  commitment: string;
  /** Present once the run is closed. */
  secret?: string;
  /** Every entry, in order. */
  entries: TranscriptEntry[];
}

/** What a player saw during the game, to hold a transcript to. */
export interface VerifyOptions {
  /** The commitment that was shown. Catches a transcript that was swapped for another. */
  commitment?: string;
  /** The last link that was shown. Catches a transcript that was cut short. */
  link?: string;
  /** Cancels the work. */
  signal?: AbortSignal;
}

/** Whether a run of fair play holds up. */
export interface Verdict {
  /** Whether every link, seed and result is right. */
  valid: boolean;
  /** How many entries were found right. */
  entries: number;
  /** The `seq` at which it goes wrong, or 0 when the fault is not in an entry. */
  first_bad?: number;
  /** What is wrong there. */
  reason?: string;
  /** What the verdict does not cover. */
  notes?: string[];
}

/** The verdict in one line. */
export function describeVerdict({ valid, entries, first_bad, reason }: Verdict): string {
  if (valid) return `Valid: ${entries} ${entries === 1 ? "entry" : "entries"}`;
  return `The transcript is not valid${first_bad ? ` at entry ${first_bad}` : ""}. ${reason}`;
}
