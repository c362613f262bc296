import type { z } from "zod";
import type { Deck } from "../cards/deck.ts";
import type { Format } from "../export/report.ts";
import type { Call } from "../history/record.ts";
import type { Store } from "../history/store.ts";
import type { Sessions } from "./sessions.ts";

/** A tool's result as it is sent and stored. */
export type ToolResult = Record<string, unknown> & { notes?: string[]; formatted?: string };

/** What the history tools work with. */
export interface Archive {
  /** The store, once every earlier call is in it. Refuses, with the reason, if there is none. */
  open(): Promise<Store>;
  /** The store, without waiting for earlier calls. */
  store(): Promise<Store>;
  /** Changes to a session, made in turn with its draws. */
  sessions: Sessions;
  /** The tool that a name stands for. Refuses a name that no tool has. */
  tool(typed: string): Tool;
  /** Runs a stored call again without recording it. */
  rerun(call: Call, options: Pick<CallContext, "format" | "deck">): Promise<ToolResult>;
  /** Whether running a stored call again gave the answer that was stored. */
  sameAnswer(call: Call, stored: ToolResult, fresh: ToolResult): Promise<boolean>;
}

/** Which deck a call uses, and how. One that only `looks` is neither recorded nor an entry. */
export interface DeckUse {
  name: string;
  effect: "looks" | "creates" | "draws" | "changes";
}

/** Where a tool finds its deck, if there is one, and leaves what has become of it. */
export interface DeckSlot {
  current?: Deck;
}

/** Where a tool leaves its picture. Neither is part of the result, so neither is recorded. */
export interface Canvas {
  /** The kind of image that is wanted. */
  format: "png" | "svg";
  /** The bytes of the file. */
  image?: Uint8Array;
  /** For the tool's page, which gets it as `_meta["reckoner/page"]`. The model never sees it. */
  pageData?: object;
}

/** The self-contained page of an MCP App, in which hosts can show a tool's results. */
export interface Page {
  uri: `ui://${string}`;
  name: string;
  description?: string;
  html(): Promise<string> | string;
}

/** What the call path hands a tool besides its own arguments. */
export interface CallContext {
  /** The caller's, the world's or a fresh seed. Only a tool that `draws` may use it. */
  seed: string | number;
  /** Set only for a tool that `exports`, which then adds `formatted` to its result. */
  format?: Format;
  /** Aborted when the caller cancels. */
  signal?: AbortSignal;
  /** The deadline for algebra, in seconds. */
  timeout: number;
  /** Set only for a tool that `readsHistory`. */
  archive?: Archive;
  /** Set only for a tool that has a `deckUse`. */
  deck?: DeckSlot;
  /** Set only for a tool that `pictures`, and only when somebody will see the picture. */
  canvas?: Canvas;
}

/** The archive of a tool that `readsHistory`. */
export function archiveOf({ archive }: CallContext): Archive {
  if (!archive) throw new Error("Only a tool that readsHistory is given the archive");
  return archive;
}

/**
 * One tool, declared once: its schemas, command, help and reference page all come from here.
 *
 * `input` and `output` list the tool's own fields only. The call path adds `session`, `seed` and
 * `format` to the input and `id`, `seed`, `seed_source`, `fair`, `notes` and `formatted` to the
 * output, and it coerces arguments as models send them before `input` checks them.
 */
export interface Tool<
  Input extends z.ZodRawShape = z.ZodRawShape,
  Result extends object = object,
> {
  name: string;
  title: string;
  /** For a model choosing a tool. Includes an example. */
  description: string;
  input: Input;
  output: z.ZodRawShape;
  /** Arguments of a call that succeeds, for help and the reference page. */
  example: Record<string, unknown>;
  /** A shorter name for the command line, where `name` also works. */
  command?: string;
  /** The arguments that the command line takes by position, in order. */
  positional: string[];
  /** Whether it takes a seed. Such a tool's `run` is synchronous. */
  draws?: boolean;
  /** Whether it takes a format. */
  exports?: boolean;
  /** Whether it draws a picture on the context's `canvas`. */
  pictures?: boolean;
  /** Where hosts that have MCP Apps show its results. */
  page?: Page;
  /** Whether it works on the history, and so is not recorded there. */
  readsHistory?: boolean;
  /** Whether a call can change what later ones give. Hosts may then ask the user first. */
  changesState?: boolean;
  /** The deck that a call uses. The call path reads it, and stores it with the call's record. */
  deckUse?(args: z.output<z.ZodObject<Input>>): DeckUse;
  /** Throws a `ReckonerError` to refuse. The result holds only what JSON can carry. */
  run(args: z.output<z.ZodObject<Input>>, context: CallContext): Result | Promise<Result>;
  /**
   * Whether a result stored by an earlier release says the same as a fresh one, in another form.
   * Asked only when their fields differ. A refusal counts as no.
   */
  sameAnswer?(
    stored: ToolResult,
    fresh: Result,
    args: z.output<z.ZodObject<Input>>,
    context: CallContext,
  ): Promise<boolean>;
  /** The result for a person at a terminal, without its notes, seed or id. */
  summarize(result: Result): string;
  /** Question and answer in one line, for a replay of a tool that takes no format. */
  restate?(args: z.output<z.ZodObject<Input>>, result: Result): string;
  /** The call as an SVG chart, for `--svg`. */
  chart?(args: z.output<z.ZodObject<Input>>): string;
}

/** Checks a declaration against its own schemas, then forgets them so that tools share a table. */
export function defineTool<Input extends z.ZodRawShape, Result extends object>(
  tool: Tool<Input, Result>,
): Tool {
  return tool as Tool;
}
