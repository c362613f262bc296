import type { Deck } from "../cards/deck.ts";
import { ReckonerError } from "../errors.ts";
import { commitmentTo, isDigest, linkAfter, seedAfter } from "../history/chain.ts";
import { reproduces } from "../history/compare.ts";
import { readArguments } from "./arguments.ts";
import { isObject, parseJsonOrKeep, quote } from "./coerce.ts";
import { DrawnRefusal } from "./failure.ts";
import type { Archive, DeckSlot, DeckUse, ToolResult } from "./tool.ts";
import type { Verdict, VerifyOptions } from "./verdict.ts";

/** How the calls in a transcript are run again. */
export type Replayer = Pick<Archive, "tool" | "rerun">;

/** A run of fair play, from a source that is not trusted. */
export interface Claim {
  commitment: unknown;
  secret: unknown;
  entries: Iterable<unknown> | AsyncIterable<unknown>;
}

/** Why an entry is bad. */
class Flaw extends Error {}

const SHAPES = ["player_seed seq", "input result seed seq tool", "input refusal seed seq tool"];

/** A later release may add fields to a result, but an entry may leave out none of these. */
const OUTCOMES = ["seed", "text", "total", "value", "values", "cards", "remaining"];

/** Wording that no entry holds, and that the comparison of results would pass over. */
const UNCHECKED = ["notes", "formatted"];

function isDeck(value: unknown): value is Deck {
  const isCards = (list: unknown): boolean =>
    Array.isArray(list) && list.every((card) => typeof card === "string");
  return isObject(value) && isCards(value.left) && isCards(value.out);
}

function numbersIn(text: string): string {
  return String(text.match(/\d+/g));
}

/** Stricter than a replay: a player goes by the text, so that must come out the same too. */
function checkResult(stated: ToolResult, fresh: ToolResult): void {
  const missing = OUTCOMES.find((field) => field in fresh && !(field in stated));
  if (missing) throw new Flaw(`Its result has no ${missing}`);
  const added = UNCHECKED.find((field) => field in stated);
  if (added) throw new Flaw(`Its result has ${added}, which no entry holds`);
  const field = Object.keys(stated).find((field) => !reproduces(fresh[field], stated[field]));
  if (field === undefined) return;
  throw new Flaw(
    `Run again, the call gives ${quote(fresh[field])} for ${quote(field)}, ` +
      `not ${quote(stated[field])}`,
  );
}

/** Runs the calls of one run again, in order, following its decks. */
class Rerunner {
  readonly #replayer: Replayer;
  readonly #decks = new Map<string, DeckSlot>();

  constructor(replayer: Replayer) {
    this.#replayer = replayer;
  }

  #deckFor({ name, effect }: DeckUse, held: unknown): DeckSlot {
    if (effect === "looks") throw new Flaw("It neither draws nor changes a deck");
    const known = this.#decks.get(name);
    if (known && held !== undefined) {
      throw new Flaw(`It states afresh what the deck ${quote(name)} held`);
    }
    if (known) return known;
    if (effect !== "creates" && !isDeck(held)) {
      throw new Flaw(`Nothing says what the deck ${quote(name)} held`);
    }
    // A draw picks by place among the sorted cards, so a deck stated in another order is stacked.
    const slot = { current: isDeck(held) ? { ...held, left: held.left.toSorted() } : undefined };
    this.#decks.set(name, slot);
    return slot;
  }

  async check(entry: Record<string, unknown>): Promise<void> {
    const { tool: name, input, seed, result, refusal } = entry;
    const isOutcome = isObject(result) || typeof refusal === "string";
    if (typeof name !== "string" || !isObject(input) || typeof seed !== "string" || !isOutcome) {
      throw new Flaw("It is not a call with a result or a refusal");
    }
    const tool = this.#replayer.tool(name);
    if (!tool.draws) throw new Flaw(`${tool.name} does not draw`);
    if ("seed" in input) throw new Flaw("Its input has a seed of its own");
    const use = tool.deckUse?.(readArguments(tool, input).own);
    const stated = isObject(result) ? { ...result } : undefined;
    const deck = use && this.#deckFor(use, stated?.held);
    if (use) delete stated?.held;
    const call = { tool: name, input, seed };
    const fresh = await this.#replayer.rerun(call, { deck }).catch((error) => {
      if (error instanceof DrawnRefusal) return error;
      throw error;
    });
    if (fresh instanceof DrawnRefusal) {
      // A later release may word a refusal better, but it quotes the same rolls.
      if (typeof refusal === "string" && numbersIn(refusal) === numbersIn(fresh.message)) return;
      throw new Flaw(`Run again, the call is refused thus: ${fresh.message}`);
    }
    if (!stated) throw new Flaw("It claims a refusal, but run again the call gives a result");
    checkResult(stated, fresh);
  }
}

/** The fields of an entry, and its link, if it stands rightly at `seq` after the link `before`. */
function readEntry(
  entry: unknown,
  seq: number,
  before: string,
): [fields: Record<string, unknown>, link: string] {
  if (!isObject(entry) || typeof entry.text !== "string") throw new Flaw("It has no text");
  const fields = parseJsonOrKeep(entry.text);
  if (!isObject(fields)) throw new Flaw("Its text is not a JSON object");
  if (fields.seq !== seq) {
    throw new Flaw(
      `Its seq is ${quote(fields.seq)}: an entry is missing, repeated or out of order`,
    );
  }
  const link = linkAfter(before, entry.text);
  if (entry.link !== link || !entry.text.isWellFormed()) {
    throw new Flaw("Its link is not the hash of its text and the link before: one was changed");
  }
  if (!SHAPES.includes(Object.keys(fields).sort().join(" "))) {
    throw new Flaw("Its fields are neither those of a call nor those of a player's seed");
  }
  return [fields, link];
}

/** The verdict on a transcript that goes wrong at an entry, or at 0 before the first. */
export function invalid(entries: number, first_bad: number, reason: string): Verdict {
  return { valid: false, entries, first_bad, reason };
}

function headingFlaw({ commitment, secret }: Claim, shown?: string): string | undefined {
  if (shown !== undefined && commitment !== shown) {
    return "The commitment is not the one that was shown: this is the transcript of another run";
  }
  if (secret === undefined || secret === null) return undefined;
  if (!isDigest(secret)) return "The secret is not 64 hexadecimal digits in lower case";
  if (commitmentTo(secret) !== commitment) return "The secret is not the one committed to";
}

/** Checks every link and seed, and runs every call again, in time proportional to the entries. */
export async function verifyRun(
  claim: Claim,
  replayer: Replayer,
  seen: VerifyOptions = {},
): Promise<Verdict> {
  const { commitment, secret } = claim;
  if (!isDigest(commitment)) {
    return invalid(0, 0, "The commitment is not 64 hexadecimal digits in lower case");
  }
  const flaw = headingFlaw(claim, seen.commitment);
  if (flaw) return invalid(0, 0, flaw);

  const rerunner = new Rerunner(replayer);
  let [seq, link] = [0, commitment];
  let seenAt = seen.link === link ? 0 : undefined;
  for await (const entry of claim.entries) {
    seen.signal?.throwIfAborted();
    try {
      const [fields, next] = readEntry(entry, ++seq, link);
      if ("player_seed" in fields) {
        if (typeof fields.player_seed !== "string") throw new Flaw("Its player_seed is not text");
      } else if (isDigest(secret) && fields.seed !== seedAfter(link, secret)) {
        throw new Flaw("Its seed does not follow from the secret and the link before");
      } else await rerunner.check(fields);
      link = next;
    } catch (error) {
      if (error instanceof Flaw) return invalid(seq - 1, seq, error.message);
      if (!(error instanceof ReckonerError)) throw error;
      return invalid(seq - 1, seq, `The call cannot be run again: ${error.message}`);
    }
    if (link === seen.link) seenAt = seq;
  }
  if (seen.link !== undefined && seenAt === undefined) {
    return invalid(seq, seq + 1, "No entry has the link given: it was cut short or rewritten");
  }
  if (!isDigest(secret)) {
    const reason = "It has no secret, so no seed can be checked: close the session, then print it";
    return invalid(0, 0, reason);
  }
  if (seenAt === undefined || seenAt === seq) return { valid: true, entries: seq };
  const notes = [
    `The link given is that of entry ${seenAt}; it vouches for none of those after it`,
  ];
  return { valid: true, entries: seq, notes };
}
