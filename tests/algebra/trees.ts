import { newContext } from "../../lib/algebra/methods.ts";
import { readStatement } from "../../lib/algebra/requests/reading.ts";

/** The tree of some text, as typed. */
export function read(text: string, assume?: string) {
  return readStatement(newContext(assume), text);
}
