import { readLines } from "../../lib/mcp/lines.ts";
import { type Json, reckonerCommand, ROOT, scratchFolder } from "./server.ts";

/** Tokens by name, for servers that the tests start. */
export const TOKENS = { ann: "ann-0123456789abcdef", bob: "bob-0123456789abcdef" };

/** The program under test, allowed to listen on loopback. */
export function listeningCommand(): string[] {
  const [command, ...args] = reckonerCommand();
  if (args[0] === "run") args.splice(1, 0, "--allow-net=127.0.0.1");
  return [command, ...args];
}

/** A folder with a token file, and the flags that use it and keep a history there. */
export function tableFolder() {
  const folder = scratchFolder();
  const lines = Object.entries(TOKENS).map(([name, token]) => `  ${name}\t${token} `);
  Deno.writeTextFileSync(`${folder.path}/tokens`, `\ufeff# players\r\n\r\n${lines.join("\r\n")}`);
  const history = ["--history", `${folder.path}/history.sqlite`];
  return { ...folder, history, flags: [...history, "--token-file", `${folder.path}/tokens`] };
}

/** The messages of a response, whether it is JSON or a stream of events. */
export async function messagesOf(response: Response): Promise<Json[]> {
  const text = await response.text();
  if (response.headers.get("content-type") !== "text/event-stream") return [JSON.parse(text)];
  return [...text.matchAll(/^data: (.+)$/gm)].map(([, json]) => JSON.parse(json));
}

/** Starts the server on a free port of the loopback address. */
export async function startHttpServer(flags = ["--no-history"]) {
  const [command, ...args] = [...listeningCommand(), "--http", "0", ...flags];
  const child = new Deno.Command(command, { args, cwd: ROOT, stdin: "null", stderr: "piped" })
    .spawn();
  const lines = readLines(child.stderr.pipeThrough(new TextDecoderStream()), Infinity);
  const first = String((await lines.next()).value);
  const url = /http:\S+/.exec(first)?.[0];
  if (!url) throw new Error(`The server did not start: ${first}`);
  const log = Array.fromAsync(lines).then((rest) => rest.join("\n"));
  let isRunning = true;

  function post(body: unknown, headers: Record<string, string> = {}, signal?: AbortSignal) {
    return fetch(url!, {
      method: "POST",
      signal,
      body: typeof body === "string" ? body : JSON.stringify(body),
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        ...headers,
      },
    });
  }

  /** Sends SIGTERM, and gives the exit code and all that was logged after the first line. */
  async function stop() {
    if (isRunning) child.kill("SIGTERM");
    isRunning = false;
    return { code: (await child.status).code, log: await log };
  }

  return {
    url,
    pid: child.pid,
    post,
    stop,
    /** What a call gives, or its failure, for the holder of a token. */
    async call(name: string, args: object, token?: string): Promise<Json> {
      const params = { name, arguments: args };
      const response = await post(
        { jsonrpc: "2.0", id: 1, method: "tools/call", params },
        token ? { authorization: `Bearer ${token}` } : {},
      );
      return JSON.parse((await messagesOf(response))[0].result.content[0].text);
    },
    async [Symbol.asyncDispose]() {
      await stop();
    },
  };
}
