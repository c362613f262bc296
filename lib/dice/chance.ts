import { ReckonerError } from "../errors.ts";
import type { Generator } from "../random/generator.ts";
import { faceAt, type Faces } from "./faces.ts";
import { grouped, MAX_DICE } from "./limits.ts";
import { isRerolled } from "./rules.ts";
import type { Modifiers } from "./tree.ts";

/** Decides how dice fall. The tests put an exhaustive search in its place. */
export interface Chance {
  /** The face that stands after any rerolls. Those that it replaced are added to `replaced`. */
  face(faces: Faces, modifiers: Modifiers, replaced?: number[]): number;
  /** The total of `count` plain dice, which fall as they would one by one. */
  sum(faces: Faces, count: number): number;
  /** So many faces, of which none is drawn twice. */
  deal(faces: Faces, count: number): number[];
  /** Whether a chain that has had this many extra rolls gets another. */
  goesOn(extraRolls: number): boolean;
}

/** One draw for each roll, in order. What a seed yields is frozen, so this may not change. */
export class SeededChance implements Chance {
  /** Rolls so far, of every kind. */
  dice = 0;

  constructor(readonly generator: Generator) {}

  #count(dice: number): void {
    if ((this.dice += dice) > MAX_DICE) {
      throw new ReckonerError(
        `The roll needed more than ${grouped(MAX_DICE)} dice, counting rerolls and explosions: ` +
          "roll fewer, or use ro and !o, which act once",
      );
    }
  }

  #draw(faces: Faces): number {
    this.#count(1);
    return faceAt(faces, this.generator.below(faces.size));
  }

  sum(faces: Faces, count: number): number {
    this.#count(count);
    const { generator } = this;
    const { runs, size, lowest } = faces;
    const isConsecutive = runs.length === 1 && runs[0].copies === 1;
    let sum = 0;
    for (let i = 0; i < count; i++) {
      const index = generator.below(size);
      sum += isConsecutive ? lowest + index : faceAt(faces, index);
    }
    return sum;
  }

  face(faces: Faces, modifiers: Modifiers, replaced?: number[]): number {
    let face = this.#draw(faces);
    while (isRerolled(modifiers, face)) {
      replaced?.push(face);
      face = this.#draw(faces);
      if (modifiers.reroll?.once) break;
    }
    return face;
  }

  /** A Fisher–Yates shuffle that remembers only the places that it has disturbed. */
  deal(faces: Faces, count: number): number[] {
    this.#count(count);
    const moved = new Map<number, number>();
    return Array.from({ length: count }, (_, dealt) => {
      const last = faces.size - 1 - dealt;
      const at = this.generator.below(last + 1);
      const index = moved.get(at) ?? at;
      moved.set(at, moved.get(last) ?? last);
      return faceAt(faces, index);
    });
  }

  goesOn(): boolean {
    return true;
  }
}
