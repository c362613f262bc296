/** Finds the constants of a linear problem from its conditions. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { add, call, mul, neg, product, sub, sum } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { partition, replace, substitute, unmark } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { factorsOf, infinitySign, isCall, isZero, termsOf } from "../expression/inspect.ts";
import { type Applied, type Expr, relation, type Sym, ZERO } from "../expression/tree.ts";
import { isConstant, symbolsOf } from "../expression/walk.ts";
import { toStatement, toText } from "../print/text.ts";
import {
  gatheredIn,
  linearParts,
  neatCoefficient,
  numberedSymbols,
  solveLinear,
} from "../transforms/coefficients.ts";
import { Contradiction, filledIn, slopeOf } from "./equation.ts";

/** The general solution of a linear problem. Each list has an entry for each unknown. */
export interface SolutionFamily {
  basis: Expr[][];
  particular: Expr[];
  /** The responses to steps and impulses, which are kept as they are written. */
  switched: Expr[];
}

/** A step that lies at the place has not yet happened. Undefined if there is no finite limit. */
export function valueAt(context: Context, e: Expr, x: Sym, place: Expr): Expr | undefined {
  const before = replace(e, (part) => {
    if (!isCall(part, "Heaviside") || infinitySign(place)) return undefined;
    const gap = substitute(part.args[0], x, place);
    if (signOf(gap) === -1 && !signOf(unmark(gap))) {
      context.require(relation(">", unmark(neg(gap)), ZERO));
    }
    return isZero(gap) ? ZERO : call("Heaviside", gap);
  });
  const direct = infinitySign(place) ? undefined : attempt(() => substitute(before, x, place));
  if (direct) return direct;
  const isSecondKind = (term: Expr): boolean =>
    isCall(product(partition(factorsOf(term), x)[1]), "bessely", "besselk");
  if (isZero(place) && termsOf(before).every(isSecondKind)) return undefined;
  const approach = { x, target: place, side: infinitySign(place) > 0 ? -1 : 1 } as const;
  const { value } = context.quietly(() => context.limit(before, approach));
  return value && !infinitySign(value) ? value : undefined;
}

/** `particular` plus the mix of `functions` whose derivatives at `place` are `targets`. */
export function fittedAt(
  functions: readonly Expr[],
  particular: Expr,
  x: Sym,
  place: Expr,
  targets: readonly Expr[],
): Expr | undefined {
  const weights = numberedSymbols("K", functions.length, ...functions, particular, ...targets);
  const whole = add(particular, ...functions.map((f, i) => mul(weights[i], f)));
  const equations = targets.map((target, k) =>
    sub(substitute(slopeOf(whole, x, k), x, place), target)
  );
  const solved = solveLinear(equations, weights);
  return solved &&
    gatheredIn(add(particular, ...functions.map((f, i) => mul(solved.values[i], f))), x);
}

/** The family with a constant before each solution of its basis. */
export function withConstants(
  { basis, particular, switched }: SolutionFamily,
  constants: readonly Expr[],
): Expr[] {
  return particular.map((own, j) =>
    add(own, switched[j], ...basis.map((row, i) => mul(constants[i], row[j])))
  );
}

/** The members of a family that meet the conditions, with the first constants for any freedom left. */
export function fitted(
  context: Context,
  family: SolutionFamily,
  { x, names, conditions, constants }: {
    x: Sym;
    names: string[];
    conditions: Expr[];
    constants: Sym[];
  },
): Expr[] {
  const { basis, particular, switched } = family;
  const bounded: Expr[] = [];
  const valueOf = ({ name, args: [place], orders: [order] }: Applied<"canonical">): Expr => {
    const j = names.indexOf(name);
    const at = (e: Expr): Expr | undefined => valueAt(context, slopeOf(e, x, order), x, place);
    const rest = at(add(particular[j], switched[j]));
    if (!rest) {
      throw new ReckonerError(
        `The solutions that were found have no value at ${x.name} = ${toText(place)}`,
      );
    }
    return add(
      rest,
      ...basis.map((row, i) => {
        const own = at(row[j]);
        if (!own) {
          context.step`${row[j]} has no finite limit at ${x} = ${place}, so ${constants[i]} = 0`;
        }
        if (!own) bounded.push(constants[i]);
        return mul(constants[i], own ?? ZERO);
      }),
    );
  };
  const equations = conditions.map((condition) =>
    replace(
      condition,
      (part) => part.kind === "applied" && names.includes(part.name) ? valueOf(part) : undefined,
    )
  );
  const values = constantsFrom(context, [...equations, ...bounded], constants);
  return particular.map((own, j) => {
    const fixed = (e: Expr): Expr =>
      constants.reduce((so, constant) => substitute(so, constant, ZERO), e);
    const mix = sum(basis.map((row, i) => mul(values[i], row[j])));
    const free = constants.map((constant) =>
      mul(constant, gatheredIn(differentiate(mix, constant), x))
    );
    return add(gatheredIn(add(own, fixed(mix)), x), switched[j], ...free);
  });
}

/** The value of each constant by linear equations, in the first constants for those that stay free. */
export function constantsFrom(context: Context, equations: Expr[], constants: Sym[]): Expr[] {
  const sides = equations.map((e) => {
    const parts = linearParts(e, constants);
    if (!parts) {
      throw new ReckonerError("The conditions must be linear in the values of the unknown");
    }
    const left = sum(parts.coefficients.map((own, i) => mul(own, constants[i])));
    return relation("=", left, neg(parts.rest));
  });
  context.step`Put in the conditions: ${sides}`;
  const solved = solveLinear(equations, constants);
  if (!solved) {
    const isGeneric = sides.some((e) =>
      symbolsOf(e).some(({ name }) => !constants.some((own) => own.name === name))
    );
    if (isGeneric) {
      throw new ReckonerError(
        "The conditions can be met only for special values of the other symbols",
      );
    }
    const shown = sides.map(toStatement).join(", ").slice(0, 300);
    throw new Contradiction(
      `The conditions contradict each other, so there is no solution: they ask that ${shown}`,
    );
  }
  const fixed = constants.flatMap((own, i) =>
    solved.free.includes(own) ? [] : [relation("=", own, neatCoefficient(solved.values[i]))]
  );
  if (fixed.length > 0) context.step`So ${fixed}`;
  if (solved.values.every(isZero) && !isConstant(solved.determinant)) {
    context.note`Other solutions than zero exist only where ${
      unmark(neatCoefficient(solved.determinant))
    } is zero`;
    context.require(relation("≠", unmark(neatCoefficient(solved.determinant)), ZERO));
  }
  const renaming = new Map(solved.free.map(({ name }, i) => [name, constants[i]]));
  return solved.values.map((value) => filledIn(value, renaming));
}
