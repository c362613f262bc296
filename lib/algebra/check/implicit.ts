/** Checks a solution of a first-order equation that is given as a curve in the plane. */
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import { same, termsOf } from "../expression/inspect.ts";
import { list, ratio, type Sym, type Tree } from "../expression/tree.ts";
import { hasBranches, isRealAt } from "../expression/values.ts";
import { verbatim } from "../expression/verbatim.ts";
import { rewriteVerbatim, substituteVerbatim } from "../expression/walk.ts";
import type { SolutionVerdict } from "./differential.ts";
import { isNil, jetOf, jetStandard } from "./jets.ts";
import { lineOf } from "./landmarks.ts";
import { symbolsWith } from "./probes.ts";
import { parameterPoints, samplePoints } from "./samples.ts";
import { type DifferentialProblem, valuesIn } from "./trial.ts";
import {
  type Finding,
  UNSETTLED,
  type Verdict,
  verdictForParameters,
  verdictOver,
} from "./verdict.ts";
import { isAffine, zerosOf } from "./zeros.ts";

const TRIES = 40;
const POINTS = 5;
const MOST_BRANCHES = 4;

/**
 * `curve` is zero on the solution, and holds the symbol of the unknown. Its points are found by
 * solving for `constant`, or with none for the unknown, and its slope there must satisfy the equation.
 */
export function checkImplicit(
  problem: DifferentialProblem,
  curve: Tree,
  constant?: Sym,
): SolutionVerdict {
  const { x, unknowns: [{ symbols: [y, slope] }], equations: [equation], conditions } = problem;
  const standard = jetStandard(1, curve, equation);
  const outline = verbatim.add(
    curve,
    substituteVerbatim(equation, new Map([[slope.name, ratio(5, 8)]])),
  );
  const solvesAt = (at: () => Point): Finding =>
    isNil((visit) => {
      const point = at();
      const [across, up] = [x, y].map((own) =>
        jetOf(curve, own, 1, point, { visit, isSpecial: true })[1]
      );
      const own = C.neg(C.div(across, up));
      const terms = termsOf(equation).map((term) =>
        evaluate(term, new Map(point).set(slope.name, own))
      );
      return [terms.reduce(C.add), own, ...terms];
    }, standard);
  const verdictBy = (solved: Sym | undefined, isPositive: (symbol: Sym) => boolean): Verdict => {
    const findings = new Map<Point, Finding>();
    for (
      const point of samplePoints([outline], symbolsWith([x, y], outline), isPositive).take(TRIES)
    ) {
      const places = solved
        ? attempt(() => zerosOf(curve, lineOf(solved, point)).filter(({ isExact }) => isExact)) ??
          []
        : [undefined];
      for (const place of places.slice(0, MOST_BRANCHES)) {
        const at = (): Point =>
          solved && place ? new Map(point).set(solved.name, evaluate(place.value, point)) : point;
        if (attempt(() => isRealAt([outline], at()))) findings.set(at(), solvesAt(at));
      }
      if (findings.size >= (hasBranches(outline) ? 2 * POINTS : POINTS)) break;
    }
    return verdictOver([...findings.keys()], (point) => findings.get(point));
  };
  const parameters = symbolsWith([x], equation).filter(({ name }) =>
    name !== y.name && name !== slope.name
  );
  const verdict = verdictForParameters(hasBranches(equation) ? parameters : [], (isPositive) => {
    // If every level of the curve solves the equation, so does this one, and nothing need be solved for.
    const everywhere = constant ? UNSETTLED : verdictBy(undefined, isPositive);
    return everywhere.outcome === "holds" ? everywhere : verdictBy(constant ?? y, isPositive);
  });
  if (verdict.outcome !== "holds") return { ...verdict, fault: "equation" };
  for (const condition of conditions) {
    const [own, other] = valuesIn(problem, condition);
    const level = rewriteVerbatim(condition, (part) => same(part, own) ? y : undefined);
    if (other || own.orders[0] > 0 || !isAffine(level, y)) return UNSETTLED;
    const met = verdictOver(
      parameterPoints(list([curve, condition]), x, () => true),
      (point) =>
        isNil((visit) => {
          const height = evaluate(zerosOf(level, lineOf(y, point))[0].value, point);
          const at = new Map(point).set(x.name, evaluate(own.args[0], point)).set(y.name, height);
          const terms = termsOf(curve).map((term) => evaluate(term, at, visit));
          return [terms.reduce(C.add), C.ONE, ...terms];
        }, standard),
    );
    if (met.outcome !== "holds") return { ...met, fault: condition };
  }
  return verdict;
}
