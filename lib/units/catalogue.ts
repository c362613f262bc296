import { PI } from "../numbers/pi.ts";
import { Rational } from "../numbers/rational.ts";
import { nearest } from "../text/nearest.ts";
import {
  DEFINITIONS,
  DROPPED,
  PREFIX_SETS,
  type Region,
  REGION_WORDS,
  REGIONAL,
  UNCHANGED_IN,
} from "./definitions.ts";
import { loadMathjsTable, type MathjsTable, type Prefixes } from "./mathjs_table.ts";
import { type Measure, product, sameMeasure, scalar } from "./measure.ts";
import { parseUnit } from "./parse.ts";
import { HOMONYMS, NOTES } from "./usage.ts";

/** A unit. Spellings of one unit share one object. */
export interface Unit {
  /** What a note calls it. */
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

/** Prefixes that are offered in suggestions, and the only ones that a tonne or a parsec takes. */
const LARGE_PREFIXES = ["k", "M", "G"];
const EVERYDAY_PREFIXES = /^(kilo|mega|giga|tera|centi|milli|micro|nano|[kmgt][ie]bi|[kMGcmun])$/;

/** Every name of a unit: mathjs's, corrected and extended by `definitions.ts`. */
export class Catalogue {
  readonly #plain = new Map<string, Unit>();
  /** Names with a prefix or a region. A plain name hides them: `pt` is no picotonne. */
  readonly #derived = new Map<string, Unit>();
  readonly #suggestible = new Set<string>();
  readonly #byLowerCase: Map<string, Meaning[]>;

  constructor({ units, prefixSets }: MathjsTable) {
    const short = [...prefixSets.get("SHORT")!];
    const sets = new Map(prefixSets)
      .set("LARGE", new Map(short.filter(([prefix]) => LARGE_PREFIXES.includes(prefix))));
    const prefixesOf = new Map(units.map(({ name, prefixes }) => [name, prefixes]));
    for (const [setNames, names] of Object.entries(PREFIX_SETS)) {
      const prefixes = new Map(setNames.split(" ").flatMap((set) => [...sets.get(set)!]));
      for (const name of names.split(" ")) prefixesOf.set(name, prefixes);
    }

    for (const { name, measure } of units) this.#add(name, { name, measure }, prefixesOf.get(name));
    for (const [row, definition] of Object.entries(DEFINITIONS)) {
      const names = row.split(" ");
      const unit = this.#exactly(definition) ??
        { name: names[0], measure: this.measureOf(definition) };
      for (const name of names) this.#add(name, unit, prefixesOf.get(name));
    }
    this.#addRegions();
    for (const [name, note] of Object.entries(NOTES)) this.#exactly(name)!.note = note;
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
    const measures = close.map((candidate) => this.#exactly(candidate)!.measure);
    return close.filter((_, i) => measures.findIndex((m) => sameMeasure(m, measures[i])) === i)
      .slice(0, 3);
  }

  /** The measure of a definition, which spells every name exactly and may use `pi`. */
  measureOf(definition: string): Measure {
    const terms = parseUnit(definition, { isName: () => false });
    return product(terms.map(({ text, isNumber, power }) => {
      if (isNumber || text === "pi") {
        return [scalar(isNumber ? Rational.fromDecimal(text) : PI), power];
      }
      return [this.#exactly(text)!.measure, power];
    }));
  }

  #exactly(name: string): Unit | undefined {
    return this.#plain.get(name) ?? this.#derived.get(name);
  }

  #add(name: string, unit: Unit, prefixes: Prefixes = new Map()): void {
    this.#plain.set(name, unit);
    if (/^\w/.test(name)) this.#suggestible.add(name);
    for (const [prefix, size] of prefixes) {
      const measure = { ...unit.measure, factor: unit.measure.factor.mul(size) };
      this.#derived.set(prefix + name, { name: prefix + name, measure });
      if (EVERYDAY_PREFIXES.test(prefix)) this.#suggestible.add(prefix + name);
    }
  }

  #addRegions(): void {
    const addVersion = (name: string, region: Region, measure: Measure) => {
      const version = { name: `${region} ${name}`, measure };
      const unit = this.#plain.get(name);
      for (const [spelling] of [...this.#plain].filter(([, other]) => other === unit)) {
        for (const word of REGION_WORDS[region]) {
          this.#derived.set(word + spelling, version).set(spelling + word, version);
        }
      }
    };
    for (const [name, versions] of Object.entries(REGIONAL)) {
      const unit = this.#plain.get(name)!;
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
        addVersion(name, region as Region, this.#plain.get(name)!.measure);
      }
    }
  }

  #meanings(): Meaning[] {
    const visible = [...this.#derived].filter(([name]) => !this.#plain.has(name));
    return [...this.#plain, ...visible].flatMap(([spelling, unit]) => {
      const senses = HOMONYMS.find(([name]) => name === spelling)?.slice(1);
      const units = senses?.map((name) =>
        this.#exactly(name) ?? { name, measure: this.measureOf(name) }
      );
      const isEveryday = this.#plain.has(spelling) || this.#suggestible.has(spelling);
      return (units ?? [unit]).map((unit) => ({ spelling, unit, isEveryday }));
    });
  }
}

let loading: Promise<Catalogue> | undefined;

/** The catalogue. The first call imports mathjs. */
export function loadCatalogue(): Promise<Catalogue> {
  return loading ??= loadMathjsTable(DROPPED).then((table) => new Catalogue(table));
}
