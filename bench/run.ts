// `deno task bench [name…] [-- argument…]` runs bench/<name>.ts, or all of them. Each has a process
// of its own, so that none inherits another's heap or compiled code.

const folder = import.meta.dirname!;
const available = [...Deno.readDirSync(folder)]
  .filter(({ isFile, name }) => isFile && name.endsWith(".ts") && name !== "run.ts")
  .map(({ name }) => name.replace(/\.ts$/, "")).sort();

const end = Deno.args.includes("--") ? Deno.args.indexOf("--") : Deno.args.length;
const names = end > 0 ? Deno.args.slice(0, end) : available;
const unknown = names.find((name) => !available.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}": use ${available.join(", ")}`);
  Deno.exit(2);
}

console.log(
  `Deno ${Deno.version.deno}, ${Deno.build.target}, ${navigator.hardwareConcurrency} cores`,
);
for (const name of names) {
  console.log(`\n## ${name}`);
  const script = [`${folder}/${name}.ts`, ...Deno.args.slice(end + 1)];
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--allow-all", "--unstable-kv", ...script],
  }).spawn().status;
  if (!success) Deno.exitCode = 1;
}
