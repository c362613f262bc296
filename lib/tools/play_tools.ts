import { deckTool } from "./deck.ts";
import { fairPlayTool } from "./fair_play.ts";
import type { Tool } from "./tool.ts";

export const playTools: Tool[] = [fairPlayTool, deckTool];
