/** Systems with roots or absolute values, which become polynomial with one more unknown for each. */
import { pow, sub } from "../canonical/arithmetic.ts";
import { rewrite } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isCall, isRadical, same } from "../expression/inspect.ts";
import { type Expr, ratio, relation, type Sym } from "../expression/tree.ts";
import { contains, freshSymbol } from "../expression/walk.ts";
import { byElimination } from "./elimination.ts";
import type { Solution } from "./solutions.ts";

const MOST_NEW_UNKNOWNS = 6;

/** Undefined unless some unknown stands under a root or between bars. `equations` each equal zero. */
export function byRootsAsUnknowns(
  context: Context,
  equations: Expr[],
  unknowns: Sym[],
): Solution[] | undefined {
  const added: { symbol: Sym; stands: Expr; relation: Expr }[] = [];
  const standIn = (stands: Expr, index: number, power: Expr): Sym => {
    const known = added.find((own) => same(own.stands, stands));
    if (known) return known.symbol;
    const symbol = freshSymbol(["u", "v", "w"], [...equations, ...added.map((own) => own.symbol)]);
    added.push({ symbol, stands, relation: sub(pow(symbol, index), power) });
    return symbol;
  };
  const isOpen = (part: Expr): boolean =>
    [...unknowns, ...added.map(({ symbol }) => symbol)].some((x) => contains(part, x));
  const polynomials = equations.map((e) =>
    rewrite(e, (part) => {
      const [inner, exponent] = part.args;
      if (isCall(part, "Abs") && isOpen(part)) return standIn(part, 2, pow(inner, 2));
      if (!isRadical(part) || exponent.kind !== "number" || !isOpen(part)) return undefined;
      const { numerator, denominator } = exponent.value;
      return pow(
        standIn(pow(inner, ratio(1, denominator)), Number(denominator), inner),
        Number(numerator),
      );
    })
  );
  if (added.length === 0 || added.length > MOST_NEW_UNKNOWNS) return undefined;
  const all = [...added.map(({ symbol }) => symbol), ...unknowns];
  context.step`Put ${
    added.map(({ symbol, stands }) => relation("=", symbol, stands))
  }, which may bring in false solutions`;
  context.credit("roots as unknowns");
  const found = byElimination(context, [...polynomials, ...added.map((own) => own.relation)], all);
  // A family would hold only where each root has the right sign, which substitution states better.
  return found?.every(({ size }) => size === all.length) ? found : undefined;
}
