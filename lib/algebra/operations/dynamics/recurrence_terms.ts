/** One term of a recurrence, worked out from those before it. */
import { attempt, TooLarge } from "../../../numerics/budget.ts";
import { div, neg, sub } from "../../canonical/arithmetic.ts";
import { isInteger, toDouble } from "../../canonical/signs.ts";
import { canonical, replace, substitute } from "../../canonical/substitute.ts";
import { vanishes } from "../../canonical/vanishing.ts";
import { checkTerms } from "../../check/recurrence.ts";
import type { Context } from "../../context.ts";
import { hasNumericRoot, integerOf, same } from "../../expression/inspect.ts";
import { applied, type Expr, list, num, type Sym, ZERO } from "../../expression/tree.ts";
import { isConstant, partsOfKind } from "../../expression/walk.ts";
import { Contradiction, filledIn } from "../../odes/equation.ts";
import { ratesOf } from "../../odes/systems.ts";
import { asLinear } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import { tidy } from "../../simplify/rational_forms.ts";
import { asOneNumber, numberedSymbols } from "../../transforms/coefficients.ts";
import { failedCheck } from "../answer.ts";
import type { Recurrence } from "./recurrence_problem.ts";

export const MOST_TERMS = 10_000;
/** Of a long run of terms, the check visits this many at each end and as many between. */
const CHECKED_STEPS = 20;
/** A term with more characters, or more parts, than these is carried on in decimals. */
const LONGEST_FRACTION = 6_000;
const LARGEST_TERM = 24;

/** The term at `index` is `value`. Both are in n. */
interface Rule {
  index: Expr;
  value: Expr;
}

/** The n at which a rule gives the term at `index`. */
function stepTo(rule: Rule, n: Sym, index: number): number | undefined {
  const [slope, offset] = asLinear(rule.index, n) ?? [];
  return slope && offset && integerOf(div(sub(num(index), offset), slope));
}

/** For each unknown, its latest term in the equations and what that equals. */
function rulesOf(
  context: Context,
  { n, names, equations }: Recurrence,
): Rule[] | undefined {
  const residuals = equations.map(canonical);
  const far = (use: Expr): number => toDouble(substitute(use.args[0], n, num(1_000_003)));
  const latest = names.map((name) =>
    partsOfKind(list(residuals), "applied").filter((use) => use.name === name).reduce((a, b) =>
      far(b) > far(a) ? b : a
    )
  );
  const others = partsOfKind(list(residuals), "applied").filter((use) =>
    !latest.some((own) => same(own, use))
  );
  const [tops, rests] = [numberedSymbols("§", latest.length), numberedSymbols("§§", others.length)];
  const standIns = new Map([
    ...latest.map((use, i) => [use.key, tops[i]] as const),
    ...others.map((use, i) => [use.key, rests[i]] as const),
  ]);
  const plain = residuals.map((e) => replace(e, (part) => standIns.get(part.key)));
  const values = context.quietly(() =>
    ratesOf({ unknowns: tops.map((top) => [top, top]), equations: plain })
  );
  const back = new Map(rests.map(({ name }, i) => [name, others[i]]));
  return values?.map((value, i) => ({ index: latest[i].args[0], value: filledIn(value, back) }));
}

/** The terms that the conditions give outright. */
function givenTerms({ names, conditions }: Recurrence): Map<number, Expr>[] {
  const terms = names.map(() => new Map<number, Expr>());
  for (const condition of conditions.map(canonical)) {
    const [use, other] = partsOfKind(condition, "applied");
    const [slope, offset] = (use && !other && asLinear(condition, use)) || [];
    if (slope && offset && isConstant(use.args[0])) {
      terms[names.indexOf(use.name)].set(toDouble(use.args[0]), div(neg(offset), slope));
    }
  }
  return terms;
}

/** Refuses conditions of which one goes against what the recurrence makes of the others. */
function requireConsistent(
  { n, names }: Recurrence,
  rules: readonly Rule[],
  given: Map<number, Expr>[],
): void {
  const known = (part: Expr): Expr | undefined =>
    part.kind === "applied"
      ? given[names.indexOf(part.name)]?.get(toDouble(part.args[0]))
      : undefined;
  rules.forEach((rule, which) => {
    for (const [index, value] of given[which]) {
      const step = stepTo(rule, n, index);
      const own = step === undefined
        ? undefined
        : attempt(() => substitute(rule.value, n, num(step)));
      const isSettled = own &&
        partsOfKind(rule.value, "applied").map((use) => substitute(use, n, num(step ?? 0)))
          .every((use) => known(use) && toDouble(use.args[0]) < index);
      const made = isSettled && attempt(() => replace(own, known));
      if (!made || vanishes(sub(made, value))) continue;
      throw new Contradiction(
        `The conditions contradict each other: the recurrence makes ${names[which]}(${index}) = ${
          toText(made)
        }`,
      );
    }
  });
}

/** The term of each unknown at `target`; undefined if the conditions do not lead to it step by step. */
export function termsAt(
  context: Context,
  recurrence: Recurrence,
  target: number,
): Expr[] | undefined {
  const { n, names, starts } = recurrence;
  const [rules, terms] = [rulesOf(context, recurrence), givenTerms(recurrence)];
  if (!rules || starts.length === 0) return undefined;
  const given = terms.map((own) => new Map(own));
  const steps = new Set<number>();
  const pending = names.map((_, which) => ({ which, index: target }));
  const numbered: Expr[] = [];
  for (let top = pending.at(-1); top; top = pending.at(-1)) {
    const { which, index } = top;
    if (terms[which].has(index)) {
      pending.pop();
      continue;
    }
    const step = stepTo(rules[which], n, index);
    if (
      step === undefined || index < starts[0] ||
      pending.length + steps.size > 3 * MOST_TERMS * names.length
    ) return undefined;
    const rule = substitute(rules[which].value, n, num(step));
    const needs = partsOfKind(rule, "applied").map(({ name, args }) => ({
      which: names.indexOf(name),
      index: integerOf(args[0]) ?? NaN,
    }));
    if (
      needs.some((need) =>
        need.which < 0 || !(need.index <= index) || (need.index === index && need.which === which)
      )
    ) return undefined;
    const missing = needs.filter((need) => !terms[need.which].has(need.index));
    pending.push(...missing);
    if (missing.length > 0) continue;
    const exact = replace(
      rule,
      (part) =>
        part.kind === "applied"
          ? terms[names.indexOf(part.name)].get(toDouble(part.args[0]))
          : undefined,
    );
    const isLong = hasNumericRoot(exact) ||
      (exact.key.length > LONGEST_FRACTION && !isInteger(exact)) ||
      exact.size > LARGEST_TERM;
    const value = isLong && isConstant(exact)
      ? asOneNumber(exact)
      : exact.kind === "number"
      ? exact
      : tidy(exact);
    if (hasNumericRoot(value)) numbered.push(value);
    terms[which].set(index, value);
    if (steps.size < 5) context.step`${applied(names[which], [num(index)])} = ${value}`;
    steps.add(step);
  }
  if (numbered.length > MOST_INEXACT_TERMS) {
    throw new TooLarge(
      `Past ${MOST_INEXACT_TERMS} terms that are too long to keep exact, a recurrence is not followed`,
    );
  }
  requireConsistent(recurrence, rules, given);
  const stride = Math.ceil(steps.size / CHECKED_STEPS);
  const visited = [...steps].filter((_, i) =>
    i < CHECKED_STEPS || i >= steps.size - CHECKED_STEPS || i % stride === 0
  );
  // In a system, the last step may have been taken for one unknown alone.
  const whole = names.length > 1
    ? visited.filter((step) =>
      rules.every(({ index }, i) => terms[i].has(toDouble(substitute(index, n, num(step)))))
    )
    : visited;
  if (checkTerms(recurrence, terms, whole).outcome !== "holds") throw failedCheck("term");
  return terms.map((own) => own.get(target) ?? ZERO);
}

/** Each such term refers to the one before, and working one out goes down the whole chain. */
const MOST_INEXACT_TERMS = 200;
