// What turns a request away before the protocol sees it.

import {
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  ProtocolErrorCode,
  readRequestBody,
  validateHostHeader,
  validateOriginHeader,
} from "@modelcontextprotocol/server";
import { isIP } from "node:net";
import { BATCH_REVISION, MAX_MESSAGE_LENGTH } from "../revisions.ts";
import { type HttpSettings, isLoopback } from "./settings.ts";

/** Ends a request with an HTTP status and a JSON-RPC error that has no id. */
export class Rejection extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
    readonly code: number = ProtocolErrorCode.InvalidRequest,
  ) {
    super(message);
  }

  toResponse(): Response {
    const { status, headers, code, message } = this;
    return Response.json({ jsonrpc: "2.0", error: { code, message } }, { status, headers });
  }
}

/** Keeps out a web page that has pointed its own name at this address (DNS rebinding). */
export function checkHost({ headers }: Request, { hostname, hosts }: HttpSettings): void {
  const known = [...localhostAllowedHostnames(), hostname, ...hosts];
  const verdict = validateHostHeader(headers.get("host"), known);
  if (verdict.ok) return;
  // An address cannot be rebound, and a server for other machines may have several.
  if (!isLoopback(hostname) && isIP(verdict.hostname?.replace(/^\[|\]$/g, "") ?? "")) return;
  throw new Rejection(403, `${verdict.message}. To serve a name, add it to --allowed-hosts`);
}

/** Keeps out other web pages. */
export function checkOrigin({ headers }: Request, { origins }: HttpSettings): void {
  const known = [...localhostAllowedOrigins(), ...origins];
  const verdict = validateOriginHeader(headers.get("origin"), known);
  if (verdict.ok) return;
  throw new Rejection(403, `${verdict.message}. To admit a page, add it to --allowed-origins`);
}

/** A request's JSON. Past the limit on size, no more is read. */
export async function readJson(request: Request): Promise<unknown> {
  const notJson = (): Rejection =>
    new Rejection(400, "The body is not JSON", {}, ProtocolErrorCode.ParseError);
  const body = await readRequestBody(request, MAX_MESSAGE_LENGTH).catch(() => {
    throw notJson();
  });
  if (body.tooLarge) {
    throw new Rejection(413, `The body is larger than ${MAX_MESSAGE_LENGTH} bytes`);
  }
  try {
    return JSON.parse(body.text);
  } catch {
    throw notJson();
  }
}

/** A request without the header is taken to be of the revision that had none, and had batches. */
export function checkBatch({ headers }: Request): void {
  if ((headers.get("mcp-protocol-version") ?? BATCH_REVISION) === BATCH_REVISION) return;
  throw new Rejection(400, `A batch needs revision ${BATCH_REVISION}: send one message a request`);
}
