// Compiles the output of `deno task bundle`, so that an executable holds the very code that the
// tests ran. `--all` builds every target; other arguments go to `deno compile`.

import { HEAP_FLAG } from "../lib/cli/heap_flag.ts";

const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];

// Deno's default store needs no permission, so none is granted. The app name keeps that store in
// one place whatever the file is called.
const FLAGS = [
  ...["--no-config", "--no-check", "--unstable-kv", HEAP_FLAG],
  "--app-name=reckoner",
  "--include=dist/bundle/scripts/resvg_wasm.js",
  ...[...Deno.readDirSync("dist/bundle/lib")]
    .map(({ name }) => `--include=dist/bundle/lib/${name}/worker.js`),
];

const extra = Deno.args.filter((word) => word !== "--all");
const builds = Deno.args.includes("--all")
  ? TARGETS.map((target) => [`--target=${target}`, `--output=dist/reckoner-${target}`])
  : [["--output=dist/reckoner"]];

for (const build of builds) {
  const args = ["compile", ...FLAGS, ...build, ...extra, "dist/bundle/main.js"];
  const { code } = await new Deno.Command(Deno.execPath(), { args }).spawn().status;
  if (code !== 0) Deno.exit(code);
}
