import { ReckonerError } from "../errors.ts";
import type { FairMark } from "../history/change.ts";

/** A refusal that is an entry of fair play, because it came after a draw. */
export class FairRefusal extends ReckonerError {
  constructor(message: string, readonly fair: FairMark) {
    super(`#${fair.seq} ${message}`);
  }
}

/** A refusal that came after a draw. It may tell something of the draw, so its seed is spent. */
export class DrawnRefusal extends ReckonerError {}

/** A failure as it is sent. */
export interface Failure {
  result: null;
  error: string;
  fair?: FairMark;
}

/** What to tell the caller about a failure. A bug's stack goes to stderr, never into the reply. */
export function failureMessage(error: unknown): string {
  if (error instanceof ReckonerError) return error.message;
  console.error(error);
  const cause = error instanceof Error ? error.message.split("\n")[0] : String(error);
  return `Reckoner failed and has no answer (${cause.slice(0, 200)})`;
}

/** What is sent in place of a result. */
export function failureOf(error: unknown): Failure {
  const failure = { result: null, error: failureMessage(error) };
  return error instanceof FairRefusal ? { ...failure, fair: error.fair } : failure;
}
