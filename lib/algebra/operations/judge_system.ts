/** Judges the solutions given for a system. */
import { attempt } from "../../numerics/budget.ts";
import { standingAt } from "../check/roots.ts";
import { samplePoints } from "../check/samples.ts";
import { isAffine } from "../check/zeros.ts";
import type { Context } from "../context.ts";
import { isScalar } from "../expression/inspect.ts";
import { list, record, relation, type Sym, type Tree, type Typed } from "../expression/tree.ts";
import { mentions, symbolsOf } from "../expression/walk.ts";
import { toText } from "../print/text.ts";
import { withDecimals } from "./answer.ts";
import { isAllowedValue } from "./assumed_values.ts";
import { areSameValue } from "./judge_roots.ts";
import {
  decimalOf,
  noteRounded,
  notSettled,
  right,
  roundsTo,
  valueClaimed,
  wrong,
} from "./judging.ts";
import type { Claim, Judgement } from "./operation.ts";
import type { SolveProblem } from "./problem.ts";
import { meetsBounds, solutionsOfSystem, systemOf } from "./solve_system.ts";

type Claimed = Map<string, Typed>;

/** The solutions in `{x: 1, y: 2}`, `(1, 2)`, `x = 1, y = 2 or x = 2, y = 1` and lists of such. */
function solutionsIn(items: readonly Typed[], unknowns: readonly Sym[]): Claimed[] {
  const solutions: Claimed[] = [];
  let open: Claimed | undefined;
  const unreadable = notSettled(
    `write each solution as {${unknowns.map(({ name }) => `${name}: …`).join(", ")}}`,
  );
  const visit = (item: Typed): void => {
    if (item.kind === "relation") {
      const [name, value] = item.args;
      if (item.operator !== "=") throw unreadable;
      if (name.kind === "list" && value.kind === "list") {
        return name.args.forEach((own, i) => visit(relation("=", own, value.args[i])));
      }
      if (name.kind !== "symbol" || !unknowns.some((x) => x.name === name.name)) throw unreadable;
      if (!open || open.has(name.name)) solutions.push(open = new Map());
      open.set(name.name, value);
    } else if (
      item.kind === "list" && (item.names || (item.args.length > 0 && item.args.every(isScalar)))
    ) {
      const names = item.names ?? unknowns.map(({ name }) => name);
      if (names.length !== item.args.length) throw unreadable;
      solutions.push(new Map(names.map((name, i) => [name, item.args[i]])));
    } else if (isScalar(item)) throw unreadable;
    else item.args.forEach(visit);
  };
  visit(list(items));
  return solutions;
}

export function judgeSystem(context: Context, problem: SolveProblem, claim: Claim): Judgement {
  const system = systemOf(context, problem);
  const { differences, unknowns } = system;
  const own = context.quietly(() => attempt(() => solutionsOfSystem(context, system)));
  const written = claim.word === "no solution"
    ? []
    : solutionsIn(claim.word ? [valueClaimed(claim)] : claim.items, unknowns);
  const symbols = symbolsOf(
    ...differences,
    ...written.flatMap((solution) => [...solution.values()]),
  );
  const points = samplePoints(differences, symbols, () => true).take(3).toArray();
  const valueIn = (solution: ReadonlyMap<string, Tree>, x: Sym): Tree => solution.get(x.name) ?? x;
  const holds = (solution: ReadonlyMap<string, Tree>): boolean =>
    meetsBounds(system.bounds, solution) && unknowns.every((x) =>
      isAllowedValue(x, valueIn(solution, x))
    ) &&
    points.every((point) => differences.every((f) => standingAt(f, solution, point) !== "false"));
  const exactly = (solution: Claimed): ReadonlyMap<string, Tree> => {
    const isMeant = (known: ReadonlyMap<string, Tree>): boolean =>
      unknowns.every((x) =>
        roundsTo(valueIn(known, x), valueIn(solution, x)) ??
          areSameValue(valueIn(known, x), valueIn(solution, x), points)
      );
    const meant = holds(solution) ? undefined : own?.solutions.find(isMeant);
    if (meant) noteRounded(context, record(solution));
    return meant ?? solution;
  };
  const given = written.map(exactly);
  const spurious = given.find((solution) => !holds(solution));
  const hasDecimals = spurious && [...spurious.values()].some(decimalOf);
  if (spurious && (own || !hasDecimals)) {
    return wrong(`A false solution: ${toText(record(spurious))} does not satisfy every equation`);
  }
  if (!own) throw notSettled("it cannot be told whether other solutions are missing");

  // A family is covered by a claim that leaves as many symbols free, and holds for all their values.
  const freedomOf = (solution: ReadonlyMap<string, Tree>): number =>
    symbolsOf(...unknowns.map((x) => valueIn(solution, x)))
      .filter((symbol) =>
        unknowns.some(({ name }) => name === symbol.name) ||
        !differences.some((f) => mentions(f, symbol))
      ).length;
  const families = own.solutions.filter((solution) => freedomOf(solution) > 0);
  const isCovered = (known: ReadonlyMap<string, Tree>): boolean =>
    given.some((solution) =>
      unknowns.every((x) =>
        areSameValue(valueIn(known, x), valueIn(solution, x), points, own.periods.get(x.name))
      )
    );
  const missing = own.solutions.find((known) => !isCovered(known));
  if (
    missing && families.includes(missing) &&
    given.some((solution) => freedomOf(solution) >= freedomOf(missing))
  ) {
    const isFlat = (solution: ReadonlyMap<string, Tree>): boolean =>
      [...solution.values()].every((value) => symbolsOf(value).every((x) => isAffine(value, x)));
    const isLinearFamily = own.solutions.length === 1 && isFlat(missing) &&
      freedomOf(missing) === 1 && given.every(isFlat);
    if (!isLinearFamily) {
      throw notSettled(
        "the family given holds, but it is written in other terms than the one found",
      );
    }
  } else if (missing) return wrong(`A missing solution: ${toText(withDecimals(record(missing)))}`);
  return right(
    given.length > 0
      ? "Each solution satisfies every equation, and none is missing"
      : "The system has no solution",
  );
}
