/** A value and its derivatives at a point, by differences, with no rule of differentiation. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point, type Visitor } from "../expression/evaluate.ts";
import { same } from "../expression/inspect.ts";
import { num, numericRoot, ratio, type Stage, type Sym, type Tree } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { mapVerbatim, mentions, substituteVerbatim } from "../expression/walk.ts";
import { agree, type Standard, type Valuation } from "./agreement.ts";
import { bitsOfLongNumbers } from "./scales.ts";
import type { Finding } from "./verdict.ts";

/** The precision that is not spent on the step. */
const RESERVE = 32;
/** A one-sided difference is good to as many bits as its step has; this share of them is trusted. */
const TRUSTED_SHARE = 0.8;
const AGREED_BITS = 60;
const MOST_EXTRA_BITS = 400;
/** Stands for an integral's value away from its lower bound. A true solution holds for any. */
const ANY_AREA = Math.LN2 * Math.SQRT1_2;

export interface JetOptions {
  /** The side of the point on which the differences are taken; the right unless given. */
  side?: 1 | -1;
  /** Set at a chosen place, where all the derivatives may be zero and so give no scale. */
  isSpecial?: boolean;
  visit?: Visitor;
}

/** The precision and the agreement that derivatives up to `order` call for. */
export function jetStandard(order: number, ...trees: Tree[]): Standard {
  const bits = AGREED_BITS + Math.min(bitsOfLongNumbers(...trees), MOST_EXTRA_BITS);
  const least = Math.ceil((bits + 16) / TRUSTED_SHARE) * (order + 1) + RESERVE;
  return { bits, least, mostExtra: MOST_EXTRA_BITS };
}

/** As {@link agree}, with a finer step where the first was too coarse for a steep function. */
export function jetsAgree(a: Valuation, b: Valuation, standard: Standard): Finding {
  const finding = agree(a, b, standard);
  return finding === false ? agree(a, b, { ...standard, least: 3 * standard.least }) : finding;
}

/** `e` with each integral up to `x` as its Taylor polynomial at the point, which needs no quadrature. */
function withIntegralsLocal(e: Tree, x: Sym, order: number, point: Point, side: 1 | -1): Tree {
  const centre = point.get(x.name) ?? C.ZERO;
  const fixed = (value: Complex): Tree => numericRoot(() => value);
  const localised = (part: Tree): Tree => {
    const isRunning = part.kind === "binder" && part.operator === "Integral" &&
      same(part.args[2], x) && !mentions(part.args[0], x);
    if (!isRunning) return mapVerbatim<Stage>(part, localised);
    const body = substituteVerbatim(part.args[0], new Map([[part.variable.name, x]]));
    const slopes = jetOf(body, x, order, point, { side });
    const isAtStart = C.mayBeZero(C.sub(centre, evaluate(part.args[1], point)));
    const offset = verbatim.sub(x, fixed(centre));
    let factorial = 1n;
    const terms = slopes.map((slope, k) => {
      factorial *= BigInt(k + 1);
      return verbatim.mul(
        fixed(C.midpoint(slope)),
        ratio(1, factorial),
        verbatim.pow(offset, num(k + 1)),
      );
    });
    return verbatim.add(fixed(C.fromNumber(isAtStart ? 0 : ANY_AREA)), ...terms);
  };
  return localised(e);
}

/** The limits of `e` and of its derivatives up to `order`, as `x` comes to the point from one side. */
export function jetOf(
  given: Tree,
  x: Sym,
  order: number,
  point: Point,
  { side = 1, isSpecial, visit }: JetOptions = {},
): Complex[] {
  const e = given.key.includes("{Integral:")
    ? withIntegralsLocal(given, x, order, point, side)
    : given;
  const centre = point.get(x.name) ?? C.ZERO;
  const bits = Math.floor((R.precision() - RESERVE) / (order + 1));
  const step = (C.mayBeZero(centre) ? 0 : Math.floor(Math.min(C.size(centre), 0))) - bits;
  // Beside a chosen place, parts are as small as the step, which says nothing of their scale.
  if (isSpecial && visit) attempt(() => evaluate(e, point, visit));
  let row = Array.from({ length: order + 1 }, (_, k) => {
    const at = C.add(centre, C.scale(C.integer(side * (k + 1)), step));
    const isSeen = k === 0 && !isSpecial && e === given;
    return evaluate(e, new Map(point).set(x.name, at), isSeen ? visit : undefined);
  });
  const jet = [row[0]];
  while (row.length > 1) {
    const last = row;
    row = last.slice(1).map((value, k) =>
      C.scale(side > 0 ? C.sub(value, last[k]) : C.sub(last[k], value), -step)
    );
    jet.push(row[0]);
  }
  const unit = Math.max(isSpecial ? 0 : -Infinity, ...jet.map(C.size));
  return jet.map((value) => C.widen(value, unit - TRUSTED_SHARE * bits));
}

/** A power of two as large as the values. Added to both sides, it gives a scale to `0 = 0`. */
export function scaleAmong(values: readonly Complex[]): Complex {
  const size = Math.max(...values.map((value) => C.mayBeZero(value) ? -Infinity : C.size(value)));
  return C.scale(C.ONE, Number.isFinite(size) ? Math.ceil(size) : 0);
}

/** Whether a sum is zero beside its scale. `measure` gives the sum, then values that set the scale. */
export function isNil(measure: (visit: Visitor) => Complex[], standard: Standard): Finding {
  let scale = C.ONE;
  const shifted: Valuation = (visit) => {
    const [gap, ...values] = measure(visit);
    scale = scaleAmong(values);
    return C.add(scale, gap);
  };
  return jetsAgree(shifted, () => scale, standard);
}

/** How many of the columns are surely independent. */
export function rankOf(columns: readonly (readonly Complex[])[]): number {
  let [rest, rank] = [columns, 0];
  while (rest.length > 0) {
    const [first, ...others] = rest;
    const sizes = first.map((entry) =>
      C.size(entry) > C.error(entry) + 4 ? C.size(entry) : -Infinity
    );
    const row = sizes.indexOf(Math.max(...sizes));
    rest = others;
    if (!(sizes[row] > -Infinity)) continue;
    rank++;
    rest = others.map((column) => {
      const share = C.div(column[row], first[row]);
      return column.map((entry, i) => C.sub(entry, C.mul(share, first[i]))).toSpliced(row, 1);
    });
  }
  return rank;
}
