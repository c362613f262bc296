import { add, call, distribute, div, mul, pow, sqrt, sub } from "../canonical/arithmetic.ts";
import { replace, rewrite, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import {
  integerOf,
  isCall,
  isExp,
  isRadical,
  isZero,
  nameOf,
  same,
} from "../expression/inspect.ts";
import { type Expr, HALF, num, ONE, type Sym, TWO, ZERO } from "../expression/tree.ts";
import { collect, contains, distinct, freshSymbol, some } from "../expression/walk.ts";
import { cancel, coefficientsOf, isRationalIn } from "../polynomial/forms.ts";
import { CIRCULAR, HYPERBOLIC, sineAndCosine, withAnglesOpened } from "../simplify/angles.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { unsigned } from "../solve/period.ts";

/** Removes the square root of a quadratic by putting a sine, sinh or cosh for the variable. */
export function byTrigonometricSubstitution(context: Context, f: Expr, x: Sym): Expr | undefined {
  const radicands = distinct(
    collect(f, (part) => isRadical(part) && contains(part, x)).map(({ args }) => args[0]),
  );
  const coefficients = radicands.length === 1 ? coefficientsOf(radicands[0], x) : undefined;
  if (coefficients?.length !== 3) return undefined;
  const [[radicand], [c, b, a]] = [radicands, coefficients];
  const shift = cancel(div(b, mul(TWO, a)));
  const height = cancel(sub(c, mul(a, pow(shift, 2))));
  const withRoot = (root: Expr): Expr =>
    replace(
      f,
      (part) =>
        isRadical(part) && same(part.args[0], radicand)
          ? pow(root, mul(TWO, part.args[1]))
          : undefined,
    );
  if (isZero(height)) {
    return context.integrate(withRoot(mul(sqrt(a), call("Abs", add(x, shift)))), x);
  }
  const [width, scale] = [div(unsigned(height), unsigned(a)), unsigned(height)].map((e) => sqrt(e));
  const family = same(unsigned(a), a) ? HYPERBOLIC : CIRCULAR;
  const isOutside = !same(unsigned(height), height);
  if (isOutside && family === CIRCULAR) return undefined;
  const t = freshSymbol(["theta", "phi", "psi"], [f]);
  const waves = sineAndCosine(t, family);
  const [along, across] = isOutside ? waves.toReversed() : waves;
  const inT = sub(mul(width, along), shift);
  const changed = mul(substitute(withRoot(mul(scale, across)), x, inT), width, across);
  if (
    !waves.every((wave) => isRationalIn(changed, wave)) ||
    some(
      changed,
      (part) =>
        part.kind === "call" && contains(part, t) && !waves.some((wave) => same(wave, part)),
    )
  ) return undefined;
  context.step`Substitute ${x} = ${inT}, so that ${sqrt(radicand)} = ${
    mul(scale, across)
  }: the integrand becomes ${changed}`;
  const result = context.integrate(changed, t);
  if (!result) return undefined;

  const values = [distribute(div(add(x, shift), width)), div(sqrt(radicand), scale)];
  const [sin, cos] = isOutside ? values.toReversed() : values;
  const angle = isOutside
    ? call("log", add(x, shift, div(sqrt(radicand), sqrt(a))))
    : call(`asin${family.suffix}`, sin);
  const whole = replace(result, (part) => {
    if (isCall(part, "floor")) return ZERO;
    if (same(part, call("tan", mul(HALF, t)))) return div(waves[0], add(ONE, waves[1]));
    const times = isExp(part) ? integerOf(div(part.args[1], t)) : undefined;
    return times
      ? pow(add(waves[1], mul(num(Math.sign(times)), waves[0])), Math.abs(times))
      : undefined;
  });
  const back = replace(
    withAnglesOpened(whole, family, [t]),
    (part) =>
      same(part, waves[0]) ? sin : same(part, waves[1]) ? cos : same(part, t) ? angle : undefined,
  );
  return rewrite(
    back,
    (part) => isCall(part, "log", "atan") ? call(nameOf(part), tidy(part.args[0])) : undefined,
  );
}
