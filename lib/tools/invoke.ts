import { Interrupted } from "../numerics/budget.ts";
import { drawCount } from "../random/generator.ts";
import { DrawnRefusal, failureMessage } from "./failure.ts";
import { sendableLength } from "./size.ts";
import type { CallContext, Tool } from "./tool.ts";

/** A tool with what its handler takes. */
export interface Invocation {
  tool: Tool;
  own: Record<string, unknown>;
  context: CallContext;
}

function checked(result: object): object {
  sendableLength(result);
  return result;
}

/** Calls a tool's handler and checks its result. What is synchronous stays so. */
export function runHandler({ tool, own, context }: Invocation): object | Promise<object> {
  const result = tool.run(own, context);
  return result instanceof Promise ? result.then(checked) : checked(result);
}

/** Runs a tool's work, and makes any failure that came after a draw a `DrawnRefusal`. */
export function watchingDraws<Result>({ draws }: Tool, work: () => Result): Result {
  const before = drawCount();
  try {
    return work();
  } catch (error) {
    // A tool that draws is synchronous, so any draw made meanwhile is its own.
    if (!draws || drawCount() === before || error instanceof Interrupted) throw error;
    throw new DrawnRefusal(failureMessage(error));
  }
}

/** Runs a tool on this thread, however long it takes. */
export function invoke(invocation: Invocation): object | Promise<object> {
  return watchingDraws(invocation.tool, () => runHandler(invocation));
}
