import { Agent, request } from "node:http";
import { readLines } from "../../lib/mcp/lines.ts";
import { denoRun } from "./stdio.ts";

/** The two generations of the protocol, which take different paths through the SDK. */
export type Revision = "2025-11-25" | "2026-07-28";

/** A tool's reply, as far as the benchmarks read it. */
export interface Reply {
  content: { text: string }[];
  isError?: boolean;
}

const META = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** A server on a free loopback port, and a thin client that keeps its connections open. */
export class HttpConnection implements AsyncDisposable {
  readonly #agent = new Agent({ keepAlive: true });
  #id = 0;

  private constructor(readonly child: Deno.ChildProcess, readonly url: string) {}

  /** Starts a program that prints its URL on standard error. */
  static async open(program: string[]): Promise<HttpConnection> {
    const args = denoRun(["--allow-net=127.0.0.1", ...program]);
    const child = new Deno.Command(Deno.execPath(), { args, stderr: "piped" }).spawn();
    const lines = readLines(child.stderr.pipeThrough(new TextDecoderStream()), Infinity);
    const first = String((await lines.next()).value);
    const url = /http:\/\/127\S+/.exec(first)?.[0];
    if (!url) throw new Error(`The server did not start: ${first}`);
    return new HttpConnection(child, url);
  }

  #post(body: string, headers: Record<string, string>): Promise<string> {
    return new Promise((resolve, reject) => {
      request(this.url, { method: "POST", agent: this.#agent, headers }, (response) => {
        let text = "";
        response.setEncoding("utf8").on("data", (chunk) => text += chunk);
        response.on("end", () => resolve(text));
      }).on("error", reject).end(body);
    });
  }

  /** Calls a tool, which must succeed and answer under the request's own id. */
  async call(revision: Revision, name: string, args: object, token?: string): Promise<Reply> {
    const id = ++this.#id;
    const params = { name, arguments: args, ...revision === "2026-07-28" && { _meta: META } };
    const text = await this.#post(
      JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params }),
      {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        "mcp-protocol-version": revision,
        "mcp-method": "tools/call",
        "mcp-name": name,
        ...token && { authorization: `Bearer ${token}` },
      },
    );
    const reply = JSON.parse(text.slice(text.indexOf("{")));
    if (reply.id !== id || !reply.result || reply.result.isError) {
      throw new Error(`Call ${id}, to ${name}, was answered with ${text}`);
    }
    return reply.result;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#agent.destroy();
    this.child.kill();
    await this.child.status;
  }
}
