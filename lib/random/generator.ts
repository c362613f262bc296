import { Buffer } from "node:buffer";
import xorshift7 from "seedrandom/lib/xorshift7.js";
import { ReckonerError } from "../errors.ts";
import { sha256 } from "./sha256.ts";

// What a seed yields is frozen: nothing here may change the values, or how many words a draw uses.

/** Text or a whole number that decides every draw. `5` and `"5"` are the same seed. */
export type Seed = string | number;

/** The stream of draws that one seed yields. */
export interface Generator {
  /** An unbiased integer in [0, bound), for a whole bound from 1 to 2^53. */
  below(bound: number): number;
  /** A number in [0, 1) with 53 random bits. */
  float(): number;
}

/** The part of seedrandom's untyped interface that is used here. */
type Xorshift7 = (
  seed: number,
  options: { state: { x: { slice(): Int32Array }; i: number } },
) => { int32(): number };

const TWO_TO_32 = 2 ** 32;
const TWO_TO_53 = 2 ** 53;
const STATE_WORDS = 8;

// Constructing seedrandom's generator runs a 256-step warm-up that costs more than a whole roll,
// and that a hashed state does not need. So all streams share one, and take turns in its register.
const register = new Int32Array(STATE_WORDS);
const step = (xorshift7 as Xorshift7)(1, { state: { x: { slice: () => register }, i: 0 } }).int32;

let refills = 0;

/** A count that rises whenever a new generator is drawn from, so a caller can tell that work drew. */
export function drawCount(): number {
  return refills;
}

class SeededGenerator implements Generator {
  /** The latest eight outputs, which are also the whole state of xorshift7. */
  readonly #words: number[];
  #used = STATE_WORDS;

  constructor(state: number[]) {
    this.#words = state;
  }

  #int32(): number {
    if (this.#used === STATE_WORDS) {
      for (let i = 0; i < STATE_WORDS; i++) register[i] = this.#words[i];
      for (let i = 0; i < STATE_WORDS; i++) this.#words[i] = step();
      this.#used = 0;
      refills++;
    }
    return this.#words[this.#used++];
  }

  /** A draw from the incomplete last run of `bound` values is thrown away, which removes bias. */
  below(bound: number): number {
    if (!(bound >= 1 && bound <= TWO_TO_53)) throw new RangeError(`Cannot draw below ${bound}`);
    const span = bound <= TWO_TO_32 ? TWO_TO_32 : TWO_TO_53;
    while (true) {
      const draw = span === TWO_TO_32 ? this.#int32() >>> 0 : this.#bits53();
      const remainder = draw - Math.floor(draw / bound) * bound;
      if (draw - remainder <= span - bound) return remainder;
    }
  }

  float(): number {
    return this.#bits53() / TWO_TO_53;
  }

  #bits53(): number {
    return (this.#int32() >>> 11) * TWO_TO_32 + (this.#int32() >>> 0);
  }
}

/**
 * Panneton and L'Ecuyer's xorshift7, whose 256 bits of state are the SHA-256 hash of the seed's
 * text in UTF-8, read as eight big-endian words.
 */
export function createGenerator(seed: Seed): Generator {
  if (typeof seed !== "string" && !Number.isSafeInteger(seed)) {
    throw new ReckonerError(
      `A seed is text or a whole number below 2^53, such as "dragon" or 42, not ${seed}`,
    );
  }
  return new SeededGenerator(sha256(String(seed)));
}

/** Hexadecimal digits in a fresh seed: 128 bits. */
export const SEED_DIGITS = 32;

/** Entropy is fetched for many seeds at once, because each request has a fixed cost. */
let spareDigits = "";

/** A seed that nobody could have guessed: 128 bits from the operating system, in hexadecimal. */
export function freshSeed(): string {
  spareDigits ||= crypto.getRandomValues(Buffer.alloc(1024)).toString("hex");
  const seed = spareDigits.slice(0, SEED_DIGITS);
  spareDigits = spareDigits.slice(SEED_DIGITS);
  return seed;
}
