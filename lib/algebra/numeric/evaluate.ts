/** The value of a tree as a complex ball. Nothing here rewrites the tree, so the checker can trust it. */
import { gcd, lcm } from "../../numbers/integers.ts";
import { isPrime } from "../../numbers/primes.ts";
import { Rational } from "../../numbers/rational.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { definitionOf } from "../tree/definitions.ts";
import { type Call, contains, type Expr, isExp, type Sym } from "../tree/expr.ts";
import * as R from "../../numerics/ball.ts";
import { Uncertain, Undefined } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { dilogarithm } from "../../numerics/dilogarithm.ts";
import { eulerGamma, gamma, polygamma, zeta } from "../../numerics/gamma.ts";
import { polynomialRoots } from "../../numerics/polynomial_roots.ts";
import * as special from "../../numerics/special.ts";

/** A value for each symbol, by name. */
export type Point = ReadonlyMap<string, Complex>;

function realPart(z: Complex): R.Ball {
  if (C.side(z.im) !== 0) throw new Undefined("This function takes real numbers only");
  return z.re;
}

export function floorOf(z: Complex): bigint {
  const x = realPart(z);
  if (x.error > -2) throw new Uncertain();
  const nearest = R.nearestInteger(x);
  return C.side(R.sub(x, R.ball(nearest))) < 0 ? nearest - 1n : nearest;
}

function wholeOf(z: Complex): bigint | undefined {
  if (!C.isReal(z) || z.re.size > R.precision()) return undefined;
  const nearest = R.nearestInteger(z.re);
  return C.side(R.sub(z.re, R.ball(nearest))) === 0 ? nearest : undefined;
}

function requireWhole(z: Complex): bigint {
  const whole = wholeOf(z);
  if (whole !== undefined) return whole;
  throw z.re.size > R.precision()
    ? new Uncertain()
    : new Undefined("This function takes whole numbers only");
}

/** From the exponent's top digit down, in base 16: on purpose not the way the calculator does it. */
function residueOfPower(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const residue = [...exponent.toString(16)]
    .reduce((value, digit) => value ** 16n * base ** BigInt(`0x${digit}`) % modulus, 1n);
  return (residue + modulus) % modulus;
}

function factorial(z: Complex): Complex {
  return gamma(C.add(z, C.ONE));
}

function binomial(n: Complex, k: Complex): Complex {
  const count = wholeOf(k);
  if (count !== undefined && count < 0n) return C.ZERO;
  if (count === undefined || count > 2000n) {
    const gap = count === undefined ? undefined : wholeOf(C.sub(n, k));
    if (gap !== undefined && gap < 0n && R.sign(n.re) >= 0) return C.ZERO;
    return C.div(factorial(n), C.mul(factorial(k), factorial(C.sub(n, k))));
  }
  let value = C.ONE;
  for (let i = 0n; i < count; i++) {
    value = C.div(C.mul(value, C.sub(n, C.integer(i))), C.integer(i + 1n));
  }
  return value;
}

/** Values too close to order differ by less than their errors, which each then takes on. */
function ascending(values: Complex[]): Complex[] {
  const error = values.map(C.error).reduce(R.logSum);
  return values.map((value) => C.of(R.widen(realPart(value), error + 1)))
    .sort((a, b) => Number(R.sub(a.re, b.re).mantissa));
}

const FUNCTIONS: Record<string, (...args: Complex[]) => Complex> = {
  sin: (z) => C.sinCos(z)[0],
  cos: (z) => C.sinCos(z)[1],
  tan: (z) => C.div(...C.sinCos(z)),
  cot: (z) => C.sinCos(z).reduceRight((cos, sin) => C.div(cos, sin)),
  sec: (z) => C.inverse(C.sinCos(z)[1]),
  csc: (z) => C.inverse(C.sinCos(z)[0]),
  sinh: (z) => C.sinhCosh(z)[0],
  cosh: (z) => C.sinhCosh(z)[1],
  tanh: C.tanh,
  coth: (z) => C.inverse(C.tanh(z)),
  sech: (z) => C.inverse(C.sinhCosh(z)[1]),
  csch: (z) => C.inverse(C.sinhCosh(z)[0]),
  asin: C.asin,
  acos: C.acos,
  atan: C.atan,
  acot: (z) => C.isExactZero(z) ? C.scale(C.pi(), -1) : C.atan(C.inverse(z)),
  atan2: (y, x) => C.of(C.arg(C.of(realPart(x), realPart(y)))),
  asinh: C.asinh,
  acosh: C.acosh,
  atanh: C.atanh,
  log: (z, base) => base ? C.div(C.log(z), C.log(base)) : C.log(z),
  Abs: (z) => C.of(C.abs(z)),
  sign: (z) => C.isReal(z) ? C.integer(C.side(z.re)) : C.div(z, C.of(C.abs(z))),
  re: (z) => C.of(z.re),
  im: (z) => C.of(z.im),
  arg: (z) => C.of(C.arg(z)),
  conjugate: (z) => C.of(z.re, R.neg(z.im)),
  floor: (z) => C.integer(floorOf(z)),
  ceiling: (z) => C.integer(-floorOf(C.neg(z))),
  Mod: (a, b) => C.sub(a, C.mul(b, C.integer(floorOf(C.div(a, b))))),
  gcd: (...args) => C.integer(args.map(requireWhole).reduce(gcd, 0n)),
  lcm: (...args) => C.integer(args.map(requireWhole).reduce(lcm, 1n)),
  isprime: (z) => isPrime(requireWhole(z)) ? C.ONE : C.ZERO,
  Min: (...args) => ascending(args)[0],
  Max: (...args) => ascending(args).at(-1)!,
  median: (...args) => {
    const ordered = ascending(args);
    return C.scale(C.add(ordered[(args.length - 1) >> 1], ordered[args.length >> 1]), -1);
  },
  gamma,
  factorial,
  binomial,
  zeta: (s) => zeta(s),
  polygamma: (order, z) => polygamma(requireWhole(order), z),
  polylog: (_two, z) => dilogarithm(z),
  erf: special.erf,
  erfc: special.erfc,
  erfi: special.erfi,
  fresnels: (z) => special.fresnel(z)[0],
  fresnelc: (z) => special.fresnel(z)[1],
  Ei: special.ei,
  li: (z) => special.ei(C.log(z)),
  Si: special.si,
  Ci: special.ci,
  Shi: special.shi,
  Chi: special.chi,
  LambertW: (z, branch) => special.lambertW(z, branch ? requireWhole(branch) : 0n),
};

export function applyFunction(name: string, args: Complex[]): Complex {
  return FUNCTIONS[name](...args);
}

/** The value of a tree of rational numbers, signs and quotients, as exponents are typed. */
export function literalOf(e: Expr): Rational | undefined {
  if (e.kind === "number") return e.value;
  const parts = e.kind === "mul" || e.kind === "pow" ? e.args.map(literalOf) : [undefined];
  if (!parts.every((part) => part !== undefined)) return undefined;
  if (e.kind === "mul") return parts.reduce((a, b) => a.mul(b));
  return parts[1].neg().isOne && !parts[0].isZero ? Rational.ONE.div(parts[0]) : undefined;
}

function convolve(a: Complex[], b: Complex[]): Complex[] {
  if (a.length + b.length > 200) throw new TooLarge("RootSum takes a degree of at most 200");
  const result = new Array<Complex>(a.length + b.length - 1).fill(C.ZERO);
  a.forEach((p, i) => b.forEach((q, j) => result[i + j] = C.add(result[i + j], C.mul(p, q))));
  return result;
}

function coefficientsOf(e: Expr, t: Expr, point: Point): Complex[] {
  if (!contains(e, t)) return [evaluate(e, point)];
  if (e.kind === "symbol") return [C.ZERO, C.ONE];
  const parts = e.args.map((arg) => coefficientsOf(arg, t, point));
  if (e.kind === "mul") return parts.reduce(convolve);
  if (e.kind === "add") {
    return parts.sort((a, b) => b.length - a.length)
      .reduce((a, b) => a.map((value, i) => C.add(value, b[i] ?? C.ZERO)));
  }
  const power = e.kind === "pow" ? literalOf(e.args[1]) : undefined;
  if (!power?.isInteger || power.sign < 0) throw new Undefined("RootSum takes a polynomial");
  let result = [C.ONE];
  for (let i = 0n; i < power.numerator; i++) result = convolve(result, parts[0]);
  return result;
}

const rootsByPolynomial = new WeakMap<Expr, { bits: number; roots: Complex[] }>();

function rootSum({ args: [polynomial, t, body] }: Call, point: Point): Complex {
  let known = rootsByPolynomial.get(polynomial);
  if (known?.bits !== R.precision()) {
    known = {
      bits: R.precision(),
      roots: polynomialRoots(coefficientsOf(polynomial, t, new Map())),
    };
    rootsByPolynomial.set(polynomial, known);
  }
  return known.roots.map((root) => evaluate(body, new Map(point).set((t as Sym).name, root)))
    .reduce(C.add, C.ZERO);
}

/** `visit` sees the value of every part, so that a caller can tell whether all of them are real. */
export function evaluate(e: Expr, point: Point, visit?: (value: Complex) => void): Complex {
  const at = (part: Expr): Complex => {
    const value = compute(part);
    visit?.(value);
    return value;
  };
  const compute = (part: Expr): Complex => {
    switch (part.kind) {
      case "number":
        return C.fromRational(part.value);
      case "symbol": {
        const value = point.get(part.name);
        if (!value) throw new Undefined(`${part.name} has no value`);
        return value;
      }
      case "constant":
        if (part.locate) return part.locate();
        if (part.name === "oo") throw new Undefined("oo is not a number");
        if (part.name === "E") return C.exp(C.ONE);
        return part.name === "I" ? C.I : part.name === "pi" ? C.pi() : eulerGamma();
      case "add":
        return part.args.map(at).reduce(C.add);
      case "mul":
        return part.args.map(at).reduce(C.mul);
      case "pow": {
        const [base, exponent] = part.args;
        if (isExp(part)) return C.exp(at(exponent));
        const literal = literalOf(exponent);
        return literal ? C.rationalPower(at(base), literal) : C.pow(at(base), at(exponent));
      }
      case "call": {
        if (part.name === "RootSum") return rootSum(part, point);
        if (part.name === "Mod" && part.args[0].kind === "pow") {
          const [base, exponent, modulus] = [...part.args[0].args, part.args[1]].map(at).map(
            wholeOf,
          );
          if (base && exponent && modulus && exponent > 0n && modulus > 0n) {
            return C.integer(residueOfPower(base, exponent, modulus));
          }
        }
        const definition = definitionOf(part.name, part.args);
        return definition ? compute(definition) : applyFunction(part.name, part.args.map(at));
      }
    }
  };
  return at(e);
}
