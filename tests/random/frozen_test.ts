import { createHash } from "node:crypto";
import seedrandom from "seedrandom";
import { sha256 } from "../../lib/random/sha256.ts";
import { randomInterval } from "../../mod.ts";
import { deepEqual } from "../support/assert.ts";
import { parseJsonLines } from "../support/process.ts";
import { startServer } from "../support/server.ts";

// Stored seeds must yield these for ever. Lines may be added to the file, never changed.
const VECTORS = parseJsonLines(Deno.readTextFileSync(new URL("vectors.jsonl", import.meta.url)));

Deno.test("seeds yield their frozen results", async () => {
  await using server = await startServer();
  for (const { tool, args, expected } of VECTORS) {
    const result = await server.call(tool, args);
    deepEqual({ ...result, ...expected }, result, `${tool} ${JSON.stringify(args)}`);
  }
});

Deno.test("a stream is seedrandom's xorshift7 started from the seed's SHA-256 hash", () => {
  for (const seed of ["1", "dragon", "🐉 é"]) {
    const digest = createHash("sha256").update(seed).digest();
    const x = Array.from({ length: 8 }, (_, word) => digest.readInt32BE(4 * word));
    const twin = seedrandom.xorshift7(0, { state: { x, i: 0 } });
    deepEqual(
      randomInterval(0, 2 ** 32 - 1, { kind: "integer", count: 100, seed }).values,
      Array.from({ length: 100 }, () => twin.int32() >>> 0),
    );
  }
});

Deno.test("the hash is the built-in SHA-256 at every length across three blocks", () => {
  for (let length = 0; length < 200; length++) {
    for (
      const text of ["Roll for it".repeat(20), "dé🎲\ud800".repeat(50)].map((t) =>
        t.slice(0, length)
      )
    ) {
      const digest = createHash("sha256").update(text).digest();
      deepEqual(sha256(text), Array.from({ length: 8 }, (_, i) => digest.readInt32BE(4 * i)));
    }
  }
});
