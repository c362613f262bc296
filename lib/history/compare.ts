/** Prose about a result, which a later release may word better. */
const COMMENTARY = new Set(["notes", "formatted"]);

/** Whether a new result holds all that a stored one does. A later release may add fields. */
export function reproduces(again: unknown, stored: unknown): boolean {
  if (typeof stored !== "object" || stored === null) return again === stored;
  if (typeof again !== "object" || again === null) return false;
  if (Array.isArray(stored) && (!Array.isArray(again) || again.length !== stored.length)) {
    return false;
  }
  return Object.entries(stored).every(([name, value]) =>
    value === undefined || COMMENTARY.has(name) || reproduces(Reflect.get(again, name), value)
  );
}
