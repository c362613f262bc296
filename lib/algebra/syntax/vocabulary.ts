/** The allow-list of functions and constants, with the other spellings of each. */
import type { ConstantName } from "../tree/expr.ts";

type Arity = readonly [least: number, most: number];

const BY_ARITY: [Arity, string][] = [
  [
    [1, 1],
    "sin cos tan cot sec csc asin acos atan acot asec acsc sinh cosh tanh coth sech csch asinh " +
    "acosh atanh acoth asech acsch exp sqrt cbrt log10 log2 Abs sign re im arg conjugate floor " +
    "ceiling trunc radians degrees factorial gamma zeta isprime erf erfc erfi fresnels fresnelc " +
    "Ei li Si Ci Shi Chi",
  ],
  [[1, 2], "log round LambertW Rational"],
  [[2, 2], "atan2 root Mod binomial permutations polygamma polylog Pow Eq Lambda RootSum"],
  [[1, Infinity], "gcd lcm Min Max hypot sum mean median variance pvariance stdev pstdev"],
];

export const ARITY: ReadonlyMap<string, Arity> = new Map(
  BY_ARITY.flatMap(([arity, names]) => names.split(" ").map((name) => [name, arity] as const)),
);

const OTHER_SPELLINGS = "ln:log lg:log10 sgn:sign signum:sign ceil:ceiling conj:conjugate " +
  "cosec:csc tg:tan cotan:cot fact:factorial choose:binomial comb:binomial ncr:binomial " +
  "npr:permutations perm:permutations gcf:gcd hcf:gcd average:mean avg:mean var:variance " +
  "std:stdev stddev:stdev pstd:pstdev stdevp:pstdev pvar:pvariance nthroot:root arctan2:atan2 " +
  "is_prime:isprime productlog:LambertW";

const SPELLINGS = new Map<string, string>([
  ...[...ARITY.keys()].map((name) => [name.toLowerCase(), name] as const),
  ...OTHER_SPELLINGS.split(" ").map((pair) => pair.split(":") as [string, string]),
]);

/** Names that are as often a quantity as a function, and so are functions only before a bracket. */
const ALSO_SYMBOLS = new Set(
  ("gamma zeta lambda chi re im arg ei li si ci shi eq min max sum mean median variance var avg " +
    "average std root mod degrees radians tg lg pow fact").split(" "),
);

/** The function that `typed` spells, in any letter case. */
export function functionNamed(typed: string): string | undefined {
  const lower = typed.toLowerCase();
  return SPELLINGS.get(lower) ??
    SPELLINGS.get(lower.replace(/^arc?(?=sin|cos|tan|cot|sec|csc)/, "a"));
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

/** Words of a question, which would otherwise pass for symbols and be multiplied in. */
const PROSE = new Set(
  ("solve simplify expand factorise factorize evaluate calculate compute find integrate " +
    "integral differentiate derivative lim what is if of or to and for from the when where with " +
    "wrt plus minus times over divided squared cubed equals").split(" "),
);

export function isProse(typed: string): boolean {
  // Two capitals, as in IF, are more likely quantities.
  return PROSE.has(typed.length > 2 ? typed.toLowerCase() : typed);
}
