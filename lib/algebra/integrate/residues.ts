/** The logarithms of a proper fraction over one irreducible polynomial of degree 3 or more. */
import { allOf } from "../all_of.ts";
import { add, call, div, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { factorsOf, hasNumericRoot, isOne, isZero, termsOf } from "../expression/inspect.ts";
import { lengthOf } from "../expression/length.ts";
import {
  binder,
  type Expr,
  I,
  list,
  MINUS_ONE,
  num,
  ONE,
  ratio,
  type Sym,
  TWO,
} from "../expression/tree.ts";
import { contains, freshSymbol, isConstant, symbolsOf } from "../expression/walk.ts";
import { realAndImaginary } from "../functions/parts.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { cancel, polynomialFrom } from "../polynomial/forms.ts";
import { CIRCULAR, withoutSquaresOf } from "../simplify/angles.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { eitherSquareRoot } from "../solve/nth_roots.ts";
import { unsigned } from "../solve/period.ts";
import {
  type Dense,
  denseFrom,
  denseOf,
  densePower,
  denseProduct,
  denseWeights,
  euclid,
  exactQuotient,
  leadOf,
  longDivision,
  plusMultiple,
  scaledBy,
} from "./dense.ts";
import { newVariable } from "./substitution.ts";

/** Past this length, a sum over the roots reads better than the roots written out. */
const LONGEST_ROOT = 24;

/** The real and imaginary parts of each root, one of each conjugate pair. */
function upperRoots(context: Context, p: Dense, x: Sym): [re: Expr, im: Expr][] | undefined {
  return allOf(context.quietly(() => context.polynomialRoots([...p], x)), (root) => {
    const isShort = lengthOf(root) <= LONGEST_ROOT && !hasNumericRoot(root);
    const parts = isShort ? realAndImaginary(root) : undefined;
    const side = parts && signOf(parts[1]);
    if (!parts || side === undefined) return undefined;
    return side < 0 ? [] : [parts];
  });
}

/** The sum of residue·log(x − root), with each pair of complex roots as a logarithm and an arctangent. */
function overRoots(context: Context, residue: Dense, p: Dense, x: Sym): Expr | undefined {
  const roots = upperRoots(context, p, x);
  const parts = roots && allOf(roots, ([a, b]) => {
    const weight = realAndImaginary(polynomialFrom(residue, add(a, mul(I, b))));
    if (!weight) return undefined;
    if (isZero(b)) return [mul(expand(weight[0]), call("log", sub(x, a)))];
    const norm = expand(add(pow(a, 2), pow(b, 2)));
    const quadratic = add(
      expand(mul(x, sub(x, mul(TWO, a)))),
      withoutSquaresOf("sin", norm, CIRCULAR),
    );
    return [
      mul(weight[0], call("log", quadratic)),
      mul(num(-2), weight[1], call("atan", tidy(div(sub(x, a), b)))),
    ];
  });
  if (!parts) return undefined;
  context.step`${
    polynomialFrom(p, x)
  } splits over the real numbers, and its residues give logarithms and arctangents`;
  return sum(parts);
}

/** atan(a/b) up to a constant, as arctangents of polynomials, which never jump (Rioboo, 1991). */
function continuousArctangent(a: Dense, b: Dense, x: Sym): Expr {
  const arctangent = (p: Dense): Expr => call("atan", tidy(polynomialFrom(p, x)));
  const whole = exactQuotient(a, b);
  if (whole) return arctangent(whole);
  if (a.length < b.length) return continuousArctangent(scaledBy(b, MINUS_ONE), a, x);
  // b·d − a·c = divisor.
  const { divisor, cofactor: d } = euclid(b, a);
  const c = longDivision(plusMultiple(denseProduct(b, d), MINUS_ONE, divisor), a).quotient;
  const inner = longDivision(plusMultiple(denseProduct(a, d), ONE, denseProduct(b, c)), divisor);
  return add(arctangent(inner.quotient), continuousArctangent(d, c, x));
}

/** The least polynomial that the residue satisfies modulo `p`, if its degree is below that of `p`. */
function polynomialOfResidues(residue: Dense, p: Dense): Dense | undefined {
  const powers: Dense[] = [[ONE]];
  while (2 * powers.length < p.length) {
    const next = longDivision(denseProduct(powers[powers.length - 1], residue), p).remainder;
    const weights = denseWeights(next, powers);
    if (weights) return [...weights.map(neg), ONE];
    powers.push(next);
  }
}

/** Roots with equal residues share one logarithm (Lazard and Rioboo, 1990; Trager). */
function overEqualResidues(context: Context, residue: Dense, p: Dense, x: Sym): Expr | undefined {
  const least = polynomialOfResidues(residue, p);
  const values = least && upperRoots(context, least, x);
  const parts = values && allOf(values, ([re, im]) => {
    const { divisor } = euclid(p, plusMultiple(residue, neg(add(re, mul(I, im))), [ONE]));
    const halves = allOf(divisor, (c) => {
      const own = realAndImaginary(c);
      return own && [own];
    });
    if (!halves || divisor.length < 2) return undefined;
    const [a, b] = [0, 1].map((side) => denseFrom(halves.map((own) => own[side])));
    if (isZero(im)) return [mul(re, call("log", polynomialFrom(a, x)))];
    const norm = plusMultiple(densePower(a, 2), ONE, densePower(b, 2));
    const angles = termsOf(continuousArctangent(a, b, x)).map((angle) => mul(TWO, im, angle));
    return [mul(re, call("log", polynomialFrom(norm, x))), ...angles];
  });
  if (!parts) return undefined;
  context.step`The roots of ${polynomialFrom(p, x)} with equal residues share a logarithm`;
  return sum(parts);
}

/** Where x = k·u leaves `p` with no parameter, as it does a⁵ + x⁵. */
function byScaling(context: Context, top: Expr, p: Dense, x: Sym): Expr | undefined {
  const size = pow(unsigned(cancel(div(p[0], leadOf(p)))), ratio(1, p.length - 1));
  const scale = product(factorsOf(size).filter((factor) => !isConstant(factor)));
  const lead = mul(leadOf(p), pow(scale, p.length - 1));
  const scaled = denseFrom(p.map((c, k) => div(mul(c, pow(scale, k)), lead)));
  if (isOne(scale) || !scaled.every(isConstant)) return undefined;
  const u = newVariable(list([top, ...p, x]));
  const changed = div(
    mul(scale, substitute(top, x, mul(scale, u))),
    mul(lead, polynomialFrom(scaled, u)),
  );
  context.step`Substitute ${x} = ${mul(scale, u)}: the fraction becomes ${changed}`;
  const result = context.integrate(changed, u);
  return result && substitute(result, u, div(x, scale));
}

/** a·x^2k + b·x^k + c is a product of two binomials. */
function byTrinomial(context: Context, top: Expr, p: Dense, x: Sym): Expr | undefined {
  const k = (p.length - 1) / 2;
  if (!p.every((c, i) => isZero(c) === (i % k !== 0)) || !Number.isInteger(k)) return undefined;
  const [c, b, a] = [p[0], p[k], p[2 * k]];
  const root = eitherSquareRoot(sub(pow(b, 2), mul(num(4), a, c)));
  if (contains(root, I)) return undefined;
  // Each constant term is one letter while it is integrated, so that no root of it is multiplied out.
  const offset = freshSymbol(["r", "q"], [top, ...p, x], true);
  const integral = context.quietly(() => context.integrate(div(top, add(pow(x, k), offset)), x));
  if (!integral) return undefined;
  const offsets = [sub(b, root), add(b, root)].map((twice) => div(twice, mul(TWO, a)));
  context.step`${polynomialFrom(p, x)} is ${mul(a, ...offsets.map((own) => add(pow(x, k), own)))}`;
  const [first, second] = offsets.map((own) => substitute(integral, offset, own));
  return div(sub(first, second), root);
}

/** The integral of top/factor. `residue` is top/factor′ as a polynomial modulo the factor. */
export function overIrreducible(
  context: Context,
  { top, factor, residue }: { top: Expr; factor: Expr; residue: Expr },
  x: Sym,
): Expr | undefined {
  const [p, weights] = [denseOf(factor, x), denseOf(residue, x)];
  const found =
    context.tentatively(() => overEqualResidues(context, weights, p, x), FORM_ALLOWANCE) ??
      context.tentatively(() => overRoots(context, weights, p, x), FORM_ALLOWANCE);
  if (found) return found;
  if (symbolsOf(factor).length > 1) {
    return byScaling(context, top, p, x) ?? byTrinomial(context, top, p, x);
  }
  const root = freshSymbol(["t", "z"], [top, factor]);
  context.step`The roots of ${factor} have no short form, so the answer is a sum over them`;
  return binder("RootSum", root, [
    mul(substitute(div(top, differentiate(factor, x)), x, root), call("log", sub(x, root))),
    substitute(factor, x, root),
  ]);
}
