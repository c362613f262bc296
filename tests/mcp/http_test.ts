import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client";
import { StreamableHTTPClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { get } from "node:http";
import { deepEqual, doesNotMatch, equal, match, ok } from "../support/assert.ts";
import { messagesOf, startHttpServer, tableFolder, TOKENS } from "../support/http.ts";
import { reckoner } from "../support/process.ts";
import { type Json, scratchFolder } from "../support/server.ts";
import { SLOW_ALGEBRA } from "./slow.ts";

const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
const SLOW_CALL = { jsonrpc: "2.0", id: 0, method: "tools/call", params: SLOW_ALGEBRA };

async function statusOf(pending: Promise<Response>) {
  const response = await pending;
  await response.body?.cancel();
  return response.status;
}

/** `fetch` will not set this header. */
function statusWithHost(url: string, host: string) {
  return new Promise((resolve) =>
    get(url, { headers: { host }, agent: false }, (response) => {
      response.resume().on("end", () => resolve(response.statusCode));
    })
  );
}

Deno.test("clients of both generations list, call and hear of progress over HTTP", async () => {
  await using server = await startHttpServer(["--no-history", "--timeout", "1"]);
  const url = new URL(server.url);
  const identity = { name: "test", version: "1" };
  const older = new OlderClient(identity);
  const newer = new Client(identity, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await older.connect(new OlderTransport(url));
  await newer.connect(new StreamableHTTPClientTransport(url));
  for (const client of [older, newer]) {
    ok((await client.listTools()).tools.length > 30);
    const args = { minimum: "3", maximum: 3 };
    const reply: Json = await client.callTool({ name: "random_interval", arguments: args });
    equal(reply.structuredContent.value, 3);
  }
  const heard: number[][] = [[], []];
  const options = (i: number) => ({ onprogress: ({ progress }: Json) => heard[i].push(progress) });
  await Promise.all([
    older.callTool(SLOW_ALGEBRA, undefined, options(0)),
    newer.callTool(SLOW_ALGEBRA, options(1)),
  ]);
  deepEqual(heard.map((progress) => progress.slice(0, 2)), [[0.5, 1], [0.5, 1]]);
  await Promise.all([older.close(), newer.close()]);
  deepEqual(await server.stop(), { code: 0, log: "" });
});

Deno.test("a request is turned away for its host, origin, path, method, size or form", async () => {
  await using server = await startHttpServer([
    ...["--no-history", "--allowed-hosts", "Dice.test"],
    ...["--allowed-origins", "https://table.test:8443/"],
  ]);
  const hosts = ["other.test", "10.0.0.1", "dice.test:443", "localhost"];
  deepEqual(
    await Promise.all(hosts.map((host) => statusWithHost(server.url, host))),
    [403, 403, 405, 405],
  );
  for (const origin of ["https://other.test", "null", "http://localhost.other.test"]) {
    equal(await statusOf(server.post(PING, { origin })), 403, origin);
  }
  const shared = await server.post(PING, { origin: "https://table.test" });
  equal(shared.headers.get("access-control-allow-origin"), "https://table.test");
  deepEqual((await messagesOf(shared))[0].result, {});
  equal(await statusOf(fetch(new URL("/", server.url))), 404);
  equal(await statusOf(server.post(PING, { "content-type": "text/plain" })), 415);
  equal((await messagesOf(await server.post("{")))[0].error.code, -32700);
  equal(await statusOf(server.post(JSON.stringify(PING).padEnd(4_000_000))), 200);
  equal(await statusOf(server.post(JSON.stringify(PING).padEnd(4_000_001))), 413);

  const batch = (revision: string) =>
    server.post([PING, { ...PING, id: 2 }], { "mcp-protocol-version": revision });
  deepEqual((await messagesOf(await batch("2025-03-26"))).map(({ id }) => id), [1, 2]);
  equal(await statusOf(batch("2025-06-18")), 400);
});

Deno.test("each name has its own history, decks and fair sessions, on any process", async () => {
  using table = tableFolder();
  await using one = await startHttpServer(table.flags);
  await using two = await startHttpServer(table.flags);
  const { ann, bob } = TOKENS;
  equal(await statusOf(fetch(new URL("/health", one.url))), 200);
  for (const authorization of ["", "Bearer", `Bearer ${ann}x`, `Basic ${ann}`, "Bearer ann"]) {
    const response = await one.post(PING, { authorization });
    equal(response.status, 401);
    match(response.headers.get("www-authenticate")!, /^Bearer /);
    doesNotMatch(await response.text(), /0123/);
  }

  await one.call("fair_play", { action: "open" }, ann);
  await one.call("deck", { action: "create", cards: "standard" }, ann);
  const draws = await Promise.all(
    Array.from({ length: 52 }, (_, n) => [one, two][n % 2].call("deck", { action: "draw" }, ann)),
  );
  equal(new Set(draws.flatMap(({ cards }) => cards)).size, 52);
  equal(new Set(draws.map(({ fair }) => fair.seq)).size, 52);

  match((await two.call("deck", { action: "status" }, bob)).error, /no deck/);
  equal((await two.call("fair_play", { action: "status" }, bob)).open, false);
  match((await two.call("replay", { id: draws[0].id }, bob)).error, /No record/);
  const { id } = await one.call("random_number", {}, bob);
  deepEqual((await two.call("history", {}, bob)).records.map((record: Json) => record.id), [id]);
  deepEqual(await one.stop(), { code: 0, log: "" });
  match((await reckoner(["history", "--user", "bob", ...table.history])).stdout, RegExp(id));
  equal((await reckoner(["history", ...table.history])).stdout, "No records\n");
});

Deno.test("a name that has used up its rate waits, and others do not", async () => {
  using table = tableFolder();
  await using server = await startHttpServer([...table.flags, "--rate", "4"]);
  const send = (body: unknown, token: string) =>
    server.post(body, { authorization: `bearer ${token}` });
  equal(await statusOf(send([PING, { ...PING, id: 2 }, { ...PING, id: 3 }], TOKENS.ann)), 200);
  equal(await statusOf(send(PING, TOKENS.ann)), 200);
  const refused = await send(PING, TOKENS.ann);
  match((await refused.json()).error.message, /--rate/);
  const wait = Number(refused.headers.get("retry-after"));
  ok(refused.status === 429 && wait > 0 && wait <= 15);
  equal(await statusOf(send(PING, TOKENS.bob)), 200);
});

Deno.test("a name has at most 500 requests unanswered, and hanging up frees them", async () => {
  await using server = await startHttpServer(["--no-history", "--timeout", "60"]);
  const hangUp = new AbortController();
  const open = [];
  for (let n = 0; n < 500; n++) open.push(await server.post(SLOW_CALL, {}, hangUp.signal));
  ok(open.every(({ status }) => status === 200));
  equal(await statusOf(server.post(PING)), 429);
  hangUp.abort();
  const deadline = Date.now() + 20_000;
  while (await statusOf(server.post(PING)) === 429) ok(Date.now() < deadline);
  equal((await server.call("evaluate", { expression: "1+1" })).result, "2");
});

Deno.test("a cancellation ends its own client's call, and a stop lets the other finish", async () => {
  await using server = await startHttpServer(["--no-history", "--timeout", "1"]);
  const clientInfo = { name: "test", version: "1" };
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo };
  async function connect() {
    const response = await server.post({ ...PING, method: "initialize", params });
    await response.text();
    return { "mcp-session-id": response.headers.get("mcp-session-id")! };
  }
  const clients = [await connect(), await connect()];
  const [cancelled, kept] = await Promise.all(clients.map((own) => server.post(SLOW_CALL, own)));
  const cancel = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 0 } };
  equal(await statusOf(server.post(cancel, clients[0])), 202);
  deepEqual(await messagesOf(cancelled), []);
  const stopped = server.stop();
  // Under `deno task`, a signal to the process group arrives twice.
  await new Promise((resume) => setTimeout(resume, 50));
  Deno.kill(server.pid, "SIGTERM");
  match((await messagesOf(kept))[0].result.content[0].text, /timeout of 1 seconds/);
  deepEqual(await stopped, { code: 0, log: "" });
});

Deno.test("a server that would be unsafe or unclear does not start, and quotes no token", async () => {
  using folder = scratchFolder();
  let files = 0;
  const tokens = (text: string) => {
    const path = `${folder.path}/${files++}`;
    Deno.writeTextFileSync(path, text);
    return ["--http", "0", "--token-file", path];
  };
  const faults: [string[], RegExp][] = [
    [["--http", "0.0.0.0:0"], /needs tokens: add --token-file/],
    [["--http", "65536"], /--http takes a port up to 65535/],
    [["--rate", "5"], /--rate goes with --http/],
    [tokens("ann hush1\nhush2\n"), /Line 2 of the token file must be two words/],
    [tokens("ann hush\nbob hush\n"), /Line 2 of the token file repeats/],
    [tokens("# nobody\n"), /admits nobody/],
  ];
  for (const [words, fault] of faults) {
    const { code, stderr } = await reckoner(words);
    ok(code > 0);
    match(stderr, fault);
    doesNotMatch(stderr, /hush/);
  }
});
