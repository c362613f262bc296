/** Checks the solutions of congruences: each is put back, and they are counted in another way. */
import { abs, gcd, lcm } from "../../numbers/integers.ts";
import { modulo } from "../../numbers/primes.ts";
import { refine, Undefined } from "../../numerics/ball.ts";
import { spend } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { requireWhole } from "../../numerics/whole.ts";
import { allDefined } from "../all_of.ts";
import { evaluate } from "../expression/evaluate.ts";
import { literalOf } from "../expression/inspect.ts";
import type { Sym, Tree, Typed } from "../expression/tree.ts";
import { mentions } from "../expression/walk.ts";
import { type Factors, isFactorization } from "./whole_numbers.ts";

/** `gap` is a multiple of `modulus`. */
export interface Congruence {
  gap: Typed;
  modulus: bigint;
}

/** What arithmetic a tree is worked out in. */
interface Arithmetic<T> {
  whole(n: bigint): T;
  symbol(name: string): T;
  plus(a: T, b: T): T;
  times(a: T, b: T): T;
}

/** A fraction or a negative power stands for an inverse, which must exist. */
function inverseOf(n: bigint, m: bigint): bigint {
  if (m === 1n) return 0n;
  const unit = modulo(n, m);
  if (unit === 0n) throw new Undefined(`${n} has no inverse`);
  return (1n + m * (unit - inverseOf(m, unit))) / unit % m;
}

function workedIn<T>(e: Tree, use: Arithmetic<T>, m: bigint, exponentOf: (e: Tree) => bigint): T {
  spend();
  const literal = literalOf(e);
  if (literal) return use.whole(literal.numerator * inverseOf(literal.denominator, m));
  if (e.kind === "symbol") return use.symbol(e.name);
  const parts = (e.kind === "pow" ? [e.args[0]] : e.args).map((arg) =>
    workedIn(arg, use, m, exponentOf)
  );
  if (e.kind === "add" || e.kind === "mul") {
    return parts.reduce(e.kind === "add" ? use.plus : use.times);
  }
  if (e.kind !== "pow") throw new Undefined("A congruence takes sums, products and powers");
  const n = exponentOf(e.args[1]);
  const base = n >= 0n ? parts[0] : use.whole(inverseOf(residueOf(e.args[0], new Map(), m), m));
  return [...abs(n).toString(2)].reduce(
    (so, bit) => use.times(use.times(so, so), bit === "1" ? base : use.whole(1n)),
    use.whole(1n),
  );
}

export type WholePoint = ReadonlyMap<string, bigint>;

function exponentAt(e: Tree, values: WholePoint): bigint {
  const point = new Map([...values].map(([name, n]) => [name, C.integer(n)]));
  const literal = literalOf(e);
  const whole = literal?.isInteger
    ? literal.numerator
    : refine(256, 1 << 17, () => requireWhole(evaluate(e, point)));
  if (whole === undefined) throw new Undefined("An exponent must be a whole number");
  return whole;
}

export function residueOf(e: Tree, values: WholePoint, m: bigint): bigint {
  const symbol = (name: string): bigint => {
    const value = values.get(name);
    if (value === undefined) throw new Undefined(`${name} has no value`);
    return modulo(value, m);
  };
  const use: Arithmetic<bigint> = {
    whole: (n) => modulo(n, m),
    symbol,
    plus: (a, b) => (a + b) % m,
    times: (a, b) => a * b % m,
  };
  return workedIn(e, use, m, (exponent) => exponentAt(exponent, values));
}

export function solvesAll(congruences: readonly Congruence[], values: WholePoint): boolean {
  return congruences.every(({ gap, modulus }) => residueOf(gap, values, modulus) === 0n);
}

/** Polynomials modulo a prime, lowest power first, with no leading zero. */
function polynomialsModulo(
  p: bigint,
): Arithmetic<bigint[]> & { rest(a: bigint[], b: bigint[]): bigint[] } {
  const trimmed = (a: bigint[]): bigint[] => {
    const reduced = a.map((c) => modulo(c, p));
    return reduced.slice(0, reduced.findLastIndex(Boolean) + 1);
  };
  return {
    whole: (n) => trimmed([n]),
    symbol: () => [0n, 1n],
    plus: (a, b) =>
      trimmed((a.length > b.length ? a : b).map((_, i) => (a[i] ?? 0n) + (b[i] ?? 0n))),
    times: (a, b) => {
      spend(a.length * b.length / 4);
      return trimmed(
        [...a, ...b].map((_, n) => a.reduce((so, c, i) => so + c * (b[n - i] ?? 0n), 0n)),
      );
    },
    rest: (a, b) => {
      const unit = inverseOf(b[b.length - 1], p);
      while (a.length >= b.length) {
        const [share, offset] = [a[a.length - 1] * unit, a.length - b.length];
        spend(a.length / 4);
        a = trimmed(a.map((c, i) => c - share * (b[i - offset] ?? 0n)));
      }
      return a;
    },
  };
}

/** The number of common roots modulo a prime: the degree of their common factor with x^p − x. */
function countModuloPrime(gaps: readonly Tree[], p: bigint): bigint {
  const use = polynomialsModulo(p);
  const common = (a: bigint[], b: bigint[]): bigint[] => b.length ? common(b, use.rest(a, b)) : a;
  const f = gaps.map((gap) => workedIn(gap, use, p, (e) => exponentAt(e, new Map()))).reduce(
    common,
  );
  if (f.length < 2) return f.length ? 0n : p;
  const power = [...p.toString(2)].reduce(
    (so, bit) => use.rest(use.times(use.times(so, so), bit === "1" ? [0n, 1n] : [1n]), f),
    [1n],
  );
  return BigInt(common(f, use.plus(power, [0n, p - 1n])).length - 1);
}

/** Up to this prime, every digit of a root is tried in turn. */
const MOST_SEARCHED_PRIME = 3000n;

/** The number of roots modulo p^times. A large prime's roots are counted, and must each be simple to lift. */
function countModuloPower(
  congruences: readonly Congruence[],
  x: Sym,
  p: bigint,
  times: number,
  roots: readonly bigint[],
): bigint | undefined {
  const own = congruences.filter(({ modulus }) => modulus % p === 0n);
  if (p > MOST_SEARCHED_PRIME) {
    const count = countModuloPrime(own.map(({ gap }) => gap), p);
    const at = (value: bigint): bigint => residueOf(own[0].gap, new Map([[x.name, value]]), p * p);
    const isSimple = own.length === 1 && roots.every((r) => at(r + p) !== at(r));
    return times === 1 || count === 0n || isSimple ? count : undefined;
  }
  let found = [0n];
  for (let [level, step] = [0, 1n]; level < times; level++, step *= p) {
    const reduced = own.map(({ gap, modulus }) => ({ gap, modulus: gcd(modulus, step * p) }));
    found = found.flatMap((r) =>
      Array.from({ length: Number(p) }, (_, digit) => r + BigInt(digit) * step)
    )
      .filter((r) => solvesAll(reduced, new Map([[x.name, r]])));
  }
  return BigInt(found.length);
}

/** a·x ≡ b is x ≡ r modulo m/gcd(a, m), or nothing; and such classes meet if each two of them do. */
function countOfLinear(congruences: readonly Congruence[], x: Sym, modulus: bigint): bigint {
  const classes: [root: bigint, period: bigint][] = [];
  for (const { gap, modulus: m } of congruences) {
    const [offset, next] = [0n, 1n].map((value) => residueOf(gap, new Map([[x.name, value]]), m));
    const shared = gcd(next - offset, m);
    if (offset % shared) return 0n;
    classes.push([-offset / shared * inverseOf((next - offset) / shared, m / shared), m / shared]);
  }
  const doMeet = classes.every(([r, m]) => classes.every(([s, n]) => (r - s) % gcd(m, n) === 0n));
  return doMeet ? modulus / classes.map(([, period]) => period).reduce(lcm) : 0n;
}

function isLinearIn(e: Tree, x: Sym): boolean {
  if (e.kind === "symbol" || !mentions(e, x)) return true;
  const isSplit = e.kind === "add" ||
    (e.kind === "mul" && e.args.filter((arg) => mentions(arg, x)).length === 1);
  return isSplit && e.args.every((arg) => isLinearIn(arg, x));
}

/** Checks that `roots` are all the solutions from 0 up to `modulus`, a multiple of each congruence's. */
export function checkResidues(
  congruences: readonly Congruence[],
  x: Sym,
  { roots, modulus }: { roots: readonly bigint[]; modulus: bigint },
  factorsOfModulus: () => Factors,
): boolean {
  const isEachRight = roots.every((r, i) =>
    r > (roots[i - 1] ?? -1n) && r < modulus && solvesAll(congruences, new Map([[x.name, r]]))
  );
  if (!isEachRight) return false;
  if (congruences.every(({ gap }) => isLinearIn(gap, x))) {
    return countOfLinear(congruences, x, modulus) === BigInt(roots.length);
  }
  const factors = factorsOfModulus();
  const counts = factors.map(([p, times]) => countModuloPower(congruences, x, p, times, roots));
  const count = counts.includes(0n) ? 0n : allDefined(counts)?.reduce((a, b) => a * b, 1n);
  return isFactorization(modulus, factors) && count === BigInt(roots.length);
}
