// The bytes of fair play. Verifiers in other languages depend on them: none may ever change.

import { Buffer } from "node:buffer";

const SECRET_BYTES = 32;

let loaded: typeof import("node:crypto") | undefined;

/** The platform's hashes. Importing them takes 60 ms, which only fair play should pay. */
function hashes(): typeof import("node:crypto") {
  return loaded ??= process.getBuiltinModule("node:crypto");
}

/** Whether a value is 32 bytes in lower-case hexadecimal, as a secret, a seed or a link is. */
export function isDigest(value: unknown): value is string {
  return typeof value === "string" && /^[0-9a-f]{64}$/.test(value);
}

/** A new secret, in hexadecimal. */
export function newSecret(): string {
  return crypto.getRandomValues(Buffer.alloc(SECRET_BYTES)).toString("hex");
}

/** What is shown in place of the secret, which is also link 0. */
export function commitmentTo(secret: string): string {
  return hashes().createHash("sha256").update(Buffer.from(secret, "hex")).digest("hex");
}

/** The seed of the entry that follows a link. */
export function seedAfter(link: string, secret: string): string {
  return hashes().createHmac("sha256", Buffer.from(secret, "hex")).update(link).digest("hex");
}

/** The link of an entry, from the link before it and its text. */
export function linkAfter(link: string, text: string): string {
  return hashes().createHash("sha256").update(`${link}\n${text}`).digest("hex");
}
