/** Notes on what a calculator's user often means otherwise. */
import { PRIMALITY_PROVED_BELOW } from "../../numbers/primes.ts";
import { isReal, toDouble } from "../canonical/signs.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { recordOf } from "../expression/function_record.ts";
import { integerOf, isCall, isZero, literalOf, rationalOf, same } from "../expression/inspect.ts";
import { type Call, E, I, PI, type Tree, type Typed } from "../expression/tree.ts";
import { contains, isConstant, partsOfKind, some } from "../expression/walk.ts";
import { toPlain } from "../print/text.ts";

/** No angle in radians that a person types is likely to pass a whole turn. */
const LARGEST_PLAIN_RADIANS = 2 * Math.PI;

function noteRadians(context: Context, angle: Tree): void {
  context.note`Angles are in radians; write ${
    angle.size > 1 ? `(${toPlain(angle)})` : angle
  }° for degrees`;
}

function noteOnCall(context: Context, { name, args: [u, base] }: Call<"typed">): void {
  const hasAngleUnit = some(
    u,
    (part) => same(part, PI) || isCall(part, "radians", "asin", "acos", "atan", "atan2"),
  );
  if (recordOf(name).period && !hasAngleUnit && !isZero(u) && isReal(u)) {
    const isLarge = Math.abs(toDouble(u)) > LARGEST_PLAIN_RADIANS;
    if (isLarge || u.size === 1) noteRadians(context, u);
    else context.note`Angles are in radians`;
  }
  if (name === "log" && !base && !contains(u, E) && context.hasBareLog) {
    context.note`log is the natural logarithm; log10 is to base ten`;
  }
  if (name === "isprime" && (rationalOf(canonical(u))?.numerator ?? 0n) > PRIMALITY_PROVED_BELOW) {
    context
      .note`At this size, True means that the number passes the Baillie–PSW test, which no composite is known to pass`;
  }
}

/** For the constant parts of an input. */
export function noteCommonSlips(context: Context, given: Typed): void {
  for (const part of partsOfKind(given, "call")) if (isConstant(part)) noteOnCall(context, part);
  const isOddRootOfNegative = ({ kind, args }: Tree): boolean => {
    const index = kind === "pow" ? literalOf(args[1])?.denominator ?? 1n : 1n;
    return index > 1n && index % 2n === 1n && toDouble(args[0]) < 0;
  };
  if (some(given, isOddRootOfNegative)) {
    context
      .note`A fractional power of a negative number is its principal complex value; cbrt and root give real roots`;
  }
  if (some(given, (part) => part.kind === "pow" && part.args.every(isZero))) {
    context.note`0^0 is taken as 1`;
  }
}

/** Where decimals or a power of ten stand beside them, degrees or base ten may be meant in any tool. */
export function noteAppliedSlips(context: Context, given: Tree): void {
  if (hasProductBothWays(given)) {
    context
      .note`Letters are numbers, so their order in a product does not matter; define a matrix by its entries, as in A = [[a, b], [c, d]]; …`;
  }
  const isMeasure = (e: Tree): boolean =>
    some(e, (part) => part.kind === "number" && !!part.decimal);
  for (const { name, args: [u, base] } of partsOfKind(given, "call")) {
    if (recordOf(name).period && Math.abs(literalOf(u)?.toNumber() ?? 0) > LARGEST_PLAIN_RADIANS) {
      noteRadians(context, u);
    }
    if (/^(re|im|arg|conjugate)$/.test(name) && !contains(u, I) && !isConstant(u)) {
      context.note`Symbols are real; for a complex number write x + I*y`;
    }
    const isRound = /^10+$/.test(`${literalOf(u)}`) ||
      some(u, (part) => part.kind === "pow" && integerOf(part.args[0]) === 10);
    if (name === "log" && !base && context.hasBareLog && (isRound || isMeasure(given))) {
      context.note`log is the natural logarithm; log10 is to base ten`;
    }
  }
}

/** Whether two capital letters are multiplied in both orders, as matrices are in `A*B - B*A`. */
function hasProductBothWays(e: Tree): boolean {
  const pairs = partsOfKind(e, "mul").flatMap(({ args }) =>
    args.slice(1).map((right, i) => `${args[i].key} ${right.key}`)
  ).filter((pair) => /^([A-Z]) (?!\1)[A-Z]$/.test(pair));
  return pairs.some((pair) => pairs.includes([...pair].reverse().join("")));
}

const COMMON_DEGREES = [90, 180, 270, 360, 720];

/** For statements such as `sin(x) = 1/2, 0 <= x < 360`. */
export function noteRangeInDegrees(context: Context, statements: readonly Tree[]): void {
  const hasPlainWave = statements.flatMap((e) => partsOfKind(e, "call")).some((part) =>
    recordOf(part.name).period && !isConstant(part) &&
    !some(part, (inner) => same(inner, PI) || isCall(inner, "radians"))
  );
  const hasRoundEnd = statements.flatMap((e) => partsOfKind(e, "relation")).some(
    ({ operator, args }) =>
      operator !== "=" && args.some((end) => COMMON_DEGREES.includes(integerOf(end) ?? 0)),
  );
  if (hasPlainWave && hasRoundEnd) context.note`Angles are in radians; for degrees, write sin(x°)`;
}
