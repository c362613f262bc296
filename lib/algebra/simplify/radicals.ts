/** Roots: out of denominators, out of each other, and off perfect powers. */
import { simplestWithin } from "../../numerics/scan.ts";
import {
  add,
  call,
  distribute,
  div,
  mul,
  pow,
  product,
  sqrt,
  sub,
} from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { isReal, parityOf, signOf, toDouble } from "../canonical/signs.ts";
import { rewrite } from "../canonical/substitute.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isRadical,
  rationalOf,
  same,
  splitCoefficient,
} from "../expression/inspect.ts";
import { callNode, type Expr, HALF, I, node, num, ONE, ratio } from "../expression/tree.ts";
import { contains, isConstant, some } from "../expression/walk.ts";
import { asQuotient, factored } from "../polynomial/forms.ts";
import { commonFactor } from "../polynomial/gcd.ts";
import * as P from "../polynomial/poly.ts";

function isSquareRoot(kernel: Expr): boolean {
  return same(kernel, I) || (kernel.kind === "pow" && same(kernel.args[1], HALF));
}

/** Top and bottom multiplied by conjugates until no square root that `counts` is left below. */
export function rationalized(e: Expr, counts: (root: Expr) => boolean = () => true): Expr {
  for (let round = 0; round < 5; round++) {
    const [ring, { top, bottom }] = asQuotient(e);
    const roots = P.variablesOf(bottom).filter((i) =>
      isSquareRoot(ring.kernels[i]) && counts(ring.kernels[i])
    );
    if (roots.length === 0) return round ? ring.toFraction({ top, bottom }) : e;
    const outermost = roots.reduce((a, b) => ring.kernels[b].size > ring.kernels[a].size ? b : a);
    const conjugate = P.substitute(bottom, outermost, P.neg(P.monomial(outermost)));
    const common = commonFactor(bottom, conjugate);
    const multiplier = P.degreeIn(bottom, outermost) === 1 && P.degreeIn(common, outermost) === 1
      ? P.monomial(outermost)
      : P.exactQuotient(conjugate, common);
    const [above, below] = [top, bottom].map((p) => expand(ring.toExpr(P.mul(p, multiplier))));
    if (same(div(above, below), e)) break;
    e = div(above, below);
  }
  return e;
}

/** √(a + b√c) as a sum of two roots, and ∛(a + b√c) as p + q√c, when there are such. */
function denested(base: Expr, index: bigint): Expr | undefined {
  const [a, surd] = base.args;
  if (
    base.kind !== "add" || base.args.length > 2 || a.kind !== "number" ||
    pow(surd, 2).kind !== "number"
  ) return undefined;
  const norm = rationalOf(sub(pow(a, 2), pow(surd, 2)))!;
  const root = mul(num(norm.sign), pow(num(norm.abs()), ratio(1, index)));
  if (root.kind !== "number") return undefined;
  const sign = num(splitCoefficient(surd)[0].sign);
  if (index === 2n) {
    if (norm.sign < 0 || (a.value.sign < 0 && isReal(surd))) return undefined;
    return add(sqrt(mul(HALF, add(a, root))), mul(sign, sqrt(mul(HALF, sub(a, root)))));
  }
  if (index !== 3n || signOf(base) !== 1) return undefined;
  const trace = Math.cbrt(toDouble(base)) + Math.cbrt(toDouble(sub(a, surd)));
  const p = simplestWithin(trace / 2 - 1e-9, trace / 2 + 1e-9);
  const guess = p && add(num(p), mul(sign, sqrt(sub(pow(num(p), 2), root))));
  return guess && same(expand(pow(guess, 3)), base) ? guess : undefined;
}

export function withRootsDenested(e: Expr): Expr {
  return rewrite(e, (part) => {
    const exponent = part.kind === "pow" && rationalOf(part.args[1]);
    if (!exponent || exponent.isInteger) return undefined;
    const { numerator, denominator } = exponent;
    const root = denested(distribute(part.args[0]), denominator);
    return root && pow(root, num(numerator));
  });
}

/** `e` with what is under each root factored, which lets perfect powers out. */
export function withRadicandsFactored(e: Expr): Expr {
  return rewrite(
    e,
    (part) => isRadical(part) ? pow(factored(part.args[0]), part.args[1]) : undefined,
  );
}

export function radicalForms(e: Expr): Expr[] {
  if (!some(e, (part) => isRadical(part) || same(part, I))) return [];

  const flat = withRootsDenested(e);
  return [withRadicandsFactored(e), flat, rationalized(flat, isConstant), rationalized(flat)];
}

/** |u| as u·sign(u) and the reverse, which cancels pairs of them. */
export function absoluteForms(e: Expr): Expr[] {
  if (!some(e, (part) => isCall(part, "Abs", "sign"))) return [];
  const split = rewrite(
    e,
    (part) =>
      isCall(part, "Abs")
        ? product(
          factorsOf(factored(part.args[0])).map(asPower).map(([base, n]) =>
            integerOf(n) ? pow(call("Abs", base), n) : call("Abs", pow(base, n))
          ),
        )
        : undefined,
  );
  const bySign = rewrite(
    e,
    (part) => isCall(part, "sign") ? div(call("Abs", part.args[0]), part.args[0]) : undefined,
  );
  const byBars = rewrite(e, (part) => {
    const [base, exponent] = part.args;
    const isSquare = part.kind === "pow" && parityOf(exponent) === 0 &&
      contains(e, callNode("Abs", [base]));
    return isSquare ? mul(node("pow", [call("Abs", base), exponent]), ONE) : undefined;
  });
  return [split, bySign, byBars];
}
