import { attempt } from "../../numerics/budget.ts";
import type { Solution } from "../check/system.ts";
import { asLinear } from "../polynomial/forms.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { expandOutside } from "../tree/expand.ts";
import {
  callNode,
  contains,
  type Expr,
  hasNumericRoot,
  isConstant,
  type Sym,
  ZERO,
} from "../tree/expr.ts";
import { substitute } from "../tree/substitute.ts";
import { step, tentatively } from "../working.ts";
import { candidatesFor, searchFor } from "./candidates.ts";
import { allOf, occurrences } from "./isolate.ts";
import { systemCandidates, withValues } from "./systems.ts";

/** Solves the simplest equation for one unknown and puts the result into the others. */
export function bySubstituting(equations: Expr[], unknowns: Sym[]): Solution[] | undefined {
  const choices = equations.flatMap((e) =>
    unknowns.filter((x) => contains(e, x)).map((x) => {
      const [slope] = asLinear(e, x) ?? [];
      return { e, x, cost: (slope && isConstant(slope) ? 0 : 100 * occurrences(e, x)) + e.size };
    })
  ).sort((a, b) => a.cost - b.cost);
  for (const { e, x } of choices.slice(0, 4)) {
    const found = tentatively(() => {
      const search = searchFor(x, ...equations);
      step`Solve ${e} = 0 for ${x}`;
      const values = candidatesFor(e, search);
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
            step`Put ${x} = ${value} into the rest: ${
              others.map((other) => callNode("Eq", [other, ZERO]))
            }`;
          }
          return systemCandidates(others, unknowns.filter((other) => other !== x))
            ?.flatMap((rest) =>
              attempt(() => [new Map([...rest, [x.name, withValues(value, rest)]])]) ?? []
            );
        },
      );
    });
    if (found) return found;
  }
}
