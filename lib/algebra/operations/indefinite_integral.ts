import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { jumpOf } from "../check/jumps.ts";
import { realValueAt } from "../check/roots.ts";
import { pointsFor } from "../check/samples.ts";
import { checkAntiderivative } from "../check/slopes.ts";
import { antiderivative } from "../integrate/integrate.ts";
import { asLinear } from "../polynomial/forms.ts";
import { orderedTerms } from "../print/order.ts";
import { toText } from "../print/text.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { verbatim } from "../tree/definitions.ts";
import {
  collect,
  contains,
  type Expr,
  freshSymbol,
  isCall,
  same,
  type Sym,
  symbolsOf,
  ZERO,
} from "../tree/expr.ts";
import { isNonnegative } from "../tree/signs.ts";
import { canonical, unmark } from "../tree/substitute.ts";
import { note } from "../working.ts";
import {
  divisorFactors,
  noteNonzero,
  notePrincipalRoots,
  withPositiveParameters,
} from "./inputs.ts";
import { integralPhrase, noteRealForm } from "./integral.ts";
import { failedCheck, type Outcome, phraseOf, related } from "./outcome.ts";

function noteJumps(given: Expr, x: Sym, answer: Expr): void {
  const switches = collect(answer, (part) => isCall(part, "sign") && !asLinear(part.args[0], x));
  const jump = switches.length === 0
    ? attempt(() => jumpOf(given, x, answer), FORM_ALLOWANCE)
    : undefined;
  const advice = "so it serves between such points only; give lower and upper for an area";
  if (switches.length > 0) {
    note`The antiderivative may jump where ${
      switches.map(({ args }) => args[0])
    } is zero, ${advice}`;
  }
  if (jump !== undefined) {
    note`The antiderivative jumps, as at ${x} ≈ ${Number(jump.toFixed(4))}, ${advice}`;
  }
}

export function indefinite(given: Expr, x: Sym): Outcome {
  const found = antiderivative(withPositiveParameters(given, x), x);
  if (!found) {
    throw new ReckonerError(
      "No antiderivative was found, and it may have no closed form; give lower and upper for a numerical value",
    );
  }
  const answer = unmark(found);
  const verified = checkAntiderivative(given, x, answer);
  if (!verified) throw failedCheck("antiderivative");
  const before = divisorFactors(given);
  noteNonzero(
    divisorFactors(answer).filter((factor) =>
      !contains(factor, x) && symbolsOf(factor).every((symbol) => contains(given, symbol)) &&
      !before.some((old) => same(old, factor))
    ),
  );
  noteRealForm(found, x);
  notePrincipalRoots(given);
  noteJumps(given, x, answer);
  const mayBeNegative = collect(
    answer,
    (part) =>
      isCall(part, "log") && !contains(canonical(given), part) && !isCall(answer, "RootSum"),
  )
    .filter(({ args: [u] }) =>
      contains(u, x) && !isNonnegative(u) &&
      pointsFor(given, ZERO, () => false, x).some((point) => realValueAt(u, point) < 0)
    );
  if (mayBeNegative.length) {
    note`For a real antiderivative where the argument of a logarithm is negative, take its absolute value`;
  }
  return {
    result: toText(answer),
    verified,
    statement: () =>
      related(
        integralPhrase(given, x),
        "=",
        phraseOf(verbatim.add(...orderedTerms(answer), freshSymbol(["C", "K"], [given]))),
      ),
    check: "its slope matches the integrand to 18 digits at every test point",
  };
}
