import type { Caller } from "../tools/caller.ts";
import { checkTranscript, findTranscript } from "../tools/transcripts.ts";
import { describeVerdict } from "../tools/verdict.ts";
import { type FlagSpecs, flagValue, hasFlag } from "./flags.ts";
import { print, remark } from "./terminal.ts";
import { type Flag, UsageError } from "./words.ts";

/** What `transcript` takes. */
export const TRANSCRIPT_FLAGS: FlagSpecs = {
  session: { placeholder: "NAME", help: "The session (default: default)" },
  commitment: { placeholder: "HEX", help: "An earlier run, by its commitment" },
  json: { help: "Changes nothing: a transcript is always JSON" },
};

/** What `verify` takes. */
export const VERIFY_FLAGS: FlagSpecs = {
  commitment: { placeholder: "HEX", help: "The commitment that you were shown" },
  link: { placeholder: "HEX", help: "The last link that you were shown" },
  json: { help: "Print the verdict as JSON" },
};

/** Prints a run as one JSON object, with an entry on each line. */
export async function printTranscript(flags: Flag[], caller: Caller): Promise<void> {
  const { heading, entries } = await findTranscript(await caller.store(), {
    session: flagValue(flags, "session"),
    commitment: flagValue(flags, "commitment"),
  });
  let line = `${JSON.stringify(heading).slice(0, -1)},"entries":[`;
  let separator = "";
  for await (const entry of entries) {
    print(line + separator);
    [line, separator] = [JSON.stringify(entry), ","];
  }
  print(`${line}\n]}`);
  if (!heading.secret) {
    remark(
      "note: This run is open, so it cannot be verified yet. --commitment gives an earlier one",
    );
  }
}

/** Checks the transcript on standard input, and returns the exit code. */
export async function verifyInput(flags: Flag[]): Promise<number> {
  if (Deno.stdin.isTerminal()) {
    throw new UsageError(
      "Give the transcript on standard input: reckoner verify < transcript.json",
    );
  }
  const [commitment, link] = [flagValue(flags, "commitment"), flagValue(flags, "link")];
  const text = await new Response(Deno.stdin.readable).text();
  const verdict = await checkTranscript(text, { commitment, link });
  if (hasFlag(flags, "json")) print(JSON.stringify(verdict));
  else {
    print(describeVerdict(verdict));
    for (const note of verdict.notes ?? []) remark(`note: ${note}`);
    if (verdict.valid && !link) {
      remark("note: Without --link, a transcript that was swapped or cut short would also pass");
    }
  }
  return verdict.valid ? 0 : 1;
}
