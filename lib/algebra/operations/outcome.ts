/** What every operation gives back, and the pieces from which its statement is written. */
import { ReckonerError } from "../../errors.ts";
import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { attempt } from "../../numerics/budget.ts";
import { rationalToDecimal } from "../../numerics/decimal.ts";
import type { Verified } from "../check/samples.ts";
import { inDecimals } from "../numeric/decimal.ts";
import { layOut } from "../print/layout.ts";
import { toPlain, toText } from "../print/text.ts";
import { type Expr, hasNumericRoot, infinitySign, isConstant, rationalOf } from "../tree/expr.ts";
import { note } from "../working.ts";

/** Part of a statement, in both of the ways that it can be shown. */
export interface Phrase {
  notation: Notation;
  plain: string;
}

export interface Outcome {
  result: string;
  verified: Verified;
  approximate?: string;
  /** The question and its answer. */
  statement(): Phrase;
  /** How the answer was checked, for the last step. */
  check: string;
}

export function phraseOf(e: Expr): Phrase {
  return { notation: layOut(e), plain: toPlain(e) };
}

export function words(text: string): Phrase {
  return { notation: N.text(text), plain: text };
}

export function related(left: Phrase, relation: "=" | "≈" | "⟹", right: Phrase): Phrase {
  return {
    notation: N.row(left.notation, N.operator(relation), right.notation),
    plain: `${left.plain} ${relation === "⟹" ? "=>" : relation} ${right.plain}`,
  };
}

export function equated(left: Expr, right: Expr): Phrase {
  return related(phraseOf(left), "=", phraseOf(right));
}

/** Phrases with words between them. */
export function joinedBy(separator: string, phrases: Phrase[]): Phrase {
  return {
    notation: N.row(
      ...phrases.flatMap(({ notation }, i) => i ? [N.text(separator), notation] : [notation]),
    ),
    plain: phrases.map(({ plain }) => plain).join(separator),
  };
}

export function failedCheck(what: string): ReckonerError {
  return new ReckonerError(
    `The ${what} that was found could not be confirmed by the check, so it is withheld`,
  );
}

export function equalityCheck(verified: Verified): string {
  return verified === "exact"
    ? "the two sides are proved equal in whole-number arithmetic"
    : "the two sides agree to 24 digits at every test point";
}

/** Roots with no closed form as decimals: the whole value if it is constant, else each such root. */
export function shown(e: Expr): Expr {
  if (!hasNumericRoot(e)) return e;
  note`No closed form was found, so decimals are given; every digit is right`;
  return isConstant(e) ? inDecimals(e) : e;
}

/** A constant in decimals; anything else as it is. */
export function decimalText(e: Expr): string {
  if (e.kind === "number") return e.value.isInteger ? `${e.value}` : rationalToDecimal(e.value, 15);
  return toText((isConstant(e) && attempt(() => inDecimals(e))) || e);
}

/** The decimal form, for an answer that is a constant and not a whole number. */
export function approximation(e: Expr): { approximate?: string } {
  return isConstant(e) && !infinitySign(e) && !rationalOf(e)?.isInteger
    ? { approximate: decimalText(e) }
    : {};
}
