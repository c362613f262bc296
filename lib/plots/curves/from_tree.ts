/** An expression as a curve. */
import { canonical } from "../../algebra/canonical/substitute.ts";
import { differentiate } from "../../algebra/differentiate/derivative.ts";
import { bounderOf, branchBounder } from "../../algebra/expression/bounds.ts";
import { meaningOf, recordOf } from "../../algebra/expression/function_record.ts";
import { isCall, literalOf } from "../../algebra/expression/inspect.ts";
import { callNode, type Expr, I, ONE, type Sym, type Tree } from "../../algebra/expression/tree.ts";
import { verbatim } from "../../algebra/expression/verbatim.ts";
import { contains, mentions, rewriteVerbatim } from "../../algebra/expression/walk.ts";
import { cancel } from "../../algebra/polynomial/forms.ts";
import { attempt } from "../../numerics/budget.ts";
import { type Bounder, holdsZero, type Interval, spanning } from "../../numerics/interval.ts";
import type { Curve } from "./curve.ts";
import { breakTest, declaredBreaks } from "./declared.ts";
import { gammaBounds } from "./gamma.ts";
import { preciseChange, preciseValue } from "./precise.ts";
import { sampledBounder } from "./sampled.ts";

/** How many derivatives deep a sum's bounds are sharpened: enough for a root of this multiplicity. */
const SHARPENING_DEPTH = 6;
/** In the algebra's units of work. A curve does without what costs more. */
const DERIVATIVE_ALLOWANCE = 100_000;
const QUOTIENT_ALLOWANCE = 10_000;
/** A derivative is modest up to this many nodes, or this many times those of its function. */
const MODEST = { size: 150, growth: 1.5 };

/** It holds between breaks only. There |u| is u times a constant, and |u|/u has no slope. */
function derivativeOf(e: Tree, x: Sym): Expr | undefined {
  if (contains(e, I)) return undefined;
  const signed = rewriteVerbatim(
    e,
    (part) =>
      isCall(part, "Abs") ? verbatim.mul(callNode("sign", part.args), part.args[0]) : undefined,
  );
  return attempt(() => differentiate(canonical(signed), x), DERIVATIVE_ALLOWANCE);
}

/** Repeated derivatives of a product swell until their bounds cost more than they save. */
function modestDerivative(e: Tree, x: Sym): Expr | undefined {
  const derivative = derivativeOf(e, x);
  const most = Math.max(MODEST.size, MODEST.growth * e.size);
  return derivative && derivative.size <= most ? derivative : undefined;
}

/** What interval arithmetic reads in place of a call, if anything. */
function simplerForm(e: Tree): Tree | undefined {
  return e.kind === "call" ? meaningOf(e) ?? recordOf(e.name).plainly?.(...e.args) : undefined;
}

/** Whether interval arithmetic has a rule for the outermost node of a tree that varies. */
function hasRule(e: Tree): boolean {
  if (e.kind === "binder" || e.kind === "applied") return false;
  if (e.kind !== "call" || simplerForm(e)) return true;
  const { bounds, main = 0 } = recordOf(e.name);
  return !!bounds && e.args.every((arg, i) => i === main || literalOf(arg));
}

function isBoundable(e: Tree, x: Sym): boolean {
  if (contains(e, I)) return false;
  if (!mentions(e, x)) return true;
  const simpler = simplerForm(e);
  return hasRule(e) && (simpler ? [simpler] : e.args).every((part) => isBoundable(part, x));
}

/** Whether `I` is in a tree other than within a function that makes it real again. */
function mayBeComplex(e: Tree): boolean {
  if (!contains(e, I) || isCall(e, "Abs", "re", "im", "arg")) return false;
  return e.args.length === 0 || e.args.some(mayBeComplex);
}

/**
 * Plain bounds on a sum are far too wide where its terms cancel, as in x^2 - 2x + 1 near 1. That
 * matters when they take in zero, and there the sum's slope narrows them.
 */
function sharpened(sum: Tree, x: Sym, plain: Bounder, depth: number): Bounder {
  let slope: Bounder | undefined;
  const slopeOver: Bounder = (low, high) => {
    slope ??= slopeBounder(modestDerivative(sum, x), x, depth - 1) ?? (() => undefined);
    return slope(low, high);
  };
  const known = new Map<number, Interval>();
  const at = (place: number): Interval | undefined => {
    const rough = known.get(place) ?? plain(place, place);
    if (!rough || rough.isBroken || !holdsZero(rough) || rough.low === rough.high) return rough;
    const value = preciseValue(sum, x, place);
    const exact = Number.isNaN(value) ? rough : spanning(false, value);
    known.set(place, exact);
    return exact;
  };
  return (low, high) => {
    if (low === high) return at(low);
    const rough = plain(low, high);
    if (!rough || rough.isBroken || !holdsZero(rough) || depth === 0) return rough;
    const [start, end, rise] = [at(low), at(high), slopeOver(low, high)];
    if (!start || !end || !rise || rise.isBroken) return rough;
    // Going beyond both ends means coming back, which the lesser of the two slopes limits.
    const reach = Math.max(0, Math.min(rise.high, -rise.low)) * (high - low);
    const least = Math.min(start.low, end.low) - reach;
    const most = Math.max(start.high, end.high) + reach;
    return spanning(false, Math.max(rough.low, least), Math.min(rough.high, most));
  };
}

function compile(e: Tree, x: Sym, depth: number): Bounder {
  if (e.kind === "symbol" || !mentions(e, x)) return bounderOf(e, x, new Map());
  if (!hasRule(e) || mayBeComplex(e) || e.args.some(mayBeComplex)) {
    return sampledBounder(e, x, (part) => isBoundable(part, x) ? compile(part, x, 0) : undefined);
  }
  if (isCall(e, "gamma", "factorial")) {
    const inner = compile(isCall(e, "gamma") ? e.args[0] : verbatim.add(e.args[0], ONE), x, depth);
    return (low, high) => {
      const range = inner(low, high);
      return range && gammaBounds(range);
    };
  }
  const plain = branchBounder(e, (part) => compile(part, x, depth));
  return e.kind === "add" ? sharpened(e, x, plain, depth) : plain;
}

function slopeBounder(derivative: Tree | undefined, x: Sym, depth: number): Bounder | undefined {
  return derivative && isBoundable(derivative, x) ? compile(derivative, x, depth) : undefined;
}

/** The quotient rule leaves terms that all but cancel. Over one divisor, their sign is often plain. */
function slopeOf(e: Tree, x: Sym): Bounder | undefined {
  const derivative = derivativeOf(e, x);
  const [plain, sharp] = [0, SHARPENING_DEPTH].map((depth) => slopeBounder(derivative, x, depth));
  if (!derivative || !plain || !sharp) return undefined;
  const quotient = slopeBounder(
    attempt(() => cancel(derivative), QUOTIENT_ALLOWANCE),
    x,
    0,
  );
  return (low, high) => {
    for (const bounder of [plain, quotient]) {
      const slope = bounder?.(low, high);
      if (slope && !slope.isBroken && (slope.low >= 0 || slope.high <= 0)) return slope;
    }
    return sharp(low, high);
  };
}

/** `x` must be the only symbol in `e`. */
export function curveOf(e: Tree, x: Sym): Curve {
  const poles = declaredBreaks(e, x).filter(({ kind }) => kind === "pole");
  return {
    hasPartWithPole: breakTest(poles, x, (part) => compile(part, x, SHARPENING_DEPTH)),
    bounds: compile(e, x, SHARPENING_DEPTH),
    isProved: isBoundable(e, x),
    slope: slopeOf(e, x),
    precise: (at) => preciseValue(e, x, at),
    preciseRise: (at) => Math.sign(preciseChange(e, x, at)),
  };
}
