import { ReckonerError } from "../errors.ts";
import { unlessTooLarge } from "../probability/budget.ts";
import { Engine } from "../probability/engine.ts";
import { approximate } from "./arithmetic.ts";
import { type Faces, numberedFaces, splitRuns } from "./faces.ts";
import { grouped, MAX_DICE, MAX_EVALUATIONS, MAX_SIDES, MAX_TERMS } from "./limits.ts";
import { parse } from "./parser.ts";
import { shapeOf, type Span, spanOf } from "./pool_ranges.ts";
import { print } from "./print.ts";
import { includes, type Range, rangeFromParts, type Ranges } from "./ranges.ts";
import { isRerolled, matches, standingRuns, withSides } from "./rules.ts";
import { errorAt, excerpt } from "./scanner.ts";
import {
  childrenOf,
  type Dice,
  findDice,
  type Group,
  isOpenEnded,
  mayBeFractional,
  type Node,
  type Operation,
  type Program,
  type Value,
} from "./tree.ts";

/** A program that can be rolled, with what was learnt in checking it. */
export interface CheckedProgram extends Program {
  ranges: Ranges;
  /** It takes at least this many dice. */
  leastDice: number;
}

/** Finds every fault that does not depend on how the dice fall. */
class Validator {
  readonly ranges: Ranges = new Map();
  leastDice = 0;
  #mostDice = 0;
  #evaluations = 0;
  #engine?: Engine;

  constructor(readonly source: string) {}

  #fail(node: Node, cause: string, advice: string): never {
    throw errorAt(this.source, node.start, cause, advice);
  }

  /** `repeats` is how often the node is worked out, and `scales` whether it may be a decimal. */
  visit(node: Node, repeats: number, scales = false): void {
    if (node.advantage) repeats *= 2;
    if (node.kind === "operation") {
      const { operator } = node;
      const isProduct = operator === "*" || operator === "/";
      const handsOn = scales && (operator === "negate" || operator === "bracket");
      for (const operand of node.operands) this.visit(operand, repeats, isProduct || handsOn);
      if (repeats > 1) this.#tally(node, repeats / 2);
      this.#checkOperands(node);
    } else if (node.kind === "group") {
      for (const member of node.members) this.visit(member.node, repeats * member.times);
      this.#checkLoneMember(node);
    } else if (node.kind === "dice") {
      for (const part of childrenOf(node)) this.visit(part, repeats);
      this.#checkCount(node, repeats);
      this.#checkSides(node);
    } else if (typeof node.value !== "number" && !scales) {
      this.#fail(node, "A decimal may only multiply or divide", "write 2d6*1.5");
    }
    if (node.kind !== "operation") this.#tally(node, repeats);
    if (node.kind === "dice" || node.kind === "group") this.#checkBareCounts(node);
    try {
      this.ranges.set(node, rangeFromParts(node, this.ranges));
    } catch (error) {
      if (!(error instanceof ReckonerError)) throw error;
      const [cause, advice] = error.message.split(": ");
      this.#fail(node, `${cause},`, advice ?? "use whole numbers");
    }
  }

  #tally(node: Node, evaluations: number): void {
    if ((this.#evaluations += evaluations) <= MAX_EVALUATIONS) return;
    this.#fail(node, "Too many repeats", `the limit is ${grouped(MAX_EVALUATIONS)} terms in all`);
  }

  /** Everything that a node can come to, for when its range leaves a question open. */
  #outcomes(node: Node): Value[] | undefined {
    if (isOpenEnded(node)) return undefined;
    return unlessTooLarge(() => (this.#engine ??= new Engine({ depth: 0 })).values(node).outcomes);
  }

  /** The range of a node, made exact if that might bring it within `least` and `most`. */
  #rangeWithin(node: Node, least: number, most: number): Range {
    const range = this.ranges.get(node)!;
    const fits = approximate(range.min) >= least && approximate(range.max) <= most;
    const outcomes = !range.tight && !fits && this.#outcomes(node)?.map(approximate);
    if (!outcomes) return range;
    const [min, max] = [Math.min, Math.max].map((pick) => outcomes.reduce((a, b) => pick(a, b)));
    this.ranges.set(node, { min, max, tight: true });
    return { min, max, tight: true };
  }

  #checkOperands({ operator, operands: [, right] }: Operation): void {
    if ((operator === "/" || operator === "%") && includes(this.ranges.get(right)!, 0)) {
      if (this.#outcomes(right)?.includes(0) === false) return;
      const advice = findDice(right) ? `max(1,${excerpt(print(right))})` : "another, as in 8d6/2";
      this.#fail(right, "The divisor can be 0", `write ${advice}`);
    }
    if (operator !== "^") return;
    const isWhole = !mayBeFractional(right) || this.#outcomes(right)?.every(Number.isInteger);
    if (mayBeFractional(right) && isWhole) this.ranges.get(right)!.tight = false;
    const least = mayBeFractional(right) ? Infinity : 0;
    if (!isWhole || approximate(this.#rangeWithin(right, least, Infinity).min) < 0) {
      this.#fail(right, "An exponent must be a whole number from 0", "write 1d6^2, or divide");
    }
  }

  #checkCount(dice: Dice, repeats: number): void {
    const { count } = dice;
    if (typeof count !== "number") this.#rangeWithin(count, 0, MAX_DICE / repeats);
    const { min, max } = spanOf(count, this.ranges);
    if (min < 0) this.#fail(dice, "The number of dice can be negative", "write (max(0,1d4-2))d6");
    this.leastDice += min * repeats;
    this.#mostDice += (max < Infinity ? max : min) * repeats;
    if (this.#mostDice > MAX_DICE) {
      const cause = `Too many dice (${grouped(this.#mostDice)})`;
      this.#fail(dice, cause, `the limit is ${grouped(MAX_DICE)} in all`);
    }
  }

  #checkSides(dice: Dice): void {
    const { faces, modifiers } = dice;
    if (faces.kind === "faces") return this.#checkTests(dice, faces, faces);
    const least = modifiers.reroll || modifiers.explosion ? Infinity : 1;
    const { min, max } = this.#rangeWithin(faces, least, MAX_SIDES) as Span;
    if (min < 1) this.#fail(faces, "The sides can be below 1", "write d(max(1,1d4-2))");
    if ((max < Infinity ? max : min) > MAX_SIDES) {
      this.#fail(faces, "The die can have too many sides", `the limit is ${grouped(MAX_SIDES)}`);
    }
    this.#checkTests(dice, numberedFaces(min), numberedFaces(Math.min(max, MAX_SIDES)));
  }

  /** A test must let the smallest die stop, and must match something on the largest. */
  #checkTests(dice: Dice, smallest: Faces, largest: Faces): void {
    const { reroll, explosion } = dice.modifiers;
    if (!reroll && !explosion) return;
    const exploding = (faces: Faces): boolean[] => {
      const modifiers = withSides(dice.modifiers, faces.size);
      return standingRuns(faces, modifiers).map(({ low }) =>
        matches(modifiers.explosion!.test, low)
      );
    };
    if (reroll && standingRuns(smallest, dice.modifiers).length === 0) {
      this.#fail(dice, "The reroll matches every face", "leave one, as in d6r<6, or use ro");
    }
    const rerolls = reroll && splitRuns(largest.runs, reroll.tests);
    if (rerolls && !rerolls.some(({ low }) => isRerolled(dice.modifiers, low))) {
      this.#fail(dice, "The reroll matches no face", "write d6r1 or d6r<=2; < is strict");
    }
    if (!explosion) return;
    const left = reroll ? " left after rerolls" : "";
    if (!explosion.once && !exploding(smallest).includes(false)) {
      this.#fail(dice, `The explosion matches every face${left}`, "write d6! or explode once: !o");
    }
    if (!exploding(largest).includes(true)) {
      const advice = "to multiply use *, as in 5d4*10; to check a total write (1d6!)>=8";
      this.#fail(dice, `The explosion matches no face${left}`, advice);
    }
  }

  /** The most dice that go into a total, leaving out any that explosions add. */
  #diceHeld(node: Node): number {
    if (node.kind === "operation") {
      return node.operands.reduce((dice, operand) => dice + this.#diceHeld(operand), 0);
    }
    if (node.kind === "constant") return 0;
    const { size } = shapeOf(node, this.ranges);
    return node.kind === "dice"
      ? Math.min(size.max, spanOf(node.count, this.ranges).max)
      : size.max;
  }

  #checkLoneMember(group: Group): void {
    const { members: [{ node, times }, other], pooled, modifiers } = group;
    if (other || times > 1 || pooled || !modifiers.written || this.#diceHeld(node) <= 1) return;
    this.#fail(
      group,
      "A modifier on one total of several dice is ambiguous",
      "write {3x d20+5}>=21 for separate rolls, or (3d20+5)>=21 for their total",
    );
  }

  #checkBareCounts(term: Dice | Group): void {
    const { clauses } = term.modifiers;
    if (!clauses.some(({ bare }) => bare)) return;
    const { size, values } = shapeOf(term, this.ranges);
    if (size.max <= 1) return;
    for (const { test, bare } of clauses) {
      const someInside = values.some(({ low, high }) => high >= test.low && low <= test.high);
      const someOutside = values.some(({ low, high }) => low < test.low || high > test.high);
      if (!bare || (someInside && someOutside)) continue;
      const [, total, comparison = ""] = /^(.*?) ?([<>=≤≥≠]+[-+]?\d+)?$/.exec(print(term))!;
      this.#fail(
        term,
        `This counts dice, and ${someInside !== test.outside ? "every" : "no"} die would pass`,
        `to check the total write ${comparison ? `(${excerpt(total)})${comparison}` : "(2d6)>=7"}`,
      );
    }
  }
}

/** Refuses a program that could not always be rolled, or that is past a limit. */
export function validate(program: Program): CheckedProgram {
  const validator = new Validator(program.source);
  let results = 0;
  for (const { node, times } of program.results) {
    if ((results += times) > MAX_TERMS) {
      const advice = `the limit is ${MAX_TERMS}; a group such as {500x 1d20+4}>=15 can count more`;
      throw errorAt(program.source, node.start, "Too many separate results", advice);
    }
    validator.visit(node, times);
  }
  const { source, several, comment, notes } = program;
  const { ranges, leastDice } = validator;
  return { source, results: program.results, several, comment, notes, ranges, leastDice };
}

/** A program that is checked in full, with the range of every node. */
export function compile(source: string): CheckedProgram {
  return validate(parse(source));
}
