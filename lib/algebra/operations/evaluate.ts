/** The calculator: exact where it can be, and otherwise only digits that are certain. */
import { ReckonerError } from "../../errors.ts";
import { bitLength } from "../../numbers/integers.ts";
import { modulo, powerModulo, PRIMALITY_PROVED_BELOW } from "../../numbers/primes.ts";
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { type Ball, refine } from "../../numerics/ball.ts";
import { attempt, spend, TooLarge } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { rationalToDecimal } from "../../numerics/decimal.ts";
import { isProvedZero } from "../check/identity.ts";
import { agree, type Verified } from "../check/samples.ts";
import { LIMITS } from "../limits.ts";
import { complexNode, toDecimalNode } from "../numeric/decimal.ts";
import { evaluate, literalOf } from "../numeric/evaluate.ts";
import { toPlain, toText } from "../print/text.ts";
import { rationalized } from "../simplify/radicals.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { verbatim } from "../tree/definitions.ts";
import {
  type Call,
  callNode,
  collect,
  contains,
  type Expr,
  I,
  integerOf,
  isCall,
  isZero,
  MINUS_ONE,
  node,
  num,
  rationalOf,
  same,
  some,
  sym,
  symbolsOf,
  ZERO,
} from "../tree/expr.ts";
import { realAndImaginary } from "../tree/functions.ts";
import { toDouble } from "../tree/signs.ts";
import { canonical, rebuild, substituteVerbatim } from "../tree/substitute.ts";
import { TRIG_NAMES } from "../tree/trig_values.ts";
import { credit, note, step } from "../working.ts";
import { requireWholeIn, withGivenValues } from "./inputs.ts";
import {
  equalityCheck,
  failedCheck,
  joinedBy,
  type Outcome,
  type Phrase,
  phraseOf,
  related,
  words,
} from "./outcome.ts";

const MOST_EXTRA_BITS = 16_000;

/** The canonical form. A power inside a remainder is reduced as it is raised, so that 3^(10^20) mod 7 stays small. */
function workedOut(e: Expr): Expr {
  if (e.args.length === 0) return canonical(e);
  const [power, modulus] = e.args;
  if (isCall(e, "Mod") && power.kind === "pow") {
    const [b, n, m] = [...power.args, modulus].map((part) => rationalOf(workedOut(part)));
    if (b?.isInteger && n?.isInteger && m?.isInteger && n.sign > 0 && m.sign > 0) {
      spend(bitLength(n.numerator) * (1 + bitLength(m.numerator) / 500) ** 2);
      return num(powerModulo(modulo(b.numerator, m.numerator), n.numerator, m.numerator));
    }
  }
  const args = e.args.map(workedOut);
  const value = rebuild(e, args);
  const isSign = e.kind === "mul" && e.args.length === 2 && same(e.args[0], MINUS_ONE);
  if (value.kind === "number" && value.key.length < 200 && !isSign && !literalOf(e)) {
    step`${
      e.kind === "call" ? callNode(e.name, args) : node(e.kind as "add" | "mul" | "pow", args)
    } = ${value}`;
  }
  return value;
}

/** The exact form; undefined when that is too long to write but the value itself is not huge. */
function exactForm(given: Expr): Expr | undefined {
  try {
    return workedOut(given);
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
function ofRationalParts(e: Expr, digits: number): Expr | undefined {
  const parts = e.kind === "number"
    ? [e, ZERO]
    : contains(e, I)
    ? attempt(() => realAndImaginary(rationalized(e)), FORM_ALLOWANCE)
    : undefined;
  const [re, im] = parts?.map(rationalOf) ?? [];
  return re && im && complexNode(rationalText(re, digits), rationalText(im, digits));
}

function noteCommonSlips(given: Expr): void {
  for (
    const { args: [u, base], ...part } of collect(given, (part) => part.kind === "call") as Call[]
  ) {
    const n = Math.abs(integerOf(u) ?? 0);
    if (TRIG_NAMES.includes(part.name) && n >= 15 && n % 15 === 0) {
      note`Angles are in radians; write ${u}° for degrees`;
    }
    if (part.name === "log" && !base && /^10+$/.test(`${n}`)) {
      note`log is the natural logarithm; log10 is to base ten`;
    }
    if (
      part.name === "isprime" &&
      (rationalOf(canonical(u))?.numerator ?? 0n) > PRIMALITY_PROVED_BELOW
    ) {
      note`At this size, True means that the number passes the Baillie–PSW test, which no composite is known to pass`;
    }
  }
  const isOddRootOfNegative = ({ kind, args }: Expr): boolean =>
    kind === "pow" && (literalOf(args[1])?.denominator ?? 1n) > 1n &&
    literalOf(args[1])!.denominator % 2n === 1n && toDouble(args[0]) < 0;
  if (some(given, isOddRootOfNegative)) {
    note`A fractional power of a negative number is its principal complex value; cbrt and root give real roots`;
  }
  if (some(given, (part) => part.kind === "pow" && part.args.every(isZero))) {
    note`0^0 is taken as 1`;
  }
}

function digitsOf(e: Expr, digits: number): Expr {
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
  const simpler = !rough || isRound(rough.re) || (!C.isReal(rough) && isRound(rough.im))
    ? attempt(() => simplify(canonical(e)), 10 * FORM_ALLOWANCE) ?? e
    : e;
  if (simpler !== e && !same(simpler, e)) step`Simplify: ${simpler}`;
  const decimals = ofRationalParts(simpler, digits) ??
    refine(
      least,
      least + MOST_EXTRA_BITS,
      () => toDecimalNode(evaluate(simpler, new Map()), digits),
    );
  if (decimals) return decimals;
  throw new ReckonerError(
    "The value cannot be told from zero, a pole or a jump at 2,000 digits, and cannot be proved to be one",
  );
}

/** Whether the digits shown are within one in the last place of the value of the tree as typed. */
function confirms(given: Expr, decimals: Expr, digits: number): boolean {
  const text = toText(decimals);
  const isOutOfRange = /e[-+]\d{5}/.test(text);
  const scaled = (e: Expr): Expr =>
    e.kind === "number" && e.decimal?.includes("e")
      ? verbatim.mul(
        num(Rational.fromDecimal(e.decimal.split("e")[0])),
        verbatim.pow(num(10), num(BigInt(e.decimal.split("e")[1]))),
      )
      : e.kind === "add" || e.kind === "mul"
      ? node(e.kind, e.args.map(scaled))
      : e;
  const bits = Math.floor((digits - 1) * 3.32) - 3;
  return agree(
    () => evaluate(given, new Map()),
    () => evaluate(isOutOfRange ? scaled(decimals) : decimals, new Map()),
    bits,
    bits + 128,
  ) === true;
}

export function runEvaluate(
  { expression, values = {}, digits = 15 }: {
    expression: string;
    values?: Record<string, string>;
    digits?: number;
  },
): Outcome {
  requireWholeIn("digits", digits, 1, LIMITS.shownDigits);
  const { typed, filled, pairs } = withGivenValues(expression, values);
  if (contains(filled, sym("i"))) note`Read i as the imaginary unit`;
  const given = substituteVerbatim(filled, new Map([["i", I]]));
  const missing = symbolsOf(given).map(({ name }) => name);
  if (missing.length) {
    throw new ReckonerError(
      `No value is given for ${missing.join(", ")}: pass values such as {"${
        missing[0]
      }": 3}, or use simplify`,
    );
  }
  const exact = exactForm(given);
  noteCommonSlips(given);
  if (exact && toPlain(exact) !== toPlain(given) && exact.size < 200 && exact.key.length < 2000) {
    step`Exactly, this is ${exact}`;
  }
  const decimals = (exact && ofRationalParts(exact, digits)) ?? digitsOf(exact ?? given, digits);
  const isExact = exact !== undefined && attempt(() => same(canonical(decimals), exact)) === true;
  const verified = isExact
    ? checkWhole(given, exact)
    : confirms(given, decimals, digits)
    ? "numeric"
    : undefined;
  if (!verified) throw failedCheck("value");
  if (!isExact) step`To ${digits} significant digits: ${decimals}`;
  credit(isExact ? "exact arithmetic" : "ball arithmetic");
  const result = isCall(given, "isprime") ? isZero(decimals) ? "False" : "True" : toText(decimals);
  const answer = (): Phrase =>
    related(
      phraseOf(typed),
      isExact ? "=" : "≈",
      isCall(given, "isprime") ? words(result) : phraseOf(decimals),
    );
  return {
    result,
    verified,
    statement: () => joinedBy(" when ", [answer(), ...pairs.length ? [joinedBy(", ", pairs)] : []]),
    check: verified === "exact"
      ? equalityCheck(verified)
      : "the expression as typed, worked out with error bounds, gives the same digits",
  };
}

/** Checks every digit of an exact value. */
function checkWhole(given: Expr, exact: Expr): Verified | undefined {
  if (isProvedZero(verbatim.sub(given, exact))) return "exact";
  const bits = 4 * exact.key.length + 60;
  return agree(() => evaluate(given, new Map()), () => evaluate(exact, new Map()), bits, bits + 128)
    ? "numeric"
    : undefined;
}
