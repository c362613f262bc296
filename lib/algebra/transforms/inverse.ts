/** The inverse Laplace transform, by partial fractions and a table. */
import {
  add,
  call,
  div,
  exp,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sqrt,
  sub,
  sum,
} from "../canonical/arithmetic.ts";
import { expand, expandOutside } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { partition, substitute, unmark } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { asPower, factorsOf, isExp, isOne, isZero, same, termsOf } from "../expression/inspect.ts";
import { hasImpulses } from "../expression/pieces.ts";
import {
  constant,
  type Expr,
  HALF,
  I,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  relation,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { mentions, symbolsOf } from "../expression/walk.ts";
import {
  asLinear,
  asQuotient,
  cancel,
  coefficientsOf,
  isRationalIn,
  polynomialFrom,
} from "../polynomial/forms.ts";
import { partialFractions, partialFractionTerms } from "../polynomial/partial_fractions.ts";
import { gatheredIn, neatCoefficient } from "./coefficients.ts";
import { eitherRoot, modesOfFactor, rootOf, solutionsOfMode } from "./modes.ts";
import {
  growthOf,
  impulsePair,
  type Pair,
  pairOf,
  requireLater,
  sizeOf,
  timeOf,
  type TransformMethod,
} from "./pairs.ts";
import { byProposedOriginal } from "./proposed.ts";

/** The inverses of s/(s² + square)^times and of 1/(s² + square)^times, from those of the first power. */
function ofQuadraticPower(
  even: Expr,
  odd: Expr,
  square: Expr,
  times: number,
  t: Sym,
): [Expr, Expr] {
  for (let k = 1; k < times; k++) {
    [even, odd] = [
      div(mul(t, odd), num(2 * k)),
      div(sub(mul(num(2 * k - 1), odd), mul(t, even)), mul(num(2 * k), square)),
    ].map(expandOutside);
  }
  return [even, odd];
}

function pairsOfQuadratic(
  context: Context,
  top: Expr[],
  factor: Expr[],
  times: number,
  t: Sym,
  s: Sym,
): Pair[] | undefined {
  const [first, second] = modesOfFactor(context, factor, s, 1);
  if (first.times > 1) return undefined;
  const centre = second ? cancel(mul(HALF, add(first.rate, second.rate))) : first.rate;
  const half = second ? sub(second.rate, centre) : first.frequency;
  const [suffix, square] = second ? ["h", neg(pow(half, 2))] : ["", pow(half, 2)];
  const [even, odd] = ofQuadraticPower(
    call(`cos${suffix}`, mul(half, t)),
    div(call(`sin${suffix}`, mul(half, t)), half),
    square,
    times,
    t,
  );
  const completed = add(pow(sub(s, centre), 2), square);
  if (!isZero(centre)) {
    context.step`Complete the square: ${polynomialFrom(factor, s)} is ${mul(factor[2], completed)}`;
  }
  const [offset, slope = ZERO] = top.map((own) => div(own, pow(factor[2], times)));
  const size = sizeOf(half);
  const growth = {
    abscissa: add(call("re", centre), second ? size : ZERO),
    frequency: add(size, sizeOf(call("im", centre))),
  };
  return [[slope, even, sub(s, centre)], [cancel(add(offset, mul(slope, centre))), odd, ONE]]
    .filter(([weight]) => !isZero(weight))
    .map(([weight, wave, above]) =>
      pairOf(mul(exp(mul(centre, t)), wave), div(above, pow(completed, times)), {
        weight,
        ...growth,
      })
    );
}

/** A factor of higher degree, by the residue at each of its roots. */
function pairOfResidues(
  context: Context,
  top: Expr[],
  factor: Expr[],
  t: Sym,
  s: Sym,
): Pair | undefined {
  const [above, below] = [top, factor].map((own) => polynomialFrom(own, s));
  if (symbolsOf(above, below).length > 1 && !factor.slice(1, -1).every(isZero)) return undefined;
  const modes = modesOfFactor(context, factor, s, 1);
  const terms = modes.map((mode) => {
    const [[a, b], [c, d]] = [above, differentiate(below, s)].map((e) => {
      const [imaginary, real] = partition(termsOf(expand(substitute(e, s, rootOf(mode)))), I)
        .reverse().map(sum);
      return [real, expand(div(imaginary, I))];
    });
    const size = expand(add(pow(c, 2), pow(d, 2)));
    const [re, im] = [add(mul(a, c), mul(b, d)), sub(mul(b, c), mul(a, d))].map((part) =>
      neatCoefficient(div(expand(part), size))
    );
    const [even, odd] = solutionsOfMode(mode, t);
    return odd ? sub(mul(TWO, re, even), mul(TWO, im, odd)) : mul(re, even);
  });
  const reach = sum(modes.map((mode) => sizeOf(rootOf(mode))));
  return pairOf(sum(terms), div(above, below), { abscissa: reach, frequency: reach });
}

/** A constant over a power of a linear factor, whole or not. */
function pairOfPower(
  weight: Expr,
  [offset, slope]: readonly Expr[],
  power: Expr,
  t: Sym,
  s: Sym,
): Pair {
  const root = cancel(div(neg(offset), slope));
  const time = div(mul(pow(t, sub(power, ONE)), exp(mul(root, t))), call("gamma", power));
  return pairOf(time, pow(sub(s, root), neg(power)), {
    weight: div(weight, pow(slope, power)),
    ...growthOf(root),
  });
}

function pairsOfRational(context: Context, F: Expr, t: Sym, s: Sym): Pair[] | undefined {
  const [ring, quotient] = asQuotient(F, s);
  const { whole, fractions } = partialFractions(quotient, 0);
  const terms = partialFractionTerms(F, s).filter((term) => !isZero(term));
  if (terms.length > 1) context.step`Partial fractions: ${F} = ${verbatim.add(...terms)}`;
  const groups = fractions.map((fraction) => {
    const top = fraction.top.map((own) => ring.toFraction(own));
    const [factor, { times }] = [coefficientsOf(ring.toExpr(fraction.factor), s) ?? [], fraction];
    if (factor.length === 2) return [pairOfPower(top[0], factor, num(times), t, s)];
    if (factor.length === 3) return pairsOfQuadratic(context, top, factor, times, t, s);
    const pair = times === 1 ? pairOfResidues(context, top, factor, t, s) : undefined;
    return pair && [pair];
  });
  const kicks = whole.map((weight, order) => impulsePair(ring.toFraction(weight), order, t, s))
    .filter(({ weight }) => !isZero(weight));
  return groups.every((group) => !!group) ? [...kicks, ...groups.flat()] : undefined;
}

/** The inverses of some transforms that are not rational, with no constant factor. */
function fromInverseTable(context: Context, F: Expr, t: Sym, s: Sym): Pair | undefined {
  const [base, exponent] = asPower(F);
  const line = mentions(exponent, s) ? undefined : coefficientsOf(base, s);
  if (line?.length === 2 && signOf(exponent) === -1) {
    if (!signOf(unmark(exponent))) context.require(relation(">", unmark(neg(exponent)), ZERO));
    return pairOfPower(ONE, line, neg(exponent), t, s);
  }
  if (
    line?.length === 3 && isZero(line[1]) && isOne(line[2]) && same(exponent, ratio(-1, 2))
  ) {
    const isGrowing = looksNegative(line[0]);
    const k = eitherRoot(isGrowing ? neg(line[0]) : line[0]);
    return pairOf(call(isGrowing ? "besseli" : "besselj", ZERO, mul(k, t)), F, {
      frequency: k,
      abscissa: isGrowing ? sizeOf(k) : ZERO,
    });
  }
  const decay = factorsOf(F).find(isExp);
  const k = decay && div(decay.args[1], neg(sqrt(s)));
  if (decay && k && !mentions(k, s)) {
    const [rest, bell] = [div(F, decay), exp(neg(div(pow(k, 2), mul(num(4), t))))];
    const time = isOne(rest)
      ? div(mul(k, bell), mul(TWO, sqrt(PI), pow(t, ratio(3, 2))))
      : same(rest, pow(s, -1))
      ? call("erfc", div(k, mul(TWO, sqrt(t))))
      : same(rest, pow(s, ratio(-1, 2))) && div(bell, sqrt(mul(PI, t)));
    return time ? pairOf(time, F, { frequency: pow(k, -2) }) : undefined;
  }
  if (same(F, div(call("log", s), s))) {
    return pairOf(neg(add(call("log", t), constant("EulerGamma"))), F);
  }
  const [a, b] = [ratio(-1, 2), MINUS_ONE].map((power) => {
    const factor = factorsOf(F).find((own) => same(asPower(own)[1], power));
    const [slope, offset] = (factor && asLinear(factor.args[0], s)) || [];
    return slope && isOne(slope) ? offset : undefined;
  });
  if (!a || !b || factorsOf(F).length > 2 || signOf(sub(a, b)) !== 1) return undefined;
  const root = sqrt(sub(a, b));
  return pairOf(div(mul(exp(neg(mul(b, t))), call("erf", mul(root, sqrt(t)))), root), F, {
    abscissa: neg(b),
  });
}

/** Logarithms and inverse tangents have a rational derivative, which is the transform of −t·f. */
function byDerivative(context: Context, F: Expr, t: Sym, s: Sym): Pair[] | undefined {
  const slope = cancel(differentiate(F, s));
  if (!isRationalIn(slope, s)) return undefined;
  context
    .step`The derivative of ${F} is ${slope}, which is the transform of -${t} times the answer`;
  const pairs = pairsOfRational(context, slope, t, s);
  if (!pairs || pairs.some(({ time }) => hasImpulses(time))) return undefined;
  const reach = sum(pairs.flatMap(({ abscissa, frequency }) => [sizeOf(abscissa), frequency]));
  return [
    pairOf(div(gatheredIn(neg(timeOf(pairs, t)), t), t), F, { abscissa: reach, frequency: reach }),
  ];
}

function pairsOfUndelayed(context: Context, terms: Expr[], t: Sym, s: Sym): Pair[] | undefined {
  const others = terms.filter((term) => !isRationalIn(term, s));
  const whole = others.length > 0 &&
    context.tentatively(() => byDerivative(context, sum(terms), t, s));
  if (whole) return whole;
  const rational = pairsOfRational(
    context,
    sum(terms.filter((term) => isRationalIn(term, s))),
    t,
    s,
  );
  const looked = others.map((term) => {
    const [weight, shape] = partition(factorsOf(term), s).map(product);
    const pair = fromInverseTable(context, shape, t, s);
    return pair && { ...pair, weight: mul(weight, pair.weight) };
  });
  if (!rational || !looked.every((pair) => !!pair)) return undefined;
  for (const { weight, time, image } of [...rational, ...looked]) {
    context.step`${mul(weight, image)} is the transform of ${mul(weight, time)}`;
  }
  return [...rational, ...looked];
}

/** A term as the delay that its exponential stands for, and the rest. */
function withoutDelay(term: Expr, s: Sym): { delay: Expr; rest: Expr } {
  const growth = factorsOf(term).find((factor) => isExp(factor) && asLinear(factor.args[1], s));
  const [slope = ZERO] = (growth && asLinear(growth.args[1], s)) || [];
  if (!growth) return { delay: ZERO, rest: term };
  return { delay: neg(slope), rest: mul(div(term, growth), substitute(growth, s, ZERO)) };
}

function byPartialFractionsAndTable(context: Context, F: Expr, t: Sym, s: Sym): Pair[] | undefined {
  const terms = (isRationalIn(F, s) ? [F] : termsOf(expandOutside(F))).map((term) =>
    withoutDelay(term, s)
  );
  const groups = [...Map.groupBy(terms, ({ delay }) => delay.key).values()].map((like) => {
    const { delay } = like[0];
    if (signOf(delay) === -1) return undefined;
    requireLater(context, delay);
    if (!isZero(delay)) {
      context.step`The factor ${exp(neg(mul(delay, s)))} delays what it multiplies by ${delay}`;
    }
    return pairsOfUndelayed(context, like.map(({ rest }) => rest), t, s)?.map((pair) => ({
      ...pair,
      delay,
    }));
  });
  return groups.every((group) => !!group) ? groups.flat() : undefined;
}

/** In the order tried. */
export const INVERSE_LAPLACE_METHODS: Record<string, TransformMethod> = {
  "partial fractions and the table of transforms": byPartialFractionsAndTable,
  nerdamer: byProposedOriginal,
};
