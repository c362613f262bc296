/** Cardano's and Ferrari's formulas, after a shift that removes the second term. */
import { add, call, div, mul, neg, pow, sqrt, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf, toDouble } from "../canonical/signs.ts";
import type { Context } from "../context.ts";
import { asPower, factorsOf, isZero } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, HALF, I, num, ONE, PI, ratio, TWO } from "../expression/tree.ts";
import { contains, freshSymbol } from "../expression/walk.ts";
import { cancel, coefficientsOf, factored, polynomialFrom } from "../polynomial/forms.ts";
import { byPowers } from "./nth_roots.ts";

function realCubeRoot(e: Expr): Expr {
  return signOf(e) === -1 ? neg(pow(neg(e), ratio(1, 3))) : pow(e, ratio(1, 3));
}

/** For t³ + p·t + q, with p and q not zero. A real root comes first. */
function depressedCubic(context: Context, p: Expr, q: Expr): Expr[] {
  const gap = expand(add(div(pow(q, 2), num(4)), div(pow(p, 3), num(27))));
  if (signOf(gap) === -1) {
    context.step`The cubic has three real roots, which the trigonometric form of its formula gives`;
    const radius = sqrt(div(p, num(-3)));
    const angle = call("acos", div(q, mul(num(-2), pow(radius, 3))));
    return [0, 1, 2].map((k) =>
      mul(TWO, radius, call("cos", div(add(angle, mul(num(2 * k), PI)), num(3))))
    );
  }
  context.step`Cardano's formula with p = ${p}, q = ${q}`;
  const u = realCubeRoot(add(mul(ratio(-1, 2), q), sqrt(gap)));
  const v = signOf(gap) === 1
    ? realCubeRoot(sub(mul(ratio(-1, 2), q), sqrt(gap)))
    : div(p, mul(num(-3), u));
  const across = mul(HALF, sqrt(num(3)), I, sub(u, v));
  return [
    add(u, v),
    ...[neg(across), across].map((part) => add(mul(ratio(-1, 2), add(u, v)), part)),
  ];
}

/** For t⁴ + p·t² + q·t + r, with q not zero: two quadratics, found through the resolvent cubic. */
function depressedQuartic(context: Context, p: Expr, q: Expr, r: Expr): Expr[] {
  const z = freshSymbol(["z", "y"], [p, q, r]);
  const resolvent = polynomialFrom([
    neg(pow(q, 2)),
    sub(pow(p, 2), mul(num(4), r)),
    mul(TWO, p),
    ONE,
  ], z);
  const squares = context.quietly(() =>
    factorsOf(factored(expand(resolvent))).filter((f) => contains(f, z))
      .flatMap((f) => context.polynomialRoots(coefficientsOf(asPower(f)[0], z)!, z))
  );
  const positive = squares.filter((square) => toDouble(square) > 0);
  const square = (positive.length ? positive : squares).reduce((a, b) => shortest(a, b));
  context.step`Ferrari's method: the resolvent cubic ${
    expand(resolvent)
  } = 0 has the root ${square}`;
  return [sqrt(square), neg(sqrt(square))].flatMap((s) => {
    const radicand = neg(add(square, mul(TWO, p), div(mul(TWO, q), s)));
    const root = toDouble(radicand) < 0 ? mul(I, sqrt(neg(radicand))) : sqrt(radicand);
    return [neg(root), root].map((part) => mul(HALF, add(s, part)));
  });
}

export function byShifting(context: Context, coefficients: Expr[], x: Expr): Expr[] | undefined {
  const degree = coefficients.length - 1;
  if (degree > 12) return undefined;
  const t = freshSymbol(["t", "u"], [...coefficients, x]);
  const shift = cancel(div(coefficients[degree - 1], mul(num(-degree), coefficients[degree])));
  const shifted = coefficientsOf(
    div(polynomialFrom(coefficients, add(t, shift)), coefficients[degree]),
    t,
  )!.map(cancel);
  if (!isZero(shift)) {
    context.step`Put ${x} = ${add(t, shift)} to remove the second term: ${
      polynomialFrom(shifted, t)
    } = 0`;
  }
  const [first, second, third] = shifted;
  const roots = byPowers(context, shifted, t) ??
    (degree === 3
      ? depressedCubic(context, second, first)
      : degree === 4
      ? depressedQuartic(context, third, second, first)
      : undefined);
  return roots?.map((root) => add(root, shift));
}
