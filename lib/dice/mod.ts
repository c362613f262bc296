export type { Variables } from "./parser.ts";
export { type BriefRoll, type Roll, roll, type RollOptions, type RollResult } from "./roll.ts";
export { rollOnTable, type TableRoll } from "./table.ts";
export type { RolledTerm } from "./terms.ts";
