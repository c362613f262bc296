import type { z } from "zod";
import type { Format } from "../export/report.ts";

/** What the call path hands a tool besides its own arguments. */
export interface CallContext {
  /** The caller's, the world's or a fresh seed. Only a tool that `draws` may use it. */
  seed: string | number;
  /** Set only for a tool that `exports`, which then adds `formatted` to its result. */
  format?: Format;
  /** Aborted when the caller cancels. */
  signal?: AbortSignal;
  /** The deadline for algebra, in seconds. */
  timeout: number;
}

/**
 * One tool, declared once: its schemas, command, help and reference page all come from here.
 *
 * `input` and `output` list the tool's own fields only. The call path adds `session`, `seed` and
 * `format` to the input and `id`, `seed`, `notes` and `formatted` to the output, and it coerces
 * arguments as models send them before `input` checks them.
 */
export interface Tool<
  Input extends z.ZodRawShape = z.ZodRawShape,
  Result extends object = object,
> {
  name: string;
  title: string;
  /** For a model choosing a tool. Includes an example. */
  description: string;
  input: Input;
  output: z.ZodRawShape;
  /** Arguments of a call that succeeds, for help and the reference page. */
  example: Record<string, unknown>;
  /** A shorter name for the command line, where `name` also works. */
  command?: string;
  /** The arguments that the command line takes by position, in order. */
  positional: string[];
  /** Whether it takes a seed. */
  draws?: boolean;
  /** Whether it takes a format. */
  exports?: boolean;
  /** Throws a `ReckonerError` to refuse. The result holds only what JSON can carry. */
  run(args: z.output<z.ZodObject<Input>>, context: CallContext): Result | Promise<Result>;
  /** The result for a person at a terminal, without its notes, seed or id. */
  summarize(result: Result): string;
  /** The call as an SVG chart, for `--svg`. */
  chart?(args: z.output<z.ZodObject<Input>>): string;
}

/** Checks a declaration against its own schemas, then forgets them so that tools share a table. */
export function defineTool<Input extends z.ZodRawShape, Result extends object>(
  tool: Tool<Input, Result>,
): Tool {
  return tool as Tool;
}
