export { type AttackOdds, type AttackOptions, type AttackRoll, attackRoll } from "./attack.ts";
export type { D20Options, D20Roll } from "./d20.ts";
export {
  type Damage,
  type DamageOptions,
  type DamageRoll,
  damageRoll,
  type DefenceOptions,
  type TypedDamage,
} from "./damage.ts";
export { type Encounter, encounterBalance, type EncounterOptions } from "./encounter.ts";
export { type FallDamage, fallDamage } from "./fall.ts";
export { type SaveOptions, type SavingThrow, savingThrow } from "./save.ts";
