/**
 * Candidate roots: every real root of the expression, and every complex one of a polynomial, is
 * among them. Some may be false, as after squaring; putting them back is the caller's job.
 */
import { Rational } from "../../numbers/rational.ts";
import { hasBranches } from "../check/samples.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asQuotient, isRationalIn } from "../polynomial/forms.ts";
import * as P from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import { anglesOf, HYPERBOLIC, hyperbolicAsExponential } from "../simplify/angles.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import {
  asPower,
  contains,
  type Expr,
  factorsOf,
  freshSymbol,
  same,
  type Sym,
  ZERO,
} from "../tree/expr.ts";
import { signOf } from "../tree/signs.ts";
import { vanishes } from "../tree/vanishing.ts";
import { credit, firstAnswer, step, tentatively } from "../working.ts";
import { byCases } from "./cases.ts";
import { byRatioOfExponentials } from "./exponential_ratio.ts";
import { byExponentialSubstitution } from "./exponential_substitution.ts";
import { byUndoingAnAngle } from "./inverse_angles.ts";
import { allOf, occurrences, undo } from "./isolate.ts";
import { byJoiningLogarithms } from "./joining_logarithms.ts";
import { byLambertW } from "./lambert.ts";
import { byScanning } from "./numerical_roots.ts";
import { byOneKernel } from "./one_kernel.ts";
import { byClearingRoots } from "./radicals.ts";
import { byTakingLogarithms } from "./taking_logarithms.ts";
import { byTrigonometry } from "./trigonometric.ts";

/** One equation's search. */
export interface Search {
  x: Sym;
  /** Stands for any whole number in a family of solutions. */
  turns: Sym;
  /** Set for a degree too high to list the complex roots. */
  isRealOnly: boolean;
  /** Set when the candidates are complete within this range only. */
  range?: number[];
  /** Set once some case of the equation turns out to hold for every value. */
  metIdentity: boolean;
  depth: number;
}

const MOST_DEPTH = 10;

export function searchFor(x: Sym, ...context: Expr[]): Search {
  const turns = freshSymbol(["n", "k", "m"], [x, ...context]);
  return { x, turns, isRealOnly: false, metIdentity: false, depth: 0 };
}

/** Candidates for another unknown, found as part of this search. */
export function candidatesIn(other: Sym, f: Expr, search: Search): Expr[] | undefined {
  const inner = { ...search, x: other };
  const found = candidatesFor(f, inner);
  search.metIdentity = inner.metIdentity;
  return found;
}

const METHODS: Record<string, (f: Expr, search: Search) => Expr[] | undefined> = {
  "polynomial in one kernel": byOneKernel,
  "cases of an absolute value": byCases,
  "clearing roots": byClearingRoots,
  "trigonometric equation": byTrigonometry,
  "hyperbolic equation": (f, search) =>
    anglesOf(f, HYPERBOLIC).length ? candidatesFor(hyperbolicAsExponential(f), search) : undefined,
  "inverse trigonometric equation": byUndoingAnAngle,
  "joining logarithms": byJoiningLogarithms,
  "ratio of exponentials": byRatioOfExponentials,
  "Lambert W": byLambertW,
  "taking logarithms": byTakingLogarithms,
  "exponential substitution": byExponentialSubstitution,
};

/** The factors of the numerator that hold the unknown; undefined if the numerator is zero. */
function factorsToSolve(f: Expr, { x, isRealOnly }: Search): Expr[] | undefined {
  const split = (): Expr[] | "zero" => {
    const [ring, quotient] = asQuotient(f, x);
    if (Q.isZero(quotient)) return "zero";
    const [top, bottom] = [quotient.top, quotient.bottom].map((p) =>
      P.scale(p, Rational.of(P.content(quotient.top).denominator))
    );
    const factors = factorPoly(top).factors.map(([factor]) => ring.toExpr(factor)).filter((
      factor,
    ) => contains(factor, x));
    if (!P.equals(bottom, P.ONE)) {
      step`Multiply through by ${ring.toExpr(bottom)}: ${ring.toExpr(top)} = 0`;
    } else if (!same(ring.toExpr(top), f)) {
      step`Multiply out and collect terms: ${ring.toExpr(top)} = 0`;
    }
    if (factors.length > 1 || factors[0]?.size < ring.toExpr(P.primitive(top)).size) {
      step`Factor: ${ring.toFactored(Q.of(top))} = 0`;
    }
    return factors;
  };
  const factors =
    (isRealOnly
      ? tentatively(split, FORM_ALLOWANCE)
      : isRationalIn(f, x)
      ? split()
      : tentatively(split, 10 * FORM_ALLOWANCE)) ?? [f];
  return factors === "zero" ? undefined : factors;
}

function candidatesForFactor(factor: Expr, search: Search): Expr[] | undefined {
  if (isRationalIn(factor, search.x, true) && !search.isRealOnly) {
    credit("polynomial formulas");
    return byOneKernel(factor, search);
  }
  if (signOf(factor)) {
    step`${factor} is never zero for real ${search.x}`;
    return [];
  }
  return firstAnswer(METHODS, factor, search) ??
    (search.depth === 1
      ? firstAnswer({ "numerical search": byScanning }, factor, search)
      : undefined);
}

export function candidatesFor(f: Expr, search: Search): Expr[] | undefined {
  const { x } = search;
  if (search.depth > MOST_DEPTH) return undefined;
  search.depth++;
  try {
    if (occurrences(f, x) === 1) {
      const isolated = firstAnswer({ isolation: undo }, f, ZERO as Expr, search);
      if (isolated) return isolated;
    }
    if (f.kind === "mul" || (f.kind === "pow" && signOf(f.args[1]) && !contains(f.args[1], x))) {
      const bases = factorsOf(f).filter((factor) =>
        contains(factor, x) && signOf(asPower(factor)[1]) !== -1
      )
        .map((factor) => contains(asPower(factor)[1], x) ? factor : asPower(factor)[0]);
      if (bases.length > 1) step`A product is zero where one of its factors is: ${bases}`;
      return allOf(bases, (base) => candidatesFor(base, search));
    }
    const factors = vanishes(f) && vanishes(simplify(f)) && !hasBranches(f)
      ? undefined
      : factorsToSolve(f, search);
    search.metIdentity ||= !factors;
    return allOf(factors ?? [], (factor) => candidatesForFactor(factor, search));
  } finally {
    search.depth--;
  }
}
