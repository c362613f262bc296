// Unpacks the file that `deno task mcpb` made and uses it as a host would. `.ci/run` runs this.

import { existsSync } from "node:fs";
import { ok } from "../support/assert.ts";
import { succeed } from "../support/process.ts";
import { DENO, scratchFolder } from "../support/server.ts";
import { exercise } from "./support.ts";

using home = scratchFolder(null);
const folder = `${home.path}/my extension`;
const file = `dist/reckoner-${process.platform}-${Deno.build.arch}.mcpb`;
const mcpb = [DENO, "run", "--quiet", "--no-config", "--allow-all", "npm:@anthropic-ai/mcpb@2.1.2"];
await succeed([...mcpb, "unpack", file, folder]);
await succeed([...mcpb, "validate", `${folder}/manifest.json`]);

const { command, args } = JSON.parse(Deno.readTextFileSync(`${folder}/manifest.json`))
  .server.mcp_config;
const words = [command, ...args].map((word: string) =>
  word.replaceAll("${__dirname}", folder).replaceAll("${HOME}", home.path).replaceAll("${/}", "/")
);
await exercise(words, "/", { DENO_DIR: `${home.path}/cache` });
ok(existsSync(`${home.path}/reckoner-history.sqlite`));
