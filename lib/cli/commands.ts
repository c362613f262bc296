import { unknownName } from "../text/unknown_name.ts";
import type { Caller } from "../tools/caller.ts";
import { findTypedTool, TOOLS } from "../tools/catalog.ts";
import { parametersOf } from "../tools/schemas.ts";
import type { Tool } from "../tools/tool.ts";
import { HOSTS, printConfig } from "./config_command.ts";
import { printTranscript, TRANSCRIPT_FLAGS, VERIFY_FLAGS, verifyInput } from "./fair_commands.ts";
import { FILTER_FLAGS, type FlagSpecs, SERVER_FLAGS } from "./flags.ts";
import { commandHelp, mainHelp, toolHelp } from "./help.ts";
import { DELETE_FLAGS, deleteHistory, exportHistory } from "./history_command.ts";
import { HTTP_FLAGS } from "./http_flags.ts";
import { serve } from "./serve_command.ts";
import { commandName } from "./tool_arguments.ts";
import { outputFlags, runToolCommand } from "./tool_command.ts";
import { type Flag, UsageError } from "./words.ts";

/** Something that the command line can do. */
export interface Command {
  /** Its flags, besides the common ones and a tool's arguments. */
  flags: FlagSpecs;
  /** A tool's arguments, each with whether it takes a value. */
  toolArguments?: Map<string, boolean>;
  /** How many words may follow its name; any number unless given. */
  mostWords?: number;
  help(): string;
  /** Resolves to the exit code, or to nothing for 0. */
  run(words: string[], flags: Flag[], caller: Caller): Promise<number | void> | void;
}

interface BuiltIn extends Omit<Command, "help"> {
  operands?: string;
  summary: string;
}

const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map<string, BuiltIn>([
  ["serve", {
    summary: "Serve MCP over standard input and output, or with --http over HTTP",
    flags: { ...SERVER_FLAGS, ...HTTP_FLAGS },
    mostWords: 0,
    run: (_words, flags) => serve(flags),
  }],
  ["config", {
    operands: `[${[...HOSTS.keys()].join("|")}]`,
    summary: "Print the entry that adds this server to a host",
    flags: SERVER_FLAGS,
    mostWords: 1,
    run: ([host], flags) => printConfig(flags, host),
  }],
  ["transcript", {
    summary: "Print a session's last run of fair play, for a player to verify",
    flags: TRANSCRIPT_FLAGS,
    mostWords: 0,
    run: (_words, flags, caller) => printTranscript(flags, caller),
  }],
  ["verify", {
    operands: "< TRANSCRIPT",
    summary: "Check every link, seed and result of a transcript on standard input",
    flags: VERIFY_FLAGS,
    mostWords: 0,
    run: (_words, flags) => verifyInput(flags),
  }],
  ["history export", {
    summary: "Print records whole, oldest first, as JSON Lines",
    flags: FILTER_FLAGS,
    mostWords: 0,
    run: (_words, flags, caller) => exportHistory(flags, caller),
  }],
  ["history delete", {
    operands: "[ID…]",
    summary: "Delete records by id, by filter, or all",
    flags: DELETE_FLAGS,
    run: (ids, flags, caller) => deleteHistory(flags, caller, ids),
  }],
]);

function builtInCommand(name: string): Command | undefined {
  const builtIn = BUILT_INS.get(name);
  if (!builtIn) return undefined;
  const { operands = "", summary, flags } = builtIn;
  return {
    ...builtIn,
    help: () =>
      name === "serve"
        ? mainHelp([...BUILT_INS].map(([name, { summary }]) => [name, summary]))
        : commandHelp(`${name} ${operands}`.trim(), `${summary}.`, flags),
  };
}

function toolCommand(tool: Tool): Command {
  const properties = Object.entries(parametersOf(tool).schema.properties);
  return {
    flags: outputFlags(tool),
    toolArguments: new Map(properties.map(([name, { type }]) => [name, type !== "boolean"])),
    help: () => toolHelp(tool),
    run: (words, flags, caller) => runToolCommand(tool, words, flags, caller),
  };
}

/** The command that a line's first words name, and how many words that name has. */
export function findCommand(words: string[]): [command: Command, nameLength: number] {
  const [first = "serve", second] = words.map((word) => word.toLowerCase());
  const subcommand = builtInCommand(`${first} ${second}`);
  if (subcommand) return [subcommand, 2];
  const tool = findTypedTool(first);
  const command = tool ? toolCommand(tool) : builtInCommand(first);
  if (command) return [command, first === "history" && second === "list" ? 2 : 1];
  const builtIns = [...BUILT_INS.keys()].filter((name) => !name.includes(" "));
  throw new UsageError(
    unknownName("command", words[0], [...TOOLS.map(commandName), ...builtIns, "help"]),
  );
}
