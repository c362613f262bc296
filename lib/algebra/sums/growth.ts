/** How fast a term that does not swing grows or falls. */
import { add, call, div, exp, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { markPositive, partition, unmark } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { asPower, factorsOf, infinitySign, isOne, isZero, same } from "../expression/inspect.ts";
import { type Expr, HALF, INFINITY, ONE, type Sym, ZERO } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { cancel, coefficientsOf, factored, topAndBottom } from "../polynomial/forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { limitAtInfinity } from "./infinite.ts";
import { termRatio } from "./terms.ts";

/** The amplitude behaves as rate^k / (k^power · log(k)^logPower · log(log(k))^logLogPower). The later ones are sought if they matter. */
export interface Growth {
  rate: Expr;
  power?: Expr;
  logPower?: Expr;
  logLogPower?: Expr;
}

function hypergeometricGrowth(step: Expr, k: Sym): Growth {
  if (isZero(step)) return { rate: ZERO };
  const [top, bottom] = topAndBottom(step).map((side) =>
    (coefficientsOf(side, k) ?? []).toReversed()
  );
  if (top.length !== bottom.length) return { rate: top.length < bottom.length ? ZERO : INFINITY };
  const second = ([leading, next = ZERO]: Expr[]): Expr => div(next, leading);
  return {
    rate: factored(cancel(div(top[0], bottom[0]))),
    power: cancel(sub(second(bottom), second(top))),
  };
}

export function growthOf(context: Context, amplitude: Expr, k: Sym): Growth | undefined {
  const step = termRatio(amplitude, k);
  if (step) return hypergeometricGrowth(step, k);
  const parts = partition(factorsOf(amplitude), k)[1];
  const isPlainPower = (e: Expr): boolean =>
    e.kind === "pow" && same(e.args[0], k) && !contains(e.args[1], k);
  const growthOfAll = (factors: Expr[]): Growth =>
    hypergeometricGrowth(termRatio(product(factors), k) ?? ONE, k);
  // A factorial that no other balances is left to the limit, as k^k may balance it.
  const hypergeometric = parts.filter((e) => termRatio(e, k));
  const tame = growthOfAll(hypergeometric).power
    ? hypergeometric
    : hypergeometric.filter((e) => growthOfAll([e]).power);
  const known = growthOfAll(tame);
  const plain = parts.filter((e) => !tame.includes(e) && isPlainPower(e));
  const others = parts.filter((e) => !tame.includes(e) && !plain.includes(e));
  const logarithm = sum(
    others.map(asPower).map(([base, exponent]) =>
      mul(exponent, HALF, call("log", pow(withPositiveSymbols(base, k), 2)))
    ),
  );
  const against = (e: Expr, scale: Expr): Expr | undefined => {
    const limit = limitAtInfinity(context, div(e, scale), k);
    return limit && unmark(limit);
  };
  const slope = against(logarithm, k);
  if (!slope) return undefined;
  if (infinitySign(slope)) return { rate: infinitySign(slope) > 0 ? INFINITY : ZERO };
  const rate = simplify(mul(known.rate, exp(slope)));
  const logK = call("log", k);
  const rest = sub(logarithm, mul(slope, k));
  const own = against(neg(rest), logK);
  if (!own || infinitySign(own)) return { rate, power: own };
  const power = add(own, known.power ?? ZERO, ...plain.map((e) => neg(e.args[1])));
  if (!isOne(power) && !isZero(power)) return { rate, power };
  const slower = add(rest, mul(own, logK));
  const logPower = against(neg(slower), call("log", logK));
  if (!logPower || !same(logPower, power)) return { rate, power, logPower };
  const slowest = add(slower, mul(logPower, call("log", logK)));
  return {
    rate,
    power,
    logPower,
    logLogPower: against(neg(slowest), call("log", call("log", logK))),
  };
}

export function withPositiveSymbols(e: Expr, k: Sym): Expr {
  return markPositive(e, ({ name }) => name !== k.name);
}
