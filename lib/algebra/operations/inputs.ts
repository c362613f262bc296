/** Reading the arguments that several operations share. */
import { inArgument, ReckonerError } from "../../errors.ts";
import { Rational } from "../../numbers/rational.ts";
import { attempt, TooLarge } from "../../numerics/budget.ts";
import { LIMITS } from "../limits.ts";
import * as R from "../../numerics/ball.ts";
import { literalOf } from "../numeric/evaluate.ts";
import { factorPoly } from "../polynomial/factor.ts";
import { asLinear, asQuotient } from "../polynomial/forms.ts";
import { FORM_ALLOWANCE } from "../simplify/rational_forms.ts";
import { oddIndexOf, withRealOddRoots } from "../syntax/calls.ts";
import { readExpression, readName, type ReadOptions } from "../syntax/read.ts";
import { div, neg } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import {
  callNode,
  collect,
  contains,
  distinct,
  type Expr,
  I,
  isCall,
  isConstant,
  isExp,
  num,
  type Sym,
  sym,
  symbolsOf,
} from "../tree/expr.ts";
import { approximate, isNonnegative, signOf } from "../tree/signs.ts";
import {
  canonical,
  markPositive,
  rewriteVerbatim,
  substituteVerbatim,
} from "../tree/substitute.ts";
import { note, step } from "../working.ts";
import { equated, type Phrase } from "./outcome.ts";

export function declaredBy(variable: string | undefined): ReadOptions {
  return { declared: variable === undefined ? [] : [readName(variable)] };
}

/** The variable that was named, or else the only symbol there is. */
export function variableOf(variable: string | undefined, ...expressions: Expr[]): Sym {
  const names = symbolsOf(...expressions).map(({ name }) => name);
  if (variable === undefined) {
    if (names.length <= 1) return sym(names[0] ?? "x");
    throw new ReckonerError(`Name the variable: the expression has ${names.join(", ")}`);
  }
  const name = readName(variable);
  if (names.includes(name)) return sym(name);
  const alike = names.find((other) =>
    other.toLowerCase() === name.toLowerCase() || `d${other}` === name ||
    other.replace("_", "") === name.replace("_", "")
  );
  if (alike) {
    throw new ReckonerError(
      `The variable is ${name}, but the expression has ${alike}: spell them alike`,
    );
  }
  if (names.length) {
    note`${name} does not appear, so ${names.join(", ")} ${
      names.length > 1 ? "are" : "is"
    } taken as constant`;
  }
  return sym(name);
}

const DEFINITION = /^\s{0,9}([A-Za-z])\s?(?:\(\s?([A-Za-z])\s?\))?\s{0,9}=(?!\s*$)/;

/** `text` with spaces in place of its first characters, which keeps the positions in errors right. */
export function blanked(text: string, count: number): string {
  return " ".repeat(count) + text.slice(count);
}

/** An expression and its variable, for calculus. It may be given a name, as in `y = …` or `f(x) = …`. */
export function readFunction(expression: string, variable: string | undefined): [Expr, Sym] {
  const [head = "", name, argument] = DEFINITION.exec(expression) ?? [];
  const given = readExpression(blanked(expression, head.length), declaredBy(variable ?? argument));
  const x = variableOf(variable ?? argument, given);
  if (name && (name === x.name || contains(given, sym(name)))) {
    throw new ReckonerError(
      `"${head.trim()}" makes this an equation in ${name}: send one expression`,
    );
  }
  return [given, x];
}

export function noteImaginaryLookalike(...expressions: Expr[]): void {
  if (expressions.some((e) => contains(e, sym("i")))) {
    note`Read i as a real symbol; write I for the imaginary unit`;
  }
}

/** The expression with the values put in verbatim. */
export function withGivenValues(
  expression: string,
  values: Record<string, string>,
): { typed: Expr; filled: Expr; pairs: Phrase[] } {
  const entries = Object.entries(values).map(([name, value]) => [readName(name), value]);
  const declared = entries.map(([name]) => name);
  if (new Set(declared).size < declared.length) {
    throw new ReckonerError("A symbol is given two values");
  }
  if (entries.reduce((total, [, value]) => total + value.length, 0) > LIMITS.inputCharacters) {
    throw new TooLarge(`The values have more than ${LIMITS.inputCharacters} characters in all`);
  }
  const typed = readExpression(expression, { declared });
  const read = new Map(
    entries.map(([name, value]) => [
      name,
      inArgument(`the value of ${name}`, () => readExpression(value)),
    ]),
  );
  const present = symbolsOf(typed).map(({ name }) => name);
  const unused = declared.filter((name) => !present.includes(name));
  if (unused.length) note`The expression has no ${unused.join(" or ")}, so that value is not used`;
  const filled = withRealOddRoots(substituteVerbatim(typed, read));
  if (read.size > unused.length) step`Put in the values: ${filled}`;
  return { typed, filled, pairs: [...read].map(([name, value]) => equated(sym(name), value)) };
}

/** `e` in canonical form with every symbol but `x` taken as positive. */
export function withPositiveParameters(e: Expr, x: Sym): Expr {
  return markPositive(canonical(e), ({ name }) => name !== x.name);
}

/** The irreducible factors of every divisor in `e`. */
export function divisorFactors(e: Expr): Expr[] {
  const divisors = collect(
    e,
    (part) => part.kind === "pow" && !isExp(part) && literalOf(part.args[1])?.sign === -1,
  );
  return distinct(divisors.flatMap(({ args: [base] }) =>
    isConstant(base) ? [] : attempt(() => {
      const [ring, { top }] = asQuotient(canonical(base));
      return factorPoly(top).factors.map(([factor]) => ring.toExpr(factor))
        .map((factor) =>
          isCall(factor, "Abs") || (factor.kind === "pow" && !isConstant(factor.args[0]))
            ? factor.args[0]
            : factor
        );
    }, FORM_ALLOWANCE) ?? []
  )).filter((factor) =>
    !signOf(factor) && !isConstant(factor) && !isCall(factor, "factorial", "gamma", "sec", "csc")
  );
}

/** Notes that none of these may be zero, as `x ≠ 2` where that is what it comes to. */
export function noteNonzero(factors: Expr[]): void {
  for (const factor of factors.slice(0, 8)) {
    const [x, other] = symbolsOf(factor);
    const [slope, offset] = (x && !other && asLinear(factor, x)) || [];
    if (slope && offset) note`${x} ≠ ${div(neg(offset), slope)}`;
    else note`${factor} ≠ 0`;
  }
  if (factors.length > 8) note`No other divisor may be zero either`;
}

export function requireWholeIn(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new ReckonerError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}

/** u^exponent by the real odd root. */
export function realPower(u: Expr, exponent: Rational): Expr {
  const size = verbatim.pow(callNode("Abs", [u]), num(exponent));
  return exponent.numerator % 2n ? verbatim.mul(callNode("sign", [u]), size) : size;
}

/** `e` with each `cbrt`, or other odd `root`, of something in `x` taken as the real root. */
export function withRealRootsOf(x: Sym, e: Expr): Expr {
  return rewriteVerbatim(e, (part) => {
    const index = contains(part, x) && oddIndexOf(part);
    return index ? realPower(part.args[0], Rational.of(1, index)) : undefined;
  });
}

/** For the operations that take `cbrt(x)` as the power x^(1/3). */
export function notePrincipalRoots(given: Expr): void {
  for (
    const root of collect(given, (part) => !!oddIndexOf(part) && !isConstant(part)).slice(0, 3)
  ) {
    if (isNonnegative(canonical(root.args[0]))) continue;
    note`Took ${root} as a principal power, which is the real root where ${root.args[0]} ≥ 0`;
  }
}

export function noteIfComplex(given: Expr, value: Expr): void {
  const number = isConstant(value) && !contains(given, I) ? approximate(value) : undefined;
  if (number && !R.mayBeZero(number.im)) {
    note`The expression is not real here, so principal complex values are used; cbrt and root give real odd roots`;
  }
}
