import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { reckoner } from "../support/process.ts";
import { ROOT, scratchFolder } from "../support/server.ts";

const answer = async (line: string) => (await reckoner(line.split(" "))).stdout;

Deno.test("every example in the tool reference prints an answer for a person", async () => {
  using folder = scratchFolder();
  const reference = Deno.readTextFileSync(`${ROOT}docs/tools.md`);
  const examples = [...reference.matchAll(/^reckoner (.+)$/gm)].map(([, line]) => line);
  equal(examples.length, reference.match(/^### /gm)!.length);
  for (const line of examples) {
    const words = [...line.matchAll(/"(.*?)"|'(.*?)'|\S+/g)].map((m) => m[1] ?? m[2] ?? m[0]);
    const { code, stdout, stderr } = await reckoner([...words, `--history=${folder.path}/history`]);
    equal(code, 0, `${line}: ${stderr}`);
    ok(stdout.trim() && !/undefined|NaN|\[object/.test(stdout), `${line}: ${stdout}`);
  }
});

Deno.test("an expression may be left unquoted", async () => {
  match(await answer("roll 6x 3d1 + 4"), /^(.*= 7\n){6}/);
  for (const line of ["odds 1d4 + 2 6", "odds 1d4 +2 --target 6", "odds 1d4 -1 3"]) {
    match(await answer(line), /Chance 25.00% \(1\/4\)/, line);
  }
});

Deno.test("equations and values may each be a word, and an unclear list is refused", async () => {
  equal(await answer("solve-system x+y=3 x-y=1 x y"), "[{x: 2, y: 1}]\n");
  equal(await answer("evaluate x/y x=2 y=3 4"), "0.6667\n");
  equal(await answer("encounter 3,3 2 2"), await answer("encounter [3,3] 2,2"));
  const { code, stderr } = await reckoner("encounter 3 3 2".split(" "));
  equal(code, 2);
  match(stderr, /commas between the items/);
});

Deno.test("a negative number is a value, not a flag", async () => {
  match(await answer("convert -40 celsius fahrenheit"), /^-40 /);
});

Deno.test("odds come with a histogram for a person, and as asked for a script", async () => {
  const { histogram, fraction } = JSON.parse(await answer("odds 2d6 7 --distribution --json"));
  equal(fraction, "7/12");
  ok((await answer("odds 2d6 7")).startsWith(histogram));
  equal(JSON.parse(await answer("odds 2d6 7 --json")).histogram, undefined);
});

Deno.test("--svg writes a chart to a file or to standard output, or says why not", async () => {
  using folder = scratchFolder();
  const { stdout } = await reckoner(["odds", "2d6", "--svg", `${folder.path}/chart.svg`]);
  match(stdout, /Mean 7/);
  const chart = Deno.readTextFileSync(`${folder.path}/chart.svg`);
  match(chart, /^<svg/);
  equal(await answer("odds 2d6 --svg -"), `${chart}\n`);
  const denied = await reckoner(["odds", "2d6", "--svg", "chart.svg"]);
  deepEqual([denied.code, denied.stdout], [1, ""]);
  match(denied.stderr, /use --svg - > chart.svg/);
});
