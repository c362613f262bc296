// Damage types as players write them, in labels and in lists of defences.
import { MAX_LABEL } from "../dice/limits.ts";
import { ReckonerError } from "../errors.ts";
import { DAMAGE_TYPES } from "./tables.ts";

const MAX_TYPES = 100;

/** The type of damage that neither a label nor `damageType` names. */
export const UNTYPED = "untyped";

/** In a list of defences, it stands for every type. */
export const ALL_TYPES = "all";

/** Labels that say where a bonus comes from. Any other word may be a type from another game. */
const SOURCE = new RegExp(
  "^((str(ength)?|dex(terity)?|con(stitution)?|int(elligence)?|wis(dom)?|cha(risma)?|" +
    "prof(iciency)?|rage|sneak( attack)?|crit(ical)?|dueling|weapon|mod(ifier)?|bonus)( |$))+$",
);

/** A type as it is compared: `Fire damage` is `fire`. */
export function typeName(typed: string): string {
  if (typeof typed !== "string" || typed.length > MAX_LABEL) {
    throw new ReckonerError(`A damage type is a name of up to ${MAX_LABEL} characters, as in fire`);
  }
  return typed.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ")
    .replace(/ (damage|dmg)$/, "");
}

/** A list of defences. An item may be several standard types, as in `piercing and slashing`. */
export function defendedTypes(items: readonly string[] = []): string[] {
  if (!Array.isArray(items) || items.length > MAX_TYPES) {
    throw new ReckonerError(`Give a list of up to ${MAX_TYPES} damage types, as in ["fire"]`);
  }
  return items.map(typeName).filter((name) => name !== "none").flatMap((name) => {
    const parts = name.split(/[\s,;/&]+/).filter((word) => word !== "" && word !== "and");
    return parts.every((part) => DAMAGE_TYPES.includes(part)) ? parts : [name];
  });
}

/** The types that a label names. One that a defence names whole is taken as it stands. */
export function labelTypes(label: string, defended: string[], notes: Set<string>): string[] {
  const name = typeName(label);
  if (defended.includes(name) || DAMAGE_TYPES.includes(name)) return [name];
  if (SOURCE.test(name)) {
    notes.add(`[${label}] names no damage type, so its term is typed as if it had no label`);
    return [];
  }
  const standard = name.split(/\P{L}+/u).filter((word) => DAMAGE_TYPES.includes(word));
  if (standard.length === 0) return [name];
  notes.add(`[${label}] is read as ${standard[0]} damage`);
  return standard;
}
