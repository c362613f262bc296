/** Truncated series in a small positive quantity, with any real exponents. */
import { ReckonerError } from "../../errors.ts";
import * as R from "../../numerics/ball.ts";
import { add, neg, pow, sum } from "../canonical/arithmetic.ts";
import { expand, multiplyOut } from "../canonical/expand.ts";
import { valueInGeneral, vanishes } from "../canonical/vanishing.ts";
import { isZero } from "../expression/inspect.ts";
import { type Expr, ONE, ZERO } from "../expression/tree.ts";

export interface SeriesTerm {
  exponent: Expr;
  /** The exponent as a double, for ordering. */
  at: number;
  coefficient: Expr;
}

/** Terms in ascending order, the first not zero. What is left out is of the power `order` or higher. */
export interface Series {
  terms: SeriesTerm[];
  order: number;
}

/** Every term that was kept has cancelled; more are needed. */
export class TooShort extends ReckonerError {
  constructor() {
    super("Too many terms of the series cancel");
  }
}

const NEAR = 1e-9;

function normalized(terms: SeriesTerm[], order: number): Series {
  const groups = Map.groupBy(
    terms.filter(({ at }) => at < order - NEAR),
    ({ at }) => Math.round(at / NEAR / 7),
  );
  const kept = [...groups.values()]
    .map((group) => ({
      ...group[0],
      coefficient: sum(group.map(({ coefficient }) => coefficient)),
    }))
    .filter(({ coefficient }) => !isZero(coefficient)).sort((a, b) => a.at - b.at);
  while (kept.length > 0 && vanishes(kept[0].coefficient)) kept.shift();
  return { terms: kept, order };
}

export function monomial(coefficient: Expr, exponent: Expr = ZERO): Series {
  const at = exponent.kind === "number"
    ? exponent.value.toNumber()
    : R.toNumber(valueInGeneral(exponent).re);
  return normalized([{ coefficient: expand(coefficient), exponent, at }], Infinity);
}

function valuation({ terms, order }: Series): number {
  return terms[0]?.at ?? order;
}

export function isNothing({ terms, order }: Series): boolean {
  return terms.length === 0 && order === Infinity;
}

export function leading({ terms }: Series): SeriesTerm {
  if (terms.length === 0) throw new TooShort();
  return terms[0];
}

export function plus(...parts: Series[]): Series {
  return normalized(
    parts.flatMap(({ terms }) => terms),
    Math.min(...parts.map(({ order }) => order)),
  );
}

export function times(a: Series, b: Series, most = Infinity): Series {
  const order = Math.min(a.order + valuation(b), b.order + valuation(a), most);
  const terms = a.terms.flatMap((p) =>
    b.terms.filter((q) => p.at + q.at < order - NEAR).map((q) => ({
      exponent: add(p.exponent, q.exponent),
      at: p.at + q.at,
      coefficient: multiplyOut(p.coefficient, q.coefficient),
    }))
  );
  return normalized(terms, order);
}

/** A series that does not grow, as its constant term and the small rest. */
export function splitConstant({ terms, order }: Series): [Expr, Series] {
  if (order <= NEAR) throw new TooShort();
  const hasConstant = terms.length > 0 && terms[0].at < NEAR;
  return [
    hasConstant ? terms[0].coefficient : ZERO,
    normalized(terms.slice(Number(hasConstant)), order),
  ];
}

export function grows(series: Series): boolean {
  return series.terms.length > 0 && series.terms[0].at < -NEAR;
}

/** The first `count` terms of Σ coefficient(k)·uᵏ, for a small `u`. */
export function compose(coefficient: (k: number) => Expr, u: Series, count: number): Series {
  if (isNothing(u)) return monomial(coefficient(0));
  const order = Math.min(u.order, count * valuation(u));
  const parts: Series[] = [];
  for (
    let k = 0, power = monomial(ONE);
    power.terms.length > 0;
    k++, power = times(power, u, order)
  ) {
    parts.push(times(power, monomial(coefficient(k))));
  }
  return plus(...parts, { terms: [], order });
}

/** A series as its leading term times 1 + u. */
export function relativeRest(series: Series): Series {
  const { coefficient, exponent } = leading(series);
  const rest = normalized(series.terms.slice(1), series.order);
  return times(rest, monomial(pow(coefficient, -1), neg(exponent)));
}
