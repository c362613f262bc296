import { ReckonerError } from "../errors.ts";
import type { Catalogue, Meaning } from "./catalogue.ts";
import { toDecimal } from "./decimal.ts";
import { TRADE_MEANINGS, UNCONVERTIBLE, USUAL_SPELLINGS } from "./usage.ts";
import { type Measure, sameMeasure, sizeOf } from "./measure.ts";

/** One way to understand a name, or a whole unit. */
export interface Reading {
  measure: Measure;
  /** The unit with its names in full, such as `kilometer/hour`. */
  spelled: string;
  /** How far it strays from the plainest reading, which has 0. */
  doubt: number;
  notes: string[];
  /** Why it cannot be used, should it be the one that fits. */
  ambiguity?: string;
}

function isMixedCase(text: string): boolean {
  return text !== text.toLowerCase() && text !== text.toUpperCase();
}

function isUsual({ spelling }: Meaning): boolean {
  return USUAL_SPELLINGS.has(spelling);
}

function find(name: string, catalogue: Catalogue): { typed: string; meanings: Meaning[] } {
  const found = catalogue.lookUp(name);
  if (found) return found;
  const forms = [name.toLowerCase(), name.toLowerCase().replace(/s$/, "")];
  for (const [names, reason] of Object.entries(UNCONVERTIBLE)) {
    if (names.split(" ").some((one) => forms.includes(one))) {
      throw new ReckonerError(`Cannot convert "${name}": ${reason}`);
    }
  }
  const close = catalogue.suggest(name);
  const advice = close.length > 0
    ? `Did you mean ${close.join(" or ")}?`
    : "Write a name or symbol such as meter, lb, mph or J/(kg*K)";
  throw new ReckonerError(`Unknown unit "${name}". ${advice}`);
}

/**
 * Whether the writer plainly paid no heed to letter case: every name is in the same case, and one
 * of them is misspelt in it. The `kb` of `kb` to `mb` is then no more a kilobit than `mb` a megabit.
 */
export function ignoresCase(names: string[], catalogue: Catalogue): boolean {
  return !isMixedCase(names.join("")) && names.some((name) => {
    const { typed, meanings } = find(name, catalogue);
    // Millibars aside, `mb` is a megabyte in the wrong case.
    return typed === "mb" || meanings.every(({ spelling }) => spelling !== typed);
  });
}

/** Groups meanings that measure the same thing, since the other unit cannot tell those apart. */
function rivalGroups(meanings: Meaning[]): Meaning[][] {
  return [...Map.groupBy(meanings, ({ unit }) => unit.measure.dimension.join()).values()];
}

function chooseAmong(rivals: Meaning[], typed: string, heedCase: boolean): Meaning | undefined {
  const exact = rivals.find(({ spelling }) => spelling === typed);
  const usual = exact && isUsual(exact) ? exact : rivals.find(isUsual);
  const chosen = heedCase ? exact ?? usual : usual ?? exact;
  if (chosen) return chosen;
  // In `Mw` the capital was chosen, though the rest is wrong.
  const sameInitial = rivals.filter(({ spelling }) => spelling[0] === typed[0]);
  const left = isMixedCase(typed) && sameInitial.length > 0 ? sameInitial : rivals;
  const agree = left.every(({ unit }) => sameMeasure(unit.measure, left[0].unit.measure));
  return agree ? left[0] : undefined;
}

function contrast({ spelling, unit }: Meaning, rival: Meaning): string {
  const ratio = toDecimal(sizeOf(unit.measure).div(sizeOf(rival.unit.measure)));
  return `1 ${spelling} = ${ratio} ${rival.spelling}`;
}

function readRivals(name: string, typed: string, rivals: Meaning[], heedCase: boolean): Reading {
  const chosen = chooseAmong(rivals, typed, heedCase);
  const meaning = chosen ?? rivals[0];
  const { measure, note, name: spelled } = meaning.unit;
  const reading: Reading = { measure, spelled, doubt: 0, notes: note ? [note] : [] };
  const others = rivals.filter(({ unit }) => !sameMeasure(unit.measure, measure));
  if (!chosen) {
    reading.ambiguity = `Letter case decides what "${name}" means: write ${meaning.spelling} or ` +
      `${others[0].spelling} (${contrast(meaning, others[0])})`;
    return reading;
  }
  const asWritten = chosen.spelling === typed;
  const rival = asWritten ? others.find(isUsual) : others[0];
  if (rival && !note) {
    const taken = asWritten ? "written" : chosen.spelling;
    reading.notes.push(
      `Read "${name}" as ${taken}, not as ${rival.spelling} (${contrast(chosen, rival)})`,
    );
  }
  return reading;
}

/** The groups of meanings that a writer may have had in mind, the one spelt as typed first. */
function plausibleGroups(meanings: Meaning[], typed: string): Meaning[][] {
  const isTyped = ({ spelling }: Meaning) => spelling === typed;
  const groups = rivalGroups(meanings);
  const asTyped = groups.filter((rivals) => rivals.some(isTyped));
  // `Pa` is never a picoampere, nor `nm` a newton metre.
  if (asTyped.length > 0 && (isMixedCase(typed) || USUAL_SPELLINGS.has(typed))) return asTyped;
  const all = [...new Set([...asTyped, ...groups])];
  // `PT` is a pint in capitals, not a petatesla.
  const isLikely = (one: Meaning) =>
    one.isEveryday || isUsual(one) || (isTyped(one) && typed === typed.toLowerCase());
  const likely = all.filter((rivals) => rivals.some(isLikely));
  return likely.length > 0 ? likely : all;
}

function readAs(typed: string, spelled: string): string {
  return `Read "${typed}" as ${spelled.replaceAll("_", " ")}`;
}

/** What a name may mean, likeliest first: one reading for each dimension that it can have. */
export function readName(name: string, catalogue: Catalogue, heedCase: boolean): Reading[] {
  const { typed, meanings } = find(name, catalogue);
  const groups = plausibleGroups(meanings, typed);
  // `MS` is more often a millisecond in capitals than a megasiemens.
  const ranked = groups.toSorted((a, b) => Number(b.some(isUsual)) - Number(a.some(isUsual)));
  const readings = ranked.map((rivals, rank) => {
    const reading = readRivals(name, typed, rivals, heedCase);
    if (rivals !== groups[0] && reading.notes.length === 0) {
      reading.notes.push(readAs(name, reading.spelled));
    }
    return { ...reading, doubt: rank };
  });
  const trade = TRADE_MEANINGS.get(name);
  if (!trade) return readings;
  const { measure, name: spelled } = catalogue.unit(trade.unit);
  const notes = trade.doubt < 0 ? [] : [readAs(name, spelled)];
  return [...readings, { measure, spelled, notes, doubt: trade.doubt }]
    .sort((a, b) => a.doubt - b.doubt);
}
