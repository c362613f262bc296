import { Caller } from "../tools/caller.ts";
import { failureOf } from "../tools/failure.ts";
import { VERSION } from "../version.ts";
import { findCommand } from "./commands.ts";
import {
  checkFlags,
  COMMON_FLAGS,
  hasFlag,
  SERVER_FLAGS,
  settingsFrom,
  valuedFlags,
} from "./flags.ts";
import { FILTER_FLAGS } from "./history_command.ts";
import { HTTP_FLAGS } from "./http_flags.ts";
import { print, remark } from "./terminal.ts";
import { shellWord, splitWords, UsageError } from "./words.ts";

/** The flags with a value that may stand before a command's name. */
const LEADING_FLAGS = valuedFlags({
  ...COMMON_FLAGS,
  ...SERVER_FLAGS,
  ...HTTP_FLAGS,
  ...FILTER_FLAGS,
});

async function dispatch(args: string[]): Promise<number | void> {
  // Which flags take a value depends on the command, so the line is read twice.
  const leading = splitWords(args, LEADING_FLAGS);
  if (leading.words[0] === "help") {
    return print(findCommand(leading.words.slice(1))[0].help());
  }
  const [command, nameLength] = findCommand(leading.words);
  if (hasFlag(leading.flags, "help")) return print(command.help());
  if (hasFlag(leading.flags, "version")) return print(`reckoner ${VERSION}`);

  const specs = { ...command.flags, ...COMMON_FLAGS };
  const { toolArguments = new Map(), mostWords = Infinity } = command;
  const names = [...toolArguments.keys()];
  const line = splitWords(args, [
    ...valuedFlags(specs),
    ...names.filter((name) => toolArguments.get(name)),
  ]);
  checkFlags(line.flags, specs, names);
  const words = line.words.slice(nameLength);
  if (words.length > mostWords) throw new UsageError(`Unexpected ${shellWord(words[mostWords])}`);

  const caller = new Caller(settingsFrom(line.flags));
  try {
    return await command.run(words, line.flags, caller);
  } finally {
    await caller.close();
  }
}

/** Serves, or runs one command. Resolves to the exit code: 1 for a refusal, 2 for bad usage. */
export async function runCommandLine(args: string[]): Promise<number> {
  try {
    return await dispatch(args) ?? 0;
  } catch (error) {
    const failure = failureOf(error);
    if (args.includes("--json")) print(JSON.stringify(failure));
    remark(`reckoner: ${failure.error}`);
    if (failure.fair) remark(`link ${failure.fair.link}`);
    return error instanceof UsageError ? 2 : 1;
  }
}
