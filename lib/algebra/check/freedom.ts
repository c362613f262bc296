/** Counts the constants of a solution that are really free. */
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import type { Point } from "../expression/evaluate.ts";
import { list, type Sym, type Tree } from "../expression/tree.ts";
import { collect, mentions } from "../expression/walk.ts";
import { rankOf } from "./jets.ts";
import { symbolsWith } from "./probes.ts";
import { generalPoints } from "./samples.ts";
import { type DifferentialProblem, Trial } from "./trial.ts";
import { isAffine } from "./zeros.ts";

/** The step in a constant that stands other than as a factor, in bits. */
const CONSTANT_STEP = 40;

/** How many of the constants change a solution in independent ways. */
export function freedomOf(
  problem: DifferentialProblem,
  solutions: readonly Tree[],
  constants: readonly Sym[],
): number {
  if (constants.length === 0) return 0;
  const trial = new Trial(problem, solutions);
  const { outline, standard } = trial;
  const isPlain = solutions.every((e) => constants.every((own) => isAffine(e, own))) &&
    !collect(list(solutions), (part) => part.kind === "mul").some(({ args }) =>
      args.filter((factor) => constants.some((own) => mentions(factor, own))).length > 1
    );
  const rankAt = (point: Point): number => {
    const base = new Map(point);
    if (isPlain) constants.forEach(({ name }) => base.set(name, C.ZERO));
    const stateAt = (at: Point): Complex[] => trial.jets(at, {}).flatMap((jet) => jet.slice(0, -1));
    const state = stateAt(base);
    return rankOf(constants.map(({ name }) => {
      const moved = C.add(base.get(name) ?? C.ZERO, C.scale(C.ONE, isPlain ? 0 : -CONSTANT_STEP));
      const changes = stateAt(new Map(base).set(name, moved)).map((value, i) =>
        C.sub(value, state[i])
      );
      const blur = isPlain ? -Infinity : Math.max(...changes.map(C.size)) - CONSTANT_STEP / 2;
      return changes.map((change) => C.widen(change, blur));
    }));
  };
  const { points } = generalPoints(
    outline,
    outline,
    symbolsWith([problem.x], outline),
    () => false,
  );
  let rank = 0;
  for (const bits of [(isPlain ? 1 : 2) * standard.least, 6 * standard.least]) {
    for (const point of points) {
      rank = Math.max(
        rank,
        attempt(() => R.withPrecision(bits, () => C.withSnapping(() => rankAt(point)))) ?? 0,
      );
      if (rank === constants.length) return rank;
    }
  }
  return rank;
}
