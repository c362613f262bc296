import { DIGEST_OF_SOURCES } from "../../lib/plots/page_html.ts";
import { digestOfSources } from "../../scripts/page.ts";
import { roll } from "../../mod.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { openDemo } from "./browser.ts";

Deno.test("the built page is that of today's sources", () => {
  equal(DIGEST_OF_SOURCES, digestOfSources(), "Run `deno task page`");
});

const inBrowser = { sanitizeOps: false, sanitizeResources: false };

Deno.test("the page, in Chromium behind the real AppBridge", inBrowser, async (t) => {
  await using demo = await openDemo();
  const { host, app } = demo;
  const stage = app.getByRole("application");
  const readout = async () => (await app.getByRole("status").innerText()).replace(/\s+/g, " ");
  const button = (name: string) => app.getByRole("button", { name });

  async function hoverOverTick(label: string) {
    const tick = app.locator(".x-ticks text").getByText(label, { exact: true });
    await stage.hover({ position: { x: Number(await tick.getAttribute("x")), y: 100 } });
  }

  await t.step("gives each series' value under the pointer", async () => {
    await demo.call("plot", { dice: ["2d6", "1d12"] });
    await hoverOverTick("7");
    equal(await readout(), "Total = 7 2d6 (mean 7) 16.67% 1d12 (mean 6.5) 8.333%");
    await app.getByRole("heading").hover();
    await app.locator(".cursor").waitFor({ state: "hidden" });
  });

  await t.step("can be read by keyboard alone", async () => {
    await stage.press("ArrowRight");
    equal(await readout(), "Total = 1 1d12 (mean 6.5) 8.333%");
    await stage.press("End");
    await stage.press("ArrowLeft");
    match(await readout(), /^Total = 11 2d6 \(mean 7\) 5.556%/);
    await stage.press("Escape");
    equal(await readout(), "");
  });

  await t.step("switches views and series", async () => {
    await button("At least").press("Enter");
    await hoverOverTick("7");
    equal(await readout(), "Total ≥ 7 2d6 (mean 7) 58.33% 1d12 (mean 6.5) 50%");
    await button("2d6").click();
    await button("At most").click();
    await hoverOverTick("3");
    equal(await readout(), "Total ≤ 3 1d12 (mean 6.5) 25%");
    equal(await button("2d6").getAttribute("aria-pressed"), "false");
    equal(await app.locator(".data .line").count(), 1);
    await button("1d12").click();
    equal(await app.locator(".data .line").count(), 0);
  });

  await t.step("reads a function at its roots and extrema", async () => {
    await demo.call("plot", { functions: ["x^2 - 2"], from: -2, to: 2 });
    await hoverOverTick("0");
    equal(await readout(), "x = 0 x^2 - 2 −2 (minimum)");
    await hoverOverTick("0.5");
    equal(await readout(), "x = 0.5 x^2 - 2 −1.75");
    await app.locator(".data .root").last().hover();
    equal(await readout(), "x = 1.414213562 x^2 - 2 0 (root)");
  });

  await t.step("follows the host's theme as it changes", async () => {
    const paper = () => app.locator("body").evaluate((e) => getComputedStyle(e).backgroundColor);
    equal(await paper(), "rgb(255, 255, 255)");
    await host.getByLabel("Dark").check();
    await app.locator('.picture svg[fill="#ececec"]').waitFor();
    equal(await paper(), "rgb(28, 28, 30)");
  });

  await t.step("fits a phone, and tells the host its height", async () => {
    await host.getByLabel("Phone").check();
    await app.locator('.picture svg[width="296"]').waitFor();
    const dice = Array.from({ length: 8 }, (_, i) => `${"W".repeat(30)}${i}: ${i + 1}d6`);
    const calls = [["plot", { dice }], ["roll_dice", { expression: "60d20; 1d4" }]] as const;
    for (const [tool, args] of calls) {
      await demo.call(tool, args);
      if (tool === "plot") await stage.press("End");
      const body = await app.locator("body").evaluate((e) => ({
        width: e.parentElement!.scrollWidth,
        height: Math.ceil(e.getBoundingClientRect().height),
      }));
      equal(body.width, 320);
      await host.locator(`iframe[style*="height: ${body.height}px"]`).waitFor();
    }
    await host.getByLabel("Phone").uncheck();
  });

  await t.step("shows a roll's dice, with the dropped and the exploded marked", async () => {
    const expression = "12d6!kh3";
    const { terms: [{ rolls, dropped, exploded }], total } = roll(expression, { seed: 1 });
    ok(exploded!.length > 0);
    await demo.call("roll_dice", { expression, seed: 1 });
    const faces = (places: number[]) => places.map((place) => `${rolls![place]}`);
    deepEqual(await app.locator(".die b").allInnerTexts(), rolls!.map(String));
    deepEqual(await app.locator(".die.dropped b").allInnerTexts(), faces(dropped!));
    equal(await app.getByRole("img", { name: /^d6: 6.*exploded/ }).count(), exploded!.length);
    equal(await app.locator(".verdict").innerText(), `${total}`);
    equal(await app.locator(".chosen").innerText(), "Seed chosen by the caller");
    equal(await app.locator(".fair").count(), 0);
  });

  await t.step("shows a roll's fair-play number", async () => {
    await demo.example("Start fair play");
    await demo.example("Fair roll");
    await demo.example("Fair roll");
    equal(await app.locator(".fair").innerText(), "Fair play #2");
  });

  await t.step("shows users' text as text, and a refusal as its message", async () => {
    const text = "<img src=x><b>&amp;";
    await demo.call("plot", { y: [1, 2], title: text, variable: text });
    equal(await app.getByRole("heading").innerText(), text);
    equal(await app.locator(".picture").getByText(text).count(), 1);
    equal(await app.locator("img").count(), 0);
    await demo.call("roll_dice", { expression: `1d6 # ${text}` });
    ok((await app.locator(".account").innerText()).endsWith(text));
    await demo.call("plot", { x: [1, 2], y: [1] });
    match(await app.getByRole("alert").innerText(), /equal length/);
  });

  await t.step("shows the PNG in a host that withholds _meta", async () => {
    await host.route("**/call", async (route) => {
      const json = await (await route.fetch()).json();
      delete json.reply._meta;
      await route.fulfill({ json });
    }, { times: 1 });
    await demo.call("plot", { dice: ["2d6"] });
    const width = app.getByRole("img").evaluate((e) => e.decode().then(() => e.naturalWidth));
    equal(await width, 1080);
  });

  await t.step("shows every example of the demo", async () => {
    for (const name of await host.locator("nav button").allInnerTexts()) {
      if (name === "Start fair play") continue;
      await demo.example(name);
      ok(await app.locator(".data path, .data polyline, .die").count() > 0, name);
    }
  });

  await t.step("asked the network for nothing, and raised no error", () => {
    const fetched = new Set(demo.requests.filter((url) => !url.startsWith("data:")));
    deepEqual([...fetched], ["/", "/host.js", "/call"]);
    deepEqual(demo.errors, []);
  });
});
