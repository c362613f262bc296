/** The reduced form, the rank, and bases of the null, column and row spaces. */
import { checkKernel, checkProduct, checkRankAtLeast } from "../../check/matrices.ts";
import { UNSETTLED, type Verdict } from "../../check/verdict.ts";
import type { Context } from "../../context.ts";
import { isZero } from "../../expression/inspect.ts";
import { matrix, num, type Tree, ZERO } from "../../expression/tree.ts";
import { asGiven } from "../../expression/verbatim.ts";
import { kernelOf, reducedGrid, type Reduction } from "../../matrices/elimination.ts";
import { transposed } from "../../matrices/grid.ts";
import type { Implementation } from "../deferred.ts";
import { valueClaimed } from "../judging.ts";
import { checkedEntry, checkedReduction, confirm, matrixAnswer, worked } from "./checked.ts";
import { judgeRequirements, type Requirement, vectorsClaimed } from "./claims.ts";
import { type Given, requireMatrix, vectorList } from "./shapes.ts";

const EVIDENCE =
  "the matrix is its pivot columns times the reduced rows, and those columns are independent";

type Reading = (context: Context, a: Given, reduction: Reduction) => Tree;

function byReduction(read: Reading): Implementation["run"] {
  return (context, call) => {
    const a = requireMatrix(call.args[0], call.name);
    return matrixAnswer(call, read(context, a, checkedReduction(context, a)), EVIDENCE);
  };
}

function nullspace(context: Context, a: Given, reduction: Reduction): Tree {
  const vectors = kernelOf(reduction);
  confirm(context, checkKernel(a, vectors), "basis");
  if (vectors.length === 0) {
    context.note`The null space holds only the zero vector, so its basis is empty`;
  } else context.step`Set each free variable to 1 in turn, and the others to 0`;
  return vectorList(vectors);
}

/** Requires `vectors` to be a basis of what the checked basis `own` spans. */
export function basisRequirements(own: Given, vectors: Given, space: string): Requirement[] {
  const isInSpace = (): Verdict | boolean => {
    const normals = kernelOf(reducedGrid(worked(own)));
    if (checkKernel(own, normals).outcome !== "holds") return UNSETTLED;
    return normals.length === 0 ||
      checkProduct(vectors, transposed(normals), vectors.map(() => normals.map(() => ZERO)));
  };
  const count: Requirement = [
    () => vectors.length === own.length,
    `The ${space} has dimension ${own.length}, but ${vectors.length} vector(s) are given`,
  ];
  if (own.length === 0 || vectors.length === 0) return [count];
  return [
    [
      () => vectors.every(({ length }) => length === own[0].length),
      `The vectors of the ${space} have ${own[0].length} entries`,
    ],
    [isInSpace, `One of the vectors is not in the ${space}`],
    [() => checkRankAtLeast(vectors, vectors.length), "The vectors are not independent"],
    count,
  ];
}

function basis(space: string, read: Reading): Implementation {
  const run = byReduction(read);
  return {
    run,
    judge: (context, call, claim) => {
      const own = asGiven(run(context, call).value).args.map((vector) => vector.args);
      const given = claim.word === "no solution" ? [] : vectorsClaimed(valueClaimed(claim));
      // A matrix whose rows have the wrong length holds the vectors as its columns.
      const isByColumns = given.length === own[0]?.length && given[0].length !== given.length;
      const isZeroSpace = own.length === 0 && given.flat().every(isZero);
      const vectors = isZeroSpace ? [] : isByColumns ? transposed(given) : given;
      const requirements = basisRequirements(own, vectors, space);
      return judgeRequirements(context, claim, requirements, `It is a basis of the ${space}`);
    },
  };
}

export const SUBSPACE_OPERATIONS = {
  rref: { run: byReduction((_context, _a, { rows }) => matrix(rows())) },
  rank: {
    run: byReduction((context, _, { pivots }) => {
      context.step`The rank is the number of pivots`;
      return num(pivots.length);
    }),
  },
  nullity: {
    run: byReduction((context, a, { pivots }) => {
      context.step`The nullity is the number of columns without a pivot`;
      return num(a[0].length - pivots.length);
    }),
  },
  nullspace: basis("null space", nullspace),
  columnspace: basis("column space", (context, a, { pivots }) => {
    context.step`Take the columns of the matrix that have a pivot: ${
      pivots.map((k) => num(k + 1))
    }`;
    return vectorList(pivots.map((column) => a.map((row) => checkedEntry(context, row[column]))));
  }),
  rowspace: basis("row space", (context, _, { pivots, rows }) => {
    context.step`Take the rows of the reduced form that are not zero`;
    return vectorList(rows().slice(0, pivots.length));
  }),
};
