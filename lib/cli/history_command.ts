import { ReckonerError } from "../errors.ts";
import type { HistoryFilter } from "../history/history.ts";
import type { HistoryRecord } from "../history/record.ts";
import type { Caller } from "../tools/caller.ts";
import { requireTool } from "../tools/catalog.ts";
import { FILTER_FLAGS, type FlagSpecs, flagValue, hasFlag } from "./flags.ts";
import { print } from "./terminal.ts";
import { type Flag, UsageError } from "./words.ts";

/** What `history delete` takes. */
export const DELETE_FLAGS: FlagSpecs = { ...FILTER_FLAGS, all: { help: "Every record" } };

function filterFrom(flags: Flag[]): HistoryFilter {
  const names = Object.keys(FILTER_FLAGS).filter((name) => hasFlag(flags, name));
  if (flags.filter(({ name }) => names.includes(name)).length > names.length) {
    throw new UsageError("Give each filter once");
  }
  const filter: HistoryFilter = Object.fromEntries(
    names.map((name) => [name, flagValue(flags, name)]),
  );
  return filter.tool ? { ...filter, tool: requireTool(filter.tool).name } : filter;
}

/** Prints records whole, oldest first, as JSON Lines. */
export async function exportHistory(flags: Flag[], caller: Caller): Promise<void> {
  const filter = filterFrom(flags);
  for await (const record of (await caller.store()).records(filter)) {
    print(JSON.stringify(record));
  }
}

/** Deletes the records with these ids, those that pass the filters, or with `--all` every one. */
export async function deleteHistory(flags: Flag[], caller: Caller, ids: string[]): Promise<void> {
  const filter = filterFrom(flags);
  const ways = [ids.length > 0, Object.keys(filter).length > 0, hasFlag(flags, "all")];
  if (ways.filter(Boolean).length !== 1) {
    throw new UsageError("Say what to delete in one way: ids, filters such as --session, or --all");
  }
  const history = await caller.store();
  const named = new Map<string, HistoryRecord>();
  for (const id of ids) {
    const record = await history.read(id);
    if (!record) {
      throw new ReckonerError(`No record has the id ${JSON.stringify(id)}, so none was deleted`);
    }
    named.set(record.id, record);
  }
  const deleted = named.size > 0
    ? await history.deleteRecords(() => named.values())
    : await history.delete(filter);
  print(`Deleted ${deleted} record${deleted === 1 ? "" : "s"}`);
}
