import { deepEqual, equal, ok, rejects } from "../support/assert.ts";
import { type Json, scratchFolder, startServer } from "../support/server.ts";

const FORMATS = ["latex", "mathml", "plaintext", "steps"];
const KEYWORDS = ["type", "description", "enum", "default", "minimum", "maximum"];

const bytes = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;
const exampleOf = (tool: Json) => JSON.parse(/Example: (\{.*\})/s.exec(tool.description)![1]);

function checkSchema({ items, properties = {}, required = [], ...rest }: Json, where: string) {
  deepEqual(Object.keys(rest).filter((keyword) => !KEYWORDS.includes(keyword)), [], where);
  equal(typeof rest.type, "string", where);
  equal(items !== undefined, rest.type === "array", where);
  ok(required.every((name: string) => name in properties), where);
  if (items) checkSchema(items, `${where}[]`);
  for (const name in properties) checkSchema(properties[name], `${where}.${name}`);
}

Deno.test("every tool keeps the common contract", async (t) => {
  using folder = scratchFolder();
  await using server = await startServer(["--history", `${folder.path}/history.sqlite`]);
  const tools: Json[] = server.tools;
  const calculations = tools.filter(({ name }) =>
    !["history", "replay", "fair_play"].includes(name)
  );
  const stateless = calculations.filter(({ name }) => name !== "deck");

  await t.step("it is declared in a way that every host accepts", () => {
    for (const { name, title, inputSchema, outputSchema, annotations } of tools) {
      ok(title, name);
      deepEqual([inputSchema.type, outputSchema.type], ["object", "object"]);
      checkSchema(inputSchema, name);
      ok(!("$schema" in outputSchema), name);
      for (const hint of ["readOnly", "destructive", "idempotent", "openWorld"]) {
        equal(typeof annotations[`${hint}Hint`], "boolean");
      }
    }
  });

  await t.step("names, descriptions and input schemas stay under 24,000 bytes", () => {
    const size = bytes(tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema,
    })));
    ok(size < 24_000, `${size} bytes`);
  });

  await t.step("its example succeeds in under 10 KB, with only declared fields", async () => {
    for (const tool of tools) {
      const result = await server.call(tool.name, exampleOf(tool));
      ok(bytes(result) < 10_000, tool.name);
      const undeclared = Object.keys(result).filter((key) => !tool.outputSchema.properties[key]);
      deepEqual(undeclared, [], tool.name);
      equal("id" in result, calculations.includes(tool), tool.name);
      const draws = "seed" in tool.inputSchema.properties && tool.name !== "deck";
      deepEqual(["seed" in result, "seed_source" in result], [draws, draws], tool.name);
    }
  });

  await t.step("arguments sent as text give the same result", async () => {
    for (const tool of stateless) {
      const args = { ...exampleOf(tool), ...tool.inputSchema.properties.seed && { seed: "s" } };
      const blank = Object.keys(tool.inputSchema.properties).map((name) => [name, null]);
      const asText = Object.entries(args).map(([name, value]) => [
        name,
        typeof value === "string" ? value : JSON.stringify(value),
      ]);
      const { id: _a, ...plain } = await server.call(tool.name, args);
      const sent = Object.fromEntries([...blank, ...asText]);
      const { id: _b, ...coerced } = await server.call(tool.name, sent);
      deepEqual(coerced, plain, tool.name);
    }
  });

  await t.step("a format adds formatted and nothing else, at once or in replay", async () => {
    for (const tool of calculations) {
      const given = { ...exampleOf(tool), ...tool.inputSchema.properties.seed && { seed: "s" } };
      const { id, notes: _notes, ...plain } = await server.call(tool.name, given);
      for (const format of FORMATS) {
        const replay = await server.call("replay", { id, format });
        delete replay.result.notes;
        deepEqual([replay.matches, replay.result], [true, plain], `${tool.name} as ${format}`);
        ok(replay.formatted.length > 0);
        if (!tool.inputSchema.properties.format) continue;
        const { id: _, notes: __, ...direct } = await server.call(tool.name, { ...given, format });
        deepEqual(direct, { ...plain, formatted: replay.formatted }, `${tool.name} as ${format}`);
      }
    }
  });

  await t.step("an unknown argument is refused with the valid ones", async () => {
    for (const tool of tools) {
      const message = await server.refusal(tool.name, { ...exampleOf(tool), colour: "red" });
      ok(message.includes(Object.keys(tool.inputSchema.properties).join(", ")), message);
    }
  });

  await t.step("all that was recorded replays", async () => {
    const { matches, count } = await server.call("replay", { session: "default" });
    ok(matches && count > calculations.length);
  });
});

Deno.test("--tools serves only the groups named", async () => {
  await using server = await startServer(["--no-history", "--tools", "History, random"]);
  deepEqual(server.tools.map(({ name }) => name), [
    ...["random_number", "random_interval", "random_normal", "random_choice"],
    ...["history", "replay"],
  ]);
  await rejects(server.call("convert_unit"), /not among the groups that --tools names/);
});

Deno.test("an alias can always be called, and is listed on request", async () => {
  await using unlisted = await startServer();
  ok(!unlisted.tools.some(({ name }) => name === "dice_roll"));
  const args = { expression: "4d6kh3", seed: 1 };
  deepEqual(await unlisted.call("dice_roll", args), await unlisted.call("roll_dice", args));

  await using listed = await startServer(["--no-history", "--tools", "aliases"]);
  deepEqual(listed.tools.map(({ name }) => name), [
    "dice_roll",
    "algebra_solve",
    "algebra_simplify",
  ]);
  equal((await listed.call("algebra_solve", { equation: "x^2 - 4" })).result, "[-2, 2]");
  equal((await listed.call("algebra_simplify", { expression: "2x + 3x" })).result, "5*x");
});
