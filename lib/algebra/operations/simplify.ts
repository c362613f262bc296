import { attempt } from "../../numerics/budget.ts";
import { cancel, factored, topAndBottom } from "../polynomial/forms.ts";
import { anglesOf, CIRCULAR, withAnglesOpened } from "../simplify/angles.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { simplifications } from "../simplify/simplify.ts";
import { mul } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { expand } from "../tree/expand.ts";
import { type Expr, ONE, same, splitCoefficient } from "../tree/expr.ts";
import { markPositive, unmark } from "../tree/substitute.ts";
import { credit, step } from "../working.ts";
import type { Outcome } from "./outcome.ts";
import { firstEqual, forcedPositive, readToRewrite, showFactored } from "./rewrite.ts";

/** A sum of fractions over their least common denominator, with nothing cancelled yet. */
function overOneDenominator(e: Expr): Expr {
  if (e.kind !== "add") return e;
  const common = e.args.reduce(
    (so: Expr, term) => mul(so, factored(topAndBottom(mul(term, so))[1])),
    ONE,
  );
  const joined = verbatim.div(expand(cancel(mul(e, common))), common);
  step`The least common denominator is ${common}: ${joined}`;
  return joined;
}

/** The form that a rule went through on its way. */
function showIntermediate(before: Expr, rule: string): void {
  if (rule.includes("cancel")) {
    showFactored(attempt(() => overOneDenominator(before), FORM_ALLOWANCE) ?? before);
  }
  const opened = rule.includes("trigonometric") &&
    attempt(
      () =>
        withAnglesOpened(
          before,
          CIRCULAR,
          anglesOf(before, CIRCULAR).map((angle) => splitCoefficient(angle)[1]),
        ),
      FORM_ALLOWANCE,
    );
  if (opened && !same(opened, before) && opened.size < 120) {
    step`In sines and cosines of single angles: ${opened}`;
  }
}

export function runSimplify({ expression }: { expression: string }): Outcome {
  const [given, plain] = readToRewrite(expression);
  const positive = forcedPositive(given);
  const e = markPositive(plain, ({ name }) => positive.has(name));
  const chain = [
    { form: e, rule: "Use that what stands under a root or logarithm is positive" },
    ...simplifications(e),
  ]
    .map(({ form, rule }) => ({ form: unmark(form), rule }));
  const outcome = firstEqual(given, [...chain.map(({ form }) => form).reverse(), plain], "form");
  for (
    const { form, rule } of chain.slice(
      0,
      chain.findLastIndex(({ form }) => form === outcome.form) + 1,
    )
  ) {
    if (same(form, plain)) continue;
    credit(`simplify: ${rule.toLowerCase()}`);
    const before = chain[chain.findIndex((link) => link.form === form) - 1]?.form;
    if (before) showIntermediate(before, rule);
    step`${rule}: ${form}`;
  }
  if (same(outcome.form, plain)) step`No shorter form than ${plain} was found`;
  return outcome;
}
