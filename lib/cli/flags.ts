import { userName } from "../history/names.ts";
import { type Listing, listingOf } from "../mcp/listing.ts";
import { unknownName } from "../text/unknown_name.ts";
import { MAX_TIMEOUT, type Settings } from "../tools/settings.ts";
import { dashed, type Flag, UsageError } from "./words.ts";

/** A flag that is not a tool's argument. One with a placeholder takes a value. */
export interface FlagSpec {
  placeholder?: string;
  help: string;
}

export type FlagSpecs = Record<string, FlagSpec>;

/** What any command takes. */
export const COMMON_FLAGS: FlagSpecs = {
  history: { placeholder: "FILE", help: "Keep the history in this file, or at this Deno KV URL" },
  no_history: { help: "Record nothing" },
  user: { placeholder: "NAME", help: "Use the history of this name in a --token-file" },
  fair: { help: "Open every session for fair play at its first draw, and refuse seeds" },
  timeout: { placeholder: "SECONDS", help: "The deadline for algebra (default 5)" },
  help: { help: "Show help (also -h)" },
  version: { help: "Show the version (also -V)" },
};

/** What the server takes besides, and `config` passes on to it. */
export const SERVER_FLAGS: FlagSpecs = {
  tools: { placeholder: "GROUPS", help: "Serve only these groups, such as random,dice,aliases" },
  seed: { placeholder: "WORLD", help: "Derive the seeds of unseeded calls from this" },
};

/** What `history export` takes. */
export const FILTER_FLAGS: FlagSpecs = {
  session: { placeholder: "NAME", help: "Only this session" },
  tool: { placeholder: "NAME", help: "Only this tool" },
  since: { placeholder: "TIME", help: "Only from this ISO 8601 date or time on" },
  until: { placeholder: "TIME", help: "Only up to this one" },
};

/** The names of the flags that take a value. */
export function valuedFlags(specs: FlagSpecs): string[] {
  return Object.keys(specs).filter((name) => specs[name].placeholder);
}

/** Refuses a flag that the command does not take, and a value on a plain switch. */
export function checkFlags(flags: Flag[], specs: FlagSpecs, toolArguments: string[] = []): void {
  for (const { name, value } of flags) {
    if (toolArguments.includes(name)) continue;
    if (!Object.hasOwn(specs, name)) {
      const known = [...toolArguments, ...Object.keys(specs)].map(dashed);
      throw new UsageError(unknownName("flag", dashed(name), known));
    }
    if (!specs[name].placeholder && value !== undefined) {
      throw new UsageError(`${dashed(name)} takes no value`);
    }
    if (value?.trim() === "") throw new UsageError(`${dashed(name)} needs a value`);
  }
}

/** Whether a flag was given. */
export function hasFlag(flags: Flag[], name: string): boolean {
  return flags.some((flag) => flag.name === name);
}

/** The last value wins, so that a user can override what a task or an installed script passes. */
export function flagValue(flags: Flag[], name: string): string | undefined {
  return flags.findLast((flag) => flag.name === name)?.value;
}

/** What the common flags ask for. */
export function settingsFrom(flags: Flag[]): Settings {
  const typed = flagValue(flags, "timeout");
  const timeout = typed === undefined ? undefined : Number(typed.replace(/s$/, ""));
  if (timeout !== undefined && !(timeout > 0 && timeout <= MAX_TIMEOUT)) {
    throw new UsageError(`--timeout takes seconds, above 0 and up to ${MAX_TIMEOUT}, not ${typed}`);
  }
  const last = flags.findLast(({ name }) => name === "history" || name === "no_history");
  const history = last && (last.value ?? false);
  const fair = hasFlag(flags, "fair");
  if (fair && history === false) {
    throw new UsageError("--fair keeps its entries in the history: leave out --no-history");
  }
  const user = flagValue(flags, "user");
  return { history, user: user && userName(user), fair, timeout };
}

/** What the flags ask of a server, for which `--seed` names a world. */
export function serverSettingsFrom(flags: Flag[]): Settings {
  const settings = { ...settingsFrom(flags), world: flagValue(flags, "seed"), serving: true };
  if (settings.fair && settings.world !== undefined) {
    throw new UsageError("With --fair, seeds come from each session's secret: leave out --seed");
  }
  return settings;
}

/** The tools that `--tools` selects. */
export function toolsFrom(flags: Flag[]): Listing {
  const lists = flags.filter(({ name }) => name === "tools").map(({ value }) => value);
  if (lists.length === 0) return listingOf();
  try {
    return listingOf(lists.join().toLowerCase().match(/[^\s,]+/g) ?? [""]);
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
