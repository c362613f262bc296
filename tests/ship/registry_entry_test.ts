import config from "../../deno.json" with { type: "json" };
import entry from "../../server.json" with { type: "json" };
import { equal, ok } from "../support/assert.ts";

Deno.test("server.json names this release, within the registry's limits", () => {
  equal(entry.version, config.version);
  ok(entry.packages.every(({ identifier }) => identifier.includes(`/v${config.version}/`)));
  ok(entry.description.length <= 100);
});
