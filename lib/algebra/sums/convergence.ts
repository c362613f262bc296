/** The tests of convergence, for a term that is a bounded swing times an amplitude that settles. */
import * as V from "../../numerics/interval.ts";
import { allDefined } from "../all_of.ts";
import { call, div, mul, neg, pow, product, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { partition, replace, rewrite, truthOf } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { boundsOver } from "../expression/bounds.ts";
import {
  asPower,
  factorsOf,
  infinitySign,
  integerOf,
  isCall,
  isOne,
  isZero,
  same,
  termsOf,
} from "../expression/inspect.ts";
import {
  type Expr,
  logic,
  MINUS_ONE,
  ONE,
  PI,
  relation,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains, freshSymbol, isConstant, some } from "../expression/walk.ts";
import { coefficientsOf } from "../polynomial/forms.ts";
import { type Growth, growthOf, withPositiveSymbols } from "./growth.ts";
import { limitAtInfinity } from "./infinite.ts";
import { likeTerms, termRatio, type Wave, waveAndRest, withSingleWaves } from "./terms.ts";

export interface Convergence {
  /** The series converges where all of these hold; one that never does has `NEVER`. */
  conditions: Expr[];
  isAbsolute: boolean;
  /** The size of the terms, which is monotone in the end. */
  amplitude: Expr;
  /** How fast it must fall for the series to converge. */
  needed: "summable" | "vanishing";
  /** Set for a power series: it converges where the size of this is below 1, and not above. */
  rate?: Expr;
}

export const NEVER: Expr = logic("or", []);

function isSwinging(context: Context, part: Expr, k: Sym): boolean {
  if (!contains(part, k)) return false;
  if (part.kind === "pow") return contains(part.args[1], k) && signOf(part.args[0]) === -1;
  if (!isCall(part, "sin", "cos", "tan", "cot", "sec", "csc", "Mod")) return false;
  const limit = limitAtInfinity(context, withPositiveSymbols(part.args[0], k), k);
  return !limit || infinitySign(limit) !== 0;
}

/** The factors that swing, with the sign of a negative base among them, and the others. */
function swingAndAmplitude(context: Context, f: Expr, k: Sym): [swing: Expr, amplitude: Expr] {
  const [swing, amplitude]: Expr[][] = [[], []];
  for (const factor of factorsOf(f)) {
    const [base, exponent] = asPower(factor);
    if (factor.kind === "pow" && isSwinging(context, factor, k)) {
      swing.push(pow(MINUS_ONE, exponent));
      amplitude.push(pow(neg(base), exponent));
    } else (some(factor, (part) => isSwinging(context, part, k)) ? swing : amplitude).push(factor);
  }
  return [product(swing), product(amplitude)];
}

function isBounded(context: Context, swing: Expr, k: Sym): boolean {
  const unit = freshSymbol(["u"], [swing]);
  const plain = replace(
    swing,
    (part) =>
      isSwinging(context, part, k) && (isCall(part, "sin", "cos") || same(part.args[0], MINUS_ONE))
        ? unit
        : undefined,
  );
  const bounds = boundsOver(
    plain,
    (x) => same(x, unit) ? { low: -1, high: 1, isBroken: false } : V.EVERYTHING,
  );
  return !!bounds && Number.isFinite(bounds.high - bounds.low);
}

/** A swing as waves of the index and their mean; undefined if it is no such sum. */
function wavesAndMean(swing: Expr, k: Sym): { waves: Wave[]; mean: Expr } | undefined {
  const asCosines = replace(swing, (part) => {
    const isSign = part.kind === "pow" && same(part.args[0], MINUS_ONE) && contains(part, k);
    return isSign && coefficientsOf(part.args[1], k)?.every((c) => integerOf(c) !== undefined)
      ? call("cos", mul(PI, part.args[1]))
      : undefined;
  });
  const [constants, varying] = partition(termsOf(expand(withSingleWaves(expand(asCosines), k))), k);
  const waves: Wave[] = [];
  for (const term of varying) {
    const [wave, rest] = waveAndRest(term, k) ?? [];
    if (!wave || !rest || contains(rest, k)) return undefined;
    const isFlat = isZero(call("sin", div(wave.frequency, TWO)));
    if (isFlat) constants.push(mul(rest, call("cos", wave.phase)));
    else waves.push(wave);
  }
  return { waves, mean: sum(constants) };
}

/** `left > right`, or what that plainly comes to. */
function exceeds(left: Expr, right: Expr): Expr[] {
  const sign = infinitySign(left) - infinitySign(right);
  const truth = sign ? sign > 0 : truthOf(relation(">", left, right));
  return truth === undefined ? [relation(">", left, right)] : truth ? [] : [NEVER];
}

/** Where an amplitude whose rate is 1 falls fast enough, with `border` the power that is too slow. */
function pastBorder(
  { power, logPower = ZERO, logLogPower = ZERO }: Growth,
  border: Expr,
): Expr[] | undefined {
  return power &&
    exceeds([power, logPower].find((own) => !same(own, border)) ?? logLogPower, border);
}

function byRate(context: Context, amplitude: Expr, rate: Expr, k: Sym): Convergence | undefined {
  const size = infinitySign(rate) ? rate : call("Abs", rate);
  const test = termRatio(amplitude, k)
    ? "Ratio test: the size of one term over the one before"
    : `Root test: the ${k.name}th root of the size of the terms`;
  context.step`${test} tends to ${size}`;
  if (isOne(size)) return undefined;
  const conditions = exceeds(ONE, size).map((own) =>
    own === NEVER ? own : relation("<", size, ONE)
  );
  context.step`The series converges absolutely if that is below 1, and diverges if it is above`;
  return { conditions, isAbsolute: true, amplitude, needed: "summable", rate };
}

function ofProduct(context: Context, f: Expr, k: Sym): Convergence | undefined {
  const [swing, amplitude] = swingAndAmplitude(context, f, k);
  const growth = isBounded(context, swing, k) ? growthOf(context, amplitude, k) : undefined;
  if (!growth) return undefined;
  const { waves, mean } = wavesAndMean(swing, k) ?? {};
  if (!isOne(swing)) context.step`The term is ${amplitude} times ${swing}, which is bounded`;
  const decided = byRate(context, amplitude, growth.rate, k);
  const absolute = decided?.conditions ?? pastBorder(growth, ONE);
  if (!absolute) return undefined;
  const isFast = growth.power && infinitySign(growth.power);
  const model = isFast || !growth.power ? amplitude : mul(
    pow(k, neg(growth.power)),
    pow(
      call("log", k),
      neg(growth.logPower && !infinitySign(growth.logPower) ? growth.logPower : ZERO),
    ),
  );
  if (!decided) {
    context
      .step`That settles nothing. Compare with 1/${k}^p, whose sum converges just if p > 1: here the terms behave as ${model}, with p = ${
      growth.power ?? ""
    }`;
    if (growth.logPower && !isZero(growth.logPower) && isOne(growth.power ?? ZERO)) {
      context.step`By the integral test, 1/(${k}*log(${k})^q) has a finite sum just if q > 1`;
    }
  }
  const summable: Convergence = decided ??
    { conditions: absolute, isAbsolute: true, amplitude, needed: "summable" };
  if (absolute.length === 0) return summable;
  // A swing of no known pattern may be zero wherever the amplitude is large.
  if (!waves || !mean || (waves.length === 0 && isZero(mean))) return undefined;
  const isTurning = !decided && !isOne(growth.rate);
  if (decided || (!isZero(mean) && !isTurning)) return summable;
  const vanishing = pastBorder(growth, ZERO);
  if (!vanishing || (isTurning && waves.length > 0)) return undefined;
  context
    .step`The signs alternate or swing with bounded partial sums, so by the test of Leibniz and Dirichlet the series converges just if ${amplitude} falls to 0`;
  const steady = waves.filter(({ frequency, phase }) =>
    !isConstant(frequency) && !isZero(call("cos", phase))
  );
  const apart = steady.map(({ frequency }) =>
    relation("≠", call("sin", div(frequency, TWO)), ZERO)
  );
  return {
    conditions: [...vanishing, ...vanishing.includes(NEVER) ? [] : apart],
    isAbsolute: false,
    amplitude,
    needed: "vanishing",
  };
}

/** Whether every swing stands only under sums, products and fixed powers, which keep it small. */
function isAlgebraicInSwings(context: Context, e: Expr, k: Sym): boolean {
  if (isSwinging(context, e, k) || !some(e, (part) => isSwinging(context, part, k))) return true;
  const isPlain = e.kind === "add" || e.kind === "mul" ||
    (e.kind === "pow" && isConstant(e.args[1]));
  const isCancelling = e.kind === "add" &&
    e.args.some((arg) => some(arg, (part) => part.kind === "add"));
  return isPlain && !isCancelling && e.args.every((arg) => isAlgebraicInSwings(context, arg, k));
}

/** A swing that is lost beside what it is added to, as in 1/(k² + sin k), does not matter. */
function withoutSmallSwings(context: Context, f: Expr, k: Sym): Expr {
  return rewrite(f, (part) => {
    if (part.kind !== "add") return undefined;
    const isSwing = (term: Expr): boolean => some(term, (own) => isSwinging(context, own, k));
    const [swing, steady] = [true, false].map((wanted) =>
      sum(part.args.filter((term) => isSwing(term) === wanted))
    );
    const isLost = !isZero(swing) && isBounded(context, swing, k) &&
      infinitySign(limitAtInfinity(context, steady, k) ?? ZERO);
    return isLost ? steady : undefined;
  });
}

/** The verdicts on parts that add up to the term; at most one of them is that it diverges. */
export function convergenceOf(context: Context, f: Expr, k: Sym): Convergence[] | undefined {
  const whole = context.tentatively(() => ofProduct(context, f, k));
  if (whole) return [whole];
  const compared = context.tentatively(() => {
    const plain = withoutSmallSwings(context, f, k);
    if (same(plain, f) || !isAlgebraicInSwings(context, f, k)) return undefined;
    context.step`Limit comparison: the term over ${plain} tends to 1`;
    const own = ofProduct(context, plain, k);
    return own?.needed === "summable" && (own.conditions.length === 0 || same(own.amplitude, plain))
      ? own
      : undefined;
  });
  if (compared) return [compared];
  const terms = likeTerms(f, k);
  if (terms.length < 2) return undefined;
  context.step`Test each of these on its own: ${terms}`;
  const parts = allDefined(terms.map((term) => ofProduct(context, term, k)));
  return parts && parts.filter(({ conditions }) => conditions.includes(NEVER)).length < 2
    ? parts
    : undefined;
}
