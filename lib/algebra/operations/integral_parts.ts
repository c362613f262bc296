/** What definite and indefinite integrals share. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { isNonnegative, signOf } from "../canonical/signs.ts";
import { canonical, unmark } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isRadical } from "../expression/inspect.ts";
import { type Expr, type Sym, type Tree, ZERO } from "../expression/tree.ts";
import { collect, contains, mentions, symbolsOf } from "../expression/walk.ts";
import { layOutIntegral } from "../print/layout.ts";
import { toPlain } from "../print/text.ts";
import type { Phrase } from "./phrases.ts";

/** No method found a closed form. The integral itself may be sound. */
export class NoClosedForm extends ReckonerError {}

export function integralPhrase(given: Tree, x: Sym, bounds: readonly Tree[] = []): Phrase {
  const range = bounds.length > 0 ? ` from ${toPlain(bounds[0])} to ${toPlain(bounds[1])}` : "";
  return {
    notation: layOutIntegral(given, x, bounds),
    plain: `integral${range} of (${toPlain(given)}) d${x.name}`,
  };
}

export function noteRealForm(context: Context, found: Expr, x: Sym, given: Tree): void {
  const plain = attempt(() => canonical(given)) ?? ZERO;
  const isOpenRoot = (part: Expr): boolean =>
    isRadical(part) && !contains(part, x) && !signOf(part.args[0]) &&
    !isNonnegative(part.args[0]) &&
    !contains(plain, unmark(part)) && symbolsOf(part).every((own) => mentions(found, own));
  for (const { args: [radicand] } of collect(found, isOpenRoot)) {
    context.note`This form is real where ${unmark(radicand)} > 0`;
  }
}
