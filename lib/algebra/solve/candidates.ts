/**
 * Candidate roots: every real root of the expression, and every complex one of a polynomial, is
 * among them. Some may be false, as after squaring; putting them back is the caller's job.
 */
import { Rational } from "../../numbers/rational.ts";
import { allOf } from "../all_of.ts";
import { signOf } from "../canonical/signs.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { asPower, factorsOf, isCall, same } from "../expression/inspect.ts";
import { type Expr, type Sym, type Tree, ZERO } from "../expression/tree.ts";
import { hasBranches } from "../expression/values.ts";
import { contains, freshSymbol } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asQuotient, isRationalIn } from "../polynomial/forms.ts";
import * as P from "../polynomial/poly.ts";
import * as Q from "../polynomial/quotient.ts";
import { anglesOf, HYPERBOLIC, hyperbolicAsExponential } from "../simplify/angles.ts";
import { simplify } from "../simplify/simplify.ts";
import { byCases } from "./cases.ts";
import { byRatioOfExponentials } from "./exponential_ratio.ts";
import { byExponentialSubstitution } from "./exponential_substitution.ts";
import { byInnerExpression, repeatsOnePart } from "./inner_expression.ts";
import { byUndoingAnAngle } from "./inverse_angles.ts";
import { occurrences, undo } from "./isolate.ts";
import { byJoiningLogarithms } from "./joining_logarithms.ts";
import { byLambertW } from "./lambert.ts";
import { byScanning } from "./numerical_roots.ts";
import { byOneKernel } from "./one_kernel.ts";
import { byClearingRoots } from "./radicals.ts";
import { candidatesFor, type Search } from "./search.ts";
import { byTakingLogarithms } from "./taking_logarithms.ts";
import { byTrigonometry } from "./trigonometric.ts";

const MOST_DEPTH = 10;
/** A fifth of what a job may use, which leaves the rest for a numerical search. */
const RULES_ALLOWANCE = 6_000_000;

export function searchFor(x: Sym, ...taken: Tree[]): Search {
  const turns = freshSymbol(["n", "k", "m"], [x, ...taken]);
  return { x, turns, isRealOnly: false, metIdentity: false, depth: 0, propose };
}

const METHODS: Record<string, (context: Context, f: Expr, search: Search) => Expr[] | undefined> = {
  "polynomial in one kernel": byOneKernel,
  "cases of an absolute value": byCases,
  "clearing roots": byClearingRoots,
  "trigonometric equation": byTrigonometry,
  "hyperbolic equation": (context, f, search) =>
    anglesOf(f, HYPERBOLIC).length
      ? candidatesFor(context, hyperbolicAsExponential(f), search)
      : undefined,
  "inverse trigonometric equation": byUndoingAnAngle,
  "joining logarithms": byJoiningLogarithms,
  "ratio of exponentials": byRatioOfExponentials,
  "Lambert W": byLambertW,
  "an inner expression as the unknown": byInnerExpression,
  "taking logarithms": byTakingLogarithms,
  "exponential substitution": byExponentialSubstitution,
};

/** The factors of the numerator that hold the unknown; undefined if the numerator is zero. */
function factorsToSolve(context: Context, f: Expr, { x, isRealOnly }: Search): Expr[] | undefined {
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
      context.step`Multiply through by ${ring.toExpr(bottom)}: ${ring.toExpr(top)} = 0`;
    } else if (!same(ring.toExpr(top), f)) {
      context.step`Multiply out and collect terms: ${ring.toExpr(top)} = 0`;
    }
    if (factors.length > 1 || factors[0]?.size < ring.toExpr(P.primitive(top)).size) {
      context.step`Factor: ${ring.toFactored(Q.of(top))} = 0`;
    }
    return factors;
  };
  const factors =
    (isRealOnly
      ? context.tentatively(split, FORM_ALLOWANCE)
      : isRationalIn(f, x)
      ? split()
      : context.tentatively(split, 10 * FORM_ALLOWANCE)) ?? [f];
  return factors === "zero" ? undefined : factors;
}

function candidatesForFactor(context: Context, factor: Expr, search: Search): Expr[] | undefined {
  if (isRationalIn(factor, search.x, true) && !search.isRealOnly) {
    context.credit("polynomial formulas");
    return byOneKernel(context, factor, search);
  }
  if (signOf(factor) && !search.wantsComplex) {
    context.step`${factor} is never zero for real ${search.x}`;
    return [];
  }
  const allowance = search.depth === 1 ? RULES_ALLOWANCE : Infinity;
  return context.tentatively(() => context.firstAnswer(METHODS, factor, search), allowance) ??
    (search.depth === 1 && !search.wantsComplex
      ? context.firstAnswer({ "numerical search": byScanning }, factor, search)
      : undefined);
}

function propose(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const { x } = search;
  if (search.depth > MOST_DEPTH) return undefined;
  // These are zero just where their inside is, which is then still the equation as it was asked.
  const isPlainPower = f.kind === "pow" && signOf(f.args[1]) === 1 && !contains(f.args[1], x);
  if ((isPlainPower || isCall(f, "Abs", "sign")) && occurrences(f, x) > 1) {
    context.step`${f} is zero where ${f.args[0]} is`;
    return propose(context, f.args[0], search);
  }
  const depth = search.depth++;
  try {
    if (occurrences(f, x) === 1) {
      const isolated = context.firstAnswer({ isolation: undo }, f, ZERO as Expr, search);
      if (isolated) return isolated;
    }
    if (f.kind === "mul" || (f.kind === "pow" && signOf(f.args[1]) && !contains(f.args[1], x))) {
      const bases = factorsOf(f).filter((factor) =>
        contains(factor, x) && signOf(asPower(factor)[1]) !== -1
      )
        .map((factor) => contains(asPower(factor)[1], x) ? factor : asPower(factor)[0]);
      if (bases.length > 1) context.step`A product is zero where one of its factors is: ${bases}`;
      search.depth = depth;
      return allOf(bases, (base) => propose(context, base, search));
    }
    // Multiplying out would hide a part that repeats.
    const whole = depth === 0 && !isRationalIn(f, x) && repeatsOnePart(f, x)
      ? context.firstAnswer({ "an inner expression as the unknown": byInnerExpression }, f, search)
      : undefined;
    if (whole) return whole;
    const factors = vanishes(f) && vanishes(simplify(f)) && !hasBranches(f)
      ? undefined
      : factorsToSolve(context, f, search);
    search.metIdentity ||= !factors;
    return allOf(factors ?? [], (factor) => candidatesForFactor(context, factor, search));
  } finally {
    search.depth = depth;
  }
}

/** Candidates for the zeros of `f`, for the methods of other operations. */
export function zeroCandidates(
  context: Context,
  f: Expr,
  x: Sym,
  within?: readonly number[],
): { candidates?: Expr[]; turns: Sym } {
  const search = { ...searchFor(x, f), within };
  const candidates = candidatesFor(context, f, search);
  const isComplete = !search.range && !search.metIdentity;
  return { candidates: isComplete ? candidates : undefined, turns: search.turns };
}
