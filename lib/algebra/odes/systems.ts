/** Systems of differential equations. */
import { add, call, div, exp, mul, pow, product, sum } from "../canonical/arithmetic.ts";
import { partition, replace, substitute } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { factorsOf, isCall, isZero, same } from "../expression/inspect.ts";
import { type Expr, list, matrix, ONE, relation, type Sym, sym, ZERO } from "../expression/tree.ts";
import { collect, freshSymbol, isConstant, mentions, partsOfKind } from "../expression/walk.ts";
import { cancel, coefficientsOf, factored, polynomialFrom } from "../polynomial/forms.ts";
import { withCommonFactor } from "../simplify/rational_forms.ts";
import {
  gatheredIn,
  linearParts,
  numberedSymbols,
  solveLinear,
} from "../transforms/coefficients.ts";
import {
  describeModes,
  factorsIn,
  modesOfFactor,
  separationsOf,
  solutionsOfMode,
} from "../transforms/modes.ts";
import { filledIn, integralNear, slopeOf } from "./equation.ts";
import { fitted, fittedAt, type SolutionFamily, withConstants } from "./fitting.ts";
import { byConstantCoefficients, characteristicModes, requireSeparate } from "./linear.ts";
import { solutionsOf } from "./nonlinear.ts";
import { imageOf } from "./particular.ts";
import { forcedSolution } from "./responses.ts";
import { nullVectorsOf, resolventOf, solutionFrom, type Square } from "./square.ts";

export interface OdeSystem {
  x: Sym;
  /** For each unknown, its symbol and those of its derivatives. */
  unknowns: Sym[][];
  equations: Expr[];
  conditions: Expr[];
  constants: Sym[];
}

/** state′ = A·state + forcing, where the state is each unknown and its derivatives below the highest. */
interface FirstOrder {
  state: Sym[];
  A: Square;
  forcing: Expr[];
}

/** The derivative of each entry of the state, if the equations can be solved for the highest derivatives. */
export function ratesOf(
  { unknowns, equations }: Pick<OdeSystem, "unknowns" | "equations">,
): Expr[] | undefined {
  const tops = unknowns.map((ys) => ys[ys.length - 1]);
  const parts = equations.map((e) => linearParts(e, tops));
  if (!parts.every((own) => !!own)) return undefined;
  // What is free of the highest derivatives stands aside, so that it is not rearranged.
  const rests = numberedSymbols("§", parts.length, ...equations);
  const solved = solveLinear(
    parts.map((own, i) => add(rests[i], ...tops.map((top, j) => mul(top, own.coefficients[j])))),
    tops,
  );
  if (!solved || solved.free.length > 0) return undefined;
  const values = new Map(rests.map(({ name }, i) => [name, parts[i].rest]));
  return unknowns.flatMap((ys, i) => [...ys.slice(1, -1), filledIn(solved.values[i], values)]);
}

function firstOrderOf(system: OdeSystem): FirstOrder | undefined {
  const state = system.unknowns.flatMap((ys) => ys.slice(0, -1));
  const rows = ratesOf(system)?.map((rate) => linearParts(rate, state));
  if (!rows?.every((row) => !!row)) return undefined;
  return {
    state,
    A: rows.map(({ coefficients }) => coefficients.map(cancel)),
    forcing: rows.map(({ rest }) => rest),
  };
}

function basisOfSystem(
  context: Context,
  A: Square,
  characteristic: Expr[],
  x: Sym,
  r: Sym,
): Expr[][] {
  return factorsIn(polynomialFrom(characteristic, r), r).flatMap(([factor, times]) => {
    const monic = div(polynomialFrom(factor, r), factor[factor.length - 1]);
    const p = coefficientsOf(pow(monic, times), r)?.map(cancel) ?? [];
    const modes = modesOfFactor(context, factor, r, times);
    const functions = modes.flatMap((mode) => solutionsOfMode(mode, x));
    const kernel = nullVectorsOf(A, p);
    const unit = times > 1 &&
      fittedAt(
        functions,
        ZERO,
        x,
        ZERO,
        functions.map((_, k) => k === functions.length - 1 ? ONE : ZERO),
      );
    const from = (v: Expr[], phi: Expr): Expr[] =>
      solutionFrom(A, p, v, (coefficients) => imageOf({ x, coefficients }, phi)).map((entry) =>
        withCommonFactor(gatheredIn(entry, x))
      );
    const solutions = unit
      ? kernel.map((v) => from(v, unit))
      : functions.map((phi) => from(kernel[0], phi));
    const vectors = solutions.map((own) => list(own));
    if (factor.length > 2) {
      context.step`The eigenvalues ${describeModes(modes)} give the real solutions ${vectors}`;
    } else {
      const kind = times > 1 ? "eigenvectors and generalised ones" : "eigenvector";
      context.step`The eigenvalue ${describeModes(modes)} has the ${kind} ${
        kernel.map((v) => list(v))
      }, and gives ${vectors}`;
    }
    return solutions;
  });
}

/** If w solves the characteristic equation with one entry's forcing, a column of the adjugate makes a solution of it. */
function familyOf(
  context: Context,
  { A, forcing }: FirstOrder,
  x: Sym,
): (SolutionFamily & { separations: Expr[] }) | undefined {
  const { characteristic, adjugate } = resolventOf(A);
  const r = freshSymbol(["r", "lambda"], [x, ...A.flat()]);
  const modes = characteristicModes(
    context,
    "characteristic",
    polynomialFrom(characteristic, r),
    r,
  );
  const basis = basisOfSystem(context, A, characteristic, x, r);
  const linear = { x, y: sym("w"), coefficients: characteristic };
  const scalar = context.quietly(() => byConstantCoefficients(context, linear));
  const driven = forcing.map((g) => {
    const [own, conditions] = context.quietly(() =>
      context.withConditions(() => scalar && forcedSolution(context, linear, scalar, g))
    );
    context.require(...conditions);
    return own;
  });
  if (!driven.every((own) => !!own)) return undefined;
  const entryOf = (i: number, part: "particular" | "switched"): Expr =>
    sum(
      driven.map((own, j) => imageOf({ x, coefficients: adjugate.map((B) => B[i][j]) }, own[part])),
    );
  const particular = A.map((_, i) => gatheredIn(entryOf(i, "particular"), x));
  const switched = A.map((_, i) => {
    const whole = entryOf(i, "switched");
    const steps = collect(whole, (part) => isCall(part, "Heaviside"));
    const shareOf = (step: Expr): Expr =>
      replace(
        whole,
        (part) => isCall(part, "Heaviside") ? same(part, step) ? ONE : ZERO : undefined,
      );
    return sum(steps.map((step) => mul(step, gatheredIn(shareOf(step), x))));
  });
  if (!forcing.every(isZero)) {
    context.step`For the forcing ${list(forcing)}, one solution is ${
      list(particular.map((own, i) => add(own, switched[i])))
    }`;
  }
  // For special values of the parameters, an eigenvector as it is written may be zero.
  const weights = numberedSymbols("K", basis.length, ...A.flat());
  const atStart = A.map((_, j) =>
    sum(basis.map((row, i) => mul(weights[i], substitute(row[j], x, ZERO))))
  );
  const volume = isConstant(matrix(A)) ? [] : [solveLinear(atStart, weights)?.determinant ?? ONE];
  return { basis, particular, switched, separations: [...separationsOf(modes), ...volume] };
}

/** A matrix that is one function of x times constants has constant coefficients in that function's integral. */
function rescaledFamily(
  context: Context,
  own: FirstOrder,
  system: OdeSystem,
): ReturnType<typeof familyOf> {
  const { x, conditions } = system;
  const varying = own.A.flat().find((entry) => mentions(entry, x));
  if (!varying) return familyOf(context, own, x);
  const speed = product(partition(factorsOf(factored(varying)), x)[1]);
  const A = own.A.map((row) => row.map((entry) => cancel(div(entry, speed))));
  const start = partsOfKind(list(conditions), "applied").at(0)?.args[0];
  const clock = integralNear(context, speed, x, new Map(start ? [[x.name, start]] : []));
  const isForced = !own.forcing.every(isZero);
  if (
    !clock || A.flat().some((entry) => mentions(entry, x)) ||
    (isForced && !same(clock, call("log", x)))
  ) return undefined;
  const u = freshSymbol(["u", "z"], [x, ...own.state, ...system.equations]);
  context.step`In the variable ${u} = ${clock} the matrix is constant: ${matrix(A)}`;
  const forcing = own.forcing.map((g) => substitute(div(g, speed), x, exp(u)));
  const family = familyOf(context, { ...own, A, forcing }, u);
  const back = (row: Expr[]): Expr[] => row.map((e) => substitute(e, u, clock));
  return family &&
    {
      ...family,
      basis: family.basis.map(back),
      particular: back(family.particular),
      switched: back(family.switched),
    };
}

/** Undefined if the system is not linear, or its coefficients vary in different ways. */
export function asLinearSystem(context: Context, system: OdeSystem): Expr[] | undefined {
  const { x, unknowns, conditions, constants } = system;
  const own = firstOrderOf(system);
  if (!own) return undefined;
  context.step`The system is linear in ${list(own.state)}, with the matrix ${matrix(own.A)}`;
  const whole = rescaledFamily(context, own, system);
  if (whole?.basis.length !== own.state.length) return undefined;
  const pick = (row: Expr[]): Expr[] => unknowns.map(([y]) => row[own.state.indexOf(y)]);
  const family = {
    basis: whole.basis.map(pick),
    particular: pick(whole.particular),
    switched: pick(whole.switched),
  };
  const general = withConstants(family, constants);
  const names = unknowns.map(([{ name }]) => name);
  context.step`The general solution is ${general.map((e, i) => relation("=", unknowns[i][0], e))}`;
  const solutions = conditions.length > 0
    ? fitted(context, family, { x, names, conditions, constants })
    : general;
  requireSeparate(context, whole.separations, solutions, constants);
  return solutions;
}

/** Solves an equation that has one unknown left, puts its solution into the others, and goes on. */
export function oneByOne(context: Context, system: OdeSystem): Expr[] | undefined {
  const { x, unknowns } = system;
  const known = new Map<string, Expr>();
  const [open, spare] = [new Set(unknowns), [...system.constants]];
  let equations = system.equations;
  while (open.size > 0) {
    const unknownsIn = (e: Expr): Sym[][] =>
      [...open].filter((ys) => ys.some((y) => mentions(e, y)));
    const f = equations.find((e) => unknownsIn(e).length === 1);
    if (!f) return undefined;
    const [ys] = unknownsIn(f);
    const conditions = system.conditions.filter((e) =>
      partsOfKind(e, "applied").some(({ name }) => name === ys[0].name)
    );
    context.step`Solve ${relation("=", f, ZERO)} for ${ys[0]}`;
    const found = solutionsOf(context, {
      x,
      ys,
      f,
      conditions,
      constants: spare.slice(0, ys.length - 1),
    });
    if (found?.branches.length !== 1) return undefined;
    if (found.lost.length > 0) {
      context.note`The solutions with ${ys[0]} = ${found.lost} are left out`;
    }
    spare.splice(0, ys.length - 1 - conditions.length);
    ys.forEach(({ name }, k) => known.set(name, slopeOf(found.branches[0], x, k)));
    equations = equations.filter((e) => e !== f).map((e) => filledIn(e, known));
    open.delete(ys);
  }
  return unknowns.map(([y]) => filledIn(y, known));
}
