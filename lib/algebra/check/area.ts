/** Checks the value of a definite integral by quadrature. */
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import type { Estimate } from "../../numerics/quadrature.ts";
import { bounderOf } from "../expression/bounds.ts";
import { evaluate, isTrueAt, type Point } from "../expression/evaluate.ts";
import { infinitySign, integerOf, isAllowed } from "../expression/inspect.ts";
import { I, type Sym, type Tree, type Typed } from "../expression/tree.ts";
import { positionOf } from "../expression/values.ts";
import { contains, parametersBeside, partsOfKind } from "../expression/walk.ts";
import { turnsIn } from "./ladder.ts";
import { stretchesOfClaim } from "./probes.ts";
import { areaUnder, hidesPole, oscillatingArea, withOwnCuts } from "./quadrature.ts";
import { parameterPoints, samplePoints } from "./samples.ts";
import { bitsOfLongNumbers, Spread } from "./scales.ts";
import { withStandIns } from "./stand_ins.ts";
import {
  type Finding,
  UNSETTLED,
  type Verdict,
  verdictForParameters,
  verdictOver,
} from "./verdict.ts";

const AREA_BITS = 40;
/** A claim with long numbers or small parts is held to more bits, up to this many. */
const MOST_AREA_BITS = 168;
/** A tail that fades as slowly as a power of log x allows only a few digits. */
const SLOW_TAIL_BITS = 20;
/** A quadrature that has not settled on a wave by this much work never will. */
const WAVE_ALLOWANCE = 300_000;
const FINE_ALLOWANCE = 1_500_000;

/** False where the parameters put a pole between the cuts, or make a real integrand complex near one. */
function mayExist(f: Tree, x: Sym, cuts: readonly Tree[], point: Point): boolean {
  const bounds = bounderOf(f, x, point);
  const [from, to] = [cuts[0], cuts[cuts.length - 1]].map((cut) => positionOf(cut, point));
  if (Number.isNaN(from) || Number.isNaN(to)) return false;
  const isRealNearEnds = [0.01, 0.99].map((share) => from + share * (to - from))
    .every((at) => !Number.isFinite(at) || bounds(at, at));
  return (isRealNearEnds || contains(f, I)) && !hidesPole(f, x, cuts, point);
}

/** The bits at which every part of the claim shows. */
function bitsForClaim(claim: Tree, point: Point): number {
  const spread = new Spread();
  attempt(() => C.withSnapping(() => evaluate(claim, point, spread.visit)));
  return AREA_BITS + Math.max(spread.bits, bitsOfLongNumbers(claim));
}

function matchesAt(f: Tree, x: Sym, hints: readonly Tree[], claim: Tree, point: Point): Finding {
  if (hints.some((cut) => Number.isNaN(positionOf(cut, point)))) return undefined;
  const cuts = withOwnCuts(f, x, hints, point);
  const matches = (area: Estimate | undefined, bits: number): boolean | undefined => {
    if (!area) return undefined;
    const claimed = attempt(() =>
      refine(bits + 96, 16 * (bits + 96), () => {
        const z = C.withSnapping(() => evaluate(claim, point));
        return C.error(z) < Math.max(area.scale, -1000) - bits - 8 ? z : undefined;
      })
    );
    return !!claimed && R.withPrecision(bits + 96, () => C.mayBeZero(C.sub(claimed, area.value)));
  };
  const within = (bits: number, allowance?: number): boolean | undefined =>
    matches(attempt(() => areaUnder(f, x, cuts, point, bits), allowance), bits);

  const mayOscillate = cuts.some(infinitySign) && turnsIn(f, x).length > 0;
  const usual = within(AREA_BITS, mayOscillate ? WAVE_ALLOWANCE : undefined);
  if (usual === undefined) {
    const rough = mayOscillate
      ? matches(oscillatingArea(f, x, hints, point), 0)
      : within(SLOW_TAIL_BITS);
    return rough && "coarse";
  }
  const wanted = usual && point.size === 0 ? bitsForClaim(claim, point) : AREA_BITS;
  if (wanted === AREA_BITS) return usual;
  const fine = within(Math.min(wanted, MOST_AREA_BITS), FINE_ALLOWANCE);
  return fine === false ? false : fine && wanted <= MOST_AREA_BITS ? true : "coarse";
}

const POSITIVE_POINTS = 3;
const POSITIVE_TRIES = 24;
/** Of `parameterPoints`: both signs, at two sizes. */
const SIGNED_POINTS = [1, 0, 4, 5];

/** The whole numbers at which a formula in an integer most often has an exception. */
function specialPoints(f: Tree, parameters: readonly Sym[], base: Point): Point[] {
  const own = partsOfKind(f, "number").map(integerOf).filter((n) => n !== undefined).map(Math.abs);
  const values = [...new Set([0, 1, 2, ...own.filter((n) => n < MOST_SPECIAL)])];
  const integers = parameters.filter(({ assumed }) => assumed?.isInteger);
  return values.flatMap((n) => {
    const allowed = integers.filter(({ assumed }) => isAllowed(assumed, n));
    return allowed.length > 0
      ? [new Map([...base, ...allowed.map(({ name }) => [name, C.integer(n)] as const)])]
      : [];
  });
}

const MOST_SPECIAL = 20;

/** Points near each finite end of the range of an enclosing integral's variable. */
function endPoints(parameters: readonly Sym[], base: Point): Point[] {
  return parameters.flatMap(({ name, assumed }) => {
    const isFinite = assumed?.isRanging && !assumed.isInteger &&
      assumed.high - assumed.low < Infinity;
    const at = (share: number): Complex =>
      C.fromNumber(assumed ? assumed.low + share * (assumed.high - assumed.low) : 0);
    return isFinite ? [0.03, 0.97].map((share) => new Map(base).set(name, at(share))) : [];
  });
}

/**
 * `cuts` are the bounds, with any singular points that a method knows of between them. The claim
 * is made only where its `conditions` are true.
 */
export function checkArea(
  given: Typed,
  x: Sym,
  cuts: readonly Tree[],
  answer: Tree,
  conditions: readonly Tree[] = [],
): Verdict {
  const [f, claim] = [given, answer].map(withStandIns);
  const parameters = parametersBeside(x, f, claim, ...cuts);
  const test = (point: Point): Finding => matchesAt(f, x, cuts, claim, point);
  if (parameters.length === 0) return verdictOver([new Map()], test);
  const isClaimed = (point: Point): boolean =>
    cuts.every((cut) => !Number.isNaN(positionOf(cut, point))) &&
    conditions.every((condition) =>
      attempt(() => C.withSnapping(() => isTrueAt(condition, point))) !== false
    );
  const mustExist = parameters.some(({ assumed }) => assumed?.isRanging);

  return verdictForParameters(parameters, (isPositive) => {
    const points = parameterPoints(f, x, isPositive, claim, ...cuts);
    const [base] = points;
    const hasSign = (point: Point): boolean =>
      parameters.every((own) => !isPositive(own) || R.sign(point.get(own.name)?.re ?? R.ZERO) > 0);
    const marked = [
      ...stretchesOfClaim(claim, x, base, isPositive),
      ...specialPoints(f, parameters, base),
      ...endPoints(parameters, base),
    ].filter((point) => hasSign(point) && isClaimed(point));
    const isRestricted = parameters.every((own) => isPositive(own) || own.assumed);
    const stride = parameters.every(isPositive) ? 2 : 1;
    const general = !isRestricted
      ? SIGNED_POINTS.map((i) => points[i % points.length]).filter(isClaimed)
      : samplePoints([f], parameters, isPositive).take(POSITIVE_TRIES)
        .filter((point, i) =>
          i % stride === 0 && isClaimed(point) && (mustExist || mayExist(f, x, cuts, point))
        )
        .take(POSITIVE_POINTS).toArray();
    // Among restricted parameters, those at which the integral does not exist are passed over.
    if (isRestricted && !mustExist) return verdictOver([...general, ...marked], test);
    let isUnsettled = false;
    const verdict = verdictOver([...general, ...marked], (point) => {
      const finding = test(point);
      isUnsettled = finding === undefined;
      return finding ?? false;
    });
    return isUnsettled ? UNSETTLED : verdict;
  });
}
