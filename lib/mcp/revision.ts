// @ts-types="@modelcontextprotocol/sdk/types"
import {
  ErrorCode,
  type JSONRPCRequest,
  type Result,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import { isObject } from "../tools/coerce.ts";
import { VERSION } from "../version.ts";

// What revision 2026-07-28 adds to the handshake revisions that the SDK speaks. It has no
// handshake: each request names its revision in `_meta`, and each result says what kind it is.

const STATELESS_REVISION = "2026-07-28";
const META = "io.modelcontextprotocol/";
const UNSUPPORTED_PROTOCOL_VERSION = -32022;

/** Every revision served, newest first. */
export const REVISIONS: string[] = [STATELESS_REVISION, ...SUPPORTED_PROTOCOL_VERSIONS];

/** How the server introduces itself. */
export const SERVER_INFO = { name: "reckoner", title: "Reckoner", version: VERSION };

/** A failure of the request itself, as opposed to a tool's refusal. The SDK sends its fields. */
export class ProtocolError extends Error {
  constructor(readonly code: number, message: string, readonly data?: unknown) {
    super(message);
  }
}

/** Whether a request is of the stateless revision. Refuses one of a revision that is not served. */
export function isStateless({ method, params }: JSONRPCRequest): boolean {
  const requested = params?._meta?.[`${META}protocolVersion`];
  if (requested === undefined) return method === "server/discover";
  if (typeof requested !== "string") {
    throw new ProtocolError(ErrorCode.InvalidParams, `${META}protocolVersion must be text`);
  }
  if (!REVISIONS.includes(requested)) {
    throw new ProtocolError(UNSUPPORTED_PROTOCOL_VERSION, "Unsupported protocol version", {
      supported: REVISIONS,
      requested,
    });
  }
  if (requested !== STATELESS_REVISION) return method === "server/discover";
  if (!isObject(params?._meta?.[`${META}clientCapabilities`])) {
    throw new ProtocolError(ErrorCode.InvalidParams, `_meta needs ${META}clientCapabilities`);
  }
  return true;
}

/** Adds what the stateless revision asks of a result. */
export function statelessResult(method: string, result: Result): Result {
  return {
    resultType: "complete",
    ...result,
    // What is listed depends on the flags and the release, never on who asks.
    ...method !== "tools/call" && { ttlMs: 300_000, cacheScope: "public" },
    _meta: { [`${META}serverInfo`]: SERVER_INFO },
  };
}
