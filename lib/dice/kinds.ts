// Whether each value of a program is a number, a word or a pool, and what may be done with it.
import { nearest } from "../text/nearest.ts";
import { constantOf } from "./arithmetic.ts";
import { childrenOf, isCheck, isCount } from "./nodes.ts";
import { errorAt } from "./scanner.ts";
import type { Binding, Dice, Group, Node, Operation, Program, Reading } from "./tree.ts";

/** What a value can be, as a set of these bits. */
type Kind = number;
const NUMBER = 1;
const WORD = 2;
/** Several faces with words among them, whose value only lists them. */
const HAND = 4;
const NO_POOL = 8;
/** A pool whose total is a count, and not the sum of its dice. */
const COUNTED = 16;

const PLAIN_NUMBER = NUMBER | NO_POOL;

/** A function's kinds are those of all its calls together, so passes go on until none grows. */
class KindChecker {
  /** Of names, parameters and the results of functions. */
  readonly #kinds = new Map<Binding, Kind>();
  /** The words that are a value somewhere, and not only compared with. */
  readonly #produced: Set<number>;
  #grew = false;
  #isLastPass = false;

  constructor(readonly program: Program) {
    this.#produced = new Set(program.words.faces);
  }

  check(): void {
    do this.#pass(); while (this.#grew);
    this.#isLastPass = true;
    this.#pass();
  }

  #pass(): void {
    const { definitions, routines, results } = this.program;
    this.#grew = false;
    for (const definition of definitions) this.#widen(definition, this.#kindOf(definition.node));
    for (const { node } of results) this.#kindOf(node);
    for (const routine of routines) {
      this.#widen(routine, this.#kindOf(routine.body) | (routine.isRecursive ? NO_POOL : 0));
    }
  }

  #widen(binding: Binding, kind: Kind): void {
    const known = this.#kinds.get(binding) ?? 0;
    if ((known | kind) === known) return;
    this.#kinds.set(binding, known | kind);
    this.#grew = true;
  }

  #fail(node: Node, cause: string, advice: string): never {
    throw errorAt(this.program.source, node.start, cause, advice);
  }

  #number(node: Node, kind = this.#kindOf(node)): Kind {
    if (!(kind & WORD)) return kind;
    this.#fail(
      node,
      kind & NUMBER ? "A number is needed, and this can be a word," : "A word is no number,",
      kind & HAND
        ? 'count its faces, as in count(p, "skull")'
        : 'words are only compared, as in if r == "hit" then 1 else 0',
    );
  }

  #kindOf(node: Node): Kind {
    const kind = this.#once(node);
    if (!node.advantage) return kind;
    const isOneDie = node.kind === "dice" && node.count === 1 && !node.modifiers.written;
    return this.#number(node, kind) | (isOneDie ? 0 : NO_POOL);
  }

  #once(node: Node): Kind {
    switch (node.kind) {
      case "constant":
        return PLAIN_NUMBER;
      case "word":
        this.#produced.add(node.value);
        return WORD | NO_POOL;
      case "name":
        if ("node" in node.binding && typeof constantOf(node.binding.node) === "object") {
          this.#fail(node, "A decimal is used before it is defined", "define it first");
        }
        return this.#kinds.get(node.binding) ?? 0;
      case "dice":
        return this.#dice(node);
      case "group":
        return this.#group(node);
      case "operation":
        return this.#operation(node);
      case "logic":
        for (const operand of node.operands) this.#number(operand);
        return PLAIN_NUMBER;
      case "branch":
        this.#number(node.condition);
        return this.#kindOf(node.ifTrue) | this.#kindOf(node.ifFalse);
      case "block":
        for (const one of node.definitions) this.#widen(one, this.#kindOf(one.node));
        return this.#kindOf(node.body);
      case "call":
        node.operands.forEach((operand, i) =>
          this.#widen(node.routine.parameters[i], this.#kindOf(operand))
        );
        return this.#kinds.get(node.routine) ?? 0;
      case "reading":
        return this.#reading(node);
    }
  }

  #dice(dice: Dice): Kind {
    for (const part of childrenOf(dice)) this.#number(part);
    const { words, faces, modifiers, count } = dice;
    if (!words || faces.kind !== "faces") return isCount(dice) ? NUMBER | COUNTED : NUMBER;
    if (modifiers.written.replace("u", "")) {
      this.#fail(dice, "Word faces take no modifiers", 'count them, as in count(p, "skull")');
    }
    const hasNumbers = words.textOf(faces.lowest) === undefined;
    const isOne = (typeof count === "number" ? count : constantOf(count)) === 1;
    return WORD | (hasNumbers ? NUMBER : 0) | (isOne ? 0 : HAND);
  }

  #group(group: Group): Kind {
    const { members, modifiers, spelling } = group;
    for (const part of modifiers.parameters ?? []) this.#number(part);
    const onlyHolds = !modifiers.written && spelling !== "sum" && !group.pooled;
    let kind = 0;
    for (const { node, rolledTimes } of members) {
      if (rolledTimes) this.#number(rolledTimes);
      kind |= onlyHolds ? this.#kindOf(node) : this.#number(node);
    }
    const [{ node, times, rolledTimes }, other] = members;
    const isLone = !other && times === 1 && !rolledTimes;
    if (isLone && modifiers.written && node.kind === "name" && !(kind & NO_POOL)) {
      const advice = "read its dice with highest(p, 3), lowest(p, 3) or count(p >= 5)";
      this.#fail(group, "In a group a name is one total", advice);
    }
    if (spelling === "sum" || spelling === "count") return PLAIN_NUMBER;
    if (!(kind & WORD)) return isCount(group) ? NUMBER | COUNTED : NUMBER;
    group.words = this.program.words;
    return kind & (NUMBER | WORD) | HAND;
  }

  #operation(node: Operation): Kind {
    const { operator, operands: [left, right] } = node;
    if (operator === "bracket") return this.#kindOf(left);
    if (operator === "=" || operator === "<>") {
      const [a, b] = [this.#comparedKind(left), this.#comparedKind(right)];
      if ((a | b) & HAND) this.#number(a & HAND ? left : right);
      this.#checkComparable(node, a, b);
      for (const side of node.operands) this.#checkOccurs(side, false);
      return PLAIN_NUMBER;
    }
    const kind = node.operands.reduce((all, operand) => all | this.#number(operand), 0);
    // Pools that are added make one pool.
    return operator === "+" && !(kind & COUNTED) ? kind | NUMBER : PLAIN_NUMBER;
  }

  #comparedKind(node: Node): Kind {
    return node.kind === "word" ? WORD : this.#kindOf(node);
  }

  #checkComparable(node: Node, a: Kind, b: Kind): void {
    if (!this.#isLastPass || a === 0 || b === 0 || a & b & (NUMBER | WORD)) return;
    this.#fail(node, "A word is compared with a number", 'compare like with like: r == "hit"');
  }

  /** A word that nothing yields is most often misspelt. */
  #checkOccurs(node: Node, isCounted: boolean): void {
    if (!this.#isLastPass || node.kind !== "word" || this.#produced.has(node.value)) return;
    const { words, notes } = this.program;
    const known = [...this.#produced].map((code) => words.show(code));
    const [meant] = nearest(words.show(node.value), known, 1);
    const advice = meant ? `did you mean "${meant}"?` : "check its spelling";
    if (isCounted) this.#fail(node, `No face is ${node.written}`, advice);
    notes.add(`Nothing comes to ${node.written}; ${advice}`);
  }

  #reading(node: Reading): Kind {
    const { reader, pool, argument, comparator } = node;
    const kind = this.#kindOf(pool);
    if (kind & NO_POOL) {
      const advice = reader === "max" || reader === "min"
        ? `give dice, as in ${reader}(4d6), or two or more numbers, as in ${reader}(1,1d4-2)`
        : isCheck(pool) || pool.kind === "logic"
        ? "count with one comparison at a time, as in count(p >= 2) - count(p > 4)"
        : "give dice with nothing added, a repeat, or a name for them, as in p = 5d6; count(p >= 5)";
      this.#fail(pool, `${reader} reads a pool of dice, and this is none,`, advice);
    }
    const matchesFaces = reader === "count" && (comparator === "=" || comparator === "<>");
    if (!matchesFaces && reader !== "largest_set" && reader !== "sets") this.#number(pool, kind);
    if (argument && matchesFaces) {
      const wanted = this.#comparedKind(argument);
      if (wanted & HAND) this.#number(argument);
      this.#checkComparable(node, kind, wanted);
      this.#checkOccurs(argument, true);
    } else if (argument) this.#number(argument);
    return PLAIN_NUMBER;
  }
}

/** Refuses arithmetic on a word and the reading of what is no pool. Marks groups that hold words. */
export function checkKinds(program: Program): void {
  new KindChecker(program).check();
}
