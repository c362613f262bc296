/** The search for an antiderivative, and for a shorter one where the first is long. */
import type { Context } from "../context.ts";
import { isRadical } from "../expression/inspect.ts";
import { lengthOf } from "../expression/length.ts";
import { type Expr, I, type Sym } from "../expression/tree.ts";
import { contains, some } from "../expression/walk.ts";
import { integrate } from "./integrate.ts";
import { polished } from "./polish.ts";

const SEARCH_ALLOWANCE = 3_000_000;
const RETRY_ALLOWANCE = 400_000;

/** The methods that further searches try first. Roots and logarithms can be undone in many orders. */
const OTHER_ORDERS = [
  ["algebraic integral", "roots of trigonometric functions"],
  ["substitution", "trigonometric substitution", "inverse substitution"],
  ["complex dilogarithms", "integration by parts", "integral after rewriting"],
];

/** An answer longer than this many times its integrand, plus a margin, may have a shorter form. */
const USUAL_GROWTH = 3;
const USUAL_MARGIN = 15;

/** An answer with `I` loses to a real one of up to this many times its length. */
const COMPLEX_PENALTY = 3;

function costOf(answer: Expr, f: Expr): number {
  return lengthOf(answer) * (contains(answer, I) && !contains(f, I) ? COMPLEX_PENALTY : 1);
}

function best(context: Context, f: Expr, x: Sym, mayUseHigherFunctions: boolean): Expr | undefined {
  const search = (
    first: readonly string[],
    allowance: number,
  ): { value: Expr | undefined; record: () => void } =>
    context.aside(() => {
      const outer = context.integrals;
      context.integrals = { open: new Set(), failed: new Set(), mayUseHigherFunctions, first };
      try {
        const result = context.tentatively(() => integrate(context, f, x), allowance);
        return result && polished(context, result, f, x);
      } finally {
        context.integrals = outer;
      }
    });
  let { value: answer, record } = search([], SEARCH_ALLOWANCE);
  if (!answer) return undefined;
  const hasRoots = some(f, (part) => isRadical(part) && contains(part, x));
  for (const first of hasRoots ? OTHER_ORDERS : []) {
    if (costOf(answer, f) <= USUAL_GROWTH * lengthOf(f) + USUAL_MARGIN) break;
    const other = search(first, RETRY_ALLOWANCE);
    if (other.value && costOf(other.value, f) < costOf(answer, f)) {
      [answer, record] = [other.value, other.record];
    }
  }
  record();
  return answer;
}

/** In elementary functions, and the special ones that are real: erf, Ei, Si and the like. */
export function antiderivative(context: Context, f: Expr, x: Sym): Expr | undefined {
  return best(context, f, x, false);
}

/** For where {@link antiderivative} finds none. It may use any function, and complex numbers. */
export function higherAntiderivative(context: Context, f: Expr, x: Sym): Expr | undefined {
  return best(context, f, x, true);
}
