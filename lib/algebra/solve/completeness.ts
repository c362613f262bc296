/** Holds a list of real roots to the checker's search for others. */
import { ReckonerError } from "../../errors.ts";
import { lineOf } from "../check/landmarks.ts";
import { searchForRoots } from "../check/root_search.ts";
import type { Context } from "../context.ts";
import { hasNumericRoot, isAllowed } from "../expression/inspect.ts";
import type { Expr, Sym } from "../expression/tree.ts";
import { realValueAt } from "../expression/values.ts";
import type { Problem } from "./problem.ts";

/** A search that reaches this far has covered every number of practical size. */
const AMPLE_REACH = 1e15;
const PARAMETER_SAMPLES = 2;

/** The solutions could not be given as a list, but they may make up intervals. */
export class NoListOfRoots extends ReckonerError {}

/** The checker found a root that the list lacks. */
export class MissingRoot extends ReckonerError {}

export function everyValue(x: Sym, extent: string): ReckonerError {
  return new NoListOfRoots(
    `The equation holds for ${extent} of ${x.name}, so its solutions cannot be listed`,
  );
}

/** Refuses a list that misses a real root, or that is empty without proof. Says so if the search was not settled. */
export function requireComplete(
  context: Context,
  problem: Problem,
  known: Expr[],
  [from, to]: number[],
): void {
  const { given, x, search, positivePoints } = problem;
  const isWary = known.length === 0 || known.some(hasNumericRoot);
  let reach = Infinity;
  for (const point of positivePoints.slice(0, PARAMETER_SAMPLES)) {
    const allowed = lineOf(x, point);
    const line = { x, point, from: Math.max(from, allowed.from), to: Math.min(to, allowed.to) };
    if (line.from > line.to) continue;
    const found = searchForRoots(
      given,
      line,
      known.map((root) => realValueAt(root, point)),
      isWary,
    );
    if (found.outcome === "proved") continue;
    if (search.metIdentity) {
      throw everyValue(
        x,
        `${found.outcome === "interval" ? "" : "what may be "}a whole interval of values`,
      );
    }
    if (found.outcome === "sampled") {
      reach = Math.min(reach, found.reach);
      continue;
    }
    const near = `near ${x.name} = ${Number(found.near.toPrecision(6))}`;
    if (found.outcome !== "unsettled") {
      if (!isAllowed(x.assumed, found.near)) continue;
      throw new MissingRoot(
        `The solutions found failed the check: a search shows that one is missing, ${near}`,
      );
    }
    if (known.length === 0) {
      throw new ReckonerError(`No solution was found, but one ${near} cannot be ruled out`);
    }
    context.note`The check's search for other roots was not settled ${near}`;
  }
  if (reach >= AMPLE_REACH || search.range) return;
  const where = reach > 0
    ? `past |${x.name}| ≈ ${Number(reach.toPrecision(1))}`
    : "over part of the line";
  context
    .note`The check's search for other roots was not settled ${where}; samples there agree with the algebra`;
}
