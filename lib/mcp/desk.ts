import {
  type CallToolResult,
  type JSONRPCRequest,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { Buffer } from "node:buffer";
import { unknownName } from "../text/unknown_name.ts";
import type { Caller } from "../tools/caller.ts";
import { ALIASES, findTool, GROUPS, TOOLS } from "../tools/catalog.ts";
import { failureOf } from "../tools/failure.ts";
import type { Canvas, Page, Tool, ToolResult } from "../tools/tool.ts";
import type { Listing } from "./listing.ts";

/** How often a caller who asked for progress hears that its call is still being worked on. */
const PROGRESS_MS = 500;

function invalid(problem: string): ProtocolError {
  return new ProtocolError(ProtocolErrorCode.InvalidParams, problem);
}

function toolNamed(name: unknown, { groups, tools }: Listing): Tool {
  if (typeof name !== "string") throw invalid("tools/call needs the name of a tool");
  const tool = findTool(name);
  if (!tool) throw invalid(unknownName("tool", name, tools.map((listed) => listed.name)));
  const isServed = groups?.some((group) => GROUPS.get(group)?.includes(tool)) ?? true;
  if (isServed || ALIASES.has(name)) return tool;
  throw invalid(`${name} is not among the groups that --tools names`);
}

function replyWith(result: ToolResult, canvas?: Canvas): CallToolResult {
  const content: CallToolResult["content"] = [{ type: "text", text: JSON.stringify(result) }];
  if (canvas?.image) {
    const data = Buffer.from(canvas.image).toString("base64");
    content.push({ type: "image", mimeType: "image/png", data });
  }
  const forPage = canvas?.pageData && { _meta: { "reckoner/page": canvas.pageData } };
  return { content, structuredContent: result, ...forPage };
}

/** No method knows how far along it is, so progress is the seconds so far, with no total. */
function reportProgress({ mcpReq }: ServerContext): ReturnType<typeof setInterval> | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return setInterval(() => {
    if (mcpReq.signal.aborted) return;
    progress += PROGRESS_MS / 1000;
    const params = { progressToken, progress, message: `Still working after ${progress} s` };
    // Sending fails only when the client has gone.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  }, PROGRESS_MS);
}

/** Answers the requests that need the tools themselves, for one user. */
export class Desk {
  constructor(readonly listing: Listing, readonly caller: Caller) {}

  /** A refusal is a reply with `isError`. Only a request that names no served tool is thrown. */
  async answer(params: JSONRPCRequest["params"], context: ServerContext): Promise<CallToolResult> {
    const tool = toolNamed(params?.name, this.listing);
    const { signal } = context.mcpReq;
    const canvas: Canvas | undefined = tool.pictures ? { format: "png" } : undefined;
    const reporting = reportProgress(context);
    try {
      return replyWith(await this.caller.call(tool, params?.arguments, { signal, canvas }), canvas);
    } catch (error) {
      signal.throwIfAborted();
      return { content: [{ type: "text", text: JSON.stringify(failureOf(error)) }], isError: true };
    } finally {
      clearInterval(reporting);
    }
  }

  /** The page that a URI names. */
  page(uri: string): Page | undefined {
    return TOOLS.find(({ page }) => page?.uri === uri)?.page;
  }
}
