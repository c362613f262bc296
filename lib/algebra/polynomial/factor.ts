/** Complete factoring over the rationals, in any number of variables. */
import { lastOf } from "../../numbers/lists.ts";
import { Rational } from "../../numbers/rational.ts";
import { lehmer } from "../../numerics/lehmer.ts";
import { factorUnivariate, recombine } from "./factor_univariate.ts";
import { commonFactor, contentIn, squareFreeParts } from "./gcd.ts";
import * as P from "./poly.ts";
import type { Poly, Term } from "./poly.ts";

export interface Factorization {
  unit: Rational;
  /** Primitive and irreducible. */
  factors: [factor: Poly, times: number][];
}

type Assignment = [variable: number, value: Rational][];

function valueAt(p: Poly, point: Assignment): Poly {
  return point.reduce((q, [variable, value]) => P.substitute(q, variable, value), p);
}

function shifted(p: Poly, point: Assignment, sign: 1 | -1): Poly {
  return point.filter(([, value]) => !value.isZero).reduce(
    (q, [variable, value]) =>
      P.substitute(q, variable, P.add(P.monomial(variable), sign > 0 ? value : value.neg())),
    p,
  );
}

/** Values for the other variables that keep `p` square-free and of full degree, and the factors there. */
function simplestImage(p: Poly, x: number): [Assignment, Poly[]] {
  const others = P.variablesOf(p).filter((variable) => variable !== x);
  const images: [Assignment, Poly[]][] = [];
  const random = lehmer(1);
  for (let reach = 2; images.length < 3 && images.at(-1)?.[1].length !== 1; reach++) {
    const point: Assignment = others.map((variable) => {
      return [variable, Rational.of(random() % (2 * reach + 1) - reach)];
    });
    const image = P.primitive(valueAt(p, point));
    const isFaithful = P.degreeIn(image, x) === P.degreeIn(p, x) &&
      P.isNumber(commonFactor(image, P.derivative(image, x)));
    if (isFaithful) images.push([point, factorUnivariate(image)]);
  }
  return images.reduce((best, next) => next[1].length < best[1].length ? next : best);
}

/** The inverse of `a` modulo `f`, both in `x` alone. */
function inverseModulo(a: Poly, f: Poly, x: number): Poly {
  let [s, t] = [P.ONE, P.ZERO];
  while (!P.isZero(f)) {
    const [quotient, rest] = P.divideUnivariate(a, f, x);
    [a, f, s, t] = [f, rest, t, P.sub(s, P.mul(quotient, t))];
  }
  return P.exactQuotient(s, a);
}

/**
 * The factor of `p` that is `image` where the other variables are zero, by Hensel's lifting one
 * total degree at a time. Both factors are given the whole leading coefficient, which fixes them.
 */
function liftFactor(p: Poly, image: Poly, x: number): Poly | undefined {
  const origin: Assignment = P.variablesOf(p).filter((v) => v !== x).map((v) => [v, Rational.ZERO]);
  const leading = lastOf(P.coefficientsIn(p, x));
  const target = P.mul(p, leading);
  const starts = [image, P.exactQuotient(valueAt(p, origin), image)].map((q) =>
    P.scale(q, (valueAt(leading, origin) as Rational).div(P.leadingNumber(q)))
  );
  const inverses = starts.map((q, i) => inverseModulo(starts[1 - i], q, x));
  let pair = starts.map((q) => P.fromCoefficients(x, P.coefficientsIn(q, x).with(-1, leading)));
  const degreeOf = ({ powers }: Term): number =>
    powers.reduce((n, [v, k]) => v === x ? n : n + k, 0);
  const most = P.termsOf(target).reduce((n, term) => Math.max(n, degreeOf(term)), 0);
  for (let degree = 1; degree <= most + 1; degree++) {
    const error = P.sub(target, P.mul(pair[0], pair[1]));
    if (P.isZero(error)) return P.primitive(P.exactQuotient(pair[0], contentIn(pair[0], x)));
    const lowest = P.termsOf(error).filter((term) => degreeOf(term) === degree)
      .map(P.fromTerm).reduce(P.add, P.ZERO);
    pair = pair.map((q, i) =>
      P.add(q, P.divideUnivariate(P.mul(lowest, inverses[i]), starts[i], x)[1])
    );
  }
}

function totalDegree({ powers }: Term): number {
  return powers.reduce((n, [, k]) => n + k, 0);
}

/** When all terms have one degree, `x` can be set to 1 and put back into each factor afterwards. */
function ofHomogeneous(p: Poly, x: number): Poly[] {
  return factorPoly(P.substitute(p, x, P.ONE)).factors.map(([factor]) => {
    const terms = P.termsOf(factor);
    const degree = Math.max(...terms.map(totalDegree));
    return P.primitive(
      terms.map((term) => P.mul(P.fromTerm(term), P.pow(P.monomial(x), degree - totalDegree(term))))
        .reduce(P.add),
    );
  });
}

/** For a square-free polynomial with no factor free of `x`. */
function irreducibles(p: Poly, x: number): Poly[] {
  if (P.degreeIn(p, x) === 1) return [p];
  if (P.variablesOf(p).length === 1) return factorUnivariate(p);
  if (new Set(P.termsOf(p).map(totalDegree)).size === 1) return ofHomogeneous(p, x);
  const [point, pieces] = simplestImage(p, x);
  if (pieces.length === 1) return [p];
  return recombine(
    shifted(p, point, 1),
    pieces,
    (chosen, rest) => liftFactor(rest, chosen.reduce(P.mul), x),
  )
    .map((factor) => P.primitive(shifted(factor, point, -1)));
}

function factorsOfPrimitive(p: Poly): [Poly, number][] {
  if (P.isNumber(p)) return [];
  const variables = P.variablesOf(p);
  for (const variable of variables) {
    const times = P.coefficientsIn(p, variable).findIndex((c) => !P.isZero(c));
    if (times === 0) continue;
    const rest = P.fromCoefficients(variable, P.coefficientsIn(p, variable).slice(times));
    return [[P.monomial(variable), times], ...factorsOfPrimitive(rest)];
  }
  const x = variables.reduce((a, b) => P.degreeIn(p, b) < P.degreeIn(p, a) ? b : a);
  const free = contentIn(p, x);
  return [
    ...factorsOfPrimitive(free),
    ...squareFreeParts(P.exactQuotient(p, free), x).flatMap(([part, times]) =>
      irreducibles(part, x).map((factor): [Poly, number] => [factor, times])
    ),
  ];
}

export function factorPoly(p: Poly): Factorization {
  return { unit: P.content(p), factors: factorsOfPrimitive(P.primitive(p)) };
}
