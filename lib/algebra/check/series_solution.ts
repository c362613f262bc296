/** Checks a truncated series in a differential equation by how fast what is left over shrinks. */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { evaluate } from "../expression/evaluate.ts";
import { list, num, type Tree } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import type { SolutionVerdict } from "./differential.ts";
import { parameterPoints } from "./samples.ts";
import { bitsOfLongNumbers } from "./scales.ts";
import { type DifferentialProblem, orderOf, Trial } from "./trial.ts";
import { verdictOver } from "./verdict.ts";

/** A trial term is this far below the first power left out: no exponent is likely to lie there. */
const SHORTFALL = -0.40625;
const LEAST_DEPTH = 96;

/**
 * Very near the centre, a series that is right below the power `beyond` leaves less of the equation
 * unmet than a term of a slightly lower power would. A wrong coefficient leaves more.
 */
export function checkSeriesSolution(
  problem: DifferentialProblem,
  series: Tree,
  centre: Tree,
  beyond: Tree,
): SolutionVerdict {
  const { x, unknowns: [y], equations: [equation], conditions } = problem;
  const extra = verbatim.pow(
    verbatim.sub(x, centre),
    verbatim.add(beyond, num(Rational.fromDecimal(SHORTFALL))),
  );
  const [own, spoiled] = [series, verbatim.add(series, extra)].map((e) => new Trial(problem, [e]));
  const depth = LEAST_DEPTH + 2 * Math.min(bitsOfLongNumbers(series, equation), 200);
  const points = parameterPoints(list([own.outline, centre, ...conditions]), x, () => true).slice(
    0,
    2,
  );
  const verdict = verdictOver(points, (point) => {
    const reach = Math.abs(R.toNumber(evaluate(beyond, point).re)) + 2 * orderOf(y) + 4;
    const bits = Math.ceil(1.3 * depth * reach) * (orderOf(y) + 1);
    return attempt(() =>
      R.withPrecision(bits, () => {
        const at = new Map(point).set(
          x.name,
          C.add(evaluate(centre, point), C.scale(C.ONE, -depth)),
        );
        const [left, more] = [own, spoiled].map((trial) =>
          evaluate(trial.equations[0], trial.withJets(at, trial.jets(at, {})))
        );
        const change = C.sub(more, left);
        if (C.mayBeZero(change)) return undefined;
        return C.upper(left) < C.size(change) || (C.mayBeZero(left) ? undefined : false);
      })
    );
  });
  if (verdict.outcome !== "holds") return { ...verdict, fault: "equation" };
  for (const condition of conditions) {
    const met = verdictOver(points, (point) => own.meets(condition, point, 1));
    if (met.outcome !== "holds") return { ...met, fault: condition };
  }
  return verdict;
}
