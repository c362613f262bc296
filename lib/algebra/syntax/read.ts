/** The ways in from text. Each gives a verbatim tree and records a note for a doubtful reading. */
import { ReckonerError } from "../../errors.ts";
import { attempt, TooLarge } from "../../numerics/budget.ts";
import { LIMITS } from "../limits.ts";
import { contains, type Expr, INFINITY, infinitySign, isCall, some, ZERO } from "../tree/expr.ts";
import { note } from "../working.ts";
import { withRealOddRoots } from "./calls.ts";
import { Parser } from "./parser.ts";
import { splitRunTogether } from "./run_together.ts";
import { syntaxError, tokenize } from "./tokens.ts";

export interface ReadOptions {
  /** Names that the caller gave as variables or values: each is one symbol, whatever else it spells. */
  declared?: readonly string[];
  /** Reads `0.1(6)` as a repeating decimal. */
  decimalsRepeat?: boolean;
}

/** `left = right`, where a bare expression has zero on the right. */
export interface Equation {
  left: Expr;
  right: Expr;
}

const REMAINDER = /\s*\+\s*O\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\s*$/;

/** `d/dx` or `dy/dx`, which would otherwise cancel as a fraction. */
export const DERIVATIVE_OPERATOR =
  /(?:\b|(?=[∂\\]))(?:[d∂][A-Za-z]? ?\/ ?[d∂]|\\frac\{d[A-Za-z]?\}\{d)([A-Za-z])\b\}?/;

function readSides(text: string, options: ReadOptions): Expr[] {
  if (text.length > LIMITS.inputCharacters) {
    throw new TooLarge(
      `The input has ${text.length} characters; the limit is ${LIMITS.inputCharacters}`,
    );
  }
  const remainder = text.includes("O(") ? REMAINDER.exec(text) : null;
  if (remainder) note`Left out the remainder term ${remainder[0].replace("+", "").trim()}`;
  const operator = DERIVATIVE_OPERATOR.exec(text);
  if (operator) {
    throw syntaxError(
      `Unexpected "${operator[0]}"`,
      operator.index + 1,
      "give the derivative tool the expression alone; differential equations are not supported",
    );
  }
  const declared = new Set(options.declared);
  const tokens = tokenize(text.slice(0, remainder?.index), options.decimalsRepeat);
  let sides = new Parser(splitRunTogether(tokens, declared), declared).sides();
  if (sides.length === 1 && isCall(sides[0], "Eq")) sides = [...sides[0].args];
  if (sides.some((side) => some(side, (part) => isCall(part, "Eq", "Lambda")))) {
    throw new ReckonerError(
      "Eq(…) can only be a whole equation, and Lambda(…) only part of a RootSum",
    );
  }
  return sides;
}

function asValue(e: Expr): Expr {
  if (!contains(e, INFINITY)) return withRealOddRoots(e);
  throw new ReckonerError(
    "oo is not a number: it can only be a whole bound of an integral, or the point of a limit or series",
  );
}

function only([e, ...others]: Expr[]): Expr {
  if (others.length === 0) return e;
  throw new ReckonerError(
    'Expected an expression but found "=": send one side, or use solve for an equation',
  );
}

export function readExpression(text: string, options: ReadOptions = {}): Expr {
  return asValue(only(readSides(text, options)));
}

/** One expression, or both sides of an equation. Either may hold `oo`. */
export function readStatement(text: string, options: ReadOptions = {}): Expr[] {
  return readSides(text, options);
}

export function readEquation(text: string, options: ReadOptions = {}): Equation {
  if (text.trimEnd().endsWith("=")) {
    throw syntaxError("Nothing follows the equals sign", text.trimEnd().length, "write x^2 = 4");
  }
  const [left, right = ZERO] = readSides(text, options).map(asValue);
  return { left, right };
}

/** An expression, `oo` or `-oo`. */
export function readPoint(text: string, options: ReadOptions = {}): Expr {
  const e = only(readSides(text, options));
  return infinitySign(e) ? e : asValue(e);
}

/** The name of one symbol, however it is spelled: `θ`, `\theta` and `theta` are the same. */
export function readName(text: string): string {
  const tokens = text.length > 100 ? [] : attempt(() => tokenize(text)) ?? [];
  if (tokens.length === 2 && tokens[0].kind === "name") return tokens[0].text;
  throw new ReckonerError(
    `"${text.slice(0, 100)}" is not a variable: give one name, such as x or theta`,
  );
}
