import { deepEqual, equal, match, notEqual } from "../support/assert.ts";
import { startServer, unmarked } from "../support/server.ts";

Deno.test("the random tools over stdio", async (t) => {
  await using server = await startServer();

  await t.step("an unseeded call gets a fresh 128-bit seed that repeats it", async () => {
    const first = await server.call("random_number");
    match(first.seed, /^[0-9a-f]{32}$/);
    notEqual((await server.call("random_number")).seed, first.seed);
    deepEqual(unmarked(await server.call("random_number", { seed: first.seed })), unmarked(first));
  });

  await t.step("a seed comes back as it was sent, and 5 is the same seed as '5'", async () => {
    const { value, seed } = await server.call("random_normal", { seed: 5 });
    equal(seed, 5);
    deepEqual(unmarked(await server.call("random_normal", { seed: "5" })), { value, seed: "5" });
  });

  await t.step("a count gives values in place of value", async () => {
    const args = { minimum: 7, maximum: 7, kind: "integer", count: 1, seed: 0 };
    deepEqual(unmarked(await server.call("random_interval", args)), { values: [7], seed: 0 });
  });

  await t.step("chosen items keep their types", async () => {
    const items = [1, "1", null, { gold: 5 }, [true]];
    const { values, indices } = await server.call("random_choice", { items, count: 5 });
    deepEqual(values, indices.map((index: number) => items[index]));
    deepEqual(indices.toSorted(), [0, 1, 2, 3, 4]);
  });

  await t.step("a refusal names its cause", async () => {
    match(await server.refusal("random_interval", { minimum: 2, maximum: 1 }), /swap them/);
    match(await server.refusal("random_number", { seed: 1.5 }), /text or a whole number/);
  });
});
