import { ReckonerError } from "../errors.ts";
import { unknownName } from "../text/unknown_name.ts";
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

/** Like {@link findTypedTool}, but refuses a name that it does not know. */
export function requireTool(typed: string): Tool {
  const tool = findTypedTool(typed);
  if (!tool) throw new ReckonerError(unknownName("tool", typed, [...BY_NAME.keys()]));
  return tool;
}
