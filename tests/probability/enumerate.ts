import type { Chance } from "../../lib/dice/chance.ts";
import { faceAt } from "../../lib/dice/faces.ts";
import { ProgramRoller } from "../../lib/dice/program_roller.ts";
import { isRerolled } from "../../lib/dice/rules.ts";
import { compile } from "../../lib/dice/validate.ts";
import { Rational } from "../../lib/numbers/rational.ts";
import { fail } from "../support/assert.ts";

/**
 * Runs the real roller once for every way that its dice can fall, with chains cut at `depth`.
 * Gives undefined if there are more than `mostRolls` ways.
 */
export function enumerate(expression: string, depth: number, mostRolls: number) {
  const { definitions, results, words } = compile(expression);
  const path: { index: number; size: number }[] = [];
  let [place, wasCut] = [0, false];

  function choose<T>(options: T[]): T {
    path[place] ??= { index: 0, size: options.length };
    return options[path[place++].index];
  }

  const chance: Chance = {
    face(faces, modifiers) {
      const all = Array.from({ length: faces.size }, (_, i) => faceAt(faces, i));
      // Rerolling until a face stands is an even choice among those that stand.
      if (modifiers.reroll?.once === false) {
        return choose(all.filter((face) => !isRerolled(modifiers, face)));
      }
      const face = choose(all);
      return isRerolled(modifiers, face) ? choose(all) : face;
    },
    sum: () => fail("A roller that keeps its rolls throws each die"),
    deal(faces, count) {
      const left = Array.from({ length: faces.size }, (_, i) => faceAt(faces, i));
      return Array.from({ length: count }, () => left.splice(choose([...left.keys()]), 1)[0]);
    },
    goesOn(extraRolls) {
      wasCut ||= extraRolls === depth;
      return extraRolls < depth;
    },
  };

  const chances = new Map<number, Rational>();
  /** The totals of the rolls that no cut touched. */
  const real = new Set<number>();
  let cutoff = Rational.ZERO;
  for (let rolls = 0; rolls < mostRolls; rolls++) {
    [place, wasCut] = [0, false];
    const roller = new ProgramRoller(chance, words);
    for (const definition of definitions) roller.define(definition);
    const total = roller.roll(results[0].node).value as number;
    const share = Rational.of(1n, path.reduce((ways, { size }) => ways * BigInt(size), 1n));
    chances.set(total, share.add(chances.get(total) ?? Rational.ZERO));
    if (wasCut) cutoff = cutoff.add(share);
    else real.add(total);
    while (path.length > 0 && ++path.at(-1)!.index === path.at(-1)!.size) path.pop();
    if (path.length === 0) return { chances, real, cutoff, words };
  }
}
