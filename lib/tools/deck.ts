import { z } from "zod";
import { type Deck, drawCards, fullDeck, returnCards } from "../cards/deck.ts";
import { PACK_NAMES, readDeckList } from "../cards/lists.ts";
import { ReckonerError } from "../errors.ts";
import { deckName } from "../history/names.ts";
import type { Seed } from "../random/generator.ts";
import { notesField } from "../text/notes.ts";
import { quote } from "./coerce.ts";
import type { DeckAction, DeckOutcome } from "./play_results.ts";
import { type DeckUse, defineTool, type Tool } from "./tool.ts";

/** The most characters of cards' names in a `text`. All of them are in a field of their own. */
const MAX_LISTED = 1000;

const EFFECTS: Record<DeckAction, DeckUse["effect"]> = {
  create: "creates",
  draw: "draws",
  return: "changes",
  shuffle: "changes",
  status: "looks",
  delete: "changes",
};

interface Request {
  action: DeckAction;
  name: string;
  cards: string[];
  count: number;
}

/** The deck afterwards, the text's first clause, and any other fields of the result. */
type Step = [deck: Deck | undefined, done: string, fields?: Partial<DeckOutcome>];

function list(cards: string[]): string {
  let length = 0;
  const shown = cards.filter((card) => (length += card.length + 2) <= MAX_LISTED);
  if (shown.length === 0) return `${cards.length} card${cards.length === 1 ? "" : "s"}`;
  const more = cards.length - shown.length;
  return shown.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Refuses an argument that the action would pass over, and the lack of one that it needs. */
function checkFit({ action, cards, count }: Request): void {
  if (action !== "draw" && count !== 1) {
    throw new ReckonerError(`count goes with draw. For copies of a card, write "Island x24"`);
  }
  if ((action === "create" || action === "return") === cards.length > 0) return;
  if (action === "create") {
    throw new ReckonerError(
      `create needs cards: a list such as ["Island x24","Bolt"], or one of ${PACK_NAMES}`,
    );
  }
  throw new ReckonerError(
    action === "return"
      ? "return needs the cards to put back; shuffle puts back all"
      : `cards goes with create and return, not ${action}; to draw several, give count`,
  );
}

function create(items: string[], before?: Deck): Step {
  const { cards, notes } = readDeckList(items);
  if (before) {
    notes.push(`This replaced a deck of the same name, which had ${before.out.length} out`);
  }
  return [fullDeck(cards), "Created", notesField(notes)];
}

function act({ action, name, cards, count }: Request, before: Deck | undefined, seed: Seed): Step {
  if (action === "create") return create(cards, before);
  if (!before) {
    throw new ReckonerError(
      `This session has no deck ${quote(name)}: check name and session, or create it first`,
    );
  }
  switch (action) {
    case "draw": {
      const drawn = drawCards(before, count, seed);
      return [drawn.deck, `Drew ${list(drawn.cards)}`, { cards: drawn.cards }];
    }
    case "return": {
      const returned = returnCards(before, cards);
      return [returned.deck, `Returned ${list(returned.cards)}`, { cards: returned.cards }];
    }
    case "shuffle":
      return [fullDeck([...before.left, ...before.out]), `Shuffled ${before.out.length} back in`];
    case "status":
      return [before, `${before.out.length} out`, before];
    case "delete":
      return [undefined, "Deleted"];
  }
}

const cardNames = z.array(z.string());

export const deckTool: Tool = defineTool({
  name: "deck",
  title: "Deck of cards",
  description: "Keep a deck between calls; shuffle puts all cards back. " +
    'Example: {"action":"create","cards":["standard"]}',
  input: {
    action: z.enum(["create", "draw", "return", "shuffle", "status", "delete"]),
    name: z.string().default("default"),
    cards: cardNames.optional()
      .describe('To create or return: "Island x24"; or standard, standard+jokers, tarot'),
    count: z.int().min(1).default(1),
  },
  output: {
    cards: cardNames.optional().describe("Those drawn, in order, or returned"),
    remaining: z.int().describe("How many can still be drawn"),
    left: cardNames.optional().describe("For status: those that can be drawn, sorted"),
    out: cardNames.optional().describe("For status: those drawn and not returned"),
    held: z.object({ left: cardNames, out: cardNames }).optional()
      .describe("What an older deck held, in its first entry of a fair session"),
    text: z.string().describe("One line for a player to read"),
  },
  example: { action: "create", cards: ["standard"] },
  positional: ["action", "cards"],
  draws: true,
  changesState: true,
  deckUse: ({ action, name }) => ({ name: deckName(name), effect: EFFECTS[action] }),
  run({ action, count, cards = [], ...args }, { deck: slot = {}, seed }): DeckOutcome {
    const request = { action, name: deckName(args.name), cards, count };
    checkFit(request);
    const [deck, done, fields] = act(request, slot.current, seed);
    slot.current = deck;
    const remaining = deck?.left.length ?? 0;
    const text = `Deck ${request.name}: ${done}${deck ? `; ${remaining} left` : ""}`;
    return { ...fields, remaining, text };
  },
  summarize: ({ text, left, out }) =>
    left && out ? `${text}\nLeft: ${left.join(", ")}\nOut: ${out.join(", ")}` : text,
});
