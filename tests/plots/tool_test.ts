import { Buffer } from "node:buffer";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { reckoner } from "../support/process.ts";
import { type Json, reckonerCommand, scratchFolder, startServer } from "../support/server.ts";
import { decodePng } from "./picture.ts";

Deno.test("the plot tool, over stdio", async (t) => {
  using folder = scratchFolder();
  await using server = await startServer(["--history", `${folder.path}/history`]);
  async function picture(args: object) {
    const { content }: Json = await server.client.callTool({
      name: "plot",
      arguments: { ...args },
    });
    equal(content[1].mimeType, "image/png");
    ok(content[0].text.length < 10_000, `${content[0].text.length} characters`);
    ok(content[1].data.length < 100_000, `${content[1].data.length} characters`);
    return decodePng(Buffer.from(content[1].data, "base64"));
  }

  await t.step("sends a PNG that has the series and the title drawn", async () => {
    const { width, height, count } = await picture({ dice: ["2d6", "1d12"], title: "Duel" });
    deepEqual([width, height], [1080, 660]);
    ok(count("#0072b2") > 50_000 && count("#e69f00") > 50_000);
    ok(count("#222222", 50) > 100);
  });

  await t.step("keeps the busiest replies under their limits", async () => {
    const eight = [1, 2, 3, 4, 5, 6, 7, 8];
    await picture({
      functions: eight.map((k) => `${k}.1234567e-9*(tan(${k}x/7) - 3sin(${k}x))`),
      from: -99,
      to: 99,
    });
    await picture({ functions: eight.map((k) => `sin(${k}1x)`), from: -10, to: 10 });
    const noise = (step: number) => Array.from({ length: 10_000 }, (_, i) => i * i * step % 1);
    await picture({ x: noise(Math.SQRT2), y: noise(Math.PI) });
    await picture({ dice: eight.map((k) => `d20 + ${k} >= ac`), sweep: { ac: "1..37" } });
  });

  await t.step("reads arguments as models send them", async () => {
    const means = async (dice: unknown) =>
      (await server.call("plot", { dice, view: "At least", x: null, title: "" })).series
        .map(({ mean }: Json) => mean);
    deepEqual(await means("2d6, 1d12"), [7, 6.5]);
    deepEqual(await means('["2d6"]'), [7]);
    deepEqual(await means("r = d4; r * r"), [7.5]);
    const { series } = await server.call("plot", { functions: "x^2 - 4", from: "−3", to: 3 });
    deepEqual(series[0].roots, [-2, 2]);
    const swept = await server.call("plot", { dice: "d20 >= ac", sweep: '{"ac": "11..12"}' });
    deepEqual(swept.series[0].points, [[11, 0.5], [12, 0.45]]);
  });

  await t.step("says which characters a PNG cannot show", async () => {
    match(
      (await server.call("plot", { y: [1], x: [1], title: "θ é ж 竜" })).notes[0],
      /such as 竜$/,
    );
  });

  await t.step("records the result without the picture, and replays", async () => {
    const { id } = await server.call("plot", { functions: ["tan(x)"], session: "kept" });
    const { records } = await server.call("history", { session: "kept" });
    ok(JSON.stringify(records).length < 1500);
    equal((await server.call("replay", { id })).matches, true);
  });

  await t.step("names one page for plots and rolls, which loads nothing", async () => {
    const uris = server.tools.filter(({ name }) => name === "plot" || name === "roll_dice")
      .map(({ _meta }: Json) => _meta.ui.resourceUri);
    deepEqual(uris, ["ui://reckoner/page.html", "ui://reckoner/page.html"]);
    const [page]: Json[] = (await server.client.readResource({ uri: uris[0] })).contents;
    equal(page.mimeType, "text/html;profile=mcp-app");
    match(page.text, /default-src 'none'/);
  });
});

Deno.test("the command writes SVG or PNG, to a file or down a pipe", async () => {
  using folder = scratchFolder();
  const words = ["plot", "x^2 - 4", "x", "--from", "-3", "--to", "3"];
  const { stdout } = await reckoner([...words, "--out", `${folder.path}/a.svg`]);
  match(stdout, /x\^2 - 4: roots -2, 2; minimum -4 at 0\nx: roots 0/);
  equal((await reckoner(words)).stdout, Deno.readTextFileSync(`${folder.path}/a.svg`));
  await reckoner([...words, "--out", `${folder.path}/a.png`]);
  const [command, ...args] = [...reckonerCommand(), "--no-history", ...words, "--png"];
  const piped = (await new Deno.Command(command, { args }).output()).stdout;
  deepEqual(piped, Deno.readFileSync(`${folder.path}/a.png`));
  equal(decodePng(piped).width, 1080);
});
