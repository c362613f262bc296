/** Whether a result that an earlier release stored is today's in another form. */
import { checkEqual } from "../check/equality.ts";
import { checkDerivative } from "../check/slopes.ts";
import type { Context } from "../context.ts";
import { infinitySign, isScalar, same } from "../expression/inspect.ts";
import { logic, sym, type Typed, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { symbolsOf, withArgs } from "../expression/walk.ts";
import type { Answer } from "../operations/answer.ts";
import { decimalOf, roundsTo } from "../operations/judging.ts";
import { phraseOf } from "../operations/phrases.ts";
import { toText } from "../print/text.ts";
import { readName } from "../syntax/tokens.ts";
import { onlyOne, readStatements } from "./reading.ts";

export interface Replayed {
  stored: string;
  fresh: string;
  /** The variable, if the two are antiderivatives and so may differ by a constant. */
  upToConstantIn?: string;
  /** Set for solutions, whose order means nothing. */
  isUnordered?: boolean;
}

function areEqual(a: Typed, b: Typed, isUnordered: boolean): boolean {
  if (!isScalar(a) || !isScalar(b)) {
    if (withArgs(a, []).key !== withArgs(b, []).key || a.args.length !== b.args.length) {
      return false;
    }
    if (!isUnordered) return a.args.every((part, i) => areEqual(part, b.args[i], false));
    const covers = (all: Typed, some: Typed): boolean =>
      some.args.every((part) => all.args.some((own) => areEqual(own, part, false)));
    return covers(a, b) && covers(b, a);
  }
  if (infinitySign(a) || infinitySign(b)) return same(a, b);
  const holds = (given: Typed, claim: Typed): boolean => {
    const verdict = checkEqual(given, claim);
    return verdict.outcome === "holds" && !verdict.isCoarse;
  };
  return holds(b, a) || !!roundsTo(a, b) && !decimalOf(a) ||
    !!roundsTo(b, a) && !decimalOf(b) && toText(a).length > 14;
}

export function runSameAnswer(
  context: Context,
  { stored, fresh, upToConstantIn, isUnordered = false }: Replayed,
): Answer {
  const [before, now] = readStatements(context, [stored, fresh]).map(onlyOne);
  const gap = verbatim.sub(before, now);
  const x = upToConstantIn === undefined
    ? undefined
    : upToConstantIn
    ? sym(readName(upToConstantIn))
    : symbolsOf(now)[0] ?? sym("x");
  const isSame = x
    ? checkDerivative(gap, x, 1, ZERO).outcome === "holds"
    : areEqual(before, now, isUnordered);
  const value = logic(isSame ? "and" : "or", []);
  return {
    value,
    verified: "numeric",
    evidence: "the two were compared",
    statement: () => phraseOf(value),
  };
}
