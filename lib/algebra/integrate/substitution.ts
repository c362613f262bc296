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
import { cancel, commonMeasure } from "../polynomial/forms.ts";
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

/** The functions and powers in `f`, and their arguments. */
function innerParts(f: Expr, x: Sym): Expr[] {
  const isWholePower = (part: Expr): boolean =>
    part.kind === "pow" && integerOf(part.args[1]) !== undefined;
  return collect(f, (part) => part.kind === "call" || part.kind === "pow")
    .flatMap((part) => isWholePower(part) ? part.args : [...part.args, part])
    .filter((part) => contains(part, x) && !same(part, x) && !same(part, f));
}

/** Beside a factor x^n: x^(n + 1), and the highest power of x of which that and the others are powers. */
function powersOfVariable(f: Expr, x: Sym): Expr[] {
  const outer = factorsOf(f).map(asPower).find(([base, n]) => same(base, x) && !contains(n, x));
  if (!outer) return [];
  const raised = add(outer[1], ONE);
  const others = collect(f, (part) => part.kind === "pow" && same(part.args[0], x))
    .flatMap(({ args: [, n] }) => n.kind === "number" && !same(n, outer[1]) ? [n.value] : []);
  const measures = raised.kind === "number" ? [num(commonMeasure([raised.value, ...others]))] : [];
  return [raised, ...measures].map((n) => pow(x, n))
    .filter((power) => power.kind === "pow" && !looksNegative(power.args[1]));
}

/** The rising exponential of which all those among `parts` are whole powers, if there is one. */
function slowestExponential(parts: readonly Expr[], x: Sym): Expr[] {
  const exponentials = parts.filter((part) => part.kind === "pow" && growthRate(part, x));
  if (exponentials.length === 0) return [];
  const [base, exponent] = asPower(exponentials[0]);
  const ratios = exponentials.map((part) => rateRatio(part, exponentials[0], x));
  if (!ratios.every((own) => own !== undefined)) return [];
  return [pow(base, mul(num(commonMeasure(ratios)), unsigned(differentiate(exponent, x)), x))];
}

/** The integrand in t = u. */
interface Option {
  u: Expr;
  t: Sym;
  slope: Expr;
  changed: Expr;
}

/** What cancelling the slope against the integrand may cost, for each candidate. */
const CANCELLING_ALLOWANCE = 15_000;

/** Only the options with the smallest integrands are followed. */
const MOST_OPTIONS = 2;

function optionFor(u: Expr, f: Expr, x: Sym): Option | undefined {
  const t = newVariable(f, isRadical(u) || (u.kind === "pow" && signOf(u) === 1));
  const slope = attempt(() => slopeOf(u, x));
  if (!slope || isZero(slope)) return undefined;
  let changed = inTermsOf(div(inTermsOf(f, u, t, x), slope), u, t, x);
  if (contains(changed, x) && some(slope, (part) => part.kind === "add")) {
    const [free, bound] = partition(factorsOf(changed), x).map(product);
    const cancelled = attempt(() => cancel(bound), CANCELLING_ALLOWANCE) ?? bound;
    changed = mul(free, inTermsOf(cancelled, u, t, x));
  }
  return contains(changed, x) ? undefined : { u, t, slope, changed };
}

export function bySubstitution(context: Context, f: Expr, x: Sym): Expr | undefined {
  const inner = innerParts(f, x);
  const options = distinct([...inner, ...powersOfVariable(f, x), ...slowestExponential(inner, x)])
    .flatMap((u) => optionFor(u, f, x) ?? []).sort((a, b) => a.changed.size - b.changed.size);
  for (const { u, t, slope, changed } of options.slice(0, MOST_OPTIONS)) {
    const result = context.tentatively(() => {
      context
        .step`Substitute ${t} = ${u}, with d${t}/d${x} = ${slope}: the integrand becomes ${changed}`;
      return context.integrate(changed, t);
    });
    if (result) return substitute(result, t, u);
  }
}
