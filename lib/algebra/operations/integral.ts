/** `integrate` as an operation, over one variable or several. */
import { ReckonerError } from "../../errors.ts";
import type { Context } from "../context.ts";
import { isScalar } from "../expression/inspect.ts";
import { binder, list, type Nested, nested, type Sym, type Typed } from "../expression/tree.ts";
import { symbolsOf } from "../expression/walk.ts";
import { type Answer, entryByEntry } from "./answer.ts";
import { resolvedBetween } from "./bound_variable.ts";
import { definite, judgeArea } from "./definite_integral.ts";
import { indefinite, judgeAntiderivative } from "./indefinite_integral.ts";
import { NoClosedForm } from "./integral_parts.ts";
import type { Operation } from "./operation.ts";
import { phraseOf } from "./phrases.ts";
import { requirePlace, requireSymbol, variableOf } from "./variables.ts";

interface Outermost {
  /** With the inner operations carried out. */
  integrand: Typed;
  x: Sym;
  bounds: Typed[];
}

/** The variables of `integrate(f, x, a, b)` or `integrate(f, (y, c, d), x)`, each with any bounds. */
function rangesOf(rest: readonly Typed[]): (readonly Typed[])[] {
  const isFlat = rest.length === 3 && rest.every(isScalar) &&
    (rest.some(({ kind }) => kind !== "symbol") || !rest.every((e) => /^[xyz]$/.test(e.key)));
  const ranges = isFlat ? [rest] : rest.map((arg) => arg.kind === "list" ? arg.args : [arg]);
  if (ranges.every((range) => range.length === 1 || range.length === 3)) return ranges;
  throw new ReckonerError("Unreadable integral: write integrate(f, x) or integrate(f, (x, a, b))");
}

function outermostOf(context: Context, { args: [f, ...rest] }: Nested<"typed">): Outermost {
  const ranges = rangesOf(rest);
  const [variable, ...ends] = ranges.pop() ?? [];
  const body = ranges.length > 0
    ? nested("integrate", [f, ...ranges.map((range) => list(range, "tuple"))])
    : f;
  if (ends.length === 0) {
    const integrand = context.resolve(body);
    return {
      integrand,
      x: variable
        ? requireSymbol(variable, "integrate")
        : variableOf(context, undefined, integrand),
      bounds: [],
    };
  }
  const x = requireSymbol(variable, "integrate");
  const bounds = ends.map((end) => requirePlace(context.resolve(end)));
  return { integrand: resolvedBetween(context, body, x, bounds), x, bounds };
}

/** With no closed form, the integral stands as it is, for a derivative or a value to act on. */
function definiteOrHeld(context: Context, integrand: Typed, x: Sym, bounds: Typed[]): Answer {
  try {
    return definite(context, integrand, x, bounds);
  } catch (error) {
    if (!(error instanceof NoClosedForm)) throw error;
    const value = binder("Integral", x, [integrand, ...bounds]);
    return {
      value,
      verified: "exact",
      evidence: "it is left as it is",
      statement: () => phraseOf(value),
    };
  }
}

export const INTEGRATE: Operation = {
  name: "integrate",
  spellings: ["integral"],
  arity: [1, Infinity],
  holdsArguments: true,
  variablesOf: ([f, ...rest]) => rest.length > 0 ? rangesOf(rest).map(([x]) => x) : symbolsOf(f),
  run: (context, call) => {
    const { integrand, x, bounds } = outermostOf(context, call);
    if (bounds.length > 0) {
      return entryByEntry(integrand, (f) => definiteOrHeld(context, f, x, bounds));
    }
    context.note`The constant of integration is left out`;
    return entryByEntry(integrand, (f) => indefinite(context, f, x));
  },
  judge: (context, call, claim) => {
    const { integrand, x, bounds } = outermostOf(context, call);
    return bounds.length > 0
      ? judgeArea(context, integrand, x, bounds, claim)
      : judgeAntiderivative(context, integrand, x, claim);
  },
};
