/** Rules out roots far out in sums of powers and exponentials, where doubles overflow. */
import * as R from "../../numerics/ball.ts";
import type { Ball } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { realPart } from "../../numerics/whole.ts";
import { evaluate } from "../expression/evaluate.ts";
import { meaningOf } from "../expression/function_record.ts";
import { integerOf, isCall } from "../expression/inspect.ts";
import { E, HALF, MINUS_ONE, ONE, type Tree } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { mentions } from "../expression/walk.ts";
import { along, isAffine, type Line } from "./zeros.ts";

/** scale · |x|^power · e^(rate·|x|), toward one infinity. */
interface Growth {
  scale: Ball;
  power: number;
  rate: Ball;
}

const MOST_TERMS = 40;

function timesAll(a: Growth[], b: Growth[]): Growth[] | undefined {
  if (a.length * b.length > MOST_TERMS) return undefined;
  return a.flatMap((p) =>
    b.map((q) => ({
      scale: R.mul(p.scale, q.scale),
      power: p.power + q.power,
      rate: R.add(p.rate, q.rate),
    }))
  );
}

/** `e` as such terms, if it is a sum of them. */
function growthsOf(e: Tree, line: Line, side: number): Growth[] | undefined {
  const { x, point } = line;
  const of = (part: Tree): Growth[] | undefined => growthsOf(part, line, side);
  if (!mentions(e, x)) return [{ scale: realPart(evaluate(e, point)), power: 0, rate: R.ZERO }];
  if (e.kind === "symbol") return [{ scale: R.ball(BigInt(side)), power: 1, rate: R.ZERO }];
  const meaning = meaningOf(e);
  if (meaning) return of(meaning);
  const [base, exponent] = e.args;
  if (isCall(e, "sinh", "cosh")) {
    const down = verbatim.mul(
      isCall(e, "sinh") ? MINUS_ONE : ONE,
      verbatim.pow(E, verbatim.neg(base)),
    );
    return of(verbatim.mul(HALF, verbatim.add(verbatim.pow(E, base), down)));
  }
  if (e.kind === "add" || e.kind === "mul") {
    return e.args.map(of).reduce((a, b) =>
      a && b && (e.kind === "add" ? [...a, ...b] : timesAll(a, b))
    );
  }
  if (e.kind !== "pow") return undefined;
  if (!mentions(base, x) && isAffine(exponent, x)) {
    const log = along(verbatim.mul(exponent, verbatim.call("log", base)), line);
    const start = log(R.ZERO);
    const isPositive = realValueAt(base, point) > 0;
    return isPositive
      ? [{ scale: C.exp(C.of(start)).re, power: 0, rate: R.sub(log(R.ball(BigInt(side))), start) }]
      : undefined;
  }
  const [n, inner] = [integerOf(exponent) ?? 0, of(base)];
  return n > 0 && n <= MOST_TERMS
    ? new Array(n).fill(inner).reduce((a, b) => a && b && timesAll(a, b))
    : undefined;
}

/** Whether one term outweighs all others from `reach` on, toward the infinity of `side`. */
export function isClearTail(e: Tree, line: Line, side: number, reach: number): boolean {
  const terms: Growth[] = [];
  for (const next of attempt(() => growthsOf(e, line, side)) ?? []) {
    const like = terms.find(({ power, rate }) =>
      power === next.power && R.mayBeZero(R.sub(rate, next.rate))
    );
    if (like) like.scale = R.add(like.scale, next.scale);
    else terms.push({ ...next });
  }
  const [first, ...others] = terms.filter(({ scale }) => !R.isExactZero(scale))
    .sort((a, b) => R.sign(R.sub(b.rate, a.rate)) || b.power - a.power);
  if (!first || R.mayBeZero(first.scale) || !(reach > 0)) return false;
  const shares = others.map(({ scale, power, rate }) => {
    const [gain, lag] = [power - first.power, R.toNumber(R.sub(first.rate, rate))];
    // The share falls from `reach` on if its logarithm's slope, gain/x - lag, is not positive there.
    if (gain > 0 && gain > lag * reach) return Infinity;
    return 2 **
      (R.upper(scale) - R.lower(first.scale) + gain * Math.log2(reach) - lag * reach * Math.LOG2E);
  });
  return shares.reduce((a, b) => a + b, 0) < 1 / 2;
}
