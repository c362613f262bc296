/** Shows numbers that have no closed form as ordinary coefficients. */
import { inDecimals } from "./decimal.ts";
import { factorsOf, hasNumericRoot } from "./inspect.ts";
import type { Stage, Tree } from "./tree.ts";
import { verbatim } from "./verbatim.ts";
import { mapVerbatim } from "./walk.ts";

/** `e` with each such factor in decimals at the front of its product, sign and all. */
export function withDecimalFactors(e: Tree): Tree {
  if (!hasNumericRoot(e)) return e;
  const isRoot = (part: Tree): boolean => part.kind === "constant" && hasNumericRoot(part);
  if (e.kind !== "mul" || !e.args.some(isRoot)) return mapVerbatim<Stage>(e, withDecimalFactors);
  const isNumber = (part: Tree): boolean => isRoot(part) || part.kind === "number";
  const factor = inDecimals(verbatim.mul(...e.args.filter(isNumber)));
  return verbatim.mul(
    ...factorsOf(factor),
    ...e.args.filter((part) => !isNumber(part)).map(withDecimalFactors),
  );
}
