import { Rational } from "../../numbers/rational.ts";
import { TooLarge } from "../../numerics/budget.ts";
import { asPower, factorsOf, integerOf, rationalOf, termsOf } from "../expression/inspect.ts";
import { type Expr, num, ONE, sym } from "../expression/tree.ts";
import { symbolsOf } from "../expression/walk.ts";
import { allowDegree, LIMITS } from "../limits.ts";
import { mul, pow, product, sum } from "./arithmetic.ts";
import { mapArgs, replace } from "./substitute.ts";

function allowTerms(count: number): void {
  if (count > LIMITS.expandedTerms) {
    throw new TooLarge(`Multiplied out, this would have more than ${LIMITS.expandedTerms} terms`);
  }
}

/** Whether a product has a sum among its factors, as when two square roots have just met. */
function hidesSum(term: Expr): boolean {
  return factorsOf(term).some((factor) => {
    const [base, exponent] = asPower(factor);
    return base.kind === "add" && (rationalOf(exponent)?.compare(Rational.ONE) ?? -1) >= 0;
  });
}

/** The product of two expanded expressions, expanded. */
export function multiplyOut(a: Expr, b: Expr): Expr {
  const [left, right] = [termsOf(a), termsOf(b)];
  allowTerms(left.length * right.length / 20);
  const terms = left.flatMap((p) => right.map((q) => mul(p, q)));
  const result = sum(terms.map((term) => hidesSum(term) ? expand(term) : term));
  allowTerms(termsOf(result).length);
  return result;
}

/** By the binomial theorem on the first term and the rest. */
function sumToPower(base: Expr, n: number): Expr {
  const [first, ...others] = base.args;
  let count = 1;
  for (let k = 1; k <= others.length; k++) count *= (n + k) / k;
  allowDegree(n);
  // Powers of one symbol collapse into far fewer terms than the multinomial count.
  allowTerms(
    symbolsOf(base).length > 1 || count < 1e6
      ? Math.min(count, (n * base.args.length) ** 2 / 40)
      : n * base.args.length,
  );
  const rest = sum(others);
  const terms: Expr[] = [];
  let [restPower, ways]: [Expr, bigint] = [ONE, 1n];
  for (let k = 0; k <= n; k++) {
    if (k > 0) restPower = multiplyOut(restPower, rest);
    terms.push(...termsOf(multiplyOut(mul(num(ways), pow(first, n - k)), restPower)));
    allowTerms(terms.length / 20);
    ways = ways * BigInt(n - k) / BigInt(k + 1);
  }
  return sum(terms);
}

/** Multiplies out products and whole powers of sums, at every depth. */
export function expand(e: Expr): Expr {
  if (e.kind === "mul") {
    const factors = e.args.map(expand);
    const sums = factors.filter((factor) => factor.kind === "add");
    return sums.reduce(
      multiplyOut,
      multiplyOut(ONE, product(factors.filter((f) => f.kind !== "add"))),
    );
  }
  const inner = mapArgs(e, expand);
  if (inner.kind === "mul") return hidesSum(inner) ? expand(inner) : inner;
  if (inner.kind !== "pow" || inner.args[0].kind !== "add") return inner;
  const [base, exponent] = [inner.args[0], rationalOf(inner.args[1])];
  if (!exponent || exponent.compare(Rational.ONE) <= 0) return inner;
  const whole = exponent.floor();
  const root = pow(base, num(exponent.sub(Rational.of(whole))));
  return multiplyOut(sumToPower(base, Number(whole)), root);
}

/** As {@link expand}, but leaving what is inside functions, roots and divisors as it is. */
export function expandOutside(e: Expr): Expr {
  const hidden = new Map<string, Expr>();
  const hide = (part: Expr): Expr => {
    hidden.set(`#${part.key}`, part);
    return sym(`#${part.key}`);
  };
  const masked = replace(e, (part) => {
    if (part.args.length > 0 && !["add", "mul", "pow"].includes(part.kind)) return hide(part);
    return part.kind === "pow" && !((integerOf(part.args[1]) ?? 0) > 0) ? hide(part) : undefined;
  });
  return replace(
    expand(masked),
    (part) => part.kind === "symbol" ? hidden.get(part.name) : undefined,
  );
}
