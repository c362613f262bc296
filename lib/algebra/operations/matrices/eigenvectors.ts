/** Eigenvectors, and the diagonal and Jordan forms that they give. */
import { ReckonerError } from "../../../errors.ts";
import { sub } from "../../canonical/arithmetic.ts";
import { checkEqual } from "../../check/equality.ts";
import {
  allHold,
  checkEigenvalues,
  checkKernel,
  checkProduct,
  checkRankAtLeast,
} from "../../check/matrices.ts";
import type { Verdict } from "../../check/verdict.ts";
import type { Context } from "../../context.ts";
import { integerOf, isOne, isScalar, isZero } from "../../expression/inspect.ts";
import {
  list,
  matrix,
  type Nested,
  num,
  ONE,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import { isConstant } from "../../expression/walk.ts";
import { type Eigenspace, eigenspacesOf, jordanChains } from "../../matrices/eigen.ts";
import { gridDeterminant } from "../../matrices/elimination.ts";
import { type Grid, gridOf, mapGrid, neatEntry, transposed } from "../../matrices/grid.ts";
import { toText } from "../../print/text.ts";
import { type Answer, withDecimals } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { right, valueClaimed, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { confirm, matrixAnswer, requireDivisors, requireRegular, worked } from "./checked.ts";
import {
  checkEntriesAre,
  confirmAll,
  factorsClaimed,
  judgeRequirements,
  type Requirement,
  vectorsClaimed,
  writtenProduct,
} from "./claims.ts";
import { withRepeats } from "./eigenvalues.ts";
import { type Given, requireMatrix, requireSquare, vectorList } from "./shapes.ts";

function writtenShift(a: Given, value: Tree): Grid<Tree> {
  return mapGrid(a, (entry, i, j) => i === j ? verbatim.sub(entry, value) : entry);
}

function checkedEigenspaces(context: Context, a: Given): Eigenspace[] {
  const spaces = eigenspacesOf(context, worked(a));
  const verdict = allHold([
    () => checkEigenvalues(a, withRepeats(spaces)),
    ...spaces.map(({ value, vectors }) => () =>
      vectors.length > 0 && checkKernel(writtenShift(a, value), vectors)
    ),
  ]);
  confirm(context, verdict, "set of eigenvectors");
  requireDivisors(context, a, spaces.flatMap(({ vectors }) => vectors));
  for (const [i, { value, minor }] of spaces.entries()) {
    requireRegular(context, minor);
    for (const other of spaces.slice(0, i)) {
      requireRegular(context, neatEntry(sub(value, other.value)));
    }
  }
  return spaces;
}

function eigenvectors(context: Context, call: Nested<"typed">): Answer {
  const spaces = checkedEigenspaces(context, requireSquare(call.args[0], call.name));
  context.note`Each entry is (eigenvalue, multiplicity, basis of its eigenvectors)`;
  for (const { value, times, vectors } of spaces) {
    if (vectors.length === times) continue;
    context
      .note`The matrix is defective: the eigenvalue ${value} has multiplicity ${times} but ${vectors.length} independent eigenvector(s)`;
  }
  const entries = spaces.map(({ value, times, vectors }) =>
    list([value, num(times), vectorList(vectors)], "tuple")
  );
  return matrixAnswer(
    call,
    list(entries),
    "Av = λv for each vector, and the rank of A - λI leaves room for no more",
  );
}

/** Takes SymPy's triples, pairs of a value and its vectors, or the vectors alone. */
function judgeEigenvectors(context: Context, call: Nested<"typed">, claim: Claim): Judgement {
  const a = requireSquare(call.args[0], call.name);
  const spaces = checkedEigenspaces(context, a);
  const whole = valueClaimed(claim);
  const isLabelled = (e: Typed): boolean =>
    e.args.length > 1 && isScalar(e.args[0]) && !e.args.every(isScalar);
  const groups = isLabelled(whole)
    ? [whole]
    : whole.args.length > 0 && whole.args.every(isLabelled)
    ? whole.args
    : [];
  const vectorsIn = ({ args }: Typed): Given => vectorsClaimed(args[args.length - 1]);
  const vectors = groups.length > 0 ? groups.flatMap(vectorsIn) : vectorsClaimed(whole);
  const isEigenvector = (value: Tree, vector: readonly Tree[]): Verdict =>
    checkProduct(a, transposed([vector]), vector.map((entry) => [verbatim.mul(value, entry)]));
  const forSomeValue = (check: (space: Eigenspace) => Verdict | boolean): Verdict => {
    const verdicts = spaces.map((space) => allHold([() => check(space)]));
    return verdicts.find(({ outcome }) => outcome === "holds") ??
      verdicts.find(({ outcome }) => outcome === "unsettled") ?? verdicts[0];
  };
  const labels = groups.flatMap((group): Requirement[] => {
    const [value, times] = group.args;
    const hasTimes = (space: Eigenspace): Verdict | boolean =>
      integerOf(times) === space.times && checkEqual(value, space.value);
    return [
      ...vectorsIn(group).map((vector): Requirement => [
        () => isEigenvector(value, vector),
        `${toText(list(vector))} is not an eigenvector for ${toText(value)}`,
      ]),
      [
        () => group.args.length < 3 || forSomeValue(hasTimes),
        `The multiplicity of ${toText(value)} is not ${toText(times)}`,
      ],
    ];
  });
  const count = spaces.flatMap((space) => space.vectors).length;
  return judgeRequirements(context, claim, [
    ...labels,
    ...vectors.map((vector): Requirement => [
      () => forSomeValue(({ value }) => isEigenvector(value, vector)),
      `${toText(list(vector))} is not an eigenvector`,
    ]),
    [
      () => vectors.length === 0 || checkRankAtLeast(vectors, vectors.length),
      "The vectors are not independent, or one is zero",
    ],
    [
      () => vectors.length === count,
      `There are ${count} independent eigenvectors, not ${vectors.length}`,
    ],
  ], "They are a full set of independent eigenvectors");
}

function similarityRequirements(a: Given, p: Given, form: Given, isJordan: boolean): Requirement[] {
  const isChained = (i: number): Verdict | boolean =>
    isZero(form[i - 1][i]) || (isOne(form[i - 1][i]) && checkEqual(form[i - 1][i - 1], form[i][i]));
  return [
    [
      () => [p, form].every((own) => own.length === a.length && own[0].length === a.length),
      `Both matrices must be ${a.length}×${a.length}`,
    ],
    [
      () =>
        allHold([
          () => checkEntriesAre(form, ZERO, (i, j) => i !== j && !(isJordan && j === i + 1)),
          ...form.map((_, i) => () => !isJordan || i === 0 || isChained(i)),
        ]),
      `The second matrix is not ${isJordan ? "made of Jordan blocks" : "diagonal"}`,
    ],
    [() => checkProduct(a, p, writtenProduct(p, form)), `A*P is not P*${isJordan ? "J" : "D"}`],
    [() => checkRankAtLeast(p, a.length), "P is singular"],
  ];
}

/** P with A = P·D·P⁻¹, where D is diagonal or, if `isJordan`, made of Jordan blocks. */
function similarity(isJordan: boolean): Implementation {
  const letter = isJordan ? "J" : "D";
  const run: Implementation["run"] = (context, call) => {
    const a = requireSquare(call.args[0], call.name);
    const columns = checkedEigenspaces(context, a).flatMap((space) => {
      const { value, times, vectors } = space;
      if (vectors.length === times) {
        return vectors.map((vector) => ({ value, vector, isChained: false }));
      }
      if (!isJordan) {
        throw new ReckonerError(
          `The matrix is not diagonalizable: the eigenvalue ${
            toText(withDecimals(value))
          } has multiplicity ${times} but only ${vectors.length} independent eigenvector(s); jordan_form gives the nearest form`,
        );
      }
      return jordanChains(worked(a), space).flatMap((chain) => {
        context.step`A chain for ${value}, in which A - λI takes each vector to the one before: ${
          vectorList(chain)
        }`;
        return chain.map((vector, k) => ({ value, vector, isChained: k > 0 }));
      });
    });
    const p = mapGrid(transposed(columns.map(({ vector }) => vector)), asGiven);
    const form = gridOf(
      columns.length,
      columns.length,
      (i, j) =>
        asGiven(i === j ? columns[j].value : j === i + 1 && columns[j].isChained ? ONE : ZERO),
    );
    context
      .step`These vectors are the columns of P, and their eigenvalues the diagonal of ${letter}`;
    confirmAll(context, similarityRequirements(a, p, form, isJordan), "form");
    if (!isConstant(matrix(p))) {
      requireDivisors(context, a, p);
      requireRegular(context, gridDeterminant(worked(p)));
    }
    context.note`The answer is (P, ${letter}), with A = P*${letter}*P^-1`;
    return matrixAnswer(
      call,
      list([matrix(p), matrix(form)], "tuple"),
      `A*P = P*${letter}, and P has full rank`,
    );
  };
  return {
    run,
    judge: (context, call, claim) => {
      const a = requireSquare(call.args[0], call.name);
      if (claim.word === "does not exist" || claim.word === "no solution") {
        const isDefective = checkedEigenspaces(context, a).some(({ times, vectors }) =>
          vectors.length < times
        );
        return isDefective && !isJordan
          ? right("The matrix is defective")
          : wrong("The form exists");
      }
      const [p, form] = factorsClaimed(claim, ["P", letter]).map((e) =>
        requireMatrix(e, "The answer")
      );
      return judgeRequirements(
        context,
        claim,
        similarityRequirements(a, p, form, isJordan),
        `A = P*${letter}*P^-1`,
      );
    },
  };
}

export const EIGENVECTOR_OPERATIONS = {
  eigenvects: { run: eigenvectors, judge: judgeEigenvectors },
  diagonalize: similarity(false),
  jordan_form: similarity(true),
};
