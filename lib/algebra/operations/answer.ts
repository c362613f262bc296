/** What every operation gives back. Its conditions and notes are in the context; its text comes last. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { rationalToDecimal } from "../../numerics/decimal.ts";
import { div, neg } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Verdict } from "../check/verdict.ts";
import type { Context } from "../context.ts";
import { inDecimals } from "../expression/decimal.ts";
import {
  hasNumericRoot,
  infinitySign,
  isCall,
  isScalar,
  isZero,
  rationalOf,
} from "../expression/inspect.ts";
import { ONE, relation, type Stage, sym, type Tree, type Typed, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { type Verified, weakerOf } from "../expression/verified.ts";
import { isConstant, mapVerbatim, symbolsOf, withArgs } from "../expression/walk.ts";
import { asLinear } from "../polynomial/forms.ts";
import { toText } from "../print/text.ts";
import type { AnswerDetails, CheckResult, QuantityDetails } from "../result.ts";
import { type Phrase, phraseOf, related } from "./phrases.ts";

export interface Answer {
  value: Tree;
  /** The result in words or decimals, where that is not `value` printed. */
  text?: string;
  /** The value in decimals, where its closed form is too long to lead with. */
  brief?: string;
  /** Why `value` cannot stand inside a larger expression, if it cannot. */
  obstacle?: string;
  verified: Verified;
  /** How it was checked, for the last step. */
  evidence: string;
  approximate?: string;
  /** The fields that only some kinds of answer have. */
  details?:
    | AnswerDetails
    | QuantityDetails
    | Pick<CheckResult, "correct" | "reason" | "counterexample">;
  /** The question and its answer. */
  statement(): Phrase;
}

/** How a claim was checked, if it holds. Its conditions then become those of the answer. */
export function accepted(context: Context, verdict: Verdict): Verified | undefined {
  if (verdict.outcome !== "holds") return undefined;
  context.require(...verdict.conditions.map(tidyCondition));
  return verdict.verified;
}

/** `x - 2 ≠ 0` as `x ≠ 2`, and `2*a > 0` as `a > 0`. */
export function tidyCondition(condition: Tree): Tree {
  if (condition.kind !== "relation" || condition.operator === "≡") return condition;
  const gap = attempt(() => canonical(verbatim.sub(condition.args[0], condition.args[1])));
  if (!gap || !isZero(condition.args[1])) return condition;
  if (isCall(gap, "log") && condition.operator === "≠") return relation("≠", gap.args[0], ONE);
  const [x, other] = symbolsOf(gap);
  const [slope, offset] = (x && !other && asLinear(gap, x)) || [];
  const keepsSense = slope && (condition.operator === "≠" || signOf(slope) === 1);
  return keepsSense && offset
    ? relation(condition.operator, x, div(neg(offset), slope))
    : relation(condition.operator, gap, ZERO);
}

/** One answer for a list or a matrix, from an answer for each of its entries. */
export function entryByEntry(e: Typed, answerFor: (entry: Typed) => Answer): Answer {
  if (e.kind !== "list") return answerFor(e);
  const answers = e.args.map((entry) => entryByEntry(entry, answerFor));
  const blocked = answers.find(({ obstacle }) => obstacle);
  if (blocked) throw new ReckonerError(`In one entry, ${blocked.obstacle}`);
  const value = withArgs(e, answers.map((answer) => answer.value));
  return {
    value,
    verified: answers.map(({ verified }) => verified).reduce(weakerOf, "exact"),
    evidence: (e.args[0]?.kind === "list" ? "" : "entry by entry, ") +
      (answers.at(0)?.evidence ?? "there is nothing to check"),
    statement: () => related(phraseOf(e), "⟹", phraseOf(value)),
  };
}

export function failedCheck(what: string): ReckonerError {
  return new ReckonerError(
    `The ${what} that was found could not be confirmed by the check, so it is withheld`,
  );
}

export function equalityEvidence(verified: Verified): string {
  return verified === "exact"
    ? "the two sides are proved equal in whole-number arithmetic"
    : "the two sides agree to 24 digits in every stretch between their corners and jumps";
}

/** Roots with no closed form as decimals: the whole value if it is constant, else each such root. */
export function shown(context: Context, e: Tree): Tree {
  if (!hasNumericRoot(e)) return e;
  context.note`No closed form was found, so decimals are given; every digit is right`;
  return withDecimals(e);
}

export function withDecimals(e: Tree): Tree {
  if (!hasNumericRoot(e)) return e;
  return !isScalar(e) ? mapVerbatim(e, withDecimals) : isConstant(e) ? inDecimals(e) : e;
}

/** A constant in decimals; anything else as it is. */
export function decimalText(e: Tree): string {
  if (e.kind === "list") {
    return toText(mapVerbatim<Stage>(e, (entry) => sym(decimalText(entry))));
  }
  if (e.kind === "number") return e.value.isInteger ? `${e.value}` : rationalToDecimal(e.value, 15);
  return toText((isConstant(e) && attempt(() => inDecimals(e))) || e);
}

/** The decimal form, for an answer that is a constant and not a whole number. */
export function approximation(e: Tree): { approximate?: string } {
  return isConstant(e) && !infinitySign(e) && !rationalOf(e)?.isInteger
    ? { approximate: decimalText(e) }
    : {};
}
