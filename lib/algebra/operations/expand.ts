import { attempt } from "../../numerics/budget.ts";
import { expand } from "../canonical/expand.ts";
import { markPositive, rewrite, unmark } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isCall, same, splitCoefficient, termsOf } from "../expression/inspect.ts";
import type { Typed } from "../expression/tree.ts";
import { collect, isConstant } from "../expression/walk.ts";
import { anglesOf, CIRCULAR, HYPERBOLIC, withAnglesOpened } from "../simplify/angles.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import type { Answer } from "./answer.ts";
import { firstEqual, forcedPositive, startOfRewriting } from "./rewrite.ts";

export function expanded(context: Context, given: Typed): Answer {
  const e = startOfRewriting(context, given);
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
    if (!same(part, opened)) context.step`${part} = ${opened}`;
  }
  if (!same(form, e)) context.step`Multiply out and collect like terms: ${form}`;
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
    if (!same(form, e)) context.step`Use the addition formulas and the laws of logarithms: ${form}`;
  }
  context.credit("multiplying out");
  return firstEqual(context, given, [form], "expansion");
}
