/** One-sided limits. */
import { attempt } from "../budget.ts";
import type { Approach } from "../check/approach.ts";
import { Undefined } from "../numeric/ball.ts";
import { cancel, isRationalIn } from "../polynomial/forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { add, div, mul, pow, product, sub } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { differentiate } from "../tree/derivative.ts";
import {
  asPower,
  contains,
  type Expr,
  factorsOf,
  infinitySign,
  isCall,
  isZero,
  num,
  ONE,
  rationalOf,
  same,
  some,
  sym,
  ZERO,
} from "../tree/expr.ts";
import { call } from "../tree/functions.ts";
import { signOf } from "../tree/signs.ts";
import { rewrite, substitute } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { quietly, step } from "../working.ts";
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

function byLHopital(e: Expr, approach: Approach): Limit | undefined {
  if (e.size > 40 || some(e, (part) => isCall(part, "Abs"))) return undefined;
  const isBelow = (factor: Expr): boolean => (rationalOf(asPower(factor)[1])?.sign ?? 1) < 0;
  const below = product(factorsOf(e).filter(isBelow));
  let sides = [div(e, below), pow(below, -1)];
  for (let round = 0; round < 3; round++) {
    if (!sides.every((side) => isZero(valueAt(side, approach) ?? ONE))) return undefined;
    sides = sides.map((side) => differentiate(side, approach.x));
    step`The form is 0/0, so by L'Hôpital's rule differentiate the top and the bottom: ${
      verbatim.div(sides[0], sides[1])
    }`;
    if (!isZero(valueAt(sides[1], approach) ?? ZERO)) {
      return bySubstitution(div(sides[0], sides[1]), approach);
    }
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
  "L'Hôpital's rule": byLHopital,
  "limit by series": byExpansion,
};

/** For use inside other methods, which are checked as a whole. Refuses if it finds none. */
export function oneSidedLimit(e: Expr, approach: Approach): Limit {
  return quietly(() => bySubstitution(e, approach) ?? byExpansion(e, approach));
}
