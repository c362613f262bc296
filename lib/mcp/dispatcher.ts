// @ts-types="@modelcontextprotocol/sdk/shared/protocol"
import { Protocol } from "@modelcontextprotocol/sdk/shared/protocol.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import type { Notification, Request, Result } from "@modelcontextprotocol/sdk/types.js";

/**
 * The SDK's request handling: replies, errors, pings and cancellation. Its `Server` class adds the
 * handshake to this, but also loads a JSON Schema compiler that takes an eighth of start-up.
 *
 * These hooks guard requests to the client and optional features. Reckoner has neither, and the
 * specification has a server without tasks answer a request for one in the ordinary way.
 */
export class Dispatcher extends Protocol<Request, Notification, Result> {
  protected override assertCapabilityForMethod(): void {}
  protected override assertNotificationCapability(): void {}
  protected override assertRequestHandlerCapability(): void {}
  protected override assertTaskCapability(): void {}
  protected override assertTaskHandlerCapability(): void {}
}
