import type { Rational } from "../numbers/rational.ts";
import type { Comparator, Faces, Test } from "./faces.ts";
import type { Words } from "./words.ts";

export type { Comparator, Test };

/** A whole number is always a `number`. A fraction arises from a decimal, or inside `floor`. */
export type Value = number | Rational;

export type FunctionName = "floor" | "ceil" | "round" | "abs" | "min" | "max";
export type Arithmetic = "+" | "-" | "*" | "/" | "%" | "^";
export type Operator = Arithmetic | Comparator | FunctionName | "negate" | "bracket";

/** Keeps or drops some number of dice from one end of the sorted pool. */
export interface RankSelection {
  keep: boolean;
  end: "highest" | "lowest";
  amount: number;
  /** Set while the amount is still to be worked out: its place among the `parameters`. */
  pending?: number;
  test?: undefined;
}

/** Keeps or drops the dice that match. */
export interface TestSelection {
  keep: boolean;
  test: Test;
  /** The test as typed, such as `>=3`. */
  written: string;
}

export type Selection = RankSelection | TestSelection;

export interface Explosion {
  test: Test;
  once: boolean;
  compound: boolean;
  penetrate: boolean;
  /** The selections that act before it. Their tests apply to faces, with any clamp allowed for. */
  after: Selection[];
}

/** Adds `worth` to the count for each die that matches. */
export interface Clause {
  test: Test;
  worth: 1 | -1;
  /** Written as a comparison alone, which may have been meant as a check. */
  bare: boolean;
}

/** What happens to a pool, in the order of these fields. */
export interface Modifiers {
  /** No face comes up twice, as with cards from a deck. */
  unique?: boolean;
  reroll?: { tests: Test[]; once: boolean };
  explosion?: Explosion;
  least: number;
  most: number;
  selections: Selection[];
  clauses: Clause[];
  sort?: "ascending" | "descending";
  /** What gives the numbers of pending tests and selections. Each is rolled once. */
  parameters?: Node[];
  /** As typed, without labels or advantage, and with `PARAMETER` in place of each parameter. */
  written: string;
}

export const PARAMETER = "\0";

export type Advantage = "adv" | "dis";

interface Placed {
  /** Where it begins in the text, from 0. */
  start: number;
  label?: string;
  /** Worked out twice, for the higher or the lower total. */
  advantage?: Advantage;
}

export interface Constant extends Placed {
  kind: "constant";
  value: Value;
  written: string;
  /** Whether it was written as a name, whose value needs no dice. */
  isNamed?: boolean;
}

export interface Dice extends Placed {
  kind: "dice";
  count: number | Node;
  /** The faces, or what gives the number of sides. */
  faces: Faces | Node;
  /** As written: `d6`, `dF`, `d` alone when its sides are computed, or the `{…}` of a `draw`. */
  die: string;
  /** Set if some faces are words. */
  words?: Words;
  modifiers: Modifiers;
}

/** An expression and how many times it is rolled. */
export interface Member {
  node: Node;
  times: number;
  /** What gives the number of times instead, if that has to be rolled. */
  rolledTimes?: Node;
}

export interface Group extends Placed {
  kind: "group";
  members: Member[];
  /** The terms of a lone member whose dice the modifiers see one by one. */
  pooled?: Dice[];
  /** Set if some members can be words. */
  words?: Words;
  /** How it is written, if not in braces: as `sum(…)`, or as a bare repeat. */
  spelling?: "sum" | "count" | "bare";
  modifiers: Modifiers;
}

export interface Operation extends Placed {
  kind: "operation";
  operator: Operator;
  operands: Node[];
  /** Inside `floor`, `ceil` or `round`, where `*` and `/` do not round. */
  exact: boolean;
}

/** A word as an outcome, held as its code. */
export interface Word extends Placed {
  kind: "word";
  value: number;
  written: string;
}

/** A name that holds one roll: a function's parameter, or a definition. */
export interface Binding {
  name: string;
  start: number;
}

export interface Definition extends Binding {
  node: Node;
  /** Set on a copy that the odds have moved: the definition that its uses refer to. */
  original?: Definition;
}

export interface Name extends Placed {
  kind: "name";
  binding: Binding | Definition;
}

export interface Block extends Placed {
  kind: "block";
  definitions: Definition[];
  body: Node;
}

export interface Branch extends Placed {
  kind: "branch";
  condition: Node;
  ifTrue: Node;
  ifFalse: Node;
}

/** Its second operand is rolled only if the first leaves the answer open. */
export interface Logic extends Placed {
  kind: "logic";
  operator: "and" | "or" | "not";
  operands: Node[];
}

/** A function that a program defines. */
export interface Routine extends Binding {
  parameters: Binding[];
  body: Node;
  /** Whether it can come to call itself. */
  isRecursive: boolean;
}

export interface Call extends Placed {
  kind: "call";
  routine: Routine;
  operands: Node[];
}

export type Reader =
  | "count"
  | "max"
  | "min"
  | "nth_highest"
  | "nth_lowest"
  | "highest"
  | "lowest"
  | "largest_set"
  | "sets"
  | "longest_run";

/** One number read from the kept dice of a pool. */
export interface Reading extends Placed {
  kind: "reading";
  reader: Reader;
  pool: Node;
  argument?: Node;
  /** How a die must stand to the argument for `count`. */
  comparator: Comparator;
}

/** The nodes whose parts are all independent of one another, and of everything outside. */
export type PlainNode = Constant | Dice | Group | Operation;

/** The one syntax tree, which both the roller and the exact odds read. */
export type Node = PlainNode | Word | Name | Block | Branch | Logic | Call | Reading;

/** One result of a program, with its text as typed. */
export interface Result extends Member {
  written: string;
  name?: string;
  comment?: string;
}

/** A whole input. */
export interface Program {
  source: string;
  /** Rolled first, in order. All the results share them. */
  definitions: Definition[];
  routines: Routine[];
  results: Result[];
  /** Whether it is a repeat or a list, even of one. */
  several: boolean;
  /** A lone comment at the end, which speaks of all the results. */
  comment?: string;
  words: Words;
  notes: Set<string>;
}
