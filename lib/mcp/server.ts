import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
} from "@modelcontextprotocol/server";
import type { Caller } from "../tools/caller.ts";
import type { Page, Tool } from "../tools/tool.ts";
import { VERSION } from "../version.ts";
import { answerCall } from "./calls.ts";
import { describePage, describeTool, INSTRUCTIONS, PAGE_TYPE, pagesOf } from "./listing.ts";
import { HANDSHAKE_REVISIONS } from "./revisions.ts";

const SERVER_INFO = { name: "reckoner", title: "Reckoner", version: VERSION };

/** What is listed depends on the flags and the release, never on who asks. */
const CACHEABLE = { ttlMs: 300_000, cacheScope: "public" } as const;

const CACHE_HINTS = {
  "server/discover": CACHEABLE,
  "tools/list": CACHEABLE,
  "resources/list": CACHEABLE,
  "resources/templates/list": CACHEABLE,
  "resources/read": CACHEABLE,
};

/** Every list fits on one page, so no cursor was ever given out. */
function onlyPage<List>(list: () => List): (request: { params?: { cursor?: string } }) => List {
  return ({ params }) => {
    if (!params?.cursor) return list();
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, "Invalid cursor: leave it out");
  };
}

function servePages(server: Server, pages: Map<string, Page>): void {
  server.registerCapabilities({ resources: {} });
  server.setRequestHandler(
    "resources/list",
    onlyPage(() => ({ resources: [...pages.values()].map(describePage) })),
  );
  server.setRequestHandler("resources/templates/list", onlyPage(() => ({ resourceTemplates: [] })));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const page = pages.get(uri);
    if (!page) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, mimeType: PAGE_TYPE, text: await page.html() }] };
  });
}

/** Makes servers of the listed tools: the SDK wants one for each connection, or HTTP request. */
export function serverFactory(listed: Map<string, Tool>): (caller: Caller) => Server {
  const pages = pagesOf(listed.values());
  let tools: ReturnType<typeof describeTool>[] | undefined;
  const listTools = onlyPage(() => ({ tools: tools ??= [...listed].map(describeTool) }));
  return (caller) => {
    const server = new Server(SERVER_INFO, {
      capabilities: { tools: {} },
      instructions: INSTRUCTIONS,
      supportedProtocolVersions: HANDSHAKE_REVISIONS,
      cacheHints: CACHE_HINTS,
    });
    server.setRequestHandler("tools/list", listTools);
    if (pages.size > 0) servePages(server, pages);
    // As a handler, this would not be given arguments that are null or JSON text.
    server.use("tools/call", ({ params }, context) => answerCall(params, context, listed, caller));
    return server;
  };
}
