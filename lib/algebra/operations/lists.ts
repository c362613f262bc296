/** Arithmetic and functions whose arguments are lists. */
import { ReckonerError } from "../../errors.ts";
import { onDemand } from "../../on_demand.ts";
import type { Context } from "../context.ts";
import { recordOf } from "../expression/function_record.ts";
import { callNode, type Typed } from "../expression/tree.ts";
import { membersOf } from "./values.ts";

const linearAlgebra = onDemand(() => import("./matrices/arithmetic.ts"));

/** A sum, product, power or call that has a list for an argument, worked out. */
export function withListsWorkedOut(context: Context, e: Typed): Typed {
  if (e.kind === "call" && recordOf(e.name).arity?.[1] === Infinity) {
    const values = e.args.flatMap(membersOf);
    if (values.length === 0) throw new ReckonerError(`${e.name} needs at least one value`);
    return callNode(e.name, values);
  }
  return linearAlgebra().matrixArithmetic(context, e);
}
