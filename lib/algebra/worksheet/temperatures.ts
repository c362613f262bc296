/** Keeps a temperature on a scale apart from a difference of two. */
import { ReckonerError } from "../../errors.ts";
import { coherentUnit, combined, KELVIN, PURE } from "../../units/coherent.ts";
import { same } from "../expression/inspect.ts";
import { MINUS_ONE, ONE, quantity, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { mapVerbatim, some } from "../expression/walk.ts";
import type { KnownUnit, KnownUnits } from "./known_units.ts";
import { type Measured, quotedText } from "./measured.ts";

type Role = Measured["role"];

const TEMPERATURE = KELVIN.indexOf(1);

export function sumOfTemperatures(): ReckonerError {
  return new ReckonerError(
    "Two temperatures cannot be added: write a rise in K, deltaC or deltaF, as in 20 degC + 5 K, " +
      "and an average as mean(…)",
  );
}

export function isSubtracted(term: Typed): boolean {
  return term.kind === "mul" && term.args.length === 2 && same(term.args[0], MINUS_ONE);
}

/** The power of the temperature in a compound unit such as `J/(kg*degC)`; 0 if it has no degree. */
function degreesIn({ spelled, measure }: KnownUnit): number {
  const isCompound = !measure.offset && /celsius|fahrenheit/.test(spelled);
  return isCompound ? measure.dimension[TEMPERATURE] : 0;
}

export function roleOfUnit(unit: KnownUnit): Role {
  if (unit.measure.offset?.sign) return "point";
  return unit.spelled.startsWith("delta") || degreesIn(unit) > 0 ? "difference" : undefined;
}

/** Whether a sum of temperatures is a point or a difference. One in kelvins may be either. */
export function roleOfSum(terms: Measured[]): Role {
  const count = (role: Role, isMinus: boolean): number =>
    terms.filter((term) => term.role === role && isSubtracted(term.source) === isMinus).length;
  const points = count("point", false) - count("point", true);
  if (points > 1 || -points > count(undefined, false)) throw sumOfTemperatures();
  if (points > 0) return "point";
  return count(undefined, false) - count(undefined, true) + points === 0 ? "difference" : undefined;
}

/**
 * Whether a factor is an amount per degree that is used with a change of temperature, as a heat
 * capacity or an expansion is. The gas constant and Boltzmann's, in any unit of kelvins, are not.
 * J/(kg·K) is the unit of both kinds, and counts where the whole product `isHeat`.
 */
function isPerDegree({ source, dimension }: Measured, known: KnownUnits, isHeat: boolean): boolean {
  const isSuchUnit = (part: Typed): boolean => {
    // The K of 12e-6/K has no number of its own.
    if (part.kind === "pow") {
      return part.args[0].kind === "quantity" && part.args[0].args[0] === ONE;
    }
    if (part.kind !== "quantity") return false;
    const unit = known.unit(part.unit);
    const { dimension: own } = unit.measure;
    const coherent = coherentUnit(own, "");
    const isOfGases = ["J/K", "J/(mol*K)", ...isHeat ? [] : ["J/(kg*K)"]].includes(coherent);
    return degreesIn(unit) < 0 || (own[TEMPERATURE] === -1 && !isOfGases);
  };
  return dimension[TEMPERATURE] === -1 && some(source, isSuchUnit);
}

/** Notes each temperature among some factors, and refuses one that is likely meant as a change. */
export function notePoints(factors: Measured[], known: KnownUnits): void {
  for (const { source } of factors.filter(({ role }) => role === "point")) {
    const whole = factors.reduce((all, own) => combined(all, own.dimension), PURE);
    const isHeat = ["J", "W"].includes(coherentUnit(whole, ""));
    const written = quotedText(source);
    if (factors.some((factor) => isPerDegree(factor, known, isHeat))) {
      throw new ReckonerError(
        `Beside an amount per degree, ${written} may be a change or a temperature: write a change ` +
          "in deltaC or deltaF, and a temperature in K",
      );
    }
    known.notes.add(
      `In a product, ${written} is counted from absolute zero; for a change of temperature, ` +
        "write K, deltaC or deltaF",
    );
  }
}

/** `-x degC` as `(-x) degC`, which is not the negative of x °C. A subtraction stays as it is. */
export function withSignsInside(e: Typed, known: KnownUnits, isLaterTerm = false): Typed {
  const inner = mapVerbatim(e, (arg, i) => withSignsInside(arg, known, e.kind === "add" && i > 0));
  const [sign, first, ...rest] = inner.args;
  const isNegated = inner.kind === "mul" && !isLaterTerm && same(sign, MINUS_ONE);
  if (!isNegated || first.kind !== "quantity" || roleOfUnit(known.unit(first.unit)) !== "point") {
    return inner;
  }
  const negative = (amount: Typed): Typed =>
    amount.kind === "list" ? mapVerbatim(amount, negative) : verbatim.neg(amount);
  const cold = quantity(negative(first.args[0]), first.unit);
  return rest.length > 0 ? verbatim.mul(cold, ...rest) : cold;
}
