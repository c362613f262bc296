import { ReckonerError } from "../errors.ts";
import { type Needs, SessionChange } from "../history/change.ts";
import { HistoryError, jitter } from "../history/failures.ts";
import type { Store } from "../history/store.ts";
import { Turns } from "./turns.ts";

/** What an attempt returns when another writer came first, so that it is made again. */
export const LOST_RACE: unique symbol = Symbol("lost race");

/** The longest pause, in milliseconds, before another attempt: about one commit. */
const RETRY_PAUSE_MS = 4;

/** One user's sessions. Within each, this process makes its changes in the order asked for. */
export class Sessions {
  readonly #store: () => Promise<Store>;
  readonly #turns = new Turns();
  readonly #seenOpen = new Set<string>();

  constructor(store: () => Promise<Store>) {
    this.#store = store;
  }

  /** Makes attempts, in the session's turn, until one does not lose a race with another process. */
  inTurn<T>(
    session: string,
    attempt: (release: () => void) => Promise<T | typeof LOST_RACE>,
  ): Promise<T> {
    return this.#turns.take(session, async (release) => {
      while (true) {
        const outcome = await attempt(release);
        if (outcome !== LOST_RACE) return outcome;
        await jitter(RETRY_PAUSE_MS);
      }
    });
  }

  /** Reads a session. Refuses, with the reason, if there is no working history. */
  async begin(session: string, needs?: Needs): Promise<SessionChange> {
    const change = await SessionChange.begin(await this.#store(), session, needs);
    this.#see(session, change);
    return change;
  }

  #see(session: string, { run }: SessionChange): void {
    if (run) this.#seenOpen.add(session);
    else this.#seenOpen.delete(session);
  }

  /**
   * Like {@link begin}, for a call that can do without a history, and gives the reason if there is
   * none. A session last seen open cannot do without.
   */
  async beginIfAble(session: string, needs?: Needs): Promise<SessionChange | ReckonerError> {
    try {
      return await this.begin(session, needs);
    } catch (error) {
      if (!(error instanceof ReckonerError)) throw error;
      if (!this.#seenOpen.has(session)) return error;
      throw new HistoryError(`A fair session gives no result without its entry. ${error.message}`);
    }
  }

  /** Reads a session, lets `work` change it, and commits. */
  change<T>(session: string, work: (change: SessionChange) => T | Promise<T>): Promise<T> {
    return this.inTurn(session, async () => {
      const change = await this.begin(session);
      const outcome = await work(change);
      if (!await change.commit()) return LOST_RACE;
      this.#see(session, change);
      return outcome;
    });
  }
}
