// Keeps a server's own thread free for other callers.

import { unlessHeavy } from "../probability/budget.ts";
import { Pool } from "../workers/pool.ts";
import { WorkerUnavailable } from "../workers/thread.ts";
import { DrawnRefusal } from "./failure.ts";
import { type Invocation, invoke, runHandler, watchingDraws } from "./invoke.ts";
import type { CallContext } from "./tool.ts";

/** A call whose odds are too much work for the server's thread. */
export interface HeavyCall {
  tool: string;
  own: Record<string, unknown>;
  context: Pick<CallContext, "seed" | "format" | "timeout">;
}

/** A plain refusal needs no form of its own: the pool carries that. */
export type HeavyAnswer = { result: object } | { drawnRefusal: string };

/** One heavy table of odds may take 500 MB, so only one is made at a time. */
const SLOTS = 1;

/** A longer trial would make a large table beside that one. */
const TRIALS_MS = [200];

const pool = new Pool<HeavyCall, HeavyAnswer>("tools", SLOTS, TRIALS_MS);

async function invokeInWorker(invocation: Invocation): Promise<object> {
  const { tool, own, context } = invocation;
  const { seed, format, timeout, signal } = context;
  const call = { tool: tool.name, own, context: { seed, format, timeout } };
  try {
    const answer = await pool.run(call, { signal });
    if ("result" in answer) return answer.result;
    throw new DrawnRefusal(answer.drawnRefusal);
  } catch (error) {
    // Odds need no permission, so a server that may not read its own files still gives them.
    if (error instanceof WorkerUnavailable) return invoke(invocation);
    throw error;
  }
}

/** Like {@link invoke}, but starts again in a worker as soon as the odds turn out to be heavy. */
export function invokeWithoutBlocking(invocation: Invocation): object | Promise<object> {
  const light = watchingDraws(invocation.tool, () => unlessHeavy(() => runHandler(invocation)));
  return light ?? invokeInWorker(invocation);
}

/** How long a loop of calls may keep the thread before others get a turn. */
const TURN_MS = 10;

let turnBegan = 0;

/** Awaited at each step of a long loop, such as a replay, so that other calls are read meanwhile. */
export async function giveWay(): Promise<void> {
  if (performance.now() - turnBegan < TURN_MS) return;
  await new Promise((resume) => setTimeout(resume));
  turnBegan = performance.now();
}
