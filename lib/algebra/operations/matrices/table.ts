/** The operations of linear algebra and vector calculus, as the reader knows them. */
import { some, symbolsOf } from "../../expression/walk.ts";
import { type Declaration, deferred, deferredKind, taking } from "../deferred.ts";
import type { Operation } from "../operation.ts";
import type { ProblemKind } from "../problem.ts";

/** An operator of vector calculus, whose variables follow the first `fields` arguments. */
function differential(fields: number, ...spellings: string[]): Declaration {
  return {
    arity: [fields, Infinity],
    spellings,
    variablesOf: (args) => args.length > fields ? args.slice(fields) : symbolsOf(args[0]),
  };
}

export const MATRIX_OPERATIONS: Operation[] = deferred({
  Matrix: taking(1, Infinity, "array", "immutablematrix", "vector"),
  eye: taking(1, 1, "identity", "identitymatrix"),
  zeros: taking(1, 2),
  ones: taking(1, 2),
  diag: taking(1, Infinity),
  augment: taking(2, Infinity, "hstack", "row_join"),
  transpose: taking(1, 1),
  trace: taking(1, 1, "tr"),
  det: taking(1, 1, "determinant", "linalg.det"),
  inv: taking(1, 1, "inverse", "linalg.inv"),
  inv_mod: taking(2, 2),
  matrix_power: taking(2, 2, "matrixpower", "linalg.matrix_power"),
  expm: taking(1, 1, "matrixexp", "linalg.expm"),
  adjugate: taking(1, 1, "adj"),
  cofactor_matrix: taking(1, 1, "cofactors"),
  rref: taking(1, 1, "rowreduce"),
  rank: taking(1, 1, "matrix_rank", "matrixrank", "linalg.matrix_rank"),
  nullity: taking(1, 1),
  nullspace: taking(1, 1, "null_space", "kernel", "ker", "null", "nul"),
  columnspace: taking(1, 1, "column_space", "colspace"),
  rowspace: taking(1, 1, "row_space"),
  linsolve: taking(1, Infinity, "lusolve", "linearsolve", "linalg.solve"),
  lstsq: taking(2, 2, "solve_least_squares", "leastsquares", "least_squares", "linalg.lstsq"),
  pinv: taking(1, 1, "pseudoinverse", "linalg.pinv"),
  charpoly: {
    ...taking(1, 2, "characteristic_polynomial", "characteristicpolynomial"),
    variablesOf: (args) => args.slice(1),
  },
  eigenvals: taking(1, 1, "eigenvalues", "eigvals", "linalg.eigvals"),
  eigenvects: taking(1, 1, "eigenvectors", "eigvecs", "eig", "linalg.eig"),
  diagonalize: taking(1, 1, "diagonalise"),
  jordan_form: taking(1, 1, "jordan"),
  singular_values: taking(1, 1, "singularvalues", "svdvals"),
  lu: taking(1, 1, "ludecomposition"),
  qr: taking(1, 1, "qrdecomposition", "linalg.qr"),
  cholesky: taking(1, 1, "linalg.cholesky"),
  gram_schmidt: taking(1, Infinity, "gramschmidt", "orthogonalize"),
  dot: taking(2, 2, "dot_product", "dotproduct"),
  cross: taking(2, 2, "cross_product", "crossproduct"),
  norm: { ...taking(1, 2, "magnitude", "linalg.norm"), options: ["word", "ord"] },
  normalize: taking(1, 1, "normalise", "normalized", "unit_vector"),
  project: taking(2, 2, "proj", "projection"),
  angle_between: taking(2, 2, "vectorangle"),
  gradient: differential(1, "grad"),
  divergence: differential(1),
  curl: differential(1),
  laplacian: differential(1),
  jacobian: differential(1),
  hessian: differential(1),
  wronskian: differential(1),
  potential: differential(1, "scalar_potential"),
  directional_derivative: differential(2),
}, async () => (await import("./implementations.ts")).MATRIX_IMPLEMENTATIONS);

export const MATRIX_EQUATION: ProblemKind = deferredKind(
  ({ statements }) =>
    statements.some((e) =>
      e.kind === "relation" && e.operator === "=" && e.args.some(({ kind }) => kind === "list")
    ) && statements.every((e) => !some(e, ({ kind }) => kind === "applied")),
  async () => (await import("./equations.ts")).MATRIX_EQUATIONS,
);
