import { safe } from "../dice/arithmetic.ts";
import { SeededChance } from "../dice/chance.ts";
import { traceText } from "../dice/print.ts";
import { rollProgram } from "../dice/roll.ts";
import { type RolledTerm, termsOf } from "../dice/terms.ts";
import { operation } from "../dice/tree.ts";
import { type CheckedProgram, compile, validate } from "../dice/validate.ts";
import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import type { Budget } from "../probability/budget.ts";
import { truncationOf } from "../probability/cutoff.ts";
import { Engine } from "../probability/engine.ts";
import { summarize } from "../probability/moments.ts";
import { mapOutcomes } from "../probability/weights.ts";
import { createGenerator, freshSeed, type Seed } from "../random/generator.ts";
import { nearest } from "../text/nearest.ts";
import { notesField } from "../text/notes.ts";
import { doubleDice, splitByType } from "./damage_parts.ts";
import { DAMAGE_TYPES } from "./tables.ts";
import { ALL_TYPES, defendedTypes, typeName, UNTYPED } from "./type_names.ts";

/** The type of some damage, and what its target makes of each type. */
export interface DefenceOptions {
  /** The type of the terms that have no label. */
  damageType?: string;
  /** Types that are halved, rounding down. In any of the three lists, `all` is every type. */
  resistances?: readonly string[];
  /** Types that are then doubled. */
  vulnerabilities?: readonly string[];
  /** Types that do nothing. */
  immunities?: readonly string[];
}

/** Options of {@link damageRoll}. */
export interface DamageOptions extends DefenceOptions {
  /** Rolls the dice twice, and adds the modifiers once. */
  critical?: boolean;
  /** Repeats an earlier roll. Left out, a fresh seed is made. */
  seed?: Seed;
}

/** The damage of one type. */
export interface TypedDamage {
  /** In lower case; `untyped` if none was given. */
  type: string;
  /** What the dice and modifiers came to. */
  rolled: number;
  /** What is left after defences, never below 0. */
  total: number;
  /** The target's defences against this type, if it has any. */
  defences?: ("immunity" | "resistance" | "vulnerability")[];
  /** The dice that were rolled. */
  terms: RolledTerm[];
}

/** Damage dealt. */
export interface Damage {
  /** The sum over all types, after defences. */
  total: number;
  /** Each type, in the order that it first appears. */
  breakdown: TypedDamage[];
  /** One line for a player to read. */
  text: string;
}

/** Damage dealt, and the seed that repeats it. */
export interface DamageRoll extends Damage {
  /** Pass this back to get the same roll. */
  seed: Seed;
  /** How anything doubtful was read. */
  notes?: string[];
}

type Defences = NonNullable<TypedDamage["defences"]>;

function afterDefences(rolled: number, defences: Defences): number {
  if (rolled <= 0 || defences.includes("immunity")) return 0;
  const resisted = defences.includes("resistance") ? Math.floor(rolled / 2) : rolled;
  return defences.includes("vulnerability") ? safe(2 * resisted) : resisted;
}

/** A damage expression against one target, sorted by type and checked before any die is rolled. */
export class DamagePlan {
  readonly notes: Set<string>;
  readonly #types: { type: string; defences: Defences }[];
  /** One result for each type. */
  readonly #program: CheckedProgram;

  constructor(expression: string, critical: boolean, options: DefenceOptions) {
    const written = compile(expression);
    if (written.several) {
      throw new ReckonerError(
        "Damage is one total: join terms with +, as in 1d8+3[slashing]+2d6[fire], and add up a " +
          "repeat with braces, as in {3x 1d4+1}",
      );
    }
    const lists: [Defences[number], string[]][] = [
      ["immunity", defendedTypes(options.immunities)],
      ["resistance", defendedTypes(options.resistances)],
      ["vulnerability", defendedTypes(options.vulnerabilities)],
    ];
    const defended = lists.flatMap(([, types]) => types).filter((type) => type !== ALL_TYPES);
    const parts = splitByType(written, defended, typeName(options.damageType ?? "") || undefined);
    this.#types = parts.map(({ type }) => ({
      type,
      defences: lists.filter(([, types]) => types.includes(type) || types.includes(ALL_TYPES))
        .map(([defence]) => defence),
    }));
    const results = parts.map(({ node }) => ({
      node: critical ? doubleDice(node) : node,
      times: 1,
      written: expression,
    }));
    this.#program = validate({ ...written, results });
    this.notes = written.notes;
    this.#noteDoubts(defended);
  }

  #noteDoubts(defended: string[]): void {
    const dealt = this.#types.map(({ type }) => type);
    if (defended.length === 0) return;
    if (dealt.includes(UNTYPED)) {
      this.notes.add("Defences do not apply to damage without a type: give damage_type or a label");
    }
    const strays = [...new Set([...dealt, ...defended])]
      .filter((type) =>
        type !== UNTYPED && !DAMAGE_TYPES.includes(type) &&
        dealt.includes(type) !== defended.includes(type)
      );
    for (const type of strays.slice(0, 5)) {
      const [meant] = nearest(type, DAMAGE_TYPES, 1);
      this.notes.add(
        `"${type}" is not a standard damage type and matched nothing${
          meant ? `; did you mean ${meant}?` : ""
        }`,
      );
    }
  }

  roll(chance: SeededChance): Damage {
    const { traces, full } = rollProgram(this.#program, chance);
    const breakdown = traces.map((trace, i): TypedDamage => {
      const [{ type, defences }, rolled] = [this.#types[i], trace.value as number];
      return {
        type,
        rolled,
        total: afterDefences(rolled, defences),
        ...defences.length > 0 && { defences },
        terms: termsOf(trace, full),
      };
    });
    const total = breakdown.reduce((sum, part) => safe(sum + part.total), 0);
    const accounts = breakdown.map(({ type, rolled, total, defences }, i) =>
      `${traceText(traces[i], full)} = ${rolled}${type === UNTYPED ? "" : ` ${type}`}` +
      (rolled < 0 ? ", raised to 0" : defences ? `, ${total} after ${defences.join(" and ")}` : "")
    );
    return { total, breakdown, text: `${total} damage: ${accounts.join("; ")}` };
  }

  /** The mean after defences, which round each type's total and not its mean. */
  mean(budget: Budget): Rational {
    const nodes = this.#program.results.map(({ node }) => node);
    const truncation = truncationOf(operation("max", nodes), undefined, budget);
    if (truncation) {
      this.notes.add("expected_damage leaves out explosion chains rarer than 1 in 10^12");
    }
    const engine = new Engine({ depth: truncation?.depth ?? 0 }, budget);
    return nodes.reduce((sum, node, i) => {
      const dealt = mapOutcomes(
        engine.weigh(node),
        (rolled) => afterDefences(rolled, this.#types[i].defences),
        budget,
      );
      return sum.add(summarize(dealt, budget).mean);
    }, Rational.ZERO);
  }
}

/**
 * Rolls fifth-edition damage. A term's label is its type. Resistance halves a type's total,
 * rounding down, and vulnerability then doubles it.
 *
 * @example
 * ```ts
 * import { damageRoll } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { total, breakdown } = damageRoll("1d8+3[slashing]+2d6[fire]", { immunities: ["fire"] });
 * equal(total, breakdown[0].rolled);
 * ```
 */
export function damageRoll(expression: string, options: DamageOptions = {}): DamageRoll {
  const { critical = false, seed = freshSeed() } = options;
  const plan = new DamagePlan(expression, critical, options);
  return { ...plan.roll(new SeededChance(createGenerator(seed))), seed, ...notesField(plan.notes) };
}
