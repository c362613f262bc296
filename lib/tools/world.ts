import type { Store } from "../history/store.ts";
import { SEED_DIGITS } from "../random/generator.ts";
import { sha256 } from "../random/sha256.ts";

/** The seeds that `--seed WORLD` gives out: one sequence for each session. */
export class World {
  readonly #name: string;
  readonly #places = new Map<string, number>();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(name: string) {
    this.#name = name;
  }

  /** Frozen, like everything that a seed yields. It does not give the world's name away. */
  #derive(...parts: (string | number)[]): string {
    return sha256(JSON.stringify([this.#name, ...parts]))
      .map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("").slice(0, SEED_DIGITS);
  }

  /**
   * Runs a draw with the session's next seed. Draws take turns in the order asked for, and one that
   * is refused uses up no seed. The store keeps the count across restarts and between servers;
   * without a working one, the count lasts as long as this process.
   */
  draw<T>(
    session: string,
    store: Promise<Store | undefined>,
    run: (seed: string) => Promise<T>,
  ): Promise<T> {
    const outcome = this.#turn.then(async () => this.#drawNext(session, await store, run));
    this.#turn = outcome.catch(() => {});
    return outcome;
  }

  async #drawNext<T>(
    session: string,
    store: Store | undefined,
    run: (seed: string) => Promise<T>,
  ): Promise<T> {
    const counter = this.#derive(session);
    while (true) {
      // A store that fails here also fails to record the call, and the caller is told so then.
      const stored = await store?.counter(counter).catch(() => 0) ?? 0;
      const place = Math.max(stored, this.#places.get(session) ?? 0);
      const result = await run(this.#derive(session, place));
      this.#places.set(session, place + 1);
      if (await store?.claim(counter, place).catch(() => true) ?? true) return result;
    }
  }
}
