/** Sorts the statements of a problem into recurrences and their conditions. */
import { ReckonerError } from "../../../errors.ts";
import { div, sub } from "../../canonical/arithmetic.ts";
import { expand } from "../../canonical/expand.ts";
import { toDouble } from "../../canonical/signs.ts";
import { canonical } from "../../canonical/substitute.ts";
import type { RecurrenceProblem } from "../../check/recurrence.ts";
import { integerOf, isCall, rationalOf } from "../../expression/inspect.ts";
import {
  type Applied,
  applied,
  list,
  num,
  type Sym,
  type Tree,
  type Typed,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import {
  freshSymbol,
  isConstant,
  mentions,
  partsOfKind,
  rewriteVerbatim,
  substituteVerbatim,
  symbolsOf,
} from "../../expression/walk.ts";
import type { SolveProblem } from "../problem.ts";
import {
  conditionText,
  flatStatements,
  inGivenOrder,
  requireCounts,
  residualOf,
  withSideStatementsUsed,
} from "./statements.ts";

export interface Recurrence extends RecurrenceProblem {
  /** The least and the greatest k of the terms a(n + k), for each unknown. Missing if an index is of another form. */
  shifts?: [low: number, high: number][];
  /** The indices at which there are conditions, ascending. */
  starts: number[];
}

/** The terms whose index holds `n`. */
function usesIn(e: Tree, n: Sym): Applied[] {
  return partsOfKind(e, "applied").filter(({ args }) => mentions(args[0], n));
}

/** The one symbol in which a sequence is taken at several places. Any other, as in a(N) = 1, is a place. */
function indexOf(e: Tree): Sym {
  const terms = partsOfKind(e, "applied");
  const [index, other] = symbolsOf(...terms.flatMap(({ args }) => args)).filter((n) => {
    const names = usesIn(e, n).map(({ name }) => name);
    return new Set(names).size < names.length;
  });
  if (index && !other && terms.every(({ args }) => args.length === 1)) return index;
  throw new ReckonerError("A recurrence has one index, as in a(n) = 2*a(n - 1)");
}

export function recurrenceOf({ statements, unknowns }: SolveProblem): Recurrence {
  const residuals = withSideStatementsUsed(flatStatements(statements)).map(residualOf);
  const index = indexOf(list(residuals));
  const uses = usesIn(list(residuals), index);
  const equations = residuals.filter((e) => usesIn(e, index).length > 0);
  const conditions = residuals.filter((e) => !equations.includes(e));
  const all = [...new Set(uses.map(({ name }) => name))];
  const moving = all.filter((name) => uses.filter((use) => use.name === name).length > 1);
  const names = inGivenOrder(all.length === equations.length ? all : moving, unknowns, index);
  const offsets = names.map((name) =>
    uses.filter((use) => use.name === name).map(({ args }) =>
      integerOf(expand(sub(canonical(args[0]), index))) ?? NaN
    )
  );
  const shifts = offsets.flat().some(Number.isNaN)
    ? undefined
    : offsets.map((own): [number, number] => [Math.min(...own), Math.max(...own)]);
  requireCounts(
    "recurrence",
    names,
    equations.length,
    shifts?.reduce((total, [low, high]) => total + high - low, 0) ?? 1,
  );
  const starts = conditions.flatMap((condition) => {
    const places = partsOfKind(condition, "applied").filter(({ name }) => names.includes(name)).map(
      ({ args }) => canonical(args[0]),
    );
    if (
      places.length > 0 &&
      places.every((place) => !isConstant(place) || integerOf(place) !== undefined)
    ) return places.flatMap((place) => integerOf(place) ?? []);
    throw new ReckonerError(
      `${conditionText(condition).slice(0, 100)} is no condition at a whole number, such as ${
        names[0]
      }(0) = 1`,
    );
  });
  return {
    n: index,
    names,
    equations,
    conditions,
    shifts,
    starts: [...new Set(starts)].sort((a, b) => a - b),
  };
}

/** A recurrence in n and n/b as one in k, where n = b^k; undefined for any other. */
export function inExponent(
  recurrence: Recurrence,
): { recurrence: Recurrence; base: number; scale: number } | undefined {
  const { n, names, equations, conditions, starts } = recurrence;
  const unrounded = (e: Typed): Typed =>
    rewriteVerbatim(e, (part) => isCall(part, "floor", "ceiling") ? part.args[0] : undefined);
  const ratioOf = (index: Typed): number =>
    rationalOf(div(canonical(unrounded(index)), n))?.toNumber() ?? NaN;
  const ratios = usesIn(list(equations), n).map(({ args }) => ratioOf(asGiven(args[0])));
  const base = Math.min(
    ...ratios.filter((own) => own !== 1).map((own) =>
      Math.round(Math.max(own, 1 / own) * 1e9) / 1e9
    ),
  );
  const scale = starts.at(0) ?? 1;
  const exponentOf = (value: number): number => {
    const own = Math.log(value) / Math.log(base);
    return Math.abs(own - Math.round(own)) < 1e-12 ? Math.round(own) : NaN;
  };
  if (
    !Number.isInteger(base) ||
    [...ratios, ...starts.map((own) => own / scale)].map(exponentOf).some(Number.isNaN)
  ) return undefined;
  const k = freshSymbol(["k", "j"], [...equations, ...conditions]);
  const moved = (e: Typed): Typed =>
    substituteVerbatim(
      rewriteVerbatim(e, (part) => {
        if (part.kind !== "applied" || !names.includes(part.name)) return undefined;
        const [index] = part.args;
        return applied(part.name, [
          isConstant(index)
            ? num(exponentOf(toDouble(index) / scale))
            : verbatim.add(k, num(exponentOf(ratioOf(index)))),
        ]);
      }),
      new Map([[n.name, verbatim.mul(num(scale), verbatim.pow(num(base), k))]]),
    );
  const statements = [...equations, ...conditions].map(moved);
  return { recurrence: recurrenceOf({ statements, unknowns: [], isSystem: false }), base, scale };
}
