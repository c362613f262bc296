/** The thread in which a server works out heavy odds, so that it keeps answering. */
import { Interrupted } from "../numerics/budget.ts";
import { watched } from "../probability/budget.ts";
import { serveJobs } from "../workers/serve.ts";
import { requireTool } from "./catalog.ts";
import { DrawnRefusal } from "./failure.ts";
import type { HeavyAnswer, HeavyCall } from "./heavy.ts";
import { invoke } from "./invoke.ts";

const NANOSECONDS_PER_MS = 1e6;

serveJobs(({ tool, own, context }: HeavyCall, shouldStop): HeavyAnswer => {
  const beforeStep = (cost: number): void => {
    if (shouldStop(cost / NANOSECONDS_PER_MS)) throw new Interrupted();
  };
  try {
    return { result: watched(beforeStep, () => invoke({ tool: requireTool(tool), own, context })) };
  } catch (error) {
    if (!(error instanceof DrawnRefusal)) throw error;
    return { drawnRefusal: error.message };
  }
});
