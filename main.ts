import { keepWorkerWarm } from "./lib/algebra/engine.ts";
import { runCommandLine } from "./lib/cli/run.ts";

keepWorkerWarm();
// The exit is explicit because an idle algebra worker would keep the process alive.
Deno.exit(await runCommandLine(Deno.args));
