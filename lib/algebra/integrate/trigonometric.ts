/** Integrands in circular or hyperbolic functions. */
import { add, call, div, looksNegative, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { replace, rewrite, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isCall, isOne, isRadical, same } from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { collect, contains, some } from "../expression/walk.ts";
import { asLinear, cancel, isRationalIn } from "../polynomial/forms.ts";
import {
  anglesOf,
  CIRCULAR,
  type Family,
  HYPERBOLIC,
  inSinesAndCosines,
  productsAsSums,
  sineAndCosine,
  withAnglesOpened,
} from "../simplify/angles.ts";
import { simplify } from "../simplify/simplify.ts";
import { unsigned } from "../solve/period.ts";
import { newVariable } from "./substitution.ts";
import { changedBy, COS, SIN, waveChanges } from "./waves.ts";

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

/** The integrand in the variable that stands for `u`. */
interface Changed {
  u: Expr;
  changed: Expr;
}

function hasNoSumBelow(e: Expr): boolean {
  return !some(
    e,
    (part) => part.kind === "pow" && part.args[0].kind === "add" && looksNegative(part.args[1]),
  );
}

/** Weierstrass's t = tan(angle/2), which makes every rational `g` rational. */
function inHalfAngle(g: Expr, angle: Expr, t: Sym): Changed | undefined {
  if (!isRationalIn(g, SIN) || !isRationalIn(g, COS)) return undefined;
  const bottom = add(ONE, pow(t, 2));
  const [sin, cos] = [mul(TWO, t), sub(ONE, pow(t, 2))].map((top) => div(top, bottom));
  const inT = substitute(substitute(g, SIN, sin), COS, cos);
  return { u: call("tan", mul(HALF, angle)), changed: cancel(div(mul(TWO, inT), bottom)) };
}

/** An antiderivative in t = tanh(angle), back in the angle: log(1 ± tanh) is ±angle − log(cosh). */
function fromHyperbolicTangent(result: Expr, t: Sym, angle: Expr): Expr {
  const values = new Map([[t.key, call("tanh", angle)]]);
  for (const sign of [ONE, MINUS_ONE]) {
    const value = sub(mul(sign, angle), call("log", call("cosh", angle)));
    values.set(call("log", add(t, sign)).key, value);
  }
  return replace(result, ({ key }) => values.get(key));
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
  const [sine, cosine, tangent] = waveChanges(angle, family, t);
  const options = (isPolynomial ? [sine, cosine] : [sine, cosine, tangent]).flatMap((change) => {
    const inT = change.inVariable(changedBy(change, mul(g, change.perUnit)));
    return inT ? [{ u: change.value, changed: isRationalIn(inT, t) ? cancel(inT) : inT }] : [];
  });
  const rank = ({ changed }: Changed): number => hasNoSumBelow(changed) ? 0 : 1;
  const best = options.sort((a, b) => rank(a) - rank(b) || a.changed.size - b.changed.size).at(0) ??
    (family === CIRCULAR && !isPolynomial ? inHalfAngle(g, angle, t) : undefined);
  if (!best) return undefined;
  const { u, changed } = best;
  context.step`Substitute ${t} = ${u}: the integrand, per unit of ${angle}, becomes ${changed}`;
  const result = context.integrate(hasNoSumBelow(changed) ? expand(changed) : changed, t);
  if (!result) return undefined;
  // Logarithms and arctangents may be changed by constants only if the integrand had none.
  const hasFunctions = some(changed, (part) => part.kind === "call" && contains(part, t));
  if (u === sine.value || u === cosine.value || hasFunctions) return substitute(result, t, u);
  if (family === HYPERBOLIC) return fromHyperbolicTangent(result, t, angle);
  return continuous(result, t, u === tangent.value ? angle : mul(HALF, angle));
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
    const [rate] = asLinear(angle, x) ?? [];
    const [sin, cos] = sineAndCosine(angle, family);
    const g = replace(opened, (part) => same(part, sin) ? SIN : same(part, cos) ? COS : undefined);
    if (!rate || contains(g, x)) return undefined;
    if (angles.length > 1) context.step`Write everything in the angle ${angle}: ${opened}`;
    return bySubstitutingAWave(
      context,
      div(g, rate),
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
