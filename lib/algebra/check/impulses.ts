/**
 * Checks claims about impulses by what they do under an integral sign: each side is applied to the
 * wave exp(i·λ·x), which is as large at a far impulse as at a near one.
 */
import { Undefined } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point, type Visitor } from "../expression/evaluate.ts";
import type { Break } from "../expression/function_record.ts";
import { same } from "../expression/inspect.ts";
import {
  hasImpulses,
  impulsesIn,
  orderOfImpulse,
  regularPart,
  withOtherImpulsesUnknown,
} from "../expression/pieces.ts";
import { E, list, numericRoot, ONE, type Stage, type Sym, type Tree } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, mentions, symbolsOf, withArgs } from "../expression/walk.ts";
import { isNil, jetOf, jetStandard } from "./jets.ts";
import { apart, finePrecision, landmarksOf, lineOf } from "./landmarks.ts";
import { parameterPoints } from "./samples.ts";
import { withStandIns } from "./stand_ins.ts";
import { UNSETTLED, type Verdict, verdictOver } from "./verdict.ts";
import { isAffine, zerosOf } from "./zeros.ts";

/** The λ of the wave, which is of no special kind. */
const FREQUENCY = 0.8203125;

/** A weight and its logarithmic slope: exp(rate·x), times `window` if there is one. */
export interface TestFunction {
  rate: Tree;
  window?: Tree;
}

const WAVE: TestFunction = { rate: numericRoot(() => C.fromNumber(0, FREQUENCY)) };

/** What multiplies `impulse` in an expression that is linear in its impulses. */
function coefficientOf(e: Tree, impulse: Tree): Tree {
  if (same(e, impulse)) return ONE;
  const kept = e.kind === "add" ? e.args.filter((term) => contains(term, impulse)) : e.args;
  return withArgs<Stage>(
    e,
    kept.map((arg) => contains(arg, impulse) ? coefficientOf(arg, impulse) : arg),
  );
}

/** Whether impulses stand only as factors of terms, never squared or inside a function. */
function isLinearInImpulses(e: Tree): boolean {
  const holders = e.args.filter((arg) => hasImpulses(arg));
  if (holders.length === 0) return true;
  const mayHold = e.kind === "add" || (e.kind === "mul" && holders.length === 1);
  return mayHold && holders.every(isLinearInImpulses);
}

/** The integral over the line of the impulses of `e` times the test function, as its terms. */
export function actionOf(
  e: Tree,
  x: Sym,
  test: TestFunction,
  point: Point,
  visit?: Visitor,
): Complex[] {
  if (!isLinearInImpulses(e)) {
    throw new Undefined("A product or a function of impulses has no meaning");
  }
  return impulsesIn(e).flatMap((impulse) => {
    const [u, order] = [impulse.args[0], orderOfImpulse(impulse)];
    if (!mentions(u, x) || (order > 0 && !isAffine(u, x))) {
      throw new Undefined("An impulse has no place");
    }
    const coefficient = coefficientOf(e, impulse);
    const weighted = verbatim.mul(coefficient, verbatim.pow(E, verbatim.mul(test.rate, x)));
    return zerosOf(u, { x, point, from: -Infinity, to: Infinity }).map(({ value }) => {
      const at = new Map(point).set(x.name, evaluate(value, point));
      const share = test.window ? evaluate(test.window, at) : C.ONE;
      if (C.isExactZero(share)) return C.ZERO;
      const slope = jetOf(u, x, 1, at)[1];
      const own = order === 0
        ? evaluate(weighted, at, visit)
        : jetOf(weighted, x, order, at, { isSpecial: true, visit })[order];
      const divisor = C.mul(C.of(C.abs(slope)), C.integerPower(C.neg(slope), BigInt(order)));
      return C.div(C.mul(own, share), divisor);
    });
  });
}

/** Checks that terms add up to zero, at several values of the symbols other than `x`. */
function verdictOfTerms(
  trees: readonly Tree[],
  x: Sym,
  order: number,
  terms: (point: Point, visit: Visitor) => Complex[],
): Verdict {
  const whole = list(trees);
  const most = order + Math.max(1, ...impulsesIn(whole).map(orderOfImpulse));
  const standard = jetStandard(most, whole);
  return verdictOver(parameterPoints(whole, x, () => false), (point) =>
    isNil((visit) => {
      const own = terms(point, visit);
      return [own.reduce(C.add, C.ZERO), C.ONE, ...own];
    }, standard));
}

/** The first verdict, unless it holds and the second does not. */
export function bothVerdicts(first: Verdict, second: () => Verdict): Verdict {
  if (first.outcome !== "holds") return first;
  const other = second();
  if (other.outcome !== "holds") return other;
  const conditions = [...first.conditions, ...other.conditions];
  return { ...first, verified: "numeric", conditions, isCoarse: first.isCoarse || other.isCoarse };
}

/** Checks that two expressions have the same impulses. */
export function checkSameImpulses(given: Tree, claim: Tree): Verdict {
  const gap = withStandIns(verbatim.sub(given, claim));
  const places = impulsesIn(gap).map(({ args }) => args[0]);
  const x = symbolsOf(...places).find((own) => places.every((u) => mentions(u, own)));
  if (!x) return UNSETTLED;
  return verdictOfTerms([gap], x, 0, (point, visit) => actionOf(gap, x, WAVE, point, visit));
}

/** Checks that the impulses of `slope` are those that `order` derivatives make of the jumps of `f`. */
export function checkJumps(f: Tree, x: Sym, order: number, slope: Tree): Verdict {
  const [whole, claimed] = [f, slope].map((e) => withStandIns(withOtherImpulsesUnknown(e, x)));
  const regular = regularPart(whole);
  const turned = (times: number): Complex =>
    C.integerPower(C.fromNumber(0, -FREQUENCY), BigInt(times));
  const isWanted = ({ kind }: Break): boolean => kind === "jump" || kind === "corner";
  return verdictOfTerms([whole, claimed], x, order, (point, visit) => {
    const marks = landmarksOf([regular], lineOf(x, point), { isWanted });
    const ofJumps = apart(marks, finePrecision([regular])).flatMap(({ value }) => {
      const place = evaluate(value, point);
      const at = new Map(point).set(x.name, place);
      const [left, right] = ([-1, 1] as const).map((side) =>
        attempt(() => jetOf(regular, x, order - 1, at, { side, isSpecial: true, visit }))
      );
      // At the edge of the cases there is nothing to jump from.
      if (!left || !right) return [];
      const wave = C.exp(C.mul(place, C.fromNumber(0, FREQUENCY)));
      return right.map((own, k) => C.mul(C.mul(C.sub(own, left[k]), wave), turned(order - 1 - k)));
    });
    return [
      ...ofJumps,
      ...actionOf(whole, x, WAVE, point, visit).map((term) => C.mul(term, turned(order))),
      ...actionOf(claimed, x, WAVE, point, visit).map(C.neg),
    ];
  });
}

/** Checks what the impulses of `given` add to its integral against a test function. */
export function checkAction(given: Tree, x: Sym, test: TestFunction, claim: Tree): Verdict {
  const [whole, claimed] = [given, claim].map((e) => withStandIns(withOtherImpulsesUnknown(e, x)));
  const trees = [whole, claimed, test.rate, test.window ?? ONE];
  return verdictOfTerms(trees, x, 0, (point, visit) => [
    ...actionOf(whole, x, test, point, visit),
    C.neg(evaluate(claimed, point, visit)),
  ]);
}
