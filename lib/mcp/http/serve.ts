import { ReckonerError } from "../../errors.ts";
import { Caller } from "../../tools/caller.ts";
import type { Settings } from "../../tools/settings.ts";
import { Desk } from "../desk.ts";
import type { Listing } from "../listing.ts";
import { createServer } from "../server.ts";
import { checkHost, checkOrigin, Rejection } from "./guards.ts";
import { Seat } from "./seat.ts";
import type { HttpSettings } from "./settings.ts";
import { Tokens } from "./tokens.ts";

/** How long calls under way may take to finish at a stop. Supervisors commonly kill after 10 s. */
const STOP_PATIENCE_MS = 8000;

/** How long the last replies, which are ready by then, get to reach their clients. */
const LAST_REPLIES_MS = 1000;

/** A server that is listening. */
export interface HttpServer {
  url: string;
  /** What its operator should know. */
  warnings: string[];
  /** Takes no more requests, answers those under way, and releases the history. */
  stop(): Promise<void>;
}

/** The name behind a request's bearer token. */
function authenticate({ headers }: Request, tokens: Tokens): string {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1];
  const name = token && tokens.holderOf(token);
  if (name) return name;
  throw new Rejection(401, "Send a token from the token file, as Authorization: Bearer TOKEN", {
    "www-authenticate": `Bearer realm="reckoner"${token ? ', error="invalid_token"' : ""}`,
  });
}

/** Answers the question that a browser asks before it lets a page send a request. */
function preflight({ headers }: Request): Response {
  return new Response(null, {
    status: 204,
    headers: {
      "access-control-allow-methods": "POST",
      "access-control-allow-headers": headers.get("access-control-request-headers") ?? "",
    },
  });
}

/** Lets the page that sent a request, which has been admitted, read its response. */
function shareWithPage(response: Response, origin: string): void {
  response.headers.set("access-control-allow-origin", origin);
  response.headers.set("access-control-expose-headers", "*");
  response.headers.append("vary", "origin");
}

function refuse(error: unknown): Response {
  if (error instanceof Rejection) return error.toResponse();
  throw error;
}

function listen(
  { hostname, port }: HttpSettings,
  handler: Deno.ServeHandler,
): Deno.HttpServer<Deno.NetAddr> {
  try {
    return Deno.serve({ hostname: hostname.replace(/^\[|\]$/g, ""), port, onListen() {} }, handler);
  } catch (error) {
    const { name, message } = error as Error;
    const command = Deno.build.standalone ? "deno task compile" : "the deno command";
    const reason = name === "NotCapable" ? `add --allow-net=${hostname} to ${command}` : message;
    throw new ReckonerError(`Cannot listen on ${hostname}:${port}: ${reason}`);
  }
}

/** Resolves when some work does, or after a time. */
async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  const { promise: late, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, ms);
  await Promise.race([work, late]);
  clearTimeout(timer);
}

/** Serves the listed tools over Streamable HTTP. With tokens, each name has a caller of its own. */
export async function serveOverHttp(
  listing: Listing,
  callSettings: Settings,
  settings: HttpSettings,
): Promise<HttpServer> {
  const tokens = settings.tokenFile ? await Tokens.read(settings.tokenFile) : undefined;
  const owner = new Caller({ ...callSettings, unordered: true });
  const seats = new Map<string | undefined, Seat>();
  const callers: Caller[] = [];

  function seatOf(name?: string): Seat {
    let seat = seats.get(name);
    if (!seat) {
      const caller = name === undefined ? owner : owner.for(name);
      callers.push(caller);
      const desk = new Desk(listing, caller);
      seat = new Seat(() => createServer(listing, () => desk), settings.rate);
      seats.set(name, seat);
    }
    return seat;
  }

  async function answerAdmitted(request: Request, completed: Promise<void>): Promise<Response> {
    if (request.method === "OPTIONS") return preflight(request);
    const seat = seatOf(tokens && authenticate(request, tokens));
    if (request.method === "POST") return await seat.answer(request, completed);
    throw new Rejection(405, "Send each message in a POST", { allow: "POST" });
  }

  async function answer(request: Request, completed: Promise<void>): Promise<Response> {
    const path = URL.parse(request.url)?.pathname.replace(/\/$/, "");
    // A supervisor's probe may come under any name, and learns nothing.
    if (path === "/health") return Response.json({ status: "ok" });
    checkHost(request, settings);
    checkOrigin(request, settings);
    if (path !== "/mcp") throw new Rejection(404, "MCP is served at /mcp");
    const response = await answerAdmitted(request, completed).catch(refuse);
    const origin = request.headers.get("origin");
    if (origin) shareWithPage(response, origin);
    return response;
  }

  const server = listen(settings, (request, info) => answer(request, info.completed).catch(refuse));
  const unguarded = !tokens && settings.hosts.length > 0;
  return {
    url: `http://${settings.hostname}:${server.addr.port}/mcp`,
    warnings: unguarded
      ? ["Without --token-file, whoever reaches --allowed-hosts can read and add to the history"]
      : tokens?.warnings ?? [],
    async stop(): Promise<void> {
      const drained = server.shutdown();
      const answered = Promise.all([...seats.values()].map((seat) => seat.answered()));
      await atMost(STOP_PATIENCE_MS, answered);
      await Promise.all([...seats.values()].map((seat) => seat.close()));
      await atMost(LAST_REPLIES_MS, Promise.all([drained, ...callers.map((one) => one.idle())]));
      await owner.release();
    },
  };
}
