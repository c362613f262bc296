import { sendableLength } from "../../lib/tools/size.ts";
import { equal, throws } from "../support/assert.ts";

Deno.test("a result's length is that of its JSON", () => {
  const awkward = ['"\\\n\u0000', "\u007f\u009b", "🐉\ud800", "", -0.5, 1e21, true, null, [], {}];
  for (const result of [awkward, { awkward, 'a"b': { absent: undefined, list: [[1], [2, 3]] } }]) {
    equal(sendableLength(result), JSON.stringify(result).length);
  }
});

Deno.test("a result is refused one character past its limit, however it gets there", () => {
  equal(sendableLength(["x".repeat(7_999_996)]), 8_000_000);
  throws(() => sendableLength(["x".repeat(7_999_997)]), /longer than 8000000 characters/);
  const shared = Array(100_000).fill(Array(100_000).fill(0));
  throws(() => sendableLength(shared), /longer than 8000000 characters/);
  throws(() => sendableLength({ list: [Infinity] }), /too large to hold/);
});
