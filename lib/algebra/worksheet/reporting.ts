/** Says how a worksheet was read: its units spelled out, its constants, and its steps. */
import { Rational } from "../../numbers/rational.ts";
import { rationalToDecimal } from "../../numerics/decimal.ts";
import { coherentUnit } from "../../units/coherent.ts";
import type { Context } from "../context.ts";
import { isExp, same } from "../expression/inspect.ts";
import { E, MINUS_ONE, num, quantity, type Tree, TWO, type Typed } from "../expression/tree.ts";
import { rewriteVerbatim } from "../expression/walk.ts";
import { decimalText } from "../operations/answer.ts";
import { toPlain, toText } from "../print/text.ts";
import type { QuantityDetails } from "../result.ts";
import type { KnownUnits } from "./known_units.ts";
import { scaled } from "./measured.ts";
import type { Sheet } from "./sheet.ts";
import type { Pending } from "./showing.ts";

/** A longer value, such as a list of data, is not repeated among the named ones. */
const LONGEST_NAMED = 200;
const SHOWN_DIGITS = 15;
/** What showing one named value may cost, so that it leaves the answer most of the budget. */
const NAMED_ALLOWANCE = 2_000_000;

export function readAs(
  { definitions, typed, given }: Sheet,
  known: KnownUnits,
  target?: string,
): string {
  const spelled = (e: Typed): string =>
    toText(
      rewriteVerbatim(e, (part) =>
        part.kind === "quantity"
          ? quantity(part.args[0], known.unit(part.unit).spelled)
          : undefined),
    ).replaceAll("**", "^");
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
  const entries = [...known.constants].map(
    ([symbol, { title, unit, factor, piPower, knownDigits }]) => {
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

function namedText(value: Tree): string {
  const text = toText(value);
  const isLong = text.length > LONGEST_NAMED && value.kind === "list" && !value.names;
  return isLong ? `a list of ${value.args.length}` : text;
}

/** The text of each named value. */
export function namedOf(
  context: Context,
  named: Map<string, Pending>,
  digits: number,
): Pick<QuantityDetails, "named"> {
  const entries = [...named].flatMap(([name, value]) => {
    const shown = context.tentatively(() => value(context, digits), NAMED_ALLOWANCE);
    if (shown) context.step`${name} = ${shown.value}`;
    else context.note`The value of ${name} is not shown, as it could not be worked out by itself`;
    return shown ? [[name, namedText(shown.value)]] : [];
  });
  return entries.length > 0 ? { named: Object.fromEntries(entries) } : {};
}

/** Whether `e` stands as a factor would, where it may be meant for the elementary charge. */
export function hasLoneE(e: Tree): boolean {
  const isExponential = isExp(e) && !same(e.args[1], TWO) && !same(e.args[1], MINUS_ONE);
  return same(e, E) || e.args.slice(isExponential ? 1 : 0).some(hasLoneE);
}
