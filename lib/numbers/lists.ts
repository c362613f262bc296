/** The last item of a list that has one, such as a polynomial's leading coefficient. */
export function lastOf<Item>(items: readonly Item[]): Item {
  return items[items.length - 1];
}
