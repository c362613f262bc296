import { createMcpHandler, type McpHttpHandler, type Server } from "@modelcontextprotocol/server";
import { isObject } from "../../tools/coerce.ts";
import { checkBatch, readJson, Rejection } from "./guards.ts";
import { RateLimit } from "./rate.ts";

const SESSION_HEADER = "mcp-session-id";

/** Each holds its body until it is answered, so this also bounds the queue for the workers. */
const MAX_UNANSWERED = 500;

/**
 * One name's place at the server: its handler, its limits and its calls under way.
 *
 * Before 2026-07-28 a client cancels a call by its id, in a request of its own. Clients that share a
 * name use the same ids, so each is given a session id to tell them apart. Nothing else is kept
 * under it, so any process accepts it.
 */
export class Seat {
  readonly #handler: McpHttpHandler;
  readonly #rate: RateLimit;
  readonly #cancellable = new Map<string, AbortController>();
  /** Each resolves when its response has been sent. Subscriptions stay open, and are not here. */
  readonly #exchanges = new Set<Promise<void>>();
  #unanswered = 0;

  constructor(makeServer: () => Server, rate: number) {
    this.#handler = createMcpHandler(makeServer);
    this.#rate = new RateLimit(rate);
  }

  /** Answers a POST. `completed` settles when the response has been sent, or cannot be. */
  async answer(request: Request, completed: Promise<void>): Promise<Response> {
    if (this.#unanswered >= MAX_UNANSWERED) {
      const problem = `${MAX_UNANSWERED} requests of this name are still unanswered`;
      throw new Rejection(429, problem, { "retry-after": "1" });
    }
    this.#admit(1);
    const exchange = new AbortController();
    let key: string | undefined;
    this.#unanswered++;
    const ended = completed.catch(() => exchange.abort()).finally(() => {
      this.#unanswered--;
      this.#exchanges.delete(ended);
      if (key && this.#cancellable.get(key) === exchange) this.#cancellable.delete(key);
    });
    this.#exchanges.add(ended);

    const parsedBody = await readJson(request);
    if (Array.isArray(parsedBody)) {
      checkBatch(request);
      this.#admit(Math.max(parsedBody.length - 1, 0));
    }
    const { method, id, params } = isObject(parsedBody)
      ? parsedBody
      : {} as Record<string, unknown>;
    if (method === "subscriptions/listen") this.#exchanges.delete(ended);
    const session = request.headers.get(SESSION_HEADER);
    if (session && method === "tools/call") {
      key = JSON.stringify([session, id]);
      this.#cancellable.set(key, exchange);
    } else if (session && method === "notifications/cancelled" && isObject(params)) {
      this.#cancellable.get(JSON.stringify([session, params.requestId]))?.abort();
    }

    const { url, headers } = request;
    const forwarded = new Request(url, { method: "POST", headers, signal: exchange.signal });
    const response = await this.#handler.fetch(forwarded, { parsedBody });
    if (method === "initialize" && response.ok) {
      response.headers.set(SESSION_HEADER, crypto.randomUUID());
    }
    return response;
  }

  #admit(requests: number): void {
    const wait = this.#rate.admit(requests);
    if (wait === 0) return;
    const problem = `Too many requests for --rate: try again in ${wait} s`;
    throw new Rejection(429, problem, { "retry-after": `${wait}` });
  }

  /** Resolves once the requests now under way have been answered. */
  answered(): Promise<unknown> {
    return Promise.all(this.#exchanges);
  }

  /** Ends its subscriptions, and abandons any call still under way. */
  close(): Promise<void> {
    return this.#handler.close();
  }
}
