/** Between trees and the real numbers that statistics works in. */
import { ReckonerError } from "../../errors.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { Real } from "../../numerics/real.ts";
import { canonical } from "../canonical/substitute.ts";
import { evaluate } from "../expression/evaluate.ts";
import { isScalar } from "../expression/inspect.ts";
import {
  INFINITY,
  num,
  numericRoot,
  ONE,
  record,
  type Tree,
  type Typed,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, symbolsOf } from "../expression/walk.ts";
import { toText } from "../print/text.ts";

/** Fifteen digits and their check need no more, so most values are worked out only once. */
const USUAL_BITS = 176;
/** Within 2^this of 1, a chance is given by what it falls short. */
const NEAR_ONE_BITS = -10;

export function realOf(e: Typed, functionName: string): Real {
  if (e.kind === "number") return Real.of(e.value);
  if (!isScalar(e)) {
    throw new ReckonerError(
      `${functionName} needs a number where it has ${toText(e).slice(0, 60)}`,
    );
  }
  const [free] = symbolsOf(e);
  if (free) {
    throw new ReckonerError(
      `${functionName} takes only numbers, but ${free.name} has no value: use evaluate, with ` +
        "values. To go from a probability to a point, use an inverse such as norm.ppf",
    );
  }
  if (contains(e, INFINITY)) {
    throw new ReckonerError(`${functionName} needs a finite number, not oo`);
  }
  const value = canonical(e);
  if (value.kind === "number") return Real.of(value.value);
  return Real.computed(() => {
    const { re, im } = evaluate(value, new Map());
    if (R.isExactZero(im)) return re;
    throw new ReckonerError(`${functionName} needs a real number, not ${toText(e).slice(0, 60)}`);
  });
}

function ballOf(x: Real): R.Ball {
  return R.withPrecision(Math.max(R.precision(), USUAL_BITS), () => x.ball());
}

/** A fraction, or a constant that is worked out to as many digits as are asked of it. */
export function treeOf(x: Real): Tree {
  return x.exact ? num(x.exact) : numericRoot(() => C.of(ballOf(x)));
}

/** A chance near 1 is written as 1 less the rest, so that `1 - cdf` loses no digit in a far tail. */
export function chanceTree(chance: Real, rest: Real): Tree {
  const isNearOne = !chance.exact &&
    attempt(() => R.upper(ballOf(rest)) < NEAR_ONE_BITS && !R.mayBeZero(ballOf(rest)));
  return isNearOne ? verbatim.sub(ONE, treeOf(rest)) : treeOf(chance);
}

/** The fields that have a value. */
export function fieldsTree(fields: Record<string, Real | undefined>): Tree {
  return record(
    Object.entries(fields).flatMap(([name, x]) => x ? [[name, treeOf(x)] as const] : []),
  );
}
