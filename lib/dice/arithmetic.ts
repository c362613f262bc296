import { ReckonerError } from "../errors.ts";
import { bitLength } from "../numbers/integers.ts";
import { Rational } from "../numbers/rational.ts";
import { holds } from "./rules.ts";
import { isComparator } from "./nodes.ts";
import type { Arithmetic, Node, Operation, Value } from "./tree.ts";

const MAX_FRACTION_BITS = 1024;
const HALF = Rational.of(1, 2);

/** Refuses a total that a JSON number would round. Also turns -0 into 0. */
export function safe(total: number): number {
  if (Math.abs(total) <= Number.MAX_SAFE_INTEGER) return total + 0;
  throw new ReckonerError(
    "A total can pass ±9,007,199,254,740,991, the largest that is kept exact: use smaller numbers",
  );
}

function toRational(value: Value): Rational {
  return typeof value === "number" ? Rational.of(value) : value;
}

function fractionTooLong(): never {
  throw new ReckonerError("A fraction in the expression grows past 300 digits: round it sooner");
}

export function toValue(exact: Rational): Value {
  if (exact.isInteger) return safe(Number(exact.numerator));
  return bitLength(exact.numerator * exact.denominator) > 2 * MAX_FRACTION_BITS
    ? fractionTooLong()
    : exact;
}

/** The nearest double. */
export function approximate(value: Value): number {
  return typeof value === "number" ? value : value.toNumber();
}

/** Negative, zero or positive as `a` is below, equal to or above `b`. Either may be infinite. */
export function compareValues(a: Value, b: Value): number {
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : a > b ? 1 : 0;
  const gap = approximate(a) - approximate(b);
  return gap === 0 ? toRational(a).compare(toRational(b)) : Math.sign(gap);
}

function power(base: Value, exponent: Value): Value {
  if (typeof exponent !== "number" || exponent < 0) {
    throw new ReckonerError(`An exponent must be a whole number from 0, not ${exponent}`);
  }
  if (typeof base !== "number") {
    return exponent > MAX_FRACTION_BITS ? fractionTooLong() : toValue(base.pow(exponent));
  }
  // Floating-point powers may be off in the last place, so they only screen the size.
  if (Math.abs(base) > 1) safe(base ** exponent / 2);
  return safe(Number(BigInt(base) ** BigInt(exponent)));
}

function calculate(operator: Exclude<Arithmetic, "^">, a: Rational, b: Rational): Rational {
  switch (operator) {
    case "+":
      return a.add(b);
    case "-":
      return a.sub(b);
    case "*":
      return a.mul(b);
    case "/":
      return a.div(b);
    case "%":
      return a.sub(b.mul(Rational.of(a.div(b).floor())));
  }
}

/** One step of arithmetic, the same for a roll and for every outcome of a distribution. */
export function apply(
  { operator, exact }: Pick<Operation, "operator" | "exact">,
  a: Value,
  b: Value = 0,
): Value {
  if (typeof a === "number" && typeof b === "number") {
    if (operator === "+") return safe(a + b);
    if (operator === "-") return safe(a - b);
    if (operator === "*") return safe(a * b);
    if (operator === "/" && b !== 0 && !exact) return Math.floor(a / b) + 0;
    if (operator === "%" && b !== 0) return a % b + (a % b * b < 0 ? b : 0);
    if (isComparator(operator)) return Number(holds(a, operator, b));
  }
  if (isComparator(operator)) return Number(holds(compareValues(a, b), operator, 0));
  switch (operator) {
    case "bracket":
      return a;
    case "negate":
      return typeof a === "number" ? 0 - a : a.neg();
    case "abs":
      return typeof a === "number" ? Math.abs(a) : a.abs();
    case "floor":
      return typeof a === "number" ? a : safe(Number(a.floor()));
    case "ceil":
      return typeof a === "number" ? a : safe(Number(a.ceil()));
    case "round":
      return typeof a === "number" ? a : safe(Number(a.add(HALF).floor()));
    case "min":
      return compareValues(a, b) <= 0 ? a : b;
    case "max":
      return compareValues(a, b) >= 0 ? a : b;
    case "^":
      return power(a, b);
    default: {
      const result = calculate(operator, toRational(a), toRational(b));
      return exact ? toValue(result) : safe(Number(result.floor()));
    }
  }
}

/** The operation on all its operands, of which `min` and `max` can have many. */
export function applyAll(node: Operation, values: Value[]): Value {
  return values.length > 1 ? values.reduce((a, b) => apply(node, a, b)) : apply(node, values[0]);
}

/** The value of arithmetic on plain numbers. Undefined for anything else, or if it has none. */
export function constantOf(node: Node): Value | undefined {
  if (node.kind === "constant") return node.value;
  if (node.kind !== "operation") return undefined;
  const values: Value[] = [];
  for (const operand of node.operands) {
    const value = constantOf(operand);
    if (value === undefined) return undefined;
    values.push(value);
  }
  try {
    return applyAll(node, values);
  } catch (error) {
    if (!(error instanceof ReckonerError)) throw error;
  }
}

/** Whether working out an operation on these values loses a remainder. */
export function roundsQuotient({ operator, exact }: Operation, a: Value, b: Value): boolean {
  return operator === "/" && !exact && apply({ operator: "%", exact: true }, a, b) !== 0;
}

export const DIVISION_NOTE =
  "/ rounds down at once; to round another way write ceil(7/2) or round(7/2)";
