import { fileURLToPath } from "node:url";
import { HEAP_FLAG } from "../../lib/cli/heap_flag.ts";
import { readLines } from "../../lib/mcp/lines.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** What follows `deno run` to start Reckoner as the tasks and a clone's host entry do. */
export function reckoner(...flags: string[]): string[] {
  return [`${ROOT}main.ts`, ...flags];
}

/** The arguments with which Deno runs a server. */
export function denoRun(program: string[]): string[] {
  const permissions = ["--no-prompt", "--allow-read", `--allow-write=${ROOT}.scratch`];
  return ["run", "--unstable-kv", HEAP_FLAG, ...permissions, ...program];
}

/** A process's resident memory in megabytes of 10^6 bytes, as `ps` reports it. */
export function residentMegabytes(pid: number): number {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "rss=", "-p", `${pid}`] }).outputSync();
  return Number(new TextDecoder().decode(stdout)) * 1024 / 1e6;
}

/** A server and the thinnest client that can drive it, so that the time measured is the server's. */
export class Connection implements AsyncDisposable {
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #replies: ReturnType<typeof readLines>;
  #id = 0;

  private constructor(program: string[]) {
    this.#child = new Deno.Command(Deno.execPath(), {
      args: denoRun(program),
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.#replies = readLines(this.#child.stdout.pipeThrough(new TextDecoderStream()), Infinity);
  }

  /** Starts a program, shakes hands and lists its tools. */
  static async open(program: string[]): Promise<Connection> {
    const connection = new Connection(program);
    await connection.#request("initialize", {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "bench", version: "1" },
    });
    await connection.#request("tools/list", {});
    return connection;
  }

  async #request(method: string, params: object): Promise<void> {
    const message = JSON.stringify({ jsonrpc: "2.0", id: ++this.#id, method, params });
    await this.#input.write(new TextEncoder().encode(`${message}\n`));
    const { value } = await this.#replies.next();
    const { result } = JSON.parse(value as string);
    if (!result || result.isError) throw new Error(`${message} failed: ${value}`);
  }

  /** Calls a tool, which must succeed. */
  call(name: string, args: object): Promise<void> {
    return this.#request("tools/call", { name, arguments: args });
  }

  residentMegabytes(): number {
    return residentMegabytes(this.#child.pid);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#input.close();
    await this.#child.status;
  }
}

/** A path for a history, on the project's own disk, that is removed after a `using` block. */
export function scratchHistory(): { path: string } & Disposable {
  Deno.mkdirSync(`${ROOT}.scratch`, { recursive: true });
  const folder = Deno.makeTempDirSync({ dir: `${ROOT}.scratch` });
  return {
    path: `${folder}/history.sqlite`,
    [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }),
  };
}
