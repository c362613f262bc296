import { createHash, createHmac } from "node:crypto";
import { Buffer } from "node:buffer";
import { openHistory, type Transcript, transcript } from "../../mod.ts";
import { type Json, scratchFolder, startServer, type TestServer } from "../support/server.ts";

/** Refused once the inner die is rolled, for all but two of its million faces. */
export const REFUSED_AFTER_DRAWING = "1d(1d1000000!*500000)";

/** A test with a history file of its own. `start` starts a server on it. */
export function historyTest(
  name: string,
  body: (start: (...flags: string[]) => Promise<TestServer>, path: string) => Promise<void>,
) {
  Deno.test(name, async () => {
    using folder = scratchFolder();
    const path = `${folder.path}/history.sqlite`;
    await body((...flags) => startServer(["--history", path, ...flags]), path);
  });
}

export async function storedRecords(path: string) {
  using history = await openHistory(path);
  return await Array.fromAsync(history.records());
}

export async function storedTranscript(path: string, session?: string) {
  using history = await openHistory(path);
  return await transcript(history, { session });
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

export function hmac(secret: string, message: string): string {
  return createHmac("sha256", Buffer.from(secret, "hex")).update(message).digest("hex");
}

/** The entries' fields. */
export function fieldsOf({ entries }: Transcript): Json[] {
  return entries.map(({ text }) => JSON.parse(text));
}

/** A copy whose entries were changed by a forger who then made every link right. */
export function relinked(run: Transcript, change: (entries: Json[]) => unknown): Transcript {
  const fields = fieldsOf(run);
  change(fields);
  let link = run.commitment;
  const entries = fields.map((entry) => JSON.stringify(entry))
    .map((text) => ({ text, link: link = sha256(`${link}\n${text}`) }));
  return { ...run, entries };
}
