// Every group of tools, exported under the name that `--tools` knows it by:
// `export { <group>Tools as <group> } from "./<group>.ts";`

// Uniform and normal samples, and choices from a list.
export { randomTools as random } from "./random.ts";

// Rolls and their exact odds.
export { diceTools as dice } from "./dice.ts";

// Fifth-edition attacks, damage, saves and encounters.
export { combatTools as combat } from "./combat.ts";

// Checked symbolic and numeric mathematics.
export { algebraTools as algebra } from "./algebra.ts";

// Conversions.
export { unitsTools as units } from "./units.ts";

// Projectiles and constant acceleration.
export { physicsTools as physics } from "./physics.ts";

// Pictures of functions, odds and data.
export { plotTools as plots } from "./plots.ts";

// Sessions that a player can verify, and decks that last.
export { playTools as play } from "./play_tools.ts";

// The record of earlier calls.
export { historyTools as history } from "./history.ts";
