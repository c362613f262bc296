import { factorInteger, isPrime } from "../../numbers/primes.ts";
import type { Context } from "../context.ts";
import { same } from "../expression/inspect.ts";
import type { Typed } from "../expression/tree.ts";
import { factored } from "../polynomial/forms.ts";
import { withRadicandsFactored } from "../simplify/radicals.ts";
import { withCommonFactor } from "../simplify/rational_forms.ts";
import type { Answer } from "./answer.ts";
import { firstEqual, startOfRewriting } from "./rewrite.ts";

export function factorized(context: Context, given: Typed): Answer {
  const e = startOfRewriting(context, given);
  const form = factored(withRadicandsFactored(e));
  const common = withCommonFactor(e);
  if (!same(common, e)) context.step`Take out the common factor: ${common}`;
  if (same(form, e)) context.step`${e} has no further factors over the rational numbers`;
  else if (!same(form, common)) {
    context.step`The factoring algorithm (modulo a prime, then lifted) gives in one step: ${form}`;
  }
  const whole = e.kind === "number" && e.value.isInteger && e.value.numerator;
  const primes = whole && whole > 1n && whole < 10n ** 60n
    ? [...factorInteger(whole)].sort(([p], [q]) => p < q ? -1 : 1)
    : [];
  if (primes.length && primes.every(([p]) => isPrime(p))) {
    context.note`In primes: ${primes.map(([p, n]) => n > 1 ? `${p}**${n}` : p).join("*")}`;
  }
  context.credit("factoring over the rationals");
  return firstEqual(context, given, [form], "factoring");
}
