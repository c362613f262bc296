import { keepWorkerWarm } from "./lib/algebra/engine.ts";
import { runCommandLine } from "./lib/cli/run.ts";

// A warm algebra worker would keep the process alive, so the exit is explicit.
keepWorkerWarm();
Deno.exit(await runCommandLine(Deno.args));
