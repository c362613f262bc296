/** What steps and impulses in the forcing add to a solution. */
import { ReckonerError } from "../../errors.ts";
import { add, div, sub, sum } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isCall } from "../expression/inspect.ts";
import { hasPieces } from "../expression/pieces.ts";
import { type Expr, ZERO } from "../expression/tree.ts";
import { some } from "../expression/walk.ts";
import { stepTerm, switchedForm } from "../pieces/stretches.ts";
import { asLinear } from "../polynomial/forms.ts";
import { fittedAt } from "./fitting.ts";
import { type Basis, type Linear, particularOf } from "./particular.ts";

/** What a step or an impulse at `at` adds from there on: it starts from rest, but for the kick. */
function responseOf(
  context: Context,
  linear: Linear,
  basis: Basis,
  at: Expr,
  change: Expr,
  kick: Expr,
): Expr | undefined {
  const { x, coefficients } = linear;
  const order = basis.functions.length;
  const shift = basis.isShiftable ? at : ZERO;
  const moved = substitute(change, x, add(x, shift));
  const particular = context.quietly(() =>
    particularOf(context, { ...linear, start: sub(at, shift) }, basis, moved)
  );
  const push = div(kick, substitute(coefficients[order], x, at));
  const targets = basis.functions.map((_, k) => k === order - 1 ? push : ZERO);
  const own = particular && fittedAt(basis.functions, particular, x, sub(at, shift), targets);
  return own && substitute(own, x, sub(x, shift));
}

/** A solution for any forcing: its smooth part, and the responses to its steps and impulses. */
export function forcedSolution(
  context: Context,
  linear: Linear,
  basis: Basis,
  forcing: Expr,
): { particular: Expr; switched: Expr } | undefined {
  const { x } = linear;
  const hasSwitches = hasPieces(forcing, x) ||
    some(forcing, (part) => isCall(part, "Abs", "sign") && !!asLinear(part.args[0], x));
  const { always, steps, impulses } =
    hasSwitches && !linear.coefficients.some((own) => hasPieces(own, x))
      ? switchedForm(context, forcing, x)
      : { always: forcing, steps: [], impulses: [] };
  if (impulses.some(({ order }) => order > 0)) {
    throw new ReckonerError(
      "A derivative of an impulse cannot drive an equation here; use laplace and ilaplace",
    );
  }
  const particular = particularOf(context, linear, basis, always);
  const responses = [
    ...steps.map(({ at, change }) => {
      const response = responseOf(context, linear, basis, at, change, ZERO);
      context.step`At ${x} = ${at} the forcing changes by ${change}; from rest there, that adds ${
        response ?? ""
      }`;
      return response && stepTerm({ at, change: response }, x);
    }),
    ...impulses.map(({ at, weight }) => {
      const response = responseOf(context, linear, basis, at, ZERO, weight);
      context.step`At ${x} = ${at} an impulse of ${weight} strikes; from rest there, that adds ${
        response ?? ""
      }`;
      return response && stepTerm({ at, change: response }, x);
    }),
  ];
  return particular && responses.every((own) => !!own)
    ? { particular, switched: sum(responses) }
    : undefined;
}
