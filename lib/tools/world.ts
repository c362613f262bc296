import { SEED_DIGITS } from "../random/generator.ts";
import { sha256 } from "../random/sha256.ts";

/** The seeds that `--seed WORLD` gives out: one sequence for each session of each user. */
export class World {
  readonly #name: string | string[];
  readonly #places = new Map<string, number>();

  constructor(name: string, user?: string) {
    this.#name = user === undefined ? name : [name, user];
  }

  /** Frozen, like everything that a seed yields. It does not give the world's name away. */
  #derive(...parts: (string | number)[]): string {
    return sha256(JSON.stringify([this.#name, ...parts]))
      .map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("").slice(0, SEED_DIGITS);
  }

  /** The name of the counter that keeps a session's place in the history. */
  counter(session: string): string {
    return this.#derive(session);
  }

  /**
   * The session's next seed and its place. The history keeps the count across restarts and between
   * servers; without a working one, the count lasts as long as this process.
   */
  next(session: string, stored = 0): { seed: string; place: number } {
    const place = Math.max(stored, this.#places.get(session) ?? 0);
    return { seed: this.#derive(session, place), place };
  }

  /** Never gives out the seed at this place again. */
  use(session: string, place: number): void {
    this.#places.set(session, place + 1);
  }
}
