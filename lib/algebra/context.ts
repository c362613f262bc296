/** One job in hand: its steps, notes and conditions, and the way to the methods that call each other. */
import { attempt } from "../numerics/budget.ts";
import type { Approach } from "./expression/approach.ts";
import type { Expr, Sym, Tree, Typed } from "./expression/tree.ts";
import { type Verified, weakerOf } from "./expression/verified.ts";
import { distinct } from "./expression/walk.ts";
import { toPlain, toStatement, toText } from "./print/text.ts";

/** What a step can quote. A list is shown with commas. */
export type Quoted = Tree | readonly Tree[] | string | number;

type Entry =
  | { kind: "step" | "note" | "method"; words: readonly string[]; quoted: Quoted[] }
  | { kind: "condition"; condition: Tree };

/** What the reader needs to know of a nested operation. */
export interface Signature {
  name: string;
  arity: readonly [least: number, most: number];
  /** Set if it takes arguments such as `df=9`. Each reaches it as a record of one entry. */
  takesKeywords?: boolean;
  /** Set if its name is as often a quantity's, and so is the operation only before a bracket. */
  isAlsoSymbol?: boolean;
  /** Its arguments with those that were left out filled in, where a value may later be put in for one. */
  completed?(args: Typed[]): Typed[];
  /** The symbols that it works in, which take a value only once it has been carried out. */
  variablesOf?(args: readonly Typed[]): readonly Tree[];
}

/** The top of each family of methods. Its members reach it, and each other, through the context. */
export interface Methods {
  /** An antiderivative, for the smaller integrals that a method leads to. */
  integrate(context: Context, f: Expr, x: Sym): Expr | undefined;
  /** Candidates for the zeros of `f`, in which `turns` stands for any whole number. They may be complete `within` a range only. */
  solve(
    context: Context,
    f: Expr,
    x: Sym,
    within?: readonly number[],
  ): { candidates?: Expr[]; turns: Sym };
  polynomialRoots(context: Context, coefficients: Expr[], x: Expr): Expr[];
  solveSystem(
    context: Context,
    equations: Expr[],
    unknowns: Sym[],
  ): ReadonlyMap<string, Expr>[] | undefined;
  /** A one-sided limit, with no value where `e` oscillates. Refuses if it finds none. */
  limit(context: Context, e: Expr, approach: Approach): { value?: Expr };
  /** A tree with each nested operation replaced by its checked answer. */
  resolve(context: Context, e: Typed): Typed;
  operationNamed(typed: string): Signature | undefined;
}

/** One search for an antiderivative. */
interface IntegralSearch {
  /** The integrals in progress, and those that have failed, with the variable's name left out. */
  open: Set<string>;
  failed: Set<string>;
  mayUseHigherFunctions: boolean;
  /** The names of methods to try before their turn. */
  first: readonly string[];
}

const MAX_STEPS = 300;

function write(words: readonly string[], quoted: Quoted[], print: (e: Tree) => string): string {
  const show = (item: Quoted): string => {
    if (typeof item !== "object") return `${item}`;
    return "kind" in item ? print(item) : item.map(print).join(", ");
  };
  return words.map((text, i) => text + (i < quoted.length ? show(quoted[i]) : "")).join("");
}

export class Context {
  #entries: Entry[] = [];
  /** The weakest check that any inner answer has had. */
  weakest: Verified = "exact";
  integrals: IntegralSearch = {
    open: new Set(),
    failed: new Set(),
    mayUseHigherFunctions: false,
    first: [],
  };
  /** The answers of nested operations, by key, as a definition may use one many times. */
  readonly resolved = new Map<string, { value: Typed; conditions: Tree[] }>();
  /** Set once the input has spelled the natural logarithm `log`, which may have meant base ten. */
  hasBareLog = false;
  /** The symbols of the input of which `assume` says something. */
  readonly assumedSymbols = new Map<string, Sym>();

  /** `assume` is the caller's text, which the reader applies to everything that it reads. */
  constructor(readonly methods: Methods, readonly assume?: string) {}

  /** Records a step. Nothing is printed unless the caller asks for the steps. */
  step(words: TemplateStringsArray, ...quoted: Quoted[]): void {
    this.#entries.push({ kind: "step", words, quoted });
  }

  /** Records something that the caller must know in order to use the answer. */
  note(words: TemplateStringsArray, ...quoted: Quoted[]): void {
    this.#entries.push({ kind: "note", words, quoted });
  }

  /** Records comparisons that must be true for the answer to hold. They reach every outer answer. */
  require(...conditions: readonly Tree[]): void {
    for (const condition of conditions) this.#entries.push({ kind: "condition", condition });
  }

  /** Records that a method had a part in the answer. */
  credit(method: string): void {
    this.#entries.push({ kind: "method", words: [method], quoted: [] });
  }

  /** Runs a method that may fail, and forgets what it recorded if it does. */
  tentatively<T>(method: () => T | undefined, allowance?: number): T | undefined {
    const mark = this.#entries.length;
    const result = attempt(method, allowance);
    if (result === undefined) this.#entries.length = mark;
    return result;
  }

  /** Runs work whose refusal the caller will catch, and forgets what it recorded if it refuses. */
  allOrNothing<T>(work: () => T): T {
    const mark = this.#entries.length;
    try {
      return work();
    } catch (error) {
      this.#entries.length = mark;
      throw error;
    }
  }

  /** Runs `work` without recording it. `record` adds its entries later, should it be the one used. */
  aside<T>(work: () => T): { value: T; record: () => void } {
    const outer = this.#entries;
    const own: Entry[] = this.#entries = [];
    try {
      const value = work();
      return { value, record: () => own.forEach((entry) => this.#entries.push(entry)) };
    } finally {
      this.#entries = outer;
    }
  }

  /** Runs work that is no part of the working shown. */
  quietly<T>(work: () => T): T {
    return this.aside(work).value;
  }

  /** Runs `work`, and hands back its conditions for the caller to settle or to require again. */
  withConditions<T>(work: () => T): [value: T, conditions: Tree[]] {
    const mark = this.#entries.length;
    const value = work();
    const own = this.#entries.splice(mark);
    for (const entry of own) if (entry.kind !== "condition") this.#entries.push(entry);
    return [value, own.flatMap((entry) => entry.kind === "condition" ? [entry.condition] : [])];
  }

  /** The answer of the first method that has one. `methods` are tried in order, each by its name. */
  firstAnswer<Args extends unknown[], T>(
    methods: Record<string, (context: Context, ...args: Args) => T | undefined>,
    ...args: Args
  ): T | undefined {
    return this.firstChecked<Args, T, T>(methods, (answer) => answer, ...args);
  }

  /** The first answer to pass `check`. One that fails it falls to the next method. */
  firstChecked<Args extends unknown[], T, Checked>(
    methods: Record<string, (context: Context, ...args: Args) => T | undefined>,
    check: (answer: T) => Checked | undefined,
    ...args: Args
  ): Checked | undefined {
    for (const name in methods) {
      const checked = this.tentatively(() => {
        this.credit(name);
        const answer = methods[name](this, ...args);
        return answer === undefined ? undefined : check(answer);
      });
      if (checked !== undefined) return checked;
    }
  }

  integrate(f: Expr, x: Sym): Expr | undefined {
    return this.methods.integrate(this, f, x);
  }

  solve(f: Expr, x: Sym, within?: readonly number[]): { candidates?: Expr[]; turns: Sym } {
    return this.methods.solve(this, f, x, within);
  }

  polynomialRoots(coefficients: Expr[], x: Expr): Expr[] {
    return this.methods.polynomialRoots(this, coefficients, x);
  }

  solveSystem(equations: Expr[], unknowns: Sym[]): ReadonlyMap<string, Expr>[] | undefined {
    return this.methods.solveSystem(this, equations, unknowns);
  }

  limit(e: Expr, approach: Approach): { value?: Expr } {
    return this.methods.limit(this, e, approach);
  }

  resolve(e: Typed): Typed {
    return this.methods.resolve(this, e);
  }

  #written(kind: "step" | "method", print: (e: Tree) => string, most = Infinity): string[] {
    return this.#entries.flatMap((entry) => entry.kind === kind ? [entry] : []).slice(0, most)
      .map(({ words, quoted }) => write(words, quoted, print));
  }

  steps(): string[] {
    const shown = this.#written("step", toPlain, MAX_STEPS)
      .filter((line, i, lines) => line !== lines[i - 1]);
    const rest = this.#entries.filter(({ kind }) => kind === "step").length - MAX_STEPS;
    return rest > 0 ? [...shown, `${rest} further steps are not shown`] : shown;
  }

  credited(): string[] {
    return [...new Set(this.#written("method", toText))];
  }

  conditions(): Tree[] {
    return distinct(
      this.#entries.flatMap((entry) => entry.kind === "condition" ? [entry.condition] : []),
    );
  }

  /** Takes on an inner answer's check, which the outer answer can be no better than. */
  relyOn(verified: Verified): void {
    this.weakest = weakerOf(this.weakest, verified);
  }

  /** The notes, with the conditions among them: each `≠` alone, and all others in one. */
  notes(): string[] {
    const isExclusion = (e: Tree): boolean => e.kind === "relation" && e.operator === "≠";
    const assumed = this.conditions().filter((e) => !isExclusion(e)).map(toStatement);
    const texts = this.#entries.flatMap((entry) => {
      if (entry.kind === "note") return [write(entry.words, entry.quoted, toText)];
      if (entry.kind !== "condition") return [];
      if (isExclusion(entry.condition)) return [toStatement(entry.condition)];
      return [`Assumes ${[...new Set(assumed)].join(", ")}`];
    });
    return [...new Set(texts)];
  }
}
