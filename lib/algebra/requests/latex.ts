/** Typesets a statement as it stands, and checks the LaTeX by reading it back. */
import { toLatex } from "../../export/latex.ts";
import { attempt } from "../../numerics/budget.ts";
import { canonical } from "../canonical/substitute.ts";
import { checkEqual } from "../check/equality.ts";
import type { Context } from "../context.ts";
import { isScalar, same } from "../expression/inspect.ts";
import { INFINITY, sym, type Tree, type Typed } from "../expression/tree.ts";
import { type Verified, weakerOf } from "../expression/verified.ts";
import {
  contains,
  mapVerbatim,
  partsOfKind,
  rewriteVerbatim,
  some,
  symbolsOf,
  withArgs,
} from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { type Answer, failedCheck } from "../operations/answer.ts";
import { phraseOf } from "../operations/phrases.ts";
import { withDefinitions } from "../operations/values.ts";
import { layOut } from "../print/layout.ts";
import { isRearrangement } from "../print/text.ts";
import { readProgram } from "../syntax/read.ts";
import { onlyOne } from "./reading.ts";

function isPlainArithmetic(e: Tree): boolean {
  return !contains(e, INFINITY) &&
    !some(e, (part) => !isScalar(part) || part.kind === "operation" || part.kind === "piecewise");
}

/** SymPy's arrangement, unless reaching it would work something out and so change what was written. */
function arrangedForShow(given: Tree): Tree {
  if (!isScalar(given)) return mapVerbatim(given, arrangedForShow);
  const e = isPlainArithmetic(given) ? attempt(() => canonical(given), FORM_ALLOWANCE) : undefined;
  return e && isRearrangement(e, given) ? e : given;
}

/** Spells alike what LaTeX cannot tell apart: `x1` and `x_1`, and a constant and its letter. */
function blurred(e: Typed): Typed {
  const letters: Record<string, string> = { I: "i", EulerGamma: "gamma", oo: "oo" };
  return rewriteVerbatim(e, (part) => {
    const name = part.kind === "symbol"
      ? part.name.replaceAll("_", "")
      : part.kind === "constant" && letters[part.name];
    return name ? sym(name) : undefined;
  });
}

function compared(given: Typed, back: Typed): Verified | undefined {
  if (!isScalar(given)) {
    const isSameShape = withArgs(given, []).key === withArgs(back, []).key &&
      given.args.length === back.args.length;
    const parts = isSameShape
      ? given.args.map((part, i) => compared(part, back.args[i]))
      : [undefined];
    return parts.reduce((a, b) => a && b && weakerOf(a, b), "exact");
  }
  const [before, after] = [given, back].map((e) =>
    attempt(() => canonical(blurred(e)), FORM_ALLOWANCE)
  );
  // What has no value as it stands, such as 1/0 or an integral, can only be compared by how it is set.
  if (!before) return toLatex(layOut(back)) === toLatex(layOut(given)) ? "exact" : undefined;
  if (after && same(before, after)) return "exact";
  const verdict = checkEqual(blurred(given), blurred(back));
  return verdict.outcome === "holds" ? verdict.verified : undefined;
}

export function runLatex(context: Context, { expression }: { expression: string }): Answer {
  const given = onlyOne(withDefinitions(context, readProgram(context, [expression]))[0]);
  const value = arrangedForShow(given);
  const source = toLatex(layOut(value));
  const options = {
    declared: symbolsOf(value).map(({ name }) => name),
    functions: partsOfKind(value, "applied").map(({ name }) => name),
    readsSteps: /~Heaviside|~DiracDelta/.test(value.key),
  };
  const back = attempt(() =>
    context.quietly(() => onlyOne(readProgram(context, [source], options).items[0]))
  );
  const verified = back && compared(given, back);
  if (!verified) throw failedCheck("LaTeX");
  context.step`Typeset ${value}`;
  return {
    value,
    text: source,
    verified,
    statement: () => phraseOf(value),
    evidence: "the LaTeX reads back as the same expression",
  };
}
