/** Reading and judging answers that are not unique, such as a basis or a pair of factors. */
import { allDefined } from "../../all_of.ts";
import { isReal } from "../../canonical/signs.ts";
import { checkEqual } from "../../check/equality.ts";
import { allHold } from "../../check/matrices.ts";
import type { Verdict } from "../../check/verdict.ts";
import type { Context } from "../../context.ts";
import { same } from "../../expression/inspect.ts";
import { list, type Tree, type Typed } from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { type Verified, weakerOf } from "../../expression/verified.ts";
import { some } from "../../expression/walk.ts";
import { type Grid, mapGrid, transposed } from "../../matrices/grid.ts";
import { judgementOf, notSettled, right, valueClaimed } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { confirm } from "./checked.ts";
import { entriesOfVector, type Given } from "./shapes.ts";

/** The vectors of a claimed basis: a list of them, the rows of a matrix, or one alone. */
export function vectorsClaimed(e: Typed): Given {
  if (e.kind === "list" && e.args.length === 0) return [];
  const single = entriesOfVector(e);
  const vectors = single ? [single] : e.kind === "list" && allDefined(e.args.map(entriesOfVector));
  if (vectors) return vectors;
  throw notSettled("write the vectors as a list, such as [[1, -2, 1], [0, 1, 3]]");
}

/** The matrices of a claim such as `P = …, D = …`, in the order of `names` if it names them so. */
export function factorsClaimed(claim: Claim, names: readonly string[]): Typed[] {
  const labels = claim.items.map(({ kind, args }) => kind === "relation" ? args[0].key : "");
  const whole = valueClaimed(claim);
  const isRows = whole.kind !== "list" || whole.shape === "matrix";
  const parts = isRows ? [whole] : [...whole.args];
  if (parts.length < names.length) {
    throw notSettled(`give the matrices ${names.join(" and ")}, as (${names.join(", ")})`);
  }
  if (!names.every((name) => labels.includes(name))) return parts;
  const named = names.map((name) => parts[labels.indexOf(name)]);
  return [...named, ...parts.filter((part) => !named.includes(part))];
}

/** A property that an answer must have, and the reason to give if it has not. */
export type Requirement = [check: () => Verdict | boolean, ifNot: string];

export function confirmAll(
  context: Context,
  requirements: readonly Requirement[],
  what: string,
): void {
  confirm(context, allHold(requirements.map(([check]) => check)), what);
}

export function judgeRequirements(
  context: Context,
  claim: Claim,
  requirements: readonly Requirement[],
  reason: string,
): Judgement {
  let verified: Verified = "exact";
  for (const [check, ifNot] of requirements) {
    const judgement = judgementOf(context, allHold([check]), { right: reason, wrong: () => ifNot });
    if (judgement.correct) {
      verified = weakerOf(verified, judgement.verified);
      continue;
    }
    if (some(list(claim.items), (part) => part.kind === "number" && !!part.decimal)) {
      throw notSettled(
        `with its decimals taken as exact, this fails: ${ifNot}. Give exact entries`,
      );
    }
    return judgement;
  }
  return right(reason, verified);
}

/** Whether every entry at a place that `isPicked` equals `value`. */
export function checkEntriesAre(
  a: Grid<Tree>,
  value: Typed,
  isPicked: (row: number, column: number) => boolean,
): Verdict {
  const picked = a.flatMap((row, i) =>
    row.filter((entry, j) => isPicked(i, j) && !same(entry, value))
  );
  return allHold(picked.map((entry) => () => checkEqual(value, entry)));
}

/** a·b with nothing worked out, for a check to compare. */
export function writtenProduct(a: Grid<Tree>, b: Grid<Tree>): Grid<Tree> {
  return a.map((row) =>
    b[0].map((_, j) => verbatim.add(...row.map((e, k) => verbatim.mul(e, b[k][j]))))
  );
}

export function conjugateTranspose(a: Given): Given {
  return mapGrid(
    transposed(a),
    (entry) => isReal(entry) ? entry : verbatim.call("conjugate", entry),
  );
}
