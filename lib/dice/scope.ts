import { constantOf } from "./arithmetic.ts";
import { MAX_LABEL, MAX_TERMS } from "./limits.ts";
import { constant } from "./nodes.ts";
import { NAME } from "./name_patterns.ts";
import type { Scanner } from "./scanner.ts";
import type { Binding, Definition, Node, Routine } from "./tree.ts";

const KEYWORDS = new Set("if then else and or not true false".split(" "));
const NO_NAMES: ReadonlySet<string> = new Set();
const READS_AS_DICE = /^d(\d|f|d\d)/;

/** `name =` or `name(a, b) =`. */
export const DEFINITION = new RegExp(
  String.raw`(${NAME.source}) *(?:\(([\p{L}\p{M}\p{N}_,\s]*)\) *)?=(?!=)`,
  "uy",
);
const DEFINITIONS = new RegExp(String.raw`(?:^|[;,({\n]) *${DEFINITION.source}`, "gu");

export function isName(text: string): boolean {
  NAME.lastIndex = 0;
  return NAME.exec(text)?.[0] === text && !KEYWORDS.has(text) && !READS_AS_DICE.test(text);
}

/** Every name that a text seems to define. Any other word in it is read as dice or refused. */
export function declaredIn(text: string): string[] {
  if (!text.includes("=")) return [];
  return [...text.matchAll(DEFINITIONS)]
    .filter(([, name, list]) => isName(name) && !(name === "d" && list !== undefined))
    .flatMap(([, name, list = ""]) => [name, ...list.split(",").map((one) => one.trim())])
    .filter(isName).map((name) => name.normalize());
}

class Tables {
  readonly routines = new Map<string, Routine>();
  /** The program's own names first, then those of each function or block that is open. */
  readonly levels: Map<string, Binding | Definition>[] = [new Map()];
  /** What a function uses before it is defined, placed at its first use. */
  readonly awaited = new Map<string, Definition>();
  readonly awaitedRoutines = new Map<string, Routine>();
  readonly unused = new Set<Binding>();
}

/** The names in force at the parser's place. They are kept in lower case. */
export class Scope {
  #made?: Tables;
  #defined = 0;
  #inRoutine = false;

  constructor(readonly scanner: Scanner, readonly declared: ReadonlySet<string> = NO_NAMES) {}

  /** Made at the first name, since making them would add a tenth to the time of a plain roll. */
  get #tables(): Tables {
    return this.#made ??= new Tables();
  }

  get routines(): Routine[] {
    return this.#made ? [...this.#made.routines.values()] : [];
  }

  hasRoutine(name: string): boolean {
    return this.#tables.routines.has(name);
  }

  /** The declared name that begins at a place. */
  nameAt(at: number): string | undefined {
    if (this.declared.size === 0) return undefined;
    const { text } = this.scanner;
    NAME.lastIndex = at;
    const name = NAME.exec(text)?.[0];
    if (name === undefined || (name === "d" && /[%({]/.test(text[at + 1] ?? ""))) return undefined;
    return this.declared.has(name.normalize()) ? name : undefined;
  }

  find(name: string): Binding | Definition | undefined {
    const key = name.normalize();
    return this.#tables.levels.findLast((level) => level.has(key))?.get(key);
  }

  holdsNumber(name: string): boolean {
    const binding = this.find(name);
    return binding !== undefined && "node" in binding && constantOf(binding.node) !== undefined;
  }

  isUsed(binding: Binding): boolean {
    return !this.#tables.unused.has(binding);
  }

  /** What a name stands for here: its value if that needs no dice, or else a reading of it. */
  use(name: string, start: number): Node {
    const written = this.scanner.typed(start, start + name.length);
    const binding = this.find(name);
    if (!binding) return { kind: "name", start, binding: this.#await(name, written, start) };
    this.#tables.unused.delete(binding);
    const value = "node" in binding ? constantOf(binding.node) : undefined;
    return value === undefined
      ? { kind: "name", start, binding }
      : { kind: "constant", start, value, written, isNamed: true };
  }

  #await(name: string, written: string, start: number): Definition {
    const key = name.normalize();
    if (this.#tables.routines.has(key)) {
      this.scanner.fail(`"${written}" is a function`, `call it, as in ${written}()`, start);
    }
    if (!this.#inRoutine) this.#refuseUndefined({ name: written, start });
    const awaited = this.#tables.awaited.get(key) ?? { name: written, start, node: constant(0) };
    this.#tables.awaited.set(key, awaited);
    return awaited;
  }

  #refuseUndefined({ name, start }: Binding): never {
    const advice =
      `define it first, as in ${name} = d20; a block or function keeps its names to itself`;
    this.scanner.fail(`"${name}" is not defined`, advice, start);
  }

  /** The function of a name. It may be defined further on. */
  useRoutine(name: string, start: number): Routine {
    const key = name.normalize();
    const routine = this.#tables.routines.get(key) ?? this.#tables.awaitedRoutines.get(key) ??
      this.#newRoutine(name, start);
    if (!this.#tables.routines.has(key)) this.#tables.awaitedRoutines.set(key, routine);
    return routine;
  }

  #newRoutine(name: string, start: number): Routine {
    const written = this.scanner.typed(start, start + name.length);
    return { name: written, start, parameters: [], body: constant(0), isRecursive: false };
  }

  #checkNew(key: string, { name, start }: Binding): void {
    const { scanner } = this;
    const taken = this.#tables.levels.at(-1)?.get(key) ??
      (this.#tables.levels.length === 1 ? this.#tables.routines.get(key) : undefined);
    if (taken && taken.start < 0) {
      scanner.fail(`"${name}" is also given as a variable`, "remove one of the two", start);
    }
    if (taken) {
      scanner.fail(`"${name}" is defined twice`, "use a new name, or == to compare", start);
    }
    if (name.length > MAX_LABEL) {
      scanner.fail("The name is too long", `the limit is ${MAX_LABEL} characters`, start);
    }
    if (++this.#defined > MAX_TERMS) {
      scanner.fail("Too many names", `the limit is ${MAX_TERMS}`, start);
    }
  }

  /** Puts a name in force, and gives the object that its uses refer to. */
  define<Named extends Binding | Definition>(name: string, given: Named): Named {
    const key = name.normalize();
    this.#checkNew(key, given);
    const awaited = this.#tables.levels.length === 1 && this.#tables.awaited.get(key);
    if (awaited) this.#tables.awaited.delete(key);
    else this.#tables.unused.add(given);
    const binding = awaited ? Object.assign(awaited, given) : given;
    this.#tables.levels.at(-1)?.set(key, binding);
    return binding;
  }

  /** Defines a function. `readRest` reads its parameters and body, in a scope of their own. */
  defineRoutine(name: string, start: number, readRest: (routine: Routine) => void): void {
    const key = name.normalize();
    const routine = this.#tables.awaitedRoutines.get(key) ?? this.#newRoutine(name, start);
    routine.start = start;
    this.#checkNew(key, routine);
    this.#tables.awaitedRoutines.delete(key);
    this.#tables.routines.set(key, routine);
    this.#inRoutine = true;
    this.within(() => readRest(routine));
    this.#inRoutine = false;
  }

  within<Result>(read: () => Result): Result {
    this.#tables.levels.push(new Map());
    const result = read();
    this.#tables.levels.pop();
    return result;
  }

  /** Refuses a name that was used and never defined, or typed and never used. */
  finish(): void {
    if (!this.#made) return;
    for (const binding of this.#tables.awaited.values()) this.#refuseUndefined(binding);
    for (const { name, start } of this.#tables.awaitedRoutines.values()) {
      const advice = `define it, as in ${name}(n) = d6 + n, or multiply with *`;
      this.scanner.fail(`"${name}" is not a function`, advice, start);
    }
    for (const { name, start } of this.#tables.unused) {
      if (start < 0) continue;
      const advice = `use it or remove it; for a result with a name write ${name}: 1d20`;
      this.scanner.fail(`"${name}" is defined and never used`, advice, start);
    }
  }
}
