/** Partial fractions over the complex numbers. */
import { add, div, mul, sub, sum } from "../canonical/arithmetic.ts";
import { expandOutside } from "../canonical/expand.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { hasNumericRoot, termsOf } from "../expression/inspect.ts";
import { lengthOf } from "../expression/length.ts";
import { type Expr, type Sym, ZERO } from "../expression/tree.ts";
import { topAndBottom } from "../polynomial/forms.ts";
import { normalForm } from "./algebraic_numbers.ts";
import { type Dense, denseOf, longDivision } from "./dense.ts";
import { irreduciblesOf } from "./radicals/curve.ts";

export interface Pole {
  at: Expr;
  /** `weights[k]` is the coefficient of 1/(x − at)^(k + 1). */
  weights: Expr[];
}

/** A root longer than this would make an answer that nobody could use. */
const LONGEST_ROOT = 60;

/** The coefficients of `p` in powers of x − `at`, by repeated synthetic division. */
function around(p: Dense, at: Expr): Expr[] {
  const shifted = [...p];
  for (let done = 0; done < p.length; done++) {
    for (let k = p.length - 2; k >= done; k--) {
      shifted[k] = normalForm(add(shifted[k], mul(at, shifted[k + 1])));
    }
  }
  return shifted;
}

function poleAt(at: Expr, top: Dense, bottom: Dense): Pole {
  const [above, below] = [around(top, at), around(bottom, at)];
  const order = below.findIndex((c) => !vanishes(c));
  const series: Expr[] = [];
  for (let k = 0; k < order; k++) {
    const known = series.map((c, i) => mul(c, below[order + k - i] ?? ZERO));
    series.push(normalForm(div(sub(above[k] ?? ZERO, sum(known)), below[order])));
  }
  const first = series.findIndex((c) => !vanishes(c));
  return { at, weights: first < 0 ? [] : series.slice(first).reverse() };
}

/** A rational function as a polynomial and its poles; undefined if they have no short form. */
export function principalParts(
  context: Context,
  rational: Expr,
  x: Sym,
): { whole: Dense; poles: Pole[] } | undefined {
  const sides = topAndBottom(rational);
  const [top, bottom] = sides.map((side) => denseOf(side, x));
  const roots = irreduciblesOf(sides[1], x).factors.flatMap(({ base }) =>
    context.quietly(() => context.polynomialRoots([...denseOf(base, x)], x))
  );
  if (roots.some((root) => hasNumericRoot(root) || lengthOf(root) > LONGEST_ROOT)) return undefined;
  const poles = roots.filter((root, i) => !roots.slice(0, i).some((r) => vanishes(sub(r, root))))
    .map((root) => poleAt(root, top, bottom)).filter(({ weights }) => weights.length > 0);
  return { whole: longDivision(top, bottom).quotient, poles };
}

/** `g` as the derivative of `exact` plus `rest`, which has simple poles only. */
export function withoutHigherPoles(
  context: Context,
  g: Expr,
  x: Sym,
  isKept: (term: Expr) => boolean,
): { exact: Expr; rest: Expr } | undefined {
  const integral = context.quietly(() => context.integrate(g, x));
  if (!integral) return undefined;
  const exact = sum(termsOf(expandOutside(integral)).filter(isKept));
  return { exact, rest: sub(g, differentiate(exact, x)) };
}
