/** The change of variable u = g(x), where g′ is a factor of the integrand. */
import type { Rational } from "../../numbers/rational.ts";
import { attempt } from "../../numerics/budget.ts";
import { add, call, div, looksNegative, mul, pow, product } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { partition, replace, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isRadical,
  isZero,
  nameOf,
  rationalOf,
  same,
} from "../expression/inspect.ts";
import { type Expr, MINUS_ONE, num, ONE, type Sym, ZERO } from "../expression/tree.ts";
import { collect, contains, distinct, freshSymbol, some } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { asLinear, cancel, commonMeasure } from "../polynomial/forms.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { unsigned } from "../solve/period.ts";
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
export function inTermsOf(e: Expr, u: Expr, t: Sym, x: Sym): Expr {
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

export function bySubstitution(context: Context, f: Expr, x: Sym): Expr | undefined {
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
    const result = context.tentatively(() => {
      context
        .step`Substitute ${t} = ${u}, with d${t}/d${x} = ${slope}: the integrand becomes ${changed}`;
      return context.integrate(changed, t);
    });
    if (result) return substitute(result, t, u);
  }
}
