import { parseArgs } from "node:util";
import { ReckonerError } from "../errors.ts";

/** The command line itself is wrong, which exits with 2. */
export class UsageError extends ReckonerError {}

/** A flag as typed. A switch that is only named has no value. */
export interface Flag {
  /** In lower case, with underscores for hyphens. */
  name: string;
  value?: string;
}

/** A command line, sorted into flags and other words. */
export interface Line {
  flags: Flag[];
  words: string[];
}

const SHORT_FLAGS = new Map([["-h", "--help"], ["-V", "--version"]]);

/** No word of a command line can hold this, so it can mark one as not being a flag. */
const NOT_A_FLAG = "\0";

/** A flag's name as it is written on the command line. */
export function dashed(name: string): string {
  return `--${name.replaceAll("_", "-")}`;
}

/** With one dash, only `-h` and `-V` are flags: `-40` and `-x^2` are values. */
function prepare(word: string): string {
  if (word.startsWith("--")) {
    return word.replace(/^--[^=]+/, (name) => dashed(name.slice(2).toLowerCase()));
  }
  return SHORT_FLAGS.get(word) ?? NOT_A_FLAG + word;
}

/** `--replace false` means `--replace=false`, not the switch and then a word. */
function attachTruthValues(words: string[]): string[] {
  const attached: string[] = [];
  for (const word of words) {
    const belongs = /^(true|false)$/i.test(word) && /^--[^=]+$/.test(attached.at(-1) ?? "");
    attached.push(belongs ? `${attached.pop()}=${word}` : word);
  }
  return attached;
}

/** Sorts a command line into flags and other words. `valued` names the flags that take a value. */
export function splitWords(args: string[], valued: string[]): Line {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const { tokens, positionals } = parseArgs({
    args: attachTruthValues(args.slice(0, end)).map(prepare),
    options: Object.fromEntries(valued.map((name) => [dashed(name).slice(2), { type: "string" }])),
    strict: false,
    tokens: true,
  });
  const flags = tokens.filter((token) => token.kind === "option").map((token) => {
    const name = token.name.replaceAll("-", "_");
    if (valued.includes(name) && !token.inlineValue && !token.value?.startsWith(NOT_A_FLAG)) {
      throw new UsageError(`${dashed(name)} needs a value`);
    }
    return { name, value: token.value?.replace(NOT_A_FLAG, "") };
  });
  return { flags, words: [...positionals.map((word) => word.slice(1)), ...args.slice(end + 1)] };
}

/** A word as a POSIX shell needs it written. */
export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}
