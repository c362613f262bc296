const MODULUS = 2 ** 31 - 1;
/** Park and Miller's multiplier (1993). */
const MULTIPLIER = 48_271;

/**
 * Whole numbers from 1 to 2^31 - 2, the same on every run, for algorithms that need arbitrary
 * choices. Dice never come from here.
 */
export function lehmer(seed: number): () => number {
  let state = seed;
  return () => state = state * MULTIPLIER % MODULUS;
}

/** As {@link lehmer}, scaled to lie between 0 and 1. */
export function lehmerFractions(seed: number): () => number {
  const next = lehmer(seed);
  return () => next() / MODULUS;
}
