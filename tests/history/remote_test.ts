import { equal, match } from "../support/assert.ts";
import { listeningCommand } from "../support/http.ts";
import { reckoner } from "../support/process.ts";
import { startServer } from "../support/server.ts";

// An executable has only the permissions that it was compiled with.
const ignore = listeningCommand()[1] !== "run";

Deno.test("a URL goes to Deno KV, and no call waits for ever on it", { ignore }, async () => {
  const tokens: (string | null)[] = [];
  // It answers the question where the database is, and then nothing else.
  await using store = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    if (new URL(request.url).pathname !== "/") return new Response(null, { status: 503 });
    tokens.push(request.headers.get("authorization"));
    return Response.json({
      version: 2,
      databaseId: crypto.randomUUID(),
      endpoints: [{ url: "/data", consistency: "strong" }],
      token: "data",
      expiresAt: new Date(Date.now() + 3_600_000).toISOString(),
    });
  });
  const command = listeningCommand();
  command.splice(2, 0, "--allow-env=DENO_KV_ACCESS_TOKEN");
  await using server = await startServer(["--history", `http://127.0.0.1:${store.addr.port}/`], {
    command,
    env: { DENO_KV_ACCESS_TOKEN: "test" },
  });
  const { notes } = await server.call("random_number");
  match(notes[0], /not recorded\. The remote history did not answer within 5 seconds/);
  equal(tokens[0], "Bearer test");
});

Deno.test("a password in the history's URL is refused without being repeated", async () => {
  const { code, stderr } = await reckoner(["history", "--history", "http://me:hush@127.0.0.1/"]);
  equal(code, 1);
  equal(stderr, "reckoner: Give the history's token in DENO_KV_ACCESS_TOKEN, not in its URL\n");
});
