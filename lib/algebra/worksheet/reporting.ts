/** Says how a worksheet was read: its units spelled out, its constants, and its steps. */
import { Rational } from "../../numbers/rational.ts";
import { rationalToDecimal } from "../../numerics/decimal.ts";
import { coherentUnit } from "../../units/coherent.ts";
import type { Context } from "../context.ts";
import { num, quantity, sym, type Tree, type Typed } from "../expression/tree.ts";
import { rewriteVerbatim } from "../expression/walk.ts";
import { decimalText } from "../operations/answer.ts";
import { toPlain, toText } from "../print/text.ts";
import type { KnownUnits } from "./known_units.ts";
import { CONSTANT_MARK, scaled } from "./measured.ts";
import type { Sheet } from "./sheet.ts";

/** A longer value, such as a list of data, is not repeated among the named ones. */
const LONGEST_NAMED = 200;
const SHOWN_DIGITS = 15;

/** A tree as it is shown, with each unit as `name` gives it. */
export function presentable(e: Typed, name: (unit: string) => string = (unit) => unit): Typed {
  return rewriteVerbatim<"typed">(e, (part) => {
    if (part.kind === "quantity") return quantity(part.args[0], name(part.unit));
    return part.kind === "symbol" && part.name.startsWith(CONSTANT_MARK)
      ? sym(part.name.slice(1))
      : undefined;
  });
}

export function readAs(
  { definitions, typed, given }: Sheet,
  known: KnownUnits,
  target?: string,
): string {
  const spelled = (e: Typed): string =>
    toText(presentable(e, (unit) => known.unit(unit).spelled)).replaceAll("**", "^");
  return [
    ...[...given].map(([name, value]) => `${name} = ${spelled(value)}`),
    ...definitions.map(({ name, parameters, body }) =>
      `${name}${parameters ? `(${parameters.map(toPlain).join(", ")})` : ""} = ${spelled(body)}`
    ),
    spelled(typed) + (target ? ` to ${target}` : ""),
  ].join("; ");
}

function inSI(factor: Rational, piPower: number, unit: string): string {
  const digits = piPower === 0
    ? rationalToDecimal(factor, SHOWN_DIGITS)
    : decimalText(scaled(num(factor), Rational.ONE, piPower));
  return unit === "1" || unit === "" ? digits : `${digits} ${unit}`;
}

/** The value of each constant, with a note on those that are measured or might be a variable. */
export function constantsOf(context: Context, known: KnownUnits): Record<string, string> {
  const entries = [...known.constants.values()].map(
    ({ symbol, title, unit, factor, piPower, knownDigits }) => {
      const reading = `Read ${symbol} as ${title}`;
      const isSaid = known.choices.notes().some((note) => note.startsWith(reading));
      if (/^([cRGh]|sigma)$/.test(symbol) && !isSaid) context.note`${reading}`;
      if (knownDigits) {
        context
          .note`${symbol} is a measured value, known to about ${knownDigits} digits (CODATA 2022)`;
      }
      return [symbol, inSI(factor, piPower, unit.replace("coulomb", "C").replace("farad", "F"))];
    },
  );
  return Object.fromEntries(entries);
}

export function stepThroughUnits(context: Context, known: KnownUnits): void {
  for (const [text, { measure, rest, spelled }] of known.units) {
    const { factor, piPower, dimension, offset } = measure;
    if (rest || (factor.isOne && piPower === 0 && !offset?.sign)) continue;
    const size = inSI(factor, piPower, coherentUnit(dimension, spelled));
    if (offset?.sign) {
      context.step`x ${text} = (x + ${rationalToDecimal(offset, SHOWN_DIGITS)}) * ${size}`;
    } else context.step`1 ${text} = ${size}`;
  }
}

export function namedText(value: Tree): string {
  const text = toText(value);
  return text.length > LONGEST_NAMED && value.kind === "list" && !value.names
    ? `a list of ${value.args.length}`
    : text;
}
