// Antiderivatives beside Giac: `deno task bench integrals -- CASES.jsonl`, with `giac` on the PATH
// or named by GIAC. Both are timed from text to text and warm. Reckoner's time includes its check
// and the trip to its worker, and Giac's the trip through a pipe. A refusal counts at its cost.

import { submit } from "../lib/algebra/engine.ts";
import { keepWorkersWarm } from "../lib/workers/pool.ts";
import { Giac } from "./support/giac.ts";
import { duration, quantile, reportTarget } from "./support/timing.ts";

/** The tools' own deadline. */
const LIMIT_MS = 5000;

interface Integral {
  expression: string;
  variable: string;
  lower?: string;
}

const path = Deno.args[0] ?? new URL("../tests/algebra/cases/textbook.jsonl", import.meta.url);
const cases: Integral[] = Deno.readTextFileSync(path).trim().split("\n").map((line) =>
  JSON.parse(line)
)
  .filter(({ op, tool, args }) => (op ?? tool) === "integral" && args.lower === undefined)
  .map(({ args }) => ({ variable: "x", ...args }));

/** SymPy's syntax in Giac's. */
function commandFor({ expression, variable }: Integral): string {
  const names: Record<string, string> = { E: "exp(1)", I: "i", log: "ln", Abs: "abs" };
  const text = expression.replaceAll("**", "^").replaceAll(
    /\b(E|I|log|Abs)\b/g,
    (name) => names[name],
  );
  return `integrate(${text},${variable})`;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function startGiac(): Promise<Giac | undefined> {
  try {
    const giac = new Giac(Deno.env.get("GIAC") ?? "giac");
    await giac.run("integrate(x*sin(x),x)", LIMIT_MS);
    return giac;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

function own(integral: Integral): Promise<boolean> {
  return submit("integral", integral, {}).then(() => true, () => false);
}

// As in the server. Otherwise the worker would be ended whenever Giac took long.
keepWorkersWarm();

let answered = 0;
for (const integral of cases) answered += Number(await own(integral));
console.log(`${cases.length} integrals, of which ${answered} have a checked answer`);

// The two take turns, so that a busy machine slows both alike.
let giac = await startGiac();
const [ours, theirs]: number[][] = [[], []];
for (const integral of cases) {
  ours.push(await timed(() => own(integral)));
  if (!giac) continue;
  const start = performance.now();
  const isAlive = await giac.run(commandFor(integral), LIMIT_MS);
  theirs.push(performance.now() - start);
  if (isAlive) continue;
  await giac.end();
  giac = await startGiac();
}
await giac?.end();

for (const [name, share] of [["median", 0.5], ["95th percentile", 0.95]] as const) {
  const time = quantile(ours, share);
  if (theirs.length === 0) {
    console.log(`Warm ${name}: ${duration(time)}; giac was not found, so no ratio is judged`);
    continue;
  }
  const peer = quantile(theirs, share);
  const finding = `Warm ${name}: ${duration(time)}, Giac ${duration(peer)}, ratio ${
    (time / peer).toFixed(2)
  }`;
  if (share === 0.5) reportTarget(finding, "at most 1", time <= peer);
  else console.log(finding);
}
Deno.exit();
