import { fileURLToPath } from "node:url";

/** The JSON that a script in this folder prints; undefined if python3 is missing or cannot run it. */
export function runPython<T>(script: string, argument: string): T | undefined {
  const args = ["-B", fileURLToPath(new URL(script, import.meta.url)), argument];
  try {
    const { success, stdout } = new Deno.Command("python3", { args }).outputSync();
    return success ? JSON.parse(new TextDecoder().decode(stdout)) : undefined;
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}
