/** Trees of decimals in which every digit is right. */
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { refine, Uncertain } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import { ballToDecimal } from "../../numerics/decimal.ts";
import { evaluate } from "./evaluate.ts";
import { I, num, type Tree, ZERO } from "./tree.ts";
import { verbatim } from "./verbatim.ts";

/** A number node that shows as `text`. Its value is the text's, or zero if that is out of range. */
function decimalNode(text: string): Tree {
  const isInRange = !/e[-+]?\d{5}/.test(text);
  const magnitude = text.replace(/^-/, "");
  const node = num(isInRange ? Rational.fromDecimal(magnitude) : Rational.ZERO, magnitude);
  return text === magnitude ? node : verbatim.neg(node);
}

/** `re + im*I` from the text of each part. */
export function complexNode(re: string, im: string): Tree {
  if (im === "0") return re === "0" ? ZERO : decimalNode(re);
  const size = im.replace(/^-/, "");
  const turned = size === "1" ? I : verbatim.mul(decimalNode(size), I);
  const imaginary = im === size ? turned : verbatim.neg(turned);
  return re === "0" ? imaginary : verbatim.add(decimalNode(re), imaginary);
}

/** A complex ball in decimals. A part that is lost in the error of a far larger part shows as zero. */
export function toDecimalNode(z: C.Complex, digits: number): Tree | undefined {
  const [re, im] = [z.re, z.im].map((part) =>
    R.mayBeZero(part) && R.upper(part) < C.size(z) - 4 * digits - 40
      ? "0"
      : ballToDecimal(part, digits)
  );
  return re && im ? complexNode(re, im) : undefined;
}

/** A constant in decimals. Refuses when no precision within reach settles them. */
export function inDecimals(e: Tree, digits = 15): Tree {
  const shown = refine(
    128,
    4096,
    () => toDecimalNode(C.withSnapping(() => evaluate(e, new Map())), digits),
  );
  if (!shown) throw new Uncertain();
  return shown;
}
