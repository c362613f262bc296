// Spellings that other dice tools read differently. Each gets one short note.
import { isRank } from "./rules.ts";
import type { Scanner } from "./scanner.ts";
import type { Dice, Group, Modifiers } from "./tree.ts";

/** Notes the modifier whose letters have just been read, given those before it. */
export function noteModifier(word: string, term: Dice | Group, scanner: Scanner): void {
  const { notes } = scanner;
  const { selections, explosion } = term.modifiers;
  const number = word.length === 1 || word === "xo" ? scanner.peek(/\d{1,9}/y) : undefined;
  if (word === "cs" || word === "cf") {
    if (term.kind === "dice" && term.count === 1) {
      notes.add(`${word} counts the die as 1 or 0; it does not mark a critical`);
    } else if (selections.length > 0) {
      notes.add(`${word} counts the kept dice that match; it does not mark a critical`);
    }
  } else if (word === "k" && number) {
    notes.add(`k${number} keeps the highest ${number}; to keep the ${number}s write k=${number}`);
  } else if (word === "e") {
    notes.add(
      number
        ? `e${number} explodes on ${number} alone, again and again; for ${number} or more write e>=${number}`
        : "e explodes again and again; to explode once write !o",
    );
  } else if (word === "r" && Number(number) > 1) {
    notes.add(`r${number} rerolls ${number} alone; for ${number} or less write r<=${number}`);
  } else if (word[0] === "x" && scanner.peek(/\d+\s*[<>≤≥]/y)) {
    notes.add(
      `${word}${number} explodes on ${number}, and the comparison after it is separate; it is no cap ` +
        "on explosions, as in Foundry",
    );
  }
  const isReroll = word[0] === "r" || word === "ir";
  const isClamp = word[0] === "m";
  if ((isReroll && explosion) || ((isReroll || isClamp) && selections.length > 0)) {
    notes.add("Modifiers act by stage, not as written: reroll, explode, clamp, keep, count");
  }
}

/** Notes what only all the modifiers of a term together can show. */
export function noteModifiers({ explosion, selections }: Modifiers, notes: Set<string>): void {
  if (!explosion && selections.length < 2) return;
  const ranks = selections.filter(isRank);
  if (explosion && !explosion.compound && ranks.length > 0) {
    notes.add(
      "Dice added by an explosion compete for the kept places; write !! to add them to their die",
    );
  }
  if (ranks.some(({ keep, end }) => keep && ranks[0].keep && end !== ranks[0].end)) {
    notes.add(
      "Each keep chooses among what the last one kept; for both ends write p = 4d6; max(p) + min(p)",
    );
  }
}
