import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";
import { parseJsonLines, reckoner, request, toolCall } from "../support/process.ts";
import { type Json, reckonerCommand, ROOT, startServer } from "../support/server.ts";
import { SLOW_ALGEBRA } from "./slow.ts";

const META = "io.modelcontextprotocol/";

/** Sends all the lines, closes the input, and returns the replies. */
async function exchange(...lines: (string | Uint8Array)[]): Promise<Json[]> {
  const input = await new Blob(lines as BlobPart[]).bytes();
  const { code, stdout, stderr } = await reckoner([], { input });
  deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return parseJsonLines(stdout);
}

function meta(version: unknown) {
  return { [`${META}protocolVersion`]: version, [`${META}clientCapabilities`]: {} };
}

Deno.test("a client that shakes hands gets the name, instructions and pings", async () => {
  await using server = await startServer();
  equal(server.client.getServerVersion()?.name, "reckoner");
  match(server.client.getInstructions()!, /Leave seed out/);
  deepEqual(await server.client.ping(), {});
  await rejects(server.call("random_numbr"), /-32602.*did you mean random_number/);
});

Deno.test("the handshake agrees to a known revision, and else offers the latest", async () => {
  const replies = await exchange(
    ...["2024-11-05", "1900-01-01", "2024-10-07", undefined].map((protocolVersion, id) =>
      request(id, "initialize", { protocolVersion, capabilities: {} })
    ),
  );
  deepEqual(
    replies.sort((a, b) => a.id - b.id)
      .map(({ result, error }) => result?.protocolVersion ?? error.code),
    ["2024-11-05", "2025-11-25", "2025-11-25", -32602],
  );
});

function cancellation(requestId: unknown): string {
  const message = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } };
  return `${JSON.stringify(message)}\n`;
}

Deno.test("a cancelled call gets no reply, even with id 0, and the next is served", async () => {
  const replies = await exchange(
    request(0, "tools/call", SLOW_ALGEBRA),
    request(1, "tools/call", { ...SLOW_ALGEBRA, _meta: meta("2026-07-28") }),
    ...[0, 1, 99].map(cancellation),
    toolCall(2, "factor", { expression: "x^2 - 1" }),
  );
  deepEqual(
    replies.map(({ id, result }) => [id, result.structuredContent.result]),
    [[2, "(x - 1)*(x + 1)"]],
  );
});

Deno.test("what a revision lacks or forbids is an error", async () => {
  const _meta = meta("2026-07-28");
  const clientInfo = { name: "test", version: "1" };
  const replies = await exchange(
    request(0, "server/discover"),
    request(1, "ping", { _meta }),
    request(2, "initialize", {
      _meta,
      protocolVersion: "2026-07-28",
      capabilities: {},
      clientInfo,
    }),
    request(3, "tools/list", { cursor: "page 2" }),
    request(4, "tools/list", { cursor: "page 2", _meta }),
    request(5, "tools/list", { _meta: meta(7) }),
  );
  deepEqual(
    replies.sort((a, b) => a.id - b.id).map(({ error }) => error?.code),
    [-32602, -32601, -32601, -32602, -32602, -32602],
  );
});

Deno.test("a batch is answered as one under 2025-03-26, and refused otherwise", async () => {
  const batch = (...lines: string[]) => `[${lines.map((line) => line.trim())}]\n`;
  const pings = (count: number) => Array.from({ length: count }, (_, n) => request(`${n}`, "ping"));
  const hello = (protocolVersion: string) => request("hello", "initialize", { protocolVersion });
  const replies = await exchange(
    hello("2025-03-26"),
    batch(
      toolCall(1, "evaluate", { expression: "1+1" }),
      request(2, "tools/call", SLOW_ALGEBRA),
      "5",
    ),
    batch(cancellation(2)),
    batch(...pings(100)),
    batch(...pings(101)),
    batch(),
  );
  const [mixed, full] = replies.filter(Array.isArray).sort((a, b) => a.length - b.length);
  deepEqual(mixed.map(({ id, error }) => id ?? error.code), [-32600, 1]);
  equal(full.length, 100);
  deepEqual([replies.length, replies.filter(({ error }) => error?.code === -32600).length], [5, 2]);
  const later = await exchange(hello("2025-06-18"), batch(...pings(1)));
  deepEqual(later.flatMap(({ error }) => error?.code ?? []), [-32600]);
});

Deno.test("a notification or a response gets no reply, however malformed", async () => {
  const replies = await exchange(
    '{"jsonrpc":"2.0","method":"notifications/cancelled","params":7}\n',
    '{"jsonrpc":"2.0","method":"notifications/cancelled"}\n',
    '{"method":"notifications/initialized"}\n',
    '{"jsonrpc":"2.0","id":4,"result":7}\n',
    request("last", "ping"),
  );
  deepEqual(replies.map(({ id }) => id), ["last"]);
});

Deno.test("a subscription does not keep the server from ending", async () => {
  const params = { notifications: { toolsListChanged: true }, _meta: meta("2026-07-28") };
  const replies = await exchange(request(1, "subscriptions/listen", params));
  deepEqual(replies.map(({ method, id }) => method ?? id), [
    "notifications/subscriptions/acknowledged",
    1,
  ]);
});

Deno.test("a message may have 4,000,000 characters and no more", async () => {
  const padded = (id: number, length: number) => `${request(id, "ping").trim().padEnd(length)}\n`;
  const replies = await exchange(padded(1, 4_000_000), padded(2, 4_000_001));
  deepEqual(replies.sort((a, b) => a.id - b.id).map(({ error }) => error?.code), [
    undefined,
    -32600,
  ]);
});

Deno.test("a client pinned to 2026-07-28 lists and calls tools", async () => {
  const [command, ...args] = [...reckonerCommand(), "--no-history"];
  const client = new Client({ name: "pinned", version: "1" }, {
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  await client.connect(
    new StdioClientTransport({ command, args, cwd: ROOT, env: Deno.env.toObject() }),
  );
  try {
    equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
    ok((await client.listTools()).tools.some(({ name }) => name === "random_interval"));
    const call = (minimum: number) =>
      client.callTool({ name: "random_interval", arguments: { minimum, maximum: 3, seed: 1 } });
    deepEqual((await call(3)).structuredContent, { value: 3, seed: 1, seed_source: "caller" });
    equal((await call(4)).isError, true);
  } finally {
    await client.close();
  }
});

Deno.test("each request is served in the revision that it names", async () => {
  const replies = await exchange(
    request(0, "server/discover", { _meta: meta("2026-07-28") }),
    request(1, "tools/list", { _meta: meta("2026-07-28") }),
    request(2, "tools/list"),
    request(3, "tools/list", { _meta: meta("1900-01-01") }),
    request(4, "tools/list", { _meta: { [`${META}protocolVersion`]: "2026-07-28" } }),
    request(5, "prompts/list"),
    request(6, "tools/call", {}),
  );
  const [discover, stateless, legacy, unknown, incomplete, missing, nameless] = replies
    .sort((a, b) => a.id - b.id);
  equal(discover.result.supportedVersions[0], "2026-07-28");
  for (const { result } of [discover, stateless]) {
    deepEqual([result.resultType, result.cacheScope], ["complete", "public"]);
    ok(result.ttlMs > 0);
    equal(result._meta[`${META}serverInfo`].name, "reckoner");
  }
  deepEqual(Object.keys(legacy.result), ["tools"]);
  deepEqual(unknown.error.data, {
    supported: discover.result.supportedVersions,
    requested: "1900-01-01",
  });
  deepEqual(
    [unknown, incomplete, missing, nameless].map(({ error }) => error.code),
    [-32022, -32602, -32601, -32602],
  );
});

Deno.test("malformed lines get an error, and the next line is served", async () => {
  const replies = await exchange(
    "not json\n",
    new Uint8Array([0xff, 0xfe, 0x00, 0x0a]),
    "\r\n\n",
    "[]\nnull\n",
    '{"id":"old","method":"ping"}\n',
    request("last", "ping").replace("\n", "\r\n"),
  );
  deepEqual(replies.map(({ id, error }) => [id, error?.code]), [
    [undefined, -32700],
    [undefined, -32700],
    [undefined, -32600],
    [undefined, -32600],
    ["old", -32600],
    ["last", undefined],
  ]);
});

Deno.test("an oversized line fails its own request, wherever its id stands", async () => {
  const params = { name: "random_choice", arguments: { items: ["x".repeat(12_000_000)] } };
  const replies = await exchange(
    request(1, "tools/call", params),
    `${JSON.stringify({ method: "tools/call", params, jsonrpc: "2.0", id: "two" })}\n`,
    request(3, "ping"),
  );
  deepEqual(
    replies.map(({ id, error }) => [id, error?.code]),
    [[1, -32600], ["two", -32600], [3, undefined]],
  );
  match(replies[0].error.message, /longer than 4000000 characters/);
});

Deno.test("deeply nested arguments are refused", async () => {
  const deep = "[".repeat(100_000) + "]".repeat(100_000);
  const replies = await exchange(
    toolCall(1, "random_choice", { items: "DEEP" }).replace('"DEEP"', deep),
    toolCall(2, "random_choice", { items: deep }),
  );
  equal(replies.length, 2);
  for (const { result } of replies) match(result.content[0].text, /nested at most 32 levels/);
});

Deno.test("when the input closes, every request is answered before the exit", async () => {
  const calls = Array.from(
    { length: 300 },
    (_, id) => toolCall(id, "random_number", { count: 99 }),
  );
  // The last line has no line end.
  const replies = await exchange(calls.join("").trimEnd());
  equal(new Set(replies.map(({ id }) => id)).size, 300);
  ok(replies.every(({ result }) => result.structuredContent.values.length === 99));
});

Deno.test("characters split between reads arrive whole", async () => {
  const items = ["🐉é".repeat(100_000)];
  const [{ result }] = await exchange(toolCall(1, "random_choice", { items }));
  deepEqual(result.structuredContent.values, items);
});

Deno.test("arguments may be absent, null or JSON text", async () => {
  const replies = await exchange(
    ...[undefined, null, '{"seed":1}'].map((args, id) => toolCall(id, "random_number", args)),
  );
  deepEqual(
    replies.map(({ result }) => typeof result.structuredContent.value),
    Array(3).fill("number"),
  );
});
