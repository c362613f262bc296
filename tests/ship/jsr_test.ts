import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { succeed } from "../support/process.ts";
import { DENO } from "../support/server.ts";
import { startRegistry } from "./registry.ts";
import { configuredCommand, exercise, newHome } from "./support.ts";

const PACKAGE = "jsr:@reckoner/mcp";
const RUN = [DENO, "run", "--no-config", "--no-prompt", "--unstable-kv", PACKAGE];

const namesIn = (folder: string) => [...Deno.readDirSync(folder)].map(({ name }) => name);

Deno.test("the package, published to a loopback registry", async (t) => {
  await using registry = startRegistry();
  // The log level hides a line for each file downloaded.
  using home = await newHome({ JSR_URL: registry.url, DENO_LOG: "warn" });
  const { env } = home;
  const flags = ["--token=test", "--no-provenance", "--allow-dirty", "--no-check"];
  await succeed([DENO, "publish", ...flags], { env });

  await t.step("holds the program and nothing else", () => {
    deepEqual(
      [...registry.published.keys()].filter((path) => !/^\/lib\/.*\.[jt]s$/.test(path)).sort(),
      ["/LICENSE", "/README.md", "/deno.json", "/lib/mcp/listing.json", "/main.ts", "/mod.ts"],
    );
  });

  await t.step("runs with no permission from an empty folder, and leaves it empty", async () => {
    const cwd = home.make("empty");
    await exercise(RUN, cwd, env);
    deepEqual(namesIn(cwd), []);
  });

  await t.step("runs from a folder that has a package.json", async () => {
    const cwd = home.make("node-project");
    Deno.writeTextFileSync(`${cwd}/package.json`, '{"dependencies":{"zod":"3"}}');
    await exercise(RUN, cwd, env);
    deepEqual(namesIn(cwd), ["package.json"]);
  });

  await t.step("prints a host entry whose history is outside Deno's cache", async () => {
    const cwd = home.make("my games");
    const id = await exercise(await configuredCommand(RUN, cwd, env), home.path, env);
    ok(Deno.readTextFileSync(`${cwd}/reckoner-history.sqlite`).includes(id));
  });

  await t.step("runs after deno install", async () => {
    const options = { cwd: home.path, env };
    await succeed([DENO, "install", "-g", "--name=reckoner", "--unstable-kv", PACKAGE], options);
    const reckoner = `${env.DENO_INSTALL_ROOT}/bin/reckoner`;
    const id = await exercise([reckoner], home.path, env);
    match((await succeed([reckoner, "replay", id], options)).stdout, /^Matches/);
  });

  await t.step("is a library that type-checks without unstable flags", async () => {
    const cwd = home.make("program");
    Deno.writeTextFileSync(
      `${cwd}/program.ts`,
      `import { roll, solve } from "${PACKAGE}";
       roll("4d6kh3");
       console.log((await solve("2x = 6")).result);`,
    );
    const { stdout } = await succeed([DENO, "run", "--check", "program.ts"], { cwd, env });
    equal(stdout, "[3]\n");
  });
});
