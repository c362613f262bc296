/** A statement in one unknown, made ready for a table of signs. */
import { ReckonerError } from "../../errors.ts";
import { Rational } from "../../numbers/rational.ts";
import { div, neg } from "../canonical/arithmetic.ts";
import { signOf, toDouble } from "../canonical/signs.ts";
import { canonical, inSimplerFunctions, rewrite } from "../canonical/substitute.ts";
import { parameterPoints } from "../check/samples.ts";
import type { Context } from "../context.ts";
import type { Point } from "../expression/evaluate.ts";
import { infinitySign, isScalar } from "../expression/inspect.ts";
import {
  type Expr,
  I,
  INFINITY,
  list,
  logic,
  MINUS_INFINITY,
  num,
  relation,
  type Sym,
  sym,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import {
  contains,
  distinct,
  isConstant,
  mentions,
  partsOfKind,
  substituteVerbatim,
} from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { periodOf } from "../solve/period.ts";
import type { SolveProblem } from "./problem.ts";
import { withRealRootsOf } from "./real_roots.ts";
import { requirePlace, variableOf, withPositiveParameters } from "./variables.ts";

export interface StatementProblem {
  /** As typed, and as checked: with real odd roots, and within what is assumed of the unknown. */
  typed: Typed[];
  statement: Typed;
  /** With nothing assumed of it. */
  x: Sym;
  isInteger: boolean;
  range: Expr[];
  point: Point;
  /** Set when the range is one period of a statement that repeats without end. */
  period?: Expr;
}

function asStatement(e: Typed): Typed {
  return isScalar(e) ? relation("=", e, ZERO) : e;
}

/** The comparisons that must all be true. */
export function requiredIn(e: Typed): Typed[] {
  return e.kind === "logic" && e.operator === "and" ? e.args.flatMap(requiredIn) : [e];
}

/** What is assumed of a symbol, as comparisons of the same name with nothing assumed. */
function comparisonsAssumed({ name, assumed }: Sym): Typed[] {
  if (!assumed) return [];
  const [x, exactly] = [sym(name), (value: number): Typed => num(Rational.fromDecimal(value))];
  return [
    ...assumed.low > -Infinity
      ? [relation(assumed.includesLow ? "≥" : ">", x, exactly(assumed.low))]
      : [],
    ...assumed.high < Infinity
      ? [relation(assumed.includesHigh ? "≤" : "<", x, exactly(assumed.high))]
      : [],
    ...(assumed.excluded ?? []).map((value) => relation("≠", x, exactly(value))),
    ...(assumed.exceeds ?? []).map((smaller) => relation(">", x, sym(smaller))),
  ];
}

/** The narrowest range that the constant bounds on `x` leave. */
function rangeOf(statement: Typed, x: Sym): Expr[] {
  const range: Expr[] = [MINUS_INFINITY, INFINITY];
  for (const part of requiredIn(statement)) {
    if (part.kind !== "relation" || !/[<≤>≥]/.test(part.operator) || contains(part, INFINITY)) {
      continue;
    }
    const gap = canonical(verbatim.sub(part.args[0], part.args[1]));
    const [slope, offset] = asLinear(gap, x) ?? [];
    const end = slope && offset && div(neg(offset), slope);
    if (!slope || !end || !isConstant(end) || Number.isNaN(toDouble(end))) continue;
    const side = /[<≤]/.test(part.operator) === (signOf(slope) === 1) ? 1 : 0;
    if (toDouble(end) < positionOf(range[side], new Map()) === (side === 1)) range[side] = end;
  }
  return range;
}

export function gapsOf(statement: Typed, x: Sym): Expr[] {
  const sides = partsOfKind(statement, "relation").filter((part) =>
    mentions(part, x) && !contains(part, INFINITY)
  );
  return distinct(
    sides.map(({ args }) =>
      rewrite(withPositiveParameters(verbatim.sub(args[0], args[1]), x), inSimplerFunctions)
    ),
  );
}

export function statementProblemOf(
  context: Context,
  { statements, unknowns }: SolveProblem,
): StatementProblem {
  const typed = statements.map(asStatement);
  if (unknowns.length > 1) throw new ReckonerError("Inequalities are solved in one unknown only");
  const variable = variableOf(context, unknowns.at(0), ...typed);
  const x = sym(variable.name);
  if (!typed.some((e) => mentions(e, x))) {
    throw new ReckonerError(`There is no ${x.name} to solve for`);
  }
  for (const { args } of typed.flatMap((e) => partsOfKind(e, "relation"))) {
    args.forEach(requirePlace);
  }
  if (typed.some((e) => contains(e, I))) {
    throw new ReckonerError("Complex numbers are in no order, so an inequality cannot hold I");
  }
  const written = typed.map((e) =>
    withRealRootsOf(x, substituteVerbatim(e, new Map([[x.name, x]])))
  );
  const statement = logic("and", [...written, ...comparisonsAssumed(variable)]);
  const [point] = parameterPoints(statement, x, () => true);
  const problem = {
    typed,
    statement,
    x,
    isInteger: !!variable.assumed?.isInteger,
    range: rangeOf(statement, x),
    point,
  };
  const period = problem.range.every(infinitySign)
    ? periodOf(list(gapsOf(statement, x)), x)
    : undefined;
  if (!period || !isConstant(period) || problem.isInteger) return problem;
  const onePeriod = [relation("≤", ZERO, x), relation("<", x, asGiven(period))];
  return {
    ...problem,
    statement: logic("and", [statement, ...onePeriod]),
    range: [ZERO, period],
    period,
  };
}
