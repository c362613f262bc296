import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { isNonnegative } from "../canonical/signs.ts";
import { canonical, unmark } from "../canonical/substitute.ts";
import { jumpOf } from "../check/jumps.ts";
import { smoothPoints, symbolsWith } from "../check/probes.ts";
import { checkAntiderivative } from "../check/slopes.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { isCall } from "../expression/inspect.ts";
import { type Expr, type Sym, type Typed, ZERO } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import { collect, contains, freshSymbol } from "../expression/walk.ts";
import { antiderivative, higherAntiderivative } from "../integrate/integrate.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { askNerdamer } from "../nerdamer/ask.ts";
import { asLinear } from "../polynomial/forms.ts";
import { orderedTerms } from "../print/order.ts";
import { toText } from "../print/text.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { accepted, type Answer, failedCheck } from "./answer.ts";
import { requireNewDivisors } from "./conditions.ts";
import { integralPhrase, noteRealForm } from "./integral_parts.ts";
import { judgementOf, slipBetween, valueClaimed, wrong } from "./judging.ts";
import type { Claim, Judgement } from "./operation.ts";
import { phraseOf, related } from "./phrases.ts";
import { notePrincipalRoots } from "./real_roots.ts";
import { requireScalar, requireValue, withPositiveParameters } from "./variables.ts";

const PROPOSERS = {
  "search for an antiderivative": antiderivative,
  "search among higher functions": higherAntiderivative,
  nerdamer: (context: Context, f: Expr, x: Sym): Expr | undefined =>
    askNerdamer(context, "integrate", f, x),
};

function noteJumps(context: Context, given: Typed, x: Sym, answer: Expr): void {
  const switches = collect(answer, (part) => isCall(part, "sign") && !asLinear(part.args[0], x));
  const jump = switches.length === 0
    ? attempt(() => jumpOf(given, x, answer), FORM_ALLOWANCE)
    : undefined;
  const advice = "so it serves between such points only; give lower and upper for an area";
  if (switches.length > 0) {
    context.note`The antiderivative may jump where ${
      switches.map(({ args }) => args[0])
    } is zero, ${advice}`;
  }
  if (jump !== undefined) {
    context.note`The antiderivative jumps, as at ${x} ≈ ${
      Number(jump.position.toFixed(4))
    }, ${advice}`;
  }
}

export function indefinite(context: Context, given: Typed, x: Sym): Answer {
  const f = withPositiveParameters(requireValue(given), x);
  let hasFailedCheck = false;
  const checked = context.firstChecked(
    PROPOSERS,
    (found: Expr) => {
      const verified = accepted(context, checkAntiderivative(given, x, unmark(found)));
      hasFailedCheck ||= !verified;
      return verified && { found, verified };
    },
    f,
    x,
  );
  if (!checked && hasFailedCheck) throw failedCheck("antiderivative");
  if (!checked) {
    throw new ReckonerError(
      "No antiderivative was found, and it may have no closed form; give lower and upper for a numerical value",
    );
  }
  const { found, verified } = checked;
  const answer = unmark(found);
  requireNewDivisors(context, given, x, answer);
  noteRealForm(context, found, x, given);
  notePrincipalRoots(context, given);
  noteJumps(context, given, x, answer);
  const mayBeNegative = collect(
    answer,
    (part) =>
      isCall(part, "log") && !contains(canonical(given), part) && !isCall(answer, "RootSum"),
  )
    .filter(({ args: [u] }) =>
      contains(u, x) && !isNonnegative(u) &&
      smoothPoints(given, ZERO, symbolsWith([x], given), () => false).some((point) =>
        realValueAt(u, point) < 0
      )
    );
  if (mayBeNegative.length) {
    context
      .note`For a real antiderivative where the argument of a logarithm is negative, take its absolute value`;
  }
  return {
    value: answer,
    verified,
    statement: () =>
      related(
        integralPhrase(given, x),
        "=",
        phraseOf(verbatim.add(...orderedTerms(answer), freshSymbol(["C", "K"], [given]))),
      ),
    evidence:
      "its slope matches the integrand to 18 digits in every stretch between corners and jumps",
  };
}

export function judgeAntiderivative(
  context: Context,
  given: Typed,
  x: Sym,
  claim: Claim,
): Judgement {
  const answer = requireScalar(valueClaimed(claim));
  const judgement = judgementOf(context, checkAntiderivative(requireScalar(given), x, answer), {
    right: "Its derivative is the integrand",
    wrong: () => {
      const slope = attempt(() => differentiate(canonical(answer), x));
      const slip = slope && slipBetween(given, asGiven(slope));
      if (slip && !slip.includes("plus")) return slip;
      const shown = slope && attempt(() => tidy(slope), FORM_ALLOWANCE);
      return `Its derivative${
        shown && shown.size < 60 ? `, ${toText(shown)},` : ""
      } is not the integrand`;
    },
  });
  const jump = judgement.correct ? jumpOf(given, x, answer) : undefined;
  if (jump && !jump.isFromPole) {
    const at = new Map([[x.name, C.fromNumber(jump.position)]]);
    return wrong(
      "Its derivative is the integrand, but it jumps where the integrand is bounded",
      at,
    );
  }
  if (jump) {
    context.note`It jumps, as at ${x} ≈ ${
      Number(jump.position.toFixed(4))
    }, so it serves between such points only`;
  }
  if (judgement.correct) requireNewDivisors(context, given, x, answer);
  return judgement;
}
