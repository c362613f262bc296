/** Reads the range of a sum or a product, and says where its terms have no value. */
import { ReckonerError } from "../../../errors.ts";
import { abs } from "../../../numbers/integers.ts";
import { attempt, TooLarge } from "../../../numerics/budget.ts";
import { canonical } from "../../canonical/substitute.ts";
import type { Accumulation } from "../../check/sums.ts";
import type { Context } from "../../context.ts";
import {
  hasNumericRoot,
  infinitySign,
  integerOf,
  isCall,
  isRadical,
  isScalar,
  rationalOf,
  same,
} from "../../expression/inspect.ts";
import {
  type Applied,
  applied,
  E,
  type Expr,
  I,
  list,
  type Nested,
  nested,
  num,
  relation,
  type Sym,
  sym,
  type Tree,
  type Typed,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import type { Verified } from "../../expression/verified.ts";
import {
  freshSymbol,
  isConstant,
  mentions,
  rewriteVerbatim,
  some,
  substituteVerbatim,
  symbolsOf,
  withArgs,
} from "../../expression/walk.ts";
import { FORM_ALLOWANCE } from "../../limits.ts";
import { factored } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import { termRatio, wholePoles } from "../../sums/terms.ts";
import { type Answer, approximation, withDecimals } from "../answer.ts";
import { resolvedBetween } from "../bound_variable.ts";
import { type Phrase, phraseOf, related } from "../phrases.ts";
import { withValuesPutIn } from "../values.ts";
import { requirePlace, requireSymbol, requireValue } from "../variables.ts";

export function nameOfKind({ isProduct }: Accumulation): string {
  return isProduct ? "product" : "sum";
}

export function callOf({ isProduct, term, k, from, to }: Accumulation): Nested<"typed"> {
  return nested(isProduct ? "Product" : "Sum", [term, list([k, from, to], "tuple")]);
}

function boundOf(context: Context, given: Typed, name: string): Typed {
  const bound = canonical(requirePlace(context.resolve(given)));
  const isFractional = some(
    bound,
    (part) => isRadical(part) || rationalOf(part)?.isInteger === false,
  );
  if (isFractional && !isCall(bound, "floor", "ceiling")) {
    context.note`For whole values of ${bound}`;
  }
  if (!isConstant(bound) || infinitySign(bound) || rationalOf(bound)?.isInteger) {
    return asGiven(bound);
  }
  throw new ReckonerError(
    `The bounds of ${name} must be whole numbers, symbols or oo, not ${toText(given)}`,
  );
}

/** The symbols whose subscript holds the index, as `a_k` and `x_ij` do, each as a function of it. */
export function sequencesIn(term: Typed, index: Sym): Map<string, Applied<"typed">> {
  return new Map(
    symbolsOf(term).flatMap(({ name }): [string, Applied<"typed">][] => {
      const [, stem, subscript = ""] = /^(\w+?)_(\w+)$/.exec(name) ?? [];
      const parts = subscript === index.name
        ? [subscript]
        : subscript.length === 2
        ? [...subscript]
        : [];
      if (!parts.includes(index.name)) return [];
      const args = parts.map((part) => /\d/.test(part) ? num(Number(part)) : sym(part));
      // In a_2k the two are a product, and in x_ij or x_1j they may as well be two places.
      return [[
        name,
        applied<"typed">(stem, /^[2-9]/.test(subscript) ? [verbatim.mul(...args)] : args),
      ]];
    }),
  );
}

/** A term of a sequence that was written with a subscript, with one again. */
function withSubscripts(e: Typed, { subscripted = [] }: Accumulation): Typed {
  if (subscripted.length === 0) return e;
  return rewriteVerbatim<"typed">(e, (part) => {
    if (part.kind !== "applied" || !subscripted.includes(part.name)) return undefined;
    const places = part.args.map((arg) => integerOf(canonical(arg)) ?? -1);
    return places.some((place) => place < 0)
      ? undefined
      : sym(`${part.name}_${places.join(places.some((place) => place > 9) ? "_" : "")}`);
  });
}

/** The outermost range, which stands last. Its term still holds its operations, and any inner ranges. */
export function accumulationOf(context: Context, { name, args }: Nested<"typed">): Accumulation {
  const [body, ...rest] = args;
  const isEquated = rest.length === 2 && rest[0].kind === "relation" && rest[0].operator === "=";
  const ranges = rest.every(isScalar)
    ? [list(rest)]
    : isEquated
    ? [list([...rest[0].args, rest[1]])]
    : rest;
  const outer = ranges[ranges.length - 1];
  if (ranges.some((range) => range.kind !== "list" || range.args.length !== 3)) {
    throw new ReckonerError(`${name} takes a term and a range, as in ${name}(k^2, (k, 1, n))`);
  }
  const index = outer.args[0];
  const isImaginary = same(index, I) || same(index, E);
  const own = requireSymbol(index, isImaginary ? `The index of ${name}` : name);
  const [from, to] = outer.args.slice(1).map((bound) => boundOf(context, bound, name));
  const inner = ranges.length > 1 ? nested(name, [body, ...ranges.slice(0, -1)]) : body;
  // In Sum(n, (n, 1, n)) the index is another n than the bound.
  const k = mentions(list([from, to]), own)
    ? freshSymbol(["k", "j"], [inner, from, to])
    : sym(own.name);
  const sequences = sequencesIn(inner, own);
  const term = substituteVerbatim(substituteVerbatim(inner, sequences), new Map([[own.name, k]]));
  if (!mentions(term, k) && symbolsOf(term).length > 0) {
    context.note`The term has no ${own}, so all terms are the same`;
  }
  const subscripted = [...sequences.values()].map((e) => e.name);
  return { isProduct: name === "Product", term, k, from, to, subscripted };
}

/** The problem with the operations in its term carried out for every index at once. */
export function withTermResolved(context: Context, problem: Accumulation): Accumulation {
  const { term, k, from, to } = problem;
  return { ...problem, term: requireValue(resolvedBetween(context, term, k, [from, to], true)) };
}

/** The term in canonical form, using that the index is whole and within its range. */
export function canonicalTerm({ term, k, from, to }: Accumulation): Expr {
  const [low, high] = [integerOf(from) ?? -Infinity, integerOf(to) ?? Infinity];
  const whole = sym(k.name, false, {
    low,
    high,
    includesLow: low > -Infinity,
    includesHigh: high < Infinity,
    isInteger: true,
  });
  const inRange = canonical(substituteVerbatim(term, new Map([[k.name, whole]])));
  const plain = (e: Tree): Tree =>
    e.kind === "symbol" && e.name === k.name
      ? k
      : e.args.length
      ? withArgs(e, e.args.map(plain))
      : e;
  const f = canonical(plain(inRange));
  // In 1/(a·r^k − b·r^k) the power shows only once it is factored out.
  const joined = termRatio(f, k) ? undefined : attempt(() => factored(f), FORM_ALLOWANCE);
  return joined && termRatio(joined, k) ? joined : f;
}

export function undefinedTerm(k: Sym, index: bigint, why: string): ReckonerError {
  return new ReckonerError(`The term has no value at ${k.name} = ${index}: ${why}`);
}

/** The term at one index, with its operations carried out. */
export function writtenTerm(context: Context, problem: Accumulation, index: bigint): Typed {
  const { term, k } = problem;
  try {
    const written = context.resolve(
      withValuesPutIn(context, term, new Map([[k.name, num(index)]])),
    );
    canonical(written);
    return withSubscripts(written, problem);
  } catch (error) {
    const isAboutTerm = error instanceof ReckonerError && !(error instanceof TooLarge);
    throw isAboutTerm ? undefinedTerm(k, index, error.message) : error;
  }
}

/** The first terms are worked out, as logarithms and factorials most often fail there. */
const FIRST_TERMS_TRIED = 4n;

/** Refuses a range that surely holds a pole, and requires of any other that it holds none. */
export function requireTerms(context: Context, problem: Accumulation): void {
  const { term, k, from, to } = problem;
  const [first, last] = [from, to].map((end) => rationalOf(end)?.numerator);
  for (
    let i = 0n;
    first !== undefined && i < FIRST_TERMS_TRIED && (i === 0n || isConstant(to));
    i++
  ) {
    if (abs(first) < 1000n) context.quietly(() => writtenTerm(context, problem, first + i));
  }
  const poles = wholePoles(term, k).sort((a, b) => a < b ? -1 : 1);
  for (const pole of isConstant(from) ? poles : poles.slice(-1)) {
    if ((first !== undefined && pole < first) || (last !== undefined && pole > last)) continue;
    if (isConstant(from) && isConstant(to)) {
      throw undefinedTerm(k, pole, "it divides by zero there");
    }
    context.require(
      isConstant(from) ? relation("<", to, num(pole)) : relation(">", from, num(pole)),
    );
  }
}

export function sumAnswer(
  problem: Accumulation,
  value: Tree,
  verified: Verified,
  evidence: string,
): Answer {
  const statement = (): Phrase =>
    related(
      phraseOf(callOf(problem)),
      hasNumericRoot(value) ? "≈" : "=",
      phraseOf(withDecimals(value)),
    );
  return { value, verified, evidence, ...approximation(value), statement };
}
