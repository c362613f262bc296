const MINUTE_MS = 60_000;

/** A token bucket: it holds a minute's requests, and refills evenly. */
export class RateLimit {
  readonly #perMinute: number;
  #left: number;
  #countedAt = performance.now();

  constructor(perMinute: number) {
    this.#left = this.#perMinute = perMinute;
  }

  /** Admits so many requests and returns 0, or else the whole seconds until it could. */
  admit(requests: number): number {
    const now = performance.now();
    const perMs = this.#perMinute / MINUTE_MS;
    this.#left = Math.min(this.#perMinute, this.#left + (now - this.#countedAt) * perMs);
    this.#countedAt = now;
    if (requests > this.#left) return Math.ceil((requests - this.#left) / perMs / 1000);
    this.#left -= requests;
    return 0;
  }
}
