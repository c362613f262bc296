// The two generations of the protocol. Up to 2025-11-25 a handshake settles the revision. From
// 2026-07-28 each request names its own in `_meta`.

export const STATELESS_REVISION = "2026-07-28";

/** Newest first. The SDK would add 2024-10-07, which has no specification. */
export const HANDSHAKE_REVISIONS: string[] = [
  "2025-11-25",
  "2025-06-18",
  "2025-03-26",
  "2024-11-05",
];

/** The one revision in which a list of messages may be sent as one. */
export const BATCH_REVISION = "2025-03-26";

/** The most messages in a batch, as in the SDK's HTTP transport. */
export const MAX_BATCH = 100;

/** In characters over stdio, and in bytes over HTTP. */
export const MAX_MESSAGE_LENGTH = 4_000_000;
