/** The sizes of the numbers in a tree, and values that suit what is assumed of its symbols. */
import { isAllowed } from "./inspect.ts";
import type { Assumed, Sym, Tree } from "./tree.ts";

/** Bits enough to tell the longest number in the expressions from its neighbours. */
export function bitsFor(...expressions: Tree[]): number {
  let longest = 0;
  const visit = (e: Tree): void => {
    if (e.kind === "number") longest = Math.max(longest, e.key.length);
    else e.args.forEach(visit);
  };
  expressions.forEach(visit);
  return 128 + 64 * Math.floor(longest / 8);
}

/** Spreads values near 1 over enough whole numbers to meet both parities and several residues. */
const INTEGER_SPREAD = 3.7;

/** A value that a symbol may take, which moves as `wanted` does and is `wanted` if that is allowed. */
export function allowedValue(assumed: Assumed | undefined, wanted: number): number {
  if (!assumed || isAllowed(assumed, wanted)) return wanted;
  const { low, high, isInteger } = assumed;
  const spread = isInteger ? wanted * INTEGER_SPREAD : wanted;
  const size = Math.abs(spread);
  let value = spread;
  if (!(value > low && value < high)) {
    if (high === Infinity) value = low + size;
    else if (low === -Infinity) value = high - size;
    else value = low + (high - low) * (wanted < 0 ? 1 : size) / (1 + size);
  }
  const start = isInteger ? Math.round(value) : value;
  const unit = isInteger ? 1 : Math.min(high - low, 1) / 64;
  const nearby = [0, 1, -1, 2, -2, 3, -3].map((steps) => start + steps * unit);
  return nearby.find((own) => isAllowed(assumed, own)) ?? start;
}

/** Values near those `wanted` that keep to what is assumed of the symbols, their order included. */
export function withinAssumed(symbols: readonly Sym[], wanted: readonly number[]): number[] {
  const values = symbols.map(({ assumed }, i) => allowedValue(assumed, wanted[i]));
  for (let round = 0; round < symbols.length; round++) {
    for (const [i, { assumed }] of symbols.entries()) {
      for (const smaller of assumed?.exceeds ?? []) {
        const j = symbols.findIndex(({ name }) => name === smaller);
        if (j < 0 || values[i] > values[j] || !assumed) continue;
        values[i] = allowedValue({ ...assumed, low: values[j], includesLow: false }, wanted[i]);
      }
    }
  }
  return values;
}
