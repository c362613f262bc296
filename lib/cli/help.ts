import { GROUPS } from "../tools/catalog.ts";
import { inputSchemaOf, type Schema } from "../tools/schemas.ts";
import type { Tool } from "../tools/tool.ts";
import { VERSION } from "../version.ts";
import { COMMON_FLAGS, type FlagSpecs, SERVER_FLAGS } from "./flags.ts";
import { HTTP_FLAGS } from "./http_flags.ts";
import { commandName, exampleCommand } from "./tool_arguments.ts";
import { outputFlags } from "./tool_command.ts";
import { dashed } from "./words.ts";

type Row = [term: string, meaning: string];

/** A longer term has its meaning on the next line. */
const WIDEST_TERM = 26;

const PLACEHOLDERS: Record<string, string> = {
  string: "TEXT",
  number: "NUMBER",
  integer: "N",
  array: "A,B,…",
  object: "NAME=VALUE,…",
};

/** What the arguments that the call path adds mean. Their schemas save these bytes. */
const SHARED_ARGUMENTS: Record<string, string> = {
  seed: "Repeats an earlier result",
  format: "Writes the calculation out",
  session: "The name that calls are filed under in the history",
};

function section(heading: string, rows: Row[]): string {
  const width = Math.max(...rows.map(([term]) => term.length <= WIDEST_TERM ? term.length : 0));
  const lines = rows.map(([term, meaning]) => {
    const start = term.length <= width ? term.padEnd(width) : `${term}\n  ${" ".repeat(width)}`;
    return `  ${start}  ${meaning}`.trimEnd();
  });
  return [`${heading}:`, ...lines].join("\n");
}

function flagRows(specs: FlagSpecs): Row[] {
  return Object.entries(specs)
    .map(([name, { placeholder = "", help }]) => [`${dashed(name)} ${placeholder}`.trim(), help]);
}

function argumentRow([name, schema]: [string, Schema]): Row {
  const placeholder = schema.enum?.join("|") ?? PLACEHOLDERS[schema.type as string] ?? "";
  const fallback = schema.default === undefined ? "" : `(default ${schema.default})`;
  const meaning = SHARED_ARGUMENTS[name] ?? schema.description ?? "";
  return [`${dashed(name)} ${placeholder}`.trim(), `${meaning} ${fallback}`.trim()];
}

/** A tool's command with the arguments that it takes by position. */
export function toolUsage(tool: Tool): string {
  const { required = [] } = inputSchemaOf(tool);
  const words = tool.positional.map((name) =>
    required.includes(name) ? name.toUpperCase() : `[${name.toUpperCase()}]`
  );
  return [commandName(tool), ...words].join(" ");
}

/** A tool's description without the example, which is written for a model. */
export function toolSummary(tool: Tool): string {
  return tool.description.replace(/\s*Example:? \{.*$/s, "");
}

/** The page for `reckoner <tool> --help`. */
export function toolHelp(tool: Tool): string {
  return [
    `Usage: reckoner ${toolUsage(tool)} [FLAGS]`,
    toolSummary(tool),
    section("Arguments", Object.entries(inputSchemaOf(tool).properties ?? {}).map(argumentRow)),
    section("Flags", flagRows({ ...outputFlags(tool), ...COMMON_FLAGS })),
    `Example:\n  ${exampleCommand(tool)}`,
    ...tool.name === "history"
      ? ["See also: reckoner history export, reckoner history delete"]
      : [],
  ].join("\n\n");
}

/** The page for a command that is not a tool. */
export function commandHelp(usage: string, summary: string, flags: FlagSpecs): string {
  const rows = flagRows({ ...flags, ...COMMON_FLAGS });
  return [`Usage: reckoner ${usage} [FLAGS]`, summary, section("Flags", rows)].join("\n\n");
}

/** The page for `reckoner --help`. `others` are the commands that are not tools. */
export function mainHelp(others: Row[]): string {
  return [
    `Reckoner ${VERSION}: fair dice, exact odds, combat math, checked algebra, units and physics.`,
    "Usage: reckoner [FLAGS]            serve MCP over standard input and output\n" +
    "       reckoner COMMAND [FLAGS]    answer once; COMMAND --help says more",
    ...[...GROUPS].map(([group, tools]) =>
      section(group, tools.map((tool) => [commandName(tool), tool.title]))
    ),
    section("other", others),
    section("Flags", flagRows({ ...SERVER_FLAGS, ...COMMON_FLAGS })),
    section("Flags for HTTP", flagRows(HTTP_FLAGS)),
    "Exit codes: 0 answered, 1 refused or a check fails, 2 the command line is wrong.",
  ].join("\n\n");
}
