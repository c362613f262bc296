import { Client } from "@modelcontextprotocol/sdk/client";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { deepEqual, equal, ok } from "./assert.ts";

/** The project's folder, with a closing slash. */
export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** Where tests keep their files. The command under test must be allowed to write there. */
const SCRATCH = `${ROOT}.scratch`;

/**
 * This Deno, under another spelling. The SDK's client spawns with `node:child_process`, which adds
 * `-A` when the command is exactly `Deno.execPath()`, and that would hide a missing permission.
 */
export const DENO = `${dirname(Deno.execPath())}/./${basename(Deno.execPath())}`;

/**
 * The program under test. `RECKONER_COMMAND` replaces it with a bundle or a binary: a JSON list of
 * words, or words with spaces between them.
 */
export function reckonerCommand(): string[] {
  const given = Deno.env.get("RECKONER_COMMAND")?.trim();
  if (given) return given.startsWith("[") ? JSON.parse(given) : given.split(/\s+/);
  const permissions = [`--allow-read=${ROOT}`, `--allow-write=${SCRATCH}`];
  return [DENO, "run", "--no-prompt", "--unstable-kv", ...permissions, `${ROOT}main.ts`];
}

/** A new empty folder that is removed at the end of a `using` block. */
export function scratchFolder(parent: string | null = SCRATCH) {
  if (parent) Deno.mkdirSync(parent, { recursive: true });
  const path = Deno.realPathSync(Deno.makeTempDirSync({ dir: parent ?? undefined }));
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

// deno-lint-ignore no-explicit-any
export type Json = any;

/**
 * Starts the server and connects the SDK's client, which checks each result against its tool's
 * output schema. Write `await using server = await startServer()`, or call `close`.
 */
export async function startServer(
  flags = ["--no-history"],
  options: { command?: string[]; cwd?: string; env?: Record<string, string> } = {},
) {
  const [command, ...args] = [...options.command ?? reckonerCommand(), ...flags];
  const env = { ...Deno.env.toObject(), ...options.env };
  const transport = new StdioClientTransport({ command, args, env, cwd: options.cwd ?? ROOT });
  const client = new Client({ name: "reckoner-tests", version: "1" });
  await client.connect(transport);
  const { tools } = await client.listTools();

  async function send(name: string, args: object): Promise<{ reply: Json; text: Json }> {
    const reply: Json = await client.callTool({ name, arguments: { ...args } });
    const hasPicture = name === "plot" && !reply.isError;
    deepEqual(reply.content.map(({ type }: Json) => type), [
      "text",
      ...hasPicture ? ["image"] : [],
    ]);
    return { reply, text: JSON.parse(reply.content[0].text) };
  }

  return {
    client,
    tools,
    pid: transport.pid!,
    /** The result of a call that must succeed. */
    async call(name: string, args: object = {}): Promise<Json> {
      const { reply, text } = await send(name, args);
      ok(!reply.isError, `${name} ${JSON.stringify(args).slice(0, 200)} failed: ${text.error}`);
      deepEqual(text, reply.structuredContent);
      return text;
    },
    /** The message of a call that must be refused. */
    async refusal(name: string, args: object = {}): Promise<string> {
      const { reply, text } = await send(name, args);
      ok(reply.isError, `${name} should have refused, and gave ${reply.content[0].text}`);
      equal(reply.structuredContent, undefined);
      deepEqual(text, { result: null, error: String(text.error) });
      ok(!text.error.startsWith("Reckoner failed"), text.error);
      return text.error;
    },
    close: () => client.close(),
    [Symbol.asyncDispose]: () => client.close(),
  };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** A reply without what says where its seed came from, as the library would return it. */
export function unmarked({ seed_source: _, ...result }: Json): Json {
  if (typeof result.text !== "string") return result;
  return { ...result, text: result.text.replace(/ \(seed chosen by the caller\)$/, "") };
}
