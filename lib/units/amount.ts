// A number with its unit, as one text: "60 mph", "5 ft 3 in", "1½ h".

import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import { convertExactly } from "./convert.ts";
import { mixedUnits } from "./mixed.ts";

const MAX_LENGTH = 200;
const NUMBER =
  /(?:(\d+) )?(\d+) ?[/⁄] ?(\d+)|([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/iy;
/** Where a further part starts: not at the 2 of `m/s2` or the 100 of `L / 100 km`. */
const NEXT_PART = /(?<=[\p{L}.] |['"′″°]|^h|^min) ?(?<!per )(?:and )?(?=\.?\d)/u;

/** The number that starts at `at`: a decimal, a fraction or a mixed number. */
export function numberAt(
  text: string,
  at: number,
): { amount: Rational; written: string } | undefined {
  NUMBER.lastIndex = at;
  const found = NUMBER.exec(text);
  if (!found) return undefined;
  const [written, whole = "0", top, bottom, decimal] = found;
  const amount = decimal
    ? Rational.fromDecimal(decimal.replaceAll(",", ""))
    : Rational.of(BigInt(top), BigInt(bottom)).add(Rational.of(BigInt(whole)));
  return { amount, written };
}

/** Reads an amount into `unit`, exactly. A bare number is already in it; a sign covers every part. */
export function readAmount(typed: string, unit: string): { amount: Rational; notes: string[] } {
  const unreadable = (): ReckonerError =>
    new ReckonerError(
      `Cannot read "${
        typed.slice(0, 60)
      }" as an amount: write a number and a unit, such as 2.5 ${unit}`,
    );
  if (typed.length > MAX_LENGTH) throw unreadable();
  const text = typed.replace(/[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.normalize("NFKC")}`)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replace(/[−–]/g, "-")
    .replace(/\s+/g, " ").trim();
  const parts: { number: Rational; name: string }[] = [];
  for (let rest = text.replace(/^[-+] ?/, ""); rest !== "" || parts.length === 0;) {
    const found = numberAt(rest, 0);
    if (!found) throw unreadable();
    rest = rest.slice(found.written.length).trimStart();
    const next = NEXT_PART.exec(rest);
    const name = rest.slice(0, next?.index).replace(/ and ?$/, "").trim();
    if (/^[\d.,]/.test(name) || (name === "" && parts.length > 0)) throw unreadable();
    parts.push({ number: found.amount, name });
    rest = next ? rest.slice(next.index + next[0].length) : "";
  }
  const names = parts.map(({ name }) => name || unit);
  const meant = parts.length > 1 ? mixedUnits(names).map(({ name }) => name) : names;
  const sign = Rational.of(text.startsWith("-") ? -1 : 1);
  const converted = parts.map(({ number }, i) => convertExactly(number.mul(sign), meant[i], unit));
  return {
    amount: converted.reduce((sum, { amount }) => sum.add(amount), Rational.ZERO),
    notes: [...new Set(converted.flatMap(({ notes }) => notes))],
  };
}
