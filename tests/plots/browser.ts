import { delimiter, join } from "node:path";
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { startDemo } from "../../page/demo/serve.ts";
import { reckonerCommand } from "../support/server.ts";

/** The browser that `CHROMIUM` names, or else the first on the PATH. */
function findChromium() {
  const found = Deno.env.get("CHROMIUM") ??
    ["chromium", "google-chrome", "chromium-browser"]
      .flatMap((name) => Deno.env.get("PATH")!.split(delimiter).map((folder) => join(folder, name)))
      .find(existsSync);
  if (!found) throw new Error("The page's tests need Chromium: install it, or set CHROMIUM");
  return found;
}

/** Opens the demo host, with a real server behind it, in a headless browser. */
export async function openDemo() {
  await using stack = new AsyncDisposableStack();
  const demo = stack.use(await startDemo([...reckonerCommand(), "--history", ":memory:"], 0));
  const browser = await chromium.launch({ executablePath: findChromium() });
  stack.defer(() => browser.close());
  const host = await browser.newPage({ viewport: { width: 800, height: 900 } });
  const [requests, errors]: string[][] = [[], []];
  host.on("request", (request) => requests.push(request.url().replace(demo.url, "")));
  host.on("pageerror", (error) => errors.push(error.message));
  host.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  await host.goto(demo.url);
  const app = host.frameLocator("iframe");

  async function settled() {
    await host.locator("main[aria-busy=false]").waitFor({ state: "attached" });
    if (await host.locator("iframe").count()) {
      await app.locator(".notes").waitFor({ state: "attached" });
    }
  }

  const owned = stack.move();
  return {
    host,
    /** The page, inside its frame. */
    app,
    requests,
    errors,
    async call(tool: string, args: object) {
      await host.getByLabel("Tool").fill(tool);
      await host.getByLabel("Arguments").fill(JSON.stringify(args));
      await host.getByRole("button", { name: "Call" }).click();
      await settled();
    },
    async example(name: string) {
      await host.getByRole("button", { name, exact: true }).click();
      await settled();
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
