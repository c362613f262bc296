/** Sorts the statements of a problem into differential equations and their conditions. */
import { ReckonerError } from "../../../errors.ts";
import { canonical, markPositive } from "../../canonical/substitute.ts";
import { type DifferentialProblem, orderOf, valuesIn } from "../../check/trial.ts";
import { same } from "../../expression/inspect.ts";
import {
  type Applied,
  type Expr,
  list,
  type Sym,
  type Tree,
  type Typed,
} from "../../expression/tree.ts";
import { mentions, partsOfKind, rewriteVerbatim } from "../../expression/walk.ts";
import { derivativeSymbols } from "../../odes/equation.ts";
import type { OdeSystem } from "../../odes/systems.ts";
import { toPlain, toText } from "../../print/text.ts";
import { numberedSymbols } from "../../transforms/coefficients.ts";
import type { SolveProblem } from "../problem.ts";
import {
  conditionText,
  flatStatements,
  inGivenOrder,
  requireCounts,
  residualOf,
  withSideStatementsUsed,
} from "./statements.ts";

function isDerivative(e: Tree): boolean {
  return e.kind === "applied" && e.orders.some(Boolean);
}

function variableOfProblem(derivatives: readonly Applied[]): Sym {
  const partial = derivatives.find(({ args }) => args.length > 1);
  if (partial) {
    throw new ReckonerError(
      `This is a partial differential equation, as ${partial.name} depends on ${
        partial.args.map(toText).join(" and ")
      }; only ordinary ones are solved`,
    );
  }
  // The highest derivative stands in an equation, while a lower one may stand at a place such as a.
  const [x] = derivatives.toSorted((a, b) => b.orders[0] - a.orders[0]).map(({ args }) => args[0])
    .filter((arg) => arg.kind === "symbol");
  if (!x) throw new ReckonerError("There are only conditions: give the differential equation too");
  return x;
}

function requireAtVariable(equation: Typed, names: readonly string[], x: Sym): void {
  const moved = partsOfKind(equation, "applied").find(({ name, args }) =>
    names.includes(name) && (args.length > 1 || !same(args[0], x))
  );
  if (moved) {
    throw new ReckonerError(
      `${
        toPlain(moved)
      } takes ${moved.name} at another place than ${x.name}, and equations with a delay are not solved; for a product, write ${moved.name}*(${
        moved.args.map(toPlain).join(", ")
      })`,
    );
  }
  const inside = partsOfKind(equation, "binder").flatMap((part) => partsOfKind(part, "applied"));
  if (inside.some(({ name }) => names.includes(name))) {
    throw new ReckonerError(
      "The unknown stands under an integral; differentiate the equation first",
    );
  }
}

export function differentialProblemOf(
  { statements, unknowns: given }: SolveProblem,
): DifferentialProblem {
  const residuals = withSideStatementsUsed(flatStatements(statements)).map(residualOf);
  const uses = partsOfKind(list(residuals), "applied");
  const x = variableOfProblem(uses.filter(isDerivative));
  const isAtVariable = (use: Applied): boolean => mentions(use.args[0], x);
  const differentiated = [
    ...new Set(
      uses.filter((use) => isDerivative(use) && isAtVariable(use)).map(({ name }) => name),
    ),
  ];
  const chosen = differentiated.filter((name) => given.includes(name));
  const equations = residuals.filter((e) => partsOfKind(e, "applied").some(isAtVariable));
  const names = inGivenOrder(
    chosen.length === equations.length ? chosen : differentiated,
    given,
    x,
  );
  const conditions = residuals.filter((e) => !equations.includes(e));
  const unknowns = names.map((name) => {
    const orders = uses.filter((use) => use.name === name && isAtVariable(use)).map((use) =>
      use.orders[0]
    );
    return { name, symbols: derivativeSymbols(name, Math.max(...orders)) };
  });
  const order = unknowns.reduce((total, y) => total + orderOf(y), 0);
  requireCounts("differential equation", names, equations.length, order);
  equations.forEach((equation) => requireAtVariable(equation, names, x));
  const idle = conditions.find((e) => valuesIn({ unknowns }, e).length === 0 || mentions(e, x));
  if (idle) {
    throw new ReckonerError(
      `${
        conditionText(idle).slice(0, 100)
      } is neither a differential equation nor a condition such as ${names[0]}(0) = 1`,
    );
  }
  if (conditions.length > order) {
    throw new ReckonerError(
      `Too many conditions: there are ${conditions.length}, and the order is ${order}. To find a parameter, solve with ${order} of them, then solve for it`,
    );
  }
  const inSymbols = (e: Typed): Typed =>
    rewriteVerbatim(
      e,
      (part) =>
        part.kind === "applied"
          ? unknowns.find(({ name }) => name === part.name)?.symbols[part.orders[0]]
          : undefined,
    );
  return { x, unknowns, equations: equations.map(inSymbols), conditions };
}

/** The problem as the methods take it, with its parameters taken as positive. */
export function odeSystemOf(
  { x, unknowns, equations, conditions }: DifferentialProblem,
): OdeSystem {
  const own = [x, ...unknowns.flatMap(({ symbols }) => symbols)].map(({ name }) => name);
  const isParameter = (symbol: Sym): boolean =>
    !own.includes(symbol.name) && !symbol.assumed && equations.some((e) => mentions(e, symbol));
  const marked = (e: Typed): Expr => markPositive(canonical(e), isParameter);
  const order = unknowns.reduce((total, y) => total + orderOf(y), 0);
  return {
    x,
    unknowns: unknowns.map(({ symbols }) => symbols),
    equations: equations.map(marked),
    conditions: conditions.map(marked),
    constants: numberedSymbols("C", order, ...equations, ...conditions),
  };
}
