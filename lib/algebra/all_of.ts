/** Everything that `find` gives for the items; undefined if it fails for any. */
export function allOf<T, U>(
  items: readonly T[],
  find: (item: T) => U[] | undefined,
): U[] | undefined {
  const found: U[] = [];
  for (const item of items) {
    const own = find(item);
    if (!own) return undefined;
    found.push(...own);
  }
  return found;
}

/** The items, unless one of them is undefined. */
export function allDefined<T>(items: (T | undefined)[]): T[] | undefined {
  return items.every((item) => item !== undefined) ? items : undefined;
}
