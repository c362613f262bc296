/** The names that have a meaning, with the other spellings of each. */
import { constant, type ConstantName, sym, type Typed } from "../expression/tree.ts";
import { FUNCTIONS } from "../functions/mod.ts";

/** SymPy's spellings of nodes that are not functions, each with its least and most arguments. */
export const STRUCTURES: ReadonlyMap<string, readonly [least: number, most: number]> = new Map([
  ["Pow", [2, 3]],
  ["Rational", [1, 2]],
  ["Eq", [2, 2]],
  ["Ne", [2, 2]],
  ["And", [1, Infinity]],
  ["Or", [1, Infinity]],
  ["Lambda", [2, 2]],
  ["RootSum", [2, 2]],
  ["Piecewise", [1, Infinity]],
]);

const SPELLINGS = new Map<string, string>([
  ...[...STRUCTURES.keys()].map((name) => [name.toLowerCase(), name] as const),
  ...FUNCTIONS.flatMap(({ name, spellings = [] }) =>
    [name.toLowerCase(), ...spellings].map((spelling) => [spelling, name] as const)
  ),
]);

const ALSO_SYMBOLS = new Set([
  ...["lambda", "eq", "ne", "pow"],
  ...FUNCTIONS.flatMap(({ alsoSymbols = [] }) => alsoSymbols),
]);

export const FUNCTION_NAMES: readonly string[] = [...new Set(SPELLINGS.values())];

/** The function that `typed` spells, in any letter case. */
export function functionNamed(typed: string): string | undefined {
  if (typed === "and" || typed === "or") return undefined;
  const lower = typed.toLowerCase();
  return SPELLINGS.get(lower) ??
    SPELLINGS.get(lower.replace(/^arc?(?=sin|cos|tan|cot|sec|csc)/, "a"));
}

/** The function that a name such as `J0` or `J_1` spells, and its subscript. */
export function subscriptedFunction(typed: string): [name: string, order: bigint] | undefined {
  const [, own, order] = /^([A-Za-z]+)_?(\d+)$/.exec(typed) ?? [];
  const record = own && FUNCTIONS.find(({ letter }) => letter === own);
  return record ? [record.name, BigInt(order)] : undefined;
}

export function needsBrackets(typed: string): boolean {
  return ALSO_SYMBOLS.has(typed.toLowerCase());
}

export function constantNamed(typed: string): ConstantName | undefined {
  if (/^pi$/i.test(typed)) return "pi";
  if (/^(oo|inf|infty|infinity)$/i.test(typed)) return "oo";
  if (typed === "e" || typed === "E") return "E";
  return typed === "I" || typed === "EulerGamma" ? typed : undefined;
}

/** A constant or a symbol. `E` and `I` stay symbols until the whole input shows what they are. */
export function leafNamed(typed: string): Typed {
  const known = typed === "E" || typed === "I" ? undefined : constantNamed(typed);
  return known ? constant(known) : sym(typed);
}

/** Words of a question, which would otherwise pass for symbols and be multiplied in. */
const PROSE = new Set(
  ("solve simplify expand factorise factorize evaluate calculate compute find integrate " +
    "integral differentiate derivative lim what is if of or to and for from the when where with " +
    "wrt plus minus times over divided squared cubed equals not otherwise percent modulo given " +
    "such that then than into per let nan undefined").split(" "),
);

export function isProse(typed: string): boolean {
  // Two capitals, as in IF, are more likely quantities.
  return PROSE.has(typed.length > 2 ? typed.toLowerCase() : typed);
}
