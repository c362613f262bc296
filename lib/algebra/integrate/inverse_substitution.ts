/** The change of variable x = h(u), where u = g(x) can be undone. */
import { call, div, exp, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { partition, replace, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  factorsOf,
  integerOf,
  isCall,
  isExp,
  isRadical,
  nameOf,
  rationalOf,
  same,
} from "../expression/inspect.ts";
import { type Expr, ONE, ratio, type Sym, TWO } from "../expression/tree.ts";
import { collect, contains } from "../expression/walk.ts";
import {
  asLinear,
  cancel,
  commonMeasure,
  degreesOf,
  isRationalIn,
  topAndBottom,
} from "../polynomial/forms.ts";
import { CIRCULAR, sineAndCosine } from "../simplify/angles.ts";
import { inTermsOf, newVariable } from "./substitution.ts";

/** The x for which `u` is `value`, where there is just one, up to a period. */
function inverted(u: Expr, value: Expr, x: Sym): Expr | undefined {
  if (same(u, x)) return value;
  if (isRationalIn(u, x)) {
    const [slope, offset] = asLinear(topAndBottom(sub(u, value))[0], x) ?? [];
    return slope && offset && cancel(div(neg(offset), slope));
  }
  const [free, [inner, other]] = partition(u.args, x);
  if (other) return undefined;
  if (u.kind === "add") return inverted(inner, sub(value, sum(free)), x);
  if (u.kind === "mul") return inverted(inner, div(value, product(free)), x);
  if (isExp(u)) return inverted(inner, call("log", value), x);
  if (isRadical(u)) return inverted(inner, pow(value, pow(u.args[1], -1)), x);
  if (isCall(u, "asin", "acos", "atan")) return inverted(inner, call(nameOf(u).slice(1), value), x);
  return isCall(u, "log") ? inverted(inner, exp(value), x) : undefined;
}

function byUndoing(context: Context, u: Expr, f: Expr, x: Sym): Expr | undefined {
  const t = newVariable(f, isRadical(u));
  const inverse = inverted(u, t, x);
  if (!inverse) return undefined;
  // Over the range of asin the cosine is not negative, and likewise the sine for acos.
  const isAngle = isCall(u, "asin", "acos");
  const [own, other] = isCall(u, "acos")
    ? sineAndCosine(t, CIRCULAR).reverse()
    : sineAndCosine(t, CIRCULAR);
  const changed = replace(
    mul(substitute(inTermsOf(f, u, t, x), x, inverse), differentiate(inverse, t)),
    (part) =>
      isAngle && isRadical(part) && same(part.args[0], sub(ONE, pow(own, 2)))
        ? pow(other, mul(TWO, part.args[1]))
        : undefined,
  );
  context.step`Substitute ${t} = ${u}, so that ${x} = ${inverse}: the integrand becomes ${changed}`;
  const result = context.integrate(changed, t);
  return result && substitute(result, t, u);
}

/** One high power of a + b·x, beside a power of x, is better kept than multiplied out. */
export function byShift(context: Context, f: Expr, x: Sym): Expr | undefined {
  const [power, other] = factorsOf(f).filter((factor) =>
    !isRationalIn(factor, x, true) || degreesOf(factor, x)[0] > 3
  );
  const isShifted = power?.kind === "pow" && power.args[0].kind === "add" &&
    asLinear(power.args[0], x);
  return isShifted && !other && !contains(power.args[1], x) &&
      !(Math.abs(integerOf(power.args[1]) ?? 4) < 4)
    ? byUndoing(context, power.args[0], f, x)
    : undefined;
}

export function byInverseSubstitution(context: Context, f: Expr, x: Sym): Expr | undefined {
  const radicals = collect(f, (part) => isRadical(part) && contains(part, x));
  const roots = [...Map.groupBy(radicals, ({ args }) => args[0].key).values()].map((group) =>
    pow(
      group[0].args[0],
      ratio(1, commonMeasure(group.map(({ args }) => rationalOf(args[1])!)).denominator),
    )
  );
  const inverses = collect(
    f,
    (part) => isCall(part, "log", "asin", "acos", "atan") && contains(part, x),
  );
  const quotients = collect(f, (part) => part.kind === "call" || isExp(part))
    .map(({ args }) => args.at(-1)!).filter((u) => isRationalIn(u, x) && !isRationalIn(u, x, true));
  const exponentials = collect(
    f,
    (part) => isExp(part) && !!asLinear(part.args[1], x) && contains(part, x),
  );
  return [...roots.reverse(), ...inverses, ...quotients, ...exponentials.slice(0, 1)].values().map((
    u,
  ) => context.tentatively(() => byUndoing(context, u, f, x))).find(Boolean);
}
