// @ts-types="@modelcontextprotocol/sdk/types"
import { ErrorCode, type JSONRPCRequest, type Result } from "@modelcontextprotocol/sdk/types.js";
import type { Caller } from "../tools/caller.ts";
import { ALIASES, findTool, unknownName } from "../tools/catalog.ts";
import { failureOf } from "../tools/failure.ts";
import { inputSchemaOf, outputSchemaOf } from "../tools/schemas.ts";
import type { Tool } from "../tools/tool.ts";
import { Dispatcher } from "./dispatcher.ts";
import { handshake, isStateless, ProtocolError, REVISIONS, statelessResult } from "./revision.ts";
import { StdioTransport } from "./transport.ts";

const INSTRUCTIONS = [
  "Use Reckoner instead of inventing a random outcome or working out odds, algebra, unit",
  "conversions or motion yourself. Report a roll as it fell, and never roll again for a better",
  "one. Leave seed out unless you mean to repeat an earlier result: the same seed always gives the",
  "same outcome. Pass one session name, such as the campaign's, to keep related calls together;",
  "history lists them and replay checks them. Add format to get LaTeX, MathML, plain text or the",
  "steps. Pass on any notes: they say how doubtful input was read. An error names its cause, so",
  "correct the call or say that there is no checked answer. In a fair session, show the players",
  "the commitment and each roll's text with its #number.",
].join(" ");

const INTRODUCTION = { capabilities: { tools: {} }, instructions: INSTRUCTIONS };

function describe([name, tool]: [string, Tool]): object {
  return {
    name,
    title: tool.title,
    description: name === tool.name
      ? tool.description
      : `Same as ${tool.name}. Example: ${JSON.stringify(tool.example)}`,
    inputSchema: inputSchemaOf(tool),
    outputSchema: outputSchemaOf(tool),
    annotations: {
      // A record in the history is the server's own log, and does not count as a change.
      readOnlyHint: !tool.changesState,
      destructiveHint: tool.changesState ?? false,
      idempotentHint: !tool.draws && !tool.changesState,
      openWorldHint: false,
    },
  };
}

function toolNamed(name: unknown, listed: Map<string, Tool>): Tool {
  if (typeof name !== "string") {
    throw new ProtocolError(ErrorCode.InvalidParams, "tools/call needs the name of a tool");
  }
  const tool = findTool(name);
  if (tool && (listed.has(name) || ALIASES.has(name))) return tool;
  throw new ProtocolError(
    ErrorCode.InvalidParams,
    tool
      ? `${name} is not among the groups that --tools names`
      : unknownName("tool", name, [...listed.keys()]),
  );
}

function textBlock(value: object): object[] {
  return [{ type: "text", text: JSON.stringify(value) }];
}

/** Lets the SDK, which works in promise callbacks, hand over or send all that it holds. */
function nextTurn(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}

/** Serves the listed tools over stdio until the input closes and every request is answered. */
export async function serve(listed: Map<string, Tool>, caller: Caller): Promise<void> {
  async function answer({ method, params }: JSONRPCRequest, signal: AbortSignal): Promise<Result> {
    if (method === "tools/list") return { tools: [...listed].map(describe) };
    if (method === "initialize") return { ...handshake(params), ...INTRODUCTION };
    if (method === "server/discover") return { supportedVersions: REVISIONS, ...INTRODUCTION };
    if (method !== "tools/call") {
      throw new ProtocolError(ErrorCode.MethodNotFound, "Method not found");
    }
    const tool = toolNamed(params?.name, listed);
    try {
      const result = await caller.call(tool, params?.arguments, signal);
      return { content: textBlock(result), structuredContent: result };
    } catch (error) {
      signal.throwIfAborted();
      return { content: textBlock(failureOf(error)), isError: true };
    }
  }

  const server = new Dispatcher();
  // Requests come through one door, so that each one's revision is checked once and its arguments
  // reach the call path as they were sent.
  server.fallbackRequestHandler = async (request, { signal }): Promise<Result> => {
    const stateless = isStateless(request);
    const result = await answer(request, signal);
    return stateless ? statelessResult(request.method, result) : result;
  };
  const transport = new StdioTransport();
  await server.connect(transport);
  await transport.listen();
  await nextTurn();
  await caller.close();
  await nextTurn();
  await server.close();
}
