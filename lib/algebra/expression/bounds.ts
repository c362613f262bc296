/** Quick bounds, in doubles, on the real values that a tree takes while one symbol ranges. */
import * as R from "../../numerics/ball.ts";
import { attempt, spend } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import { type Bounder, type Bounds, holdsZero, type Interval } from "../../numerics/interval.ts";
import { evaluate, holdsForSign, type Point } from "./evaluate.ts";
import { meaningOf, recordOf } from "./function_record.ts";
import { isExp, literalOf, piecesOfCases } from "./inspect.ts";
import type { Call, Piecewise, Sym, Tree } from "./tree.ts";
import { verbatim } from "./verbatim.ts";
import { mentions } from "./walk.ts";

function chain(inner: Bounder, outer: (a: Interval) => Bounds): Bounder {
  return (low, high) => {
    const value = inner(low, high);
    return value && outer(value);
  };
}

function fixedBounds(e: Tree, point: Point): Bounds {
  if (e.kind === "number") {
    return V.spanning(false, nonzeroDouble(e.value.toNumber(), e.value.sign));
  }
  const value = attempt(() => C.withSnapping(() => evaluate(e, point)));
  if (!value || !R.mayBeZero(value.im)) return undefined;
  const [middle, error] = [
    nonzeroDouble(R.toNumber(value.re), R.sign(value.re)),
    2 ** value.re.error,
  ];
  return Number.isFinite(middle)
    ? V.spanning(false, middle - error, middle + error)
    : V.spanning(false, middle);
}

/** Underflow is not zero. */
function nonzeroDouble(value: number, sign: number): number {
  return value || sign * Number.MIN_VALUE;
}

/** True or false if the statement is so over the whole range; otherwise undefined. */
type Decider = (low: number, high: number) => boolean | undefined;

function deciderOf(statement: Tree, compile: (part: Tree) => Bounder): Decider {
  if (statement.kind === "logic") {
    const parts = statement.args.map((part) => deciderOf(part, compile));
    const decisive = statement.operator === "or";
    return (low, high) => {
      const truths = parts.map((part) => part(low, high));
      if (truths.includes(decisive)) return decisive;
      return truths.includes(undefined) ? undefined : !decisive;
    };
  }
  if (statement.kind !== "relation" || statement.operator === "≡") return () => undefined;
  const { operator, args: [left, right] } = statement;
  const gap = compile(verbatim.sub(left, right));
  return (low, high) => {
    const value = gap(low, high);
    return !value || holdsZero(value) ? undefined : holdsForSign(operator, Math.sign(value.low));
  };
}

function piecewiseBounder(e: Piecewise, compile: (part: Tree) => Bounder): Bounder {
  const pieces = piecesOfCases(e).map(({ value, condition }) => ({
    value: compile(value),
    applies: condition ? deciderOf(condition, compile) : () => true,
  }));
  return (low, high) => {
    const ends: number[] = [];
    let isBroken = false;
    for (const { value, applies } of pieces) {
      const truth = applies(low, high);
      const own = truth === false ? undefined : value(low, high);
      if (own) ends.push(own.low, own.high);
      isBroken ||= truth === undefined || !!own?.isBroken;
      if (truth) break;
    }
    return ends.length > 0 ? V.spanning(isBroken, ...ends) : undefined;
  };
}

function callBounder(e: Call, compile: (part: Tree) => Bounder): Bounder {
  const { bounds, plainly, main = 0 } = recordOf(e.name);
  const simpler = meaningOf(e) ?? plainly?.(...e.args);
  if (simpler) return compile(simpler);
  const parameters = e.args.filter((_, i) => i !== main).map((arg) => literalOf(arg)?.toNumber());
  if (!bounds || !parameters.every((value) => value !== undefined)) return () => V.EVERYTHING;
  return chain(compile(e.args[main]), (range) => bounds(range, ...parameters));
}

/** The bounds of a branch, from those that `compile` gives its parts. */
export function branchBounder(e: Tree, compile: (part: Tree) => Bounder): Bounder {
  switch (e.kind) {
    case "add":
    case "mul": {
      const [parts, join] = [e.args.map(compile), e.kind === "add" ? V.plus : V.multiply];
      return (low, high) => {
        spend(parts.length / 4);
        let total = parts[0](low, high);
        for (let i = 1; total && i < parts.length; i++) {
          const next = parts[i](low, high);
          total = next && join(total, next);
        }
        return total;
      };
    }
    case "pow": {
      if (isExp(e)) return chain(compile(e.args[1]), V.exponential);
      const [base, literal] = [compile(e.args[0]), literalOf(e.args[1])];
      if (literal) return chain(base, V.raisedTo(literal));
      const exponent = compile(e.args[1]);
      return (low, high) => {
        const [below, above] = [base(low, high), exponent(low, high)];
        return below && above && V.generalPower(below, above);
      };
    }
    case "call":
      return callBounder(e, compile);
    case "piecewise":
      return piecewiseBounder(e, compile);
    case "number":
    case "symbol":
    case "constant":
    case "applied":
    case "binder":
    case "relation":
    case "logic":
    case "list":
    case "operation":
    case "quantity":
      return () => V.EVERYTHING;
  }
}

/** Compiles `e` as a function of `x`, with other symbols at `point`. */
export function bounderOf(e: Tree, x: Sym, point: Point): Bounder {
  if (!mentions(e, x)) {
    const bounds = fixedBounds(e, point);
    return () => bounds;
  }
  if (e.kind === "symbol") return (low, high) => ({ low, high, isBroken: false });
  return branchBounder(e, (part) => bounderOf(part, x, point));
}

const CONSTANTS: Record<string, number> = { pi: Math.PI, E: Math.E };

/** Bounds on `e` from the ranges of its symbols, with no use of balls where `Math` will do. */
export function boundsOver(e: Tree, rangeOf: (symbol: Sym) => Interval): Bounds {
  const compile = (part: Tree): Bounder => {
    if (part.kind === "symbol") return () => rangeOf(part);
    if (part.kind === "constant" && part.name in CONSTANTS) {
      return () => V.spanning(false, CONSTANTS[part.name]);
    }
    return part.args.length === 0
      ? () => fixedBounds(part, new Map())
      : branchBounder(part, compile);
  };
  return compile(e)(0, 0);
}

/** Bounds on `e` from what is assumed of its symbols. */
export function boundsAsAssumed(e: Tree): Bounds {
  return boundsOver(e, ({ assumed, positive }) => ({
    low: assumed?.low ?? (positive ? 0 : -Infinity),
    high: assumed?.high ?? Infinity,
    isBroken: false,
  }));
}
