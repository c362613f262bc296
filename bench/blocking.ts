// How long a quick call waits behind slow ones, beside the same call alone, and the memory that the
// slow ones take.

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { denoRun, reckoner, residentMegabytes } from "./support/stdio.ts";
import { duration, quantile } from "./support/timing.ts";

type Call = { name: string; arguments: Record<string, unknown> };

const SAMPLES = 9;
const SAMPLE_PAUSE_MS = 50;

const ROLL = { name: "roll_dice", arguments: { expression: "4d6kh3" } };
const SUM = { name: "evaluate", arguments: { expression: "1+1" } };
const ODDS = { name: "probability_calculate", arguments: { expression: "2d1000000" } };
const SERIES = {
  name: "series",
  arguments: { expression: "tan(sin(tan(x)))^5/(1 + e^sin(x))", order: 100 },
};

async function measure(what: string, quick: Call, slow: Call[]): Promise<void> {
  const args = denoRun(reckoner("--no-history"));
  const transport = new StdioClientTransport({ command: Deno.execPath(), args });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);

  async function timeQuickCalls(): Promise<number[]> {
    const times: number[] = [];
    while (times.length < SAMPLES) {
      const began = performance.now();
      await client.callTool(quick);
      times.push(performance.now() - began);
      await new Promise((resume) => setTimeout(resume, SAMPLE_PAUSE_MS));
    }
    return times;
  }

  const alone = quantile(await timeQuickCalls(), 0.5);
  const finished = Promise.all(slow.map((call) => client.callTool(call)));
  const [first, ...later] = await timeQuickCalls();
  let peak = 0;
  const watch = setInterval(() => peak = Math.max(peak, residentMegabytes(transport.pid!)), 25);
  await finished;
  clearInterval(watch);
  await client.close();
  console.log(
    `${what}: ${duration(first)} for the first, then ${duration(quantile(later, 0.5))}; ` +
      `alone ${duration(alone)}. Peak ${peak.toFixed(0)} MB resident`,
  );
}

await measure("A roll behind five odds of 2d1000000", ROLL, Array(5).fill(ODDS));
await measure("1+1 behind three series of 100 terms", SUM, Array(3).fill(SERIES));
