/** One-sided limits. */
import { attempt } from "../budget.ts";
import type { Approach } from "../check/approach.ts";
import { Undefined } from "../numeric/ball.ts";
import { cancel, isRationalIn, topAndBottom } from "../polynomial/forms.ts";
import { anglesOf, CIRCULAR } from "../simplify/angles.ts";
import { divisorsOf, simplify } from "../simplify/simplify.ts";
import { degreesOf } from "../solve/solutions.ts";
import { add, div, exp, looksNegative, mul, pow, product, sub } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { differentiate } from "../tree/derivative.ts";
import { expand } from "../tree/expand.ts";
import {
  asPower,
  callNode,
  contains,
  type Expr,
  factorsOf,
  INFINITY,
  infinitySign,
  isCall,
  isOne,
  isZero,
  num,
  same,
  some,
  splitCoefficient,
  sym,
  termsOf,
  ZERO,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { signOf } from "../tree/signs.ts";
import { partition, rewrite, substitute } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { firstAnswer, quietly, step } from "../working.ts";
import { Growth } from "./gruntz.ts";
import { phasesOf, requireBoundedSwings, unfollowable } from "./phases.ts";

/** A value, `oo` or `-oo`; or no value, when the expression oscillates. */
export interface Limit {
  value?: Expr;
}

/** The value at the point, if the expression is plainly continuous there. */
function valueAt(e: Expr, { x, target }: Approach): Expr | undefined {
  if (
    infinitySign(target) ||
    some(e, (part) => isCall(part, "sign", "floor", "ceiling", "Mod", "acot", "atan2", "arg"))
  ) return undefined;
  return attempt(() =>
    rewrite(e, (part) => {
      if (same(part, x)) return target;
      const isSingular = part.kind === "pow" ? signOf(part.args[1]) !== 1 : isCall(part, "log");
      if (isSingular && vanishes(part.args[0])) {
        throw new Undefined("The expression has no value here");
      }
      return undefined;
    })
  );
}

function bySubstitution(e: Expr, approach: Approach): Limit | undefined {
  const isIndeterminate = some(
    e,
    (part) =>
      part.kind === "pow" && contains(part.args[1], approach.x) &&
      isZero(valueAt(part.args[0], approach) ?? ZERO),
  );
  const value = isIndeterminate ? undefined : valueAt(e, approach);
  if (value) {
    step`${e} is continuous at ${approach.x} = ${approach.target}, so put the value in: ${value}`;
  }
  return value && { value };
}

function byCancelling(e: Expr, approach: Approach): Limit | undefined {
  if (infinitySign(approach.target) || !isRationalIn(e, approach.x)) return undefined;
  const reduced = cancel(e);
  step`Cancel the common factor: ${e} = ${reduced}`;
  return bySubstitution(reduced, approach);
}

function byHighestPower(e: Expr, approach: Approach): Limit | undefined {
  const { x, target } = approach;
  if (!infinitySign(target) || !isRationalIn(e, x) || isRationalIn(e, x, true)) return undefined;
  const sides = topAndBottom(e);
  const highest = pow(x, degreesOf(sides[1], x)[0]);
  const [top, bottom] = sides.map((side) => expand(div(side, highest)));
  step`Divide the top and the bottom by ${highest}: ${
    verbatim.div(top, bottom)
  }, in which every negative power of ${x} tends to 0`;
  return oneSidedLimit(div(top, bottom), approach);
}

/** 1^∞, 0^0 and ∞^0, through the limit of the logarithm. */
function byLogarithm(e: Expr, approach: Approach): Limit | undefined {
  if (e.kind !== "pow" || !e.args.every((arg) => contains(arg, approach.x))) return undefined;
  const logarithm = mul(e.args[1], call("log", e.args[0]));
  step`Take the logarithm, ${logarithm}, and find its limit first`;
  const { value } = firstAnswer(LIMIT_METHODS, logarithm, approach) ?? {};
  if (!value) return undefined;
  step`The logarithm tends to ${value}; raise e to that power`;
  return {
    value: infinitySign(value) > 0 ? INFINITY : infinitySign(value) < 0 ? ZERO : exp(value),
  };
}

function byLHopital(given: Expr, approach: Approach): Limit | undefined {
  if (
    given.size > 40 ||
    some(
      given,
      (part) => isCall(part, "Abs", "sign", "floor", "ceiling", "gamma", "factorial", "binomial"),
    )
  ) return undefined;
  const e = given.kind === "add" && divisorsOf(given).length > 0 ? cancel(given) : given;
  const factors = partition(factorsOf(e), approach.x)[1];
  const divisors = factors.filter((factor) => looksNegative(asPower(factor)[1]));
  const logs = factors.filter((factor) => isCall(asPower(factor)[0], "log"));
  // A product with a logarithm becomes a quotient with the logarithm on top.
  const below = product(
    divisors.length || !logs.length ? divisors : factors.filter((factor) => !logs.includes(factor)),
  );
  let sides = [div(e, below), pow(below, -1)];
  if (isOne(below)) return undefined;
  if (e !== given || divisors.length === 0) {
    step`Write it as one quotient: ${verbatim.div(sides[0], sides[1])}`;
  }
  for (let round = 0; round <= 3; round++) {
    const [top, bottom] = sides.map((side) => oneSidedLimit(side, approach).value);
    if (!top || !bottom) return undefined;
    const form = isZero(top) && isZero(bottom)
      ? "0/0"
      : infinitySign(top) && infinitySign(bottom)
      ? "oo/oo"
      : undefined;
    if (!form) {
      if (round > 0) step`Now the top tends to ${top} and the bottom to ${bottom}`;
      // The rule says nothing when the new quotient has no limit.
      const { value } = round > 0
        ? oneSidedLimit(div(sides[0], sides[1]), approach)
        : { value: undefined };
      return value && { value };
    }
    sides = sides.map((side) => differentiate(side, approach.x));
    step`The form is ${form}, so by L'Hôpital's rule differentiate the top and the bottom: ${
      sides[0]
    } over ${sides[1]}`;
    if (sides.some((side) => divisorsOf(side).some((d) => contains(d, approach.x)))) {
      sides = topAndBottom(div(sides[0], sides[1]));
      step`Simplify: ${sides[0]} over ${sides[1]}`;
    }
    if (sides[0].size + sides[1].size > 80) return undefined;
  }
}

function byExpansion(e: Expr, { x, target, side }: Approach): Limit {
  const large = sym(x.name, true);
  const growth = new Growth(large);
  const moved = substitute(
    e,
    x,
    infinitySign(target) ? mul(num(-side), large) : add(target, div(num(side), large)),
  );
  // The slowest angle is met first, so that the others can be multiples of its phase.
  const speedOf = (angle: Expr): number =>
    Math.abs(splitCoefficient(termsOf(angle).at(-1)!)[0].toNumber());
  for (const angle of anglesOf(moved, CIRCULAR).sort((a, b) => speedOf(a) - speedOf(b))) {
    growth.prepared(callNode("sin", [angle]));
  }
  const prepared = growth.prepared(moved);
  if (contains(prepared, large)) requireBoundedSwings(prepared, large);
  const value = growth.limit(prepared);
  if (phasesOf(prepared).length > 0) step`The oscillating part stays within fixed bounds`;
  const fastest = growth.fastest(prepared).sort((a, b) => a.size - b.size)[0];
  const inX = (part: Expr): Expr =>
    substitute(
      part,
      large,
      infinitySign(target) ? mul(num(-side), x) : div(num(side), sub(x, target)),
    );
  if (phasesOf(prepared).length === 0 && some(e, (part) => isCall(part, "Abs", "sign"))) {
    step`On this side, near enough, it is ${inX(prepared)}`;
  }
  if (fastest && phasesOf(prepared).length === 0) {
    const { coefficient, exponent } = growth.leadingTerm(prepared);
    const small = same(fastest, large) || growth.sign(fastest.args[1]) > 0
      ? pow(fastest, -1)
      : fastest;
    const shown = same(fastest, large)
      ? substitute(coefficient, large, call("log", large))
      : coefficient;
    step`Expand in powers of ${inX(small)}, which tends to 0: the leading term is ${
      inX(mul(shown, pow(small, exponent)))
    }`;
  }
  const settled = phasesOf(value).length > 0 ? simplify(value) : value;
  if (phasesOf(settled).length > 1) throw unfollowable();
  return phasesOf(settled).length > 0 ? {} : { value: settled };
}

export const LIMIT_METHODS: Record<string, (e: Expr, approach: Approach) => Limit | undefined> = {
  "limit by substitution": bySubstitution,
  "limit by cancelling": byCancelling,
  "limit by the highest power": byHighestPower,
  "limit of the logarithm": byLogarithm,
  "L'Hôpital's rule": byLHopital,
  "limit by series": byExpansion,
};

/** For use inside other methods, which are checked as a whole. Refuses if it finds none. */
export function oneSidedLimit(e: Expr, approach: Approach): Limit {
  return quietly(() => bySubstitution(e, approach) ?? byExpansion(e, approach));
}
