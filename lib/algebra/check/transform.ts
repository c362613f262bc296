/** Checks Laplace transforms, one simple pair at a time, so that no term can hide behind a larger one. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { quadrature } from "../../numerics/quadrature.ts";
import { evaluate, isTrueAt, type Point } from "../expression/evaluate.ts";
import { breaksOf } from "../expression/function_record.ts";
import { infinitySign } from "../expression/inspect.ts";
import { impulsesIn, regularPart } from "../expression/pieces.ts";
import { E, I, numericRoot, ONE, type Sym, sym, type Tree, ZERO } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { parametersBeside, partsWith, substituteVerbatim } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { agree, valuationOf } from "./agreement.ts";
import { checkAction } from "./impulses.ts";
import { smoothPoints, symbolsWith } from "./probes.ts";
import { areaUnder, withOwnCuts } from "./quadrature.ts";
import { samplePoints } from "./samples.ts";
import { withStandIns } from "./stand_ins.ts";
import { type Finding, type Verdict, verdictForParameters, verdictOver } from "./verdict.ts";

export interface TransformPair {
  time: Tree;
  image: Tree;
  /** The integral converges where s is greater. */
  abscissa: Tree;
  /** How fast `time` swings. It only tells the check where to look. */
  frequency: Tree;
}

const QUADRATURE_BITS = 44;
const PARAMETER_POINTS = 3;
/** Where s lies past the abscissa, in units of the frequency; the value is of no special kind. */
const MARGIN = 1.8359375;
/** Growth is measured after 2^FAR units of time, against a rate 2^-(FAR/2) above the abscissa. The nearer place is for a function that has no value so far out. */
const FAR = [24, 8];
/** A function with endless breaks is followed until the exponential has fallen by e^-HORIZON. */
const HORIZON = 44;

/** Whether `time` grows no faster than the exponential of `rate`, as far as one distant place shows. */
function isOfOrder(time: Tree, t: Sym, rate: number, unit: number, point: Point): boolean {
  for (const bits of FAR) {
    const far = Math.SQRT2 * 2 ** bits / unit;
    const at = new Map(point).set(t.name, C.fromNumber(far));
    const value = attempt(() => R.withPrecision(192, () => evaluate(time, at)), FORM_ALLOWANCE);
    if (value) return C.upper(value) <= (rate + unit * 2 ** (-bits / 2)) * far * Math.LOG2E;
  }
  return false;
}

function matchesAt(
  { time, image, abscissa, frequency }: TransformPair,
  t: Sym,
  s: Sym,
  point: Point,
): Finding {
  const edge = infinitySign(abscissa) ? 0 : realValueAt(abscissa, point);
  const unit = Math.abs(realValueAt(frequency, point)) || Math.abs(edge) || 1;
  if (!Number.isFinite(edge + unit)) return undefined;
  const at = new Map(point).set(s.name, C.fromNumber(edge + MARGIN * unit));
  const integrand = verbatim.mul(time, verbatim.pow(E, verbatim.neg(verbatim.mul(s, t))));
  const hasBreaks = partsWith(t, time).flatMap(breaksOf).some(({ kind }) =>
    kind === "jump" || kind === "corner"
  );
  return attempt(() =>
    R.withPrecision(QUADRATURE_BITS + 128, () => {
      const stretch = C.fromNumber(1 / (MARGIN * unit));
      const scaled = (u: Complex): Complex =>
        C.mul(
          stretch,
          C.withSnapping(() => evaluate(integrand, new Map(at).set(t.name, C.mul(u, stretch)))),
        );
      const ends = [ZERO, numericRoot(() => C.mul(stretch, C.integer(HORIZON)))];
      const area = hasBreaks
        ? areaUnder(integrand, t, withOwnCuts(integrand, t, ends, at), at, QUADRATURE_BITS)
        : quadrature(scaled, () => C.ZERO, 1, QUADRATURE_BITS);
      if (!area) return undefined;
      const gap = C.sub(C.midpoint(area.value), C.withSnapping(() => evaluate(image, at)));
      return C.upper(gap) <= area.scale - QUADRATURE_BITS + 6 &&
        isOfOrder(time, t, edge, unit, point);
    })
  );
}

/** Checks one pair by quadrature, at values of the parameters for which `conditions` are true. */
export function checkPair(
  pair: TransformPair,
  t: Sym,
  s: Sym,
  conditions: readonly Tree[],
): Verdict {
  const parameters = parametersBeside(t, pair.time, pair.image).filter(({ name }) =>
    name !== s.name
  );
  return verdictForParameters(parameters, (isPositive) => {
    const points = samplePoints([pair.time], parameters, isPositive).take(8 * PARAMETER_POINTS)
      .filter((point) => conditions.every((own) => attempt(() => isTrueAt(own, point)) !== false))
      .take(parameters.length > 0 ? PARAMETER_POINTS : 1).toArray();
    return verdictOver(points, (point) => matchesAt(pair, t, s, point));
  });
}

/** Checks that two functions of time are equal for t > 0, except on their jumps and impulses. */
export function checkEqualInTime(
  given: Tree,
  claim: Tree,
  t: Sym,
  conditions: readonly Tree[] = [],
): Verdict {
  const later = sym(t.name, false, {
    low: 0,
    high: Infinity,
    includesLow: false,
    includesHigh: false,
  });
  const [a, b] = [given, claim].map((e) =>
    substituteVerbatim(withStandIns(regularPart(e)), new Map([[t.name, later]]))
  );
  return verdictForParameters(parametersBeside(t, a, b), (isPositive) =>
    verdictOver(
      smoothPoints(a, b, symbolsWith([later], a, b), isPositive)
        .filter((point) =>
          conditions.every((own) => attempt(() => isTrueAt(own, point)) !== false)
        ),
      (point) => agree(valuationOf(a, point), valuationOf(b, point)),
    ));
}

/** Checks that the impulses of `f` from t = 0 on have the transform `image`. Delays are taken as positive. */
export function checkImpulseImage(f: Tree, t: Sym, s: Sym, image: Tree): Verdict {
  const positive = { low: 0, high: Infinity, includesLow: false, includesHigh: false };
  const places = parametersBeside(t, ...impulsesIn(f)).filter(({ assumed }) => !assumed);
  const signed = new Map(places.map(({ name }) => [name, sym(name, false, positive)]));
  // Along the imaginary axis a late impulse weighs as much as an early one.
  const turned = verbatim.mul(I, s);
  const test = { rate: verbatim.neg(turned), window: verbatim.call("Heaviside", t, ONE) };
  return checkAction(
    substituteVerbatim(f, signed),
    t,
    test,
    substituteVerbatim(image, new Map<string, Tree>([...signed, [s.name, turned]])),
  );
}
