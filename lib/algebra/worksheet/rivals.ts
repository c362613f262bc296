/** How likely a name is to be a unit, where it is also a value or a constant. */
import { attempt } from "../../numerics/budget.ts";
import { isEveryday } from "../../units/coherent.ts";
import { type Doubt, LESS_LIKELY, LIKELY, type Option, UNLIKELY } from "./doubts.ts";
import { readingsOf } from "./known_units.ts";
import type { Factor } from "./unit_phrase.ts";

/** Where a name stands. */
export interface Place {
  name: string;
  /** The text of the unit up to and including it. */
  phrase: string;
  /** Absent if it comes directly after a number. */
  link?: Pick<Factor, "joiner" | "isSpaced">;
  /** Whether the line is no more than a name, `=`, a number and a unit. */
  isPlainDefinition: boolean;
  /** Whether the unit goes on with a name that can be nothing else, as `m/s` does. */
  hasSureSequel: boolean;
  /** Whether a value or a constant comes next in the product, as in `2 G M`. */
  isInFormula: boolean;
}

type Odds = Pick<Doubt, "isStrict" | "isQuiet"> & { unit: number; value: number };

const EVEN: Odds = { unit: LIKELY, value: LIKELY };
export const STRICTLY_EVEN: Odds = { ...EVEN, isStrict: true };
export const SURELY_VALUE: Odds = { unit: UNLIKELY, value: LIKELY, isQuiet: true };
const SURELY_UNIT: Odds = { unit: LIKELY, value: UNLIKELY, isQuiet: true };
const NOTED_UNIT: Odds = { unit: LIKELY, value: UNLIKELY };
const RATHER_VALUE: Odds = { unit: LESS_LIKELY, value: LIKELY };
const RATHER_UNIT: Odds = { unit: LIKELY, value: LESS_LIKELY };

function isEverydayUnit(phrase: string): boolean {
  const [reading] = attempt(() => readingsOf(phrase)) ?? [];
  return !!reading && isEveryday(reading.measure.dimension);
}

/** For a name that the worksheet defines, or that is a variable. */
export function oddsAgainstValue(place: Place, isVariable: boolean): Odds {
  const { name, phrase, link, isPlainDefinition, hasSureSequel, isInFormula } = place;
  if (link?.isSpaced) return SURELY_VALUE;
  if (hasSureSequel) return SURELY_UNIT;
  if (isVariable) return { ...RATHER_VALUE, isQuiet: true };
  if (!isPlainDefinition) return isInFormula || name.length > 1 ? RATHER_VALUE : EVEN;
  const isUsualRate = link?.joiner === "/" && /^[shm]$/.test(name) && isEverydayUnit(phrase);
  return !link || isUsualRate ? NOTED_UNIT : EVEN;
}

/** For `h`, `g`, `G` and `R`. */
export function oddsAgainstConstant(
  { name, phrase, link, hasSureSequel, isInFormula }: Place,
): Odds {
  if (hasSureSequel && !link?.isSpaced) return SURELY_UNIT;
  if (!link && /[GR]/.test(name)) return EVEN;
  if (!link) return isInFormula ? RATHER_UNIT : SURELY_UNIT;
  // An energy over h is as likely a frequency, and a force over g a mass.
  if (link.isSpaced || /[GR]$|eV\/h$|(N|lbf)\/g$/.test(phrase)) return STRICTLY_EVEN;
  if (link.joiner !== "/") return name === "g" ? STRICTLY_EVEN : EVEN;
  return name === "h" || isEverydayUnit(phrase) ? SURELY_UNIT : RATHER_UNIT;
}

/** The doubt over `name`, whose first option is the unit. */
export function unitOrValue(
  name: string,
  { unit, value, ...manner }: Odds,
  other: Omit<Option, "cost">,
): Doubt {
  const spelled = attempt(() => readingsOf(name))?.[0].spelled ?? name;
  const option = { cost: unit, meaning: `the ${spelled.replaceAll("_", " ")}`, spelling: spelled };
  return { written: name, options: [option, { ...other, cost: value }], ...manner };
}

/** What `g` and the constants that are also units mean when they are not. */
export const RIVALS: Readonly<Record<string, Omit<Option, "cost">>> = {
  g: { meaning: "standard gravity", spelling: "g0" },
  h: { meaning: "Planck's constant", spelling: "planck" },
  G: { meaning: "the gravitational constant", spelling: "gravitational_constant" },
  R: { meaning: "the gas constant", spelling: "gas_constant" },
};

/** `1/2 s` may be half a second or half a hertz. The first option is the fraction. */
export function fractionDoubt(written: string, unit: string): Doubt {
  const [top, bottom] = written.split("/");
  const isUsual = top.length === 1 || BigInt(top) < BigInt(bottom);
  return {
    written: `${written} ${unit}`,
    options: [
      {
        cost: isUsual ? LIKELY : LESS_LIKELY,
        meaning: "a fraction of the unit",
        spelling: `(${written}) ${unit}`,
      },
      { cost: LIKELY, meaning: "a quotient", spelling: `${top}/(${bottom} ${unit})` },
    ],
  };
}
