// Packs the output of `deno task bundle` as an MCP Bundle, which a desktop host installs at a click.
// Hosts bring no Deno, so the one that runs this goes in too, and the result is for its platform.

import { cpSync, rmSync } from "node:fs";
import { HEAP_FLAG } from "../lib/cli/heap_flag.ts";
import { TOOLS } from "../lib/tools/catalog.ts";
import { VERSION } from "../lib/version.ts";
import entry from "../server.json" with { type: "json" };

const MCPB = "npm:@anthropic-ai/mcpb@2.1.2";
const FOLDER = "dist/mcpb";
const RUNTIME = Deno.build.os === "windows" ? "deno.exe" : "deno";

// The host fills in these variables. The history lies outside the folder that an update replaces.
const HERE = "${__dirname}";
const HISTORY = "${HOME}${/}reckoner-history.sqlite";

const manifest = {
  manifest_version: "0.3",
  name: "reckoner",
  display_name: entry.title,
  version: VERSION,
  description: entry.description,
  author: { name: "The Reckoner authors" },
  license: "MIT",
  server: {
    type: "binary",
    entry_point: RUNTIME,
    mcp_config: {
      command: `${HERE}/${RUNTIME}`,
      args: [
        ...["run", "--no-config", "--no-npm", "--no-prompt", "--unstable-kv", HEAP_FLAG],
        ...[`--allow-read=${HERE},${HISTORY}`, `--allow-write=${HISTORY}`],
        ...[`${HERE}/bundle/main.js`, "--history", HISTORY],
      ],
      env: { DENO_NO_UPDATE_CHECK: "1" },
    },
  },
  tools: TOOLS.map(({ name, title }) => ({ name, description: title })),
  compatibility: { platforms: [process.platform] },
};

const notice = [
  `${RUNTIME} is Deno ${Deno.version.deno}, copyright the Deno authors, under the MIT licence:`,
  "https://github.com/denoland/deno/blob/main/LICENSE.md",
  "bundle/ holds Reckoner and the npm packages that it imports, each under its own licence.",
  "Among them is resvg, under the MPL 2.0; its source is at https://github.com/yisibl/resvg-js",
  "The font of the charts is a part of DejaVu Sans, whose licence is in the file that holds it.\n",
].join("\n");

async function mcpb(...words: string[]): Promise<void> {
  const permissions = ["--allow-read", "--allow-write=dist", "--allow-env", "--allow-sys"];
  const args = ["run", "--quiet", "--no-config", ...permissions, MCPB, ...words];
  const { code } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (code !== 0) Deno.exit(code);
}

rmSync(FOLDER, { recursive: true, force: true });
cpSync("dist/bundle", `${FOLDER}/bundle`, { recursive: true });
Deno.copyFileSync("LICENSE", `${FOLDER}/LICENSE`);
Deno.copyFileSync(Deno.execPath(), `${FOLDER}/${RUNTIME}`);
Deno.writeTextFileSync(`${FOLDER}/NOTICE`, notice);
Deno.writeTextFileSync(`${FOLDER}/manifest.json`, `${JSON.stringify(manifest, null, 2)}\n`);
await mcpb("validate", `${FOLDER}/manifest.json`);
await mcpb("pack", FOLDER, `dist/reckoner-${process.platform}-${Deno.build.arch}.mcpb`);
