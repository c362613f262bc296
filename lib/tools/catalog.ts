import { ReckonerError } from "../errors.ts";
import { nearest } from "../text/nearest.ts";
import * as table from "./table.ts";
import type { Tool } from "./tool.ts";

const ORDER = [
  "random",
  "dice",
  "combat",
  "algebra",
  "units",
  "physics",
  "plots",
  "play",
  "history",
];

/** The tools of each group, in the order they are listed. */
export const GROUPS: ReadonlyMap<string, Tool[]> = new Map(
  Object.entries<Tool[]>(table).sort(([a], [b]) => ORDER.indexOf(a) - ORDER.indexOf(b)),
);

/** Every tool, without aliases. */
export const TOOLS: readonly Tool[] = [...GROUPS.values()].flat();

/** The names that older servers used, each with the tool that it runs. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ["dice_roll", "roll_dice"],
  ["algebra_solve", "solve"],
  ["algebra_simplify", "simplify"],
]);

const BY_NAME = new Map(TOOLS.map((tool) => [tool.name, tool]));

/** The tool that a name or an alias stands for. */
export function findTool(name: string): Tool | undefined {
  return BY_NAME.get(ALIASES.get(name) ?? name);
}

/** The tool that a person means: any letter case, hyphens for underscores, or its command. */
export function findTypedTool(typed: string): Tool | undefined {
  const name = typed.trim().toLowerCase().replaceAll("-", "_");
  return findTool(name) ?? TOOLS.find((tool) => tool.command?.replaceAll("-", "_") === name);
}

/** Says that there is no such thing, and offers the nearest names, or else all of them. */
export function unknownName(kind: string, typed: string, names: string[]): string {
  const near = nearest(typed, names);
  return `Unknown ${kind} ${JSON.stringify(typed.slice(0, 64))}: ` +
    (near.length > 0 ? `did you mean ${near.join(" or ")}?` : `use one of ${names.join(", ")}`);
}

/** Like {@link findTypedTool}, but refuses a name that it does not know. */
export function requireTool(typed: string): Tool {
  const tool = findTypedTool(typed);
  if (!tool) throw new ReckonerError(unknownName("tool", typed, [...BY_NAME.keys()]));
  return tool;
}

/** The tools of the named groups, by the name that each is listed under. */
export function selectTools(groups: string[] = [...GROUPS.keys()]): Map<string, Tool> {
  const known = [...GROUPS.keys(), "aliases"];
  const unknown = groups.find((group) => !known.includes(group));
  if (unknown !== undefined) throw new ReckonerError(unknownName("tool group", unknown, known));
  const names = known.filter((group) => groups.includes(group))
    .flatMap((group) => GROUPS.get(group)?.map((tool) => tool.name) ?? [...ALIASES.keys()]);
  return new Map(names.flatMap((name) => {
    const tool = findTool(name);
    return tool ? [[name, tool]] : [];
  }));
}
