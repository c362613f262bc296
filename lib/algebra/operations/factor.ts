import { factorInteger, isPrime } from "../../numbers/primes.ts";
import { factored } from "../polynomial/forms.ts";
import { withRadicandsFactored } from "../simplify/radicals.ts";
import { withCommonFactor } from "../simplify/rational_forms.ts";
import { rationalOf, same } from "../tree/expr.ts";
import { credit, note, step } from "../working.ts";
import type { Outcome } from "./outcome.ts";
import { firstEqual, readToRewrite } from "./rewrite.ts";

export function runFactor({ expression }: { expression: string }): Outcome {
  const [given, e] = readToRewrite(expression);
  const form = factored(withRadicandsFactored(e));
  const common = withCommonFactor(e);
  if (!same(common, e)) step`Take out the common factor: ${common}`;
  if (same(form, e)) step`${e} has no further factors over the rational numbers`;
  else if (!same(form, common)) {
    step`The factoring algorithm (modulo a prime, then lifted) gives in one step: ${form}`;
  }
  const whole = rationalOf(e)?.isInteger && rationalOf(e)!.numerator;
  const primes = whole && whole > 1n && whole < 10n ** 60n
    ? [...factorInteger(whole)].sort(([p], [q]) => p < q ? -1 : 1)
    : [];
  if (primes.length && primes.every(([p]) => isPrime(p))) {
    note`In primes: ${primes.map(([p, n]) => n > 1 ? `${p}**${n}` : p).join("*")}`;
  }
  credit("factoring over the rationals");
  return firstEqual(given, [form], "factoring");
}
