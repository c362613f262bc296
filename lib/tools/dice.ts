import { oddsTools } from "./odds.ts";
import { rollTool } from "./roll.ts";
import type { Tool } from "./tool.ts";

export const diceTools: Tool[] = [rollTool, ...oddsTools];
