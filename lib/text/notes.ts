/** A result's `notes` field, which is absent when there are none. */
export function notesField(notes: Iterable<string>): { notes?: string[] } {
  const all = [...notes];
  return all.length > 0 ? { notes: all } : {};
}
