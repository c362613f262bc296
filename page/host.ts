/**
 * The page's side of MCP Apps: JSON-RPC with the host, over `postMessage`. The extension's own
 * client is ten times the size of this whole page, which a host loads for every roll.
 */

const PROTOCOL_VERSION = "2026-01-26";
const INITIALIZE_ID = 1;
const METHOD_NOT_FOUND = -32601;

/** What the host says of its surroundings. A change carries only the fields that changed. */
export interface HostContext {
  theme?: "light" | "dark";
  styles?: { variables?: Record<string, string | undefined> };
}

export interface ToolReply {
  content?: { type: string; text?: string; data?: string; mimeType?: string }[];
  structuredContent?: Record<string, unknown>;
  isError?: boolean;
  _meta?: Record<string, unknown>;
}

export interface Listeners {
  context(change: HostContext): void;
  reply(reply: ToolReply): void;
  cancelled(): void;
}

interface Message {
  jsonrpc?: string;
  id?: string | number;
  method?: string;
  params?: HostContext & ToolReply;
  result?: { hostContext?: HostContext };
}

function send(message: object): void {
  parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

function answer(id: string | number, method: string): void {
  if (method === "ping" || method === "ui/resource-teardown") send({ id, result: {} });
  else send({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
}

function reportHeight(): void {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  send({ method: "ui/notifications/size-changed", params: { height } });
}

export function connect(listeners: Listeners): void {
  addEventListener("message", ({ source, data }: MessageEvent<Message | undefined>) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params = {}, result } = data;
    if (id !== undefined && method !== undefined) answer(id, method);
    else if (id === INITIALIZE_ID && result) {
      listeners.context(result.hostContext ?? {});
      send({ method: "ui/notifications/initialized", params: {} });
      new ResizeObserver(reportHeight).observe(document.body);
    } else if (method === "ui/notifications/host-context-changed") listeners.context(params);
    else if (method === "ui/notifications/tool-result") listeners.reply(params);
    else if (method === "ui/notifications/tool-cancelled") listeners.cancelled();
  });
  send({
    id: INITIALIZE_ID,
    method: "ui/initialize",
    params: {
      appInfo: { name: "Reckoner", version: "1" },
      appCapabilities: { availableDisplayModes: ["inline"] },
      protocolVersion: PROTOCOL_VERSION,
    },
  });
}
