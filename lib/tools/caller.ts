import { ReckonerError } from "../errors.ts";
import { openStore } from "../history/open.ts";
import { DEFAULT_SESSION, type NewRecord, type SeedSource } from "../history/record.ts";
import type { Store } from "../history/store.ts";
import { freshSeed, type Seed } from "../random/generator.ts";
import { type Arguments, readArguments } from "./arguments.ts";
import { requireTool } from "./catalog.ts";
import { DEFAULT_TIMEOUT, rerun, runTool, sameAnswer, withNotes } from "./run.ts";
import type { Archive, Tool, ToolResult } from "./tool.ts";
import { World } from "./world.ts";

/** How a process runs its calls. */
export interface Settings {
  /** A file, `false` for no history, or left out for Deno's default store. */
  history?: string | false;
  /** What the seeds of unseeded calls derive from. */
  world?: string;
  /** The deadline for algebra, in seconds. */
  timeout?: number;
}

/** The one path that every call takes, from either front end: validate, seed, run, record. */
export class Caller {
  readonly #history?: string | false;
  readonly #world?: World;
  readonly #timeout: number;
  readonly #inFlight = new Set<Promise<unknown>>();
  #store?: Promise<Store>;

  constructor({ history, world, timeout = DEFAULT_TIMEOUT }: Settings) {
    this.#history = history;
    this.#world = world === undefined ? undefined : new World(world);
    this.#timeout = timeout;
  }

  /** Resolves to the result once it is recorded. A refusal is a `ReckonerError`. */
  call(tool: Tool, sent: unknown, signal?: AbortSignal): Promise<ToolResult> {
    const result = this.#call(tool, sent, signal);
    const settled = result.catch(() => {}).finally(() => this.#inFlight.delete(settled));
    this.#inFlight.add(settled);
    return result;
  }

  /** Opens the history when it is first needed. After a failure, the next call tries again. */
  store(): Promise<Store> {
    if (this.#history === false) {
      return Promise.reject(new ReckonerError("The history is off: start without --no-history"));
    }
    return this.#store ??= openStore(this.#history).catch((error) => {
      this.#store = undefined;
      throw error;
    });
  }

  /** Waits for the calls under way, then releases the history. */
  async close(): Promise<void> {
    await Promise.all(this.#inFlight);
    (await this.#store?.catch(() => undefined))?.close();
    this.#store = undefined;
  }

  async #call(tool: Tool, sent: unknown, signal?: AbortSignal): Promise<ToolResult> {
    const args = readArguments(tool, sent);
    const context = { format: args.format, signal, timeout: this.#timeout };
    if (tool.readsHistory) {
      return runTool(tool, args, { ...context, seed: "", archive: this.#archive(signal) });
    }
    const [result, seed_source] = await this.#seed(
      tool,
      args,
      (seed) => runTool(tool, args, { ...context, seed }),
    );
    const { input, session } = args;
    const seed = seed_source && result.seed as Seed;
    return this.#record({ tool: tool.name, session, input, seed, seed_source }, result);
  }

  async #seed(
    tool: Tool,
    { seed, session }: Arguments,
    run: (seed: Seed) => Promise<ToolResult>,
  ): Promise<[ToolResult, SeedSource?]> {
    if (!tool.draws) return [await run("")];
    if (seed !== undefined) return [await run(seed), "caller"];
    if (!this.#world) return [await run(freshSeed()), "fresh"];
    const store = this.store().catch(() => undefined);
    return [await this.#world.draw(session ?? DEFAULT_SESSION, store, run), "world"];
  }

  async #record(call: Omit<NewRecord, "result">, result: ToolResult): Promise<ToolResult> {
    // Without KV and without a file, nobody has asked for a history.
    if (this.#history === false || (!this.#history && !("openKv" in Deno))) return result;
    try {
      const { id } = await (await this.store()).create({ ...call, result });
      return { ...result, id };
    } catch (error) {
      return withNotes(result, [`This call was not recorded. ${(error as Error).message}`]);
    }
  }

  #archive(signal?: AbortSignal): Archive {
    const earlierCalls = Promise.all(this.#inFlight);
    return {
      open: () => earlierCalls.then(() => this.store()),
      toolName: (typed) => requireTool(typed).name,
      rerun: (call, format) => rerun(call, { format, signal, timeout: this.#timeout }),
      sameAnswer: (call, stored, fresh) =>
        sameAnswer(call, stored, fresh, { signal, timeout: this.#timeout }),
    };
  }
}

/** What to tell the caller about a failure. A bug's stack goes to stderr, never into the reply. */
export function failureMessage(error: unknown): string {
  if (error instanceof ReckonerError) return error.message;
  console.error(error);
  const cause = error instanceof Error ? error.message.split("\n")[0] : String(error);
  return `Reckoner failed on this input and has no answer (${cause.slice(0, 200)})`;
}
