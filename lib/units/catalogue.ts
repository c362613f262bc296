import { Rational } from "../numbers/rational.ts";
import { nearest } from "../text/nearest.ts";
import { BASE_UNITS, DEFINITIONS, SCALE_ZEROS } from "./definitions.ts";
import { baseMeasure, type Measure, product, sameMeasure, scalar } from "./measure.ts";
import { parseUnit } from "./parse.ts";
import { prefixesByName } from "./prefixes.ts";
import { type Region, REGION_WORDS, REGIONAL, UNCHANGED_IN } from "./regions.ts";
import { HOMONYMS, NOTES, SYMBOL_NOTES } from "./usage.ts";

/** A unit. Spellings of one unit share one object. */
export interface Unit {
  /** Its name in full, with `_` between words. */
  name: string;
  measure: Measure;
  note?: string;
}

/** One meaning of one spelling. */
export interface Meaning {
  spelling: string;
  unit: Unit;
  /** False for a name, such as `fT` for the femtotesla, that few would write. */
  isEveryday: boolean;
}

/** Prefixes that are offered in suggestions. */
const EVERYDAY_PREFIXES =
  /^(kilo|mega|giga|tera|centi|milli|micro|nano|[kmgt][ie]bi|[kMGcmun]|mc)$/;

/** Every name of a unit, with its prefixes and regions. */
export class Catalogue {
  readonly #plain = new Map<string, Unit>();
  /** Names with a prefix or a region. A plain name hides them: `pt` is no picotonne. */
  readonly #derived = new Map<string, Unit>();
  readonly #prefixes = prefixesByName();
  readonly #suggestible = new Set<string>();
  readonly #byLowerCase: Map<string, Meaning[]>;

  constructor() {
    BASE_UNITS.forEach((row, base) => this.#addRow(row, baseMeasure(base)));
    for (const [row, definition] of Object.entries(DEFINITIONS)) {
      this.#addRow(row, this.find(definition) ?? this.measureOf(definition));
    }
    this.#addRegions();
    for (const [name, note] of Object.entries(NOTES)) this.unit(name).note = note;
    for (const [name, note] of Object.entries(SYMBOL_NOTES)) {
      this.#plain.set(name, { ...this.unit(name), note });
    }
    this.#byLowerCase = Map.groupBy(this.#meanings(), ({ spelling }) => spelling.toLowerCase());
  }

  /** Every meaning of a name in any letter case, or else of its singular, and the form that matched. */
  lookUp(name: string): { typed: string; meanings: Meaning[] } | undefined {
    const forms = /..s$/i.test(name) ? [name, name.slice(0, -1)] : [name];
    const typed = forms.find((form) => this.#byLowerCase.has(form.toLowerCase()));
    return typed ? { typed, meanings: this.#byLowerCase.get(typed.toLowerCase())! } : undefined;
  }

  /** The names nearest to one that is unknown, each for a different unit. */
  suggest(name: string): string[] {
    const close = nearest(name.replace(/(?<=...)s$/i, ""), this.#suggestible, 12);
    const measures = close.map((candidate) => this.unit(candidate).measure);
    return close.filter((_, i) => measures.findIndex((m) => sameMeasure(m, measures[i])) === i)
      .slice(0, 3);
  }

  /** The measure of a definition, which spells every name exactly and may use `pi`. */
  measureOf(definition: string): Measure {
    const terms = parseUnit(definition, { isName: () => false });
    return product(terms.map(({ text, isNumber, power }) => {
      if (isNumber) return [scalar(Rational.fromDecimal(text)), power];
      return [text === "pi" ? scalar(Rational.ONE, 1) : this.unit(text).measure, power];
    }));
  }

  /** The unit with exactly this spelling, if there is one. */
  find(spelling: string): Unit | undefined {
    return this.#plain.get(spelling) ?? this.#derived.get(spelling);
  }

  /** A unit that the table is known to have. */
  unit(spelling: string): Unit {
    const unit = this.find(spelling);
    if (!unit) throw new Error(`The table of units has no "${spelling}"`);
    return unit;
  }

  /** Names a new unit of the given measure, or gives more names to one that exists. */
  #addRow(row: string, size: Unit | Measure): void {
    const names = row.split(" ");
    const zero = SCALE_ZEROS[names[0]];
    const unit = "name" in size ? size : {
      name: names[0],
      measure: zero ? { ...size, offset: Rational.fromDecimal(zero) } : size,
    };
    for (const name of names) this.#add(name.replaceAll("_", ""), unit);
  }

  #add(spelling: string, unit: Unit): void {
    this.#plain.set(spelling, unit);
    if (/^\w/.test(spelling)) this.#suggestible.add(spelling);
    for (const { written, name, size } of this.#prefixes.get(spelling) ?? []) {
      const measure = { ...unit.measure, factor: unit.measure.factor.mul(size) };
      this.#derived.set(written + spelling, { name: name + unit.name, measure });
      if (EVERYDAY_PREFIXES.test(written)) this.#suggestible.add(written + spelling);
    }
  }

  #addRegions(): void {
    const addVersion = (name: string, region: Region, measure: Measure) => {
      const version = { name: `${region}_${this.unit(name).name}`, measure };
      const unit = this.#plain.get(name);
      for (const [spelling] of [...this.#plain].filter(([, other]) => other === unit)) {
        for (const word of REGION_WORDS[region]) {
          this.#derived.set(word + spelling, version).set(spelling + word, version);
        }
      }
    };
    for (const [name, versions] of Object.entries(REGIONAL)) {
      const unit = this.unit(name);
      addVersion(name, "us", unit.measure);
      for (const [region, definition] of Object.entries(versions)) {
        addVersion(name, region as Region, this.measureOf(definition));
      }
      const words = name.replace("fluid", "fluid ");
      const others = Object.keys(versions).map((region) => `"${region} ${words}"`).join(" or ");
      unit.note = `The US ${words} is used; otherwise write ${others}`;
    }
    for (const [region, names] of Object.entries(UNCHANGED_IN)) {
      for (const name of names.split(" ")) {
        addVersion(name, region as Region, this.unit(name).measure);
      }
    }
  }

  #meanings(): Meaning[] {
    const visible = [...this.#derived].filter(([name]) => !this.#plain.has(name));
    return [...this.#plain, ...visible].flatMap(([spelling, unit]) => {
      const senses = HOMONYMS.find(([name]) => name === spelling)?.slice(1);
      const units = senses?.map((name) =>
        this.find(name) ?? { name, measure: this.measureOf(name) }
      );
      const isEveryday = this.#plain.has(spelling) || this.#suggestible.has(spelling);
      return (units ?? [unit]).map((unit) => ({ spelling, unit, isEveryday }));
    });
  }
}

let built: Catalogue | undefined;

/** The catalogue, which is built when it is first wanted. */
export function theCatalogue(): Catalogue {
  return built ??= new Catalogue();
}
