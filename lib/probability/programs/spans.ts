// Bounds that every roll of a program respects, however far its explosions and calls go. They come
// from interval arithmetic over the tree, so they can be wider than the true ones.
import { approximate } from "../../dice/arithmetic.ts";
import { childrenOf, isCheck, unbracketed } from "../../dice/nodes.ts";
import { shapeOf } from "../../dice/pool_ranges.ts";
import { type Range, rangeFromParts, type Ranges } from "../../dice/ranges.ts";
import { FLIPPED, testOf } from "../../dice/rules.ts";
import type {
  Binding,
  Call,
  Comparator,
  Dice,
  Group,
  Node,
  Operation,
  Reading,
  Routine,
} from "../../dice/tree.ts";
import { ReckonerError } from "../../errors.ts";
import { bindingOf } from "./facts.ts";
import {
  ANY_NUMBER,
  ANYTHING,
  atLeast,
  type Extent,
  hull,
  type Interval,
  join,
  NOTHING,
  times,
  TRUTH,
  widened,
} from "./intervals.ts";

type Known = ReadonlyMap<Binding, Extent>;

/** After this many nodes, or this many rounds on a recursion, an end that still moves is given up. */
const MOST_VISITS = 20_000;
const ROUNDS_BEFORE_WIDENING = 4;

const OPPOSITE: Record<Comparator, Comparator> = {
  "=": "<>",
  "<>": "=",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

/** What the analysis takes from the engine. */
export interface Oracle {
  bodyOf(routine: Routine): Node;
  /** The bounds of a node, if the engine can tell them given those of the names. */
  boundsOf(node: Node, known: Known): Interval | undefined;
}

export class SpanFinder {
  #visits = 0;
  /** For each recursive function that is being looked at, its arguments and result so far. */
  readonly #guesses = new Map<Routine, { given: Interval[]; result: Interval }>();

  /** The functions whose bodies are being looked at. */
  readonly #entered = new Set<Routine>();

  constructor(readonly oracle: Oracle) {}

  of(node: Node, known: Known): Extent {
    if (++this.#visits > MOST_VISITS) return ANYTHING;
    const extent = this.#byKind(node, known);
    // A call inside a recursion would have the engine work it out again from every state.
    const isInner = node.kind === "call" && node.routine.isRecursive &&
      (this.#guesses.size > 0 || this.#entered.has(node.routine));
    const asked = extent.min <= extent.max && !isInner && this.oracle.boundsOf(node, known);
    const { min, max } = asked || extent;
    return node.advantage
      ? { min, max, size: { min: 1, max: 1 }, faces: extent }
      : { ...extent, min, max };
  }

  #byKind(node: Node, known: Known): Extent {
    switch (node.kind) {
      case "constant":
      case "word":
        return {
          min: Math.floor(approximate(node.value)),
          max: Math.ceil(approximate(node.value)),
        };
      case "name":
        return known.get(node.binding) ?? ANYTHING;
      case "logic":
        // The operands are visited for the calls that they make.
        for (const operand of node.operands) this.of(operand, known);
        return TRUTH;
      case "branch": {
        this.of(node.condition, known);
        const [ifTrue, ifFalse] = [true, false].map((holds) =>
          this.#assuming(node.condition, holds, known)
        );
        return join(
          ifTrue ? this.of(node.ifTrue, ifTrue) : NOTHING,
          ifFalse ? this.of(node.ifFalse, ifFalse) : NOTHING,
        );
      }
      case "block": {
        const inner = new Map(known);
        for (const one of node.definitions) inner.set(bindingOf(one), this.of(one.node, inner));
        return this.of(node.body, inner);
      }
      case "call":
        return this.#call(node, known);
      case "reading":
        return this.#reading(node, known);
      case "operation":
        return this.#operation(node, known);
      default:
        return this.#term(node, known);
    }
  }

  /** What is known of the names once a condition has come out one way. Undefined if it cannot. */
  #assuming(condition: Node, holds: boolean, known: Known): Known | undefined {
    const node = unbracketed(condition);
    if (condition.advantage || node.advantage) return known;
    if (node.kind === "logic") {
      if (node.operator === "not") return this.#assuming(node.operands[0], !holds, known);
      if (holds !== (node.operator === "and")) return known;
      const first = this.#assuming(node.operands[0], holds, known);
      return first && this.#assuming(node.operands[1], holds, first);
    }
    if (!isCheck(node)) return known;
    const comparator = holds ? node.operator : OPPOSITE[node.operator];
    const [left, right] = node.operands;
    const first = this.#narrowed(left, comparator, right, known);
    return first && this.#narrowed(right, FLIPPED[comparator], left, first);
  }

  #narrowed(side: Node, comparator: Comparator, against: Node, known: Known): Known | undefined {
    if (side.kind !== "name") return known;
    const [own, other] = [this.of(side, known), this.#range(against, known)];
    if (!other) return known;
    const [low, high] = [Math.floor(approximate(other.min)), Math.ceil(approximate(other.max))];
    let { min, max } = own;
    if (comparator !== "<>") {
      min = Math.max(min, testOf(comparator, low).low);
      max = Math.min(max, testOf(comparator, high).high);
    } else if (low === high) [min, max] = [min + Number(min === low), max - Number(max === low)];
    return min > max ? undefined : new Map(known).set(side.binding, { ...own, min, max });
  }

  /** As `of`, but exact on fractions. Undefined if the node never comes to a value. */
  #range(node: Node, known: Known): Range | undefined {
    if (node.kind === "constant") return { min: node.value, max: node.value, tight: false };
    if (node.kind === "operation" && node.exact) {
      return this.#operate(
        node,
        node.operands.map((one) => this.#range(one, known)),
      );
    }
    const { min, max } = this.of(node, known);
    return min > max ? undefined : { min, max, tight: false };
  }

  #operate(node: Operation, parts: (Range | undefined)[]): Range | undefined {
    if (!parts.every((part) => part !== undefined)) return undefined;
    if (node.operator === "^" && approximate(parts[1].min) < 0) parts[1] = { ...parts[1], min: 0 };
    try {
      const range = rangeFromParts(node, new Map(node.operands.map((one, i) => [one, parts[i]])));
      if (approximate(range.min) <= approximate(range.max)) return range;
    } catch (error) {
      if (!(error instanceof ReckonerError)) throw error;
    }
    return { ...ANYTHING, tight: false };
  }

  #operation(node: Operation, known: Known): Extent {
    if (node.operator === "bracket" && !node.exact) return this.of(node.operands[0], known);
    if (node.operator === "+" && !node.exact) {
      const [a, b] = node.operands.map((operand) => this.of(operand, known));
      if (a.min > a.max || b.min > b.max) return NOTHING;
      const size = a.size && b.size &&
        { min: a.size.min + b.size.min, max: a.size.max + b.size.max };
      return { min: a.min + b.min, max: a.max + b.max, size, faces: join(a, b).faces };
    }
    const range = this.#operate(node, node.operands.map((operand) => this.#range(operand, known)));
    if (!range) return NOTHING;
    return { min: Math.floor(approximate(range.min)), max: Math.ceil(approximate(range.max)) };
  }

  #term(term: Dice | Group, known: Known): Extent {
    const ranges: Ranges = new Map();
    const note = (part: Node, least = -Infinity): Interval => {
      const found = this.of(part, known);
      const span = atLeast(least, found.min > found.max ? ANYTHING : found);
      ranges.set(part, { ...span, tight: false });
      return span;
    };
    const terms = term.kind === "dice" ? [term] : term.pooled ?? [];
    for (const dice of terms) {
      for (const part of childrenOf(dice)) {
        note(part, part === dice.count ? 0 : part === dice.faces ? 1 : -Infinity);
      }
    }
    if (term.kind === "group") {
      for (const part of childrenOf(term)) note(part);
      const [{ node, rolledTimes }, other] = term.members;
      if (term.members.some((member) => member.rolledTimes)) {
        if (other || !rolledTimes || term.modifiers.written) return ANYTHING;
        const [size, faces] = [note(rolledTimes, 0), note(node)];
        return { ...times(size, faces), size, faces };
      }
    }
    if ([term, ...terms].some(({ words, modifiers }) => words || modifiers.parameters)) {
      return this.#unsettled(term, ranges);
    }
    try {
      const { size, values } = shapeOf(term, ranges);
      const faces = values.map(({ low, high }) => ({ min: low, max: high })).reduce(hull, NOTHING);
      const { min, max } = rangeFromParts(term, ranges);
      return min <= max ? { min: +min, max: +max, size, faces } : ANYTHING;
    } catch (error) {
      if (!(error instanceof ReckonerError)) throw error;
      return ANYTHING;
    }
  }

  /** A term with words, or with tests whose numbers are rolled. */
  #unsettled(term: Dice | Group, ranges: Ranges): Extent {
    const { explosion, clauses } = term.modifiers;
    if (term.kind !== "dice") return ANYTHING;
    const count = typeof term.count === "number"
      ? term.count
      : +(ranges.get(term.count)?.max ?? Infinity);
    const size = explosion && !explosion.compound ? ANY_NUMBER : { min: 0, max: count };
    const failures = clauses.filter(({ worth }) => worth < 0).length;
    const total = times(size, { min: 0 - failures, max: clauses.length - failures });
    return { ...clauses.length > 0 ? total : ANYTHING, size };
  }

  #reading({ reader, pool, argument }: Reading, known: Known): Interval {
    const { size = ANY_NUMBER, faces = ANYTHING } = this.of(pool, known);
    const given = argument ? atLeast(0, this.of(argument, known)) : { min: 1, max: 1 };
    switch (reader) {
      case "count":
        return argument ? { min: 0, max: size.max } : size;
      case "sets":
        return {
          min: 0,
          max: Math.min(Math.floor(size.max / Math.max(given.min, 1)), faces.max - faces.min + 1),
        };
      case "largest_set":
        return { min: Math.min(size.min, 1), max: size.max };
      case "longest_run":
        return { min: Math.min(size.min, 1), max: Math.min(size.max, faces.max - faces.min + 1) };
      case "highest":
      case "lowest":
        return times(
          { min: Math.min(size.min, given.min), max: Math.min(size.max, given.max) },
          faces,
        );
      default:
        return given.max <= size.min ? faces : hull(faces, { min: 0, max: 0 });
    }
  }

  #call({ routine, operands }: Call, known: Known): Extent {
    const given = operands.map((operand) => this.of(operand, known));
    if (this.#entered.has(routine) || this.#guesses.has(routine)) {
      return this.recursion(routine, given, known);
    }
    // The first call is looked at apart, since its arguments may rule out the way out.
    this.#entered.add(routine);
    const result = this.#body(routine, given, known);
    this.#entered.delete(routine);
    return result;
  }

  #body(routine: Routine, given: Extent[], known: Known): Extent {
    const inner = new Map(known);
    routine.parameters.forEach((parameter, i) => inner.set(parameter, given[i]));
    return this.of(this.oracle.bodyOf(routine), inner);
  }

  /** Widens a guess at the arguments and the result until one more call changes neither. */
  recursion(routine: Routine, first: Interval[], known: Known): Interval {
    const running = this.#guesses.get(routine);
    if (running) {
      running.given = running.given.map((span, i) => hull(span, first[i]));
      return running.result;
    }
    const guess = { given: first.map(({ min, max }) => ({ min, max })), result: NOTHING };
    this.#guesses.set(routine, guess);
    for (let round = 0, hasGrown = true; hasGrown; round++) {
      const before = [guess.result, ...guess.given];
      const result = hull(guess.result, this.#body(routine, guess.given, known));
      const after = [result, ...guess.given];
      hasGrown = after.some(({ min, max }, i) => min !== before[i].min || max !== before[i].max);
      [guess.result, ...guess.given] = round < ROUNDS_BEFORE_WIDENING
        ? after
        : after.map((span, i) => widened(before[i], span));
    }
    this.#guesses.delete(routine);
    return guess.result;
  }
}
