import { ReckonerError } from "../errors.ts";
import { openStore } from "../history/open.ts";
import type { Store } from "../history/store.ts";
import { type Arguments, readArguments } from "./arguments.ts";
import { requireTool } from "./catalog.ts";
import { Dealer } from "./dealer.ts";
import { notRecorded, rerun, type RunContext, runTool, sameAnswer } from "./run.ts";
import { Sessions } from "./sessions.ts";
import { DEFAULT_TIMEOUT, type Settings } from "./settings.ts";
import type { Archive, CallContext, Tool, ToolResult } from "./tool.ts";
import { World } from "./world.ts";

/** What a front end adds to a call. */
export type CallOptions = Pick<CallContext, "signal" | "canvas">;

/** The one path that every call takes, from any front end: validate, seed, run, record. */
export class Caller {
  readonly #settings: Settings;
  readonly #shared?: () => Promise<Store>;
  readonly #records: boolean;
  readonly #sessions = new Sessions(() => this.store());
  readonly #dealer: Dealer;
  readonly #inFlight = new Set<Promise<unknown>>();
  #store?: Promise<Store>;

  /** `shared` gives a store that somebody else opens and closes. */
  constructor(settings: Settings, shared?: () => Promise<Store>) {
    const { history, user, world, fair = false } = settings;
    this.#settings = settings;
    this.#shared = shared;
    // Without KV and without a file, nobody has asked for a history.
    this.#records = history === undefined ? "openKv" in Deno : history !== false;
    this.#dealer = new Dealer(this.#sessions, {
      fair,
      records: this.#records,
      world: world === undefined ? undefined : new World(world, user),
    });
  }

  /** A caller for one user of the same store, who sees nobody else's data. */
  for(user: string): Caller {
    return new Caller({ ...this.#settings, user }, () => this.store());
  }

  /** Resolves to the result once it is recorded. A refusal is a `ReckonerError`. */
  call(tool: Tool, sent: unknown, options: CallOptions = {}): Promise<ToolResult> {
    const result = this.#call(tool, sent, options);
    const settled = result.catch(() => {}).finally(() => this.#inFlight.delete(settled));
    this.#inFlight.add(settled);
    return result;
  }

  /** Opens the history when it is first needed. After a failure, the next call tries again. */
  store(): Promise<Store> {
    const { history, user } = this.#settings;
    if (history === false) {
      return Promise.reject(new ReckonerError("The history is off: start without --no-history"));
    }
    return this.#store ??= (this.#shared?.() ?? openStore(history))
      .then((store) => user === undefined ? store : store.of(user))
      .catch((error) => {
        this.#store = undefined;
        throw error;
      });
  }

  /** Resolves once the calls now under way have ended. */
  idle(): Promise<unknown> {
    return Promise.all(this.#inFlight);
  }

  /** Waits for the calls under way, then releases the history. */
  async close(): Promise<void> {
    await this.idle();
    await this.release();
  }

  /** Releases the history now. A call that is cut off by this has stored all or nothing. */
  async release(): Promise<void> {
    if (!this.#shared) (await this.#store?.catch(() => undefined))?.close();
    this.#store = undefined;
  }

  async #call(tool: Tool, sent: unknown, { signal, canvas }: CallOptions): Promise<ToolResult> {
    const args = readArguments(tool, sent);
    const { timeout = DEFAULT_TIMEOUT, serving } = this.#settings;
    const limits = { signal, timeout, serving };
    const context = { ...limits, format: args.format, canvas };
    if (tool.draws) return this.#dealer.deal(tool, args, context);
    if (!tool.readsHistory) return this.#record(tool, args, await runTool(tool, args, context));
    return runTool(tool, args, { ...context, archive: this.#archive(limits) });
  }

  async #record(
    tool: Tool,
    { session, input }: Arguments,
    result: ToolResult,
  ): Promise<ToolResult> {
    if (!this.#records) return result;
    try {
      const { id } = await (await this.store()).create({ tool: tool.name, session, input, result });
      return { ...result, id };
    } catch (error) {
      return notRecorded(result, error);
    }
  }

  #archive(limits: Pick<RunContext, "signal" | "timeout" | "serving">): Archive {
    const earlierCalls = this.#settings.unordered ? Promise.resolve() : this.idle();
    return {
      open: () => earlierCalls.then(() => this.store()),
      store: () => this.store(),
      sessions: this.#sessions,
      tool: requireTool,
      rerun: (call, options) => rerun(call, { ...limits, ...options }),
      sameAnswer: (call, stored, fresh) => sameAnswer(call, stored, fresh, limits),
    };
  }
}
