/** Which members of endless families of roots are listed. */
import { attempt } from "../../numerics/budget.ts";
import { div } from "../canonical/arithmetic.ts";
import { substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { integerOf } from "../expression/inspect.ts";
import { type Expr, I, num } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { contains, symbolsOf } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { commonMultiple, membersWithin, periodOf, unsigned } from "./period.ts";
import { holdsSomewhere, type Problem, standingOf } from "./problem.ts";

/** The families' members in one period, and the range and roots with which to check the list. */
export function principalRoots(
  context: Context,
  problem: Problem,
  families: Expr[],
): { roots: Expr[]; range?: number[]; known: Expr[]; period?: Expr } {
  const { f, x, search: { turns }, positivePoints: [point] } = problem;
  const strides = families.map((family) => asLinear(family, turns)?.[0]).filter((stride) =>
    !!stride
  ).map(unsigned);
  const own = periodOf(f, x);
  const period = strides.length === families.length
    ? commonMultiple(own ? [own, ...strides] : strides)
    : undefined;
  const length = period ? realValueAt(period, point) : NaN;
  const member = (family: Expr, n: number): Expr[] =>
    attempt(() => [substitute(family, turns, num(n))]) ?? [];
  const firstValid = (family: Expr): Expr[] =>
    Array.from({ length: 60 }, (_, k) => k % 2 ? (k + 1) / 2 : -k / 2).values().flatMap((n) =>
      member(family, n)
    )
      .filter((root) =>
        problem.positivePoints.some((at) =>
          ["real", contains(f, I) && "complex"].includes(standingOf(problem, root, at))
        )
      ).take(1).toArray();
  const within = (range: number[]): Expr[] =>
    families.flatMap((family) => membersWithin(family, turns, range, point) ?? member(family, 0));
  const isConcrete = symbolsOf(...families).length === 1;
  if (own && period && length > 0) {
    context
      .note`These are the solutions in one period; add any whole multiple of ${period} to each`;
    return isConcrete
      ? {
        roots: within([0, length]),
        range: [0, length],
        known: within([-length / 8, length * 1.125]),
        period,
      }
      : {
        roots: families.flatMap((family) =>
          Array.from(
            { length: integerOf(div(period, strides[families.indexOf(family)])) ?? 1 },
            (_, n) => member(family, n),
          ).flat()
        ),
        known: [],
        period,
      };
  }
  const valid = families.filter((family) => firstValid(family).length > 0);
  if (valid.length) {
    context.note`Only principal solutions are listed. In general ${x} = ${
      valid.map(tidy)
    }, for each whole number ${turns} that the equation allows`;
  }
  const isRegular = length > 0 && isConcrete;
  const roots = families.flatMap((family) => {
    const near = isRegular
      ? membersWithin(family, turns, [0, length], point)?.filter((root) =>
        holdsSomewhere(problem, root)
      )
      : [];
    return near?.length ? near : firstValid(family);
  });
  return isRegular
    ? { roots, range: [-2 * length, 2 * length], known: within([-3 * length, 3 * length]) }
    : { roots, known: [] };
}
