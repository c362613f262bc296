// What a server offers, as hosts are shown it. Loading the tools and working out their schemas takes
// longer than the rest of start-up together, so `deno task docs` writes them into listing.json.

import type { Resource, Tool as ListedTool } from "@modelcontextprotocol/server";
import { ReckonerError } from "../errors.ts";
import { unknownName } from "../text/unknown_name.ts";
import written from "./listing.json" with { type: "json" };

const ALL = written as unknown as { groups: Record<string, ListedTool[]>; pages: Resource[] };

/** The part of the tools that one server offers. */
export interface Listing {
  /** The groups that were asked for, if any were. */
  groups?: string[];
  tools: ListedTool[];
  /** Those that the tools show their results in. */
  pages: Resource[];
}

function pageOf({ _meta }: ListedTool): string | undefined {
  return (_meta?.ui as { resourceUri: string } | undefined)?.resourceUri;
}

/** The tools of the named groups, or else of all but `aliases`. */
export function listingOf(groups?: string[]): Listing {
  const known = Object.keys(ALL.groups);
  const unknown = groups?.find((group) => !known.includes(group));
  if (unknown !== undefined) throw new ReckonerError(unknownName("tool group", unknown, known));
  const tools = known.filter((group) => groups?.includes(group) ?? group !== "aliases")
    .flatMap((group) => ALL.groups[group]);
  const pages = ALL.pages.filter(({ uri }) => tools.some((tool) => pageOf(tool) === uri));
  return { groups, tools, pages };
}
