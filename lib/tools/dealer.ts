import type { Deck } from "../cards/deck.ts";
import { ReckonerError } from "../errors.ts";
import { SessionChange } from "../history/change.ts";
import { HistoryError } from "../history/failures.ts";
import { sessionName } from "../history/names.ts";
import type { SeedSource } from "../history/record.ts";
import { freshSeed, type Seed } from "../random/generator.ts";
import type { Arguments } from "./arguments.ts";
import { DrawnRefusal, FairRefusal } from "./failure.ts";
import { mark } from "./provenance.ts";
import { notRecorded, type RunContext, runTool, withNotes } from "./run.ts";
import { LOST_RACE, type Sessions } from "./sessions.ts";
import type { DeckSlot, DeckUse, Tool, ToolResult } from "./tool.ts";
import type { World } from "./world.ts";

/** The rules that a process deals by. */
export interface HouseRules {
  /** Whether every session opens at its first draw. */
  fair: boolean;
  /** Whether anybody has asked for a history. */
  records: boolean;
  world?: World;
}

/** A valid call to a tool that draws. */
interface Request {
  tool: Tool;
  args: Arguments;
  context: RunContext;
  session: string;
  deck?: DeckUse;
}

/** The seed that a call is given, if it has a use for one. */
interface Seeding {
  seed?: Seed;
  source?: SeedSource;
  /** For a world seed: its place in the session's sequence. */
  place?: number;
}

type Attempt = Promise<ToolResult | typeof LOST_RACE>;

/** What a deck held when a run first touches it, so that the transcript alone accounts for it. */
function heldBefore({ deck: use }: Request, { deck, run }: SessionChange): { held?: Deck } {
  if (!deck || use?.effect === "creates" || deck.statedIn === run?.commitment) return {};
  return { held: { left: deck.left, out: deck.out } };
}

/** Seeds, runs and records the calls that draw or use a deck, each in one commit. */
export class Dealer {
  readonly #sessions: Sessions;
  readonly #rules: HouseRules;

  constructor(sessions: Sessions, rules: HouseRules) {
    this.#sessions = sessions;
    this.#rules = rules;
  }

  /** Resolves to the result once it is recorded. */
  deal(tool: Tool, args: Arguments, context: RunContext): Promise<ToolResult> {
    const session = sessionName(args.session);
    const request = { tool, args, context, session, deck: tool.deckUse?.(args.own) };
    return this.#sessions.inTurn(session, (release) => this.#attempt(request, release));
  }

  async #attempt(request: Request, release: () => void): Attempt {
    const { session, deck, context } = request;
    const { fair, records, world } = this.#rules;
    context.signal?.throwIfAborted();
    const needs = { deck: deck?.name, counter: world?.counter(session) };
    if (!fair && !deck) {
      const change = records ? await this.#sessions.beginIfAble(session, needs) : undefined;
      const isOpen = change instanceof SessionChange && change.run;
      return isOpen
        ? this.#dealFairly(request, change)
        : this.#dealFreely(request, change, release);
    }
    const change = await this.#sessions.begin(session, needs);
    if (deck?.effect === "looks") {
      return runTool(request.tool, request.args, { ...context, deck: slotOf(change) });
    }
    if (fair || change.run) return this.#dealFairly(request, change);
    return this.#dealFreely(request, change, release);
  }

  async #dealFairly(request: Request, change: SessionChange): Attempt {
    const { tool, args } = request;
    if (args.seed !== undefined) {
      throw new ReckonerError("In a fair session nobody chooses the seed: leave seed out");
    }
    const opening = change.run ? [] : [
      `This call opened the session for fair play. Commitment: ${change.open().commitment}`,
    ];
    const seed = change.nextSeed();
    const call = { tool: tool.name, input: args.input, seed };
    const deck = slotOf(change);
    // A draw that could be abandoned halfway could be tried again.
    const context = { ...request.context, signal: undefined, seed, deck };
    let own: ToolResult;
    try {
      own = { ...await runTool(tool, args, context), ...heldBefore(request, change) };
    } catch (error) {
      if (!(error instanceof DrawnRefusal)) throw error;
      const fair = change.append({ ...call, refusal: error.message });
      if (!await commitEntry(change)) return LOST_RACE;
      throw new FairRefusal([error.message, ...opening].join(". "), fair);
    }
    const { notes: _notes, formatted: _formatted, ...answer } = own;
    const fair = change.append({ ...call, result: answer });
    const result = withNotes(mark(tool, own, { seed_source: "fair", fair }), opening);
    const id = record(request, change, { seed, source: "fair" }, result, deck);
    return await commitEntry(change) ? { ...result, id } : LOST_RACE;
  }

  #seed({ args, session, deck }: Request, change?: SessionChange): Seeding {
    if (deck && deck.effect !== "draws") return {};
    if (args.seed !== undefined) return { seed: args.seed, source: "caller" };
    const { world } = this.#rules;
    if (!world) return { seed: freshSeed(), source: "fresh" };
    return { ...world.next(session, change?.place), source: "world" };
  }

  /** Outside a fair session. `read` is the session, or why it cannot be read, if there is a history. */
  async #dealFreely(
    request: Request,
    read: SessionChange | ReckonerError | undefined,
    release: () => void,
  ): Attempt {
    const { tool, args, session } = request;
    const change = read instanceof SessionChange ? read : undefined;
    const seeding = this.#seed(request, change);
    const { seed, source, place } = seeding;
    // The next call waits only if it depends on this one.
    if (place === undefined && !request.deck) release();
    const deck = change && slotOf(change);
    const signal = place === undefined ? request.context.signal : undefined;
    const context = { ...request.context, signal, seed, deck };
    const outcome = await runTool(tool, args, context).catch((error) => {
      if (error instanceof DrawnRefusal && place !== undefined) return error;
      throw error;
    });
    if (place !== undefined) {
      this.#rules.world?.use(session, place);
      change?.usePlace(place);
    }
    if (outcome instanceof DrawnRefusal) {
      if (await change?.commit().catch(() => true) === false) return LOST_RACE;
      throw outcome;
    }
    const unused = !source && args.seed !== undefined
      ? ["seed was not used: only draw has one"]
      : [];
    const result = withNotes(mark(tool, outcome, { seed_source: source }), unused);
    if (!change) return read ? notRecorded(result, read) : result;
    try {
      const id = record(request, change, seeding, result, deck);
      return await change.commit() ? { ...result, id } : LOST_RACE;
    } catch (error) {
      // A card that the deck does not know to be out could be dealt again.
      if (request.deck) throw error;
      return notRecorded(result, error);
    }
  }
}

function slotOf({ deck }: SessionChange): DeckSlot {
  return { current: deck && { left: deck.left, out: deck.out } };
}

/** Adds a call's record to the change, with what became of its deck. Returns the record's id. */
function record(
  { tool, args: { input }, session, deck: use }: Request,
  change: SessionChange,
  { seed, source }: Seeding,
  result: ToolResult,
  slot?: DeckSlot,
): string {
  const creates = use?.effect === "creates";
  const { id } = change.record({
    tool: tool.name,
    session,
    input,
    result,
    seed,
    seed_source: source,
    deck: creates ? undefined : slotOf(change).current,
  });
  if (use) change.keepDeck(slot?.current, creates ? id : change.deck?.since ?? id);
  return id;
}

function commitEntry(change: SessionChange): Promise<boolean> {
  return change.commit().catch(({ message }) => {
    throw new HistoryError(`A fair session gives no result without its entry. ${message}`);
  });
}
