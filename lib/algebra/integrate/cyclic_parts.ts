import { add, div, mul, sub } from "../canonical/arithmetic.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { factorsOf, isCall } from "../expression/inspect.ts";
import { type Expr, type Sym, sym } from "../expression/tree.ts";
import { asLinear, cancel } from "../polynomial/forms.ts";
import { growthRate } from "./table.ts";

/** Two factors that each come back after two derivatives, as e^x and sin x do. */
export function byCyclicParts(context: Context, f: Expr, x: Sym): Expr | undefined {
  const wave = factorsOf(f).find((factor) =>
    isCall(factor, "sin", "cos", "sinh", "cosh") && asLinear(factor.args[0], x)
  );
  const other = wave && div(f, wave);
  const isHyperbolic = other && isCall(other, "sinh", "cosh") && isCall(wave, "sin", "cos") &&
    asLinear(other.args[0], x);
  if (!other || !(isHyperbolic || growthRate(other, x))) return undefined;
  const [[g, dg, p], [h, dh, q]] = [other, wave].map((factor) => {
    const slope = differentiate(factor, x);
    return [factor, slope, cancel(div(differentiate(slope, x), factor))];
  });
  if (vanishes(sub(p, q))) return undefined;
  const boundary = sub(mul(dg, h), mul(g, dh));
  context.step`By parts twice, the integral J of ${f} comes back: ${mul(p, sym("J"))} = ${
    add(boundary, mul(q, sym("J")))
  }`;
  return div(boundary, sub(p, q));
}
