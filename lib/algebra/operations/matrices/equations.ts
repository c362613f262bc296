/** Ax = b: exactly, in the least squares, and as an equation between matrices. */
import { ReckonerError } from "../../../errors.ts";
import { canonical } from "../../canonical/substitute.ts";
import { allHold, checkKernel, checkProduct, checkRankAtLeast } from "../../check/matrices.ts";
import type { Context } from "../../context.ts";
import { isScalar, isZero, same } from "../../expression/inspect.ts";
import {
  list,
  matrix,
  type Nested,
  nested,
  relation,
  sym,
  type Tree,
  ZERO,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import { freshSymbol, mentions, symbolsOf } from "../../expression/walk.ts";
import { kernelOf } from "../../matrices/elimination.ts";
import { augmented, type Grid, gridOf, mapGrid, transposed } from "../../matrices/grid.ts";
import { coefficientsOf } from "../../polynomial/forms.ts";
import { type Answer, failedCheck } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { SYSTEM } from "../equation_kinds.ts";
import {
  judgeAgainst,
  judgementOf,
  judgeValue,
  notSettled,
  right,
  valueClaimed,
  wrong,
} from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import type { ProblemKind, SolveProblem } from "../problem.ts";
import { shapedLike } from "./arithmetic.ts";
import { sideBySide } from "./builders.ts";
import {
  checkedEntry,
  checkedInverse,
  checkedProduct,
  checkedReduction,
  confirm,
  matrixAnswer,
} from "./checked.ts";
import { conjugateTranspose, judgeRequirements, writtenProduct } from "./claims.ts";
import { type Given, requireMatrix, shapeText } from "./shapes.ts";

/** A solution, with the free variables at zero, and a basis of what may be added to it. */
function solutionsOf(
  context: Context,
  a: Given,
  b: Given,
): { particular: Given; free: Grid } | undefined {
  const width = a[0].length;
  context.step`Reduce the augmented matrix ${matrix(augmented(a, b))}`;
  const reduction = checkedReduction(context, augmented(a, b));
  const { pivots, reduced } = reduction;
  if (pivots.some((column) => column >= width)) return undefined;
  const particular = gridOf(
    width,
    b[0].length,
    (i, j) => asGiven(reduced[pivots.indexOf(i)]?.[width + j] ?? ZERO),
  );
  const free = kernelOf({ ...reduction, rows: () => reduced.map((row) => row.slice(0, width)) });
  confirm(
    context,
    allHold([() => checkProduct(a, particular, b), () => checkKernel(a, free)]),
    "solution",
  );
  return { particular, free };
}

function sidesOfSystem({ name, args }: Nested<"typed">): [a: Given, b: Given] {
  const width = requireMatrix(args[0], name)[0].length;
  const whole = sideBySide(args, name);
  return [whole.map((row) => row.slice(0, width)), whole.map((row) => row.slice(width))];
}

/** SymPy's `linsolve` also takes equations and their unknowns. */
function isMatrixForm({ args }: Nested<"typed">): boolean {
  return args.length === 2 && args[0].kind === "list" && args[0].shape === "matrix";
}

function linearSolution(context: Context, call: Nested<"typed">): Answer {
  if (call.args[0].kind === "list" && call.args[0].shape === "matrix" && !isMatrixForm(call)) {
    throw new ReckonerError(
      "linsolve takes a matrix and a right-hand side, as in linsolve(A, [1, 2])",
    );
  }
  if (!isMatrixForm(call)) {
    return matrixAnswer(
      call,
      context.resolve(nested("solve", call.args)),
      "each solution is put back",
    );
  }
  const [a, b] = sidesOfSystem(call);
  const found = solutionsOf(context, a, b);
  if (!found) {
    context.note`The equations contradict each other; lstsq gives the nearest thing to a solution`;
    return {
      ...matrixAnswer(call, list([]), "the right-hand side has a pivot"),
      obstacle: "there is no solution",
    };
  }
  const taken: Tree[] = [call];
  const parameters = gridOf(found.free.length, b[0].length, () => {
    const t = freshSymbol(["t", "s", "r"], taken);
    taken.push(t);
    return t;
  });
  if (parameters.length > 0) context.note`For any value of ${parameters.flat()}`;
  const general = mapGrid(
    found.particular,
    (entry, i, j) =>
      checkedEntry(
        context,
        asGiven(
          verbatim.add(entry, ...found.free.map((v, k) => verbatim.mul(v[i], parameters[k][j]))),
        ),
      ),
  );
  return matrixAnswer(
    call,
    shapedLike(call.args[1], general),
    "the matrix times the answer is the right-hand side",
  );
}

/** A family of solutions is right if it solves the system and has every free direction. */
function judgeLinearSolution(context: Context, call: Nested<"typed">, claim: Claim): Judgement {
  if (!isMatrixForm(call)) throw notSettled("write the problem as solve(…)");
  const [a, b] = sidesOfSystem(call);
  const found = solutionsOf(context, a, b);
  const saysNone = claim.word === "no solution" ||
    (!claim.word && same(valueClaimed(claim), list([])));
  if (!found) {
    return saysNone ? right("The equations contradict each other") : wrong("There is no solution");
  }
  if (saysNone) return wrong("There is a solution");
  const claimed = valueClaimed(claim);
  if (found.free.length === 0) {
    return judgeValue(context, shapedLike(call.args[1], found.particular), claimed);
  }
  const x = requireMatrix(claimed, "The answer");
  const parameters = symbolsOf(claimed).filter((t) => !mentions(call, t));
  const directions = parameters.map((t) =>
    x.flat().map((entry) => coefficientsOf(canonical(entry), t))
  );
  if (directions.flat().some((own) => !own || own.length > 2)) {
    throw notSettled("write the free variables to the first power");
  }
  const slopes = mapGrid(directions, (own) => own?.[1] ?? ZERO);
  const count = found.free.length * b[0].length;
  return judgeRequirements(context, claim, [
    [() => checkProduct(a, x, b), "The matrix times it is not the right-hand side"],
    [
      () => slopes.length > 0 && checkRankAtLeast(slopes, count),
      `It misses solutions: there are ${count} free variable(s)`,
    ],
  ], "It is the general solution");
}

/** From A = CR, with C the pivot columns and R the reduced rows, A⁺ = Rᴴ(CᴴARᴴ)⁻¹Cᴴ. */
function pseudoinverse(context: Context, a: Given): Given {
  const { pivots, reduced } = checkedReduction(context, a);
  if (pivots.length === 0) return mapGrid(transposed(a), () => ZERO);
  const times = (...factors: Given[]): Given =>
    factors.reduce((p, q) => checkedProduct(context, p, q));
  const columns = conjugateTranspose(a.map((row) => pivots.map((k) => row[k])));
  const rows = conjugateTranspose(mapGrid(reduced.slice(0, pivots.length), asGiven));
  context
    .step`With C the pivot columns and R the reduced rows, the pseudoinverse is R^T*(C^T*A*R^T)^-1*C^T`;
  const result = times(rows, checkedInverse(context, times(columns, a, rows)), columns);
  confirm(context, checkProduct(context.quietly(() => times(a, result)), a, a), "pseudoinverse");
  return result;
}

function leastSquares(context: Context, call: Nested<"typed">): Answer {
  const [a, b] = sidesOfSystem(call);
  const adjoint = conjugateTranspose(a);
  const [normal, target] = [a, b].map((own) =>
    context.quietly(() => checkedProduct(context, adjoint, own))
  );
  context.step`The normal equations A^T*A*x = A^T*b have the matrix ${
    matrix(normal)
  } and the right-hand side ${matrix(target)}`;
  const found = solutionsOf(context, normal, target);
  if (!found) throw failedCheck("solution");
  const isUnique = found.free.length === 0;
  if (!isUnique) {
    context.note`The columns are dependent; of all best solutions, this is the shortest`;
  }
  const x = isUnique ? found.particular : checkedProduct(context, pseudoinverse(context, a), b);
  confirm(context, checkProduct(normal, x, target), "solution");
  return matrixAnswer(
    call,
    shapedLike(call.args[1], x),
    "the residual is orthogonal to every column",
  );
}

function judgeLeastSquares(context: Context, call: Nested<"typed">, claim: Claim): Judgement {
  const judgement = judgeAgainst(context, leastSquares(context, call), claim);
  if (judgement.correct || claim.word) return judgement;
  const [a, b] = sidesOfSystem(call);
  const adjoint = conjugateTranspose(a);
  const x = requireMatrix(valueClaimed(claim), "The answer");
  const verdict = checkProduct(writtenProduct(adjoint, a), x, writtenProduct(adjoint, b));
  return judgementOf(context, verdict, {
    right: "It is one of the best solutions, though not the shortest",
    wrong: () => judgement.reason,
  });
}

export const EQUATION_OPERATIONS = {
  linsolve: { run: linearSolution, judge: judgeLinearSolution },
  lstsq: { run: leastSquares, judge: judgeLeastSquares },
  pinv: {
    run: (context, call) =>
      matrixAnswer(
        call,
        matrix(pseudoinverse(context, requireMatrix(call.args[0], call.name))),
        "each product is multiplied out again, and A times the answer times A is A",
      ),
  },
} satisfies Record<string, Implementation>;

/** An equation between matrices as one equation for each entry. */
function entrywise(problem: SolveProblem): SolveProblem {
  const statements = problem.statements.flatMap((e) => {
    if (e.kind !== "relation" || e.args.every(isScalar)) return [e];
    const [model] = e.args.filter((side) => !isScalar(side));
    const [left, right] = e.args.map((side) =>
      isZero(side)
        ? mapGrid(requireMatrix(model, "solve"), () => ZERO)
        : isScalar(side)
        ? []
        : requireMatrix(side, "solve")
    );
    if (left.length !== right.length || left[0].length !== right[0].length) {
      throw new ReckonerError(
        `The two sides differ in shape: ${
          e.args.map(shapeText).join(" and ")
        }. Write an unknown vector out, as in A*[x, y] = [5, 6]`,
      );
    }
    return mapGrid(left, (entry, i, j) => relation("=", entry, right[i][j])).flat();
  });
  const unknown = problem.unknowns.find((name) => !statements.some((e) => mentions(e, sym(name))));
  if (unknown) throw new ReckonerError(`The equation has no ${unknown}`);
  return { ...problem, statements, isSystem: true };
}

export const MATRIX_EQUATIONS: Pick<ProblemKind, "solve" | "judge"> = {
  solve: (context, problem) => SYSTEM.solve(context, entrywise(problem)),
  judge: (context, problem, claim) => SYSTEM.judge(context, entrywise(problem), claim),
};
