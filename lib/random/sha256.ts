import type { hash } from "node:crypto";

let digest: typeof hash | undefined;

/**
 * The SHA-256 hash of text in UTF-8. Hexadecimal is its fastest form, because a buffer costs an
 * allocation outside the heap. `node:crypto` is loaded on first use: it is a tenth of start-up.
 */
export function sha256(text: string): string {
  digest ??= process.getBuiltinModule("node:crypto").hash;
  return digest("sha256", text);
}
