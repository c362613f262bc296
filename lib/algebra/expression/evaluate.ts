/** The value of a tree as a complex ball. Nothing here rewrites the tree, so the checker can trust it. */
import * as R from "../../numerics/ball.ts";
import { Undefined } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { eulerGamma } from "../../numerics/gamma.ts";
import {
  polynomialProduct,
  polynomialRoots,
  polynomialSum,
} from "../../numerics/polynomial_roots.ts";
import { quadrature } from "../../numerics/quadrature.ts";
import { wholeOf } from "../../numerics/whole.ts";
import { meaningOf, recordOf } from "./function_record.ts";
import { infinitySign, isExp, literalOf, piecesOfCases } from "./inspect.ts";
import type { Binder, Comparison, Constant, Sym, Tree } from "./tree.ts";
import { mentions, parametersBeside } from "./walk.ts";

/** A value for each symbol, by name. */
export type Point = ReadonlyMap<string, Complex>;

/** Sees the value of every part. */
export type Visitor = (value: Complex, part: Tree) => void;

const MOST_ROOT_SUM_DEGREE = 200;

function coefficientBalls(e: Tree, t: Sym, point: Point): Complex[] {
  if (!mentions(e, t)) return [evaluate(e, point)];
  if (e.kind === "symbol") return [C.ZERO, C.ONE];
  const times = (a: Complex[], b: Complex[]): Complex[] =>
    polynomialProduct(a, b, MOST_ROOT_SUM_DEGREE);
  const parts = e.args.map((arg) => coefficientBalls(arg, t, point));
  if (e.kind === "mul") return parts.reduce(times);
  if (e.kind === "add") return parts.reduce(polynomialSum);
  const power = e.kind === "pow" ? literalOf(e.args[1]) : undefined;
  if (!power?.isInteger || power.sign < 0) throw new Undefined("RootSum takes a polynomial");
  let result = [C.ONE];
  for (let i = 0n; i < power.numerator; i++) result = times(result, parts[0]);
  return result;
}

const rootsByPolynomial = new WeakMap<Tree, { bits: number; roots: Complex[] }>();

function rootsOfBound(polynomial: Tree, t: Sym, point: Point): Complex[] {
  if (parametersBeside(t, polynomial).length > 0) {
    return polynomialRoots(coefficientBalls(polynomial, t, point));
  }
  const known = rootsByPolynomial.get(polynomial);
  if (known?.bits === R.precision()) return known.roots;
  const roots = polynomialRoots(coefficientBalls(polynomial, t, point));
  rootsByPolynomial.set(polynomial, { bits: R.precision(), roots });
  return roots;
}

/** The quadrature works at more bits than it gives, and this share keeps its cost in step. */
const QUADRATURE_SHARE = 0.75;

function binderValue({ operator, variable, args }: Binder, point: Point): Complex {
  const body = (at: Complex): Complex => evaluate(args[0], new Map(point).set(variable.name, at));
  switch (operator) {
    case "RootSum":
      return rootsOfBound(args[1], variable, point).map(body).reduce(C.add, C.ZERO);
    case "Integral": {
      // The radius is an estimate, so no digit that is shown may rest on it.
      const [from, to] = args.slice(1).map((end) =>
        infinitySign(end) || (() => evaluate(end, point))
      );
      const area = quadrature(body, from, to, Math.floor(QUADRATURE_SHARE * R.precision()));
      if (!area) throw new Undefined("An integral that is left as it is does not settle here");
      return area.value;
    }
  }
}

function constantValue({ name, locate }: Constant): Complex {
  if (locate) return locate();
  if (name === "oo") throw new Undefined("oo is not a number");
  if (name === "E") return C.exp(C.ONE);
  return name === "I" ? C.I : name === "pi" ? C.pi() : eulerGamma();
}

const SIGNS_THAT_HOLD: Record<Comparison, number[]> = {
  "=": [0],
  "≠": [-1, 1],
  "<": [-1],
  "≤": [-1, 0],
  ">": [1],
  "≥": [0, 1],
};

/** Whether `left operator right` holds, given the sign of `left - right`. */
export function holdsForSign(operator: Comparison, sign: number): boolean {
  return SIGNS_THAT_HOLD[operator].includes(sign);
}

/** Whether a statement is true. Values that are not real are in no order. */
export function isTrueAt(statement: Tree, point: Point): boolean {
  if (statement.kind === "logic") {
    const test = (part: Tree): boolean => isTrueAt(part, point);
    return statement.operator === "and" ? statement.args.every(test) : statement.args.some(test);
  }
  if (statement.kind !== "relation") throw new Undefined("A condition must be a comparison");
  const { operator, args: [left, right, modulus] } = statement;
  const sign = infinitySign(left) - infinitySign(right);
  if (sign && operator !== "≡") return holdsForSign(operator, Math.sign(sign));
  const gap = C.sub(evaluate(left, point), evaluate(right, point));
  if (operator === "≡") return wholeOf(C.div(gap, evaluate(modulus, point))) !== undefined;
  return C.side(gap.im) !== 0 ? operator === "≠" : holdsForSign(operator, C.side(gap.re));
}

export function evaluate(e: Tree, point: Point, visit?: Visitor): Complex {
  // A root or a function that appears again is not worked out again, though its parts are visited.
  let known: Map<string, Complex> | undefined;
  const once = (part: Tree, work: () => Complex): Complex => {
    const value = known?.get(part.key) ?? work();
    (known ??= new Map()).set(part.key, value);
    return value;
  };
  const at = (part: Tree): Complex => {
    const value = compute(part);
    visit?.(value, part);
    return value;
  };
  const compute = (part: Tree): Complex => {
    switch (part.kind) {
      case "number":
        return C.fromRational(part.value);
      case "symbol": {
        const value = point.get(part.name);
        if (!value) throw new Undefined(`${part.name} has no value`);
        return value;
      }
      case "constant":
        return constantValue(part);
      case "add":
        return part.args.map(at).reduce(C.add);
      case "mul":
        return part.args.map(at).reduce(C.mul);
      case "pow": {
        const [base, exponent] = part.args;
        if (isExp(part)) {
          const power = at(exponent);
          return once(part, () => C.exp(power));
        }
        const [value, literal] = [at(base), literalOf(exponent)];
        if (!literal) return C.pow(value, at(exponent));
        if (literal.isInteger) return C.integerPower(value, literal.numerator);
        return once(part, () => C.rationalPower(value, literal));
      }
      case "call": {
        const meaning = meaningOf(part);
        if (meaning) return at(meaning);
        const { ball, ballOfParts } = recordOf(part.name);
        const value = ballOfParts?.(part.args, at);
        if (value) return value;
        if (!ball) throw new Undefined(`${part.name} has no numerical value`);
        const args = part.args.map(at);
        return once(part, () => ball(...args));
      }
      case "binder":
        return binderValue(part, point);
      case "piecewise": {
        const piece = piecesOfCases(part).find(({ condition }) =>
          !condition || isTrueAt(condition, point)
        );
        if (!piece) throw new Undefined("None of the cases applies here");
        return at(piece.value);
      }
      case "applied":
        throw new Undefined(`The function ${part.name} is not defined, so it has no value`);
      case "relation":
      case "logic":
      case "list":
      case "operation":
      case "quantity":
        throw new Undefined(`Expected a number but found a ${part.kind}`);
    }
  };
  return at(e);
}
