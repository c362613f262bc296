/** Queues by name: work under one name starts in the order asked for, and never waits on another. */
export class Turns {
  readonly #last = new Map<string, Promise<void>>();

  /** Runs work in its turn. The next may start once it settles, or calls `release`. */
  async take<T>(name: string, work: (release: () => void) => Promise<T>): Promise<T> {
    const before = this.#last.get(name);
    const { promise: turn, resolve } = Promise.withResolvers<void>();
    this.#last.set(name, turn);
    const release = (): void => {
      if (this.#last.get(name) === turn) this.#last.delete(name);
      resolve();
    };
    await before;
    try {
      return await work(release);
    } finally {
      release();
    }
  }
}
