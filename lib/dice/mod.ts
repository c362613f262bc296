export { type Roll, roll, type RollOptions, type RollResult } from "./roll.ts";
export type { RolledTerm } from "./terms.ts";
