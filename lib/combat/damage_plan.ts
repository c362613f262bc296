import { safe } from "../dice/arithmetic.ts";
import type { SeededChance } from "../dice/chance.ts";
import { contains, operation } from "../dice/nodes.ts";
import { rollProgram } from "../dice/roll_program.ts";
import { located } from "../dice/settle.ts";
import { type RolledTerm, termsOf } from "../dice/terms.ts";
import { traceText } from "../dice/trace_text.ts";
import { type CheckedProgram, compile, validate } from "../dice/validate.ts";
import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { weighResult } from "../probability/analysis.ts";
import { Budget, unlessTooLarge } from "../probability/budget.ts";
import { truncationOf } from "../probability/cutoff.ts";
import { summarize } from "../probability/moments.ts";
import { mapOutcomes, type Weights } from "../probability/weights.ts";
import { nearest } from "../text/nearest.ts";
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

/** The dice of one type, before any target is looked at. */
export interface RolledType {
  type: string;
  rolled: number;
  terms: RolledTerm[];
  text: string;
}

type Defence = NonNullable<TypedDamage["defences"]>[number];

function listsOf(target: DefenceOptions): [Defence, string[]][] {
  return [
    ["immunity", defendedTypes(target.immunities)],
    ["resistance", defendedTypes(target.resistances)],
    ["vulnerability", defendedTypes(target.vulnerabilities)],
  ];
}

function defencesAgainst(type: string, target: DefenceOptions): Defence[] {
  return listsOf(target).filter(([, types]) => types.includes(type) || types.includes(ALL_TYPES))
    .map(([defence]) => defence);
}

/** `share` is what a saving throw lets through. It acts first, and rounds down. */
function afterDefences(rolled: number, defences: Defence[], share: number): number {
  if (rolled <= 0 || defences.includes("immunity")) return 0;
  const taken = Math.floor(rolled * share);
  const resisted = defences.includes("resistance") ? Math.floor(taken / 2) : taken;
  return defences.includes("vulnerability") ? safe(2 * resisted) : resisted;
}

/** Reads an expression that is one total, with no names in it. `what` names it in a refusal. */
export function compileTotal(expression: string, what: string, example: string): CheckedProgram {
  const program = compile(expression);
  const { several, definitions, routines, words, results: [{ node, name }] } = program;
  if (several || name !== undefined) {
    throw new ReckonerError(
      `${what} is one total: join terms with +, as in ${example}, and add up a repeat with ` +
        "braces, as in {3x 1d4+1}",
    );
  }
  const hasBlock = contains(node, ({ kind }) => kind === "block");
  if (definitions.length + routines.length + words.size === 0 && !hasBlock) return program;
  throw new ReckonerError(
    `${what} takes no names, functions or words: write it out, as in ${example}, or roll the ` +
      "whole rule as a program with roll_dice",
  );
}

/** A damage expression sorted by type, and checked before any die is rolled. */
export class DamagePlan {
  readonly notes: Set<string>;
  readonly #types: string[];
  /** One result for each type. */
  readonly #program: CheckedProgram;
  #tables?: Weights[];

  /** `targets` are all who may take it. */
  constructor(
    expression: string,
    critical: boolean,
    damageType: string | undefined,
    targets: DefenceOptions[],
  ) {
    const written = compileTotal(expression, "Damage", "1d8+3[slashing]+2d6[fire]");
    const defended = targets.flatMap(listsOf).flatMap(([, types]) => types)
      .filter((type) => type !== ALL_TYPES);
    const parts = splitByType(written, defended, typeName(damageType ?? "") || undefined);
    this.#types = parts.map(({ type }) => type);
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
    const dealt = this.#types;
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

  roll(chance: SeededChance): RolledType[] {
    const program = this.#program;
    const { results, full } = located(program.source, () => rollProgram(program, chance));
    return results.map(({ trace }, i) => {
      const [type, rolled] = [this.#types[i], trace.value as number];
      const text = `${traceText(trace, full)} = ${rolled}${type === UNTYPED ? "" : ` ${type}`}`;
      return { type, rolled, terms: termsOf(trace, full), text };
    });
  }

  /** What a target takes of a roll. */
  dealt(types: RolledType[], target: DefenceOptions, share = 1): Damage {
    const breakdown = types.map(({ type, rolled, terms }): TypedDamage => {
      const defences = defencesAgainst(type, target);
      const total = afterDefences(rolled, defences, share);
      return { type, rolled, total, ...defences.length > 0 && { defences }, terms };
    });
    const total = breakdown.reduce((sum, part) => safe(sum + part.total), 0);
    const accounts = breakdown.map(({ rolled, total, defences }, i) =>
      types[i].text +
      (rolled < 0 ? ", raised to 0" : defences ? `, ${total} after ${defences.join(" and ")}` : "")
    );
    return { total, breakdown, text: `${total} damage: ${accounts.join("; ")}` };
  }

  #tablesOfTypes(budget: Budget): Weights[] {
    const program = this.#program;
    const nodes = program.results.map(({ node }) => node);
    const depth = program.isClosed
      ? truncationOf(operation("max", nodes), undefined, budget)?.depth
      : undefined;
    return nodes.map((node) => {
      const { table, truncation } = weighResult(program, node, { depth, budget });
      if (truncation) {
        this.notes.add("expected_damage leaves out explosion chains rarer than 1 in 10^12");
      }
      return table;
    });
  }

  /** The mean after defences, which round each type's total and not its mean. */
  mean(budget: Budget, target: DefenceOptions, share = 1): Rational {
    return (this.#tables ??= this.#tablesOfTypes(budget)).reduce((sum, table, i) => {
      const defences = defencesAgainst(this.#types[i], target);
      const dealt = mapOutcomes(table, (rolled) => afterDefences(rolled, defences, share), budget);
      return sum.add(summarize(dealt, budget).mean);
    }, Rational.ZERO);
  }
}

/** Works out expected damage, or notes that it is too large. */
export function expectedDamage<Mean>(
  notes: Set<string>,
  work: (budget: Budget) => Mean,
): Mean | undefined {
  const mean = unlessTooLarge(() => work(new Budget()));
  if (!mean) notes.add("expected_damage is left out: the exact odds of this damage are too large");
  return mean;
}

/** Notes what was given for damage that is not there. */
export function noteIdleDefences(notes: Set<string>, targets: DefenceOptions[]): void {
  const isGiven = targets.some(({ damageType, resistances, vulnerabilities, immunities }) =>
    [damageType, resistances, vulnerabilities, immunities].some((given) => given?.length)
  );
  if (isGiven) notes.add("The damage type and defences have no effect without damage");
}
