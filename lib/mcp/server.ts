import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  Server,
} from "@modelcontextprotocol/server";
import { VERSION } from "../version.ts";
import type { Desk } from "./desk.ts";
import type { Listing } from "./listing.ts";
import { HANDSHAKE_REVISIONS } from "./revisions.ts";

const SERVER_INFO = { name: "reckoner", title: "Reckoner", version: VERSION };

const INSTRUCTIONS = [
  "Use Reckoner instead of inventing a random outcome or working out odds, algebra, unit",
  "conversions or motion yourself. Report a roll as it fell, and never roll again for a better",
  "one. Leave seed out unless you mean to repeat an earlier result: the same seed always gives the",
  "same outcome. Pass one session name, such as the campaign's, to keep related calls together;",
  "history lists them and replay checks them. Add format to get LaTeX, MathML, plain text or the",
  "steps. Pass on any notes: they say how doubtful input was read. An error names its cause, so",
  "correct the call or say that there is no checked answer. In a fair session, show the players",
  "the commitment and each roll's text with its #number.",
].join(" ");

/** What is listed depends on the flags and the release, never on who asks. */
const CACHEABLE = { ttlMs: 300_000, cacheScope: "public" } as const;

const CACHE_HINTS = {
  "server/discover": CACHEABLE,
  "tools/list": CACHEABLE,
  "resources/list": CACHEABLE,
  "resources/templates/list": CACHEABLE,
  "resources/read": CACHEABLE,
};

/** Gives the desk, which may first have to be loaded. */
type GetDesk = () => Desk | Promise<Desk>;

/** Every list fits on one page, so no cursor was ever given out. */
function onlyPage<List>(list: List): (request: { params?: { cursor?: string } }) => List {
  return ({ params }) => {
    if (!params?.cursor) return list;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, "Invalid cursor: leave it out");
  };
}

function servePages(server: Server, { pages }: Listing, desk: GetDesk): void {
  server.registerCapabilities({ resources: {} });
  server.setRequestHandler("resources/list", onlyPage({ resources: pages }));
  server.setRequestHandler("resources/templates/list", onlyPage({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const listed = pages.find((page) => page.uri === uri);
    const text = listed && await (await desk()).page(uri)?.html();
    if (!listed || !text) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, mimeType: listed.mimeType, text }] };
  });
}

/** A server of the listed tools. The SDK wants one for each connection, or HTTP request. */
export function createServer(listing: Listing, desk: GetDesk): Server {
  const server = new Server(SERVER_INFO, {
    capabilities: { tools: {} },
    instructions: INSTRUCTIONS,
    supportedProtocolVersions: HANDSHAKE_REVISIONS,
    cacheHints: CACHE_HINTS,
  });
  server.setRequestHandler("tools/list", onlyPage({ tools: listing.tools }));
  if (listing.pages.length > 0) servePages(server, listing, desk);
  // As a handler, this would not be given arguments that are null or JSON text.
  server.use("tools/call", async ({ params }, context) => (await desk()).answer(params, context));
  return server;
}
