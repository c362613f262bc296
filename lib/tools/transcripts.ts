import { ReckonerError } from "../errors.ts";
import { isDigest } from "../history/chain.ts";
import { sessionName } from "../history/names.ts";
import type { Run, TranscriptEntry } from "../history/runs.ts";
import type { Store } from "../history/store.ts";
import { requireTool } from "./catalog.ts";
import { isObject, quote } from "./coerce.ts";
import { rerun } from "./run.ts";
import { DEFAULT_TIMEOUT } from "./settings.ts";
import type { Transcript, Verdict, VerifyOptions } from "./verdict.ts";
import { invalid, type Replayer, verifyRun } from "./verifier.ts";

/** Within an entry's text the quotes are escaped, so this finds each entry's own link only. */
const LINK_FIELD = /"link"\s*:\s*"[0-9a-f]{64}"/g;

const REPLAYER: Replayer = {
  tool: requireTool,
  rerun: (call, options) => rerun(call, { ...options, timeout: DEFAULT_TIMEOUT }),
};

/** A commitment or a link as a person copied it. */
function readDigest(name: string, typed?: string): string | undefined {
  const digest = typed?.replace(/\s/g, "").toLowerCase();
  if (digest === undefined || isDigest(digest)) return digest;
  throw new ReckonerError(`The ${name} must be 64 hexadecimal digits, not ${quote(typed)}`);
}

/** A transcript whose entries are read as they are needed. */
export interface StoredTranscript {
  heading: Omit<Transcript, "entries">;
  entries: AsyncIterable<TranscriptEntry>;
}

/** The only way that a secret leaves the store, other than by `close`. */
function headingOf(
  session: string,
  { commitment, secret, closed }: Run,
): StoredTranscript["heading"] {
  return { session, commitment, ...closed !== undefined && { secret } };
}

/** The transcript of a session's last run, or of the one with a given commitment. */
export async function findTranscript(
  store: Store,
  which: { session?: string; commitment?: string },
): Promise<StoredTranscript> {
  const session = sessionName(which.session);
  const commitment = readDigest("commitment", which.commitment);
  const run = await store.runs.find(session, commitment);
  if (run) return { heading: headingOf(session, run), entries: store.runs.entries(run) };
  throw new ReckonerError(
    `The session ${quote(session)} has no run of fair play` +
      (commitment ? " with that commitment" : ": name another session, or open one with fair_play"),
  );
}

/** Text that stops being JSON goes wrong in the entry after the last whole one. */
function notJson(text: string, { message }: SyntaxError): Verdict {
  const position = /at position (\d+)/.exec(message)?.[1];
  const stop = message.includes("end of JSON") ? text.length : Number(position ?? 0);
  const read = text.slice(0, stop);
  if (!read.includes('"entries"')) return invalid(0, 0, "It is not JSON");
  const whole = read.match(LINK_FIELD)?.length ?? 0;
  return invalid(0, whole + 1, stop < text.length ? "It is not JSON there" : "It is cut short");
}

/** Checks a transcript, given as an object or as its JSON. */
export function checkTranscript(transcript: unknown, options: VerifyOptions): Promise<Verdict> {
  const seen = {
    commitment: readDigest("commitment", options.commitment),
    link: readDigest("link", options.link),
    signal: options.signal,
  };
  if (typeof transcript === "string") {
    // Trimming also drops a byte-order mark.
    const text = transcript.trim();
    try {
      transcript = JSON.parse(text);
    } catch (error) {
      return Promise.resolve(notJson(text, error as SyntaxError));
    }
  }
  if (!isObject(transcript) || !Array.isArray(transcript.entries)) {
    return Promise.resolve(invalid(0, 0, "It is not an object with a list of entries"));
  }
  const { commitment, secret, entries } = transcript;
  return verifyRun({ commitment, secret, entries }, REPLAYER, seen);
}
