// `deno task demo [PORT]` serves a small MCP Apps host on loopback, with a real server behind it,
// so that the page can be tried in a browser. The page's tests drive the same host.

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { fileURLToPath } from "node:url";
import { bundleForBrowser } from "../../scripts/page.ts";

const DEFAULT_PORT = 8640;
const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** What the host needs to show one call: the tool's page, and the reply to give it. */
async function call(client: Client, name: string, args: Record<string, unknown>): Promise<object> {
  const { tools } = await client.listTools();
  const ui = tools.find((tool) => tool.name === name)?._meta?.ui as { resourceUri: string };
  const reply = await client.callTool({ name, arguments: args });
  const page = ui && (await client.readResource({ uri: ui.resourceUri })).contents[0];
  return { page, reply };
}

/** Starts the server that `command` runs, and a host in front of it. Port 0 is any free one. */
export async function startDemo(
  [command, ...args]: string[],
  port: number,
): Promise<AsyncDisposable & { url: string }> {
  const script = await bundleForBrowser("page/demo/host.ts");
  const html = await Deno.readTextFile(new URL("index.html", import.meta.url));
  const client = new Client({ name: "reckoner-demo", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, env: Deno.env.toObject() }));

  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    const typed = (body: string, type: string): Response =>
      new Response(body, { headers: { "content-type": `${type}; charset=utf-8` } });
    if (pathname === "/") return typed(html, "text/html");
    if (pathname === "/host.js") return typed(script, "text/javascript");
    if (pathname !== "/call") return new Response(null, { status: 404 });
    if (request.headers.get("origin") !== url) return new Response(null, { status: 403 });
    const { name, args } = await request.json();
    return Response.json(await call(client, name, args));
  });
  const url: string = `http://127.0.0.1:${server.addr.port}`;
  return {
    url,
    async [Symbol.asyncDispose](): Promise<void> {
      await server.shutdown();
      await client.close();
    },
  };
}

if (import.meta.main) {
  // A fair session needs a history, and this one is forgotten at the end.
  const run = ["run", "--unstable-kv", `--allow-read=${ROOT}`, `${ROOT}main.ts`];
  const command = [Deno.execPath(), ...run, "--history", ":memory:"];
  const { url } = await startDemo(command, Number(Deno.args[0] ?? DEFAULT_PORT));
  console.log(`Open ${url} in a browser. Ctrl+C stops the demo.`);
}
