import config from "../../deno.json" with { type: "json" };
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { reckoner, succeed } from "../support/process.ts";
import { DENO, scratchFolder } from "../support/server.ts";

Deno.test("help and the version go to standard output, and exit with 0", async () => {
  const pages: [string[], RegExp][] = [
    [["--help"], /^Reckoner .*between .*--no-history.*Exit codes/s],
    [["help", "between"], /^Usage: reckoner between MINIMUM MAXIMUM \[KIND\].*float\|integer/s],
    [["history", "delete", "-h"], /^Usage: reckoner history delete.*--all/s],
    [["-V"], new RegExp(`^reckoner ${config.version}\n$`)],
  ];
  for (const [words, page] of pages) {
    const { code, stdout, stderr } = await reckoner(words);
    deepEqual([code, stderr], [0, ""]);
    match(stdout, page);
  }
});

Deno.test("a wrong command line exits with 2 and names the fault", async () => {
  const faults: [string[], RegExp][] = [
    [["betwen"], /did you mean between\?/],
    [["random", "--cuont", "2"], /did you mean --count/],
    [["random", "--seed"], /--seed needs a value/],
    [["random", "--seed=1", "--seed=2"], /given twice/],
    [["random", "1", "2"], /Unexpected 2/],
    [["between", "1"], /maximum is required\. Example: reckoner between 1 100 integer/],
    [["--tools", "randm"], /did you mean random\?/],
    [["--timeout", "0"], /--timeout takes seconds/],
    [["config", "emacs"], /Unknown host "emacs"/],
    [["history", "delete"], /Say what to delete/],
  ];
  for (const [words, fault] of faults) {
    const { code, stdout, stderr } = await reckoner(words);
    deepEqual([code, stdout], [2, ""], words.join(" "));
    match(stderr, fault);
  }
});

Deno.test("a refusal exits with 1, and with --json is also printed as JSON", async () => {
  const { code, stdout, stderr } = await reckoner(["between", "2", "1", "--json"]);
  const { result, error } = JSON.parse(stdout);
  deepEqual([code, result, stderr], [1, null, `reckoner: ${error}\n`]);
  match(error, /swap them/);
});

Deno.test("the answer goes to standard output, and remarks to standard error", async () => {
  deepEqual(await reckoner(["between", "-1,000", "-1000", "--seed", "s"]), {
    code: 0,
    stdout: "-1000\n",
    stderr:
      'note: Read minimum "-1,000" as -1000\nnote: The seed was chosen by the caller\nseed s\n',
  });
});

Deno.test("names, flags and positions can be written in several ways", async () => {
  const lines = [
    "choose a b c --count 4 --replace --seed 7",
    "--seed=7 Random_Choice --items a,b,c --COUNT=4 --replace true",
    "random-choice --replace --items a --items b --items c --count 4 --seed 7",
    "choose --count 4 --replace --seed 7 -- a b c",
  ];
  const answers = new Set<string>();
  for (const line of lines) answers.add((await reckoner(line.split(" "))).stdout);
  equal(answers.size, 1);
  match([...answers][0], /^([abc]\n){4}$/);
});

Deno.test("config writes each host's form, with the server flags given", async () => {
  const print = async (host: string) =>
    (await reckoner(["config", host, "--tools", "random", "--seed", "my world"])).stdout;
  const entry = JSON.parse(await print("claude-desktop")).mcpServers.reckoner;
  deepEqual(entry.args.slice(-3), ["--no-history", "--tools=random", "--seed=my world"]);
  deepEqual(JSON.parse(await print("vscode")).servers.reckoner, { type: "stdio", ...entry });
  deepEqual(JSON.parse(await print("Cursor")).mcpServers.reckoner, { type: "stdio", ...entry });
  deepEqual(JSON.parse(await print("Gemini CLI")).mcpServers.reckoner, entry);
  const [table, command, args] = (await print("codex")).split("\n");
  deepEqual([table, command], ["[mcp_servers.reckoner]", `command = "${entry.command}"`]);
  deepEqual(JSON.parse(args.replace("args = ", "")), entry.args);
  const line = await print("claude-code");
  ok(line.startsWith("claude mcp add --scope user reckoner -- "));
  ok(line.endsWith(' --no-history --tools=random "--seed=my world"\n'));
});

Deno.test("config refuses a history that the entry could not be given access to", async () => {
  const { code, stdout, stderr } = await reckoner(["config", "--history", "/games, mostly/db"]);
  deepEqual([code, stdout], [1, ""]);
  match(stderr, /games, mostly/);
});

Deno.test("config names the link to Deno, which outlasts an upgrade", async () => {
  using folder = scratchFolder();
  const link = `${folder.path}/deno`;
  Deno.symlinkSync(Deno.execPath(), link);
  const commandIn = ({ stdout }: { stdout: string }) =>
    JSON.parse(stdout).mcpServers.reckoner.command;
  equal(commandIn(await succeed([link, "run", "main.ts", "config"])), link);
  const env = { PATH: `/nowhere:${folder.path}` };
  equal(commandIn(await succeed([DENO, "task", "config"], { env })), link);
});

Deno.test("control characters reach the terminal only as escapes", async () => {
  using folder = scratchFolder();
  const history = ["--history", `${folder.path}/history.sqlite`];
  const text = "a\x1b[2J\x07\x9b\u202eb";
  for (
    const words of [
      ["choose", text],
      ["choose", text, "--json"],
      ["damage", "1d6", "--damage-type", text],
      ["random", "--seed", text, "--session", text],
      ["deck", "create", text],
      ["history"],
      ["replay", "--session", "default", "--format", "plaintext"],
      ["roll", text],
      [text],
    ]
  ) {
    const { stdout, stderr } = await reckoner([...words, ...history]);
    ok(!/[^\P{Cc}\n\t]|\u202e/u.test(stdout + stderr), words[0]);
    if (words[0] === "choose") match(stdout, /a\\u001b\[2J\\u0007\\u009b\\u202eb/);
  }
});
