import { parseArgs } from "node:util";
import { serve } from "./lib/mcp/server.ts";
import { Caller } from "./lib/tools/caller.ts";
import { selectTools } from "./lib/tools/catalog.ts";

const { values: flags } = parseArgs({
  args: Deno.args,
  options: {
    tools: { type: "string" },
    history: { type: "string" },
    "no-history": { type: "boolean" },
    seed: { type: "string" },
    timeout: { type: "string" },
  },
});
await serve(
  selectTools(flags.tools?.split(",")),
  new Caller({
    history: flags["no-history"] ? false : flags.history,
    world: flags.seed,
    timeout: flags.timeout === undefined ? undefined : Number(flags.timeout),
  }),
);
Deno.exit();
