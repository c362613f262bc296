import { isLoopback } from "../mcp/http/settings.ts";
import { serverSettingsFrom, toolsFrom } from "./flags.ts";
import { httpSettingsFrom } from "./http_flags.ts";
import { remark } from "./terminal.ts";
import { type Flag, UsageError } from "./words.ts";

/** Repeats are ignored: `deno task` passes on a signal that this process may have had already. */
function stopSignal(): Promise<void> {
  const signals: Deno.Signal[] = ["SIGINT", Deno.build.os === "windows" ? "SIGBREAK" : "SIGTERM"];
  return new Promise((resolve) => {
    for (const signal of signals) Deno.addSignalListener(signal, resolve);
  });
}

/** Serves until the input closes, or over HTTP until told to stop. Only this loads the SDK. */
export async function serve(flags: Flag[]): Promise<void> {
  const [tools, settings] = [toolsFrom(flags), serverSettingsFrom(flags)];
  const http = httpSettingsFrom(flags);
  if (!http) {
    if (Deno.stdin.isTerminal()) {
      remark("Serving MCP on standard input. Ctrl-C stops it; --help lists the commands.");
    }
    const { serveOverStdio } = await import("../mcp/stdio.ts");
    return serveOverStdio(tools, settings);
  }
  if (!http.tokenFile && !isLoopback(http.hostname)) {
    throw new UsageError(
      `Other machines can reach ${http.hostname}, so it needs tokens: add --token-file FILE, ` +
        "with one `name token` a line",
    );
  }
  const { serveOverHttp } = await import("../mcp/http/serve.ts");
  const server = await serveOverHttp(tools, settings, http);
  const stopped = stopSignal();
  remark(`Serving MCP at ${server.url}`);
  for (const warning of server.warnings) remark(`note: ${warning}`);
  await stopped;
  await server.stop();
}
