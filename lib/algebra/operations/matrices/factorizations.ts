/** LU, QR, Cholesky's factor, and orthogonal bases. */
import { ReckonerError } from "../../../errors.ts";
import { isReal } from "../../canonical/signs.ts";
import { checkProduct, checkRankAtLeast } from "../../check/matrices.ts";
import type { Context } from "../../context.ts";
import { isOne, isZero } from "../../expression/inspect.ts";
import { list, matrix, type Nested, ONE, ZERO } from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import {
  choleskyFactor,
  conjugated,
  luFactors,
  orthogonalized,
  unitVector,
} from "../../matrices/factorizations.ts";
import {
  gridProduct,
  identityGrid,
  innerProduct,
  mapGrid,
  transposed,
} from "../../matrices/grid.ts";
import type { Answer } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { valueClaimed } from "../judging.ts";
import { matrixAnswer, requireDivisors, requireRegular, worked } from "./checked.ts";
import {
  checkEntriesAre,
  confirmAll,
  conjugateTranspose,
  factorsClaimed,
  judgeRequirements,
  type Requirement,
  vectorsClaimed,
  writtenProduct,
} from "./claims.ts";
import { type Given, isVector, requireMatrix, requireSquare, vectorList } from "./shapes.ts";

function isUpperTriangular(a: Given, name: string): Requirement {
  return [() => checkEntriesAre(a, ZERO, (i, j) => i > j), `${name} is not upper triangular`];
}

function isLowerTriangular(a: Given): Requirement {
  return [() => checkEntriesAre(a, ZERO, (i, j) => i < j), "L is not lower triangular"];
}

function luRequirements(a: Given, lower: Given, upper: Given, p: Given): Requirement[] {
  const isPermutation = p.length === a.length &&
    [p, transposed(p)].every((own) =>
      own.every((row) =>
        row.filter(isOne).length === 1 && row.filter(isZero).length === a.length - 1
      )
    );
  return [
    [() => isPermutation, "P is not a permutation matrix"],
    isLowerTriangular(lower),
    isUpperTriangular(upper, "U"),
    [
      () => checkProduct(lower, upper, p.map((row) => a[row.findIndex(isOne)])),
      "L*U is not the matrix",
    ],
  ];
}

const LU: Implementation = {
  run: (context, call) => {
    const a = requireMatrix(call.args[0], call.name);
    const found = luFactors(context, worked(a));
    const [lower, upper] = [found.lower, found.upper].map((own) => mapGrid(own, asGiven));
    const p = found.order.map((row) => identityGrid(a.length)[row]);
    confirmAll(context, luRequirements(a, lower, upper, p), "factorization");
    requireDivisors(context, a, [...lower, ...upper]);
    context.note`The answer is (L, U, P), with P*A = L*U`;
    const factors = [lower, upper, p].map((own) => matrix(own));
    return matrixAnswer(call, list(factors, "tuple"), "L and U are triangular, and L*U = P*A");
  },
  judge: (context, call, claim) => {
    const a = requireMatrix(call.args[0], call.name);
    const [lower, upper, p = identityGrid(a.length)] = factorsClaimed(claim, ["L", "U"])
      .filter(({ args }) => args.length > 0).map((e) => requireMatrix(e, "The answer"));
    return judgeRequirements(
      context,
      claim,
      luRequirements(a, lower, upper, p),
      "L and U are triangular, and their product is right",
    );
  },
};

function qrRequirements(a: Given, q: Given, r: Given): Requirement[] {
  return [
    [
      () => checkProduct(conjugateTranspose(q), q, identityGrid(q[0].length)),
      "The columns of Q are not orthonormal",
    ],
    isUpperTriangular(r, "R"),
    [() => checkProduct(q, r, a), "Q*R is not the matrix"],
  ];
}

const QR: Implementation = {
  run: (context, call) => {
    const a = requireMatrix(call.args[0], call.name);
    const columns = orthogonalized(context, transposed(worked(a))).map(unitVector);
    if (columns.length === 0) {
      throw new ReckonerError("A matrix of zeros has no columns to make Q from");
    }
    context.step`Divide each by its length for the columns of Q; then R = Q^T*A`;
    const [q, r] = [transposed(columns), gridProduct(columns.map(conjugated), worked(a))]
      .map((own) => mapGrid(own, asGiven));
    confirmAll(context, qrRequirements(a, q, r), "factorization");
    requireDivisors(context, a, [...q, ...r]);
    context.note`The answer is (Q, R), with A = Q*R`;
    return matrixAnswer(
      call,
      list([matrix(q), matrix(r)], "tuple"),
      "Q^T*Q is the identity, R is triangular, and Q*R = A",
    );
  },
  judge: (context, call, claim) => {
    const [q, r] = factorsClaimed(claim, ["Q", "R"]).map((e) => requireMatrix(e, "The answer"));
    const requirements = qrRequirements(requireMatrix(call.args[0], call.name), q, r);
    return judgeRequirements(
      context,
      claim,
      requirements,
      "Q is orthonormal, R is triangular, and Q*R is the matrix",
    );
  },
};

function cholesky(context: Context, call: Nested<"typed">): Answer {
  const a = requireSquare(call.args[0], call.name);
  if (checkProduct(identityGrid(a.length), a, conjugateTranspose(a)).outcome !== "holds") {
    throw new ReckonerError("cholesky takes a symmetric or Hermitian matrix");
  }
  const found = choleskyFactor(context, worked(a));
  if (!found) {
    throw new ReckonerError("The matrix is not positive definite, so it has no Cholesky factor");
  }
  const lower = mapGrid(found, asGiven);
  const adjoint = a.flat().every(isReal) ? transposed(lower) : conjugateTranspose(lower);
  confirmAll(
    context,
    [isLowerTriangular(lower), [() => checkProduct(lower, adjoint, a), ""]],
    "factor",
  );
  context.note`The answer is L, with A = L*L^T`;
  return matrixAnswer(call, matrix(lower), "L is triangular, and L*L^T = A");
}

/** The vectors, and whether a last argument `True` asks for unit length, as in SymPy. */
function vectorsToOrthogonalize(
  { name, args }: Nested<"typed">,
): [vectors: Given, isNormal: boolean] {
  const flag = args.find(({ kind }) => kind === "logic");
  const lists = args.filter((arg) => arg !== flag);
  const vectors = requireMatrix(
    lists.length === 1 && !isVector(lists[0]) ? lists[0] : list(lists),
    name,
  );
  return [vectors, flag?.kind === "logic" && flag.operator === "and"];
}

/** Orthogonal, none zero, and each given vector is the sum of its projections on them. */
function orthogonalityRequirements(given: Given, vectors: Given, isNormal: boolean): Requirement[] {
  if (vectors.length === 0 || vectors.some(({ length }) => length !== given[0].length)) {
    return [[() => false, `The vectors must have ${given[0].length} entries`]];
  }
  const gram = writtenProduct(vectors, conjugateTranspose(vectors));
  const shares = mapGrid(
    writtenProduct(given, conjugateTranspose(vectors)),
    (entry, _, j) => verbatim.div(entry, gram[j][j]),
  );
  return [
    [() => checkEntriesAre(gram, ZERO, (i, j) => i < j), "The vectors are not orthogonal"],
    [() => checkRankAtLeast(vectors, vectors.length), "One of the vectors is zero"],
    [
      () => !isNormal || checkEntriesAre(gram, ONE, (i, j) => i === j),
      "The vectors are not of length 1",
    ],
    [() => checkProduct(shares, vectors, given), "They do not span the given vectors"],
    [() => checkRankAtLeast(given, vectors.length), "They span more than the given vectors"],
  ];
}

const GRAM_SCHMIDT: Implementation = {
  run: (context, call) => {
    const [given, isNormal] = vectorsToOrthogonalize(call);
    const found = orthogonalized(context, worked(given));
    if (found.length === 0) throw new ReckonerError("Every vector is zero");
    if (found.length < given.length) {
      context.note`A vector that depends on those before it is left out`;
    }
    if (isNormal) context.step`Divide each by its length`;
    else context.note`The vectors are orthogonal; a last argument True makes them of length 1`;
    const vectors = mapGrid(isNormal ? found.map(unitVector) : found, asGiven);
    confirmAll(context, orthogonalityRequirements(given, vectors, isNormal), "basis");
    requireDivisors(context, given, vectors);
    for (const vector of found) requireRegular(context, innerProduct(conjugated(vector), vector));
    return matrixAnswer(
      call,
      vectorList(vectors),
      "the vectors are orthogonal and span the same space",
    );
  },
  judge: (context, call, claim) => {
    const [given, isNormal] = vectorsToOrthogonalize(call);
    const requirements = orthogonalityRequirements(
      given,
      vectorsClaimed(valueClaimed(claim)),
      isNormal,
    );
    return judgeRequirements(
      context,
      claim,
      requirements,
      "It is an orthogonal basis of the same space",
    );
  },
};

export const FACTORIZATION_OPERATIONS = {
  lu: LU,
  qr: QR,
  cholesky: { run: cholesky },
  gram_schmidt: GRAM_SCHMIDT,
};
