// @ts-types="@modelcontextprotocol/sdk/types"
import {
  ErrorCode,
  type JSONRPCRequest,
  LATEST_PROTOCOL_VERSION,
  type Result,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/sdk/types.js";
import { isObject } from "../tools/coerce.ts";
import { VERSION } from "../version.ts";

// The two generations of the protocol. Up to 2025-11-25 a handshake settles the revision. From
// 2026-07-28 each request names its own in `_meta`, and each result says what kind it is.

const STATELESS_REVISION = "2026-07-28";
const META = "io.modelcontextprotocol/";
const UNSUPPORTED_PROTOCOL_VERSION = -32022;

/** Every revision served, newest first. */
export const REVISIONS: string[] = [STATELESS_REVISION, ...SUPPORTED_PROTOCOL_VERSIONS];

const SERVER_INFO = { name: "reckoner", title: "Reckoner", version: VERSION };

/** A failure of the request itself, as opposed to a tool's refusal. The SDK sends its fields. */
export class ProtocolError extends Error {
  constructor(readonly code: number, message: string, readonly data?: unknown) {
    super(message);
  }
}

/** Agrees to the client's revision if it is one with a handshake, and else offers the latest such. */
export function handshake(params: JSONRPCRequest["params"]): Result {
  const asked = params?.protocolVersion;
  if (typeof asked !== "string") {
    throw new ProtocolError(ErrorCode.InvalidParams, "initialize needs a protocolVersion");
  }
  const known = SUPPORTED_PROTOCOL_VERSIONS.includes(asked);
  return { protocolVersion: known ? asked : LATEST_PROTOCOL_VERSION, serverInfo: SERVER_INFO };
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
