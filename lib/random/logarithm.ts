/**
 * The natural logarithm of a number in (0, 1], to within a few units in the last place.
 *
 * `Math.log` may round differently from one engine or processor to the next. This uses only the
 * four operations that IEEE 754 defines to the bit, so a seed yields the same sample everywhere.
 */
export function portableLog(x: number): number {
  let doublings = 0;
  for (; x < Math.SQRT1_2; x *= 2) doublings++;
  // log x = 2 atanh t. Here t² < 0.03, so eleven terms of the series reach full precision.
  const t = (x - 1) / (x + 1);
  let series = 0;
  for (let odd = 21; odd >= 1; odd -= 2) series = series * (t * t) + 1 / odd;
  return 2 * t * series - doublings * Math.LN2;
}
