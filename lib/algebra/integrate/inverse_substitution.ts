/** The change of variable x = h(u), where u = g(x) can be undone. */
import { add, call, div, exp, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { partition, replace, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isExp,
  isRadical,
  nameOf,
  rationalOf,
  same,
} from "../expression/inspect.ts";
import { type Expr, I, ONE, ratio, type Sym, sym, TWO } from "../expression/tree.ts";
import { collect, contains } from "../expression/walk.ts";
import {
  asLinear,
  cancel,
  commonMeasure,
  degreesOf,
  isRationalIn,
  topAndBottom,
} from "../polynomial/forms.ts";
import { eitherSquareRoot } from "../solve/nth_roots.ts";
import { inTermsOf, newVariable } from "./substitution.ts";

/** For each inverse function t of z: the function of t that is the root of a `square` in z², never negative. */
const COORDINATES: Record<string, (zz: Expr, t: Sym) => { square: Expr; wave: Expr }> = {
  asin: (zz, t) => ({ square: sub(ONE, zz), wave: call("cos", t) }),
  acos: (zz, t) => ({ square: sub(ONE, zz), wave: call("sin", t) }),
  atan: (zz, t) => ({ square: add(ONE, zz), wave: pow(call("cos", t), -1) }),
  asinh: (zz, t) => ({ square: add(ONE, zz), wave: call("cosh", t) }),
  acosh: (zz, t) => ({ square: sub(zz, ONE), wave: call("sinh", t) }),
};

function isAngle(e: Expr): boolean {
  return Object.hasOwn(COORDINATES, nameOf(e));
}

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
  if (isAngle(u)) return inverted(inner, call(nameOf(u).slice(1), value), x);
  return isCall(u, "log") ? inverted(inner, exp(value), x) : undefined;
}

/** Stands for a sign that comes with the variable `t`. It is constant wherever the integrand is continuous. */
function signBeside(t: Sym): Sym {
  return sym(`#sign of ${t.name}`);
}

/**
 * For an angle t such as asin z, `f` with each root that is a rational multiple of √(1 − z²) written
 * through cos t. `sign` is the multiple's.
 */
function withCoordinateRoots(f: Expr, angle: Expr, t: Sym, x: Sym): { form: Expr; sign: Expr } {
  const { square, wave } = COORDINATES[nameOf(angle)](pow(angle.args[0], 2), t);
  let sign: Expr | undefined;
  const form = replace(f, (part) => {
    if (same(part, angle)) return t;
    const [radicand, exponent] = asPower(part);
    if (rationalOf(exponent)?.denominator !== 2n || !contains(radicand, x)) return undefined;
    const multiple = eitherSquareRoot(cancel(div(radicand, square)));
    if (!isRationalIn(multiple, x) || contains(multiple, I)) return undefined;
    const root = pow(mul(multiple, wave), mul(TWO, exponent));
    if (signOf(multiple) === 1) return root;
    sign ??= call("sign", multiple);
    return same(sign, call("sign", multiple)) ? mul(signBeside(t), root) : undefined;
  });
  return { form, sign: sign ?? ONE };
}

function byUndoing(context: Context, u: Expr, f: Expr, x: Sym): Expr | undefined {
  const t = newVariable(f, isRadical(u));
  const inverse = inverted(u, t, x);
  if (!inverse) return undefined;
  const { form, sign } = isAngle(u)
    ? withCoordinateRoots(f, u, t, x)
    : { form: inTermsOf(f, u, t, x), sign: ONE };
  const changed = mul(substitute(form, x, inverse), differentiate(inverse, t));
  context.step`Substitute ${t} = ${u}, so that ${x} = ${inverse}: the integrand becomes ${
    substitute(changed, signBeside(t), sign)
  }`;
  const result = context.integrate(changed, t);
  return result && substitute(substitute(result, t, u), signBeside(t), sign);
}

/** From this degree on, a power of a + b·x is better kept than multiplied out. */
const KEPT_DEGREE = 4;

/** One high power of a + b·x, beside a polynomial of low degree. */
export function byShift(context: Context, f: Expr, x: Sym): Expr | undefined {
  const [power, other] = factorsOf(f).filter((factor) =>
    !isRationalIn(factor, x, true) || degreesOf(factor, x)[0] >= KEPT_DEGREE
  );
  if (!power || other) return undefined;
  const [base, exponent] = asPower(power);
  const isHigh = Math.abs(integerOf(exponent) ?? Infinity) >= KEPT_DEGREE && !contains(exponent, x);
  const isShifted = base.kind === "add" && asLinear(base, x);
  return isHigh && isShifted ? byUndoing(context, base, f, x) : undefined;
}

/** For each radicand, the root of which all its others are whole powers; the outermost first. */
function finestRoots(f: Expr, x: Sym): Expr[] {
  const radicals = collect(f, (part) => isRadical(part) && contains(part, x)).map(asPower);
  return [...Map.groupBy(radicals, ([base]) => base.key).values()].reverse().map((group) => {
    const exponents = group.flatMap(([, exponent]) => rationalOf(exponent) ?? []);
    return pow(group[0][0], ratio(1, commonMeasure(exponents).denominator));
  });
}

/** For where integration by parts would go a long way round: a root or an angle is the variable at once. */
export function byRootOrAngle(context: Context, f: Expr, x: Sym): Expr | undefined {
  const angles = collect(f, (part) => isAngle(part) && contains(part, x));
  return [...angles, ...finestRoots(f, x)].values()
    .map((u) => context.tentatively(() => byUndoing(context, u, f, x))).find(Boolean);
}

export function byInverseSubstitution(context: Context, f: Expr, x: Sym): Expr | undefined {
  const parts = collect(f, (part) => contains(part, x));
  const inverses = parts.filter((part) => isCall(part, "log") || isAngle(part));
  const quotients = parts.filter((part) => part.kind === "call" || isExp(part))
    .flatMap(({ args }) => args.slice(-1))
    .filter((u) => isRationalIn(u, x) && !isRationalIn(u, x, true));
  const exponentials = parts.filter((part) =>
    isExp(part) && asLinear(part.args[1], x) && !contains(part, I)
  );
  return [...finestRoots(f, x), ...inverses, ...quotients, ...exponentials.slice(0, 1)].values()
    .map((u) => context.tentatively(() => byUndoing(context, u, f, x))).find(Boolean);
}
