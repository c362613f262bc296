import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  ProtocolErrorCode,
  type Transport,
  UnsupportedProtocolVersionError,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Settings } from "../tools/settings.ts";
import type { Desk } from "./desk.ts";
import type { Listing } from "./listing.ts";
import { HANDSHAKE_REVISIONS, STATELESS_REVISION } from "./revisions.ts";
import { createServer } from "./server.ts";
import { isRequest, Wire } from "./wire.ts";

const DISCOVER_NEEDS_META =
  `server/discover needs _meta with ${PROTOCOL_VERSION_META_KEY} and the client's capabilities`;

/** The share of the wire that one generation of the protocol sees. */
class Port implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  constructor(readonly wire: Wire) {}

  start(): Promise<void> {
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.wire.send(message);
    return Promise.resolve();
  }

  close(): Promise<void> {
    this.onclose?.();
    return Promise.resolve();
  }
}

/** A script need not introduce itself: nothing here depends on who the client is. */
function forgiven(request: JSONRPCRequest): JSONRPCRequest {
  if (request.method !== "initialize") return request;
  const anonymous = { capabilities: {}, clientInfo: { name: "anonymous", version: "0" } };
  return { ...request, params: { ...anonymous, ...request.params } };
}

async function loadDesk(listing: Listing, settings: Settings): Promise<Desk> {
  const [{ Desk }, { Caller }] = await Promise.all([
    import("./desk.ts"),
    import("../tools/caller.ts"),
  ]);
  return new Desk(listing, new Caller(settings));
}

/**
 * Serves the listed tools over stdio until the input closes and every request is answered. The SDK
 * would tie the connection to the generation of its first request; here each request has its own.
 */
export async function serveOverStdio(listing: Listing, settings: Settings): Promise<void> {
  const wire = new Wire();
  const [withHandshake, stateless] = [new Port(wire), new Port(wire)];
  let loading: Promise<Desk> | undefined;
  const desk = (): Promise<Desk> => loading ??= loadDesk(listing, settings);
  const older = createServer(listing, desk);
  await older.connect(withHandshake);
  const newer = serveStdio(() => createServer(listing, desk), {
    transport: stateless,
    legacy: "reject",
  });

  function route(request: JSONRPCRequest): void {
    // The tools load once their list has gone out, and so before a model can have read it.
    if (request.method === "tools/list") wire.answered().then(() => wire.flushed()).then(desk);
    const requested = request.params?._meta?.[PROTOCOL_VERSION_META_KEY];
    if (requested === undefined && request.method === "server/discover") {
      return wire.refuse(request.id, ProtocolErrorCode.InvalidParams, DISCOVER_NEEDS_META);
    }
    if (requested === undefined || HANDSHAKE_REVISIONS.includes(requested as string)) {
      return withHandshake.onmessage?.(forgiven(request));
    }
    if (requested === STATELESS_REVISION || typeof requested !== "string") {
      return stateless.onmessage?.(request);
    }
    const { code, message, data } = new UnsupportedProtocolVersionError({
      supported: [STATELESS_REVISION],
      requested,
    });
    wire.send({ jsonrpc: "2.0", id: request.id, error: { code, message, data } });
  }

  await wire.listen((message) => {
    if (isRequest(message)) return route(message);
    // Only the generation that has the request acts on its cancellation.
    for (const port of [withHandshake, stateless]) port.onmessage?.(message);
  });
  await wire.answered();
  await (await loading)?.caller.close();
  await Promise.all([older.close(), newer.close()]);
  await wire.flushed();
}
