/** Takes the units out of a tree, leaving SI numbers, and checks the dimensions on the way. */
import { ReckonerError } from "../../errors.ts";
import { Rational } from "../../numbers/rational.ts";
import { combined, PURE } from "../../units/coherent.ts";
import type { PhysicalConstant } from "../../units/constants.ts";
import { type Dimension, quantityOf } from "../../units/measure.ts";
import { type Nested, num, PI, type Quantity, type Sym, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, mapVerbatim, partsOfKind, withArgs } from "../expression/walk.ts";
import { measuredCalculus } from "./calculus.ts";
import { outcomeOf, raised } from "./function_dimensions.ts";
import { type KnownUnits, readingsOf } from "./known_units.ts";
import {
  commonDimension,
  described,
  isPure,
  isTemperature,
  type Measured,
  scaled,
  uniform,
  unlikePair,
} from "./measured.ts";
import { isSubtracted, notePoints, roleOfSum, roleOfUnit } from "./temperatures.ts";

/** The dimension of each variable of the enclosing operations. */
type Variables = ReadonlyMap<string, Dimension>;

function dimensionOfConstant({ unit }: PhysicalConstant): Dimension {
  return readingsOf(unit)[0].measure.dimension;
}

export class Measurer {
  constructor(private readonly known: KnownUnits) {}

  measure(source: Typed, variables: Variables = new Map()): Measured {
    const parts = (): Measured[] => source.args.map((arg) => uniform(this.measure(arg, variables)));
    const over = (args: Measured[], outcome: Omit<Measured, "source" | "tree">): Measured => ({
      source,
      tree: withArgs(source, args.map(({ tree }) => tree)),
      dimension: outcome.dimension,
      role: isTemperature(outcome.dimension) ? outcome.role : undefined,
      fields: outcome.fields,
    });
    switch (source.kind) {
      case "number":
      case "constant":
      case "applied":
      case "binder":
        return { source, tree: source, dimension: PURE };
      case "symbol":
        return this.#symbol(source, variables);
      case "quantity":
        return this.#quantity(source, parts()[0]);
      case "add": {
        const terms = parts();
        return over(terms, this.#sum(terms));
      }
      case "mul": {
        const factors = parts();
        return over(factors, this.#product(source, factors));
      }
      case "pow": {
        const [base, exponent] = parts();
        if (!isPure(exponent.dimension)) {
          throw new ReckonerError(`An exponent must be a pure number, not ${described(exponent)}`);
        }
        notePoints([base], this.known);
        return over([base, exponent], { dimension: raised(base, exponent.tree) });
      }
      case "call": {
        const args = parts();
        return over(args, outcomeOf(source.name, args));
      }
      case "relation": {
        const sides = parts();
        commonDimension("compare", sides);
        return over(sides, { dimension: PURE });
      }
      case "logic":
        return over(parts(), { dimension: PURE });
      case "piecewise": {
        const args = parts();
        const values = args.filter((_, i) => i % 2 === 0);
        return over(args, {
          dimension: commonDimension("choose between", values),
          role: values[0].role,
        });
      }
      case "list": {
        const entries = source.args.map((arg) => this.measure(arg, variables));
        if (unlikePair(entries) || entries.some((own) => own.entries || own.fields)) {
          return { ...over(entries, { dimension: PURE }), entries };
        }
        const role = entries.find((own) => own.role)?.role;
        return over(entries, { dimension: commonDimension("list", entries), role });
      }
      case "operation":
        return this.#operation(source, variables);
    }
  }

  #symbol(source: Sym, variables: Variables): Measured {
    const constant = this.known.constants.get(source.name);
    if (constant) {
      const tree = scaled(num(constant.factor), Rational.ONE, constant.piPower);
      return { source, tree, dimension: dimensionOfConstant(constant) };
    }

    return { source, tree: source, dimension: variables.get(source.name) ?? PURE };
  }

  #quantity(source: Quantity<"typed">, amount: Measured): Measured {
    const unit = this.known.unit(source.unit);
    const { measure, rest } = unit;
    const zero = measure.offset?.sign ? measure.offset : undefined;
    if ((zero || rest) && !isPure(amount.dimension)) {
      throw new ReckonerError(
        `${source.unit} needs a plain number before it, not ${described(amount)}`,
      );
    }
    const shift = zero ?? rest;
    const converted = (e: Typed): Typed =>
      e.kind === "list"
        ? mapVerbatim(e, converted)
        : scaled(shift ? verbatim.add(e, num(shift)) : e, measure.factor, measure.piPower);
    const dimension = combined(amount.dimension, measure.dimension);

    return { source, tree: converted(amount.tree), dimension, role: roleOfUnit(unit) };
  }

  #sum(terms: Measured[]): Pick<Measured, "dimension" | "role"> {
    const dimension = commonDimension("add or subtract", terms);
    const isFrequency = (own: Measured): boolean => quantityOf(own.dimension) === "frequency";
    const frequency = quantityOf(dimension) === "angular speed" && terms.find(isFrequency);
    if (frequency && /hertz/.test(this.known.spelled) && !contains(frequency.source, PI)) {
      throw new ReckonerError(
        `Cannot add ${described(frequency)} to an angular speed: multiply it by 1 turn`,
      );
    }
    return { dimension, role: isTemperature(dimension) ? roleOfSum(terms) : undefined };
  }

  #product(source: Typed, factors: Measured[]): Pick<Measured, "dimension" | "role"> {
    if (isSubtracted(source)) return factors[1];
    notePoints(factors, this.known);
    const dimension = factors.reduce((all, own) => combined(all, own.dimension), PURE);
    return {
      dimension,
      role: factors.some(({ role }) => role === "difference") ? "difference" : undefined,
    };
  }

  #operation(source: Nested<"typed">, variables: Variables): Measured {
    const measure = (e: Typed, own = variables): Measured => this.measure(e, own);
    if (source.name === "getattr") {
      const { tree, fields } = measure(source.args[0]);
      return {
        source,
        tree: withArgs(source, [tree]),
        dimension: fields?.[source.options.word] ?? PURE,
      };
    }
    if (source.name === "solve" && partsOfKind(source, "quantity").length > 0) {
      throw new ReckonerError(
        "solve takes no units: solve for the formula first, then evaluate it with values",
      );
    }
    const calculus = measuredCalculus(source, variables, (e, own) => uniform(measure(e, own)));
    if (calculus) return calculus;
    const args = source.args.map((arg) => uniform(measure(arg)));
    const tree = withArgs(source, args.map((arg) => arg.tree));
    const { dimension, role, fields } = outcomeOf(source.name, args);
    return { source, tree, dimension, role, fields };
  }
}
