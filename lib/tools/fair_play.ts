import { z } from "zod";
import { ReckonerError } from "../errors.ts";
import type { SessionChange } from "../history/change.ts";
import { sessionName } from "../history/names.ts";
import type { Run } from "../history/runs.ts";
import { quote } from "./coerce.ts";
import type { FairPlayResults } from "./play_results.ts";
import { SESSION } from "./schemas.ts";
import { type Archive, archiveOf, defineTool, type Tool } from "./tool.ts";
import { describeVerdict, type Verdict } from "./verdict.ts";

const MAX_PLAYER_SEED = 1000;

type Action = keyof FairPlayResults;

function requireOpen({ run }: SessionChange, session: string): Run {
  if (run) return run;
  throw new ReckonerError(`The session ${quote(session)} is not open: use the action open first`);
}

function open(session: string, { sessions }: Archive): Promise<FairPlayResults["open"]> {
  return sessions.change(session, (change) => {
    if (!change.run) return { commitment: change.open().commitment };
    throw new ReckonerError(
      `The session ${quote(session)} is already open, with the commitment ` +
        `${change.run.commitment}: close it before opening it again`,
    );
  });
}

function join(
  session: string,
  { sessions }: Archive,
  player_seed?: string,
): Promise<FairPlayResults["join"]> {
  return sessions.change(session, (change) => {
    requireOpen(change, session);
    if (player_seed !== undefined) return { fair: change.append({ player_seed }) };
    throw new ReckonerError("join needs player_seed: any text of the player's own choosing");
  });
}

function close(session: string, { sessions }: Archive): Promise<FairPlayResults["close"]> {
  return sessions.change(session, async (change) => {
    requireOpen(change, session);
    const { commitment, secret, entries, link } = await change.close();
    return { commitment, secret, entries, link };
  });
}

function status(session: string, archive: Archive): Promise<FairPlayResults["status"]> {
  return archive.sessions.inTurn(session, async () => {
    const run = await (await archive.store()).runs.find(session);
    if (!run) return { open: false, entries: 0 };
    const { commitment, entries, link, closed } = run;
    return { open: closed === undefined, commitment, entries, link };
  });
}

async function verify(session: string, archive: Archive, signal?: AbortSignal): Promise<Verdict> {
  const last = await archive.sessions.inTurn(session, async () => {
    return (await archive.store()).runs.lastClosed(session);
  });
  if (!last) {
    throw new ReckonerError(
      `The session ${
        quote(session)
      } has no closed run: only close reveals the secret to check with`,
    );
  }
  const { commitment, secret, link } = last.run;
  const entries = (await archive.store()).runs.entries(last.run);
  const { verifyRun } = await import("./verifier.ts");
  return verifyRun({ commitment, secret, entries }, archive, { link, signal });
}

function summarize(result: FairPlayResults[Action]): string {
  if ("valid" in result) return describeVerdict(result);
  if ("fair" in result) return `#${result.fair.seq} Joined\nlink ${result.fair.link}`;
  return Object.entries(result).filter(([name]) => name !== "notes")
    .map(([name, value]) => `${name} ${value}`).join("\n");
}

export const fairPlayTool: Tool = defineTool({
  name: "fair_play",
  title: "Provably fair play",
  description: "Make a session's rolls provable. open: show players the commitment. join: add a " +
    "player's own text. Draws then get #numbers. close: reveal the secret. " +
    'Example: {"action":"open","session":"game"}',
  input: {
    action: z.enum(["open", "join", "status", "close", "verify"]),
    session: SESSION,
    player_seed: z.string().max(MAX_PLAYER_SEED).optional(),
  },
  output: {
    commitment: z.string().optional().describe("The hash of the secret, for players to keep"),
    fair: z.object({ seq: z.int(), link: z.string() }).optional().describe("For join: its entry"),
    open: z.boolean().optional().describe("For status"),
    entries: z.int().optional().describe("How many the run has; for verify, how many are right"),
    link: z.string().optional().describe("That of the last entry"),
    secret: z.string().optional().describe("For close"),
    valid: z.boolean().optional().describe("For verify: whether the last closed run holds up"),
    first_bad: z.int().optional().describe("The seq at which it goes wrong"),
    reason: z.string().optional(),
  },
  example: { action: "open", session: "game" },
  positional: ["action", "player_seed"],
  readsHistory: true,
  changesState: true,
  run({ action, player_seed, ...args }, context): Promise<FairPlayResults[Action]> {
    const [session, archive] = [sessionName(args.session), archiveOf(context)];
    if (action === "join") return join(session, archive, player_seed);
    if (player_seed !== undefined) {
      throw new ReckonerError(
        "player_seed goes with the action join, once the player has seen the commitment",
      );
    }
    if (action === "verify") return verify(session, archive, context.signal);
    return { open, status, close }[action](session, archive);
  },
  summarize,
});
