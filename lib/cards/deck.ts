import { ReckonerError } from "../errors.ts";
import { createGenerator, type Seed } from "../random/generator.ts";
import { nearest } from "../text/nearest.ts";
import { expand, quoteCard, readLine, tidy } from "./lists.ts";
import { spellOut } from "./packs.ts";

/** Where each card of a deck is. It has no order, so nobody can tell from it what comes next. */
export interface Deck {
  /** The cards that can be drawn, sorted by their UTF-16 code units. */
  left: string[];
  /** The cards that were drawn and not returned, oldest first. */
  out: string[];
}

/** Some cards, and the deck once they have moved. */
export interface Move {
  cards: string[];
  deck: Deck;
}

/** A deck with none of its cards out. */
export function fullDeck(cards: string[]): Deck {
  return { left: cards.toSorted(), out: [] };
}

/** Picks each card evenly from those left. Frozen, like everything that a seed yields. */
export function drawCards(deck: Deck, count: number, seed: Seed): Move {
  const { length } = deck.left;
  if (count > length) {
    throw new ReckonerError(
      `Cannot draw ${count} from the ${length} left, so none was taken: draw fewer, return ` +
        "some, or shuffle",
    );
  }
  const generator = createGenerator(seed);
  const left = [...deck.left];
  const cards = Array.from({ length: count }, () => {
    return left.splice(generator.below(left.length), 1)[0];
  });
  return { cards, deck: { left, out: [...deck.out, ...cards] } };
}

/** Finds the deck's own spelling of a card typed in any letter case, or in shorthand. */
function cardFinder({ left, out }: Deck): (typed: string) => string | undefined {
  const names = new Set([...left, ...out]);
  const byFolded = Map.groupBy(names, (name) => name.toLowerCase());
  return (typed) => {
    if (names.has(typed)) return typed;
    const found = byFolded.get(typed.toLowerCase()) ??
      byFolded.get(spellOut(typed)?.toLowerCase() ?? "");
    if (found && found.length > 1) {
      const spellings = found.slice(0, 3).map(quoteCard).join(" or ");
      throw new ReckonerError(`${quoteCard(typed)} could be ${spellings}: spell it exactly`);
    }
    return found?.[0];
  };
}

function noSuchCard(typed: string, { out }: Deck): ReckonerError {
  const [near] = nearest(typed, [...new Set(out)], 1);
  return new ReckonerError(
    `The deck has no card ${quoteCard(typed)}, so none was returned: ` +
      (near ? `did you mean ${quoteCard(near)}?` : "status lists those that are out"),
  );
}

/** Puts drawn cards back: all of those named, or none. */
export function returnCards(deck: Deck, items: readonly string[]): Move {
  const find = cardFinder(deck);
  const cards = expand(items.map((item, index) => {
    // A card's own name may end like a number of copies.
    const whole = find(tidy(item));
    if (whole) return { card: whole, copies: 1 };
    const line = readLine(item, index);
    const card = find(line.card);
    if (!card) throw noSuchCard(line.card, deck);
    return { card, copies: line.copies };
  }));
  const out = [...deck.out];
  for (const card of cards) {
    const at = out.indexOf(card);
    if (at < 0) {
      const drawn = deck.out.filter((name) => name === card).length;
      const problem = drawn === 0 ? "was not drawn" : `is named more often than the ${drawn} out`;
      throw new ReckonerError(`${quoteCard(card)} ${problem}, so none was returned`);
    }
    out.splice(at, 1);
  }
  return { cards, deck: { left: [...deck.left, ...cards].sort(), out } };
}
