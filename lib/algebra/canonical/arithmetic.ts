/** Sums, products, powers and calls in canonical form. Every rule here holds for all real symbols. */
import { lastOf } from "../../numbers/lists.ts";
import { Rational } from "../../numbers/rational.ts";
import { Undefined } from "../../numerics/ball.ts";
import { spend } from "../../numerics/budget.ts";
import { recordOf } from "../expression/function_record.ts";
import {
  asPower,
  factorsOf,
  isCall,
  isOne,
  isRadical,
  isZero,
  rationalOf,
  same,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import {
  callNode,
  E,
  type Expr,
  HALF,
  I,
  MINUS_ONE,
  node,
  num,
  ONE,
  PI,
  ZERO,
} from "../expression/tree.ts";
import { isConstant } from "../expression/walk.ts";
import { isInteger, isNonnegative, isReal, parityOf, signOf } from "./signs.ts";
import { allowBits, multiplySurds, rationalPower } from "./surds.ts";

function byKey(a: Expr, b: Expr): number {
  return a.key < b.key ? -1 : 1;
}

function withCoefficient(coefficient: Rational, rest: Expr): Expr {
  if (isOne(rest)) return num(coefficient);
  return coefficient.isOne ? rest : node("mul", [num(coefficient), ...factorsOf(rest)]);
}

/** Terms are sorted apart from their coefficients, so that negating a sum keeps its order. */
export function sum(terms: readonly Expr[]): Expr {
  const like = new Map<string, { coefficient: Rational; rest: Expr; whole?: Expr }>();
  const include = (term: Expr, scale: Rational): void => {
    const [own, rest] = splitCoefficient(term);
    const coefficient = scale.isOne ? own : own.mul(scale);
    if (rest.kind === "add") return rest.args.forEach((inner) => include(inner, coefficient));
    const earlier = like.get(rest.key)?.coefficient;
    const whole = !earlier && scale.isOne ? term : undefined;
    like.set(rest.key, { coefficient: earlier?.add(coefficient) ?? coefficient, rest, whole });
  };
  spend(terms.length);
  const present = terms.filter((term) => !isZero(term));
  if (present.length <= 1) return present[0] ?? ZERO;
  for (const term of present) include(term, Rational.ONE);
  const kept = [...like.values()].filter(({ coefficient }) => !coefficient.isZero)
    .sort((a, b) => byKey(a.rest, b.rest))
    .map(({ coefficient, rest, whole }) => whole ?? withCoefficient(coefficient, rest));
  return kept.length > 1 ? node("add", kept) : kept[0] ?? ZERO;
}

/** `2*(x + 1)` as `2*x + 2`; anything else as it is. */
export function distribute(e: Expr): Expr {
  if (e.kind !== "mul" || e.args.length > 2) return e;
  const [scale, rest] = e.args;
  if (scale.kind !== "number" || rest.kind !== "add") return e;
  return sum(rest.args.map((term) => mul(scale, term)));
}

function isSurd(e: Expr): boolean {
  return isRadical(e) && rationalOf(e.args[0])?.sign === 1;
}

export function product(factors: readonly Expr[]): Expr {
  if (factors.length === 1) return factors[0];
  spend(factors.length);
  let coefficient = Rational.ONE;
  let surds: Expr[] = [];
  const like = new Map<string, Expr[]>();
  for (const whole of factors) {
    for (const factor of factorsOf(whole)) {
      if (factor.kind === "number") {
        coefficient = coefficient.isOne ? factor.value : coefficient.mul(factor.value);
        if (factor.key.length > 1000) allowBits(num(coefficient).key.length * 1.66);
      } else if (isSurd(factor)) surds.push(factor);
      else {
        const { key } = asPower(factor)[0];
        like.get(key)?.push(factor) ?? like.set(key, [factor]);
      }
    }
  }
  if (coefficient.isZero) return ZERO;
  if (surds.length > 1) {
    const merged = multiplySurds(
      surds.map(({ args }) => [rationalOf(args[0])!, rationalOf(args[1])!]),
    );
    [coefficient, surds] = [coefficient.mul(merged.coefficient), merged.surds];
  }
  let isSettled = true;
  const rest = surds;
  for (const group of like.values()) {
    const [base] = asPower(group[0]);
    const merged = group.length > 1 ? pow(base, sum(group.map((f) => asPower(f)[1]))) : group[0];
    if (isOne(merged)) continue;
    isSettled &&= group.length === 1 || (merged.kind !== "number" && merged.kind !== "mul" &&
      !isSurd(merged) && same(asPower(merged)[0], base));
    rest.push(merged);
  }
  if (!isSettled) return product([num(coefficient), ...rest]);
  if (rest.length === 0) return num(coefficient);
  if (coefficient.isOne && rest.length === 1) return rest[0];
  rest.sort(byKey);
  const result = node("mul", coefficient.isOne ? rest : [num(coefficient), ...rest]);
  return coefficient.equals(MINUS_ONE.value) ? distribute(result) : result;
}

function held(base: Expr, exponent: Expr): Expr {
  return node("pow", [base, exponent]);
}

function numberPower(base: Rational, exponent: Rational): Expr {
  if (exponent.isInteger) return num(rationalPower(base, exponent.numerator));
  if (base.sign < 0) {
    const whole = exponent.floor();
    const part = exponent.sub(Rational.of(whole));
    const turn = part.denominator === 2n ? I : held(MINUS_ONE, num(part));
    return mul(whole % 2n ? MINUS_ONE : ONE, turn, numberPower(base.neg(), exponent));
  }
  const { coefficient, surds } = multiplySurds([[base, exponent]]);
  const factors = coefficient.isOne && surds.length
    ? surds
    : [num(coefficient), ...surds.sort(byKey)];
  return factors.length > 1 ? node("mul", factors.sort(byKey)) : factors[0];
}

/** What exp(term) comes to when the exponential goes away, as in exp(2*log(x)) and exp(I*pi). */
function withoutExp(term: Expr): Expr | undefined {
  const logs = factorsOf(term).filter((factor) => isCall(factor, "log"));
  if (logs.length === 1) {
    const rest = div(term, logs[0]);
    return isConstant(rest) && isReal(rest) ? pow(logs[0].args[0], rest) : undefined;
  }
  const [turns, rest] = splitCoefficient(term);
  const isQuarterTurn = turns.denominator <= 2n && rest.size === 3 && same(rest, mul(I, PI));
  return isQuarterTurn ? pow(MINUS_ONE, num(turns)) : undefined;
}

function exponential(exponent: Expr): Expr {
  const terms = termsOf(exponent);
  const freed = terms.map(withoutExp);
  if (!freed.some(Boolean)) return held(E, exponent);
  return product([exp(sum(terms.filter((_, i) => !freed[i]))), ...freed.filter((f) => !!f)]);
}

/** (-1)^exponent, less the terms of the exponent that are known to be even or odd. */
function alternatingSign(exponent: Expr): Expr {
  const terms = termsOf(exponent);
  if (!isInteger(exponent)) return held(MINUS_ONE, exponent);
  const sign = terms.filter((term) => parityOf(term) === 1).length % 2 ? MINUS_ONE : ONE;
  const open = terms.filter((term) => parityOf(term) === undefined)
    .map((term) => splitCoefficient(term)[1]);
  return open.length > 0 ? mul(sign, held(MINUS_ONE, sum(open))) : sign;
}

function powerOfPower(base: Expr, inner: Expr, outer: Expr): Expr | undefined {
  const first = rationalOf(inner);
  const keepsBranch = rationalOf(outer)?.isInteger || (isNonnegative(base) && isReal(inner)) ||
    (first && first.abs().compare(Rational.ONE) < 0);
  if (keepsBranch) return pow(base, mul(inner, outer));
  const isEven = first?.isInteger && first.numerator % 2n === 0n;
  return isEven && isReal(base) ? pow(call("Abs", base), mul(inner, outer)) : undefined;
}

function powerOfProduct(base: Expr, exponent: Expr): Expr | undefined {
  const power = rationalOf(exponent);
  if (!power) return undefined;
  if (power.isInteger) return product(base.args.map((factor) => pow(factor, exponent)));
  const [coefficient, rest] = splitCoefficient(base);
  const free = [num(coefficient.abs()), ...factorsOf(rest).filter(isNonnegative)];
  if (free.length === 1 && isOne(free[0])) return undefined;
  const bound = [num(coefficient.sign), ...factorsOf(rest).filter((f) => !isNonnegative(f))];
  return product([...free, product(bound)].map((factor) => pow(factor, exponent)));
}

export function pow(base: Expr, power: Expr | number): Expr {
  const exponent = typeof power === "number" ? num(power) : distribute(power);
  if (isZero(exponent) || isOne(base)) return ONE;
  if (isOne(exponent)) return base;
  if (isZero(base)) {
    const sign = signOf(exponent);
    if (sign === -1) throw new Undefined("Division by zero has no value");
    return sign === 1 ? ZERO : held(base, exponent);
  }
  const value = rationalOf(exponent);
  if (base.kind === "number" && value) return numberPower(base.value, value);
  if (same(base, E)) return exponential(exponent);
  if (same(base, MINUS_ONE)) return alternatingSign(exponent);
  if (same(base, I) && value?.isInteger) return numberPower(MINUS_ONE.value, value.mul(HALF.value));
  if (base.kind === "pow") {
    return powerOfPower(base.args[0], base.args[1], exponent) ?? held(base, exponent);
  }
  if (base.kind === "mul") return powerOfProduct(base, exponent) ?? held(base, exponent);
  if (
    isCall(base, "Abs") && value?.isInteger && value.numerator % 2n === 0n && isReal(base.args[0])
  ) {
    return pow(base.args[0], exponent);
  }
  const dividesByOwnLog = factorsOf(exponent).some(({ args: [log, power] }) =>
    power && isCall(log, "log") && same(log.args[0], base) && same(power, MINUS_ONE)
  );
  return dividesByOwnLog ? exp(mul(exponent, call("log", base))) : held(base, exponent);
}

export function add(...terms: Expr[]): Expr {
  return sum(terms);
}

export function mul(...factors: Expr[]): Expr {
  return product(factors);
}

export function neg(e: Expr): Expr {
  return product([MINUS_ONE, e]);
}

export function sub(a: Expr, b: Expr): Expr {
  return sum([a, neg(b)]);
}

export function div(a: Expr, b: Expr): Expr {
  return product([a, pow(b, MINUS_ONE)]);
}

export function sqrt(e: Expr): Expr {
  return pow(e, HALF);
}

export function exp(e: Expr): Expr {
  return pow(E, e);
}

/** Whether `e` reads as a negative. Exactly one of `e` and `-e` does, unless it is zero. */
export function looksNegative(e: Expr): boolean {
  const terms = termsOf(e);
  return splitCoefficient(terms.find((term) => !isConstant(term)) ?? lastOf(terms))[0].sign < 0;
}

/** A function call with known values put in and a minus sign taken out. */
export function call(name: string, ...given: Expr[]): Expr {
  const args = given.map(distribute);
  const { parity, exact, main = 0 } = recordOf(name);
  const x = args[main];
  if (parity && looksNegative(x)) {
    return mul(parity === "odd" ? MINUS_ONE : ONE, call(name, ...args.with(main, neg(x))));
  }
  return exact?.(...args) ?? (parity === "odd" && isZero(x) ? ZERO : callNode(name, args));
}
