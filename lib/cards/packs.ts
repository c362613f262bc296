const NUMBERS = ["2", "3", "4", "5", "6", "7", "8", "9", "10"];
const SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"];
const RANKS = ["Ace", ...NUMBERS, "Jack", "Queen", "King"];
const SUIT_SIGNS = ["c♣♧", "d♦♢", "h♥♡", "s♠♤"];

const MAJOR_ARCANA = [
  ...["The Fool", "The Magician", "The High Priestess", "The Empress", "The Emperor"],
  ...["The Hierophant", "The Lovers", "The Chariot", "Strength", "The Hermit", "Wheel of Fortune"],
  ...["Justice", "The Hanged Man", "Death", "Temperance", "The Devil", "The Tower", "The Star"],
  ...["The Moon", "The Sun", "Judgement", "The World"],
];

function suited(ranks: string[], suits: string[]): string[] {
  return suits.flatMap((suit) => ranks.map((rank) => `${rank} of ${suit}`));
}

const STANDARD = suited(RANKS, SUITS);
const MINOR_ARCANA = suited(
  ["Ace", ...NUMBERS, "Page", "Knight", "Queen", "King"],
  ["Wands", "Cups", "Swords", "Pentacles"],
);

/** The ready-made decks. Their cards' names are frozen, because transcripts are replayed on them. */
export const PACKS: ReadonlyMap<string, readonly string[]> = new Map([
  ["standard", STANDARD],
  ["standard+jokers", [...STANDARD, "Red Joker", "Black Joker"]],
  ["tarot", [...MAJOR_ARCANA, ...MINOR_ARCANA]],
]);

/** The cards of the pack that a text names, such as `Standard with jokers`. */
export function packNamed(text: string): readonly string[] | undefined {
  return PACKS.get(text.toLowerCase().replace(/(?: with | and |[\s+_-])+/g, "+"));
}

/** The name of the playing card that a player's shorthand stands for: `AS`, `10♥`, `Td`. */
export function spellOut(shorthand: string): string | undefined {
  const [, rank, sign] = /^(10|[2-9atjqk]) ?(\S)\uFE0F?$/.exec(shorthand.toLowerCase()) ?? [];
  const suit = SUITS[SUIT_SIGNS.findIndex((signs) => signs.includes(sign))];
  if (!rank || !suit) return undefined;
  return `${RANKS.find((name) => name.toLowerCase().startsWith(rank)) ?? "10"} of ${suit}`;
}
