/** The checked closed form of a recurrence. */
import { ReckonerError } from "../../../errors.ts";
import { attempt } from "../../../numerics/budget.ts";
import { add, call, distribute, div, mul, neg, pow, sub, sum } from "../../canonical/arithmetic.ts";
import { expand } from "../../canonical/expand.ts";
import { signOf, toDouble } from "../../canonical/signs.ts";
import { canonical, replace, substitute } from "../../canonical/substitute.ts";
import { checkSequences, freedomOfSequences } from "../../check/recurrence.ts";
import type { Context } from "../../context.ts";
import { differentiate } from "../../differentiate/derivative.ts";
import { integerOf } from "../../expression/inspect.ts";
import {
  applied,
  type Expr,
  list,
  num,
  relation,
  type Sym,
  sym,
  type Tree,
  ZERO,
} from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { mentions, substituteVerbatim } from "../../expression/walk.ts";
import { derivativeSymbols } from "../../odes/equation.ts";
import { constantsFrom } from "../../odes/fitting.ts";
import { requireSeparate } from "../../odes/linear.ts";
import { ratesOf } from "../../odes/systems.ts";
import {
  familyOfSystem,
  gatheredTerms,
  RECURRENCE_METHODS,
  type SequenceFamily,
} from "../../recurrences/linear.ts";
import { simplify } from "../../simplify/simplify.ts";
import { linearParts, numberedSymbols } from "../../transforms/coefficients.ts";
import { bodyOf, exponentialTerms } from "../../transforms/exponential_terms.ts";
import { accepted, failedCheck } from "../answer.ts";
import { divisorFactors, requireNewDivisors } from "../conditions.ts";
import { inExponent, type Recurrence } from "./recurrence_problem.ts";

export interface ClosedSequences {
  solutions: Expr[];
  constants: Sym[];
  /** The first index at which the formulas hold. */
  start: number;
}

/** The equations with each term a(n + k) as a symbol, shifted so that the earliest term is a(n). */
function inSymbols(
  { n, names, equations }: Recurrence,
  low: number,
  order: number,
): { terms: Sym[][]; residuals: Expr[] } {
  const terms = names.map((name) => derivativeSymbols(`#${name}`, order));
  const residuals = equations.map((equation) => {
    const plain = replace(
      canonical(equation),
      (part) =>
        part.kind === "applied" && names.includes(part.name)
          ? terms[names.indexOf(part.name)][toDouble(expand(sub(part.args[0], n))) - low]
          : undefined,
    );
    return substitute(plain, n, sub(sym(n.name), num(low)));
  });
  return { terms, residuals };
}

/** With no conditions, a sequence starts at 0, or just past the last whole number at which a coefficient fails. */
function firstIndex(context: Context, coefficients: Expr[], forcing: Expr, n: Sym): number {
  const guards = [
    coefficients[0],
    coefficients[coefficients.length - 1],
    ...divisorFactors(list([forcing, ...coefficients])),
  ];
  const zeros = guards.filter((guard) => mentions(guard, n))
    .flatMap((guard) =>
      context.quietly(() => attempt(() => context.solve(guard, n).candidates)) ?? []
    );
  return Math.max(0, ...zeros.map((zero) => (integerOf(zero) ?? -1) + 1));
}

function familyFor(
  context: Context,
  recurrence: Recurrence,
  low: number,
  order: number,
): [SequenceFamily | undefined, number] {
  const n = sym(recurrence.n.name);
  const { terms, residuals } = inSymbols(recurrence, low, order);
  if (terms.length > 1) {
    const state = terms.flatMap((own) => own.slice(0, -1));
    const rows = ratesOf({ unknowns: terms, equations: residuals })?.map((rate) =>
      linearParts(rate, state)
    );
    const family = rows?.every((row) => !!row)
      ? familyOfSystem(context, rows.map((row) => row.coefficients), rows.map((row) => row.rest), n)
      : undefined;
    const pick = (row: Expr[]): Expr[] => terms.map(([first]) => row[state.indexOf(first)]);
    return [
      family && { ...family, basis: family.basis.map(pick), particular: pick(family.particular) },
      recurrence.starts.at(0) ?? 0,
    ];
  }
  const parts = linearParts(residuals[0], terms[0]);
  if (!parts) {
    throw new ReckonerError(
      "The recurrence is not linear, so no closed form is sought; give conditions and at for one term",
    );
  }
  const { coefficients, rest } = parts;
  const first = recurrence.starts.at(0) ?? firstIndex(context, coefficients, rest, n);
  return [
    context.firstAnswer(RECURRENCE_METHODS, {
      n,
      coefficients,
      forcing: distribute(neg(rest)),
      first,
    }),
    first,
  ];
}

export function spanOf({ shifts = [] }: Recurrence): [low: number, order: number] {
  const low = Math.min(...shifts.map(([own]) => own));
  return [low, Math.max(...shifts.map(([, high]) => high)) - low];
}

export function closedSequences(context: Context, recurrence: Recurrence): ClosedSequences {
  const { names, equations, conditions } = recurrence;
  const n = sym(recurrence.n.name);
  const [low, order] = spanOf(recurrence);
  const [family, start] = recurrence.shifts && order > 0
    ? familyFor(context, recurrence, low, order)
    : [];
  if (!family || start === undefined) {
    throw new ReckonerError(
      "No closed form was found for the recurrence; give conditions and at for one term",
    );
  }
  const all = numberedSymbols("C", family.basis.length, ...equations, ...conditions);
  const mixed = (weights: Expr[]): Expr[] =>
    family.particular.map((own, j) =>
      add(own, ...family.basis.map((row, i) => mul(weights[i], row[j])))
    );
  const general = mixed(all);
  context.step`The general solution is ${
    general.map((e, j) => relation("=", applied(names[j], [n]), e))
  }`;
  const termOf = (part: Expr): Expr | undefined =>
    part.kind === "applied" && names.includes(part.name)
      ? substitute(general[names.indexOf(part.name)], n, part.args[0])
      : undefined;
  const weights = conditions.length > 0
    ? constantsFrom(context, conditions.map((e) => replace(canonical(e), termOf)), all)
    : all;
  const solutions = mixed(weights).map((e) => {
    const fixed = all.reduce((so, own) => substitute(so, own, ZERO), e);
    return add(
      gatheredTerms(fixed, n),
      ...all.map((own) => mul(own, gatheredTerms(differentiate(e, own), n))),
    );
  });
  const constants = all.filter((own) => mentions(list(solutions), own));
  const isRight = accepted(context, checkSequences(recurrence, solutions, start - low)) &&
    freedomOfSequences(solutions, n, constants, [start, order]) === constants.length &&
    constants.length >= order * names.length - conditions.length;
  if (!isRight) throw failedCheck("closed form");
  requireSeparate(context, family.separations, solutions, all);
  requireNewDivisors(context, list([...equations, ...conditions]), n, list(solutions));
  return { solutions, constants, start };
}

/** A closed form in k as one in n = scale·base^k, with each power of k's as a power of n. */
function fromExponent(e: Expr, k: Sym, n: Sym, base: number, scale: number): Expr {
  const size = div(n, num(scale));
  const logarithmOf = (value: Expr): Expr =>
    simplify(div(call("log", value), call("log", num(base))));
  return sum(
    exponentialTerms(e, k).map((term) => {
      const exponent = div(call("log", size), call("log", num(base)));
      const growth = signOf(term.base) === 1
        ? pow(size, logarithmOf(term.base))
        : pow(term.base, exponent);
      return mul(
        term.coefficient,
        growth,
        substitute(bodyOf({ ...term, rate: ZERO }, k), k, exponent),
      );
    }),
  );
}

export function atExponent(
  e: Tree,
  n: Sym,
  { recurrence, base, scale }: NonNullable<ReturnType<typeof inExponent>>,
): Tree {
  return substituteVerbatim(
    e,
    new Map([[n.name, verbatim.mul(num(scale), verbatim.pow(num(base), recurrence.n))]]),
  );
}

export function closedFormOf(
  context: Context,
  recurrence: Recurrence,
): ClosedSequences & { holdsAt(index: number): boolean } {
  const { n } = recurrence;
  const halving = recurrence.shifts ? undefined : inExponent(recurrence);
  if (!halving) {
    const closed = closedSequences(context, recurrence);
    context.note`Holds for whole ${n} ≥ ${closed.start}`;
    return { ...closed, holdsAt: (index) => index >= closed.start };
  }
  const { base, scale, recurrence: own } = halving;
  const power = mul(num(scale), pow(num(base), own.n));
  context.step`Put ${n} = ${power}, and take ${own.n} for the index`;
  const closed = closedSequences(context, own);
  const solutions = closed.solutions.map((e) => fromExponent(e, own.n, n, base, scale));
  const inIndex = solutions.map((e) => atExponent(e, n, halving));
  if (!accepted(context, checkSequences(own, inIndex, closed.start - spanOf(own)[0]))) {
    throw failedCheck("closed form");
  }
  context.note`Holds where ${n} = ${power} for a whole ${own.n} ≥ ${closed.start}`;
  const holdsAt = (index: number): boolean =>
    index === scale || (index > scale && holdsAt(index / base));
  return { ...closed, solutions, holdsAt };
}
