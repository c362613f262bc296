import { Buffer } from "node:buffer";
import { ReckonerError } from "../errors.ts";
import { packNamed, PACKS } from "./packs.ts";

/** A deck is stored as one value of at most 64 KiB, and with every record of a draw from it. */
const MAX_CARDS = 2000;
const MAX_DECK_BYTES = 60_000;

const COPIES_AFTER = /^(.+?)(?: x| ?×) ?(\d+)$/i;
const COPIES_BEFORE = /^(\d+) ?[x×] (.+)$/i;

/** The packs, for a message. */
export const PACK_NAMES: string = [...PACKS.keys()].join(", ");

/** One item of a list of cards. */
interface Line {
  card: string;
  copies: number;
}

/** A card's name in a message. */
export function quoteCard(card: string): string {
  return JSON.stringify(card.length > 60 ? `${card.slice(0, 59).toWellFormed()}…` : card);
}

/** One spelling for names that look the same. */
export function tidy(name: string): string {
  return name.toWellFormed().normalize().replace(/\s+/g, " ").trim();
}

/** Reads `Island x24` as 24 copies, and anything else as one. */
export function readLine(item: string, index: number): Line {
  const text = tidy(item);
  if (text === "") throw new ReckonerError(`Item ${index + 1} of cards is empty: name the card`);
  const [, card = text, copies = "1"] = COPIES_AFTER.exec(text) ?? [];
  if (Number(copies) === 0) {
    throw new ReckonerError(`${quoteCard(text)} gives no copies: use x1 or more, or leave it out`);
  }
  return { card, copies: Number(copies) };
}

/** Every copy of every card. Refuses more than a deck holds before any is made. */
export function expand(lines: Line[]): string[] {
  const size = lines.reduce((sum, { copies }) => sum + copies, 0);
  if (size > MAX_CARDS) {
    throw new ReckonerError(`A deck holds at most ${MAX_CARDS} cards, not ${size}`);
  }
  const bytes = lines.reduce(
    (sum, { card, copies }) => sum + copies * Buffer.byteLength(`${JSON.stringify(card)},`),
    0,
  );
  if (bytes > MAX_DECK_BYTES) {
    throw new ReckonerError(
      `The names of a deck's cards may take ${MAX_DECK_BYTES} bytes as a JSON list, and these ` +
        `take ${bytes}: shorten them`,
    );
  }
  return lines.flatMap(({ card, copies }) => Array(copies).fill(card));
}

/** Remarks on items that are taken as plain names, but may have been meant otherwise. */
function doubtsAbout(lines: Line[]): string[] {
  const notes: string[] = [];
  const names = lines.map(({ card }) => card);
  const pack = names.find(packNamed);
  if (pack) notes.push(`Read ${quoteCard(pack)} as a card: it names a pack only when given alone`);
  else if (lines.length === 1 && lines[0].copies === 1) {
    notes.push(`The deck is the one card ${quoteCard(names[0])}; the packs are ${PACK_NAMES}`);
  }
  const [counted, copies, card] = names.map((name) => COPIES_BEFORE.exec(name)).find(Boolean) ?? [];
  if (counted) {
    const spelling = quoteCard(`${card} x${copies}`);
    notes.push(`Read ${quoteCard(counted)} as one card's name; for copies write ${spelling}`);
  }
  return notes;
}

/** The cards of a new deck: those listed, or a pack named alone, as in `standard x6`. */
export function readDeckList(items: readonly string[]): { cards: string[]; notes: string[] } {
  const lines = items.map(readLine);
  const pack = lines.length === 1 && packNamed(lines[0].card);
  if (!pack) return { cards: expand(lines), notes: doubtsAbout(lines) };
  return { cards: expand(pack.map((card) => ({ card, copies: lines[0].copies }))), notes: [] };
}
