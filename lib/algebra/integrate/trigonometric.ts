/** Integrands in circular or hyperbolic functions. */
import { add, call, div, looksNegative, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { replace, rewrite, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { integerOf, isCall, isOne, isRadical, same, termsOf } from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  type Sym,
  sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { collect, contains, some } from "../expression/walk.ts";
import { asLinear, cancel, isRationalIn, topAndBottom } from "../polynomial/forms.ts";
import {
  anglesOf,
  CIRCULAR,
  type Family,
  inSinesAndCosines,
  productsAsSums,
  sineAndCosine,
  withAnglesOpened,
} from "../simplify/angles.ts";
import { simplify } from "../simplify/simplify.ts";
import { unsigned } from "../solve/period.ts";
import { newVariable } from "./substitution.ts";

const [SIN, COS] = [sym("#sin"), sym("#cos")];

/** `e` with even powers of `wave` written through its square; undefined if an odd power is left. */
function throughSquare(e: Expr, wave: Sym, square: Expr): Expr | undefined {
  const sides = termsOf(e).length === 1 && !some(e, (part) => part.kind === "add")
    ? [e, ONE]
    : topAndBottom(e);
  const [top, bottom] = sides.map((side) =>
    replace(side, (part) => {
      const n = part.kind === "pow" && same(part.args[0], wave)
        ? integerOf(part.args[1])
        : undefined;
      return n !== undefined && n % 2 === 0 ? pow(square, n / 2) : undefined;
    })
  );
  return contains(top, wave) || contains(bottom, wave) ? undefined : div(top, bottom);
}

/** An antiderivative in t = tan(angle), back in the angle and with no jump where t is infinite. */
function continuous(result: Expr, t: Sym, angle: Expr): Expr {
  const wraps = mul(PI, call("floor", add(div(angle, PI), HALF)));
  return replace(result, (part) => {
    if (same(part, t)) return call("tan", angle);
    if (same(part, call("log", add(pow(t, 2), ONE)))) {
      return mul(num(-2), call("log", call("cos", angle)));
    }
    const [slope] = (isCall(part, "atan") && asLinear(part.args[0], t)) || [];
    if (!slope) return undefined;
    return same(part.args[0], t) ? angle : add(
      substitute(part, t, call("tan", angle)),
      same(unsigned(slope), slope) ? wraps : neg(wraps),
    );
  });
}

/** `g` is the integrand in SIN and COS, per unit of the angle. */
function bySubstitutingAWave(
  context: Context,
  g: Expr,
  angle: Expr,
  family: Family,
  t: Sym,
  isPolynomial: boolean,
): Expr | undefined {
  const [sin, cos] = sineAndCosine(angle, family);
  const sign = num(family.sign);
  const square = mul(sign, pow(t, 2));
  const tangent = call(`tan${family.suffix}`, angle);
  const options = [
    { u: sin, changed: throughSquare(div(substitute(g, SIN, t), COS), COS, sub(ONE, square)) },
    {
      u: cos,
      changed: throughSquare(
        div(substitute(g, COS, t), mul(neg(sign), SIN)),
        SIN,
        sub(sign, square),
      ),
    },
    {
      u: tangent,
      changed: isPolynomial ? undefined : throughSquare(
        mul(substitute(g, SIN, mul(t, COS)), pow(COS, 2)),
        COS,
        pow(add(ONE, square), -1),
      ),
    },
  ].flatMap(({ u, changed }) =>
    changed ? [{ u, changed: isRationalIn(changed, t) ? cancel(changed) : changed }] : []
  );
  const isEasy = (e: Expr): boolean =>
    !some(
      e,
      (part) => part.kind === "pow" && part.args[0].kind === "add" && looksNegative(part.args[1]),
    );
  const usable = options.sort((a, b) =>
    Number(isEasy(b.changed)) - Number(isEasy(a.changed)) || a.changed.size - b.changed.size
  );
  if (
    usable.length === 0 && family === CIRCULAR && !isPolynomial && isRationalIn(g, SIN) &&
    isRationalIn(g, COS)
  ) {
    const bottom = add(ONE, square);
    const changed = substitute(
      substitute(g, SIN, div(mul(TWO, t), bottom)),
      COS,
      div(sub(ONE, square), bottom),
    );
    usable.push({
      u: call("tan", mul(HALF, angle)),
      changed: cancel(div(mul(TWO, changed), bottom)),
    });
  }
  if (usable.length === 0) return undefined;
  const [{ u, changed }] = usable;
  context.step`Substitute ${t} = ${u}: the integrand, per unit of ${angle}, becomes ${changed}`;
  const result = context.integrate(isEasy(changed) ? expand(changed) : changed, t);
  if (!result || u === sin || u === cos) return result && substitute(result, t, u);
  if (family === CIRCULAR) return continuous(result, t, u === tangent ? angle : mul(HALF, angle));
  // log(1 ± tanh) is ±angle − log(cosh).
  const logs = [ONE, MINUS_ONE].map((
    sign,
  ) => [call("log", add(t, sign)), sub(mul(sign, angle), call("log", cos))]);
  return replace(result, (part) => same(part, t) ? u : logs.find(([log]) => same(log, part))?.[1]);
}

export function byIdentities(context: Context, f: Expr, x: Sym, family: Family): Expr | undefined {
  const anglesIn = (e: Expr): Expr[] => anglesOf(e, family).filter((angle) => contains(angle, x));
  const angles = anglesIn(f);
  if (angles.length === 0 || !angles.every((angle) => asLinear(angle, x))) return undefined;
  const plain = inSinesAndCosines(f, family);
  const isPolynomial = anglesIn(plain).flatMap((angle) => sineAndCosine(angle, family)).every((
    wave,
  ) => isRationalIn(plain, wave, true));
  const substituted = angles.length > 1 && isPolynomial ? undefined : context.tentatively(() => {
    const opened = angles.length > 1 ? withAnglesOpened(plain, family) : plain;
    const [angle] = anglesIn(opened);
    if (!angle) return context.integrate(opened, x);
    const [sin, cos] = sineAndCosine(angle, family);
    const g = replace(opened, (part) => same(part, sin) ? SIN : same(part, cos) ? COS : undefined);
    if (contains(g, x)) return undefined;
    if (angles.length > 1) context.step`Write everything in the angle ${angle}: ${opened}`;
    return bySubstitutingAWave(
      context,
      div(g, asLinear(angle, x)![0]),
      angle,
      family,
      newVariable(f),
      isPolynomial,
    );
  });
  if (substituted || !isPolynomial) return substituted;
  const sums = productsAsSums(plain, family);
  if (same(sums, f)) return undefined;
  context.step`Turn the products and powers into sums: ${f} = ${sums}`;
  return context.integrate(sums, x);
}

/** Roots of 1 ± cos u and 1 ± sin u, which are squares of functions of u/2. */
export function withHalfAngleRoots(context: Context, f: Expr): Expr {
  return rewrite(f, (part) => {
    if (!isRadical(part)) return undefined;
    const radicand = context.quietly(() => simplify(part.args[0]));
    const [wave] = collect(radicand, (own) => isCall(own, "sin", "cos"));
    const [slope, offset] = (wave && asLinear(radicand, wave)) || [];
    if (!slope || !offset || !isOne(pow(div(slope, offset), 2))) return pow(radicand, part.args[1]);
    const angle = sub(wave.args[0], isCall(wave, "sin") ? mul(HALF, PI) : ZERO);
    const half = call(same(slope, offset) ? "cos" : "sin", mul(HALF, angle));
    return pow(mul(TWO, offset, pow(half, 2)), part.args[1]);
  });
}
