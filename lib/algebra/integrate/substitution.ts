/** Changes of variable: u = g(x) where g′ is a factor, and x = h(u) where g can be undone. */
import type { Rational } from "../../numbers/rational.ts";
import { attempt } from "../budget.ts";
import {
  asLinear,
  cancel,
  commonMeasure,
  isRationalIn,
  topAndBottom,
} from "../polynomial/forms.ts";
import { CIRCULAR, sineAndCosine } from "../simplify/angles.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { unsigned } from "../solve/period.ts";
import { degreesOf } from "../solve/solutions.ts";
import {
  add,
  div,
  exp,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sub,
  sum,
} from "../tree/arithmetic.ts";
import { differentiate } from "../tree/derivative.ts";
import {
  asPower,
  collect,
  contains,
  distinct,
  type Expr,
  factorsOf,
  freshSymbol,
  integerOf,
  isCall,
  isExp,
  isRadical,
  isZero,
  MINUS_ONE,
  nameOf,
  num,
  ONE,
  ratio,
  rationalOf,
  same,
  some,
  type Sym,
  TWO,
  ZERO,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { signOf } from "../tree/signs.ts";
import { partition, replace, substitute } from "../tree/substitute.ts";
import { step, tentatively } from "../working.ts";
import { integrate } from "./integrate.ts";
import { growthRate } from "./table.ts";

export function newVariable(f: Expr, isPositive = false): Sym {
  return freshSymbol(["u", "v", "w", "s", "p"], [f], isPositive);
}

function slopeOf(u: Expr, x: Sym): Expr {
  const [, name, suffix] = /^(tan|cot)(h?)$/.exec(nameOf(u)) ?? [];
  if (!name) return differentiate(u, x);
  const square = pow(call((name === "tan" ? "cos" : "sin") + suffix, u.args[0]), -2);
  return mul(name === "tan" ? ONE : MINUS_ONE, square, differentiate(u.args[0], x));
}

function rateRatio(part: Expr, u: Expr, x: Sym): Rational | undefined {
  const [own, unit] = [part, u].map((e) => e.kind === "pow" ? growthRate(e, x) : undefined);
  return own && unit && rationalOf(cancel(withLogarithmsOpened(div(own, unit))));
}

/** `e` with `u`, and whole powers of it, written in `t`. */
function inTermsOf(e: Expr, u: Expr, t: Sym, x: Sym): Expr {
  const [base, exponent] = asPower(u);
  return replace(e, (part) => {
    if (same(part, u)) return t;
    if (u.kind !== "pow" || !contains(part, x)) return undefined;
    const times = rateRatio(part, u, x);
    if (times?.isInteger) {
      return mul(pow(t, num(times)), substitute(div(part, pow(u, num(times))), x, ZERO));
    }
    if (!same(asPower(part)[0], base)) return undefined;
    const count = integerOf(cancel(div(asPower(part)[1], exponent)));
    return count === undefined ? part : pow(t, count);
  });
}

function innerParts(f: Expr, x: Sym): Expr[] {
  const inside = collect(f, (part) => part.kind === "call" || part.kind === "pow").flatMap((
    part,
  ) => [
    ...part.args,
    ...(part.kind === "call" || integerOf(part.args[1]) === undefined ? [part] : []),
  ]).filter((part) => contains(part, x) && !same(part, x) && !same(part, f));
  const outer = factorsOf(f).map(asPower).find(([base, n]) => same(base, x) && !contains(n, x))
    ?.[1];
  const exponents = collect(f, (part) => part.kind === "pow" && same(part.args[0], x)).map((
    { args },
  ) => rationalOf(args[1])).filter((n) => !!n);
  const raised = outer && add(outer, ONE);
  const measure = raised?.kind === "number" &&
    commonMeasure([raised.value, ...exponents.filter((n) => !n.equals(rationalOf(outer!)!))]);
  const exponentials = inside.filter((part) => part.kind === "pow" && growthRate(part, x));
  const ratios = exponentials.map((part) => rateRatio(part, exponentials[0], x));
  const slowest = exponentials.length && ratios.every((r) => !!r)
    ? [
      pow(
        exponentials[0].args[0],
        mul(num(commonMeasure(ratios)), unsigned(asLinear(exponentials[0].args[1], x)![0]), x),
      ),
    ]
    : [];
  const powers = [raised, measure && num(measure)].filter((n) => !!n).map((n) => pow(x, n)).filter((
    p,
  ) => p.kind === "pow" && !looksNegative(p.args[1]));
  return distinct([...inside, ...powers, ...slowest]);
}

export function bySubstitution(f: Expr, x: Sym): Expr | undefined {
  const options = innerParts(f, x).flatMap((u) => {
    const t = newVariable(f, isRadical(u) || (u.kind === "pow" && signOf(u) === 1));
    const slope = attempt(() => slopeOf(u, x));
    if (!slope || isZero(slope)) return [];
    let changed = inTermsOf(div(inTermsOf(f, u, t, x), slope), u, t, x);
    if (contains(changed, x) && some(slope, (part) => part.kind === "add")) {
      const [free, bound] = partition(factorsOf(changed), x).map(product);
      changed = mul(
        free,
        inTermsOf(attempt(() => cancel(bound), FORM_ALLOWANCE / 10) ?? bound, u, t, x),
      );
    }
    return contains(changed, x) ? [] : [{ u, t, slope, changed }];
  }).sort((a, b) => a.changed.size - b.changed.size);
  for (const { u, t, slope, changed } of options.slice(0, 2)) {
    const result = tentatively(() => {
      step`Substitute ${t} = ${u}, with d${t}/d${x} = ${slope}: the integrand becomes ${changed}`;
      return integrate(changed, t);
    });
    if (result) return substitute(result, t, u);
  }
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
  if (isCall(u, "asin", "acos", "atan")) return inverted(inner, call(nameOf(u).slice(1), value), x);
  return isCall(u, "log") ? inverted(inner, exp(value), x) : undefined;
}

function byUndoing(u: Expr, f: Expr, x: Sym): Expr | undefined {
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
  step`Substitute ${t} = ${u}, so that ${x} = ${inverse}: the integrand becomes ${changed}`;
  const result = integrate(changed, t);
  return result && substitute(result, t, u);
}

/** One high power of a + b·x, beside a power of x, is better kept than multiplied out. */
export function byShift(f: Expr, x: Sym): Expr | undefined {
  const [power, other] = factorsOf(f).filter((factor) =>
    !isRationalIn(factor, x, true) || degreesOf(factor, x)[0] > 3
  );
  const isShifted = power?.kind === "pow" && power.args[0].kind === "add" &&
    asLinear(power.args[0], x);
  return isShifted && !other && !contains(power.args[1], x) &&
      !(Math.abs(integerOf(power.args[1]) ?? 4) < 4)
    ? byUndoing(power.args[0], f, x)
    : undefined;
}

export function byInverseSubstitution(f: Expr, x: Sym): Expr | undefined {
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
  ) => tentatively(() => byUndoing(u, f, x))).find(Boolean);
}
