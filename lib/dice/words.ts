/**
 * The first code. Codes are whole numbers, so that words pass through the same tables as totals,
 * and they lie far from any total that a game has.
 */
const FIRST_CODE = 8_765_432_109_876_543;
/** More than the budget lets any program make. */
const MOST_CODES = 1e9;

/** Whether a value lies among the codes, for when the program's words are not at hand. */
export function isWord(value: number): boolean {
  return value >= FIRST_CODE && value < FIRST_CODE + MOST_CODES;
}

/** The words of one program. Letter case does not tell two apart; the first spelling is shown. */
export class Words {
  readonly #texts: string[] = [];
  // Most rolls have no words, and are spared making these.
  #codes?: Map<string, number>;
  #faces?: Set<number>;

  /** The codes of the words that stand on some die or card. */
  get faces(): Set<number> {
    return this.#faces ??= new Set();
  }

  get size(): number {
    return this.#texts.length;
  }

  find(text: string): number | undefined {
    return this.#codes?.get(text.normalize().toLowerCase());
  }

  /** The code of a word, which is new if the word is. */
  codeOf(text: string): number {
    const known = this.find(text);
    if (known !== undefined) return known;
    const code = FIRST_CODE + this.#texts.push(text) - 1;
    (this.#codes ??= new Map()).set(text.normalize().toLowerCase(), code);
    return code;
  }

  /** The word that a value stands for, unless it is a number. */
  textOf(value: number): string | undefined {
    return value >= FIRST_CODE ? this.#texts[value - FIRST_CODE] : undefined;
  }

  show(value: number): string {
    return this.textOf(value) ?? String(value);
  }

  /** What a pool with words in it comes to: its one face, or a word that lists them all. */
  ofPool(values: number[]): number {
    if (values.length === 1) return values[0];
    const faces = values.toSorted((a, b) => a - b).map((value) => this.show(value));
    return this.codeOf(faces.join(", ") || "nothing");
  }
}
