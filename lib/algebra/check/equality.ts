/** Checks that two expressions are equal wherever the first is real. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { type Break, breaksOf } from "../expression/function_record.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import { impulsesIn, regularPart } from "../expression/pieces.ts";
import { I, relation, type Sym, type Tree, type Typed, ZERO } from "../expression/tree.ts";
import { hasBranches, isRealAt } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import {
  collect,
  contains,
  distinct,
  isConstant,
  parametersBeside,
  symbolsOf,
} from "../expression/walk.ts";
import { agree, type Standard, USUAL_STANDARD, valuationOf } from "./agreement.ts";
import { isProvedZero } from "./identity.ts";
import { bothVerdicts, checkSameImpulses } from "./impulses.ts";
import { lineOf } from "./landmarks.ts";
import { type Probe, probesFor, withStretches } from "./probes.ts";
import { generalPoints, samplePoints } from "./samples.ts";
import { bitsOfLongNumbers } from "./scales.ts";
import { withStandIns } from "./stand_ins.ts";
import { type Finding, holding, type Holds, type Verdict, verdictOver } from "./verdict.ts";
import { zerosOf } from "./zeros.ts";

/** With only one point to try, a constant is given more bits, and far more for its small parts. */
const CONSTANT_STANDARD: Standard = { bits: 200, least: 256, mostExtra: 8000 };

function standardFor(given: Tree, answer: Tree): Standard {
  const { bits, least, mostExtra } = isConstant(given) && isConstant(answer) &&
      !/Integral:|%root/.test(given.key + answer.key)
    ? CONSTANT_STANDARD
    : USUAL_STANDARD;
  const long = Math.min(bitsOfLongNumbers(given, answer), mostExtra);
  return { bits: bits + long, least: least + long, mostExtra };
}

/** The value on a break, where a part that cannot be told from the break is taken to lie on it. */
function valueOnBreak(
  e: Tree,
  point: Point,
  bits: number,
): { value: Complex; isReal: boolean } | undefined {
  let isReal = true;
  const visit = (part: Complex): unknown => isReal &&= R.mayBeZero(part.im);
  const value = attempt(() =>
    R.withPrecision(bits, () => C.withSnapping(() => evaluate(e, point, visit)))
  );
  return value && { value, isReal };
}

/** Looks at the breaks themselves: a jump may take another value there, and a claim may have a hole. */
function verdictOnBreaks(given: Tree, answer: Tree, probes: readonly Probe[], so: Holds): Verdict {
  const bits = 2 * bitsFor(given, answer);
  const verdict = { ...so };
  for (const { point, on } of probes) {
    if (!on) continue;
    verdict.isCoarse ||= !on.isExact && on.kind === "jump";
    const expected = on.isExact ? valueOnBreak(given, point, bits) : undefined;
    if (!expected || !(expected.isReal || contains(given, I))) continue;
    const claimed = valueOnBreak(answer, point, bits);
    if (
      claimed && !R.withPrecision(bits, () => C.mayBeZero(C.sub(expected.value, claimed.value)))
    ) {
      return { outcome: "fails", at: point };
    }
    if (claimed) continue;
    verdict.hole ??= point;
    verdict.conditions = [...verdict.conditions, relation("≠", on.guard, ZERO)];
  }
  return { ...verdict, conditions: distinct(verdict.conditions) };
}

/** Whether a break of the answer is one that the problem does not have as it stands. */
function newBreakTest(given: Tree): (own: Break) => boolean {
  const old = new Set(
    collect(given, () => true).flatMap(breaksOf).map(({ kind, at }) => kind + at.key),
  );
  return ({ kind, at }) => kind === "pole" && !old.has(kind + at.key);
}

/** Where the answer has no value and the problem has, the verdict holds on a condition. */
export function checkEqual(typed: Typed, claim: Tree): Verdict {
  if ([typed, claim].some((e) => !impulsesIn(e).every(isConstant))) {
    const regular = checkEqual(regularPart(typed), regularPart(claim));
    const isSameForm = isProvedZero(verbatim.sub(typed, claim));
    return isSameForm ? regular : bothVerdicts(regular, () => checkSameImpulses(typed, claim));
  }
  const isProved = isProvedZero(verbatim.sub(typed, claim));
  const [given, answer] = [typed, claim].map(withStandIns);
  const symbols = symbolsOf(given, answer);
  const isBranched = !isProved && (hasBranches(given) || hasBranches(answer));
  const general = isProved ? undefined : generalPoints(given, answer, symbols, () => false);
  const base = general?.points[0] ?? samplePoints([given], symbols, () => false).next().value;
  const isWanted = isBranched ? undefined : newBreakTest(given);
  const trees = isProved ? [answer] : [given, answer];
  const options = { isWanted, withScales: !isProved };
  const { probes, isWhole } = probesFor(trees, symbols, base, () => false, options);
  if (!general) return verdictOnBreaks(given, answer, probes, holding("exact"));

  const points = withStretches(given, general, probes);
  const standard = standardFor(given, answer);
  let isUnseen = !isWhole;
  const verdict = verdictOver(points, (point) => {
    const finding = agree(valuationOf(given, point), valuationOf(answer, point), standard);
    isUnseen ||= finding === undefined && isBranched && general.areReal &&
      !general.points.includes(point);
    return finding;
  });
  if (verdict.outcome !== "holds") return verdict;
  return verdictOnBreaks(given, answer, probes, {
    ...verdict,
    isCoarse: verdict.isCoarse || isUnseen,
  });
}

/** Whether the two differ at this very point, where the first is real. */
export function differAt(given: Typed, answer: Tree, point: Point): boolean {
  const [a, b] = [given, answer].map((e) => valuationOf(withStandIns(e), point));
  return !!isRealAt([withStandIns(given)], point) && agree(a, b) === false;
}

const COMPLEX_TRIES = 6;

/** Whether the two are seen to differ somewhere that part of `given` is not real. */
export function differWhereComplex(given: Typed, answer: Tree): boolean {
  if (!hasBranches(given) || isConstant(given)) return false;
  return samplePoints([given], symbolsOf(given, answer), () => false).take(COMPLEX_TRIES).some((
    point,
  ) =>
    isRealAt([given], point) === false &&
    agree(valuationOf(given, point), valuationOf(answer, point)) === false
  );
}

const CURVE_TRIES = 16;
const CURVE_POINTS = 4;

/** Checks that two expressions are equal at points where `curve` is zero, found by solving for `y`. */
export function checkEqualOnCurve(given: Typed, answer: Tree, curve: Typed, y: Sym): Verdict {
  const others = parametersBeside(y, given, answer, curve);
  const findings = new Map<Point, Finding>();
  for (const point of samplePoints([curve], others, () => false).take(CURVE_TRIES)) {
    for (const { value, isExact } of zerosOf(curve, lineOf(y, point)).slice(0, CURVE_POINTS)) {
      const at = (): Point => new Map(point).set(y.name, evaluate(value, point));
      if (!isExact || !isRealAt([given], at())) continue;
      findings.set(
        at(),
        agree((visit) => evaluate(given, at(), visit), (visit) => evaluate(answer, at(), visit)),
      );
    }
    if (findings.size > CURVE_POINTS) break;
  }
  return verdictOver([...findings.keys()], (point) => findings.get(point));
}
