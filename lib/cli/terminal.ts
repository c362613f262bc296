// All text that the command line prints passes through here, because any of it may be a user's.

/** Control characters other than tab and line feed, and those that reorder a line. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Written as JSON writes them, so that JSON stays valid and keeps its value. */
function escapeControls(text: string): string {
  return text.replace(UNSAFE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Prints a line of the answer on standard output. */
export function print(text: string): void {
  console.log(escapeControls(text));
}

/** Prints a line about the answer on standard error. */
export function remark(text: string): void {
  console.error(escapeControls(text));
}
