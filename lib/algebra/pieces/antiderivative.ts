/** Antiderivatives of steps, cases and impulses, which jump only at an impulse. */
import { attempt } from "../../numerics/budget.ts";
import { add, sub, sum } from "../canonical/arithmetic.ts";
import { canonical, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { infinitySign } from "../expression/inspect.ts";
import { hasCases, hasImpulses, hasPieces } from "../expression/pieces.ts";
import { type Expr, logic, piecewise, relation, type Sym, ZERO } from "../expression/tree.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { impulseTerm, stepTerm, stretchesOf, switchedForm } from "./stretches.ts";

function limitAt(context: Context, e: Expr, x: Sym, target: Expr, side: 1 | -1): Expr | undefined {
  const value = attempt(() => substitute(e, x, target)) ??
    context.quietly(() => context.limit(e, { x, target, side })).value;
  return value && !infinitySign(value) ? value : undefined;
}

/** Each case in turn, with the constant that joins it to the one before. */
function caseByCase(context: Context, f: Expr, x: Sym): Expr | undefined {
  const all = stretchesOf(context, f, x);
  const isCut = (i: number): boolean => all.formulas[i]?.key !== all.formulas[i + 1]?.key;
  const cuts = all.cuts.filter((_, i) => isCut(i));
  const formulas = all.formulas.filter((_, i) => i === 0 || isCut(i - 1));
  const args: Expr[] = [];
  let previous: Expr | undefined;
  for (const [i, formula] of formulas.entries()) {
    if (!formula) {
      previous = undefined;
      continue;
    }
    const own = context.integrate(formula, x);
    const reached = previous ? limitAt(context, previous, x, cuts[i - 1], -1) : ZERO;
    const start = own && previous ? limitAt(context, own, x, cuts[i - 1], 1) : ZERO;
    if (!own || !reached || !start) return undefined;
    const bounds = [
      ...i > 0 && !previous ? [relation("≥", x, cuts[i - 1])] : [],
      ...i < cuts.length ? [relation("≤", x, cuts[i])] : [],
    ];
    const joined = add(own, sub(reached, start));
    if (previous) context.step`Join the pieces at ${x} = ${cuts[i - 1]}: the next is ${joined}`;
    args.push(joined, ...bounds.length > 1 ? [logic("and", bounds)] : bounds);
    previous = joined;
  }
  return canonical(piecewise(args));
}

export function byPieces(context: Context, f: Expr, x: Sym): Expr | undefined {
  if (!hasPieces(f, x)) return undefined;
  if (hasCases(f, x) && !hasImpulses(f)) return caseByCase(context, f, x);
  const { always, steps, impulses } = switchedForm(context, f, x);
  const terms = [context.integrate(always, x)];
  for (const { at, change } of steps) {
    const own = context.integrate(change, x);
    const start = own && limitAt(context, own, x, at, 1);
    context.step`From ${x} = ${at} on, add the integral of ${change} from there`;
    terms.push(start && stepTerm({ at, change: tidy(sub(own, start)) }, x));
  }
  for (const impulse of impulses) {
    const { at, order, weight } = impulse;
    context.step`An impulse of ${weight} stands at ${x} = ${at}`;
    terms.push(
      order > 0
        ? impulseTerm({ ...impulse, order: order - 1 }, x)
        : stepTerm({ at, change: weight }, x),
    );
  }
  return terms.every((term) => !!term) ? sum(terms) : undefined;
}
