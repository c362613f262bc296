// The problems are model-written. Their references are from SymPy 1.14 and mpmath, or are
// model-labelled where SymPy has none. `at` lists points where a problem is real.

export interface Case {
  tool: string;
  args: Record<string, unknown>;
  expected: string;
  at?: Record<string, number>[];
  /** The reference picks its own members of each periodic family, and may add complex roots. */
  principal?: boolean;
}

export function readCases(name: "textbook" | "fresh"): Case[] {
  return Deno.readTextFileSync(new URL(`cases/${name}.jsonl`, import.meta.url))
    .trim().split("\n").map((line) => JSON.parse(line));
}
