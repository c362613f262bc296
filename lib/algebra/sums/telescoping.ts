/** Terms that cancel against those a few places on. */
import { add, call, mul, product, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { partition, rewrite } from "../canonical/substitute.ts";
import { asPower, factorsOf, isCall, isZero, same, termsOf } from "../expression/inspect.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { cancel, factored, isRationalIn } from "../polynomial/forms.ts";
import { rationalized } from "../simplify/radicals.ts";
import { openedTerms, shiftedTerm } from "./terms.ts";

const MOST_GAP = 6;

function inStandardForm(e: Expr): Expr {
  return rewrite(e, (part) => part.kind === "add" ? expand(part) : undefined);
}

/** The whole s with later(k) = earlier(k + s), if there is a small one. */
export function shiftBetween(earlier: Expr, later: Expr, k: Sym): number | undefined {
  const wanted = inStandardForm(later);
  for (let shift = 1; shift <= MOST_GAP; shift++) {
    if (same(inStandardForm(shiftedTerm(earlier, k, shift)), wanted)) return shift;
  }
}

/** A weight that is free of the index, and what it weighs: a coefficient, or an exponent. */
export type Weighted = [weight: Expr, part: Expr];

/**
 * Moves each part's weight to the earliest part of which it is a shift. What that leaves over is
 * T(k + 1) − T(k), where T is the total of the `passed` parts.
 */
export function withShiftsRemoved(
  parts: readonly Weighted[],
  k: Sym,
): { left: Weighted[]; passed: Weighted[] } {
  const left = parts.map(([weight, part]): Weighted => [weight, part]);
  const passed: Weighted[] = [];
  for (const later of [...left]) {
    for (const earlier of left) {
      const shift = earlier === later ? undefined : shiftBetween(earlier[1], later[1], k);
      if (!shift) continue;
      for (let i = 0; i < shift; i++) passed.push([later[0], shiftedTerm(earlier[1], k, i)]);
      earlier[0] = add(earlier[0], later[0]);
      left.splice(left.indexOf(later), 1);
      break;
    }
  }
  return { left: left.filter(([weight]) => !isZero(weight)), passed };
}

/** Each logarithm of a rational function of the index as those of its factors. */
function withLogarithmsSplit(f: Expr, k: Sym): Expr {
  return rewrite(f, (part) => {
    if (!isCall(part, "log") || !contains(part, k) || !isRationalIn(part.args[0], k)) {
      return undefined;
    }
    return sum(
      factorsOf(factored(cancel(part.args[0]))).map(asPower).map(([base, times]) =>
        mul(times, call("log", base))
      ),
    );
  });
}

const MOST_TERMS = 12;

/** T with T(k + 1) − T(k) = f(k), where f is a sum of shifted copies of its own terms. */
export function telescopedSum(f: Expr, k: Sym): Expr | undefined {
  const forms = [
    (): Expr => f,
    (): Expr => withLogarithmsSplit(f, k),
    (): Expr => expand(rationalized(f)),
  ];
  for (const form of forms) {
    const terms = openedTerms(form(), k).flatMap(termsOf);
    if (terms.length < 2 || terms.length > MOST_TERMS) continue;
    const parts = terms.map((term): Weighted => {
      const [free, bound] = partition(factorsOf(term), k);
      return [product(free), product(bound)];
    });
    const { left, passed } = withShiftsRemoved(parts, k);
    if (left.length === 0) return sum(passed.map(([weight, part]) => mul(weight, part)));
  }
}
