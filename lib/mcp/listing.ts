// What a server offers, as hosts are shown it.

import type { Resource, Tool as ListedTool } from "@modelcontextprotocol/server";
import { inputSchemaOf, outputSchemaOf } from "../tools/schemas.ts";
import type { Page, Tool } from "../tools/tool.ts";

/** What marks a resource as the page of an MCP App. */
export const PAGE_TYPE = "text/html;profile=mcp-app";

export const INSTRUCTIONS: string = [
  "Use Reckoner instead of inventing a random outcome or working out odds, algebra, unit",
  "conversions or motion yourself. Report a roll as it fell, and never roll again for a better",
  "one. Leave seed out unless you mean to repeat an earlier result: the same seed always gives the",
  "same outcome. Pass one session name, such as the campaign's, to keep related calls together;",
  "history lists them and replay checks them. Add format to get LaTeX, MathML, plain text or the",
  "steps. Pass on any notes: they say how doubtful input was read. An error names its cause, so",
  "correct the call or say that there is no checked answer. In a fair session, show the players",
  "the commitment and each roll's text with its #number.",
].join(" ");

/** A tool under one of its names. */
export function describeTool([name, tool]: [string, Tool]): ListedTool {
  return {
    name,
    title: tool.title,
    description: name === tool.name
      ? tool.description
      : `Same as ${tool.name}. Example: ${JSON.stringify(tool.example)}`,
    inputSchema: inputSchemaOf(tool) as ListedTool["inputSchema"],
    outputSchema: outputSchemaOf(tool) as ListedTool["outputSchema"],
    annotations: {
      // A record in the history is the server's own log, and does not count as a change.
      readOnlyHint: !tool.changesState,
      destructiveHint: tool.changesState ?? false,
      idempotentHint: !tool.draws && !tool.changesState,
      openWorldHint: false,
    },
    ...tool.page && { _meta: { ui: { resourceUri: tool.page.uri } } },
  };
}

/** The pages that some tools show their results in, by URI. */
export function pagesOf(tools: Iterable<Tool>): Map<string, Page> {
  return new Map([...tools].flatMap(({ page }) => page ? [[page.uri, page]] : []));
}

export function describePage({ uri, name, description }: Page): Resource {
  return { uri, name, description, mimeType: PAGE_TYPE };
}
