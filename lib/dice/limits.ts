/** Dice in one call, counting rerolls and those that explosions add. */
export const MAX_DICE = 10_000;
/** Dice terms as written. Plain numbers, separate results and a term's modifiers each get as many. */
export const MAX_TERMS = 100;
export const MAX_SIDES = 1_000_000;
export const MAX_CHARACTERS = 10_000;
/** The size of a listed face, or of the bound in `min` or `max`: any sum of them stays exact. */
export const MAX_FACE = 1_000_000_000;
/** Faces of digit dice such as `dd66`. */
export const MAX_DIGIT_FACES = 10_000;
export const MAX_LABEL = 100;
export const MAX_NESTING = 100;
/** Terms worked out in one call, once repeats and advantage have multiplied them. */
export const MAX_EVALUATIONS = 100_000;

/**
 * Numbers and names in a program that has definitions or branches, such as a long table. A sum of
 * twice as many can exhaust the stack.
 */
export const MAX_PROGRAM_TERMS = 500;
/** Nodes worked out in one roll of a program, where the repeats are not known beforehand. */
export const MAX_STEPS = 500_000;
/** Calls of recursive functions in one roll, and how deep the odds follow them. */
export const MAX_CALLS = 10_000;

/** `10,000`. */
export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}
