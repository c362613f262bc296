/** A value in SI units with its dimension, and the checks that several of them are alike. */
import { ReckonerError } from "../../errors.ts";
import type { Rational } from "../../numbers/rational.ts";
import { anglePower, areAlike, PURE } from "../../units/coherent.ts";
import { describeDimension, type Dimension, quantityOf } from "../../units/measure.ts";
import { adviceOn } from "../../units/rules.ts";
import { isZero } from "../expression/inspect.ts";
import { num, PI, type Tree, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { toPlain } from "../print/text.ts";

export interface Measured {
  /** As it was written, for messages. */
  source: Typed;
  /** The same with no units, in coherent SI. */
  tree: Typed;
  dimension: Dimension;
  /** For a temperature that is surely a point on a scale, or surely a difference of two. */
  role?: "point" | "difference";
  /** Set for a list whose entries differ in dimension. */
  entries?: Measured[];
  /** Set for a record that an operation gives: the dimension of each field that has one. */
  fields?: Readonly<Record<string, Dimension>>;
}

export function isTemperature(dimension: Dimension): boolean {
  return quantityOf(dimension) === "temperature";
}

export function isPure(dimension: Dimension): boolean {
  return areAlike(dimension, PURE);
}

/** A tree as a message quotes it. */
export function quotedText(e: Tree): string {
  const text = toPlain(e);
  return text.length > 80 ? `${text.slice(0, 77)}…` : text;
}

/** Such as `3 m (length)`. */
export function described({ source, dimension }: Measured): string {
  return `${quotedText(source)} (${describeDimension(dimension)})`;
}

/** The first two that differ in dimension. A plain 0 is like any other value. */
export function unlikePair(values: readonly Measured[]): [Measured, Measured] | undefined {
  const [first, ...others] = values.filter(({ source }) => !isZero(source));
  const other = others.find(({ dimension }) => !areAlike(dimension, first.dimension));
  return other && [first, other];
}

/** The dimension that all the values have. `verb` says what cannot be done otherwise. */
export function commonDimension(verb: string, values: readonly Measured[]): Dimension {
  const pair = unlikePair(values);
  if (pair) {
    throw new ReckonerError(
      `Cannot ${verb} ${pair.map(described).join(" and ")}: the dimensions differ` +
        adviceOn(pair[0].dimension, pair[1].dimension),
    );
  }
  const dimensions = values.filter(({ source }) => !isZero(source)).map(({ dimension }) =>
    dimension
  );
  return dimensions.find(anglePower) ?? dimensions[0] ?? PURE;
}

/** Refuses a list of unlike quantities, which can be shown but not worked with. */
export function uniform(value: Measured): Measured {
  if (value.entries) commonDimension("work with a list of", value.entries.map(uniform));
  if (value.fields) {
    throw new ReckonerError("Choose one field of the result, as in linreg(…).slope");
  }
  return value;
}

/** `factor` · π^`piPower` times a tree, with nothing written for a factor of 1. */
export function scaled(e: Typed, factor: Rational, piPower = 0): Typed {
  const factors = [
    ...factor.isOne ? [] : [num(factor)],
    ...piPower === 0 ? [] : [piPower === 1 ? PI : verbatim.pow(PI, num(piPower))],
  ];
  return factors.length > 0 ? verbatim.mul(e, ...factors) : e;
}
