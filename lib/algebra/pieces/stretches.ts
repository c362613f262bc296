/** An expression with steps, cases or impulses, taken apart at the places where it switches. */
import { ReckonerError } from "../../errors.ts";
import { binomial } from "../../numbers/integers.ts";
import * as R from "../../numerics/ball.ts";
import { Undefined } from "../../numerics/ball.ts";
import { attempt, TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { add, call, div, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf, toDouble } from "../canonical/signs.ts";
import { canonical, replace, substitute, truthOf, unmark } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { evaluate, isTrueAt, type Point } from "../expression/evaluate.ts";
import { factorsOf, infinitySign, isCall, isZero, piecesOfCases } from "../expression/inspect.ts";
import { bitsFor, withinAssumed } from "../expression/magnitudes.ts";
import {
  hasCases,
  hasImpulses,
  hasSteps,
  isImpulse,
  orderOfImpulse,
  regularPart,
} from "../expression/pieces.ts";
import { type Expr, HALF, num, ONE, relation, type Sym, ZERO } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { collect, distinct, isConstant, mentions, parametersBeside } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { toText } from "../print/text.ts";

/** A formula that holds from one cut to the next. It is missing where none of the cases applies. */
export interface Stretches {
  /** Ascending. */
  cuts: Expr[];
  /** One more than the cuts. */
  formulas: (Expr | undefined)[];
}

export interface Step {
  at: Expr;
  /** What is added from there on. */
  change: Expr;
}

export interface Impulse {
  at: Expr;
  order: number;
  /** Free of the variable. */
  weight: Expr;
}

export interface Switched {
  /** The formula before the first step. */
  always: Expr;
  steps: Step[];
  impulses: Impulse[];
}

const MOST_CUTS = 100;

/** The real zeros of `u`, which must be finitely many. */
function placesOf(context: Context, u: Expr, x: Sym): Expr[] {
  const [slope, offset] = asLinear(u, x) ?? [];
  if (slope && offset) return [expand(div(neg(offset), slope))];
  const { candidates, turns } = context.quietly(() => context.solve(u, x));
  if (!candidates || !candidates.every((place) => isConstant(place) && !mentions(place, turns))) {
    throw new ReckonerError(`The places where ${toText(u)} is zero cannot be listed`);
  }
  return distinct(candidates).filter((place) =>
    Number.isFinite(toDouble(place)) && attempt(() => vanishes(substitute(u, x, place)))
  );
}

/** What changes sign where the outermost node of `e` switches. */
function switchesOf(e: Expr, x: Sym): Expr[] {
  if (isCall(e, "Heaviside", "sign", "Abs")) return mentions(e.args[0], x) ? [e.args[0]] : [];
  return e.kind === "relation" && mentions(e, x) && !e.args.some(infinitySign)
    ? [sub(e.args[0], e.args[1])]
    : [];
}

/** Values of no special kind for the parameters, ascending with their names. */
function generalPoint(e: Expr, x: Sym): Map<string, Complex> {
  const symbols = parametersBeside(x, e);
  const values = withinAssumed(symbols, symbols.map((_, i) => 0.618 + 0.2137 * i));
  return new Map(symbols.map(({ name }, i) => [name, C.fromNumber(values[i])]));
}

/** `e` with each switch in `x` set as it stands at the point. */
function formulaAt(e: Expr, x: Sym, point: Point): Expr {
  return replace(e, (part) => {
    if (part.kind === "piecewise" && hasCases(part, x)) {
      const piece = piecesOfCases(part).find(({ condition }) =>
        !condition || isTrueAt(condition, point)
      );
      if (!piece) throw new Undefined("None of the cases applies here");
      return formulaAt(piece.value, x, point);
    }
    if (part.kind !== "call" || switchesOf(part, x).length === 0) return undefined;
    const sign = num(R.sign(evaluate(part.args[0], point).re));
    return part.name === "Abs"
      ? mul(sign, formulaAt(part.args[0], x, point))
      : call(part.name, sign);
  });
}

/** Where symbols leave the order of the cuts open, one order is taken and becomes a condition. */
export function stretchesOf(context: Context, e: Expr, x: Sym): Stretches {
  const switches = collect(e, () => true).flatMap((part) => switchesOf(part, x));
  const point = generalPoint(e, x);
  for (const [slope] of switches.map((u) => asLinear(u, x) ?? [ONE])) {
    if (!signOf(unmark(slope))) {
      context.require(relation(realValueAt(slope, point) > 0 ? ">" : "<", unmark(slope), ZERO));
    }
  }
  const gap = (a: Expr, b: Expr): number => realValueAt(sub(a, b), point);
  const cuts = distinct(switches.flatMap((u) => placesOf(context, u, x))).sort(gap)
    .filter((cut, i, all) => i === 0 || gap(cut, all[i - 1]) !== 0);
  if (cuts.length > MOST_CUTS) throw new TooLarge(`There are more than ${MOST_CUTS} pieces`);
  cuts.slice(1).forEach((cut, i) => {
    const order = relation("<", unmark(cuts[i]), unmark(cut));
    if (!truthOf(order)) context.require(order);
  });
  const inside = cuts.length === 0 ? [ZERO] : [
    sub(cuts[0], ONE),
    ...cuts.map((cut, i) => cuts[i + 1] ? mul(HALF, add(cut, cuts[i + 1])) : add(cut, ONE)),
  ];
  const formulas = inside.map((place) =>
    attempt(() =>
      R.withPrecision(
        2 * bitsFor(e),
        () => formulaAt(e, x, new Map(point).set(x.name, evaluate(place, point))),
      )
    )
  );
  return { cuts, formulas };
}

/** One term's impulse as constants times δ and its derivatives, by the product rule. */
function impulsesOfTerm(context: Context, term: Expr, x: Sym): Impulse[] {
  const impulse = factorsOf(term).find((factor) => isImpulse(factor, x));
  const coefficient = impulse && product(factorsOf(term).filter((factor) => factor !== impulse));
  if (!impulse || !coefficient || hasImpulses(coefficient, x)) {
    throw new ReckonerError("A product, a power or a function of DiracDelta has no meaning");
  }
  const [u, most] = [impulse.args[0], orderOfImpulse(impulse)];
  return placesOf(context, u, x).flatMap((at) => {
    const slope = substitute(differentiate(u, x), x, at);
    const switches = collect(coefficient, (part) => !isCall(part, "Abs")).flatMap((part) =>
      switchesOf(part, x)
    );
    if (vanishes(slope) || switches.some((own) => vanishes(substitute(own, x, at)))) {
      throw new ReckonerError(`${toText(term)} has no meaning at ${x.name} = ${toText(at)}`);
    }
    const impulses: Impulse[] = [];
    let derived = div(coefficient, mul(call("Abs", slope), pow(slope, most)));
    for (let k = 0; k <= most; k++) {
      const count = num(binomial(BigInt(most), BigInt(k)) * (k % 2 ? -1n : 1n));
      impulses.push({ at, order: most - k, weight: mul(count, substitute(derived, x, at)) });
      if (k < most) derived = canonical(regularPart(differentiate(derived, x), x));
    }
    return impulses.filter(({ weight }) => !isZero(weight));
  });
}

/** The terms of `e`, with products opened only as far as parts the steps and impulses from the rest. */
function switchedTerms(e: Expr, x: Sym): Expr[] {
  if (e.kind === "add") return e.args.flatMap((term) => switchedTerms(term, x));
  const at = e.kind === "mul"
    ? e.args.findIndex((own) => own.kind === "add" && hasSteps(own, x))
    : -1;
  if (at < 0) return [e];
  return e.args[at].args.flatMap((term) =>
    switchedTerms(mul(term, ...e.args.filter((_, i) => i !== at)), x)
  );
}

export function impulsesOf(context: Context, e: Expr, x: Sym): Impulse[] {
  return switchedTerms(e, x).filter((term) => hasImpulses(term, x)).flatMap((term) =>
    impulsesOfTerm(context, term, x)
  );
}

export function impulseTerm({ at, order, weight }: Impulse, x: Sym): Expr {
  return mul(weight, call("DiracDelta", sub(x, at), num(order)));
}

export function stepTerm({ at, change }: Step, x: Sym): Expr {
  return mul(change, call("Heaviside", sub(x, at)));
}

/** `e` with the factor of each impulse taken at its place, so that x·δ(x) is gone. */
export function withImpulsesSifted(context: Context, e: Expr, x: Sym): Expr {
  const impulses = hasImpulses(e, x) ? attempt(() => impulsesOf(context, e, x)) : undefined;
  return impulses
    ? add(canonical(regularPart(e, x)), ...impulses.map((own) => impulseTerm(own, x)))
    : e;
}

/** Where the cases stop at either end, the nearest formula is carried on and the end is a condition. */
function withEndsFilled(context: Context, { cuts, formulas }: Stretches, x: Sym): [Expr[], Expr[]] {
  const [first, last] = [formulas.findIndex(Boolean), formulas.findLastIndex(Boolean)];
  const kept = formulas.slice(first, last + 1);
  if (first < 0 || !kept.every((formula) => !!formula)) {
    throw new ReckonerError(`The cases leave a gap: give a value for every ${x.name}`);
  }
  if (first > 0) context.require(relation("≥", x, unmark(cuts[first - 1])));
  if (last < cuts.length) context.require(relation("≤", x, unmark(cuts[last])));
  return [cuts.slice(first, last), kept];
}

/** `e` as a plain formula, what is switched on at each step, and its impulses. */
export function switchedForm(context: Context, e: Expr, x: Sym): Switched {
  const always: Expr[] = [];
  const changes: Step[] = [];
  for (const term of switchedTerms(e, x).filter((own) => !hasImpulses(own, x))) {
    const [cuts, formulas] = withEndsFilled(context, stretchesOf(context, term, x), x);
    always.push(formulas[0]);
    changes.push(...cuts.map((at, i) => ({ at, change: sub(formulas[i + 1], formulas[i]) })));
  }
  const steps = [...Map.groupBy(changes, ({ at }) => at.key).values()]
    .map((own) => ({ at: own[0].at, change: sum(own.map(({ change }) => change)) }))
    .filter(({ change }) => !isZero(change));
  return { always: sum(always), steps, impulses: impulsesOf(context, e, x) };
}
