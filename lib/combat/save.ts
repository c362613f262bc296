import { safe } from "../dice/arithmetic.ts";
import { SeededChance } from "../dice/chance.ts";
import { inArgument, ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { Budget } from "../probability/budget.ts";
import { createGenerator, freshSeed } from "../random/generator.ts";
import { notesField } from "../text/notes.ts";
import { checkWhole, type D20Options, type D20Roll, D20Test, MAX_ROLLS, prefixOf } from "./d20.ts";
import {
  DamagePlan,
  type DefenceOptions,
  expectedDamage,
  noteIdleDefences,
  type RolledType,
  type TypedDamage,
} from "./damage_plan.ts";

const RULE = 'if total >= dc then "success" else "failure"';
/** How much of the damage a success lets through. */
const SHARES = new Map([["half", 0.5], ["none", 0]]);

/** Options of {@link savingThrow} and {@link savingThrows}. */
export interface SaveOptions extends D20Options, DefenceOptions {
  /** Added to the d20; 0 unless given. It may hold dice, such as `"2+1d4"`. */
  modifier?: number | string;
  /** What a failure takes, such as `8d6[fire]`. It is rolled once for all targets. */
  damage?: string;
  /** How much of that a success takes; `half`, rounded down, unless given. */
  onSuccess?: "half" | "none";
}

/** One who saves. What it leaves out is taken from the options. */
export interface SaveTarget extends Omit<SaveOptions, "seed" | "damage" | "damageType"> {
  /** Opens its line of `text`. */
  name?: string;
}

/** A saving throw and its odds. */
export interface SavingThrow extends D20Roll {
  /** Whether the total met the DC. */
  success: boolean;
  /** The total less the DC. */
  margin: number;
  /** The damage taken, if there was any to roll. */
  damage?: number;
  /** That damage by type. */
  breakdown?: TypedDamage[];
  /** The exact chance of success and the mean damage taken, before the roll. */
  odds: { success: number; expected_damage?: number };
}

/** The saving throws of several targets against one effect. */
export interface SavingThrows extends Pick<D20Roll, "text" | "seed" | "notes"> {
  /** How many succeeded. */
  successes: number;
  /** The damage that they took together, if there was any to roll. */
  damage?: number;
  /** That damage by type as it was rolled, before any save or defence. */
  breakdown?: TypedDamage[];
  /** Each target's save, in the order given. */
  results: (Omit<SavingThrow, "breakdown" | "seed" | "notes"> & { name: string })[];
  /** The mean number of successes and the mean damage to them all, before the roll. */
  odds: { expected_successes: number; expected_damage?: number };
}

/** One effect on some targets, checked and with its odds before any die is rolled. */
class Effect {
  readonly notes = new Set<string>();
  readonly plan?: DamagePlan;
  /** For each target. */
  readonly chances: Rational[];
  readonly means?: Rational[];
  readonly #tests: D20Test<"success" | "failure">[];
  readonly #shares: number[];

  constructor(
    readonly dc: number,
    readonly targets: SaveTarget[],
    { damage, damageType }: SaveOptions,
  ) {
    checkWhole("DC", dc);
    this.#shares = targets.map(({ onSuccess = "half" }) => {
      const share = SHARES.get(onSuccess);
      if (share !== undefined) return share;
      throw new ReckonerError(`A success takes half or none of the damage, not "${onSuccess}"`);
    });
    this.#tests = targets.map((target) => {
      const rule = {
        rule: RULE,
        variables: { dc },
        bonus: target.modifier ?? 0,
        bonusName: "modifier",
      };
      const make = (): D20Test<"success" | "failure"> => new D20Test(rule, target, this.notes);
      return target.name ? inArgument(target.name, make) : make();
    });
    const budget = new Budget();
    this.chances = this.#tests.map((test) => test.chanceOf("success", budget));
    if (damage === undefined) {
      noteIdleDefences(this.notes, targets);
      return;
    }
    const plan = this.plan = new DamagePlan(damage, false, damageType, targets);
    this.means = expectedDamage(
      this.notes,
      (budget) =>
        this.chances.map((chance, i) =>
          chance.mul(plan.mean(budget, targets[i], this.#shares[i]))
            .add(Rational.ONE.sub(chance).mul(plan.mean(budget, targets[i])))
        ),
    );
  }

  /** Every save first, and then the damage. */
  roll(chance: SeededChance): { saves: Omit<SavingThrow, "seed">[]; types?: RolledType[] } {
    const { dc, plan, notes } = this;
    const rolls = this.#tests.map((test) => test.roll(chance));
    const types = plan?.roll(chance);
    for (const note of plan?.notes ?? []) notes.add(note);
    if (types && types.length > 1) notes.add("A success halves each type of damage on its own");
    const saves = rolls.map(({ outcome, ...rolled }, i) => {
      const success = outcome === "success";
      const dealt = types && plan?.dealt(types, this.targets[i], success ? this.#shares[i] : 1);
      const defences = new Set(dealt?.breakdown.flatMap((part) => part.defences ?? []));
      const taken = dealt ? `, ${dealt.total} damage` : "";
      const after = defences.size > 0 ? ` after ${[...defences].join(" and ")}` : "";
      return {
        success,
        margin: rolled.total - dc,
        ...rolled,
        text: `${rolled.text} against DC ${dc}: ${outcome}${taken}${after}`,
        ...dealt && { damage: dealt.total, breakdown: dealt.breakdown },
        odds: {
          success: this.chances[i].toNumber(),
          ...this.means && { expected_damage: this.means[i].toNumber() },
        },
      };
    });
    return { saves, types };
  }
}

function damageText(types?: RolledType[]): string {
  return types ? `. Damage: ${types.map(({ text }) => text).join("; ")}` : "";
}

function sumOf(parts: Rational[]): number {
  return parts.reduce((a, b) => a.add(b)).toNumber();
}

/**
 * Rolls a fifth-edition saving throw. A natural 1 or 20 is not special.
 *
 * @example
 * ```ts
 * import { savingThrow } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { success, margin, odds } = savingThrow(15, { modifier: 5 });
 * equal(success, margin >= 0);
 * equal(odds.success, 0.55);
 * ```
 */
export function savingThrow(dc: number, options: SaveOptions = {}): SavingThrow {
  const { seed = freshSeed() } = options;
  const effect = new Effect(dc, [options], options);
  const { saves: [save], types } = effect.roll(new SeededChance(createGenerator(seed)));
  return { ...save, text: save.text + damageText(types), seed, ...notesField(effect.notes) };
}

/**
 * Rolls the saves of several targets against one effect, whose damage is rolled once.
 *
 * @example
 * ```ts
 * import { savingThrows } from "@reckoner/mcp";
 * import { deepEqual } from "node:assert/strict";
 *
 * const targets = [{ name: "Ogre", modifier: -1 }, { name: "Imp", immunities: ["fire"] }];
 * const { results } = savingThrows(15, targets, { damage: "8d6[fire]" });
 * deepEqual([results[0].odds.success, results[1].damage], [0.25, 0]);
 * ```
 */
export function savingThrows(
  dc: number,
  targets: readonly SaveTarget[],
  options: SaveOptions = {},
): SavingThrows {
  const { seed = freshSeed() } = options;
  checkWhole("number of targets", targets.length, 1, MAX_ROLLS);
  const prefixes = targets.map(({ name }, i) => prefixOf(name) || `Target ${i + 1}: `);
  const filled = targets.map((target, i) => ({
    ...options,
    ...Object.fromEntries(Object.entries(target).filter(([, value]) => value !== undefined)),
    name: prefixes[i].slice(0, -": ".length),
  }));
  const effect = new Effect(dc, filled, options);
  const { saves, types } = effect.roll(new SeededChance(createGenerator(seed)));
  const results = saves.map(({ breakdown: _, ...save }, i) => ({
    name: filled[i].name,
    ...save,
    text: prefixes[i] + save.text,
  }));
  const successes = saves.filter(({ success }) => success).length;
  const heading = `${successes} of ${saves.length} saved${damageText(types)}`;
  return {
    successes,
    ...types && { damage: saves.reduce((sum, { damage = 0 }) => safe(sum + damage), 0) },
    text: [heading, ...results.map(({ text }) => text)].join("\n"),
    ...types && { breakdown: effect.plan?.dealt(types, {}).breakdown },
    results,
    odds: {
      expected_successes: sumOf(effect.chances),
      ...effect.means && { expected_damage: sumOf(effect.means) },
    },
    seed,
    ...notesField(effect.notes),
  };
}
