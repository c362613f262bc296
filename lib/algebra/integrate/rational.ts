/** Every rational function, by partial fractions. */
import { Rational } from "../../numbers/rational.ts";
import { allOf } from "../all_of.ts";
import { add, call, div, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { hasNumericRoot, isZero, same } from "../expression/inspect.ts";
import { lengthOf } from "../expression/length.ts";
import { binder, type Expr, num, ratio, type Sym, TWO, ZERO } from "../expression/tree.ts";
import { freshSymbol, symbolsOf } from "../expression/walk.ts";
import { realAndImaginary } from "../functions/parts.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import {
  asQuotient,
  cancel,
  coefficientsOf,
  isRationalIn,
  polynomialFrom,
} from "../polynomial/forms.ts";
import { weightsFor } from "../polynomial/linear.ts";
import { type PartialFraction, partialFractions } from "../polynomial/partial_fractions.ts";
import * as P from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import type { Quotient } from "../polynomial/quotient.ts";
import { tidy, withCommonFactor } from "../simplify/rational_forms.ts";
import { rootsOfPolynomial } from "../solve/formulas.ts";
import { eitherSquareRoot } from "../solve/nth_roots.ts";
import { fromTable } from "./table.ts";

/** top/(a·x² + b·x + c), for a linear or constant top. */
function overQuadratic(context: Context, [n, m = ZERO]: Expr[], factor: Expr, x: Sym): Expr {
  const [c, b, a] = coefficientsOf(factor, x)!;
  const gap = expand(sub(mul(num(4), a, c), pow(b, 2)));
  const centred = add(mul(TWO, a, x), b);
  const rest = cancel(sub(n, div(mul(m, b), mul(TWO, a))));
  const logarithm = mul(div(m, mul(TWO, a)), call("log", factor));
  if (signOf(gap) !== -1) {
    const root = eitherSquareRoot(gap);
    if (!isZero(rest)) context.step`Complete the square in ${factor}, which gives an arctangent`;
    return add(logarithm, mul(div(mul(TWO, rest), root), call("atan", tidy(div(centred, root)))));
  }
  const root = eitherSquareRoot(neg(gap));
  context.step`${factor} has real roots, which give two logarithms`;
  const [below, above] = [sub, add].map((join) =>
    call("log", expand(div(join(centred, root), mul(TWO, a))))
  );
  return add(logarithm, mul(div(rest, root), sub(below, above)));
}

/** The sum of residue·log(x − root), with each pair of complex roots as a logarithm and an arctangent. */
function overRoots(context: Context, residue: Expr, factor: Expr, x: Sym): Expr | undefined {
  const coefficients = coefficientsOf(factor, x)!;
  const roots = context.quietly(() => rootsOfPolynomial(context, coefficients, x));
  const parts = allOf(roots, (root) => {
    const [a, b] = (lengthOf(root) <= 24 && !hasNumericRoot(root) && realAndImaginary(root)) || [];
    const [p, q] = (a && realAndImaginary(substitute(residue, x, root))) || [];
    if (!a || !b || !p || !q || signOf(b) === undefined) return undefined;
    if (isZero(b)) return [mul(expand(p), call("log", sub(x, a)))];
    if (signOf(b) === -1) return [];
    const quadratic = expand(add(pow(sub(x, a), 2), pow(b, 2)));
    return [mul(p, call("log", quadratic)), mul(num(-2), q, call("atan", tidy(div(sub(x, a), b))))];
  });
  if (parts) {
    context
      .step`${factor} splits over the real numbers, and its residues give logarithms and arctangents`;
  }
  return parts && sum(parts);
}

export function byPartialFractions(context: Context, f: Expr, x: Sym): Expr | undefined {
  if (!isRationalIn(f, x)) return undefined;
  const [ring, quotient] = asQuotient(f, x);
  const toPolynomial = (weights: Quotient[]): Expr =>
    polynomialFrom(weights.map((w) => ring.toFraction(w)), x);

  const { whole, fractions } = partialFractions(quotient, 0);
  const shown = [
    toPolynomial(whole),
    ...fractions.map(({ top, factor, times }) =>
      div(toPolynomial(top), pow(ring.toExpr(factor), times))
    ),
  ];
  if (!same(sum(shown), f)) context.step`Split into partial fractions: ${f} = ${sum(shown)}`;

  /** Hermite's reduction: top = s·p + t·p′ lowers the power of p by one. */
  const integralOf = ({ top, factor, times }: PartialFraction): Expr | undefined => {
    const [p, degree] = [ring.toExpr(factor), top.length];
    if (top.every(Q.isZero)) return ZERO;
    if (degree === 1) return mul(toPolynomial(top), fromTable(context, pow(p, -times), x)!);
    if (degree === 2 && times === 1) {
      return overQuadratic(
        context,
        top.map((w) => ring.toFraction(w)),
        p,
        x,
      );
    }
    const { top: target, bottom } = top.map((w, k) => Q.mul(w, Q.of(P.monomial(0, k)))).reduce(
      Q.add,
    );
    const weights = weightsFor(target, [
      ...P.multiples(0, P.derivative(factor, 0), degree),
      ...P.multiples(0, factor, degree),
    ], [0])!
      .map((w) => Q.div(w, Q.of(bottom)));
    const [t, s] = [weights.slice(0, degree), weights.slice(degree)];
    if (times === 1) {
      const real = context.tentatively(
        () => overRoots(context, toPolynomial(t), p, x),
        FORM_ALLOWANCE,
      );
      if (real || symbolsOf(p).length > 1) return real;
      const root = freshSymbol(["t", "z"], [f]);
      context.step`The roots of ${p} have no short form, so the answer is a sum over them`;
      const residue = substitute(div(toPolynomial(top), differentiate(p, x)), x, root);
      return binder("RootSum", root, [
        mul(residue, call("log", sub(x, root))),
        substitute(p, x, root),
      ]);
    }
    context.step`Hermite's reduction lowers the power of ${p} from ${times} to ${times - 1}`;
    const lowered = s.map((w, k) =>
      Q.add(w, Q.mul(t[k + 1] ?? Q.ZERO, Q.of(Rational.of(k + 1, times - 1))))
    );
    const rest = integralOf({ top: lowered, factor, times: times - 1 });
    return rest &&
      add(mul(withCommonFactor(toPolynomial(t)), ratio(1, 1 - times), pow(p, 1 - times)), rest);
  };
  const parts = fractions.map(integralOf);
  if (!parts.every((part) => !!part)) return undefined;
  return add(
    ...whole.map((w, k) => mul(ring.toFraction(w), ratio(1, k + 1), pow(x, k + 1))),
    ...parts,
  );
}
