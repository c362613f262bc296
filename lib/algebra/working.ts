/** The steps and notes of the job in hand, written by the methods as they work. */
import { attempt } from "../numerics/budget.ts";
import { toPlain, toText } from "./print/text.ts";
import type { Expr } from "./tree/expr.ts";

/** What a step can quote. A list is shown with commas. */
export type Quoted = Expr | readonly Expr[] | string | number;

interface Entry {
  kind: "step" | "note" | "method";
  words: readonly string[];
  quoted: Quoted[];
}

const MAX_STEPS = 300;

let entries: Entry[] = [];

export function clearWorking(): void {
  entries = [];
}

/** Records a step. Nothing is printed unless the caller asks for the steps. */
export function step(words: TemplateStringsArray, ...quoted: Quoted[]): void {
  entries.push({ kind: "step", words, quoted });
}

/** Records something that the caller must know in order to use the answer. */
export function note(words: TemplateStringsArray, ...quoted: Quoted[]): void {
  entries.push({ kind: "note", words, quoted });
}

/** Records that a method had a part in the answer. */
export function credit(method: string): void {
  entries.push({ kind: "method", words: [method], quoted: [] });
}

/** Runs a method that may fail, and forgets what it recorded if it does. */
export function tentatively<T>(method: () => T | undefined, allowance?: number): T | undefined {
  const mark = entries.length;
  const result = attempt(method, allowance);
  if (result === undefined) entries.length = mark;
  return result;
}

/** Runs `work` without recording it. `record` adds its entries later, should it be the one used. */
export function aside<T>(work: () => T): { value: T; record: () => void } {
  const outer = entries;
  const own: Entry[] = entries = [];
  try {
    return { value: work(), record: () => entries = entries.concat(own) };
  } finally {
    entries = outer;
  }
}

/** Runs work that is no part of the working shown. */
export function quietly<T>(work: () => T): T {
  return aside(work).value;
}

/** The answer of the first method that has one. `methods` are tried in order, each by its name. */
export function firstAnswer<Args extends unknown[], T>(
  methods: Record<string, (...args: Args) => T | undefined>,
  ...args: Args
): T | undefined {
  for (const name in methods) {
    const answer = tentatively(() => {
      credit(name);
      return methods[name](...args);
    });
    if (answer !== undefined) return answer;
  }
}

function write({ words, quoted }: Entry, print: (e: Expr) => string): string {
  const show = (item: Quoted): string =>
    typeof item !== "object"
      ? `${item}`
      : "kind" in item
      ? print(item)
      : item.map(print).join(", ");
  return words.map((text, i) => text + (i < quoted.length ? show(quoted[i]) : "")).join("");
}

export function recordedSteps(): string[] {
  const steps = entries.filter(({ kind }) => kind === "step");
  const shown = steps.slice(0, MAX_STEPS).map((entry) => write(entry, toPlain))
    .filter((line, i, lines) => line !== lines[i - 1]);
  const rest = steps.length - MAX_STEPS;
  return rest > 0 ? [...shown, `${rest} further steps are not shown`] : shown;
}

export function recorded(kind: "note" | "method"): string[] {
  const chosen = entries.filter((entry) => entry.kind === kind);
  return [...new Set(chosen.map((entry) => write(entry, toText)))];
}

/** The first answer to pass `check`. One that fails it falls to the next method. */
export function firstChecked<Args extends unknown[], T, Checked>(
  methods: Record<string, (...args: Args) => T | undefined>,
  check: (answer: T) => Checked | undefined,
  ...args: Args
): Checked | undefined {
  const checked = Object.entries(methods).map(([name, method]) => [name, () => {
    const answer = method(...args);
    return answer === undefined ? undefined : check(answer);
  }]);
  return firstAnswer<[], Checked>(Object.fromEntries(checked));
}
