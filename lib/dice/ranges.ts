import { apply, approximate, compareValues } from "./arithmetic.ts";
import { diceRange, groupRange, type Range, type Ranges, spanOf } from "./pool_ranges.ts";
import { isComparator, mayBeFractional } from "./nodes.ts";
import type { Operation, PlainNode, Value } from "./tree.ts";

export type { Range, Ranges };

function spanning(values: Value[], tight: boolean): Range {
  let [min, max] = [values[0], values[0]];
  for (const value of values) {
    if (compareValues(value, min) < 0) min = value;
    if (compareValues(value, max) > 0) max = value;
  }
  return { min, max, tight };
}

function isInfinite(value: Value): boolean {
  return value === Infinity || value === -Infinity;
}

export function includes({ min, max }: Range, value: Value): boolean {
  return compareValues(min, value) <= 0 && compareValues(value, max) <= 0;
}

/** The operation at one corner of its operands' ranges, or its limit there. */
function corner(node: Operation, a: Value, b: Value): Value[] {
  const { operator } = node;
  if (!(isInfinite(a) || isInfinite(b)) || operator === "min" || operator === "max") {
    return [apply(node, a, b)];
  }
  const [x, y] = [approximate(a), approximate(b)];
  if (operator === "*") return [x === 0 || y === 0 ? 0 : x * y];
  if (operator === "^") return [x === 1 ? 1 : x ** y];
  // Other corners bound whatever one infinity divided by another comes to.
  const limit = x / y;
  if (Number.isNaN(limit)) return [];
  return [limit === 0 ? (x * y < 0 && !node.exact ? -1 : 0) : limit];
}

function corners(node: Operation, as: Value[], bs: Value[]): Value[] {
  const values: Value[] = [];
  for (const a of as) for (const b of bs) values.push(...corner(node, a, b));
  return values;
}

function checkRange(node: Operation, a: Range, b: Range): Range {
  const [lowest, highest] = [compareValues(a.min, b.max), compareValues(a.max, b.min)];
  const signs = [-1, 0, 1].filter((sign) => sign >= lowest && sign <= highest);
  // The ends do not tell whether two totals that overlap can be equal.
  const certain = signs.length === 1 || (node.operator !== "=" && node.operator !== "<>");
  return spanning(signs.map((sign) => apply(node, sign, 0)), a.tight && b.tight && certain);
}

function remainderRange(node: Operation, a: Range, b: Range): Range {
  const step = mayBeFractional(node) ? 0 : 1;
  const min = Math.min(0, Math.floor(approximate(b.min)) + step);
  const max = Math.max(0, Math.ceil(approximate(b.max)) - step);
  const shrinks = approximate(a.min) >= 0 && approximate(b.min) > 0;
  return { min, max: shrinks && compareValues(a.max, max) < 0 ? a.max : max, tight: false };
}

function powerRange(node: Operation, base: Range, exponent: Range): Range {
  const exponents = [exponent.min, exponent.max];
  const tight = base.tight && exponent.tight;
  if (approximate(base.min) >= 0) {
    return spanning(corners(node, [base.min, base.max], exponents), tight);
  }
  if (exponent.min === exponent.max) {
    const crosses = includes(base, 0);
    const bases = [base.min, base.max, ...crosses ? [0] : []];
    return spanning(corners(node, bases, exponents), tight && !crosses);
  }
  const sizes = corners(node, [base.min, base.max].map(magnitude), exponents);
  return spanning([...sizes, ...sizes.map(negated)], false);
}

function negated(value: Value): Value {
  return typeof value === "number" ? 0 - value : value.neg();
}

function magnitude(value: Value): Value {
  return approximate(value) < 0 ? negated(value) : value;
}

function endOfSum(node: Operation, a: Value, b: Value, unbounded: number): Value {
  return isInfinite(a) || isInfinite(b) ? unbounded : apply(node, a, b);
}

/** The operands are independent, so most operations reach their extremes at the corners. */
function binaryRange(node: Operation, a: Range, b: Range): Range {
  if (node.operator === "+" || node.operator === "-") {
    const adds = node.operator === "+";
    const min = endOfSum(node, a.min, adds ? b.min : b.max, -Infinity);
    const max = endOfSum(node, a.max, adds ? b.max : b.min, Infinity);
    return { min, max, tight: a.tight && b.tight };
  }
  if (isComparator(node.operator)) return checkRange(node, a, b);
  if (a.min === a.max && b.min === b.max) return spanning([apply(node, a.min, b.min)], true);
  if (node.operator === "%") return remainderRange(node, a, b);
  if (node.operator === "^") return powerRange(node, a, b);
  const dividends = [a.min, a.max];
  if (node.operator === "/" && includes(b, 0)) {
    return mayBeFractional(node.operands[1])
      ? { min: -Infinity, max: Infinity, tight: false }
      : spanning(corners(node, dividends, [-1, 1]), false);
  }
  const vanishes = node.exact && (isInfinite(b.min) || isInfinite(b.max));
  return spanning(corners(node, dividends, [b.min, b.max]), a.tight && b.tight && !vanishes);
}

function operationRange(node: Operation, parts: Range[]): Range {
  if (parts.length > 1) return parts.reduce((a, b) => binaryRange(node, a, b));
  const [{ min, max, tight }] = parts;
  const crosses = node.operator === "abs" && approximate(min) < 0 && approximate(max) > 0;
  return spanning([apply(node, min), apply(node, max), ...crosses ? [0] : []], tight && !crosses);
}

/** The least and greatest totals of a node's uncut dice, given those of everything inside it. */
export function rangeFromParts(node: PlainNode, known: Ranges): Range {
  if (node.kind === "constant") return { min: node.value, max: node.value, tight: true };
  if (node.kind === "dice") return diceRange(node, known);
  if (node.kind === "group") return groupRange(node, known);
  return operationRange(node, node.operands.map((operand) => spanOf(operand, known)));
}
