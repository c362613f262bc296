import { attempt } from "../../numerics/budget.ts";
import { anglesOf, CIRCULAR, HYPERBOLIC, withAnglesOpened } from "../simplify/angles.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { expand } from "../tree/expand.ts";
import { collect, isCall, isConstant, same, splitCoefficient, termsOf } from "../tree/expr.ts";
import { markPositive, rewrite, unmark } from "../tree/substitute.ts";
import { credit, step } from "../working.ts";
import type { Outcome } from "./outcome.ts";
import { firstEqual, forcedPositive, readToRewrite } from "./rewrite.ts";

export function runExpand({ expression }: { expression: string }): Outcome {
  const [given, e] = readToRewrite(expression);
  let form = expand(e);
  for (
    const part of collect(
      e,
      (part) =>
        part !== e && (part.kind === "pow" || part.kind === "mul") &&
        part.args.some(({ kind }) => kind === "add"),
    ).slice(0, 12)
  ) {
    const opened = form.size < 400 ? expand(part) : part;
    if (!same(part, opened)) step`${part} = ${opened}`;
  }
  if (!same(form, e)) step`Multiply out and collect like terms: ${form}`;
  else {
    const positive = forcedPositive(given);
    const opened = [CIRCULAR, HYPERBOLIC].reduce(
      (own, family) => {
        const units = anglesOf(own, family).flatMap(termsOf).filter((term) =>
          splitCoefficient(term)[0].isInteger
        ).map((term) => splitCoefficient(term)[1]);
        return attempt(() => withAnglesOpened(own, family, units)) ?? own;
      },
      rewrite(
        markPositive(e, ({ name }) => positive.has(name)),
        (part) =>
          isConstant(part) ? part : isCall(part, "log") ? withLogarithmsOpened(part) : undefined,
      ),
    );
    if (e.kind === "call") form = unmark(expand(opened));
    if (!same(form, e)) step`Use the addition formulas and the laws of logarithms: ${form}`;
  }
  credit("multiplying out");
  return firstEqual(given, [form], "expansion");
}
