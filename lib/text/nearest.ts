/** Edits between two words, where swapping neighbouring letters counts as one. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(previous[j] + 1, row[j - 1] + 1, replace);
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], twoBack[j - 2] + 1);
      }
    }
    [twoBack, previous] = [previous, row];
  }
  return previous[b.length];
}

/** The names that `typed` may be a slip for, closest first; none when nothing is close. */
export function nearest(typed: string, names: Iterable<string>, most = 3): string[] {
  const word = typed.slice(0, 64).toLowerCase();
  const reach = Math.max(1, Math.ceil(word.length / 3));
  return [...names]
    .map((name) => ({ name, distance: editDistance(word, name.toLowerCase()) }))
    .filter(({ distance }) => distance <= reach)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, most)
    .map(({ name }) => name);
}
