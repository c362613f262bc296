import { grouped, MAX_DICE } from "../dice/limits.ts";
import { childrenOf, isOpenEnded } from "../dice/nodes.ts";
import type { Node } from "../dice/tree.ts";
import { ReckonerError } from "../errors.ts";
import { ratioToNumber } from "../numbers/integers.ts";
import { type Budget, TooLarge } from "./budget.ts";
import { Engine } from "./engine.ts";
import { add, repeat } from "./sums.ts";
import { certain, massOf, mix, type Weights } from "./weights.ts";

/** The default depth is the least that leaves out no more than one roll in this many. */
export const RARITY = 10n ** 12n;

/** Where the odds stop following what need not end. */
export interface Truncation {
  /** The most extra rolls in a chain of explosions, if there are any. */
  depth?: number;
  /** The chance that some chain or recursion would have gone on. */
  cutoff: number;
  /** Whether rolls that recurse too long were left out. */
  cutsCalls?: boolean;
}

/** The cut of an expression in which only explosions can go on. */
type ExplosionCut = Required<Pick<Truncation, "depth" | "cutoff">>;

/** False if nothing was left out, as when a tie is rolled again until it is broken. */
export function isCut(truncation?: Truncation): truncation is Truncation {
  return truncation?.depth !== undefined || truncation?.cutsCalls === true;
}

/** A result's `depth` and `cutoff`. */
export function cutFields(truncation?: Truncation): Pick<Partial<Truncation>, "depth" | "cutoff"> {
  if (!truncation) return {};
  const { depth, cutoff } = truncation;
  return depth === undefined ? { cutoff } : { depth, cutoff };
}

export function truncationNote({ depth, cutsCalls }: Truncation): string {
  const cuts = [
    ...depth === undefined ? [] : [`Explosions are followed for ${depth} extra rolls. `],
    ...cutsCalls ? ["The rare rolls that recurse longest are left out. "] : [],
  ];
  return `${cuts.join("")}Each probability is within cutoff of the true one; ` +
    "fractions, means and deviations are those of the dice so cut";
}

/** The weight, as that of a single outcome, of the rolls in which no chain is cut. */
function ended(node: Node, engine: Engine): Weights {
  if (node.kind === "constant" || !isOpenEnded(node)) return certain(0);
  const { budget } = engine;
  let once: Weights;
  if (node.kind === "dice" && node.modifiers.explosion?.once === false) {
    budget.subject = node;
    const { counts, sides, termFor } = engine.casesOf(node);
    const cases = sides.outcomes.map((size) => termFor(size).ended(counts));
    once = sides.total === 1n ? cases[0] : mix(cases, sides.weights, sides.total, budget);
  } else {
    const parts = node.kind === "group"
      ? node.members.map((member) => repeat(ended(member.node, engine), member.times, budget))
      : childrenOf(node).map((part) => ended(part, engine));
    once = parts.reduce((a, b) => add(a, b, budget));
  }
  return node.advantage ? repeat(once, 2, budget) : once;
}

/** Refuses a depth that is not a whole number within the limit on dice. */
export function checkDepth(depth: number | undefined): void {
  if (depth === undefined || (Number.isInteger(depth) && depth >= 0 && depth <= MAX_DICE)) return;
  throw new ReckonerError(
    `The depth must be a whole number from 0 to ${grouped(MAX_DICE)}, not ${depth}`,
  );
}

/** The cut at a given depth, or at the default one. Undefined if no chain can go on for ever. */
export function truncationOf(
  node: Node,
  given: number | undefined,
  budget: Budget,
): ExplosionCut | undefined {
  checkDepth(given);
  if (!isOpenEnded(node)) return undefined;
  const cutAt = (depth: number): ExplosionCut & { rare: boolean; never: boolean } => {
    const table = ended(node, new Engine({ depth, endedOnly: true }, budget));
    const cut = table.total - massOf(table);
    return {
      depth,
      cutoff: ratioToNumber(cut, table.total),
      rare: cut * RARITY <= table.total,
      never: cut === 0n,
    };
  };
  let best = cutAt(given ?? 0);
  if (best.never) return undefined;
  if (given === undefined) {
    let tooShallow = -1;
    while (!best.rare) {
      if (best.depth === MAX_DICE) {
        throw new TooLarge(
          `Its chains of explosions run past ${grouped(MAX_DICE)} rolls too often: give a depth`,
        );
      }
      tooShallow = best.depth;
      best = cutAt(Math.min(2 * best.depth + 1, MAX_DICE));
    }
    while (best.depth - tooShallow > 1) {
      const middle = cutAt((best.depth + tooShallow) >> 1);
      if (middle.rare) best = middle;
      else tooShallow = middle.depth;
    }
  }
  return { depth: best.depth, cutoff: best.cutoff };
}
