/** Long sums and products of fractions, one term at a time. */
import { abs, gcd } from "../../numbers/integers.ts";
import { Rational } from "../../numbers/rational.ts";
import { spend } from "../../numerics/budget.ts";
import { allDefined } from "../all_of.ts";
import { substitute } from "../canonical/substitute.ts";
import { rationalPower } from "../canonical/surds.ts";
import { rationalOf, same } from "../expression/inspect.ts";
import { type Expr, num, ratio, type Sym } from "../expression/tree.ts";
import { LIMITS } from "../limits.ts";

type Exact = (index: Rational) => Rational | undefined;

/** The term as a function of its index. Arithmetic is done directly, as building trees is slower. */
function compiled(e: Expr, k: Sym): Exact {
  if (e.kind === "number") return () => e.value;
  if (same(e, k)) return (index) => index;
  if (e.kind === "add" || e.kind === "mul") {
    const parts = e.args.map((arg) => compiled(arg, k));
    return (index) =>
      allDefined(parts.map((part) => part(index)))?.reduce((a, b) =>
        e.kind === "add" ? a.add(b) : a.mul(b)
      );
  }
  if (e.kind !== "pow") return (index) => rationalOf(substitute(e, k, num(index)));
  const [base, exponent] = e.args.map((arg) => compiled(arg, k));
  return (index) => {
    const [b, n] = [base(index), exponent(index)];
    return b && n?.isInteger ? rationalPower(b, n.numerator) : undefined;
  };
}

/** Undefined if a term is no fraction, or the total grows past the limit on digits. */
export function exactTotal(
  f: Expr,
  k: Sym,
  [first, last]: readonly bigint[],
  isProduct: boolean,
): Expr | undefined {
  const term = compiled(f, k);
  let [top, bottom] = [isProduct ? 1n : 0n, 1n];
  const most = 1n << BigInt(Math.floor(LIMITS.integerDigits * Math.log2(10)));
  for (let index = first; index <= last; index++) {
    spend(f.size);
    const value = term(Rational.of(index));
    if (!value) return undefined;
    const { numerator, denominator } = value;
    // Only the new term is cancelled against, as the divisor of two long numbers is slow to find.
    const common = gcd(denominator, (isProduct ? top : bottom) % denominator);
    [top, bottom] = isProduct ? [top / common * numerator, bottom * (denominator / common)] : [
      top * (denominator / common) + numerator * (bottom / common),
      bottom * (denominator / common),
    ];
    if (bottom > most || abs(top) > most) return undefined;
  }
  return ratio(top, bottom);
}
