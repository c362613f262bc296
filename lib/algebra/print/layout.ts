/** Trees as two-dimensional notation, for LaTeX and MathML. */
import * as N from "../../export/notation.ts";
import type { Fence, Notation } from "../../export/notation.ts";
import { spend } from "../../numerics/budget.ts";
import { inDecimals } from "../numeric/decimal.ts";
import { literalOf } from "../numeric/evaluate.ts";
import {
  callNode,
  type Expr,
  isExp,
  isRadical,
  nameOf,
  type Num,
  num,
  rationalOf,
} from "../tree/expr.ts";
import { asShownFraction, orderedTerms } from "./order.ts";

const FENCED: Record<string, Fence> = { Abs: "||", floor: "⌊⌋", ceiling: "⌈⌉" };
const SHOWN_NAMES: Record<string, string> = { Min: "min", Max: "max", Mod: "mod" };

function isNegative(e: Expr): boolean {
  return (e.kind === "mul" || e.kind === "number") && asShownFraction(e).isNegative;
}

/** `e` in brackets if it is a sum or has a sign, so that it can stand as a factor. */
export function layOutOperand(e: Expr): Notation {
  return e.kind === "add" || isNegative(e) ? N.fenced(layOut(e)) : layOut(e);
}

function layOutBase(e: Expr): Notation {
  const isAtom = e.kind === "symbol" || (e.kind === "constant" && e.name !== "root") ||
    (e.kind === "number" && /^[\d.]+$/.test(e.decimal ?? `${e.value}`)) || nameOf(e) in FENCED;
  return isAtom ? layOut(e) : N.fenced(layOut(e));
}

/** Whether `e` set beside a factor would read as more digits, or as a mixed number. */
function startsWithNumber(e: Expr): boolean {
  if (e.kind === "mul") return true;
  return e.kind === "number" || (e.kind === "pow" && !isRadical(e) && e.args[0].kind === "number");
}

function layOutFactors(factors: Expr[]): Notation {
  if (factors.length === 0) return N.number(1);
  return N.row(
    ...factors.flatMap((factor, i) =>
      i > 0 && startsWithNumber(factor)
        ? [N.operator("·"), layOutOperand(factor)]
        : [layOutOperand(factor)]
    ),
  );
}

function layOutMagnitude(e: Expr): Notation {
  const { top, bottom } = asShownFraction(e);
  const side = (factors: Expr[]): Notation =>
    factors.length === 1 ? layOut(factors[0]) : layOutFactors(factors);
  return bottom.length ? N.fraction(side(top), side(bottom)) : layOutFactors(top);
}

function applied(head: Notation, args: readonly Expr[]): Notation {
  return { kind: "apply", head, argument: N.fenced(N.commaSeparated(args.map(layOut))) };
}

function layOutCall(name: string, args: readonly Expr[]): Notation {
  const [first, second, third] = args;
  if (name in FENCED) return N.fenced(layOut(first), FENCED[name]);
  if (name === "exp") return N.power(N.symbol("e"), layOut(first));
  if (name === "factorial") return N.tight(layOutBase(first), N.operator("!"));
  if (name === "binomial") return { kind: "binomial", top: layOut(first), bottom: layOut(second) };
  if (name === "radians") return N.power(layOutBase(first), N.operator("∘"));
  if (name === "gamma" || name === "zeta") {
    return applied(N.symbol(name === "gamma" ? "Gamma" : name), args);
  }
  if (name === "sqrt" || name === "cbrt" || name === "root") {
    const index = name === "cbrt" ? num(3) : second;
    return { kind: "root", radicand: layOut(first), index: index && layOut(index) };
  }
  const radix = name === "log"
    ? second
    : /^log\d/.test(name)
    ? num(Number(name.slice(3)))
    : undefined;
  if (radix) {
    return applied({ kind: "scripts", base: N.functionName("log"), sub: layOut(radix) }, [first]);
  }
  if (name === "RootSum") {
    return applied(N.functionName(name), [first, callNode("Lambda", [second, third])]);
  }
  return applied(N.functionName(SHOWN_NAMES[name] ?? name), args);
}

function layOutPower(e: Expr): Notation {
  const [base, exponent] = e.args;
  if (asShownFraction(e).bottom.length) return layOutMagnitude(e);
  const value = rationalOf(exponent);
  if (value?.numerator === 1n && !value.isInteger && !isExp(e) && !(exponent as Num).decimal) {
    return value.denominator === 2n
      ? layOutCall("sqrt", [base])
      : layOutCall("root", [base, num(value.denominator)]);
  }
  const shown = layOut(base);
  if (
    shown.kind === "apply" && shown.head.kind === "function" && value?.isInteger && value.sign > 0
  ) {
    return { ...shown, head: N.power(shown.head, layOut(exponent)) };
  }
  return N.power(layOutBase(base), layOut(exponent));
}

export function layOut(e: Expr): Notation {
  spend();
  if (isNegative(e)) {
    return (literalOf(e)?.isInteger ? N.tight : N.row)(
      N.operator("−"),
      layOutMagnitude(e),
    );
  }
  switch (e.kind) {
    case "number":
      if (e.decimal) return N.number(e.decimal.toLowerCase());
      return e.value.isInteger ? N.number(e.value.numerator) : layOutMagnitude(e);
    case "symbol":
      return N.symbol(e.name);
    case "constant":
      if (e.name === "root") return layOutOperand(inDecimals(e));
      return e.name === "oo"
        ? N.operator("∞")
        : N.symbol({ pi: "pi", E: "e", I: "i", EulerGamma: "gamma" }[e.name]);
    case "add":
      return N.row(
        ...orderedTerms(e).flatMap((term, i) => {
          if (i === 0) return [layOut(term)];
          return isNegative(term)
            ? [N.operator("−"), layOutMagnitude(term)]
            : [N.operator("+"), layOutOperand(term)];
        }),
      );
    case "mul":
      return layOutMagnitude(e);
    case "pow":
      return layOutPower(e);
    case "call":
      return layOutCall(e.name, e.args);
  }
}
