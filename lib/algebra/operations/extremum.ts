/** The greatest and least values of a function of one variable over an interval. */
import { ReckonerError } from "../../errors.ts";
import { Rational } from "../../numbers/rational.ts";
import { neg, pow } from "../canonical/arithmetic.ts";
import {
  canonical,
  inSimplerFunctions,
  rewrite,
  substitute,
  unmark,
} from "../canonical/substitute.ts";
import { checkEqual } from "../check/equality.ts";
import { checkUpperBound } from "../check/extremum.ts";
import { checkLimit } from "../check/limits.ts";
import { verdictAtParameters } from "../check/probes.ts";
import { parameterPoints } from "../check/samples.ts";
import type { Finding } from "../check/verdict.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import type { Point } from "../expression/evaluate.ts";
import { infinitySign, isScalar, same } from "../expression/inspect.ts";
import {
  callNode,
  type Expr,
  INFINITY,
  list,
  MINUS_INFINITY,
  type Nested,
  num,
  type Sym,
  sym,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { isRealAt, positionOf, realValueAt } from "../expression/values.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import { contains, mentions, substituteVerbatim, symbolsOf } from "../expression/walk.ts";
import { endsOf, piecesOf } from "../integrate/area.ts";
import { cutsBetween, onPiece, zerosNear } from "../integrate/cuts.ts";
import { simplify } from "../simplify/simplify.ts";
import { periodOf } from "../solve/period.ts";
import { comparerAt } from "../solve/solutions.ts";
import { accepted, type Answer, approximation, failedCheck, withDecimals } from "./answer.ts";
import { divisorFactors } from "./conditions.ts";
import type { Operation } from "./operation.ts";
import { equated } from "./phrases.ts";
import { withRealRootsOf } from "./real_roots.ts";
import { isRealNear, type Side, targetOf } from "./sides.ts";
import { simplified } from "./simplify.ts";
import { requireScalar, requireSymbol, variableOf, withPositiveParameters } from "./variables.ts";

interface End {
  at: Expr;
  isIncluded: boolean;
}

/** A value that the function takes at a place, or tends to from one side. */
interface Candidate {
  value: Expr;
  at: Expr;
  side?: Side;
}

/** Which ends each way of writing an interval includes. */
const INCLUDED_ENDS: Record<string, [boolean, boolean]> = {
  "Interval": [true, true],
  "Interval.open": [false, false],
  "Interval.Lopen": [false, true],
  "Interval.Ropen": [true, false],
};

function endsOfRange(context: Context, x: Sym, range: readonly Typed[]): End[] {
  const [only] = range;
  const included = (only?.kind === "operation" && INCLUDED_ENDS[only.name]) || undefined;
  const bounds = included || (range.length === 1 && only.kind === "list") ? only.args : range;
  if (bounds.length === 0) {
    const { low = -Infinity, high = Infinity, includesLow = false, includesHigh = false } =
      x.assumed ?? {};
    const at = (end: number): Expr =>
      Number.isFinite(end) ? num(Rational.fromDecimal(end)) : end > 0 ? INFINITY : MINUS_INFINITY;
    return [{ at: at(low), isIncluded: includesLow }, { at: at(high), isIncluded: includesHigh }];
  }
  if (bounds.length !== 2) {
    throw new ReckonerError("Unreadable range: write maximum(f, x, Interval(a, b))");
  }
  return bounds.map((bound, i) => {
    const at = targetOf(context.resolve(bound), x);
    return { at, isIncluded: (included?.[i] ?? true) && !infinitySign(at) };
  });
}

function candidatesOf(
  context: Context,
  given: Typed,
  x: Sym,
  ends: End[],
  point: Point,
): Candidate[] {
  const f = rewrite(withPositiveParameters(given, x), inSimplerFunctions);
  const bounds = ends.map(({ at }) => at);
  const holes = divisorFactors(given).map((divisor) => pow(divisor, -1));
  const cuts = cutsBetween(context, list([f, ...holes]), x, bounds, point);
  const unplaced = new ReckonerError(
    "The corners and turning points cannot all be found in this range",
  );
  if (!cuts) throw unplaced;
  const valueAt = (at: Expr): Candidate[] => {
    const filled = substituteVerbatim(given, new Map([[x.name, at]]));
    return !infinitySign(at) && isRealAt([filled], point)
      ? [{ at, value: substitute(f, x, at) }]
      : [];
  };
  const candidates = cuts.filter((cut) =>
    ends.every(({ at, isIncluded }) => isIncluded || !same(at, cut))
  ).flatMap(valueAt);
  for (const piece of piecesOf(cuts)) {
    if (!isRealNear(given, endsOf(x, piece)[0])) continue;
    const own = onPiece(f, x, piece, point);
    const slope = differentiate(own, x);
    const zeros = contains(slope, x)
      ? context.quietly(() => zerosNear(context, slope, x, piece, point))
      : [];
    if (!zeros) throw unplaced;
    const [low, high] = piece.map((cut) => positionOf(cut, point));
    const inside = zeros.filter((zero) =>
      realValueAt(zero, point) > low && realValueAt(zero, point) < high
    );
    if (inside.length > 0) context.step`The derivative ${slope} is zero at ${x} = ${inside}`;
    candidates.push(...inside.flatMap(valueAt));
    for (const approach of endsOf(x, piece)) {
      const { value } = context.limit(own, approach);
      if (!value) throw new ReckonerError("The function oscillates without end in this range");
      candidates.push({ value, at: approach.target, side: approach.side });
    }
  }
  return candidates;
}

function extremum(context: Context, call: Nested<"typed">, sign: Side): Answer {
  const [body, ...rest] = call.args;
  const given = withRealRootsOf(
    rest[0]?.kind === "symbol" ? rest[0] : sym("x"),
    requireScalar(context.resolve(body)),
  );
  if (
    rest.length > 0 && rest.every((arg) => isScalar(arg) && arg.kind !== "operation") &&
    rest.length !== 3 && !mentions(given, rest[0].kind === "symbol" ? rest[0] : sym(""))
  ) {
    return simplified(context, callNode(sign > 0 ? "Max" : "Min", [given, ...rest]));
  }
  const hasVariable = rest[0]?.kind === "symbol";
  const x = hasVariable ? requireSymbol(rest[0], call.name) : variableOf(context, undefined, given);
  if (x.assumed?.isInteger) {
    throw new ReckonerError(`${call.name} is taken over real numbers, not whole ones`);
  }
  const ends = endsOfRange(context, x, rest.slice(Number(hasVariable)));
  const places = ends.map(({ at }) => at);
  const [point] = parameterPoints(given, x, () => true, ...places);
  if (!(positionOf(places[0], point) < positionOf(places[1], point))) {
    throw new ReckonerError("The range is empty: its lower end must come first");
  }
  const period = places.every(infinitySign) ? periodOf(canonical(given), x) : undefined;
  const searched = period ? [ZERO, period].map((at) => ({ at, isIncluded: true })) : ends;
  const compare = comparerAt(point);
  const order = (a: Candidate, b: Candidate): number => {
    const [p, q] = [a, b].map(({ value }) => infinitySign(value));
    return sign * (p || q ? q - p : compare(b.value, a.value)) ||
      Number(!!a.side) - Number(!!b.side);
  };
  const [best] = candidatesOf(context, given, x, searched, point).sort(order);
  if (!best) throw new ReckonerError("The function is not real anywhere in this range");
  const value = infinitySign(best.value) ? best.value : unmark(simplify(best.value));
  const at = unmark(best.at);

  const isReached = best.side
    ? checkLimit(given, { x, target: at, side: best.side }, value)
    : checkEqual(asGiven(value), substituteVerbatim(given, new Map([[x.name, at]])));
  const [height, claim] = sign > 0 ? [given, value] : [verbatim.neg(given), neg(value)];
  const isPassed = (own: Point): Finding => {
    const [from, to] = searched.map((end) => positionOf(end.at, own));
    return from < to &&
      checkUpperBound(height, { x, point: own, from, to }, claim).outcome === "holds";
  };
  const isBound = infinitySign(value) ||
    accepted(context, verdictAtParameters(given, x, { places, claim: value }, isPassed));
  if (!isBound || !accepted(context, isReached)) throw failedCheck(call.name);
  if (best.side) context.note`It is approached as ${x} tends to ${at}, but not reached`;
  else context.note`It is reached at ${x} = ${at}`;
  return {
    value,
    obstacle: infinitySign(value) ? "the function is unbounded" : undefined,
    verified: "numeric",
    ...approximation(value),
    evidence: "the function takes or approaches this value, and a search finds none beyond it",
    statement: () => equated(call, withDecimals(value)),
  };
}

function extremumOperation(
  name: string,
  spellings: string[],
  sign: Side,
): Operation {
  return {
    name,
    spellings,
    arity: [1, 4],
    holdsArguments: true,
    variablesOf: ([f, x]) => x?.kind === "symbol" ? [x] : symbolsOf(f),
    run: (context, call) => extremum(context, call, sign),
  };
}

export const EXTREMUM_OPERATIONS: Operation[] = [
  extremumOperation("maximum", ["maximize", "maximise"], 1),
  extremumOperation("minimum", ["minimize", "minimise"], -1),
  ...Object.keys(INCLUDED_ENDS).map((name): Operation => ({
    name,
    arity: [2, 2],
    run: () => {
      throw new ReckonerError("An Interval can only be the range of minimum or maximum");
    },
  })),
];
