/** The search for a shorter form. Each rewrite offers forms, and the best goes round again. */
import { attempt } from "../../numerics/budget.ts";
import { pow } from "../canonical/arithmetic.ts";
import { mapArgs } from "../canonical/substitute.ts";
import { asPower, integerOf, isExp, same, termsOf } from "../expression/inspect.ts";
import { lengthOf } from "../expression/length.ts";
import type { Expr } from "../expression/tree.ts";
import { distinct, isConstant } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { asQuotient } from "../polynomial/forms.ts";
import * as P from "../polynomial/poly.ts";
import { CIRCULAR, HYPERBOLIC, hyperbolicAsExponential } from "./angles.ts";
import { recognized } from "./constants.ts";
import { factorialForms } from "./factorials.ts";
import { logarithmicForms, powerForms } from "./logarithms.ts";
import { absoluteForms, radicalForms } from "./radicals.ts";
import { rationalForms } from "./rational_forms.ts";
import { complementaryForms, exponentialsAsWaves, trigonometricForms } from "./trigonometry.ts";

const MOST_ROUNDS = 4;

/** Each rewrite by the words that describe it in the steps. */
const REWRITES: Record<string, (e: Expr) => (Expr | undefined)[]> = {
  "Use the trigonometric identities": (e) => trigonometricForms(e, CIRCULAR),
  "Use the hyperbolic identities": (
    e,
  ) => [...trigonometricForms(e, HYPERBOLIC), hyperbolicAsExponential(e)],
  "Relate the inverse and complementary functions": complementaryForms,
  "Pair off the exponentials": exponentialsAsWaves,
  "Use the laws of logarithms": logarithmicForms,
  "Use the laws of powers": powerForms,
  "Simplify the roots and clear them from the denominator": radicalForms,
  "Use the rules of absolute values": absoluteForms,
  "Write each factorial in terms of the smallest": factorialForms,
  "Recognise the value from its first 300 digits": (e) => [recognized(e)],
};

export function divisorsOf(e: Expr): Expr[] {
  if (e.kind === "add" || e.kind === "mul") return e.args.flatMap(divisorsOf);
  const exponent = e.kind === "pow" ? integerOf(e.args[1]) : undefined;
  return exponent === undefined
    ? []
    : [...(exponent < 0 ? [pow(e, -1)] : []), ...divisorsOf(e.args[0])];
}

/** Whether a divisor could cancel, or holds a surd or I. However short, such a form is not finished. */
function isUnfinished(e: Expr): boolean {
  const divisors = divisorsOf(e);
  if (divisors.length === 0) return false;
  const holdsSurd = (d: Expr): boolean =>
    isConstant(d) &&
    termsOf(asPower(d)[0]).some((term) => pow(term, 2).kind === "number" && term.kind !== "number");
  if (divisors.some(holdsSurd)) return true;
  return attempt(() => {
    const [ring, { bottom }] = asQuotient(e);
    return divisors.some((divisor) => !P.divide(bottom, ring.toQuotient(divisor).top));
  }, FORM_ALLOWANCE) ?? false;
}

interface Candidate {
  form: Expr;
  rule: string;
}

/** Of two forms of one length, the one with fewer functions is the simpler. */
const CALL_WEIGHT = 1 / 64;

function callsIn(e: Expr): number {
  return e.args.reduce((count, arg) => count + callsIn(arg), Number(e.kind === "call"));
}

function best(candidates: Candidate[]): Candidate {
  let [chosen, least] = [candidates[0], Infinity];
  const ranked = candidates.map((candidate) => ({
    candidate,
    length: lengthOf(candidate.form) + CALL_WEIGHT * callsIn(candidate.form),
  }))
    .sort((a, b) => a.length - b.length);
  for (const { candidate, length } of ranked) {
    if (length >= least) break;
    const cost = isUnfinished(candidate.form) ? 4 * length + 10 : length;
    if (cost < least) [chosen, least] = [candidate, cost];
  }
  return chosen;
}

/** `e` with the arguments of its functions, its radicands and its exponents simplified. */
function withPartsSimplified(e: Expr): Expr {
  const isArithmetic = e.kind === "add" || e.kind === "mul" ||
    (e.kind === "pow" && integerOf(e.args[1]) !== undefined && !isExp(e));
  return e.kind === "binder" ? e : mapArgs(e, isArithmetic ? withPartsSimplified : simplify);
}

function improved(e: Expr, round: number): Candidate {
  const arrangement = (form: Expr): string =>
    form.kind === "add"
      ? "Multiply out and collect like terms"
      : divisorsOf(e).length
      ? "Put over one denominator, factor and cancel"
      : "Factor";
  const arranged = rationalForms(e).map((form) => ({ form, rule: arrangement(form) }));
  const candidates = round ? [{ form: e, rule: "" }, ...arranged] : arranged;
  for (const rule in REWRITES) {
    const forms = (attempt(() => REWRITES[rule](e), 10 * FORM_ALLOWANCE) ?? []).filter((form) =>
      !!form
    ).filter((form) => !same(form, e));
    const promising = distinct(forms).sort((a, b) => lengthOf(a) - lengthOf(b)).slice(0, 4);
    candidates.push(...promising.flatMap(rationalForms).map((form) => ({ form, rule })));
  }
  const isMixed = e.args.length > 1 && e.args.length <= 12 &&
    (e.kind === "add" || e.kind === "mul") &&
    e.args.some((arg) => arg.size > 5);
  if (isMixed && round === 0 && lengthOf(best(candidates).form) > 4) {
    candidates.push({
      form: mapArgs(e, simplify),
      rule: `Simplify each ${e.kind === "add" ? "term" : "factor"}`,
    });
  }
  return best(candidates);
}

/** Ever shorter forms of `e`, each with the rule that gave it. */
export function simplifications(e: Expr): Candidate[] {
  const chain: Candidate[] = [];
  for (let round = 0; round < MOST_ROUNDS && e.size > 1; round++) {
    const inner = withPartsSimplified(e);
    if (!same(inner, e)) {
      chain.push({ form: inner, rule: "Simplify inside the functions and powers" });
    }
    const next = improved(inner, round);
    if (same(next.form, inner)) break;
    chain.push(next);
    e = next.form;
  }
  return chain;
}

export function simplify(e: Expr): Expr {
  if (e.size < 4 && e.args.every((arg) => arg.size === 1) && e.kind !== "pow") return e;
  return attempt(() => simplifications(e), 30 * FORM_ALLOWANCE)?.at(-1)?.form ?? e;
}
