/** What the operations share whose answer is equal to their input. */
import { gcd } from "../../numbers/integers.ts";
import { Undefined } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import { product } from "../canonical/arithmetic.ts";
import { isNonnegative } from "../canonical/signs.ts";
import { canonical } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { checkEqual, differWhereComplex } from "../check/equality.ts";
import type { Context } from "../context.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  literalOf,
  rationalOf,
  same,
  splitCoefficient,
} from "../expression/inspect.ts";
import { type Expr, num, type Tree, type Typed } from "../expression/tree.ts";
import { hasBranches } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { collect } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { factored } from "../polynomial/forms.ts";
import { asShownFraction } from "../print/order.ts";
import { isRearrangement, toText } from "../print/text.ts";
import { accepted, type Answer, equalityEvidence, failedCheck, withDecimals } from "./answer.ts";
import { requireNonzero, singularFactors } from "./conditions.ts";
import { equated, type Phrase } from "./phrases.ts";
import { noteImaginaryLookalike, notePrincipalRoots } from "./real_roots.ts";
import { requireValue } from "./variables.ts";

/** The first of `forms` that passes the check, with the conditions under which it holds. */
export function firstEqual(
  context: Context,
  given: Typed,
  forms: readonly Tree[],
  what: string,
): Answer {
  const before = singularFactors(given);
  if (before.some((factor) => !hasBranches(factor) && vanishes(factor))) {
    throw new Undefined("Division by zero has no value");
  }
  for (const [i, form] of forms.entries()) {
    const verdict = checkEqual(given, form);
    // A function defined by cases, such as sign(x), is written for its value at the break. A form
    // that has no value there is taken only if there is no other.
    const losesBreak = verdict.outcome === "holds" && verdict.hole && hasBranches(given);
    if (losesBreak && i < forms.length - 1) continue;
    const verified = accepted(context, verdict);
    if (!verified) continue;
    const after = before.length > 0 ? singularFactors(form) : [];
    requireNonzero(context, before.filter((factor) => !after.some((kept) => same(kept, factor))));
    if (verified === "numeric" && differWhereComplex(given, form)) {
      context.note`Equal where the expression as given is real`;
    }
    const statement = (): Phrase => equated(given, withDecimals(form));
    return { value: form, verified, statement, evidence: equalityEvidence(verified) };
  }
  throw failedCheck(what);
}

/** The canonical form from which a rewriting starts. */
export function startOfRewriting(context: Context, given: Typed): Expr {
  noteImaginaryLookalike(context, requireValue(given));
  notePrincipalRoots(context, given);
  const e = canonical(given);
  if (!isRearrangement(e, given)) {
    context.step`Do the arithmetic and collect like terms: ${given} = ${e}`;
  } else if (toText(e) !== toText(given)) context.step`In standard order, the expression is ${e}`;
  return e;
}

/** The symbols that must be positive for `given` to be real, as x is under a logarithm. */
export function forcedPositive(given: Typed): Set<string> {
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

export function showFactored(context: Context, fraction: Tree): void {
  const { top, bottom } = asShownFraction(fraction);
  if (bottom.length === 0) return;
  const [above, below] = [top, bottom].map((side) =>
    attempt(() => factored(product(side.map(canonical))), FORM_ALLOWANCE)
  );
  if (!above || !below) return;
  const [p, q] = [above, below].map(rationalOf);
  if (p?.isInteger && q?.isInteger) {
    const divisor = num(gcd(p.numerator, q.numerator));
    context.step`The greatest common divisor of ${above} and ${below} is ${divisor}`;
  } else context.step`Factor the top and the bottom: ${verbatim.div(above, below)}`;
}
