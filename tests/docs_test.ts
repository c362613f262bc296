// Runs the examples in the README and the manual.
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { equal, ok } from "./support/assert.ts";
import { run } from "./support/process.ts";
import { reckonerCommand, ROOT, scratchFolder } from "./support/server.ts";

const PAGES = [
  "README.md",
  ...readdirSync(`${ROOT}docs`).filter((name) => name.endsWith(".md")).map((name) =>
    `docs/${name}`
  ),
];

function blocksOf(page: string, language: string) {
  const blocks = Deno.readTextFileSync(ROOT + page).matchAll(/^```(\w+)\n([^]*?)^```/gm);
  return [...blocks].filter(([, own]) => own === language).map(([, , body]) => body);
}

/** Runs a line as a shell would, with a history of the page's own. */
function runLine(line: string, folder: string) {
  const command = reckonerCommand().map((word) => `'${word}'`).join(" ");
  const script = `reckoner() { ${command} --history '${folder}/history.sqlite' "$@"; }\n${line}`;
  return run(["bash", "-c", script], { cwd: folder });
}

Deno.test("each command in a console block prints what is shown", async (t) => {
  let count = 0;
  for (const page of PAGES) {
    using folder = scratchFolder();
    for (
      const exchange of blocksOf(page, "console").flatMap((body) => body.split(/^\$ /m).slice(1))
    ) {
      const [line, ...shown] = exchange.trimEnd().split("\n");
      count++;
      await t.step(`${page}: ${line}`, async () => {
        const { stdout, stderr } = await runLine(line, folder.path);
        // Notes go to standard error, and a page may show them or not. An ellipsis stands for any text.
        const notes = stderr.split("\n").filter((own) => shown.includes(own));
        const printed = [stdout.trimEnd(), ...notes].filter(Boolean).join("\n");
        const pattern = shown.join("\n").split("…").map(RegExp.escape).join("[^]*");
        ok(new RegExp(`^${pattern}$`).test(printed), `${stdout}${stderr}`);
      });
    }
  }
  ok(count > 0);
});

Deno.test("each command in a shell block succeeds, unless it holds a placeholder or needs a file", async (t) => {
  for (const page of PAGES) {
    using folder = scratchFolder();
    const lines = blocksOf(page, "sh").flatMap((body) => body.split("\n"))
      .filter((line) =>
        line.startsWith("reckoner ") &&
        !/\b(ID|HEX|FILE)\b|\$|--out|--svg [^-]|^reckoner (replay|history)/.test(line)
      );
    for (const line of lines) {
      await t.step(`${page}: ${line}`, async () => {
        const { code, stderr } = await runLine(line, folder.path);
        equal(code, 0, stderr);
      });
    }
  }
});

Deno.test("each program runs, and gives the values in its comments", async (t) => {
  using folder = scratchFolder();
  const library = pathToFileURL(`${ROOT}mod.ts`).href;
  for (const page of PAGES) {
    for (const [i, body] of blocksOf(page, "ts").entries()) {
      const checked = body.replaceAll('"@reckoner/mcp"', JSON.stringify(library))
        .replace(
          /^(?!const |let )(\S.*); \/\/ (-?[\d.]+|"[^"]*"|true|false)(?:,.*)?$/gm,
          "equal($1, $2);",
        );
      const file = `${folder.path}/${page.replace(/\W/g, "_")}_${i}.ts`;
      const assertions = new URL("support/assert.ts", import.meta.url).href;
      Deno.writeTextFileSync(
        file,
        `import { equal } from "${assertions}";\nconst console = { log() {} };\n${checked}`,
      );
      await t.step({
        name: `${page}, program ${i + 1}`,
        fn: () => import(pathToFileURL(file).href),
        sanitizeOps: false,
        sanitizeResources: false,
      });
    }
  }
});

Deno.test("each link leads to a file, and to a heading in it", () => {
  const anchorsOf = (text: string) =>
    [...text.matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
    );
  for (const page of PAGES) {
    const prose = Deno.readTextFileSync(ROOT + page).replace(/^```[^]*?^```|`[^`\n]*`/gm, "");
    for (const [, link] of prose.matchAll(/\]\((?!https?:)([^)]+)\)/g)) {
      const target = new URL(link, pathToFileURL(ROOT + page));
      const text = Deno.readTextFileSync(target);
      ok(!target.hash || anchorsOf(text).includes(target.hash.slice(1)), `${page}: ${link}`);
    }
  }
});
