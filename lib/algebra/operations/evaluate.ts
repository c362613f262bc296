/** The calculator: exact where it can be, and otherwise only digits that are certain. */
import { ReckonerError } from "../../errors.ts";
import { bitLength } from "../../numbers/integers.ts";
import { modulo, powerModulo } from "../../numbers/primes.ts";
import type { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { type Ball, refine } from "../../numerics/ball.ts";
import { attempt, spend, TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { rationalToDecimal } from "../../numerics/decimal.ts";
import { canonical, rebuild } from "../canonical/substitute.ts";
import { checkDigits, checkExactValue, MOST_EXTRA_BITS } from "../check/digits.ts";
import type { Context } from "../context.ts";
import { complexNode, toDecimalNode } from "../expression/decimal.ts";
import { evaluate } from "../expression/evaluate.ts";
import {
  hasNumericRoot,
  isCall,
  isOne,
  isZero,
  literalOf,
  rationalOf,
  same,
} from "../expression/inspect.ts";
import {
  type Expr,
  I,
  logic,
  MINUS_ONE,
  num,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import {
  collect,
  contains,
  mentions,
  rewriteVerbatim,
  some,
  substituteVerbatim,
  symbolsOf,
  withArgs,
} from "../expression/walk.ts";
import { realAndImaginary } from "../functions/parts.ts";
import { FORM_ALLOWANCE, LIMITS } from "../limits.ts";
import { toPlain, toText } from "../print/text.ts";
import { rationalized } from "../simplify/radicals.ts";
import { simplify } from "../simplify/simplify.ts";
import { accepted, type Answer, equalityEvidence, failedCheck } from "./answer.ts";
import { phraseOf, related } from "./phrases.ts";
import { noteCommonSlips } from "./slips.ts";
import { requireValue } from "./variables.ts";

export interface EvaluateArguments {
  expression: string;
  values?: Record<string, string>;
  digits?: number;
  unit?: string;
}

export function requireValues(given: Typed): void {
  const missing = symbolsOf(given).map(({ name }) => name);
  if (missing.length === 0) return;
  const advice = missing.includes("I")
    ? '; for the imaginary unit, set assume to "I imaginary"'
    : missing.includes("E")
    ? `; for Euler's number, write e`
    : "";
  throw new ReckonerError(
    `No value is given for ${missing.join(", ")}: pass values such as {"${
      missing[0]
    }": 3}, or use simplify${advice}`,
  );
}

/** The two sides of a subtraction. */
function sidesOf({ kind, args: [left, minus, more] }: Typed): [Typed, Typed] | undefined {
  const isDifference = kind === "add" && !more && minus.kind === "mul" &&
    minus.args.length === 2 && same(minus.args[0], MINUS_ONE);
  return isDifference ? [left, minus.args[1]] : undefined;
}

/**
 * A chance near 1 comes as `1 - tail`. This takes the ones out of `1 - chance` and
 * `chance - chance`, where no precision within reach might show the digits of the tails.
 */
function withoutComplements(e: Typed): Typed {
  const tailOf = (chance: Typed): Typed | undefined => {
    const [one, tail] = sidesOf(chance) ?? [];
    return isOne(chance) ? ZERO : one && isOne(one) ? tail : undefined;
  };
  return rewriteVerbatim<"typed">(e, (part) => {
    const [left, right] = sidesOf(part)?.map(tailOf) ?? [];
    return left && right && verbatim.sub(right, left);
  });
}

/** A tree whose operations have been carried out, ready to evaluate. Refuses if a symbol is left. */
export function asConstant(context: Context, filled: Typed): Typed {
  if (mentions(filled, sym("i"))) context.note`Read i as the imaginary unit`;
  const given = substituteVerbatim(requireValue(filled), new Map([["i", I]]));
  requireValues(given);
  return hasNumericRoot(given) ? withoutComplements(given) : given;
}

/** The canonical form. A power inside a remainder is reduced as it is raised, so that 3^(10^20) mod 7 stays small. */
function workedOut(context: Context, e: Tree): Expr {
  if (e.args.length === 0 || e.kind === "piecewise" || e.kind === "binder") return canonical(e);
  const [power, modulus] = e.args;
  if (isCall(e, "Mod") && power.kind === "pow") {
    const [b, n, m] = [...power.args, modulus].map((part) => rationalOf(workedOut(context, part)));
    if (b?.isInteger && n?.isInteger && m?.isInteger && n.sign > 0 && m.sign > 0) {
      spend(bitLength(n.numerator) * (1 + bitLength(m.numerator) / 500) ** 2);
      return num(powerModulo(modulo(b.numerator, m.numerator), n.numerator, m.numerator));
    }
  }
  const args = e.args.map((arg) => workedOut(context, arg));
  const value = rebuild(e, args);
  const isSign = e.kind === "mul" && e.args.length === 2 && same(e.args[0], MINUS_ONE);
  if (value.kind === "number" && value.key.length < 200 && !isSign && !literalOf(e)) {
    context.step`${withArgs(e, args)} = ${value}`;
  }
  return value;
}

/** The exact form; undefined when that is too long to write but the value itself is not huge. */
function exactForm(context: Context, given: Typed): Expr | undefined {
  try {
    return workedOut(context, given);
  } catch (error) {
    const value = error instanceof TooLarge
      ? attempt(() => refine(128, 1024, () => evaluate(given, new Map())))
      : undefined;
    const isWhole = !some(
      given,
      (part) => literalOf(part)?.isInteger === false || part.kind === "constant",
    );
    if (!value || (isWhole && C.upper(value) * Math.log10(2) > LIMITS.integerDigits)) throw error;
  }
}

function rationalText(value: Rational, digits: number): string {
  return value.isInteger ? `${value}` : rationalToDecimal(value, digits);
}

/** The digits of a rational number, or of a complex one with rational parts. */
function ofRationalParts(e: Expr, digits: number): Tree | undefined {
  const parts = e.kind === "number"
    ? [e, ZERO]
    : contains(e, I)
    ? attempt(() => realAndImaginary(rationalized(e)), FORM_ALLOWANCE)
    : undefined;
  const [re, im] = parts?.map(rationalOf) ?? [];
  return re && im && complexNode(rationalText(re, digits), rationalText(im, digits));
}

/** A value of which this many digits are settled is neither a zero nor a jump in disguise. */
const FEW_DIGITS = 5;

function digitsOf(context: Context, e: Tree, digits: number): Tree {
  const least = Math.ceil(digits * 3.33) + 64;
  const rough = attempt(() => R.withPrecision(least, () => evaluate(e, new Map())));
  const isRound = (part: Ball): boolean =>
    part.size > least ||
    R.mayBeZero(
      R.sub(
        R.mul(part, R.ball(10n ** 6n)),
        R.ball(R.nearestInteger(R.mul(part, R.ball(10n ** 6n)))),
      ),
    );
  const mayBeRational = !rough || isRound(rough.re) || (!C.isReal(rough) && isRound(rough.im));
  const simpler = mayBeRational
    ? attempt(() => simplify(canonical(e)), 10 * FORM_ALLOWANCE)
    : undefined;
  if (simpler && !same(simpler, e)) context.step`Simplify: ${simpler}`;
  const decimals = (simpler && ofRationalParts(simpler, digits)) ??
    refine(
      least,
      least + MOST_EXTRA_BITS,
      () => toDecimalNode(evaluate(simpler ?? e, new Map()), digits),
    );
  if (decimals) return decimals;
  if (rough && toDecimalNode(rough, FEW_DIGITS)) {
    throw new ReckonerError(`Not all ${digits} digits of the value can be settled: ask for fewer`);
  }
  throw new ReckonerError(
    "The value cannot be told from zero, a pole or a jump at 2,000 digits, and cannot be proved to be one",
  );
}

/** The value of one constant expression. */
export function evaluated(context: Context, given: Typed, digits: number): Answer {
  const unknown = collect(
    given,
    (part) => part.kind === "applied" || (part.kind === "binder" && part.operator === "Integral"),
  );
  if (unknown.length > 0) {
    throw new ReckonerError(`${toText(unknown[0])} has no value that can be worked out`);
  }
  const exact = exactForm(context, given);
  noteCommonSlips(context, given);
  const isShort = exact && exact.size < 200 && exact.key.length < 2000 && !hasNumericRoot(exact);
  if (isShort && toPlain(exact) !== toPlain(given)) {
    context.step`Exactly, this is ${exact}`;
  }
  const decimals = (exact && ofRationalParts(exact, digits)) ??
    digitsOf(context, exact ?? given, digits);
  const isExact = exact !== undefined && attempt(() => same(canonical(decimals), exact)) === true;
  const verified = accepted(
    context,
    isExact ? checkExactValue(given, exact) : checkDigits(given, decimals, digits),
  );
  if (!verified) throw failedCheck("value");
  if (!isExact) context.step`To ${digits} significant digits: ${decimals}`;
  context.credit(isExact ? "exact arithmetic" : "ball arithmetic");
  const truth = isCall(given, "isprime") ? logic(isZero(decimals) ? "or" : "and", []) : undefined;
  return {
    value: truth ?? decimals,
    verified,
    statement: () => related(phraseOf(given), isExact ? "=" : "≈", phraseOf(truth ?? decimals)),
    evidence: verified === "exact"
      ? equalityEvidence(verified)
      : "the expression as typed gives the same digits, with error bounds and again in interval arithmetic",
  };
}
