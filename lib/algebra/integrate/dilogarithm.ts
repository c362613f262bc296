/** A logarithm or an arctangent times a rational function, which defines the dilogarithm. */
import { add, call, div, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { isReal, signOf } from "../canonical/signs.ts";
import { substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { factorsOf, isCall, isRadical, isZero, same } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, HALF, I, ONE, type Sym, TWO, ZERO } from "../expression/tree.ts";
import { contains, some } from "../expression/walk.ts";
import { asLinear, cancel, isRationalIn } from "../polynomial/forms.ts";
import { normalForm } from "./algebraic_numbers.ts";
import { type Pole, principalParts, withoutHigherPoles } from "./poles.ts";

/** The integral of `log`/(x − pole), where `log` is the logarithm of a linear function. */
function ofLinearLogarithm(log: Expr, pole: Expr, x: Sym): Expr {
  const [inner] = log.args;
  const atPole = normalForm(substitute(inner, x, pole));
  if (isZero(atPole)) return mul(HALF, pow(log, 2));
  const scaled = expand(mul(inner, normalForm(pow(atPole, -1))));
  const rest = sub(ONE, scaled);
  return signOf(atPole) === 1
    ? sub(mul(call("log", atPole), call("log", sub(x, pole))), call("polylog", TWO, rest))
    : add(mul(log, call("log", rest)), call("polylog", TWO, scaled));
}

/** The integral of `log`/(x − pole) by parts, where the derivative of `log` has these simple poles. */
function ofAnyLogarithm(log: Expr, zeros: readonly Pole[], pole: Expr, x: Sym): Expr {
  const distance = call("log", sub(x, pole));
  const terms = zeros.map(({ at, weights: [weight] }) => {
    if (vanishes(sub(at, pole))) return { beside: mul(HALF, weight, distance), alone: ZERO };
    const gap = normalForm(sub(at, pole));
    const [z, rest] = [sub(x, pole), sub(at, x)].map((top) =>
      shortest(div(top, gap), expand(mul(top, normalForm(pow(gap, -1)))))
    );
    return {
      beside: mul(weight, call("log", rest)),
      alone: mul(weight, call("polylog", TWO, z)),
    };
  });
  // If no logarithm crosses its cut on the real line, what stands beside `distance` is one constant.
  const isUncut = isReal(pole) && zeros.every(({ at }) => contains(at, I)) &&
    isRationalIn(log.args[0], x, true);
  const factor = isUncut
    ? substitute(log, x, pole)
    : sub(log, sum(terms.map(({ beside }) => beside)));
  return sub(mul(factor, distance), sum(terms.map(({ alone }) => alone)));
}

/** Whether all of it can be written with no complex number. */
function isPlain(log: Expr, poles: readonly Pole[], x: Sym): boolean {
  return isCall(log, "log") && !!asLinear(log.args[0], x) &&
    poles.every(({ at }) => !some(at, (part) => isRadical(part) || same(part, I)));
}

export function byDilogarithm(context: Context, f: Expr, x: Sym): Expr | undefined {
  const log = factorsOf(f).find((factor) =>
    isCall(factor, "log", "atan", "atanh") && isRationalIn(factor.args[0], x)
  );
  if (!log || !isRationalIn(div(f, log), x)) return undefined;
  const { mayUseHigherFunctions } = context.integrals;
  if (!mayUseHigherFunctions && !isPlain(log, [], x)) return undefined;
  const split = withoutHigherPoles(context, div(f, log), x, (term) => isRationalIn(term, x));
  const poles = split && principalParts(context, split.rest, x)?.poles;
  if (!split || !poles?.length || poles.some(({ weights }) => weights.length > 1)) return undefined;
  if (!mayUseHigherFunctions && !isPlain(log, poles, x)) return undefined;
  const slope = differentiate(log, x);
  const zeros = principalParts(context, slope, x)?.poles;
  if (!zeros) return undefined;
  context.step`${log} times ${
    cancel(split.rest)
  } has no elementary integral; it defines the dilogarithm`;
  const terms = poles.map(({ at, weights: [weight] }) =>
    mul(
      weight,
      isPlain(log, [], x) ? ofLinearLogarithm(log, at, x) : ofAnyLogarithm(log, zeros, at, x),
    )
  );
  const rest = context.integrate(cancel(mul(split.exact, slope)), x);
  return rest && add(mul(log, split.exact), neg(rest), ...terms);
}

/** polylog(n, c·x^k)/x integrates to the polylogarithm of the next order. */
export function byNextPolylogarithm(context: Context, f: Expr, x: Sym): Expr | undefined {
  const known = mul(f, x);
  if (!isCall(known, "polylog")) return undefined;
  const [order, z] = known.args;
  const power = cancel(div(mul(x, differentiate(z, x)), z));
  if (contains(power, x)) return undefined;
  context.step`Over ${x}, a polylogarithm integrates to the next`;
  return div(call("polylog", add(order, ONE), z), power);
}
