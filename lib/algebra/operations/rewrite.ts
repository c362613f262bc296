/** What the operations share whose answer is equal to their input. */
import { gcd } from "../../numbers/integers.ts";
import { attempt } from "../../numerics/budget.ts";
import { checkEqual, differWhereComplex } from "../check/equality.ts";
import { hasBranches } from "../check/samples.ts";
import { Undefined } from "../../numerics/ball.ts";
import { literalOf } from "../numeric/evaluate.ts";
import { factored } from "../polynomial/forms.ts";
import { asShownFraction } from "../print/order.ts";
import { isRearrangement, toText } from "../print/text.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { readExpression } from "../syntax/read.ts";
import { product } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import {
  asPower,
  collect,
  type Expr,
  factorsOf,
  integerOf,
  isCall,
  rationalOf,
  same,
  splitCoefficient,
} from "../tree/expr.ts";
import { isNonnegative } from "../tree/signs.ts";
import { canonical } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { note, step } from "../working.ts";
import {
  divisorFactors,
  noteImaginaryLookalike,
  noteNonzero,
  notePrincipalRoots,
} from "./inputs.ts";
import { equalityCheck, equated, failedCheck, type Outcome } from "./outcome.ts";

/** The first of `forms` that passes the check, with notes of where it holds. */
export function firstEqual(given: Expr, forms: Expr[], what: string): Outcome & { form: Expr } {
  const before = divisorFactors(given);
  if (before.some((factor) => !hasBranches(factor) && vanishes(factor))) {
    throw new Undefined("Division by zero has no value");
  }
  for (const form of forms) {
    const verified = checkEqual(given, form);
    if (!verified) continue;
    const after = before.length ? divisorFactors(form) : [];
    noteNonzero(before.filter((factor) => !after.some((kept) => same(kept, factor))));
    if (verified === "numeric" && differWhereComplex(given, form)) {
      note`Equal where the expression as given is real`;
    }
    return {
      form,
      result: toText(form),
      verified,
      statement: () => equated(given, form),
      check: equalityCheck(verified),
    };
  }
  throw failedCheck(what);
}

export function readToRewrite(expression: string): [given: Expr, e: Expr] {
  const given = readExpression(expression);
  noteImaginaryLookalike(given);
  notePrincipalRoots(given);
  const e = canonical(given);
  if (!isRearrangement(e, given)) {
    step`Do the arithmetic and collect like terms: ${given} = ${e}`;
  } else if (toText(e) !== toText(given)) step`In standard order, the expression is ${e}`;
  return [given, e];
}

/** The symbols that must be positive for `given` to be real, as x is under a logarithm. */
export function forcedPositive(given: Expr): Set<string> {
  const operands = collect(given, (part) =>
    isCall(part, "log", "log10", "log2", "sqrt") ||
    (part.kind === "pow" && literalOf(part.args[1])?.isInteger === false)).map(({ args }) =>
      splitCoefficient(canonical(args[0]))
    );
  return new Set(operands.flatMap(([scale, rest]) => {
    const [base, exponent] = asPower(
      product(factorsOf(rest).filter((factor) => !isNonnegative(factor))),
    );
    return scale.sign > 0 && base.kind === "symbol" && (integerOf(exponent) ?? 0) % 2 !== 0
      ? [base.name]
      : [];
  }));
}

export function showFactored(fraction: Expr): void {
  const { top, bottom } = asShownFraction(fraction);
  if (bottom.length === 0) return;
  const [above, below] = [top, bottom].map((side) =>
    attempt(() => factored(product(side.map(canonical))), FORM_ALLOWANCE)
  );
  const [p, q] = [above, below].map((side) => side && rationalOf(side));
  if (p?.isInteger && q?.isInteger) {
    step`The greatest common divisor of ${above!} and ${below!} is ${`${
      gcd(p.numerator, q.numerator)
    }`}`;
  } else if (above && below) step`Factor the top and the bottom: ${verbatim.div(above, below)}`;
}
