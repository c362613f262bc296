/** Other forms of an expression in circular or hyperbolic functions. */
import { attempt } from "../../numerics/budget.ts";
import { add, call, div, exp, mul, neg, pow, product, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { replace, rewrite, substitute } from "../canonical/substitute.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  isExp,
  same,
  termsOf,
} from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, HALF, I, num, ONE, PI, TWO, ZERO } from "../expression/tree.ts";
import { collect, contains, distinct } from "../expression/walk.ts";
import { realAndImaginary } from "../functions/parts.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { factored, topAndBottom } from "../polynomial/forms.ts";
import {
  anglesOf,
  CIRCULAR,
  type Family,
  HYPERBOLIC,
  inSinesAndCosines,
  productsAsSums,
  sineAndCosine,
  withAnglesOpened,
  withoutSquaresOf,
} from "./angles.ts";
import { tidy } from "./rational_forms.ts";

function powerOf(e: Expr, base: Expr): number {
  const [, exponent] = factorsOf(e).map(asPower).find(([own]) => same(own, base)) ?? [e, ZERO];
  return integerOf(exponent) ?? 0;
}

/** A product with each pair of factors that has a shorter name replaced: sin/cos by tan, and so on. */
function withPairsNamed(term: Expr, family: Family): Expr {
  const named = (name: string, angle: Expr): Expr => call(name + family.suffix, angle);
  const sign = num(family.sign);
  for (const angle of anglesOf(term, family)) {
    const [sin, cos] = sineAndCosine(angle, family);
    const halfTangent = named("tan", mul(HALF, angle));
    // first · second^direction = whole
    const pairs: [first: Expr, second: Expr, direction: number, whole: Expr][] = [
      [sub(cos, ONE), add(cos, ONE), 1, neg(mul(sign, pow(sin, 2)))],
      [sub(sin, ONE), add(sin, ONE), 1, family.sign > 0 ? neg(pow(cos, 2)) : sub(pow(sin, 2), ONE)],
      [sin, cos, -1, named("tan", angle)],
      [sin, cos, 1, mul(HALF, named("sin", mul(TWO, angle)))],
      [sin, add(cos, ONE), -1, halfTangent],
      [sub(cos, ONE), sin, -1, neg(mul(sign, halfTangent))],
      [sub(cos, ONE), add(cos, ONE), -1, neg(mul(sign, pow(halfTangent, 2)))],
    ];
    for (const [first, second, direction, whole] of pairs) {
      const [m, n] = [powerOf(term, first), direction * powerOf(term, second)];
      if (m * n <= 0) continue;
      const count = Math.sign(m) * Math.min(Math.abs(m), Math.abs(n));
      term = shortest(
        mul(term, pow(first, -count), pow(second, -direction * count), pow(whole, count)),
        term,
      );
    }
  }
  return term;
}

/** A polynomial in sines and cosines, in the shortest of its factored and contracted forms. */
function polynomialForms(e: Expr, family: Family): Expr[] {
  const contracted = (part: Expr): Expr => tidy(productsAsSums(part, family));
  const products = distinct(
    (["sin", "cos"] as const).map((name) => withoutSquaresOf(name, e, family)),
  )
    .map((form) => withPairsNamed(factored(form), family));
  return distinct([
    ...products,
    ...products.map((form) => {
      const sums = product(factorsOf(form).filter((factor) => asPower(factor)[0].kind === "add"));
      return mul(div(form, sums), contracted(sums));
    }),
    contracted(e),
  ]);
}

function arranged(top: Expr, bottom: Expr, family: Family): Expr[] {
  const belows = polynomialForms(bottom, family);
  return polynomialForms(top, family).flatMap((above) =>
    belows.map((below) => withPairsNamed(div(above, below), family))
  );
}

/**
 * The fraction in lowest terms once `name` appears only to the first power, and again once it is
 * gone from the bottom or the top, which brings out factors that the Pythagorean identity hides.
 */
function reducedFractions([top, bottom]: Expr[], name: "sin" | "cos", family: Family): Expr[][] {
  const reduced = (...sides: Expr[]): Expr[] => {
    const [above, below] = sides.map((side) => withoutSquaresOf(name, side, family));
    return topAndBottom(div(above, below));
  };
  const plain = reduced(top, bottom);
  if (anglesOf(plain[1], family).length === 0) return [plain];
  const cleared = [1, 0].map((side) => {
    const waves = collect(plain[side], (part) => isCall(part, name + family.suffix));
    return waves.length > 2 ? undefined : attempt(() =>
      waves.reduce((sides, wave) => {
        const conjugate = substitute(sides[side], wave, neg(wave));
        return reduced(...sides.map((own) => mul(own, conjugate)));
      }, plain), FORM_ALLOWANCE);
  });
  return [plain, ...cleared.filter((sides) => !!sides)];
}

export function trigonometricForms(e: Expr, family: Family): Expr[] {
  if (anglesOf(e, family).length === 0) return [];
  const plain = inSinesAndCosines(e, family);
  const termwise = (form: Expr): Expr =>
    sum(termsOf(form).map((term) => withPairsNamed(term, family)));
  const opened = attempt(() => topAndBottom(withAnglesOpened(plain, family)), FORM_ALLOWANCE);
  const fractions = [
    topAndBottom(plain),
    ...(["sin", "cos"] as const).flatMap((name) =>
      opened ? reducedFractions(opened, name, family) : []
    ),
  ];
  const unlike = new Map(fractions.map((sides) => [sides[0].key + sides[1].key, sides]));
  return [
    termwise(plain),
    ...[...unlike.values()].flatMap(([top, bottom]) => [
      ...attempt(() => arranged(top, bottom, family), FORM_ALLOWANCE) ?? [],
      termwise(expand(div(top, bottom))),
    ]),
  ];
}

/** Exponentials as circular or hyperbolic functions, where they pair off as in e^x + e^-x. */
export function exponentialsAsWaves(e: Expr): Expr[] {
  const exponents = collect(e, isExp).map(({ args }) => args[1]);
  if (!exponents.some((u) => contains(u, I) || exponents.some((v) => same(v, neg(u))))) return [];
  const family = exponents.some((u) => contains(u, I)) ? CIRCULAR : HYPERBOLIC;
  const opened = replace(e, (part) => {
    if (!isExp(part)) return undefined;
    if (family === HYPERBOLIC) return add(...sineAndCosine(part.args[1], family));
    const [re, im] = realAndImaginary(part.args[1]) ?? [part.args[1], ZERO];
    return mul(exp(re), add(call("cos", im), mul(I, call("sin", im))));
  });
  return [expand(opened), ...trigonometricForms(expand(opened), family)];
}

/** acos by asin and erfc by erf, and circular functions of multiples of inverse ones as algebra. */
export function complementaryForms(e: Expr): Expr[] {
  const inverses = collect(e, (part) => isCall(part, "asin", "acos", "atan", "erfc"));
  if (inverses.length === 0) return [];
  const complemented = rewrite(e, (part) => {
    if (isCall(part, "erfc")) return sub(ONE, call("erf", part.args[0]));
    return isCall(part, "acos") ? sub(mul(HALF, PI), call("asin", part.args[0])) : undefined;
  });
  return [complemented, withAnglesOpened(e, CIRCULAR, inverses)];
}
