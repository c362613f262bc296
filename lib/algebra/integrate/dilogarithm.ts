/** A logarithm over linear factors, which defines the dilogarithm. */
import { add, call, div, mul, pow, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import type { Context } from "../context.ts";
import { factorsOf, isCall, isZero } from "../expression/inspect.ts";
import { type Expr, ONE, type Sym, TWO } from "../expression/tree.ts";
import { asLinear, asQuotient, cancel, isRationalIn } from "../polynomial/forms.ts";
import { partialFractions } from "../polynomial/partial_fractions.ts";

/** The integral of log(inner)/divisor, both linear. */
function overLinear(inner: Expr, divisor: Expr, x: Sym): Expr {
  const [[a, b], [c, d]] = [asLinear(inner, x)!, asLinear(divisor, x)!];
  const [log, atPole] = [call("log", inner), cancel(sub(b, div(mul(a, d), c)))];
  if (isZero(atPole)) return div(pow(log, 2), mul(TWO, c));
  const scaled = expand(div(inner, atPole));
  const rest = sub(ONE, scaled);
  return div(
    signOf(atPole) === 1
      ? sub(mul(call("log", atPole), call("log", divisor)), call("polylog", TWO, rest))
      : add(mul(log, call("log", rest)), call("polylog", TWO, scaled)),
    c,
  );
}

export function byDilogarithm(context: Context, f: Expr, x: Sym): Expr | undefined {
  const log = factorsOf(f).find((factor) => isCall(factor, "log") && asLinear(factor.args[0], x));
  if (!log || !isRationalIn(div(f, log), x)) return undefined;
  const [ring, quotient] = asQuotient(div(f, log), x);
  const { fractions } = partialFractions(quotient, 0);
  const poles = fractions.filter(({ top, times }) => top.length === 1 && times === 1)
    .map(({ top, factor }) => [ring.toFraction(top[0]), ring.toExpr(factor)]);
  if (poles.length === 0) return undefined;
  const polar = sum(poles.map(([weight, divisor]) => div(weight, divisor)));
  context.step`${log} times ${polar} has no elementary integral; it defines the dilogarithm`;
  const rest = context.integrate(mul(log, cancel(sub(div(f, log), polar))), x);
  return rest &&
    add(
      rest,
      ...poles.map(([weight, divisor]) => mul(weight, overLinear(log.args[0], divisor, x))),
    );
}
