/** How solutions are given back. */
import type { Context } from "../context.ts";
import { hasNumericRoot } from "../expression/inspect.ts";
import { relation, type Sym, sym, type Tree } from "../expression/tree.ts";
import { distinct, mentions, substituteVerbatim } from "../expression/walk.ts";
import { toText } from "../print/text.ts";
import type { Equation } from "../solve/equation.ts";
import type { Solution } from "../solve/solutions.ts";
import { type Answer, withDecimals } from "./answer.ts";
import { isAllowedOnlySometimes, isAllowedValue } from "./assumed_values.ts";
import { divisorFactors, requireNonzero, standingOfCondition } from "./conditions.ts";
import { equated, joinedBy, type Phrase, phraseOf, related, words } from "./phrases.ts";

/** Past this size a solution's divisors are not worth factoring. */
export const MOST_EXAMINED_SIZE = 200;

export function requireDivisors(context: Context, values: readonly Tree[]): void {
  requireNonzero(
    context,
    distinct(values.filter(({ size }) => size < MOST_EXAMINED_SIZE).flatMap(divisorFactors)),
  );
}

export interface Solutions {
  solutions: readonly ReadonlyMap<string, Tree>[];
  periods: ReadonlyMap<string, Tree>;
  isPartial?: boolean;
}

export function solutionsPhrase(
  equations: Equation[],
  { solutions, periods, isPartial }: Solutions,
): Phrase {
  const each = solutions.map((solution) =>
    solution.size === 0 ? words("any values") : joinedBy(
      ", ",
      [...solution].map(([name, value]) =>
        related(
          phraseOf(sym(name)),
          hasNumericRoot(value) ? "≈" : "=",
          phraseOf(withDecimals(value)),
        )
      ),
    )
  );
  const question = joinedBy(", ", equations.map(({ left, right }) => equated(left, right)));
  if (each.length === 0) return related(question, "⟹", words("no solution"));
  const repeats = [...periods].map(([name, period]) =>
    joinedBy(" up to a whole multiple of ", [phraseOf(sym(name)), phraseOf(period)])
  );
  const listed = joinedBy(" or ", isPartial ? [...each, words("perhaps others")] : each);
  return related(question, "⟹", joinedBy(", with ", [listed, ...repeats]));
}

/** The fields of a result that hold solutions as data, and why they cannot be nested if they cannot. */
export function solutionFields(
  { solutions, periods, isPartial }: Solutions,
): Pick<Answer, "details" | "obstacle"> {
  const written = (values: ReadonlyMap<string, Tree>): Record<string, string> =>
    Object.fromEntries([...values].map(([name, value]) => [name, toText(withDecimals(value))]));
  const repeats = periods.size > 0 && solutions.length > 0;
  return {
    details: {
      solutions: solutions.map(written),
      ...repeats && { periods: written(periods) },
      ...isPartial && { incomplete: true },
    },
    obstacle: repeats || isPartial ? "the solutions cannot all be listed" : undefined,
  };
}

/** The solutions that meet what is assumed, and the conditions of the inner answers. */
export function admissible(
  context: Context,
  unknowns: readonly Sym[],
  solutions: readonly Solution[],
): Solution[] {
  const conditions = context.conditions().filter((condition) =>
    unknowns.some((x) => mentions(condition, x))
  );
  return solutions.filter((solution) => {
    const shown = [...solution].map(([name, value]) => relation("=", sym(name), value));
    if (!unknowns.every((x) => isAllowedValue(x, solution.get(x.name) ?? x))) {
      context.step`Discard ${shown}: it is not as assumed`;
      return false;
    }
    const broken = conditions.find((condition) =>
      standingOfCondition(substituteVerbatim(condition, solution)) === false
    );
    if (broken) {
      context.note`Left out ${shown}, where an inner answer does not hold; look at it apart`;
    } else if (unknowns.some((x) => isAllowedOnlySometimes(x, solution.get(x.name) ?? x))) {
      context.note`A solution counts only where its value is as assumed`;
    }
    return !broken;
  });
}
