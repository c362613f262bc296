import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { type Catalogue, theCatalogue } from "./catalogue.ts";
import { WEIGHT_IDIOMS } from "./usage.ts";
import { ignoresCase, type Reading, readName } from "./meanings.ts";
import { product, sameMeasure, scalar } from "./measure.ts";
import { parseUnit, type Term, writeTerms } from "./parse.ts";

const MAX_LENGTH = 200;
const MAX_TERMS = 8;
/** Without a cap, the readings of a compound multiply with each name that has several. */
const MAX_READINGS = 64;

/** A unit as it was written, with the ways to understand it, likeliest first. */
export interface Side {
  text: string;
  /** Whether it is one name, such as `Hz` or `rpm`. */
  isOneName: boolean;
  readings: Reading[];
}

/** The terms of a unit; then, if it differs, the same read strictly from left to right. */
function groupings(text: string, catalogue: Catalogue): Term[][] {
  if (text.trim() === "") throw new ReckonerError("A unit is empty. Write one such as km or lb");
  if (text.length > MAX_LENGTH) {
    throw new ReckonerError(
      `A unit of ${text.length} characters is past the limit of ${MAX_LENGTH}`,
    );
  }
  const isName = (name: string) => catalogue.lookUp(name) !== undefined;
  const terms = parseUnit(text, { isName });
  if (terms.length > MAX_TERMS) {
    throw new ReckonerError(`The unit "${text}" has more than ${MAX_TERMS} parts`);
  }
  for (const { text: number, power } of terms.filter(({ isNumber }) => isNumber)) {
    if (Number(number) === 0 || (power >= 0 && number !== "1")) {
      throw new ReckonerError(
        `Cannot use the number ${number} in the unit "${text}": the amount goes in value, and a ` +
          "unit may only be divided by a positive number, as in L/100km",
      );
    }
  }
  // Left to itself, the word would be read as microseconds in capitals.
  if (terms.length > 1 && terms[0].text === "US" && terms[1].power > 0) {
    throw new ReckonerError(`Unknown unit "${text}": no US version is defined. Leave out "US"`);
  }
  const strict = parseUnit(text, { isName, leftToRight: true });
  return strict.some(({ power }, i) => power !== terms[i].power) ? [terms, strict] : [terms];
}

function totalDoubt(parts: Reading[]): number {
  return parts.reduce((sum, { doubt }) => sum + doubt, 0);
}

/** The least doubtful ways to take one reading from each list. */
function combinations(choices: Reading[][]): Reading[][] {
  return choices.reduce<Reading[][]>(
    (partial, options) =>
      partial.flatMap((chosen) => options.map((next) => [...chosen, next]))
        .sort((a, b) => totalDoubt(a) - totalDoubt(b)).slice(0, MAX_READINGS),
    [[]],
  );
}

function readTerms(terms: Term[], catalogue: Catalogue, heedCase: boolean): Reading[] {
  const choices = terms.map(({ text, isNumber }) =>
    isNumber
      ? [{ measure: scalar(Rational.fromDecimal(text)), spelled: text, doubt: 0, notes: [] }]
      : readName(text, catalogue, heedCase)
  );
  return combinations(choices).map((parts) => ({
    measure: product(parts.map(({ measure }, i) => [measure, terms[i].power])),
    spelled: writeTerms(parts.map(({ spelled }, i) => ({ text: spelled, power: terms[i].power }))),
    doubt: totalDoubt(parts),
    notes: parts.flatMap(({ notes }) => notes),
    ambiguity: parts.find(({ ambiguity }) => ambiguity)?.ambiguity,
  }));
}

function readSide(text: string, ways: Term[][], catalogue: Catalogue, heedCase: boolean): Side {
  const idioms = WEIGHT_IDIOMS.map((idiom) => catalogue.measureOf(idiom));
  const gravity = catalogue.measureOf("gravity");
  const readings = ways.flatMap((terms, way) => {
    const grouping = way === 0
      ? `In "${text}", all that follows the "/" divides; brackets would settle it`
      : `"${text}" is read from left to right; brackets would settle it`;
    return readTerms(terms, catalogue, heedCase).map((reading) => ({
      ...reading,
      doubt: reading.doubt + way,
      notes: ways.length > 1 ? [...reading.notes, grouping] : reading.notes,
    }));
  });
  const weights = readings
    .filter(({ measure }) => idioms.some((idiom) => sameMeasure(idiom, measure)))
    .map((reading) => ({
      ...reading,
      measure: product([[reading.measure, 1], [gravity, 1]]),
      spelled: `${reading.spelled}*standard_gravity`,
      doubt: reading.doubt + 1,
      notes: [...reading.notes, `The mass in "${text}" is read as its weight, a force`],
    }));
  return {
    text,
    isOneName: ways[0].length === 1 && ways[0][0].power === 1,
    readings: [...readings, ...weights].sort((a, b) => a.doubt - b.doubt),
  };
}

function namesIn(terms: Term[]): string[] {
  return terms.flatMap((term) => term.isNumber ? [] : [term.text]);
}

/** Reads a unit that stands alone. */
export function readUnit(text: string): Side {
  const catalogue = theCatalogue();
  const ways = groupings(text, catalogue);
  return readSide(text.trim(), ways, catalogue, !ignoresCase(namesIn(ways[0]), catalogue));
}

/** Reads both units of a conversion, which together show whether letter case was heeded. */
export function readSides(from: string, to: string): [Side, Side] {
  const catalogue = theCatalogue();
  const [fromWays, toWays] = [groupings(from, catalogue), groupings(to, catalogue)];
  const heedCase = !ignoresCase(namesIn([...fromWays[0], ...toWays[0]]), catalogue);
  return [
    readSide(from.trim(), fromWays, catalogue, heedCase),
    readSide(to.trim(), toWays, catalogue, heedCase),
  ];
}
