import { deepEqual, equal, match } from "../support/assert.ts";
import { startServer } from "../support/server.ts";

Deno.test("convert_unit over stdio", async () => {
  await using server = await startServer();
  deepEqual(
    await server.call("convert_unit", { value: 100, from_unit: "celsius", to_unit: "fahrenheit" }),
    { result: "212", error: null, value: 212, unit: "fahrenheit", exact: true },
  );
  const cups = await server.call("convert_unit", {
    value: "1½",
    from_unit: "cup",
    to_unit: "tbsp",
  });
  equal(cups.result, "24");
  match(cups.notes[0], /US cup/);
  match(
    await server.refusal("convert_unit", { value: 1, from_unit: "kW", to_unit: "kWh" }),
    /\(power\).*\(energy/,
  );
});
