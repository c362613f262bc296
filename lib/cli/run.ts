import { failureOf } from "../tools/failure.ts";
import {
  checkFlags,
  COMMON_FLAGS,
  FILTER_FLAGS,
  hasFlag,
  SERVER_FLAGS,
  valuedFlags,
} from "./flags.ts";
import { HTTP_FLAGS } from "./http_flags.ts";
import { serve } from "./serve_command.ts";
import { print, remark } from "./terminal.ts";
import { splitWords, UsageError } from "./words.ts";

const SERVE_FLAGS = { ...SERVER_FLAGS, ...HTTP_FLAGS, ...COMMON_FLAGS };

/** The flags with a value that may stand before a command's name. */
const LEADING_FLAGS = valuedFlags({ ...SERVE_FLAGS, ...FILTER_FLAGS });

async function run(args: string[]): Promise<number | void> {
  // Which flags take a value depends on the command, so a line that has one is read twice.
  const line = splitWords(args, LEADING_FLAGS);
  const { words, flags } = line;
  if (words.length > 0 || hasFlag(flags, "help") || hasFlag(flags, "version")) {
    // The commands bring every tool with them, which a server can start without.
    const { dispatch } = await import("./dispatch.ts");
    return dispatch(args, line);
  }
  checkFlags(flags, SERVE_FLAGS);
  return serve(flags);
}

/** Serves, or runs one command. Resolves to the exit code: 1 for a refusal, 2 for bad usage. */
export async function runCommandLine(args: string[]): Promise<number> {
  try {
    return await run(args) ?? 0;
  } catch (error) {
    const failure = failureOf(error);
    if (args.includes("--json")) print(JSON.stringify(failure));
    remark(`reckoner: ${failure.error}`);
    if (failure.fair) remark(`link ${failure.fair.link}`);
    return error instanceof UsageError ? 2 : 1;
  }
}
