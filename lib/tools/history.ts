import { z } from "zod";
import { ReckonerError } from "../errors.ts";
import type { Format } from "../export/report.ts";
import { abridge, type ListedRecord, MAX_LISTED_RECORDS } from "../history/abridge.ts";
import { type HistoryRecord, SEED_SOURCES } from "../history/record.ts";
import { quote } from "./coerce.ts";
import { CHOSEN_SEED, mark, type Provenance, replayable } from "./provenance.ts";
import { SESSION as session } from "./schemas.ts";
import {
  type Archive,
  archiveOf,
  type CallContext,
  defineTool,
  type Tool,
  type ToolResult,
} from "./tool.ts";

const MAX_LISTED = 20;
const MAX_FORMATTED_LENGTH = 1_000_000;

/** The fields that say most about a result, best first. */
const HEADLINES = [
  ...["text", "result", "outcome", "total", "value", "values"],
  ...["probability", "win", "mean", "difficulty", "range", "solutions"],
];

const fields = z.looseObject({});

interface Replay {
  matches: boolean;
  count: number;
  tool?: string;
  input?: Record<string, unknown>;
  result?: ToolResult;
  recorded?: ToolResult;
  mismatches?: string[];
  chosen_seeds?: number;
  formatted?: string;
  notes?: string[];
}

function headlineOf(result: Record<string, unknown>): unknown {
  const name = HEADLINES.find((name) => name in result);
  return name ? result[name] : result;
}

/** The answer in a few words, with the mark of a chosen seed kept out of what is cut short. */
function describeAnswer(result: ToolResult, source: unknown, spell = quote): string {
  const headline = headlineOf(result);
  const plain = typeof headline === "string" ? headline.replace(CHOSEN_SEED, "") : headline;
  return spell(plain) + (source === "caller" ? CHOSEN_SEED : "");
}

function describeRecord(record: ListedRecord): string {
  const { timestamp, id, session, tool, input, result, seed_source } = record;
  const outcome = describeAnswer(result, seed_source);
  return `${timestamp}  ${id}  ${quote(session)}  ${tool} ${quote(input)} → ${outcome}`;
}

/** A result that was run again, with all that the call path added to the recorded one. */
function asRecorded(tool: Tool, fresh: ToolResult, record: HistoryRecord): ToolResult {
  const { fair, held } = record.result as Provenance & ToolResult;
  const result = tool.deckUse && held ? { ...fresh, held } : fresh;
  return mark(tool, result, { seed_source: record.seed_source, fair });
}

async function replayRecord(
  record: HistoryRecord,
  archive: Archive,
  format?: Format,
): Promise<Replay> {
  const { id, tool, input, result: recorded } = record;
  const call = { count: 1, tool, input };
  try {
    const declared = archive.tool(tool);
    const fresh = await archive.rerun(record, { format });
    const matches = await archive.sameAnswer(record, replayable(declared, recorded), fresh);
    const result = asRecorded(declared, fresh, record);
    const formatted = format && { formatted: result.formatted };
    if (format) {
      // The format asked of the replay must not change the result that it shows.
      delete result.formatted;
      if (matches && recorded.formatted) result.formatted = String(recorded.formatted);
    }
    if (matches) return { matches, ...call, result, ...formatted };
    const notes = [`Record ${id} now gives another result than the one stored`];
    return { matches, ...call, result, recorded, ...formatted, notes };
  } catch (error) {
    if (!(error instanceof ReckonerError)) throw error;
    const notes = [`Record ${id} could not be run again: ${error.message}`];
    return { matches: false, ...call, recorded, notes };
  }
}

function joinFormatted(parts: string[], format: Format): string {
  if (format === "latex") return `\\begin{array}{l} ${parts.join(" \\\\ ")} \\end{array}`;
  return parts.join(format === "steps" ? "\n\n" : "\n");
}

async function replaySession(
  session: string,
  archive: Archive,
  { format, signal }: CallContext,
): Promise<Replay> {
  const [mismatches, chosen, notes, parts]: string[][] = [[], [], [], []];
  let [count, failed, chosen_seeds, length] = [0, 0, 0, 0];
  for await (const record of (await archive.open()).records({ session })) {
    signal?.throwIfAborted();
    const replay = await replayRecord(record, archive, format);
    count++;
    if (record.seed_source === "caller" && ++chosen_seeds <= MAX_LISTED) chosen.push(record.id);
    if (!replay.matches && ++failed <= MAX_LISTED) {
      mismatches.push(record.id);
      notes.push(...replay.notes ?? []);
    }
    if (replay.formatted === undefined) continue;
    parts.push(replay.formatted);
    length += replay.formatted.length;
    if (length > MAX_FORMATTED_LENGTH) {
      throw new ReckonerError("The session is too long to format at once: replay records by id");
    }
  }
  if (count === 0) {
    throw new ReckonerError(`The session ${quote(session)} has no records: history lists them all`);
  }
  if (failed > mismatches.length) notes.push(`${failed} records differ; the first are listed`);
  if (chosen_seeds > 0) {
    const more = chosen_seeds > chosen.length ? ` and ${chosen_seeds - chosen.length} more` : "";
    notes.push(`The caller chose the seed of ${chosen.join(", ")}${more}`);
  }
  return {
    matches: failed === 0,
    count,
    mismatches,
    ...chosen_seeds > 0 && { chosen_seeds },
    ...format && { formatted: joinFormatted(parts, format) },
    ...notes.length > 0 && { notes },
  };
}

function summarizeReplay(replay: Replay): string {
  const { matches, count, tool, input, result, recorded, mismatches } = replay;
  if (mismatches) {
    return matches
      ? `Replayed ${count}: all match`
      : `Replayed ${count}: these differ\n${mismatches.join("\n")}`;
  }
  if (matches && result) {
    const answer = describeAnswer(result, result.seed_source, JSON.stringify);
    return `Matches: ${tool} ${quote(input)} → ${answer}`;
  }
  return `Differs\nRecorded: ${JSON.stringify(recorded)}\nNow: ${JSON.stringify(result ?? null)}`;
}

export const historyTools: Tool[] = [
  defineTool({
    name: "history",
    title: "History",
    description: "List recorded calls, newest first, of every session unless one is named. " +
      'Example: {"tool":"roll_dice","limit":5}',
    input: {
      session,
      tool: z.string().optional(),
      since: z.string().optional().describe("ISO 8601"),
      until: z.string().optional().describe("ISO 8601"),
      limit: z.int().min(1).max(MAX_LISTED_RECORDS).default(20),
      cursor: z.string().trim().optional().describe("From the last page"),
    },
    output: {
      records: z.array(z.object({
        id: z.string(),
        session: z.string(),
        tool: z.string(),
        input: fields,
        result: fields,
        seed: z.union([z.string(), z.int()]).optional(),
        seed_source: z.enum(SEED_SOURCES).optional(),
        commitment: z.string().optional(),
        timestamp: z.string(),
        abridged: z.boolean().optional(),
      })).describe("Newest first. An abridged record is whole in replay"),
      cursor: z.string().optional().describe("Present while more remain"),
    },
    example: { tool: "roll_dice", limit: 5 },
    positional: [],
    readsHistory: true,
    async run(query, context) {
      const archive = archiveOf(context);
      const tool = query.tool && archive.tool(query.tool).name;
      const page = await (await archive.open()).page({ ...query, tool });
      return { ...page, records: await abridge(page.records) };
    },
    summarize: ({ records, cursor }) =>
      [
        ...records.length > 0 ? records.map(describeRecord) : ["No records"],
        ...cursor ? [`More with --cursor ${cursor}`] : [],
      ].join("\n"),
  }),
  defineTool({
    name: "replay",
    title: "Replay",
    description: "Run one record (id) or a whole session again from stored input and seed, to " +
      'check or export it. Example: {"session":"default"}',
    input: { id: z.string().optional(), session },
    output: {
      matches: z.boolean().describe("Whether every call gave its recorded result again"),
      count: z.int().describe("How many calls were run"),
      tool: z.string().optional().describe("For one record: its tool"),
      input: fields.optional().describe("For one record: its arguments, whole"),
      result: fields.optional().describe("For one record: the result now, whole"),
      recorded: fields.optional().describe("For one record that differs: the stored result"),
      mismatches: z.array(z.string()).optional().describe("For a session: the ids that differ"),
      chosen_seeds: z.int().optional().describe("For a session: how many seeds the caller chose"),
    },
    example: { session: "default" },
    positional: ["id"],
    exports: true,
    readsHistory: true,
    async run({ id, session }, context): Promise<Replay> {
      const archive = archiveOf(context);
      if (id === undefined) {
        if (session) return replaySession(session, archive, context);
        throw new ReckonerError('Give the id of a record, or a session such as "default"');
      }
      const record = await (await archive.open()).read(id);
      if (!record) throw new ReckonerError(`No record has the id ${quote(id)}: history lists them`);
      if (session && session !== record.session) {
        throw new ReckonerError(
          `That record is in the session ${quote(record.session)}: give id or session, not both`,
        );
      }
      return replayRecord(record, archive, context.format);
    },
    summarize: summarizeReplay,
  }),
];
