/** Where an answer does not hold. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { canonical, truthOf } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { breaksOf, guardOf, meaningOf } from "../expression/function_record.ts";
import { isCall, isExp, literalOf, same } from "../expression/inspect.ts";
import {
  type Expr,
  list,
  MINUS_ONE,
  relation,
  type Stage,
  type Sym,
  type Tree,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import {
  collect,
  distinct,
  isConstant,
  mentions,
  parametersBeside,
  partsOfKind,
  substituteVerbatim,
} from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asQuotient } from "../polynomial/forms.ts";
import { toStatement } from "../print/text.ts";
import { tidyCondition } from "./answer.ts";

/** The irreducible factors of every divisor in `e`. */
export function divisorFactors(e: Tree): Expr[] {
  const divisors = collect(
    e,
    (part) => part.kind === "pow" && !isExp(part) && literalOf(part.args[1])?.sign === -1,
  );
  return distinct(divisors.flatMap(({ args: [base] }) =>
    isConstant(base) ? [] : attempt(() => {
      const [ring, { top }] = asQuotient(canonical(base));
      return factorPoly(top).factors.map(([factor]) => ring.toExpr(factor))
        .map((factor) =>
          isCall(factor, "Abs") || (factor.kind === "pow" && !isConstant(factor.args[0]))
            ? factor.args[0]
            : factor
        );
    }, FORM_ALLOWANCE) ?? []
  )).filter((factor) =>
    !signOf(factor) && !isConstant(factor) && !isCall(factor, "factorial", "gamma", "sec", "csc")
  );
}

/** The same for all that must not be zero if `e` is to have a value: the cosine under a tangent too. */
export function singularFactors(e: Tree): Expr[] {
  const poles = partsOfKind(e, "call").filter((part) => !isConstant(part)).flatMap((part) =>
    breaksOf(meaningOf(part) ?? part)
  )
    .filter(({ kind, stopsAtZero }) => kind === "pole" && !stopsAtZero);
  const guards = poles.flatMap((pole) =>
    attempt(() => pole.spacing ? expand(canonical(guardOf(pole))) : pole.at, FORM_ALLOWANCE) ?? []
  );
  return divisorFactors(list<Stage>([e, ...guards.map((guard) => verbatim.pow(guard, MINUS_ONE))]));
}

const MOST_EXCLUSIONS = 8;

/** Requires that none of these is zero, as `x ≠ 2` where that is what it comes to. */
export function requireNonzero(context: Context, factors: readonly Tree[]): void {
  const conditions = factors.map((factor) => relation("≠", factor, ZERO))
    .filter((condition) => attempt(() => truthOf(canonical(condition))) !== true);
  context.require(...conditions.slice(0, MOST_EXCLUSIONS).map(tidyCondition));
  if (conditions.length > MOST_EXCLUSIONS) context.note`No other divisor may be zero either`;
}

/** The divisors of `e` that `other` does not have. */
export function divisorsBeyond(e: Tree, other: Tree): Expr[] {
  const own = divisorFactors(e);
  const others = own.length > 0 ? divisorFactors(other) : [];
  return own.filter((factor) => !others.some((kept) => same(kept, factor)));
}

/** Requires each divisor of `answer` that is free of `x`, and that `given` lacks, not to be zero. */
export function requireNewDivisors(context: Context, given: Tree, x: Sym, answer: Tree): void {
  if (parametersBeside(x, answer).length === 0) return;
  requireNonzero(context, divisorsBeyond(answer, given).filter((factor) => !mentions(factor, x)));
}

/** Whether a condition holds, if that can be told. One whose sides have no value does not. */
export function standingOfCondition(condition: Tree): boolean | undefined {
  const settled = attempt(() => canonical(condition));
  if (!settled) return false;
  const isEquality = settled.kind === "relation" && settled.operator === "≠" &&
    vanishes(sub(settled.args[0], settled.args[1]));
  return isEquality ? false : truthOf(settled);
}

/** Puts values into the conditions of an inner answer. Refuses if one of them then fails. */
export function requireWith(
  context: Context,
  conditions: readonly Tree[],
  values: ReadonlyMap<string, Tree>,
): void {
  for (const condition of conditions) {
    const filled = substituteVerbatim(condition, values);
    const truth = filled === condition ? undefined : standingOfCondition(filled);
    if (truth === false) {
      throw new ReckonerError(
        `The inner answer holds only where ${
          toStatement(condition)
        }, which these values do not meet`,
      );
    }
    if (!truth) context.require(filled);
  }
}
