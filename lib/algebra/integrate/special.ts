/** Integrals that define special functions, and those that parts reduce to them. */
import { add, call, div, exp, mul, neg, pow, sqrt, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isOne,
  nameOf,
  same,
} from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { asLinear, asQuotient, cancel, coefficientsOf, isRationalIn } from "../polynomial/forms.ts";
import { partialFractions } from "../polynomial/partial_fractions.ts";
import { CIRCULAR, HYPERBOLIC, sineAndCosine } from "../simplify/angles.ts";
import { unsigned } from "../solve/period.ts";
import { byPowerRule } from "./table.ts";

/** The integral of exp, sin or cos of a quadratic. */
function ofQuadratic(name: string, [c, b, a]: Expr[], x: Sym): Expr {
  const size = unsigned(a);
  const isFalling = !same(size, a);
  const centred = add(x, div(b, mul(TWO, a)));
  const height = cancel(sub(c, div(pow(b, 2), mul(num(4), a))));
  if (name === "exp") {
    return mul(
      HALF,
      sqrt(PI),
      pow(size, ratio(-1, 2)),
      exp(height),
      call(isFalling ? "erf" : "erfi", mul(sqrt(size), centred)),
    );
  }
  const scale = mul(sqrt(mul(TWO, size)), pow(PI, ratio(-1, 2)));
  const sine = mul(isFalling ? MINUS_ONE : ONE, call("fresnels", mul(scale, centred)));
  const cosine = call("fresnelc", mul(scale, centred));
  return div(shifted(name, sine, cosine, height), scale);
}

/** By the addition formula: the integral for the angle u + shift, from those of the sine and cosine of u. */
function shifted(name: string, sine: Expr, cosine: Expr, shift: Expr): Expr {
  const family = name.endsWith("h") ? HYPERBOLIC : CIRCULAR;
  const [sin, cos] = sineAndCosine(shift, family);
  return name.startsWith("sin")
    ? add(mul(sine, cos), mul(cosine, sin))
    : sub(mul(cosine, cos), mul(num(family.sign), sine, sin));
}

/** The integral of a function of `angle` over `divisor`, both linear. */
function overLinear(name: string, angle: Expr, divisor: Expr, x: Sym): Expr {
  const [a, c] = [angle, divisor].map((line) => differentiate(line, x));
  const [b, d] = [angle, divisor].map((line) => substitute(line, x, ZERO));
  const u = expand(div(mul(a, divisor), c));
  const shift = sub(b, div(mul(a, d), c));
  if (name === "exp") return div(mul(exp(shift), call("Ei", u)), c);
  const [sine, cosine] = name.endsWith("h") ? ["Shi", "Chi"] : ["Si", "Ci"];
  return div(shifted(name, call(sine, u), call(cosine, u), shift), c);
}

export function bySpecialFunctions(context: Context, f: Expr, x: Sym): Expr | undefined {
  const wave = factorsOf(f).find((factor) => !isRationalIn(factor, x));
  const isExponential = wave?.kind === "pow" && !contains(wave.args[0], x);
  if (!wave || !(isExponential || isCall(wave, "sin", "cos", "sinh", "cosh"))) return undefined;
  const [name, angle] = isExponential
    ? ["exp", mul(wave.args[1], call("log", wave.args[0]))]
    : [nameOf(wave), wave.args[0]];
  const [rest, coefficients] = [div(f, wave), coefficientsOf(angle, x)];
  if (!coefficients || !isRationalIn(rest, x)) return undefined;
  const byParts = (u: Expr, v: Expr, remaining: Expr): Expr | undefined => {
    context.step`By parts with u = ${u} and v = ${v}`;
    const integral = context.integrate(expand(remaining), x);
    return integral && sub(mul(u, v), integral);
  };
  const [base, exponent] = asPower(rest);
  const n = integerOf(exponent) ?? 0;
  if (n < -1 && asLinear(base, x)) {
    const v = byPowerRule(context, base, exponent, x);
    return byParts(wave, v, mul(v, differentiate(wave, x)));
  }
  if (coefficients.length === 3 && !name.endsWith("h")) {
    if (isOne(rest)) {
      context.step`Complete the square in ${angle}: this integral defines ${
        name === "exp" ? "the error function" : "Fresnel's functions"
      }`;
      return ofQuadratic(name, coefficients, x);
    }
    if (!same(base, x) || n < 1) return undefined;
    // x is (angle′ − b)/2a, and angle′ times the wave integrates at once.
    const u = div(pow(x, n - 1), mul(TWO, coefficients[2]));
    const v = name === "exp" ? wave : name === "sin" ? neg(call("cos", angle)) : call("sin", angle);
    return byParts(u, v, add(mul(differentiate(u, x), v), mul(u, coefficients[1], wave)));
  }
  if (coefficients.length !== 2 || isRationalIn(rest, x, true)) return undefined;
  if (n === -1 && asLinear(base, x)) {
    context.step`${f} has no elementary integral; it defines a special function`;
    return overLinear(name, expand(angle), base, x);
  }
  const [ring, quotient] = asQuotient(rest, x);
  const { whole, fractions } = partialFractions(quotient, 0);
  if (fractions.some(({ top }) => top.length > 1)) return undefined;
  const split = sum([
    ...whole.map((w, k) => mul(ring.toFraction(w), pow(x, k), wave)),
    ...fractions.map(({ top, factor, times }) =>
      mul(ring.toFraction(top[0]), pow(ring.toExpr(factor), -times), wave)
    ),
  ]);
  context.step`Split ${rest} into partial fractions: ${split}`;
  return context.integrate(split, x);
}
