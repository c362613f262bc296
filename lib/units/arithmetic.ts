/**
 * Arithmetic on quantities where nothing is in doubt, such as `20 miles / 2 h to km/h`. It takes less
 * time than a message to the algebra worker does. Whatever it does not take goes there, refusals
 * included, and the tests hold the two to the same answers.
 */
import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { withPrecision } from "../numerics/ball.ts";
import { attempt } from "../numerics/budget.ts";
import { ballToDecimal, rationalToDecimal } from "../numerics/decimal.ts";
import { Real } from "../numerics/real.ts";
import { theCatalogue } from "./catalogue.ts";
import { anglePower, areAlike, coherentUnit, combined, KELVIN, PURE } from "./coherent.ts";
import { DIGITS, isShortWhole } from "./decimal.ts";
import type { Reading } from "./meanings.ts";
import type { Dimension } from "./measure.ts";
import { readUnit } from "./readings.ts";
import { doseNotes } from "./rules.ts";

export interface Calculation {
  /** The number, to the digits asked for. */
  digits: string;
  /** Empty for a pure number. */
  unit: string;
  isExact: boolean;
  /** The input, with each quantity bracketed and its unit spelled out. */
  readAs: string;
  notes: string[];
}

interface Amount {
  value: Real;
  dimension: Dimension;
  text: string;
}

const MOST_CHARACTERS = 200;
const MOST_DIGITS = 30;
const NAME = String.raw`[A-Za-z]+(?:\^-?[1-9](?![\d.]))?`;
const UNIT = `${NAME}(?:[/*]${NAME})*`;
const WHOLE_UNIT = new RegExp(`^${UNIT}$`);
/** `1/2 cup` and `L/100 km` are left out, as is a zero, which is like any quantity. */
const NUMBER = new RegExp(
  String.raw`((?:0\.\d*[1-9]\d*|[1-9]\d*(?:\.\d+)?)(?:e-?\d\d?)?)(?:(?<!/[\d.e-]+) ?(${UNIT}))?`,
  "y",
);
const EXPONENT = /-?[1-9](?![\d.])/y;
/** Units with a letter that is also a constant, an operator or another unit, or that are a word. */
const DOUBTFUL = /(?:^|[/*])(?:[CFGMRc]|of|or|to|as|mas)\b|[/*]g\b|(?:\*|eV\/)h\b|^[gh]\*|\/.*\*/;

/** Thrown for any input that is the worker's to answer. */
const NOT_PLAIN = new ReckonerError("The input is not plain arithmetic on quantities");

const plainUnits = new Map<string, Reading | undefined>();
const MOST_REMEMBERED = 2000;

function isExactName(name: string): boolean {
  const catalogue = theCatalogue();
  return !!(catalogue.find(name) ??
    (/^[a-z]{4,}s$/.test(name) && catalogue.find(name.slice(0, -1))));
}

function findPlainUnit(text: string): Reading | undefined {
  const names = text.split(/[^A-Za-z]+/).filter(Boolean);
  if (!WHOLE_UNIT.test(text) || DOUBTFUL.test(text) || !names.every(isExactName)) return undefined;
  const [reading] = readUnit(text).readings;
  const { dimension, piPower, offset } = reading.measure;
  const isPlain = !reading.ambiguity && !offset?.sign && piPower === 0 &&
    anglePower(dimension) === 0;
  return isPlain ? reading : undefined;
}

function plainUnit(text: string): Reading {
  if (!plainUnits.has(text)) {
    if (plainUnits.size >= MOST_REMEMBERED) plainUnits.clear();
    plainUnits.set(text, findPlainUnit(text));
  }
  const reading = plainUnits.get(text);
  if (!reading) throw NOT_PLAIN;
  return reading;
}

class Calculator {
  readonly units: Reading[] = [];
  #at = 0;

  constructor(private readonly text: string) {}

  whole(): Amount {
    const amount = this.#sum();
    if (this.#next() !== undefined || this.units.length === 0) throw NOT_PLAIN;
    return amount;
  }

  #next(): string | undefined {
    while (this.text[this.#at] === " ") this.#at++;
    return this.text[this.#at];
  }

  #accept(word: string): boolean {
    const isThere = this.#next() === word[0] && this.text.startsWith(word, this.#at);
    if (isThere) this.#at += word.length;
    return isThere;
  }

  #take(pattern: RegExp): RegExpExecArray {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.text);
    if (!found) throw NOT_PLAIN;
    this.#at = pattern.lastIndex;
    return found;
  }

  #sum(): Amount {
    let { value, dimension, text } = this.#product();
    for (let sign = this.#next(); sign === "+" || sign === "-"; sign = this.#next()) {
      this.#at++;
      const term = this.#product();
      if (!areAlike(dimension, term.dimension)) throw NOT_PLAIN;
      value = sign === "+" ? value.add(term.value) : value.sub(term.value);
      text += ` ${sign} ${term.text}`;
    }
    return { value, dimension, text };
  }

  #product(): Amount {
    let { value, dimension, text } = this.#power();
    for (let sign = this.#next(); sign === "*" || sign === "/"; sign = this.#next()) {
      this.#at++;
      const factor = this.#power();
      value = sign === "*" ? value.mul(factor.value) : value.div(factor.value);
      dimension = combined(dimension, factor.dimension, sign === "*" ? 1 : -1);
      text += sign + factor.text;
    }
    return { value, dimension, text };
  }

  #power(): Amount {
    // The power of `5 m^12` is the unit's, so only a bracket takes one here.
    const isBracket = this.#next() === "(";
    const base = this.#operand();
    if (!isBracket || !this.#accept("^")) return base;
    const exponent = Number(this.#take(EXPONENT)[0]);
    return {
      value: base.value.pow(Real.of(exponent)),
      dimension: combined(PURE, base.dimension, exponent),
      text: `${base.text}^${exponent}`,
    };
  }

  #bracket(): Amount {
    const inside = this.#sum();
    if (!this.#accept(")")) throw NOT_PLAIN;
    const isBracketed = /^\([^()]*\)$/.test(inside.text);
    return isBracketed ? inside : { ...inside, text: `(${inside.text})` };
  }

  #operand(): Amount {
    if (this.#accept("(")) return this.#bracket();
    if (this.#accept("pi")) return { value: Real.PI, dimension: PURE, text: "pi" };
    if (this.#accept("sqrt(")) {
      const { value, dimension, text } = this.#bracket();
      if (!value.exact || value.exact.sign < 0) throw NOT_PLAIN;
      return {
        value: value.sqrt(),
        dimension: combined(PURE, dimension, 0.5),
        text: `sqrt${text}`,
      };
    }
    const [, digits, written] = this.#take(NUMBER);
    const number = Rational.fromDecimal(digits);
    if (!written) return { value: Real.of(number), dimension: PURE, text: digits };
    const unit = plainUnit(written);
    this.units.push(unit);
    const { factor, dimension } = unit.measure;
    return { value: Real.of(number.mul(factor)), dimension, text: `(${digits} ${unit.spelled})` };
  }
}

function written(value: Real, digits: number): Pick<Calculation, "digits" | "isExact"> {
  const { exact } = value;
  if (exact) {
    const text = isShortWhole(exact, digits) ? `${exact}` : rationalToDecimal(exact, digits);
    return { digits: text, isExact: Rational.fromDecimal(text).equals(exact) };
  }
  const text = withPrecision(4 * digits + 40, () => ballToDecimal(value.ball(), digits));
  // A value that looks round may be exactly so, which only algebra can prove.
  if (!text || digits < DIGITS || /^[^e]*000(e|$)/.test(text)) throw NOT_PLAIN;
  return { digits: text, isExact: false };
}

function calculated(expression: string, asked: string | undefined, digits: number): Calculation {
  const [formula, inline, extra] = expression.split(" to ");
  if (extra !== undefined || (inline !== undefined && asked !== undefined)) throw NOT_PLAIN;
  const calculator = new Calculator(formula);
  const { value, dimension, text } = calculator.whole();
  const unit = (inline ?? asked)?.trim();
  const target = unit === undefined ? undefined : plainUnit(unit);
  // Whether a temperature is a difference takes more than its dimension to tell.
  if (areAlike(dimension, KELVIN)) throw NOT_PLAIN;
  if (target && !areAlike(dimension, target.measure.dimension)) throw NOT_PLAIN;
  const spelled = calculator.units.map((own) => own.spelled).join(" ");
  const notes = [...calculator.units, ...target ? [target] : []].flatMap((own) => own.notes);
  return {
    ...written(target ? value.div(Real.of(target.measure.factor)) : value, digits),
    unit: unit ?? coherentUnit(dimension, spelled),
    readAs: target ? `${text} to ${target.spelled}` : text,
    notes: [...new Set([...notes, ...target ? doseNotes([spelled, target.spelled]) : []])],
  };
}

/** Undefined unless the input is plain arithmetic on quantities, and has an answer. */
export function calculate(
  expression: string,
  unit: string | undefined,
  digits: number,
): Calculation | undefined {
  const isInRange = Number.isInteger(digits) && digits >= 1 && digits <= MOST_DIGITS;
  if (expression.length > MOST_CHARACTERS || !isInRange) return undefined;
  return attempt(() => calculated(expression, unit, digits));
}
