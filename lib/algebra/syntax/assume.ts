/** Reads `assume`, such as "n positive integer, s > 2" or "E, I real". */
import { ReckonerError } from "../../errors.ts";
import { GREEK } from "../../text/greek.ts";
import { toDouble } from "../canonical/signs.ts";
import { infinitySign, isCall } from "../expression/inspect.ts";
import type { Assumed, Sym, Typed } from "../expression/tree.ts";
import { toStatement } from "../print/text.ts";
import { readName } from "./tokens.ts";

export interface Assumptions {
  /** Each name here is a symbol, whatever else it spells. */
  symbols: Map<string, Assumed>;
  /** The letters that are to be Euler's number and the imaginary unit. */
  constants: Set<string>;
}

const ANY_REAL: Assumed = {
  low: -Infinity,
  high: Infinity,
  includesLow: false,
  includesHigh: false,
};

type Fact = Partial<Assumed>;

const POSITIVE: Fact = { low: 0, includesLow: false };
const NONNEGATIVE: Fact = { low: 0, includesLow: true };

const PROPERTIES: Record<string, Fact> = {
  real: {},
  symbol: {},
  quantity: {},
  positive: POSITIVE,
  negative: { high: 0, includesHigh: false },
  nonnegative: NONNEGATIVE,
  nonpositive: { high: 0, includesHigh: true },
  nonzero: { excluded: [0] },
  integer: { isInteger: true },
  whole: { isInteger: true },
  natural: { ...POSITIVE, isInteger: true },
  even: { isInteger: true, parity: 0 },
  odd: { isInteger: true, parity: 1 },
};
const SETS: Record<string, string> = { Z: "integer", N: "natural", R: "real" };
const FILLER = /^(is|are|an|be|number|both|all|unit)$/;
const ADVICE = 'write such as "n positive integer, s > 2" or "E, I real"';

function merged(name: string, old: Assumed, fact: Fact): Assumed {
  const { low = -Infinity, high = Infinity } = fact;
  const next = { ...old, isInteger: old.isInteger || fact.isInteger };
  if (low > old.low || (low === old.low && !fact.includesLow)) {
    [next.low, next.includesLow] = [low, !!fact.includesLow];
  }
  if (high < old.high || (high === old.high && !fact.includesHigh)) {
    [next.high, next.includesHigh] = [high, !!fact.includesHigh];
  }
  if (next.isInteger && Number.isFinite(next.low)) {
    next.low = next.includesLow ? Math.ceil(next.low) : Math.floor(next.low) + 1;
    next.includesLow = true;
  }
  if (next.isInteger && Number.isFinite(next.high)) {
    next.high = next.includesHigh ? Math.floor(next.high) : Math.ceil(next.high) - 1;
    next.includesHigh = true;
  }
  const isEmpty = next.low > next.high ||
    (next.low === next.high && !(next.includesLow && next.includesHigh));
  if (isEmpty || (old.parity ?? fact.parity) !== (fact.parity ?? old.parity)) {
    throw new ReckonerError(`No value of ${name} meets all that is assumed of it`);
  }
  return {
    ...next,
    parity: old.parity ?? fact.parity,
    excluded: [...old.excluded ?? [], ...fact.excluded ?? []],
    exceeds: [...new Set([...old.exceeds ?? [], ...fact.exceeds ?? []])],
  };
}

/** What one comparison says, and of which symbol. */
function factOf(e: Typed): [name: string, fact: Fact] {
  const [left, right] = e.args;
  const operator = e.kind === "relation" ? e.operator : "=";
  const [small, large] = /[<≤]/.test(operator) ? [left, right] : [right, left];
  const isIncluded = /[≤≥]/.test(operator);
  const valueOf = (side: Typed): number => infinitySign(side) * Infinity || toDouble(side);
  if (operator === "≠" && left.kind === "symbol" && !Number.isNaN(valueOf(right))) {
    return [left.name, { excluded: [valueOf(right)] }];
  }
  if (/[<≤>≥]/.test(operator)) {
    if (large.kind === "symbol" && !Number.isNaN(valueOf(small))) {
      return [large.name, { low: valueOf(small), includesLow: isIncluded }];
    }
    if (small.kind === "symbol" && !Number.isNaN(valueOf(large))) {
      return [small.name, { high: valueOf(large), includesHigh: isIncluded }];
    }
    if (small.kind === "symbol" && large.kind === "symbol" && !isIncluded) {
      return [large.name, { exceeds: [small.name] }];
    }
    const [inner] = small.args;
    if (isCall(small, "Abs") && inner.kind === "symbol" && valueOf(large) > 0) {
      const high = valueOf(large);
      return [inner.name, { low: -high, high, includesLow: isIncluded, includesHigh: isIncluded }];
    }
  }
  throw new ReckonerError(
    `Cannot assume ${
      toStatement(e)
    }: a symbol may be bounded by a number, or exceed another symbol`,
  );
}

/** A smaller symbol's lower bound is a larger one's too, and so on along a chain. */
function followOrder(
  symbols: Map<string, Assumed>,
  learn: (name: string, fact: Fact) => void,
): void {
  for (let round = 0; round < symbols.size; round++) {
    for (const [name, { exceeds = [], high }] of symbols) {
      for (const smaller of exceeds) {
        if (smaller === name) throw new ReckonerError(`${name} cannot exceed itself`);
        learn(smaller, { high });
        learn(name, { low: symbols.get(smaller)?.low, exceeds: symbols.get(smaller)?.exceeds });
      }
    }
  }
}

function clausesOf(text: string): string[] {
  const plain = text.replace(/\bnon[- ](?=[a-z])/gi, "non")
    .replace(
      /(?:∈|\bin\b|\\in)\s*(?:\\mathbb\{)?([ZNRℤℕℝ])\b\}?|∈\s*([ℤℕℝ])/g,
      (_, one, other) => ` ${SETS[(one ?? other).normalize("NFKC")]}`,
    );
  return plain.split(/(?:[,;\n]|\band\b)(?![^([]*[)\]])/).map((part) => part.trim()).filter(
    Boolean,
  );
}

/** `parse` reads one comparison, with the given names as symbols. */
export function readAssumptions(text: string, parse: (clause: string) => Typed): Assumptions {
  const { symbols, constants }: Assumptions = { symbols: new Map(), constants: new Set() };
  const learn = (name: string, fact: Fact): void =>
    void symbols.set(name, merged(name, symbols.get(name) ?? ANY_REAL, fact));
  // In "a, b > 0" the lone a shares what is said of b.
  let waiting: string[] = [];
  for (const clause of clausesOf(text)) {
    if (/[<>≤≥≠=∈]|\bin\b|\\[lgn]e/.test(clause)) {
      const statement = parse(clause);
      const isChain = statement.kind === "logic" && statement.operator === "and";
      for (const [name, fact] of (isChain ? statement.args : [statement]).map(factOf)) {
        for (const own of [name, ...waiting]) learn(own, fact);
      }
      waiting = [];
      continue;
    }
    const words = clause.replace(/\b(is|be) a\b/, " ").split(/\s+/);
    const singular = words.map((word) => word.toLowerCase().replace(/(?<=\w\w)s$/, ""));
    const isConstant = singular.some((word) => /^(constant|imaginary|euler'?)$/.test(word));
    const facts = singular.flatMap((word) =>
      Object.hasOwn(PROPERTIES, word) ? [PROPERTIES[word]] : []
    );
    const names = words.filter((_, i) =>
      !Object.hasOwn(PROPERTIES, singular[i]) && !FILLER.test(singular[i]) &&
      !/^(constant|imaginary|euler'?)$/.test(singular[i])
    );
    const isLone = names.length === 1 && words.length === 1;
    if (names.length > 1 && names.some((name) => name.length > 2 && !GREEK.has(name))) {
      throw new ReckonerError(`Cannot read "${clause.slice(0, 100)}": ${ADVICE}`);
    }
    const subjects = names.length > 0 ? names.map(readName) : [...symbols.keys()].slice(-1);
    waiting.push(...subjects);
    if (isLone) continue;
    if (waiting.length === 0 || (facts.length === 0 && !isConstant)) {
      throw new ReckonerError(`Cannot read "${clause.slice(0, 100)}": ${ADVICE}`);
    }
    for (const name of waiting) {
      if (isConstant && /^[EIe]$/.test(name)) constants.add(name);
      else if (singular.includes("imaginary")) throw new ReckonerError("Only I can be imaginary");
      else for (const fact of [{}, ...facts]) learn(name, fact);
    }
    waiting = [];
  }
  if (waiting.length > 0) throw new ReckonerError(`Nothing is said of ${waiting}: ${ADVICE}`);
  followOrder(symbols, learn);
  return { symbols, constants };
}

/** What is assumed of a symbol, in words. */
export function describeAssumed({ name, assumed = ANY_REAL }: Sym): string {
  const { low, high, includesLow, includesHigh, isInteger, parity, excluded = [], exceeds = [] } =
    assumed;
  const kind = parity === undefined ? isInteger ? "an integer" : "real" : parity ? "odd" : "even";
  const facts = [
    ...low > -Infinity ? [`${includesLow ? "≥" : ">"} ${low}`] : [],
    ...high < Infinity ? [`${includesHigh ? "≤" : "<"} ${high}`] : [],
    ...excluded.map((value) => `≠ ${value}`),
    ...exceeds.map((smaller) => `> ${smaller}`),
  ].map((fact) => `${name} ${fact}`);
  return [...kind === "real" && facts.length > 0 ? [] : [`${name} is ${kind}`], ...facts].join(
    ", ",
  );
}
