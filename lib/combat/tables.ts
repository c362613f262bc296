// Figures from Wizards of the Coast's rules. docs/combat.md holds the attribution that they need.

/** XP by challenge rating, from System Reference Documents 5.1 and 5.2.1 (CC BY 4.0). */
export const XP_BY_RATING: ReadonlyMap<number, number> = new Map([
  [0, 10],
  [1 / 8, 25],
  [1 / 4, 50],
  [1 / 2, 100],
  [1, 200],
  [2, 450],
  [3, 700],
  [4, 1100],
  [5, 1800],
  [6, 2300],
  [7, 2900],
  [8, 3900],
  [9, 5000],
  [10, 5900],
  [11, 7200],
  [12, 8400],
  [13, 10000],
  [14, 11500],
  [15, 13000],
  [16, 15000],
  [17, 18000],
  [18, 20000],
  [19, 22000],
  [20, 25000],
  [21, 33000],
  [22, 41000],
  [23, 50000],
  [24, 62000],
  [25, 75000],
  [26, 90000],
  [27, 105000],
  [28, 120000],
  [29, 135000],
  [30, 155000],
]);

/** Low, moderate and high XP for one character of level 1 to 20, from SRD 5.2.1 (CC BY 4.0). */
export const BUDGETS_2024: readonly (readonly number[])[] = [
  [50, 75, 100],
  [100, 150, 200],
  [150, 225, 400],
  [250, 375, 500],
  [500, 750, 1100],
  [600, 1000, 1400],
  [750, 1300, 1700],
  [1000, 1700, 2100],
  [1300, 2000, 2600],
  [1600, 2300, 3100],
  [1900, 2900, 4100],
  [2200, 3700, 4700],
  [2600, 4200, 5400],
  [2900, 4900, 6200],
  [3300, 5400, 7800],
  [3800, 6100, 9800],
  [4500, 7200, 11700],
  [5000, 8700, 14200],
  [5500, 10700, 17200],
  [6400, 13200, 22000],
];

/** Easy, medium, hard and deadly XP for one character of level 1 to 20, from the 2014 Basic Rules. */
export const THRESHOLDS_2014: readonly (readonly number[])[] = [
  [25, 50, 75, 100],
  [50, 100, 150, 200],
  [75, 150, 225, 400],
  [125, 250, 375, 500],
  [250, 500, 750, 1100],
  [300, 600, 900, 1400],
  [350, 750, 1100, 1700],
  [450, 900, 1400, 2100],
  [550, 1100, 1600, 2400],
  [600, 1200, 1900, 2800],
  [800, 1600, 2400, 3600],
  [1000, 2000, 3000, 4500],
  [1100, 2200, 3400, 5100],
  [1250, 2500, 3800, 5700],
  [1400, 2800, 4300, 6400],
  [1600, 3200, 4800, 7200],
  [2000, 3900, 5900, 8800],
  [2100, 4200, 6300, 9500],
  [2400, 4900, 7300, 10900],
  [2800, 5700, 8500, 12700],
];

/** The numbers of monsters from which the 2014 multiplier moves up a step. */
export const MULTIPLIER_STEPS: readonly number[] = [1, 2, 3, 7, 11, 15];

/** One monster against three to five characters takes the second. Other parties shift by one. */
export const MULTIPLIERS: readonly number[] = [0.5, 1, 1.5, 2, 2.5, 3, 4, 5];

export const DAMAGE_TYPES: readonly string[] = (
  "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder"
).split(" ");
