/** Checks the closed form of a recurrence by putting it back at whole numbers. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import type { Break } from "../expression/function_record.ts";
import { termsOf } from "../expression/inspect.ts";
import { ratio, type Sym, type Tree, type Typed } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import { parametersBeside, rewriteVerbatim, substituteVerbatim } from "../expression/walk.ts";
import { USUAL_STANDARD } from "./agreement.ts";
import { isNil, rankOf } from "./jets.ts";
import { landmarksOf } from "./landmarks.ts";
import { samplePoints } from "./samples.ts";
import { bitsOfLongNumbers } from "./scales.ts";
import { withStandIns } from "./stand_ins.ts";
import {
  type Finding,
  holding,
  UNSETTLED,
  type Verdict,
  verdictForParameters,
  verdictOver,
} from "./verdict.ts";

export interface RecurrenceProblem {
  n: Sym;
  names: string[];
  /** Each is zero. The unknowns stand in them as `applied` nodes. */
  equations: Typed[];
  conditions: Typed[];
}

export type RecurrenceVerdict = Verdict & { fault?: Typed };

/** How far past the first index a solution is put back. */
const OFFSETS = [0, 1, 2, 3, 4, 5, 6, 11, 24, 61];
/** Stands for a term that was never worked out, as its coefficient is zero. Any value must do. */
const UNNEEDED_TERM = ratio(1234, 4321);
/** Later terms may be too large to work out. */
const FIRST_TERMS = 7;
const PARAMETER_POINTS = 3;

/** `e` with each term of an unknown replaced by what `termOf` makes of its index. */
function withTerms(
  e: Tree,
  names: readonly string[],
  termOf: (which: number, index: Tree) => Tree,
): Tree {
  return withStandIns(
    rewriteVerbatim(
      e,
      (part) =>
        part.kind === "applied" && names.includes(part.name)
          ? termOf(names.indexOf(part.name), part.args[0])
          : undefined,
    ),
  );
}

/** Whether a sum is zero beside the size of its terms. */
export function balancesAt(e: Tree, point: Point): Finding {
  const standard = {
    ...USUAL_STANDARD,
    bits: USUAL_STANDARD.bits + Math.min(bitsOfLongNumbers(e), USUAL_STANDARD.mostExtra),
  };
  return isNil((visit) => {
    const terms = termsOf(e).map((term) => evaluate(term, point, visit));
    return [terms.reduce(C.add), ...terms];
  }, standard);
}

/** The equations must hold for every whole `n` from `first` on. */
export function checkSequences(
  { n, names, equations, conditions }: RecurrenceProblem,
  solutions: readonly Tree[],
  first: number,
): RecurrenceVerdict {
  const filled = (e: Tree): Tree =>
    withTerms(
      e,
      names,
      (which, index) => substituteVerbatim(solutions[which], new Map([[n.name, index]])),
    );
  const [rules, starts] = [equations.map(filled), conditions.map(filled)];
  const parameters = parametersBeside(n, ...rules, ...starts);
  const given = parametersBeside(n, ...equations, ...conditions);
  return verdictForParameters(given, (isPositive): RecurrenceVerdict => {
    const points = samplePoints(rules, parameters, isPositive).take(
      parameters.length ? PARAMETER_POINTS : 1,
    ).toArray();
    const isWanted = ({ kind }: Break): boolean => kind !== "edge";
    const places = points.flatMap((point) => {
      const near = landmarksOf(rules, { x: n, point, from: first, to: Infinity }, { isWanted })
        .flatMap(({ position }) => [-1, 0, 1, 2].map((step) => Math.round(position) + step));
      return [...new Set([...OFFSETS.map((offset) => first + offset), ...near])].filter((index) =>
        index >= first
      )
        .map((index) => new Map(point).set(n.name, C.integer(index)));
    });
    let verdict: Verdict = UNSETTLED;
    for (const rule of rules) {
      // A term that has no value is no term of the sequence, so none of the first may be passed over.
      const findings = new Map(
        places.map((place): [Point, Finding] => [place, balancesAt(rule, place)]),
      );
      verdict = verdictOver(places, (place) => findings.get(place));
      if (verdict.outcome !== "holds") return verdict;
      if (
        parameters.length === 0 && [...findings.values()].slice(0, FIRST_TERMS).includes(undefined)
      ) return UNSETTLED;
    }
    for (const [i, start] of starts.entries()) {
      const met = verdictOver(points, (point) => balancesAt(start, point));
      if (met.outcome !== "holds") return { ...met, fault: conditions[i] };
    }
    return verdict;
  });
}

/** How many of the constants change the first `order` terms in independent ways. */
export function freedomOfSequences(
  solutions: readonly Tree[],
  n: Sym,
  constants: readonly Sym[],
  [first, order]: readonly [first: number, order: number],
): number {
  const [point] = samplePoints(solutions, parametersBeside(n, ...solutions), () => true);
  const termsAt = (at: Point): Complex[] =>
    Array.from({ length: order }).flatMap((_, k) =>
      solutions.map((e) => evaluate(e, new Map(at).set(n.name, C.integer(first + k))))
    );
  const rank = (): number => {
    const terms = termsAt(point);
    return rankOf(constants.map(({ name }) => {
      const moved = C.add(point.get(name) ?? C.ZERO, C.scale(C.ONE, -CHANGE_BITS));
      const changes = termsAt(new Map(point).set(name, moved)).map((term, i) =>
        C.sub(term, terms[i])
      );
      return changes.map((change) =>
        C.widen(change, Math.max(...changes.map(C.size)) - CHANGE_BITS + 16)
      );
    }));
  };
  return attempt(() => R.withPrecision(4 * CHANGE_BITS, () => C.withSnapping(rank))) ?? 0;
}

/** The step in a constant, in bits. */
const CHANGE_BITS = 200;

/** Checks terms that were worked out one by one: every rule that they reach, and every condition. */
export function checkTerms(
  { n, names, equations, conditions }: RecurrenceProblem,
  terms: readonly ReadonlyMap<number, Tree>[],
  indices: readonly number[],
): Verdict {
  const [point] = samplePoints(
    equations,
    parametersBeside(n, ...equations, ...conditions),
    () => true,
  );
  const holdsAt = (e: Tree, index: number): Finding => {
    const at = new Map(point).set(n.name, C.integer(index));
    const own = attempt(() =>
      withTerms(
        e,
        names,
        (which, place) => terms[which].get(Math.round(realValueAt(place, at))) ?? UNNEEDED_TERM,
      )
    );
    return own && balancesAt(own, at);
  };
  const holds = conditions.every((e) => holdsAt(e, 0)) &&
    indices.every((index) => equations.every((e) => holdsAt(e, index)));
  return holds ? holding("numeric") : UNSETTLED;
}
