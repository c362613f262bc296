// Completes server.json for a release. The MCP registry takes a name only from its owner, and wants
// the hash of each file, so neither can be known before the files are built and have a home.

import { createHash } from "node:crypto";
import { VERSION } from "../lib/version.ts";
import entry from "../server.json" with { type: "json" };

const [repository = ""] = Deno.args;
const files = [...Deno.readDirSync("dist")].map(({ name }) => name)
  .filter((name) => name.endsWith(".mcpb")).sort();
if (!/^[\w-]+\/[\w.-]+$/.test(repository) || files.length === 0) {
  console.error("Usage: deno task registry OWNER/REPOSITORY, after deno task mcpb");
  Deno.exit(2);
}

const url = `https://github.com/${repository}`;
const completed = {
  ...entry,
  name: `io.github.${repository}`,
  version: VERSION,
  repository: { url, source: "github" },
  packages: files.map((name) => ({
    ...entry.packages[0],
    identifier: `${url}/releases/download/v${VERSION}/${name}`,
    fileSha256: createHash("sha256").update(Deno.readFileSync(`dist/${name}`)).digest("hex"),
  })),
};
Deno.writeTextFileSync("dist/server.json", `${JSON.stringify(completed, null, 2)}\n`);
