// The peer for start-up, round trips and load: the SDK as its own guide uses it, with one trivial
// tool. With the argument `--http` it serves on a free port of the loopback address.

import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const inputSchema = z.object({ text: z.string() });

function makeServer(): McpServer {
  const server = new McpServer({ name: "bare", version: "1" });
  server.registerTool("echo", { inputSchema }, ({ text }) => ({
    content: [{ type: "text", text }],
  }));
  return server;
}

if (Deno.args.includes("--http")) {
  const { fetch } = createMcpHandler(makeServer);
  Deno.serve({
    hostname: "127.0.0.1",
    port: 0,
    onListen: ({ port }) => console.error(`Serving at http://127.0.0.1:${port}/mcp`),
  }, (request) => fetch(request));
} else serveStdio(makeServer);
