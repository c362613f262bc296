/** Everything that `table.ts` declares. */
import { MATRIX_BUILDERS } from "./builders.ts";
import { EIGENVALUE_OPERATIONS } from "./eigenvalues.ts";
import { EIGENVECTOR_OPERATIONS } from "./eigenvectors.ts";
import { EQUATION_OPERATIONS } from "./equations.ts";
import { FACTORIZATION_OPERATIONS } from "./factorizations.ts";
import { SQUARE_MATRIX_OPERATIONS } from "./square.ts";
import { SUBSPACE_OPERATIONS } from "./subspaces.ts";
import { VECTOR_CALCULUS_OPERATIONS } from "./vector_calculus.ts";
import { VECTOR_OPERATIONS } from "./vectors.ts";

export const MATRIX_IMPLEMENTATIONS = {
  ...MATRIX_BUILDERS,
  ...SQUARE_MATRIX_OPERATIONS,
  ...SUBSPACE_OPERATIONS,
  ...EQUATION_OPERATIONS,
  ...EIGENVALUE_OPERATIONS,
  ...EIGENVECTOR_OPERATIONS,
  ...FACTORIZATION_OPERATIONS,
  ...VECTOR_OPERATIONS,
  ...VECTOR_CALCULUS_OPERATIONS,
};
