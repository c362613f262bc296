import { lastOf } from "../numbers/lists.ts";
import type { Faces } from "../dice/faces.ts";
import { clamp, isClamped, isRank, matches, passes, score } from "../dice/rules.ts";
import type { Explosion, Modifiers } from "../dice/tree.ts";
import { addCost, type Budget, multiplyCost } from "./budget.ts";
import {
  chainPool,
  fixedPool,
  joinPools,
  listFalls,
  mixPools,
  type Pool,
  settledDice,
} from "./hands.ts";
import { standingFace } from "./one_die.ts";
import type { Copies } from "./order.ts";
import { binomialRow } from "./polynomial.ts";
import { totalOfKept, type Worked } from "./selections.ts";
import { add, log2, repeat, repeatRolled } from "./sums.ts";
import { certain, mapOutcomes, massOf, mix, Tally, type Weights, where } from "./weights.ts";

/** Where open-ended dice stop. */
export interface Cut {
  /** The most extra rolls in a chain. */
  depth: number;
  /** Leaves out the rolls in which a chain would have gone on, so that the rest are all real. */
  endedOnly?: boolean;
}

/** The odds of a term with known faces, for any number of dice. */
export class Term {
  readonly #face: Weights;
  /** The faces that end a chain, and those that explode. */
  readonly #stop: Weights;
  readonly #goOn: Weights;
  readonly #depth: number;
  readonly #keepsCut: boolean;
  readonly #less: number;

  constructor(faces: Faces, readonly modifiers: Modifiers, cut: Cut, readonly budget: Budget) {
    const { explosion } = modifiers;
    this.#face = standingFace(faces, modifiers, budget);
    this.#stop = explosion ? where(this.#face, (face) => !this.#explodes(face)) : this.#face;
    this.#goOn = explosion
      ? where(this.#face, this.#explodes)
      : { ...this.#face, outcomes: [], weights: [] };
    this.#depth = explosion?.once ? 1 : cut.depth;
    this.#keepsCut = explosion?.once || !cut.endedOnly;
    this.#less = explosion?.penetrate ? 1 : 0;
  }

  #explodes = (face: number): boolean => {
    const { explosion } = this.modifiers;
    return explosion !== undefined && matches(explosion.test, face);
  };

  /** What a die of this value, before any clamp, adds to the term unless it loses its place. */
  #worth = (unclamped: number): number => {
    const value = clamp(this.modifiers, unclamped);
    return passes(this.modifiers.selections, value) ? score(this.modifiers.clauses, value) : 0;
  };

  #map(table: Weights, change: (value: number) => number): Weights {
    return table.outcomes.length > 0 ? mapOutcomes(table, change, this.budget) : table;
  }

  #clamped(table: Weights, less = 0): Weights {
    if (less === 0 && !isClamped(this.modifiers)) return table;
    return this.#map(table, (value) => clamp(this.modifiers, value - less));
  }

  /** One roll, and then `rest` if it explodes. Without a `rest`, a roll that explodes is left out. */
  #link(stop: Weights, goOn: Weights, rest: Weights | undefined): Weights {
    if (!rest || goOn.outcomes.length === 0) return stop;
    const longer = add(goOn, rest, this.budget);
    if (stop.outcomes.length === 0) return longer;
    const low = Math.min(stop.outcomes[0], longer.outcomes[0]);
    const high = Math.max(lastOf(stop.outcomes), lastOf(longer.outcomes));
    const entries = stop.outcomes.length + longer.outcomes.length;
    const bits = log2(longer.total);
    this.budget.spendOnTable(
      entries * (2 * addCost(bits) + Tally.entryCost(high - low, entries)),
      entries,
      bits,
    );
    const tally = new Tally(low, high, entries);
    tally.addAll(stop, 0, rest.total);
    tally.addAll(longer, 0, 1n);
    return tally.finish(longer.total);
  }

  /** The total worth of the extra rolls that one explosion sets off. */
  #extraRolls(worth: (value: number) => number): Weights | undefined {
    const [stop, goOn] = [this.#stop, this.#goOn].map((faces) =>
      this.#map(faces, (face) => worth(face - this.#less))
    );
    if (goOn.outcomes.length === 0) return undefined;
    const depth = this.#depth;
    const [step, bits] = [
      Math.max(-goOn.outcomes[0], lastOf(goOn.outcomes)),
      depth * log2(goOn.total),
    ];
    const entries = Math.min(step, this.#face.outcomes.length) * depth + 1;
    this.budget.foreseeTable(depth * (entries * multiplyCost(bits / 2, 64) + 1000), entries, bits);
    let rest = this.#keepsCut ? certain(0) : undefined;
    for (let rolls = 0; rolls < depth; rolls++) rest = this.#link(stop, goOn, rest);
    return rest;
  }

  #chain(worth: (value: number) => number): Weights {
    return this.#link(
      this.#map(this.#stop, worth),
      this.#map(this.#goOn, worth),
      this.#extraRolls(worth),
    );
  }

  #compounded(): Weights {
    return this.modifiers.explosion ? this.#chain((value) => value) : this.#face;
  }

  /** What each die adds, with any that it sets off. Undefined if the dice affect one another. */
  perDie(): Weights | undefined {
    const { explosion, selections } = this.modifiers;
    if (explosion?.after.length || selections.some(isRank)) return undefined;
    if (explosion && !explosion.compound) return this.#chain(this.#worth);
    return this.#map(this.#compounded(), this.#worth);
  }

  /** The dice that `chains` explosions add to a pool. */
  #extraDice(chains: number): Pool {
    const [stop, goOn] = [this.#stop, this.#goOn].map((faces) => this.#clamped(faces, this.#less));
    return chainPool(
      chains,
      { stop, goOn, rolls: this.#depth, keepsCut: this.#keepsCut },
      this.budget,
    );
  }

  /** The pool after explosions that follow a selection, by cases on what was kept. */
  #latePool(count: number, { after, compound }: Explosion): Pool {
    const { budget } = this;
    const first = fixedPool([{ die: this.#face, count }], budget);
    const extra = compound ? this.#extraRolls((value) => value) : certain(0);
    const dieFor = (face: number): Weights =>
      this.#clamped(
        extra && this.#explodes(face) ? add(certain(face), extra, budget) : certain(face),
      );
    const falls = listFalls(first, after, budget).filter(({ values }) =>
      extra || !values.some(this.#explodes)
    );
    const pools = falls.map(({ values }) => {
      const kept = fixedPool(settledDice(values, dieFor), budget);
      return compound
        ? kept
        : joinPools(kept, this.#extraDice(values.filter(this.#explodes).length), budget);
    });
    return mixPools(pools, falls.map(({ weight }) => weight), first.total, budget);
  }

  /** The dice as the selections find them. */
  pool(count: number): Pool {
    const { modifiers: { explosion }, budget } = this;
    if (explosion?.after.length) return this.#latePool(count, explosion);
    if (!explosion || explosion.compound || this.#goOn.outcomes.length === 0) {
      return fixedPool([{ die: this.#clamped(this.#compounded()), count }], budget);
    }
    const [stop, goOn] = [this.#clamped(this.#stop), this.#clamped(this.#goOn)];
    if (!explosion.penetrate && stop.outcomes.length > 0) {
      return chainPool(
        count,
        { stop, goOn, rolls: this.#depth + 1, keepsCut: this.#keepsCut },
        budget,
      );
    }
    // First rolls differ from extra ones, so the cases are on how many of them explode.
    const cases = binomialRow(count).map((ways, exploded) => ({ ways, exploded }))
      .filter(({ exploded }) => exploded === count || stop.outcomes.length > 0);
    const pools = cases.map(({ exploded }) => {
      const dice: Copies[] = [{ die: stop, count: count - exploded }, {
        die: goOn,
        count: exploded,
      }];
      return joinPools(
        { hands: [{ dice, weight: 1n }], total: 1n },
        this.#extraDice(exploded),
        budget,
      );
    });
    return mixPools(pools, cases.map(({ ways }) => ways), stop.total ** BigInt(count), budget);
  }

  /** Kept dice that then explode. One sweep finds both their worth and how many explode. */
  #keepThenExplode(count: number, { after }: Explosion): Worked {
    const { budget } = this;
    const radix = count + 1;
    const both = totalOfKept(
      fixedPool([{ die: this.#face, count }], budget),
      after,
      (face) => this.#worth(face) * radix + Number(this.#explodes(face)),
      budget,
    ).table;
    const exploding = (code: number): number => code - Math.floor(code / radix) * radix;
    const extra = this.#extraRolls(this.#worth);
    const parts = [...new Set(both.outcomes.map(exploding))].filter((chains) =>
      extra || chains === 0
    )
      .map((chains) => {
        const kept = this.#map(
          where(both, (code) => exploding(code) === chains),
          (code) => (code - chains) / radix,
        );
        return add(kept, repeat(extra ?? certain(0), chains, budget), budget);
      });
    return {
      table: mix(parts, parts.map(() => 1n), 1n, budget),
      method: "counted the kept dice by total and by how many explode, then added their chains",
    };
  }

  #fixedTotal(count: number): Worked {
    const { modifiers, budget } = this;
    const { explosion, selections, clauses } = modifiers;
    const isAdditive = !explosion?.compound ||
      (!isClamped(modifiers) && selections.length + clauses.length === 0);
    if (explosion?.after.length && !selections.some(isRank) && isAdditive) {
      return this.#keepThenExplode(count, explosion);
    }
    return totalOfKept(this.pool(count), selections, (value) => score(clauses, value), budget);
  }

  /** For open-ended dice, the weight of the rolls in which no chain is cut, as one outcome. */
  ended(count: Weights): Weights {
    const { budget } = this;
    const after = this.modifiers.explosion?.after ?? [];
    const isLate = after.length > 0;
    const rolls = this.#depth + (isLate ? 0 : 1);
    const bits = rolls * log2(this.#face.total);
    budget.spendOnTable(3 * multiplyCost(bits, bits), 1, bits);
    const total = this.#face.total ** BigInt(rolls);
    const chain = { outcomes: [0], weights: [total - massOf(this.#goOn) ** BigInt(rolls)], total };
    if (!isLate) return repeatRolled(chain, count, budget);
    const cases = count.outcomes.map((dice) => {
      const pool = fixedPool([{ die: this.#face, count: dice }], budget);
      const chains = totalOfKept(pool, after, (face) => Number(this.#explodes(face)), budget).table;
      return rolls > 0
        ? repeatRolled(chain, chains, budget)
        : where(chains, (number) => number === 0);
    });
    return mix(cases, count.weights, count.total, budget);
  }

  total(count: Weights): Worked {
    const die = this.perDie();
    if (die) {
      const [first, ...others] = count.outcomes;
      const copies = others.length > 0
        ? `from ${first} to ${others.at(-1)} such dice, each number by its weight`
        : first;
      const one = `one die has ${die.outcomes.length} values`;
      return {
        table: repeatRolled(die, count, this.budget),
        method: copies === 1
          ? "counted the ways to each value"
          : `${one}; convolved ${copies}${others.length > 0 ? "" : " of them"}`,
      };
    }
    const cases = this.budget.mapCases(count.outcomes, (dice) => this.#fixedTotal(dice));
    if (cases.length === 1 && count.total === 1n) return cases[0];
    return {
      table: mix(cases.map(({ table }) => table), count.weights, count.total, this.budget),
      method: `for each number of dice, ${lastOf(cases).method}; then weighed the cases`,
    };
  }
}
