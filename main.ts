import { runCommandLine } from "./lib/cli/run.ts";
import { keepWorkersWarm } from "./lib/workers/pool.ts";

// A warm worker would keep the process alive, so the exit is explicit.
keepWorkersWarm();
Deno.exit(await runCommandLine(Deno.args));
