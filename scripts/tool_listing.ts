// Prints lib/mcp/listing.json from the table of tools, with a line for each tool.

import type { Resource, Tool as ListedTool } from "@modelcontextprotocol/server";
import { ALIASES, GROUPS, requireTool, TOOLS } from "../lib/tools/catalog.ts";
import { inputSchemaOf, outputSchemaOf } from "../lib/tools/schemas.ts";
import type { Page } from "../lib/tools/tool.ts";

function describeTool(name: string): ListedTool {
  const tool = requireTool(name);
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

function describePage({ uri, name, description }: Page): Resource {
  return { uri, name, description, mimeType: "text/html;profile=mcp-app" };
}

function list(items: object[]): string {
  return `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]`;
}

const names = new Map([...GROUPS].map(([group, tools]) => [group, tools.map(({ name }) => name)]));
names.set("aliases", [...ALIASES.keys()]);
const groups = [...names].map(([group, names]) => `"${group}": ${list(names.map(describeTool))}`);
const pages = new Set(TOOLS.flatMap(({ page }) => page ?? []));

console.log(
  `{"groups": {\n${groups.join(",\n")}\n},\n"pages": ${list([...pages].map(describePage))}}`,
);
