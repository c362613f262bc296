import { attempt } from "../../numerics/budget.ts";
import { allOf } from "../all_of.ts";
import { expandOutside } from "../canonical/expand.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { hasNumericRoot } from "../expression/inspect.ts";
import { type Expr, relation, type Sym, ZERO } from "../expression/tree.ts";
import { contains, isConstant } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { searchFor } from "./candidates.ts";
import { occurrences } from "./isolate.ts";
import { candidatesFor } from "./search.ts";
import { type Solution, withValues } from "./solutions.ts";

/** Solves the simplest equation for one unknown and puts the result into the others. */
export function bySubstituting(
  context: Context,
  equations: Expr[],
  unknowns: Sym[],
): Solution[] | undefined {
  const choices = equations.flatMap((e) =>
    unknowns.filter((x) => contains(e, x)).map((x) => {
      const [slope] = asLinear(e, x) ?? [];
      return { e, x, cost: (slope && isConstant(slope) ? 0 : 100 * occurrences(e, x)) + e.size };
    })
  ).sort((a, b) => a.cost - b.cost);
  for (const { e, x } of choices.slice(0, 4)) {
    const found = context.tentatively(() => {
      const search = searchFor(x, ...equations);
      context.step`Solve ${e} = 0 for ${x}`;
      const values = candidatesFor(context, e, search);
      const isExact = values && !search.metIdentity && !search.range &&
        !values.some((value) => contains(value, search.turns));
      return !isExact ? undefined : allOf(
        values.map((value) =>
          hasNumericRoot(value) ? value : expandOutside(withLogarithmsOpened(value))
        ),
        (value) => {
          const others = equations.filter((other) => other !== e).map((other) =>
            substitute(other, x, value)
          );
          if (others.length) {
            context.step`Put ${x} = ${value} into the rest: ${
              others.map((other) => relation("=", other, ZERO))
            }`;
          }
          return context.solveSystem(others, unknowns.filter((other) => other !== x))
            ?.flatMap((rest) =>
              attempt(() => [new Map([...rest, [x.name, withValues(value, rest)]])]) ?? []
            );
        },
      );
    });
    if (found) return found;
  }
}
