/** Euler's substitutions, which make x and the square root of a quadratic rational together. */
import { add, div, mul, neg, pow, sqrt, sub } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { replace, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { isRadical, rationalOf, same } from "../expression/inspect.ts";
import { type Expr, type Sym, sym, TWO } from "../expression/tree.ts";
import { collect, contains, distinct, some } from "../expression/walk.ts";
import {
  asLinear,
  cancel,
  coefficientsOf,
  factored,
  isRationalIn,
  topAndBottom,
} from "../polynomial/forms.ts";
import { CIRCULAR, HYPERBOLIC, isOfFamily } from "../simplify/angles.ts";
import { denseOf } from "./dense.ts";
import { newVariable } from "./substitution.ts";

/** The new variable is `value`, and the root is `line`, in that variable and x. */
interface EulerChange {
  value: Expr;
  line: Expr;
}

const RADICAL = sym("#radical");

function eulerChanges(f: Expr, radicand: Expr, t: Sym, x: Sym): EulerChange[] {
  const [c, , a] = coefficientsOf(radicand, x) ?? [];
  const root = sqrt(radicand);
  // A sum such as x + √(x² + 1) that the integrand holds is the best variable of all.
  const held = collect(f, (part) => part.kind === "add").flatMap((value) => {
    const [scale, rest] = asLinear(substitute(value, root, RADICAL), RADICAL) ?? [];
    const [slope] = (rest && asLinear(rest, x)) || [];
    const isEuler = scale && rest && slope && vanishes(sub(pow(slope, 2), mul(a, pow(scale, 2))));
    return isEuler ? [{ value, line: div(sub(t, rest), scale) }] : [];
  });
  if (held.length > 0) return held.slice(0, 1);
  const first = signOf(a) === 1
    ? [{ value: add(root, mul(sqrt(a), x)), line: sub(t, mul(sqrt(a), x)) }]
    : [];
  const second = signOf(c) === 1
    ? [{ value: div(x, add(root, sqrt(c))), line: sub(div(x, t), sqrt(c)) }]
    : [];
  return isRadical(sqrt(a)) ? [...second, ...first] : [...first, ...second];
}

export function byEulerSubstitution(context: Context, f: Expr, x: Sym): Expr | undefined {
  const isSquareRoot = (part: Expr): boolean =>
    isRadical(part) && rationalOf(part.args[1])?.denominator === 2n;
  const [radicand, other] = distinct(collect(f, isSquareRoot).map(({ args }) => args[0]))
    .filter((base) => contains(base, x) && isRationalIn(base, x));
  if (!radicand || other || coefficientsOf(radicand, x)?.length !== 3) return undefined;
  // In an exponent or an angle, the rational function of t would be no easier than x.
  const isTranscendental = (part: Expr): boolean =>
    (part.kind === "pow" && contains(part.args[1], x)) ||
    ((isOfFamily(part, CIRCULAR) || isOfFamily(part, HYPERBOLIC)) && contains(part, x));
  if (some(f, isTranscendental)) return undefined;
  const t = newVariable(f);
  const integrated = ({ value, line }: EulerChange): Expr | undefined => {
    const [offset, slope] = denseOf(topAndBottom(sub(pow(line, 2), radicand))[0], x).slice(-2);
    const inverse = cancel(neg(div(offset, slope)));
    const withLine = replace(f, function rule(part): Expr | undefined {
      if (same(part, value)) return t;
      const isOwn = isSquareRoot(part) && same(part.args[0], radicand);
      return isOwn ? pow(line, mul(TWO, part.args[1])) : undefined;
    });
    const changed = replace(
      mul(substitute(withLine, x, inverse), differentiate(inverse, t)),
      (part) => part.kind === "add" && isRationalIn(part, t) ? factored(part) : undefined,
    );
    context.step`Euler's substitution ${t} = ${value}: the integrand becomes ${changed}`;
    const result = context.integrate(changed, t);
    return result && substitute(result, t, value);
  };
  return eulerChanges(f, radicand, t, x).values()
    .map((change) => context.tentatively(() => integrated(change))).find(Boolean);
}
