/** Claims units and constants from the tokenizer. */
import { Rational } from "../../numbers/rational.ts";
import { GREEK, GREEK_NAMES } from "../../text/greek.ts";
import { physicalConstant } from "../../units/constants.ts";
import { num, ONE, quantity, sym } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { depthChange } from "../syntax/cursor.ts";
import { type Claimed, syntaxError, type Token } from "../syntax/tokens.ts";
import { constantNamed, functionNamed, isProse } from "../syntax/vocabulary.ts";
import type { Doubt } from "./doubts.ts";
import { type KnownUnits, readingsOf } from "./known_units.ts";
import type { Lines } from "./lines.ts";
import {
  fractionDoubt,
  oddsAgainstConstant,
  oddsAgainstValue,
  type Place,
  RIVALS,
  STRICTLY_EVEN,
  SURELY_VALUE,
  unitOrValue,
} from "./rivals.ts";
import {
  afterSpaces,
  type Factor,
  factorsAt,
  FEET_OR_INCHES,
  hasOtherPower,
  IDENTIFIER,
  isUnitName,
  laterParts,
  matchAt,
} from "./unit_phrase.ts";

const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;
const NEGATIVE = new RegExp(String.raw`[-−–] *${DECIMAL}`, "y");
const FRACTION = /\d+\/[1-9]\d*(?![.\d])/y;
const SCIENTIFIC =
  /\d+\.?\d* *[x×*·] *10 *(?:\^|\*\*) *(?:[-−]?\d{1,4}|[({] *[-−]?\d{1,4} *[)}])(?![.\d^])/y;
const GROUPED = /[1-9]\d{0,2},\d{3}(?![\d,.])/y;
const PLAIN_DEFINITION = new RegExp(String.raw`= *[-−+]?${DECIMAL}(?: *[x×*] *10\^-?\d+)? *$`);
/** Longer than any number that starts a definition. */
const LOOK_BACK = 60;

/** The names that have a value in one text. */
export interface Scope extends Pick<Lines, "defined" | "variables"> {
  /** Tells its doubts from those of other texts. */
  label: string;
}

function endsOperand({ kind, text }: Token): boolean {
  if (kind === "name") return !functionNamed(text) && !isProse(text) && text !== "mod";
  return kind === "mark" ? /^[)\]}!%]$/.test(text) : kind !== "keyword";
}

/** Whether a comma here may part the entries of a list or the arguments of a call. */
function isInList(before: readonly Token[]): boolean {
  let depth = 0;
  const open = before.findLastIndex((token) => (depth += depthChange(token)) > 0);
  return open >= 0 && (before[open].text === "[" || before[open - 1]?.kind === "name");
}

export class Claims {
  constructor(private readonly known: KnownUnits, private readonly scope: Scope) {}

  readonly claim = (text: string, at: number, before: readonly Token[]): Claimed | undefined => {
    if (/[ +*/^()[\],;=]/.test(text[at])) return undefined;
    const last = before.at(-1);
    const startsLine = last && text.lastIndexOf("\n", at) >= last.position;
    const previous = startsLine ? undefined : last;
    if (previous?.text === "." || previous?.text === "_") return undefined;
    const follows = previous && endsOperand(previous) ? previous : undefined;
    if (/[-−–]/.test(text[at])) return follows ? undefined : this.#coldTemperature(text, at);
    if (/[\d.]/.test(text[at])) return this.#number(text, at, before, previous);
    const word = matchAt(IDENTIFIER, text, at);
    if (word && matchAt(/ *:?=(?!=)|\.\w+\(| range\(/y, text, at + word.length)) return undefined;
    if (word === "to" && !this.known.isEmpty) {
      const advice = "a unit is asked for only at the end of a line; to round, set digits";
      throw syntaxError('Unexpected word "to"', at + 1, advice);
    }
    const isAfterNumber = follows && follows.kind !== "name" && follows.kind !== "unit" &&
      (follows.tree?.kind ?? "mul") !== "symbol" && follows.tree?.kind !== "quantity";
    const claimed = isAfterNumber ? this.#afterNumber(text, at) : undefined;
    const found = claimed ?? this.#alone(text, at, before, follows);
    const mayBeUnit = isAfterNumber && word && word.length > 1 && !this.#hasValue(word) &&
      text[at + word.length] !== "(" && !constantNamed(word) && !GREEK.has(word);
    if (!found && mayBeUnit) this.known.strangers.add(word);
    return found;
  };

  #hasValue(name: string, at = Infinity): boolean {
    return this.scope.variables.has(name) || (this.scope.defined.get(name) ?? Infinity) < at;
  }

  #takesFirst(at: number, doubt: Doubt): boolean {
    return this.known.choices.choose(`${this.scope.label} ${at}`, doubt) === 0;
  }

  /** Whether a factor is a unit, where one of its names has another meaning. */
  #admits(text: string, factors: Factor[], index: number): boolean {
    const factor = factors[index];
    const [first, last] = [factors[0], factors[factors.length - 1]];
    const isSure = (name: string): boolean => !this.#hasValue(name) && !(name in RIVALS);
    const name = factor.names.find((own) => this.#hasValue(own, factor.start)) ??
      factor.names.find((own) => own in RIVALS);
    if (name === undefined) return true;
    const next = factors.at(index + 1);
    const following = matchAt(/(?: *\* *| +)\p{L}[\p{L}\d_]*/uy, text, factor.end)?.replace(
      /^[ *]+/,
      "",
    );
    const place: Place = {
      name,
      phrase: text.slice(first.start, factor.end),
      link: index > 0 ? factor : undefined,
      isPlainDefinition: matchAt(/ *(?:[;,\n]|$)/y, text, last.end) !== undefined &&
        PLAIN_DEFINITION.test(text.slice(Math.max(0, first.start - LOOK_BACK), first.start)),
      hasSureSequel: factor.names.some(isSure) ||
        (!!next && !next.isSpaced &&
          next.names.some((own) => isSure(own) || (own === "s" && next.joiner === "/"))),
      isInFormula: !!following && (this.#hasValue(following) || !!physicalConstant(following)),
    };
    if (!this.#hasValue(name, factor.start)) {
      return this.#takesFirst(
        factor.start,
        unitOrValue(name, oddsAgainstConstant(place), RIVALS[name]),
      );
    }
    const odds = oddsAgainstValue(place, this.scope.variables.has(name));
    const lead = /[^\s(=]* ?$/.exec(
      text.slice(Math.max(0, factor.start - LOOK_BACK), factor.start),
    );
    const product = `${lead?.[0].replace(/[ */]+$/, "")} ${
      factor.joiner === "/" ? "/" : "*"
    } ${name}`;
    const value = { meaning: `the value named ${name}`, spelling: product };
    return this.#takesFirst(factor.start, unitOrValue(name, odds, value));
  }

  /** The factors from `at` on that are taken for a unit. The first `sure` are not questioned. */
  #factors(text: string, at: number, sure = 0): Factor[] {
    const factors = factorsAt(text, at);
    const end = factors.findIndex((_, i) => i >= sure && !this.#admits(text, factors, i));
    return end < 0 ? factors : factors.slice(0, end);
  }

  /** Where the unit ends that stands at `at`, directly after a number. */
  #unitEnd(text: string, at: number): number | undefined {
    const mark = matchAt(FEET_OR_INCHES, text, at) ??
      (this.#hasValue("c") ? undefined : matchAt(/c(?![\p{L}\d_₀-₉]| *[*^]{1,2}\d|²)/uy, text, at));
    return mark ? at + mark.length : this.#factors(text, at).at(-1)?.end;
  }

  #afterNumber(text: string, at: number): Claimed | undefined {
    const end = this.#unitEnd(text, at);
    if (end === undefined) return undefined;
    const first = text.slice(at, end);
    if (hasOtherPower(text, end)) {
      return { length: end - at, tree: quantity(ONE, this.known.add(first)) };
    }
    const unit = this.known.add(first);
    const later = laterParts(text, end);
    return {
      length: (later.at(-1)?.end ?? end) - at,
      unit: later.length > 0 ? this.known.addMixed(first, later) : unit,
    };
  }

  /** The parser would cancel the signs of `20 °C - -5 °C`, but the second is the number's own. */
  #coldTemperature(text: string, at: number): Claimed | undefined {
    const written = matchAt(NEGATIVE, text, at);
    if (!written) return undefined;
    const start = afterSpaces(text, at + written.length);
    const end = this.#unitEnd(text, start);
    if (!end || !readingsOf(text.slice(start, end)).some(({ measure }) => measure.offset?.sign)) {
      return;
    }
    const digits = written.slice(1).trim();
    return {
      length: written.length,
      tree: verbatim.neg(num(Rational.fromDecimal(digits), digits)),
    };
  }

  /** What is one number before a unit, though not elsewhere: `3×10^8 m/s`, `1,500 m` and `1/2 cup`. */
  #number(
    text: string,
    at: number,
    before: readonly Token[],
    previous?: Token,
  ): Claimed | undefined {
    if (previous?.text === "^" || previous?.kind === "number") return undefined;
    const written = matchAt(SCIENTIFIC, text, at) ?? matchAt(FRACTION, text, at) ??
      matchAt(GROUPED, text, at);
    if (!written || (written.includes(",") && isInList(before))) return undefined;
    const start = afterSpaces(text, at + written.length);
    const end = this.#unitEnd(text, start);
    if (end === undefined) return undefined;
    const { length } = written;
    if (written.includes("/")) {
      const doubt = fractionDoubt(written, text.slice(start, end));
      const [top, bottom] = written.split("/").map((digits) => num(BigInt(digits)));
      return this.#takesFirst(at, doubt) ? { length, tree: verbatim.div(top, bottom) } : undefined;
    }
    if (written.includes(",") || previous?.text === "/") {
      this.known.notes.add(`Read ${written} as one number`);
    }
    const decimal = written.replace(/[x×*·] *10/, "e").replace("−", "-").replace(/[^-\d.e]/g, "");
    return { length, tree: num(Rational.fromDecimal(decimal), decimal) };
  }

  #constant(name: string, length = name.length): Claimed | undefined {
    const constant = physicalConstant(name);
    if (!constant) return undefined;
    this.known.constants.set(name, constant);
    return { length, tree: sym(name) };
  }

  /** Whether a name with no number before it is a unit. */
  #isLoneUnit(text: string, at: number, name: string, before: readonly Token[]): boolean {
    const [operand, sign] = [before.at(-2), before.at(-1)];
    const isDivisor = sign?.text === "/" && operand?.kind === "number";
    if (name in RIVALS) {
      const odds = name === "g" || (name === "h" && isDivisor) ? STRICTLY_EVEN : SURELY_VALUE;
      return this.#takesFirst(at, unitOrValue(name, odds, RIVALS[name]));
    }
    if (physicalConstant(name)) return false;
    // With m and g defined, mg is their product.
    if ([...name].every((letter) => this.#hasValue(letter) || letter === "c")) return false;
    if (/^[A-Za-z][234]?$/.test(name)) {
      const isAfterUnit = sign?.text === "/"
        ? operand?.tree?.kind === "quantity"
        : operand?.kind === "unit" && hasOtherPower(text, at + name.length);
      if (isAfterUnit || (isDivisor && /^[smKL]/.test(name)) || text.startsWith("m/s", at)) {
        return true;
      }
      const missing = { meaning: "a variable", spelling: "its value in values" };
      return this.#takesFirst(at, unitOrValue(name, SURELY_VALUE, missing));
    }
    return isUnitName(name.replace(/[234]$/, ""), true) || !/^\w+$/.test(name) ||
      !text.startsWith(name, at);
  }

  /** A constant, or a unit with no number directly before it, as in `x km` and `mile to km`. */
  #alone(text: string, at: number, before: readonly Token[], follows?: Token): Claimed | undefined {
    const written = matchAt(/\\?\p{L}(?:[\p{L}\d₀-₉]|_\{\w+\}|_)*/uy, text, at) ?? "";
    const word = written.replace(/[\\{}]/g, "").replace(/^var(?=epsilon)/, "");
    if (this.#hasValue(word) || this.#hasValue(GREEK_NAMES.get(word) ?? "")) return undefined;
    const [first] = factorsAt(text, at);
    if (!first || !this.#isLoneUnit(text, at, first.names[0], before)) {
      return this.#constant(word === "g" ? "g0" : word, written.length);
    }
    // After a sign of division, the rest of `kg*m` is no part of the divisor.
    const sign = before.at(-1)?.text;
    const { end } = sign === "/" ? first : this.#factors(text, at, 1).at(-1) ?? first;
    const unit = this.known.add(text.slice(at, end));
    if (follows?.kind === "name" && !hasOtherPower(text, end)) return { length: end - at, unit };
    if (!this.known.unit(unit).measure.offset?.sign || !sign) {
      return { length: end - at, tree: quantity(ONE, unit) };
    }
    if (sign === "/") {
      return { length: end - at, tree: quantity(ONE, this.known.add(`delta ${unit}`)) };
    }
    throw syntaxError(`${unit} needs a number directly before it`, at + 1, `write 20 ${unit}`);
  }
}
