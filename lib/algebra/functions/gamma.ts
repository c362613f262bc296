/** Factorials, and the gamma and zeta families. */
import * as N from "../../export/notation.ts";
import { binomial, bitLength, rangeProduct } from "../../numbers/integers.ts";
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { Undefined } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evenBernoulli, gamma, polygamma, zeta } from "../../numerics/gamma.ts";
import * as V from "../../numerics/interval.ts";
import type { Interval } from "../../numerics/interval.ts";
import { requireWhole, wholeOf } from "../../numerics/whole.ts";
import { add, call, div, exp, mul, neg, pow, sqrt, sub, sum } from "../canonical/arithmetic.ts";
import { allowBits } from "../canonical/surds.ts";
import { type Break, breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isOne, isZero, rationalOf } from "../expression/inspect.ts";
import {
  constant,
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  type Tree,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";

function factorial(n: bigint): bigint {
  allowBits(Number(n) * (Math.log2(Number(n) + 1) - Math.LOG2E));
  return rangeProduct(1n, n);
}

function exactGamma(x: Expr): Expr | undefined {
  const value = rationalOf(x);
  if (!value || value.denominator > 2n) return undefined;
  if (value.isInteger) {
    if (value.sign > 0) return num(factorial(value.numerator - 1n));
    throw new Undefined(
      "Factorials of negative whole numbers have no value, nor has gamma at 0, -1, -2 …",
    );
  }
  const n = value.floor();
  const k = n < 0n ? -n : n;
  const rise = Rational.of(factorial(2n * k), 4n ** k * factorial(k));
  return mul(num(n >= 0n ? rise : Rational.of(k % 2n ? -1 : 1).div(rise)), sqrt(PI));
}

function choose(n: Expr, k: Expr): Expr | undefined {
  const [top, count] = [rationalOf(n), rationalOf(k)];
  if (isZero(k)) return ONE;
  if (isOne(k)) return n;
  if (!top || !count?.isInteger) return undefined;
  if (count.sign < 0) return ZERO;
  const [whole, taken] = [top.numerator, count.numerator];
  if (top.isInteger && top.sign >= 0) {
    const fewer = Number(taken < whole - taken ? taken : whole - taken);
    if (fewer > 0) allowBits(fewer * (bitLength(whole) - Math.log2(fewer)));
    return num(binomial(whole, taken));
  }
  let value = Rational.of(1n, factorial(taken));
  allowBits(Number(taken) * bitLength(whole * top.denominator));
  for (let i = 0n; i < taken; i++) value = value.mul(top.sub(Rational.of(i)));
  return num(value);
}

function exactZeta(s: Expr): Expr | undefined {
  const n = integerOf(s);
  if (n === 1) throw new Undefined("zeta has a pole at 1, so it has no value");
  if (n === undefined || Math.abs(n) > 200) return undefined;
  if (n === 0) return ratio(-1, 2);
  if (n < 0) return n % 2 ? div(num(evenBernoulli((1 - n) / 2)), num(n - 1)) : ZERO;
  if (n % 2) return undefined;
  return mul(
    num(evenBernoulli(n / 2).abs()),
    ratio(2n ** BigInt(n - 1), factorial(BigInt(n))),
    pow(PI, n),
  );
}

function exactPolygamma(order: Expr, x: Expr): Expr | undefined {
  const [n, at] = [integerOf(order), integerOf(x)];
  if (n === undefined || at === undefined || n < 0 || at < 1 || at > 100) return undefined;
  const head = sum(Array.from({ length: at - 1 }, (_, k) => pow(num(k + 1), -n - 1)));
  if (n === 0) return sub(head, constant("EulerGamma"));
  return mul(num(n % 2 ? 1 : -1), call("factorial", order), sub(call("zeta", num(n + 1)), head));
}

function factorialBall(z: Complex): Complex {
  return gamma(C.add(z, C.ONE));
}

function binomialBall(n: Complex, k: Complex): Complex {
  const count = wholeOf(k);
  if (count !== undefined && count < 0n) return C.ZERO;
  if (count === undefined || count > 2000n) {
    const gap = count === undefined ? undefined : wholeOf(C.sub(n, k));
    if (gap !== undefined && gap < 0n && R.sign(n.re) >= 0) return C.ZERO;
    return C.div(factorialBall(n), C.mul(factorialBall(k), factorialBall(C.sub(n, k))));
  }
  let value = C.ONE;
  for (let i = 0n; i < count; i++) {
    value = C.div(C.mul(value, C.sub(n, C.integer(i))), C.integer(i + 1n));
  }
  return value;
}

/** Gamma is convex on the positive reals, with its least value near 1.4616. */
function gammaBounds({ low, high, isBroken }: Interval): Interval {
  if (low <= 0) return V.EVERYTHING;
  const nearestDip = Math.max(low, Math.min(high, 1.4616321449683622));
  return V.spanning(isBroken, ...[low, high, nearestDip].map(V.inDoubles(gamma, 200)));
}

/** Stirling's series for log gamma(u). */
function logGamma(u: Expr): Expr {
  const tail = [1, 2, 3].map((k) =>
    mul(num(evenBernoulli(k)), ratio(1, 2 * k * (2 * k - 1)), pow(u, 1 - 2 * k))
  );
  return add(
    mul(sub(u, HALF), call("log", u)),
    neg(u),
    mul(HALF, call("log", mul(TWO, PI))),
    ...tail,
  );
}

/** The asymptotic series of polygamma(n, u) (DLMF 5.11.2 and 5.15.8). */
function polygammaFarOut(n: number, u: Expr): Expr {
  const ways = (count: number): Expr => num(factorial(BigInt(count)));
  const tail = [1, 2, 3, 4].map((k) =>
    mul(num(evenBernoulli(k)), div(ways(2 * k + n - 1), ways(2 * k)), pow(u, -2 * k - n))
  );
  const first = n === 0 ? neg(call("log", u)) : mul(ways(n - 1), pow(u, -n));
  return mul(num(n % 2 ? 1 : -1), add(first, mul(HALF, ways(n), pow(u, -n - 1)), ...tail));
}

function gammaSlope(u: Expr): Expr {
  return mul(call("gamma", u), call("polygamma", ZERO, u));
}

function polesOfGamma(u: Tree): Break[] {
  return [{ kind: "pole", at: u, spacing: ONE, stopsAtZero: true }];
}

export const GAMMA_FUNCTIONS: FunctionRecord[] = [
  {
    name: "gamma",
    alsoSymbols: ["gamma"],
    exact: exactGamma,
    ball: gamma,
    bounds: gammaBounds,
    breaks: polesOfGamma,
    realFor: "real",
    sign: "positive for positive",
    slope: gammaSlope,
    series: {
      isSelfReferring: true,
      rewritten: (u, at) =>
        at && (integerOf(at) ?? 1) <= 0 ? div(call("gamma", add(u, ONE)), u) : undefined,
      atInfinity: (u, sign) => isOne(sign) ? exp(logGamma(u)) : undefined,
    },
    layOut: (args, set) => set.applied(N.symbol("Gamma"), args),
  },
  {
    name: "factorial",
    spellings: ["fact"],
    alsoSymbols: ["fact"],
    exact: (n) => exactGamma(add(n, ONE)),
    ball: factorialBall,
    bounds: (a) => gammaBounds(V.plus(a, V.spanning(false, 1))),
    breaks: (n) => polesOfGamma(verbatim.add(n, ONE)),
    realFor: "real",
    sign: "positive for positive",
    slope: (u) => gammaSlope(add(u, ONE)),
    series: {
      rewritten: (u) => call("gamma", add(u, ONE)),
      atInfinity: (u, sign) => isOne(sign) ? mul(u, exp(logGamma(u))) : undefined,
    },
    layOut: ([n], set) => N.tight(set.base(n), N.operator("!")),
  },
  {
    name: "binomial",
    spellings: ["choose", "comb", "ncr"],
    arity: [2, 2],
    plainly: (n, k) => {
      const [all, taken, left] = [n, k, verbatim.sub(n, k)].map((u) =>
        verbatim.call("factorial", u)
      );
      return verbatim.div(all, verbatim.mul(taken, left));
    },
    exact: choose,
    ball: binomialBall,
    layOut: ([n, k], set) => ({ kind: "binomial", top: set.whole(n), bottom: set.whole(k) }),
  },
  {
    name: "permutations",
    spellings: ["npr", "perm"],
    arity: [2, 2],
    meaning: (n, k) => verbatim.mul(verbatim.call("binomial", n, k), verbatim.call("factorial", k)),
  },
  {
    name: "polygamma",
    arity: [2, 2],
    main: 1,
    exact: exactPolygamma,
    ball: (order, z) => polygamma(requireWhole(order), z),
    breaks: (_order, u) => polesOfGamma(u),
    slope: (order, u) => call("polygamma", add(order, ONE), u),
    series: {
      isSelfReferring: true,
      rewritten: (u, at, _sign, [order]) => {
        const isPole = at && (integerOf(at) ?? 1) <= 0 && integerOf(order) !== undefined;
        const step = mul(
          pow(MINUS_ONE, order),
          call("factorial", order),
          pow(u, sub(MINUS_ONE, order)),
        );
        return isPole ? sub(call("polygamma", order, add(u, ONE)), step) : undefined;
      },
      atInfinity: (u, sign, [order]) => {
        const n = integerOf(order);
        return isOne(sign) && n !== undefined && n >= 0 ? polygammaFarOut(n, u) : undefined;
      },
    },
  },
  {
    name: "zeta",
    alsoSymbols: ["zeta"],
    exact: exactZeta,
    ball: (s) => zeta(s),
    breaks: breaksAt("pole", 1),
    series: {
      // Two terms of the Laurent series; the check withholds an answer that needs more.
      rewritten: (u, at) =>
        at && isOne(at) ? add(pow(sub(u, ONE), -1), constant("EulerGamma")) : undefined,
      atInfinity: (u, sign) =>
        isOne(sign) ? sum([1, 2, 3, 4, 5].map((k) => pow(num(k), neg(u)))) : undefined,
    },
    layOut: (args, set) => set.applied(N.symbol("zeta"), args),
  },
];
