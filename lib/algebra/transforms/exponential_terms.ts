/** Sums of powers times exponentials times waves, on which transforms and trial solutions work. */
import {
  add,
  call,
  exp,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sum,
} from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition, replace } from "../canonical/substitute.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isOne,
  isZero,
  nameOf,
  same,
  termsOf,
} from "../expression/inspect.ts";
import { type Expr, MINUS_ONE, ONE, type Sym, ZERO } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { CIRCULAR, hyperbolicAsExponential, productsAsSums } from "../simplify/angles.ts";

/** coefficient · x^power · base^x · wave(frequency·x), where `rate` is the logarithm of `base`. */
export interface ExponentialTerm {
  coefficient: Expr;
  power: Expr;
  base: Expr;
  rate: Expr;
  frequency: Expr;
  wave: "cos" | "sin";
  /** The factors that hold x and are of none of these kinds. */
  other: Expr;
}

function termsFrom(term: Expr, x: Sym): ExponentialTerm[] {
  const [free, bound] = partition(factorsOf(term), x);
  const own: ExponentialTerm = {
    coefficient: product(free),
    power: ZERO,
    base: ONE,
    rate: ZERO,
    frequency: ZERO,
    wave: "cos",
    other: ONE,
  };
  let phase: Expr = ZERO;
  for (const factor of bound) {
    const [base, exponent] = asPower(factor);
    const growth = contains(base, x) ? undefined : asLinear(exponent, x);
    const angle = isCall(factor, "sin", "cos") ? asLinear(factor.args[0], x) : undefined;
    if (same(base, x) && !contains(exponent, x)) own.power = add(own.power, exponent);
    else if (growth) {
      own.coefficient = mul(own.coefficient, pow(base, growth[1]));
      own.base = mul(own.base, pow(base, growth[0]));
      own.rate = add(own.rate, mul(growth[0], call("log", base)));
    } else if (angle && isZero(own.frequency)) {
      const sign = looksNegative(angle[0]) ? MINUS_ONE : ONE;
      own.wave = nameOf(factor) === "sin" ? "sin" : "cos";
      [own.frequency, phase] = angle.map((part) => expand(mul(sign, part)));
      if (own.wave === "sin") own.coefficient = mul(sign, own.coefficient);
    } else own.other = mul(own.other, factor);
  }
  const [sine, cosine] = [call("sin", phase), call("cos", phase)];
  const shares = own.wave === "sin" ? { sin: cosine, cos: sine } : { cos: cosine, sin: neg(sine) };
  return (["cos", "sin"] as const).filter((wave) => !isZero(shares[wave]))
    .map((wave) => ({ ...own, wave, coefficient: mul(own.coefficient, shares[wave]) }));
}

/** Equal for terms that differ in their coefficient alone. */
export function shapeOf({ power, base, frequency, wave, other }: ExponentialTerm): string {
  return [power.key, base.key, frequency.key, wave, other.key].join();
}

/** `f` multiplied out, with like terms gathered. */
export function exponentialTerms(f: Expr, x: Sym): ExponentialTerm[] {
  const plain = replace(f, (part) => {
    if (!contains(part, x)) return part;
    return isCall(part, "sinh", "cosh") ? hyperbolicAsExponential(part) : undefined;
  });
  // Waves that are free of x are coefficients, and must not be merged with the others.
  const terms = termsOf(expand(plain)).flatMap((term) => {
    const [free, bound] = partition(factorsOf(term), x).map(product);
    return termsOf(productsAsSums(bound, CIRCULAR)).flatMap((own) => termsFrom(mul(free, own), x));
  });
  return [...Map.groupBy(terms, shapeOf).values()]
    .map((like) => ({ ...like[0], coefficient: sum(like.map(({ coefficient }) => coefficient)) }))
    .filter(({ coefficient }) => !isZero(coefficient));
}

/** Whether a term is a whole power times an exponential times a wave, and nothing else. */
export function isQuasiPolynomial({ power, other }: ExponentialTerm): boolean {
  return isOne(other) && (integerOf(power) ?? -1) >= 0;
}

/** The term as an expression, without its coefficient. */
export function bodyOf({ power, rate, frequency, wave, other }: ExponentialTerm, x: Sym): Expr {
  return mul(pow(x, power), exp(mul(rate, x)), call(wave, mul(frequency, x)), other);
}
