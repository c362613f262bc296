/** The value that a share of the samples, from 0 to 1, lie below. */
export function quantile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.round(share * (samples.length - 1))];
}

/** Milliseconds that one call takes, averaged over a batch that lasts at least `batchMs`. */
async function timeBatch(work: () => unknown, batchMs: number): Promise<number> {
  const start = performance.now();
  let calls = 0;
  do {
    for (const end = calls + 1 + (calls >> 3); calls < end; calls++) {
      const outcome = work();
      if (outcome instanceof Promise) await outcome;
    }
  } while (performance.now() - start < batchMs);
  return (performance.now() - start) / calls;
}

/**
 * The median milliseconds per call of each contender, after one round of warming up. They take
 * turns, so that a busy machine slows them alike and their ratio holds.
 */
export async function race(
  contenders: (() => unknown)[],
  { rounds = 9, batchMs = 50 }: { rounds?: number; batchMs?: number } = {},
): Promise<number[]> {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [i, work] of contenders.entries()) samples[i].push(await timeBatch(work, batchMs));
  }
  return samples.map((times) => quantile(times.slice(1), 0.5));
}

/** Milliseconds to three figures, in the unit that suits them. */
export function duration(ms: number): string {
  const [value, unit] = ms < 1 ? [ms * 1000, "µs"] : ms < 1000 ? [ms, "ms"] : [ms / 1000, "s"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}

/** Prints a finding beside its target. A missed target makes the script exit with 1. */
export function reportTarget(finding: string, target: string, met: boolean): void {
  console.log(`${finding} (target: ${target}; ${met ? "met" : "MISSED"})`);
  if (!met) Deno.exitCode = 1;
}
