// What can only be checked once a program's numbers are known. Rolls and odds both check it here.
import { ReckonerError } from "../errors.ts";
import { type Faces, numberedFaces } from "./faces.ts";
import { grouped, MAX_DICE, MAX_EVALUATIONS, MAX_SIDES } from "./limits.ts";
import { isRank, matches, standingRuns, withParameters, withSides } from "./rules.ts";
import { errorAt } from "./scanner.ts";
import type { Dice, Group, Modifiers, Node, Reading } from "./tree.ts";

/** A fault found while a node was worked out. `located` gives it its position in the text. */
export class Fault extends ReckonerError {
  constructor(
    readonly node: Pick<Node, "start">,
    readonly reason: string,
    readonly advice: string,
  ) {
    super(`${reason}: ${advice}`);
  }
}

/** Runs work on a program, turning its faults into refusals that say where they lie. */
export function located<Result>(source: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault) throw errorAt(source, error.node.start, error.reason, error.advice);
    if (error instanceof RangeError && error.message.includes("call stack")) {
      throw new ReckonerError(
        "The program's calls are nested too deeply: let a function call itself last, or in a sum",
      );
    }
    throw error;
  }
}

export function checkDivisor(divisor: Node, value: unknown): void {
  if (value !== 0) return;
  throw new Fault(divisor, "The divisor can be 0", "write max(1,n), or divide inside an if");
}

export function checkCount(dice: Dice, count: number): void {
  if (count < 0) {
    throw new Fault(dice, "The number of dice can be negative", "write (max(0,1d4-2))d6");
  }
  if (count > MAX_DICE) {
    throw new Fault(
      dice,
      `Too many dice (${grouped(count)})`,
      `the limit is ${grouped(MAX_DICE)} in all`,
    );
  }
}

export function checkTimes(node: Node, times: number): void {
  if (times >= 0 && times <= MAX_EVALUATIONS) return;
  const advice = `keep it from 0 to ${grouped(MAX_EVALUATIONS)}, as in (max(0,n))x 1d6`;
  throw new Fault(node, `The number of repeats can be ${grouped(times)}`, advice);
}

export function checkArgument({ reader, argument, start }: Reading, value: number): void {
  const least = reader === "highest" || reader === "lowest" ? 0 : 1;
  if (reader === "count" || value >= least) return;
  const cause = `The second argument of ${reader} can be ${value}`;
  throw new Fault(argument ?? { start }, cause, `it counts from ${least}, as in ${reader}(p, 2)`);
}

export function checkUnique(dice: Dice, faces: Faces, count: number): void {
  const isDraw = dice.die[0] === "{";
  if (count > faces.size) {
    const cause = `Cannot ${isDraw ? "draw" : "roll"} ${count} different ${
      isDraw ? "cards" : "faces"
    }`;
    throw new Fault(dice, `${cause} from ${faces.size}`, "take fewer");
  }
  const runs = faces.runs.toSorted((a, b) => a.low - b.low);
  if (!isDraw && runs.some(({ low, copies }, i) => copies > 1 || low <= runs[i - 1]?.high)) {
    const advice = "to deal from a deck write draw(3, {1: 2, 2..6})";
    throw new Fault(dice, "Unique dice need faces that all differ", advice);
  }
}

/** Refuses a reroll or an explosion that would never stop. */
export function checkStops(dice: Dice, faces: Faces, modifiers: Modifiers): void {
  const { reroll, explosion } = modifiers;
  if (!reroll && !explosion) return;
  const standing = standingRuns(faces, modifiers);
  if (standing.length === 0) {
    throw new Fault(dice, "The reroll matches every face", "leave one, as in d6r<6, or use ro");
  }
  if (explosion?.once === false && standing.every(({ low }) => matches(explosion.test, low))) {
    const cause = `The explosion matches every face${reroll ? " left after rerolls" : ""}`;
    throw new Fault(dice, cause, "write d6! or explode once: !o");
  }
}

/** The faces and modifiers of a term whose sides have been worked out. */
export function settleSides(dice: Dice, sides: number): [Faces, Modifiers] {
  if (sides < 1) throw new Fault(dice, "The sides can be below 1", "write d(max(1,1d4-2))");
  if (sides > MAX_SIDES) {
    const limit = grouped(MAX_SIDES);
    throw new ReckonerError(`A die came to ${grouped(sides)} sides, and the limit is ${limit}`);
  }
  return [numberedFaces(sides), withSides(dice.modifiers, sides)];
}

export function settleParameters(
  term: Dice | Group,
  modifiers: Modifiers,
  values: number[],
): Modifiers {
  const settled = withParameters(modifiers, values);
  const selections = [...settled.explosion?.after ?? [], ...settled.selections];
  if (selections.some((selection) => isRank(selection) && selection.amount < 0)) {
    throw new Fault(
      term,
      "The number of dice to keep or drop can be negative",
      "write kh(max(0,n))",
    );
  }
  return settled;
}
