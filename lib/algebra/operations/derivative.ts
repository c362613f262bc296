import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { attempt } from "../../numerics/budget.ts";
import { checkDerivative } from "../check/slopes.ts";
import { LIMITS } from "../limits.ts";
import { isRationalIn } from "../polynomial/forms.ts";
import { layOut } from "../print/layout.ts";
import { toPlain, toText } from "../print/text.ts";
import { lengthOf, shortest } from "../simplify/length.ts";
import { FORM_ALLOWANCE, tidy } from "../simplify/rational_forms.ts";
import { divisorsOf, simplify } from "../simplify/simplify.ts";
import { DERIVATIVE_OPERATOR, readName } from "../syntax/read.ts";
import { differentiate } from "../tree/derivative.ts";
import { expand } from "../tree/expand.ts";
import { collect, contains, isCall, same } from "../tree/expr.ts";
import { canonical } from "../tree/substitute.ts";
import { credit, note, step } from "../working.ts";
import { blanked, notePrincipalRoots, readFunction, requireWholeIn } from "./inputs.ts";
import { failedCheck, type Outcome, type Phrase, phraseOf, related } from "./outcome.ts";

export function runDerivative(
  { expression, variable, order = 1 }: { expression: string; variable?: string; order?: number },
): Outcome {
  requireWholeIn("order", order, 0, LIMITS.derivativeOrder);
  const operator = DERIVATIVE_OPERATOR.exec(expression.slice(0, 20));
  const isWrittenOut = operator?.index === 0 && !/[d∂][A-Za-z].*[d∂]/.test(operator[0]) &&
    readName(variable ?? operator[1]) === readName(operator[1]);
  const [given, x] = isWrittenOut
    ? readFunction(blanked(expression, operator[0].length), operator[1])
    : readFunction(expression, variable);
  if (isWrittenOut && given.kind === "add") note`Differentiated the whole of ${given}`;
  notePrincipalRoots(given);
  let e = canonical(given);
  for (
    const part of collect(
      e,
      (part) =>
        isCall(part, "Abs", "sign", "floor", "ceiling", "Mod", "Min", "Max") && contains(part, x),
    )
  ) {
    note`Holds away from the corners and jumps of ${part}`;
  }
  for (let k = 1; k <= order; k++) {
    if (order > 1) step`Derivative ${k}, of ${e}`;
    if (e.size === 1 || !contains(e, x)) {
      step`${same(e, x) ? "The variable has slope 1" : "A constant has slope 0"}`;
    }
    const raw = differentiate(
      e,
      x,
      (rule, part, slope) => step`${rule}: d/d${x}(${part}) = ${slope}`,
    );
    const hidesIdentity = raw.size < 60 &&
      divisorsOf(raw).some((d) => d.kind === "add" && !isRationalIn(d, x));
    const neat = hidesIdentity ? simplify(raw) : order > 1 || lengthOf(raw) > 10 ? tidy(raw) : raw;
    e = k < order
      ? shortest(
        attempt(() => expand(raw), FORM_ALLOWANCE) ?? raw,
        lengthOf(neat) < lengthOf(raw) / 2 ? neat : undefined,
      )
      : lengthOf(neat) <= 0.7 * lengthOf(raw)
      ? neat
      : raw;
    if (!same(e, raw)) step`Simplify: ${e}`;
  }
  const verified = checkDerivative(given, x, order, e);
  if (!verified) throw failedCheck("derivative");
  credit("rules of differentiation");
  const statement = (): Phrase => {
    const raised = (letter: string): Notation =>
      order === 1 ? N.symbol(letter) : N.power(N.symbol(letter), N.number(order));
    const times = order === 1 ? "" : `^${order}`;
    const notation = N.tight(
      N.fraction(raised("d"), N.tight(N.symbol("d"), raised(x.name))),
      N.fenced(layOut(given)),
    );
    return related(
      { notation, plain: `d${times}/d${x.name}${times} (${toPlain(given)})` },
      "=",
      phraseOf(e),
    );
  };
  return {
    result: toText(e),
    verified,
    statement,
    check: "it matches difference quotients to 18 digits at every test point",
  };
}
