import { attempt } from "../../numerics/budget.ts";
import { mul } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { markPositive, unmark } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { same, splitCoefficient } from "../expression/inspect.ts";
import { type Expr, ONE, type Tree, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { cancel, factored, topAndBottom } from "../polynomial/forms.ts";
import { anglesOf, CIRCULAR, withAnglesOpened } from "../simplify/angles.ts";
import { simplifications } from "../simplify/simplify.ts";
import type { Answer } from "./answer.ts";
import { firstEqual, forcedPositive, showFactored, startOfRewriting } from "./rewrite.ts";

/** A sum of fractions over their least common denominator, with nothing cancelled yet. */
function overOneDenominator(context: Context, e: Expr): Tree {
  if (e.kind !== "add") return e;
  const common = e.args.reduce(
    (so: Expr, term) => mul(so, factored(topAndBottom(mul(term, so))[1])),
    ONE,
  );
  const joined = verbatim.div(expand(cancel(mul(e, common))), common);
  context.step`The least common denominator is ${common}: ${joined}`;
  return joined;
}

/** The form that a rule went through on its way. */
function showIntermediate(context: Context, before: Expr, rule: string): void {
  if (rule.includes("cancel")) {
    showFactored(
      context,
      attempt(() => overOneDenominator(context, before), FORM_ALLOWANCE) ?? before,
    );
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
    context.step`In sines and cosines of single angles: ${opened}`;
  }
}

export function simplified(context: Context, given: Typed): Answer {
  const plain = startOfRewriting(context, given);
  const positive = forcedPositive(given);
  const e = markPositive(plain, ({ name }) => positive.has(name));
  const chain = [
    { form: e, rule: "Use that what stands under a root or logarithm is positive" },
    ...simplifications(e),
  ]
    .map(({ form, rule }) => ({ form: unmark(form), rule }));
  const forms = [...chain.map(({ form }) => form).reverse(), plain];
  const answer = firstEqual(context, given, forms, "form");
  const used = chain.slice(0, chain.findLastIndex(({ form }) => form === answer.value) + 1);
  for (const [i, { form, rule }] of used.entries()) {
    if (same(form, plain)) continue;
    context.credit(`simplify: ${rule.toLowerCase()}`);
    if (i > 0) showIntermediate(context, used[i - 1].form, rule);
    context.step`${rule}: ${form}`;
  }
  if (same(answer.value, plain)) context.step`No shorter form than ${plain} was found`;
  return answer;
}
