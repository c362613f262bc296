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
import { isCall, nameOf } from "../expression/inspect.ts";
import { type Expr, I, type Sym, type Typed, ZERO } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import type { Verified } from "../expression/verified.ts";
import { collect, contains, freshSymbol } from "../expression/walk.ts";
import { antiderivative, higherAntiderivative } from "../integrate/antiderivative.ts";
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
};

interface Checked {
  /** With the parameters still marked positive. */
  found: Expr;
  verified: Verified;
}

function checkedAntiderivative(context: Context, given: Typed, x: Sym): Checked {
  const f = withPositiveParameters(requireValue(given), x);
  const check = (found: Expr): Checked | undefined => {
    const verified = accepted(context, checkAntiderivative(given, x, unmark(found)));
    return verified && { found, verified };
  };
  let hasProposed = false;
  const own = context.firstChecked(
    PROPOSERS,
    (found: Expr) => {
      hasProposed = true;
      return check(found);
    },
    f,
    x,
  );
  const nerdamer = (): Expr | undefined => askNerdamer(context, "integrate", f, x);
  const checked = own ?? context.firstChecked({ nerdamer }, check);
  if (checked) return checked;
  throw hasProposed ? failedCheck("antiderivative") : new ReckonerError(
    "No antiderivative was found, and it may have no closed form; give lower and upper for a numerical value",
  );
}

/** The functions whose branch cut an argument may cross while the integrand stays smooth. */
function noteBranchCuts(context: Context, given: Typed, x: Sym, answer: Expr): void {
  const isComplex = contains(answer, I) && !contains(given, I);
  const cut = collect(
    answer,
    (part) => isCall(part, "hyper", "uppergamma") || (isComplex && isCall(part, "polylog", "Ei")),
  );
  const names = new Set(cut.filter((part) => contains(part, x)).map(nameOf));
  if (names.size === 0) return;
  context
    .note`The antiderivative may jump, or differ from a real one by a constant, where the argument of ${
    [...names].join(" or ")
  } meets its branch cut; give lower and upper for an area`;
}

function noteLogarithms(context: Context, given: Typed, x: Sym, answer: Expr): void {
  const inner = collect(answer, (part) => isCall(part, "log") && !contains(canonical(given), part))
    .map(({ args }) => args[0]).filter((u) => contains(u, x) && !isNonnegative(u));
  if (inner.length === 0 || answer.kind === "binder") return;
  const points = smoothPoints(given, ZERO, symbolsWith([x], given), () => false);
  if (inner.some((u) => points.some((point) => realValueAt(u, point) < 0))) {
    context
      .note`For a real antiderivative where the argument of a logarithm is negative, take its absolute value`;
  }
}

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
  const { found, verified } = checkedAntiderivative(context, given, x);
  const answer = unmark(found);
  requireNewDivisors(context, given, x, answer);
  noteRealForm(context, found, x, given);
  notePrincipalRoots(context, given);
  noteJumps(context, given, x, answer);
  noteBranchCuts(context, given, x, answer);
  noteLogarithms(context, given, x, answer);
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
