/** Everything that `table.ts` declares. */
import type { Context } from "../../context.ts";
import { I, type Nested, nested } from "../../expression/tree.ts";
import { substituteVerbatim, symbolsOf } from "../../expression/walk.ts";
import type { Implementation } from "../deferred.ts";
import { judgeAgainst } from "../judging.ts";
import { MATRIX_BUILDERS } from "./builders.ts";
import { EIGENVALUE_OPERATIONS } from "./eigenvalues.ts";
import { EIGENVECTOR_OPERATIONS } from "./eigenvectors.ts";
import { EQUATION_OPERATIONS } from "./equations.ts";
import { FACTORIZATION_OPERATIONS } from "./factorizations.ts";
import { SQUARE_MATRIX_OPERATIONS } from "./square.ts";
import { SUBSPACE_OPERATIONS } from "./subspaces.ts";
import { VECTOR_CALCULUS_OPERATIONS } from "./vector_calculus.ts";
import { VECTOR_OPERATIONS } from "./vectors.ts";

/** Among numbers alone, the `i` of an entry is far likelier the imaginary unit than a symbol. */
function withImaginaryUnit(context: Context, call: Nested<"typed">): Nested<"typed"> {
  const [only, other] = symbolsOf(...call.args.filter(({ kind }) => kind === "list"));
  if (only?.name !== "i" || other || only.assumed) return call;
  context.note`Read i as the imaginary unit; for a symbol, set assume to "i real"`;
  return nested(
    call.name,
    call.args.map((arg) => substituteVerbatim(arg, new Map([["i", I]]))),
    call.options,
  );
}

function readingImaginaryUnit<Name extends string>(
  table: Record<Name, Implementation>,
): Record<Name, Implementation> {
  const entries = Object.entries<Implementation>(table).map((
    [name, { run, judge }],
  ): [string, Implementation] => [name, {
    run: (context, call) => run(context, withImaginaryUnit(context, call)),
    judge: (context, call, claim) => {
      const meant = withImaginaryUnit(context, call);
      const unit = new Map(meant === call ? [] : [["i", I]]);
      const said = { ...claim, items: claim.items.map((item) => substituteVerbatim(item, unit)) };
      return judge?.(context, meant, said) ?? judgeAgainst(context, run(context, meant), said);
    },
  }]);
  return Object.fromEntries(entries) as Record<Name, Implementation>;
}

export const MATRIX_IMPLEMENTATIONS = readingImaginaryUnit({
  ...MATRIX_BUILDERS,
  ...SQUARE_MATRIX_OPERATIONS,
  ...SUBSPACE_OPERATIONS,
  ...EQUATION_OPERATIONS,
  ...EIGENVALUE_OPERATIONS,
  ...EIGENVECTOR_OPERATIONS,
  ...FACTORIZATION_OPERATIONS,
  ...VECTOR_OPERATIONS,
  ...VECTOR_CALCULUS_OPERATIONS,
});
