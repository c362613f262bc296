export {
  type AttackOdds,
  type AttackOptions,
  type AttackRoll,
  attackRoll,
  type AttackRolls,
  attackRolls,
} from "./attack.ts";
export type { D20Options, D20Roll } from "./d20.ts";
export { type DamageOptions, type DamageRoll, damageRoll } from "./damage.ts";
export type { Damage, DefenceOptions, TypedDamage } from "./damage_plan.ts";
export { type Encounter, encounterBalance, type EncounterOptions } from "./encounter.ts";
export { type FallDamage, fallDamage } from "./fall.ts";
export {
  type SaveOptions,
  type SaveTarget,
  type SavingThrow,
  savingThrow,
  type SavingThrows,
  savingThrows,
} from "./save.ts";
