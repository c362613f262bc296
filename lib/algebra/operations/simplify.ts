import { attempt } from "../budget.ts";
import { anglesOf, CIRCULAR, withAnglesOpened } from "../simplify/angles.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { simplifications } from "../simplify/simplify.ts";
import { type Expr, same, splitCoefficient } from "../tree/expr.ts";
import { markPositive, unmark } from "../tree/substitute.ts";
import { credit, step } from "../working.ts";
import type { Outcome } from "./outcome.ts";
import { firstEqual, forcedPositive, readToRewrite, showFactored } from "./rewrite.ts";

/** The form that a rule went through on its way. */
function showIntermediate(before: Expr, rule: string): void {
  if (rule.includes("cancel")) showFactored(before);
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
  return outcome;
}
