/** Whether a value meets what is assumed of the symbol that takes it. */
import { Rational } from "../../numbers/rational.ts";
import { sub } from "../canonical/arithmetic.ts";
import { isInteger, isReal, parityOf, signOf } from "../canonical/signs.ts";
import { canonical } from "../canonical/substitute.ts";
import { samplePoints } from "../check/samples.ts";
import { boundsAsAssumed } from "../expression/bounds.ts";
import { factorsOf, isAllowed, isRadical, same } from "../expression/inspect.ts";
import { type Assumed, type Expr, I, num, type Sym, sym, type Tree } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { isConstant, some, symbolsOf } from "../expression/walk.ts";

/** Enough to try both signs of every size that the value's own numbers suggest. */
const SAMPLES = 32;

/** The sign that `e` has wherever it is real and not zero, or 0 if that cannot be told. */
function signWhereReal(e: Expr): number {
  return factorsOf(e).reduce((sign, factor) => {
    const known = signOf(factor);
    if (known) return sign * known;
    const bounds = boundsAsAssumed(factor);
    if (!bounds) return 0;
    return bounds.low >= 0 ? sign : bounds.high <= 0 ? -sign : 0;
  }, 1);
}

/** For each assumed bound, 1 if `value` is surely inside it, -1 if outside, and otherwise 0. */
function sidesOfBounds({ low, high, exceeds = [] }: Assumed, value: Tree): number[] {
  const e = canonical(value);
  const exactly = (end: number): Expr => num(Rational.fromDecimal(end));
  const gaps = [
    ...low > -Infinity ? [sub(e, exactly(low))] : [],
    ...high < Infinity ? [sub(exactly(high), e)] : [],
    ...exceeds.map((smaller) => sub(e, sym(smaller))),
  ];
  return gaps.map(signWhereReal);
}

/** False for a value written with I, or with a root that is real only where it is zero. */
function mayBeReal(value: Tree): boolean {
  return !some(
    value,
    (part) => same(part, I) || (isRadical(part) && (boundsAsAssumed(part.args[0])?.high ?? 0) <= 0),
  );
}

/** Whether the unknown may take this value, for some values of the symbols in it. */
export function isAllowedValue({ assumed }: Sym, value: Tree): boolean {
  if (!assumed) return true;
  if (isConstant(value)) {
    const isWhole = value.kind === "number" && value.value.isInteger;
    return isAllowed(assumed, realValueAt(value, new Map())) && (isWhole || !assumed.isInteger);
  }
  const range = { ...assumed, isInteger: false, parity: undefined };
  const isSeen = samplePoints([value], symbolsOf(value), () => false).take(SAMPLES)
    .some((point) => isAllowed(range, realValueAt(value, point)));
  // Samples can show that a real value is allowed, but not that it never is.
  return isSeen || (mayBeReal(value) && !sidesOfBounds(assumed, value).includes(-1));
}

/** Whether an allowed value may still fail what is assumed, for some values of its symbols. */
export function isAllowedOnlySometimes({ name, assumed }: Sym, value: Tree): boolean {
  if (!assumed || isConstant(value) || (value.kind === "symbol" && value.name === name)) {
    return false;
  }
  const e = canonical(value);
  if (!isReal(e) || (assumed.isInteger && !isInteger(e))) return true;
  if (assumed.parity !== undefined && parityOf(e) !== assumed.parity) return true;
  return !!assumed.excluded?.length || sidesOfBounds(assumed, value).includes(0);
}
