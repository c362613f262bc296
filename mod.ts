/**
 * Fair dice that replay, exact odds, combat math, checked algebra, units and physics.
 *
 * Imported, this is a library of plain functions that answer rightly or throw a
 * {@link ReckonerError} that says why not. Run, it is the MCP server and the command line.
 *
 * @example
 * ```ts
 * import { randomInterval } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const first = randomInterval(1, 100, { kind: "integer" });
 * equal(randomInterval(1, 100, { kind: "integer", seed: first.seed }).value, first.value);
 * ```
 *
 * @module
 */

export { ReckonerError } from "./lib/errors.ts";
export type { Format, FormatOptions } from "./lib/export/report.ts";

// Random numbers
export * from "./lib/random/mod.ts";

// Dice
export * from "./lib/dice/mod.ts";

// Exact odds and their charts
export * from "./lib/probability/mod.ts";

// Combat
export * from "./lib/combat/mod.ts";

// Algebra
export * from "./lib/algebra/mod.ts";

// Units
export * from "./lib/units/mod.ts";

// Physics and its chart
export * from "./lib/physics/mod.ts";

// Plots
export * from "./lib/plots/mod.ts";

// History and export
export * from "./lib/history/mod.ts";
export { formatCall, type FormatCallOptions } from "./lib/tools/format_call.ts";

// Fair play and decks
export * from "./lib/tools/play.ts";

if (import.meta.main) await import("./main.ts");
