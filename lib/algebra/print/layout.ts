/** Trees as two-dimensional notation, for LaTeX and MathML. */
import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { spend } from "../../numerics/budget.ts";
import { inDecimals } from "../expression/decimal.ts";
import { recordOf, type Typesetter } from "../expression/function_record.ts";
import {
  isExp,
  isRadical,
  isScalar,
  literalOf,
  piecesOfCases,
  rationalOf,
} from "../expression/inspect.ts";
import {
  type Applied,
  type List,
  type Logic,
  type Nested,
  nested,
  num,
  relation,
  sym,
  type Tree,
} from "../expression/tree.ts";
import { asShownFraction, isChain, orderedTerms } from "./order.ts";

function isNegative(e: Tree): boolean {
  return (e.kind === "mul" || e.kind === "number") && asShownFraction(e).isNegative;
}

/** `e` in brackets if it is a sum or has a sign, so that it can stand as a factor. */
export function layOutOperand(e: Tree): Notation {
  return e.kind === "add" || e.kind === "quantity" || isNegative(e)
    ? N.fenced(layOut(e))
    : layOut(e);
}

function layOutBase(e: Tree): Notation {
  const isAtom = e.kind === "symbol" || (e.kind === "constant" && e.name !== "root") ||
    (e.kind === "number" && /^[\d.]+$/.test(e.decimal ?? `${e.value}`)) || e.kind === "list" ||
    (e.kind === "call" && layOut(e).kind === "fenced");
  return isAtom ? layOut(e) : N.fenced(layOut(e));
}

/** Whether `e` set beside a factor would read as more digits, or as a mixed number. */
function startsWithNumber(e: Tree): boolean {
  if (e.kind === "mul") return true;
  return e.kind === "number" || (e.kind === "pow" && !isRadical(e) && e.args[0].kind === "number");
}

function layOutFactors(factors: Tree[]): Notation {
  if (factors.length === 0) return N.number(1);
  return N.row(
    ...factors.flatMap((factor, i) =>
      i > 0 && startsWithNumber(factor)
        ? [N.operator("·"), layOutOperand(factor)]
        : [layOutOperand(factor)]
    ),
  );
}

function layOutMagnitude(e: Tree): Notation {
  const { top, bottom } = asShownFraction(e);
  const side = (factors: Tree[]): Notation =>
    factors.length === 1 ? layOut(factors[0]) : layOutFactors(factors);
  return bottom.length ? N.fraction(side(top), side(bottom)) : layOutFactors(top);
}

function withArguments(head: Notation, args: readonly Tree[]): Notation {
  return { kind: "apply", head, argument: N.fenced(N.commaSeparated(args.map(layOut))) };
}

const TYPESETTER: Typesetter = { whole: layOut, base: layOutBase, applied: withArguments };

function layOutCall(name: string, args: readonly Tree[]): Notation {
  return recordOf(name).layOut?.(args, TYPESETTER) ?? withArguments(N.functionName(name), args);
}

/** Past this order a derivative is written with a number, not with primes. */
const MOST_PRIMES = 3;

function layOutApplied({ name, args, orders }: Applied): Notation {
  const head = N.symbol(name);
  if (!orders.some(Boolean)) return withArguments(head, args);
  const mark = orders.length === 1 && orders[0] <= MOST_PRIMES
    ? N.tight(...Array.from({ length: orders[0] }, () => N.operator("′")))
    : N.fenced(N.commaSeparated(orders.map(N.number)));
  return withArguments(N.power(head, mark), args);
}

export function layOutIntegral(body: Tree, x: Tree, bounds: readonly Tree[] = []): Notation {
  const [sub, sup] = bounds.map(layOut);
  const sign: Notation = { kind: "scripts", base: N.operator("∫"), sub, sup };
  return N.row(sign, layOutOperand(body), N.text(" "), N.tight(N.symbol("d"), layOut(x)));
}

/** `side` is 1 from above and -1 from below. */
export function layOutLimit(body: Tree, x: Tree, target: Tree, side?: number): Notation {
  const base = side && target.size > 1 ? N.fenced(layOut(target)) : layOut(target);
  const place = side ? N.power(base, N.operator(side > 0 ? "+" : "−")) : base;
  const sub = N.row(layOut(x), N.operator("→"), place);
  return N.row({ kind: "scripts", base: N.functionName("lim"), sub }, layOutOperand(body));
}

function layOutOperation({ name, args, options }: Nested): Notation {
  const [body, range, ...more] = args;
  const [x, ...bounds] = range?.kind === "list" && more.length === 0 ? range.args : args.slice(1);
  const isRanged = x?.kind === "symbol" && bounds.length === 2 && bounds.every(isScalar);
  if (name === "integrate" && (isRanged || (x?.kind === "symbol" && bounds.length === 0))) {
    return layOutIntegral(body, x, bounds);
  }
  if ((name === "Sum" || name === "Product") && isRanged) {
    const base = N.operator(name === "Sum" ? "∑" : "∏");
    const sub = layOut(relation("=", x, bounds[0]));
    return N.row({ kind: "scripts", base, sub, sup: layOut(bounds[1]) }, layOutOperand(body));
  }
  if (name === "limit" && args.length === 3) {
    const side = options.dir ?? options.word;
    return layOutLimit(body, range, more[0], side === "+" ? 1 : side === "-" ? -1 : undefined);
  }
  if (name === "diff" && args.length === 2 && range.kind === "symbol") {
    const operator = N.fraction(N.symbol("d"), N.tight(N.symbol("d"), layOut(range)));
    return N.tight(operator, N.fenced(layOut(body)));
  }
  return withArguments(N.functionName(name), args);
}

function layOutLogic(e: Logic): Notation {
  const [first, second] = e.args;
  if (!first) return N.text(e.operator === "and" ? "True" : "False");
  if (isChain(e) && second.kind === "relation") {
    return N.row(layOut(first), N.operator(second.operator), layOut(second.args[1]));
  }
  return N.row(...e.args.flatMap((part, i) => {
    const isLoose = part.kind === "logic" && part.operator === "or";
    const shown = isLoose ? N.fenced(layOut(part)) : layOut(part);
    return i > 0 ? [N.text(` ${e.operator} `), shown] : [shown];
  }));
}

function layOutList({ shape, args, names }: List): Notation {
  switch (shape) {
    case "list":
    case "tuple":
      return N.fenced(N.commaSeparated(args.map(layOut)), shape === "list" ? "[]" : "()");
    case "matrix":
      return { kind: "table", style: "matrix", rows: args.map((row) => row.args.map(layOut)) };
    case "record":
      return N.commaSeparated(
        args.map((arg, i) => layOut(relation("=", sym(`${names?.[i]}`), arg))),
      );
  }
}

function layOutPower(e: Tree): Notation {
  const [base, exponent] = e.args;
  if (asShownFraction(e).bottom.length) return layOutMagnitude(e);
  const value = rationalOf(exponent);
  const isDecimal = exponent.kind === "number" && !!exponent.decimal;
  if (value?.numerator === 1n && !value.isInteger && !isExp(e) && !isDecimal) {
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

export function layOut(e: Tree): Notation {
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
    case "applied":
      return layOutApplied(e);
    case "binder":
      return e.operator === "Integral"
        ? layOutIntegral(e.args[0], e.variable, e.args.slice(1))
        : withArguments(N.functionName(e.operator), [
          e.args[1],
          nested("Lambda", [e.variable, e.args[0]]),
        ]);
    case "piecewise": {
      const rows = piecesOfCases(e).map(({ value, condition }) => [
        layOut(value),
        condition ? layOut(condition) : N.text("otherwise"),
      ]);
      return { kind: "table", style: "cases", rows };
    }
    case "relation": {
      const [left, right, modulus] = e.args.map(layOut);
      const tail = modulus ? [N.fenced(N.row(N.text("mod "), modulus))] : [];
      return N.row(left, N.operator(e.operator), right, ...tail);
    }
    case "logic":
      return layOutLogic(e);
    case "list":
      return layOutList(e);
    case "operation":
      return layOutOperation(e);
    case "quantity":
      return N.row(
        (e.args[0].kind === "add" ? layOutOperand : layOut)(e.args[0]),
        N.text(` ${e.unit}`),
      );
  }
}
