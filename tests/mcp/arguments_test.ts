import { deepEqual, equal, match } from "../support/assert.ts";
import { startServer } from "../support/server.ts";

Deno.test("arguments as models and people send them", async (t) => {
  await using server = await startServer();
  const read = (number: unknown) =>
    server.call("random_interval", { minimum: number, maximum: number });

  await t.step("a number may be spelt in text", async () => {
    const spellings: [string, number][] = [
      [" 5 ", 5],
      ["+5.", 5],
      ["−2.5", -2.5],
      ["- 3", -3],
      [".5e1", 5],
      ["１２", 12],
      ["1_000", 1000],
      ["1\u202f234 567", 1_234_567],
      ["3/4", 0.75],
      ["-1 1/2", -1.5],
      ["2½", 2.5],
    ];
    for (const [typed, number] of spellings) {
      const { value, notes } = await read(typed);
      deepEqual([value, notes], [number, undefined], typed);
    }
  });

  await t.step("a comma is read as thousands with a note, or else refused", async () => {
    const { value, notes } = await read("1,500");
    deepEqual([value, notes[0]], [1500, 'Read minimum "1,500" as 1500']);
    for (const typed of ["1,5", "0,500", "1.500,25", "0x10", "5 ft", "1/0", "1e999", " ", true]) {
      match(
        await server.refusal("random_interval", { minimum: typed, maximum: 1 }),
        /^minimum must be a finite number/,
      );
    }
  });

  await t.step("a comparison may be a sign or words", async () => {
    const spellings = { ">=": "5/6", "at most": "1/3", "=": "1/6", ">": "2/3", "<": "1/6" };
    for (const [comparison, want] of Object.entries(spellings)) {
      const args = { expression: "d6", target: 2, comparison };
      equal((await server.call("probability_calculate", args)).fraction, want, comparison);
    }
  });

  await t.step("choices and truth values ignore case and spacing", async () => {
    const args = { minimum: 0.5, maximum: 1, kind: " Integer" };
    match(await server.refusal("random_interval", args), /must be whole/);
    for (const replace of ["TRUE", "yes", 1]) {
      const { values } = await server.call("random_choice", { items: ["a"], count: 2, replace });
      deepEqual(values, ["a", "a"]);
    }
    const twice = { items: ["a"], count: 2, replace: "False" };
    match(await server.refusal("random_choice", twice), /set replace to true/);
  });

  await t.step("a list may be JSON or plain text, and its items are converted", async () => {
    for (const items of ['["a", "b, c"]', 'a, "b, c"', '[a; "b, c"]', "['a', 'b, c']"]) {
      const { values } = await server.call("random_choice", { items, weights: ["0", "1"] });
      deepEqual(values, ["b, c"], items);
    }
    const { values } = await server.call("random_choice", {
      items: "Bob's axe, Ann's bow",
      weights: "0,1",
    });
    deepEqual(values, ["Ann's bow"]);
  });

  await t.step("null and empty text are absent", async () => {
    const { value, seed } = await server.call("random_number", { count: null, seed: "" });
    deepEqual([typeof value, seed.length], ["number", 32]);
  });

  await t.step("a refusal names each fault and gives an example", async () => {
    equal(
      await server.refusal("random_interval", { minimum: [1], kind: "whole" }),
      "minimum must be a finite number, such as 2.5, not [1]; maximum is required; " +
        'kind must be one of "float", "integer", not "whole". ' +
        'Example: {"minimum":1,"maximum":100,"kind":"integer"}',
    );
    match(await server.refusal("random_interval", { min: 1 }), /"min" \(did you mean minimum\?\)/);
    match(
      await server.refusal("random_choice", { items: [1, 2], weights: [1, "x"] }),
      /^Item 2 of weights must be a finite number/,
    );
    match(await server.refusal("random_number", { count: "few" }), /^count must be a whole number/);
    match(await server.refusal("random_number", { constructor: 1 }), /^Unknown argument/);
    match(await server.refusal("random_number", { session: "s".repeat(201) }), /at most 200/);
  });
});

Deno.test("nesting, seeds and pages are taken at their limits, and refused past them", async () => {
  await using server = await startServer(["--history", ":memory:"]);
  const nested = (levels: number) => JSON.parse(`${"[".repeat(levels)}1${"]".repeat(levels)}`);
  const edges: [string, (size: number) => object, number][] = [
    ["random_choice", (levels) => ({ items: nested(levels) }), 32],
    ["random_number", (length) => ({ seed: "s".repeat(length) }), 256],
    ["random_number", (seed) => ({ seed }), 2 ** 53 - 1],
    ["history", (limit) => ({ limit }), 200],
    ["fair_play", (length) => ({ action: "join", player_seed: "p".repeat(length) }), 1000],
  ];
  await server.call("fair_play", { action: "open", session: "default" });
  for (const [tool, args, limit] of edges) {
    const session = tool === "fair_play" ? "default" : "free";
    await server.call(tool, { ...args(limit), session });
    match(await server.refusal(tool, { ...args(limit + 1), session }), RegExp(`${limit}|2\\^53`));
  }
});
