/**
 * A refusal: the input is invalid, past a limit, or has no answer that can be trusted. The message
 * is written for the person who asked. Any other error that escapes the library is a bug.
 *
 * @example
 * ```ts
 * import { randomInterval, ReckonerError } from "@reckoner/mcp";
 * import { throws } from "node:assert/strict";
 *
 * throws(() => randomInterval(6, 1), ReckonerError);
 * ```
 */
export class ReckonerError extends Error {
  /** Always `"ReckonerError"`. */
  override readonly name = "ReckonerError";
}

/** Says which argument a refusal is about. */
export function inArgument<T>(label: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof ReckonerError) error.message = `In ${label}: ${error.message}`;
    throw error;
  }
}
