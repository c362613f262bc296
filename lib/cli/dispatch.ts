import { Caller } from "../tools/caller.ts";
import { VERSION } from "../version.ts";
import { findCommand } from "./commands.ts";
import { checkFlags, COMMON_FLAGS, hasFlag, settingsFrom, valuedFlags } from "./flags.ts";
import { print } from "./terminal.ts";
import { type Line, shellWord, splitWords, UsageError } from "./words.ts";

/** Runs the command on a line. `leading` is the line as it reads without knowing which that is. */
export async function dispatch(args: string[], leading: Line): Promise<number | void> {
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
