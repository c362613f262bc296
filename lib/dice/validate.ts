import { inArgument, ReckonerError } from "../errors.ts";
import { approximate, constantOf } from "./arithmetic.ts";
import { checkCalls } from "./calls.ts";
import { checkBareCounts, checkLoneMember, checkTests } from "./check_pools.ts";
import { numberedFaces } from "./faces.ts";
import { checkKinds } from "./kinds.ts";
import { grouped, MAX_DICE, MAX_EVALUATIONS, MAX_SIDES, MAX_TERMS } from "./limits.ts";
import {
  childrenOf,
  contains,
  findDice,
  isOpenEnded,
  isPlainNode,
  mayBeFractional,
} from "./nodes.ts";
import { OutcomeFinder } from "./outcomes.ts";
import { parse, refuseUnused, type Variables } from "./parser.ts";
import { type Span, spanOf } from "./pool_ranges.ts";
import { print } from "./print.ts";
import { noteProgram } from "./program_notes.ts";
import { includes, type Range, rangeFromParts, type Ranges } from "./ranges.ts";
import { excerpt } from "./scanner.ts";
import { checkArgument, checkCount, checkUnique, Fault, located } from "./settle.ts";
import type { Dice, Node, Operation, PlainNode, Program } from "./tree.ts";

/** A program that can be rolled, with what was learnt in checking it. */
export interface CheckedProgram extends Program {
  /**
   * The range of each closed node: one that is plain all through and was checked in full. The
   * others are checked as they are worked out.
   */
  ranges: Ranges;
  /** It takes at least this many dice. */
  leastDice: number;
  /** Whether all its results are closed. */
  isClosed: boolean;
}

/** Field by field, which is many times as fast as a spread and matters to a plain roll. */
export function checked(
  { source, definitions, routines, results, several, comment, words, notes }: Program,
  { ranges, leastDice, isClosed }: Omit<CheckedProgram, keyof Program>,
): CheckedProgram {
  return {
    source,
    definitions,
    routines,
    results,
    several,
    comment,
    words,
    notes,
    ranges,
    leastDice,
    isClosed,
  };
}

/** Finds every fault that does not depend on how the dice fall. */
class Validator {
  readonly ranges: Ranges = new Map();
  leastDice = 0;
  #mostDice = 0;
  #evaluations = 0;
  /** Whether the node at hand may never be worked out, as in a branch. */
  #isOptional = false;
  readonly #outcomes = new OutcomeFinder(this.ranges);

  constructor(readonly notes: Set<string>) {}

  #fail(node: Node, cause: string, advice: string): never {
    throw new Fault(node, cause, advice);
  }

  /** Visits a node whose dice need not add to those of the rest. */
  visitOptional(node: Node, repeats: number): void {
    const outer = [this.#isOptional, this.leastDice, this.#mostDice, this.#evaluations] as const;
    this.#isOptional = true;
    this.visit(node, repeats);
    [this.#isOptional, this.leastDice, this.#mostDice, this.#evaluations] = outer;
  }

  /** `repeats` is how often the node is worked out, and `scales` whether it may be a decimal. */
  visit(node: Node, repeats: number, scales = false): void {
    if (node.advantage) repeats *= 2;
    this.#visitParts(node, repeats, scales);
    if (node.kind === "constant" && typeof node.value !== "number" && !scales) {
      this.#fail(node, "A decimal may only multiply or divide", "write 2d6*1.5");
    }
    const isClosed = isPlainNode(node) && this.#hasClosedParts(node) &&
      this.#checkClosed(node, repeats);
    if (!isClosed) this.#checkOpen(node);
    if (node.kind !== "operation") this.#tally(node, repeats);
    else if (repeats > 1) this.#tally(node, repeats / 2);
    if (node.kind === "dice" || node.kind === "group") {
      checkBareCounts(node, isClosed ? this.ranges : undefined, this.notes);
    }
    if (!isClosed) return;
    try {
      this.ranges.set(node, rangeFromParts(node, this.ranges));
    } catch (error) {
      if (!(error instanceof ReckonerError)) throw error;
      const [cause, advice] = error.message.split(": ");
      this.#fail(node, `${cause},`, advice ?? "use whole numbers");
    }
  }

  #visitParts(node: Node, repeats: number, scales: boolean): void {
    if (node.kind === "operation") {
      const { operator } = node;
      const isProduct = operator === "*" || operator === "/";
      const handsOn = scales && (operator === "negate" || operator === "bracket");
      for (const operand of node.operands) this.visit(operand, repeats, isProduct || handsOn);
    } else if (node.kind === "group") {
      for (const { node: member, times, rolledTimes } of node.members) {
        if (rolledTimes) {
          this.visit(rolledTimes, repeats);
          this.visitOptional(member, repeats);
        } else this.visit(member, repeats * times);
      }
      for (const parameter of node.modifiers.parameters ?? []) this.visit(parameter, repeats);
    } else if (node.kind === "branch" || node.kind === "logic") {
      const [first, ...others] = childrenOf(node);
      this.visit(first, repeats);
      for (const other of others) this.visitOptional(other, repeats);
    } else if (node.kind === "block") {
      for (const definition of node.definitions) {
        this.visit(definition.node, repeats, constantOf(definition.node) !== undefined);
      }
      this.visit(node.body, repeats);
    } else for (const part of childrenOf(node)) this.visit(part, repeats);
  }

  #hasClosedParts(node: PlainNode): boolean {
    // A branch may be there to guard a variable's value, as in `if n > 0 then 12/n else 0`.
    if (node.kind === "constant") return !(node.isNamed && this.#isOptional);
    if (node.kind !== "operation") {
      if (node.words || node.modifiers.unique || node.modifiers.parameters) return false;
      if (node.kind === "group" && node.members.some((member) => member.rolledTimes)) return false;
    }
    return childrenOf(node).every((part) => this.ranges.has(part));
  }

  /** False if some check has to wait until the dice have fallen. */
  #checkClosed(node: PlainNode, repeats: number): boolean {
    if (node.kind === "operation") return this.#checkOperands(node);
    if (node.kind === "dice") return this.#checkCount(node, repeats) && this.#checkSides(node);
    if (node.kind === "group") checkLoneMember(node, this.ranges);
    return true;
  }

  #checkOpen(node: Node): void {
    if (node.kind === "reading" && node.argument?.kind === "constant" && !node.argument.isNamed) {
      checkArgument(node, node.argument.value as number);
    }
    if (node.kind === "group") checkLoneMember(node);
    if (node.kind !== "dice") return;
    const { count, faces, modifiers } = node;
    if (typeof count === "number") checkCount(node, count);
    if (faces.kind !== "faces") return;
    if (modifiers.unique) checkUnique(node, faces, typeof count === "number" ? count : 0);
    if (!modifiers.parameters) checkTests(node, faces, faces);
  }

  #tally(node: Node, evaluations: number): void {
    if ((this.#evaluations += evaluations) <= MAX_EVALUATIONS) return;
    this.#fail(node, "Too many repeats", `the limit is ${grouped(MAX_EVALUATIONS)} terms in all`);
  }

  /**
   * The range of a node, made exact if that might bring it within `least` and `most`. Undefined
   * if that was needed and would take long.
   */
  #rangeWithin(node: Node, least: number, most: number): Range | undefined {
    const range = spanOf(node, this.ranges) as Range;
    const fits = approximate(range.min) >= least && approximate(range.max) <= most;
    if (range.tight || fits || isOpenEnded(node)) return range;
    const outcomes = this.#outcomes.of(node)?.map(approximate);
    if (!outcomes) return undefined;
    const [min, max] = [Math.min, Math.max].map((pick) => outcomes.reduce((a, b) => pick(a, b)));
    this.ranges.set(node, { min, max, tight: true });
    return { min, max, tight: true };
  }

  #checkOperands({ operator, operands: [, right] }: Operation): boolean {
    if (operator !== "/" && operator !== "%" && operator !== "^") return true;
    const range = spanOf(right, this.ranges);
    if (operator !== "^") {
      if (!includes(range, 0)) return true;
      const isSure = isOpenEnded(right) || (range.tight && (range.min === 0 || range.max === 0));
      const canBeZero = isSure || this.#outcomes.of(right)?.includes(0);
      if (!canBeZero) return canBeZero === false;
      const advice = findDice(right) ? `max(1,${excerpt(print(right))})` : "another, as in 8d6/2";
      this.#fail(right, "The divisor can be 0", `write ${advice}`);
    }
    const isFraction = mayBeFractional(right);
    const isWhole = !isFraction ||
      (!isOpenEnded(right) && this.#outcomes.of(right)?.every(Number.isInteger));
    if (isFraction && isWhole) range.tight = false;
    const exact = isWhole && this.#rangeWithin(right, isFraction ? Infinity : 0, Infinity);
    if (exact === undefined) return false;
    if (exact && approximate(exact.min) >= 0) return true;
    this.#fail(right, "An exponent must be a whole number from 0", "write 1d6^2, or divide");
  }

  #checkCount(dice: Dice, repeats: number): boolean {
    const { count } = dice;
    if (typeof count !== "number" && !this.#rangeWithin(count, 0, MAX_DICE / repeats)) return false;
    const { min, max } = spanOf(count, this.ranges);
    if (min < 0) checkCount(dice, min);
    this.leastDice += min * repeats;
    checkCount(dice, this.#mostDice += (max < Infinity ? max : min) * repeats);
    return true;
  }

  #checkSides(dice: Dice): boolean {
    const { faces, modifiers } = dice;
    if (faces.kind === "faces") {
      checkTests(dice, faces, faces);
      return true;
    }
    const least = modifiers.reroll || modifiers.explosion ? Infinity : 1;
    const range = this.#rangeWithin(faces, least, MAX_SIDES);
    if (!range) return false;
    const { min, max } = range as Span;
    if (min < 1) this.#fail(faces, "The sides can be below 1", "write d(max(1,1d4-2))");
    if ((max < Infinity ? max : min) > MAX_SIDES) {
      this.#fail(faces, "The die can have too many sides", `the limit is ${grouped(MAX_SIDES)}`);
    }
    checkTests(dice, numberedFaces(min), numberedFaces(Math.min(max, MAX_SIDES)));
    return true;
  }
}

function check(program: Program): CheckedProgram {
  const { definitions, routines, results, words, notes } = program;
  const isSimple = definitions.length + words.size === 0 &&
    !results.some(({ node }) => contains(node, (part) => !isPlainNode(part)));
  if (!isSimple || routines.length > 0) {
    checkCalls(program);
    checkKinds(program);
    noteProgram(program);
  }
  const validator = new Validator(notes);
  for (const { name, start, node } of definitions) {
    const visit = (): void => validator.visit(node, 1, constantOf(node) !== undefined);
    if (start >= 0) visit();
    else inArgument(`the variable ${name}`, () => located(print(node), visit));
  }
  for (const { body } of routines) validator.visitOptional(body, 1);
  let count = 0;
  for (const { node, times } of results) {
    if ((count += times) > MAX_TERMS) {
      const advice = `the limit is ${MAX_TERMS}; a group such as {500x 1d20+4}>=15 can count more`;
      throw new Fault(node, "Too many separate results", advice);
    }
    validator.visit(node, times);
  }
  const { ranges, leastDice } = validator;
  const isClosed = results.every(({ node }) => ranges.has(node));
  return checked(program, { ranges, leastDice, isClosed });
}

/** Refuses a program that is past a limit, or has a fault however the dice fall. */
export function validate(program: Program): CheckedProgram {
  return located(program.source, () => check(program));
}

/** A program that is read and checked. */
export function compile(source: string, variables?: Variables): CheckedProgram {
  const program = parse(source, variables);
  refuseUnused(program.unused);
  return validate(program);
}
