/** Typesets an expression or equation, and checks the LaTeX by reading it back. */
import { toLatex } from "../../export/latex.ts";
import { attempt } from "../../numerics/budget.ts";
import { checkEqual } from "../check/equality.ts";
import type { Verified } from "../check/samples.ts";
import { layOut } from "../print/layout.ts";
import { isRearrangement } from "../print/text.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { readStatement } from "../syntax/read.ts";
import { contains, type Expr, INFINITY, same, sym, symbolsOf } from "../tree/expr.ts";
import { canonical, rewriteVerbatim } from "../tree/substitute.ts";
import { quietly, step } from "../working.ts";
import { equated, failedCheck, type Outcome, type Phrase, phraseOf } from "./outcome.ts";

/** SymPy's arrangement, unless reaching it would work something out and so change what was written. */
function arrangedForShow(given: Expr): Expr {
  const e = contains(given, INFINITY) ? undefined : attempt(() => canonical(given), FORM_ALLOWANCE);
  return e && isRearrangement(e, given) ? e : given;
}

/** Spells alike what LaTeX cannot tell apart: `x1` and `x_1`, and a constant and its letter. */
function blurred(e: Expr): Expr {
  const letters: Record<string, string> = { I: "i", EulerGamma: "gamma", oo: "oo" };
  return rewriteVerbatim(e, (part) => {
    const name = part.kind === "symbol"
      ? part.name.replaceAll("_", "")
      : part.kind === "constant" && letters[part.name];
    return name ? sym(name) : undefined;
  });
}

export function runLatex({ expression }: { expression: string }): Outcome {
  const given = readStatement(expression);
  const sides = given.map(arrangedForShow);
  const verdicts = sides.map((side, i): Verified | undefined => {
    const source = toLatex(layOut(side));
    const declared = symbolsOf(side).map(({ name }) => name);
    const back = attempt(() => quietly(() => readStatement(source, { declared })[0]));
    if (!back) return undefined;
    const [before, after] = [given[i], back].map((e) =>
      attempt(() => canonical(blurred(e)), FORM_ALLOWANCE)
    );
    // What has no value, such as 1/0, can only be compared by how it is set.
    if (!before) return toLatex(layOut(back)) === source ? "exact" : undefined;
    return after && same(before, after) ? "exact" : checkEqual(blurred(given[i]), blurred(back));
  });
  if (verdicts.includes(undefined)) throw failedCheck("LaTeX");
  const statement = (): Phrase =>
    sides.length > 1 ? equated(sides[0], sides[1]) : phraseOf(sides[0]);
  step`Typeset ${statement().plain}`;
  const verified = verdicts.includes("numeric") ? "numeric" : "exact";
  return {
    result: toLatex(statement().notation),
    verified,
    statement,
    check: "the LaTeX reads back as the same expression",
  };
}
