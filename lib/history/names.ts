import { ReckonerError } from "../errors.ts";
import { DEFAULT_SESSION, MAX_SESSION_LENGTH } from "./record.ts";

/** A name as it is filed: one spelling for text that looks the same. */
export function fileName(kind: string, name: string): string {
  const filed = name.toWellFormed().normalize().trim();
  if (filed.length > MAX_SESSION_LENGTH && [...filed].length > MAX_SESSION_LENGTH) {
    throw new ReckonerError(`A ${kind} name has at most ${MAX_SESSION_LENGTH} characters`);
  }
  return filed;
}

/** In bytes, so that with a session's and a deck's name it fits in a key. */
const MAX_USER_BYTES = 100;

/** The name that a user's data is kept under. */
export function userName(name: string): string {
  const filed = fileName("user", name);
  if (new TextEncoder().encode(filed).length <= MAX_USER_BYTES) return filed;
  throw new ReckonerError(`A user's name has at most ${MAX_USER_BYTES} bytes`);
}

/** The session that a call is filed under. */
export function sessionName(name = ""): string {
  return fileName("session", name) || DEFAULT_SESSION;
}

/** The name that a deck is kept under, whatever its letter case. */
export function deckName(name = ""): string {
  return fileName("deck", name.toLowerCase()) || "default";
}
