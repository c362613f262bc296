import { type Json, reckonerCommand, ROOT } from "./server.ts";

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** Written to standard input, which is then closed. */
  input?: string | Uint8Array;
}

/** Runs a program to its end. */
export async function run([command, ...args]: string[], options: RunOptions = {}) {
  const { cwd = ROOT, env, input = "" } = options;
  const child = new Deno.Command(command, {
    args,
    cwd,
    env: { NO_COLOR: "1", ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [output] = await Promise.all([
    child.output(),
    new Blob([input as BlobPart]).stream().pipeTo(child.stdin),
  ]);
  const decoder = new TextDecoder();
  return {
    code: output.code,
    stdout: decoder.decode(output.stdout),
    stderr: decoder.decode(output.stderr),
  };
}

/** Runs a program that must succeed, and returns what it printed. */
export async function succeed(command: string[], options?: RunOptions) {
  const outcome = await run(command, options);
  if (outcome.code !== 0) throw new Error(`${command.join(" ")} failed:\n${outcome.stderr}`);
  return outcome;
}

/** Runs the program under test, with no history unless the words name one. */
export function reckoner(words: string[], options?: RunOptions) {
  return run([...reckonerCommand(), "--no-history", ...words], options);
}

/** One line of the protocol. */
export function request(id: number | string, method: string, params?: object): string {
  return `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
}

/** One line that calls a tool. */
export function toolCall(id: number | string, name: string, args?: unknown): string {
  return request(id, "tools/call", { name, arguments: args });
}

export function parseJsonLines(text: string): Json[] {
  return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}
