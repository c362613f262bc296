/** Gauss's hypergeometric function and the incomplete gamma functions. */
import * as N from "../../export/notation.ts";
import { rangeProduct } from "../../numbers/integers.ts";
import { hypergeometric } from "../../numerics/hypergeometric.ts";
import { upperGamma } from "../../numerics/upper_gamma.ts";
import { add, call, div, exp, mul, neg, pow, sqrt, sub, sum } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isOne, isZero, literalOf, same } from "../expression/inspect.ts";
import { type Expr, HALF, list, num, ONE, PI } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";

/** Up to this order, a series that ends is written out. */
const HIGHEST_WRITTEN_ORDER = 20;

/** The series that end, and the binomial series. */
function exactHypergeometric(a: Expr, b: Expr, c: Expr, z: Expr): Expr | undefined {
  const degree = Math.min(...[a, b].map((p) => integerOf(neg(p)) ?? -1).filter((n) => n >= 0));
  if (isZero(z)) return ONE;
  if (degree <= HIGHEST_WRITTEN_ORDER) {
    const terms: Expr[] = [ONE];
    for (let k = 0; k < degree; k++) {
      const [p, q, r] = [a, b, c].map((parameter) => add(parameter, num(k)));
      terms.push(div(mul(terms[k], p, q, z), mul(r, num(k + 1))));
    }
    return sum(terms);
  }
  const exponent = same(b, c) ? a : same(a, c) ? b : undefined;
  return exponent && (integerOf(c) ?? 1) > 0 ? pow(sub(ONE, z), neg(exponent)) : undefined;
}

function exactUpperGamma(a: Expr, z: Expr): Expr | undefined {
  if (isZero(z) && signOf(a) === 1) return call("gamma", a);
  if (same(a, HALF)) return mul(sqrt(PI), call("erfc", sqrt(z)));
  const n = integerOf(a) ?? 0;
  if (n < 1 || n > HIGHEST_WRITTEN_ORDER) return undefined;
  const terms = Array.from(
    { length: n },
    (_, k) => mul(num(rangeProduct(BigInt(k + 1), BigInt(n - 1))), pow(z, k)),
  );
  return mul(sum(terms), exp(neg(z)));
}

/** How many terms of the asymptotic series a limit is given. */
const ASYMPTOTIC_TERMS = 4;

function upperGammaAtInfinity(a: Expr, z: Expr): Expr {
  const terms = [pow(z, sub(a, ONE))];
  for (let k = 1; k < ASYMPTOTIC_TERMS; k++) terms.push(div(mul(terms[k - 1], sub(a, num(k))), z));
  return mul(sum(terms), exp(neg(z)));
}

export const HYPERGEOMETRIC_FUNCTIONS: FunctionRecord[] = [
  {
    name: "hyper",
    spellings: ["hypergeometric2f1"],
    arity: [4, 4],
    tuples: [2, 1],
    main: 3,
    exact: exactHypergeometric,
    ball: hypergeometric,
    breaks: (_a, _b, _c, z) => breaksAt("pole", 1)(z),
    slope: (a, b, c, z) =>
      mul(div(mul(a, b), c), call("hyper", ...[a, b, c].map((p) => add(p, ONE)), z)),
    series: { isSelfReferring: true },
    layOut: ([a, b, c, z], set) =>
      set.applied(N.functionName("hyper"), [list([a, b], "tuple"), list([c], "tuple"), z]),
  },
  {
    name: "uppergamma",
    arity: [2, 2],
    main: 1,
    exact: exactUpperGamma,
    ball: upperGamma,
    breaks: (a, z) => breaksAt(literalOf(a)?.sign === 1 ? "edge" : "pole", 0)(z),
    slope: (a, z) => neg(mul(pow(z, sub(a, ONE)), exp(neg(z)))),
    series: { atInfinity: (z, sign, [a]) => isOne(sign) ? upperGammaAtInfinity(a, z) : undefined },
  },
  {
    name: "lowergamma",
    arity: [2, 2],
    meaning: (a, z) => verbatim.sub(verbatim.call("gamma", a), verbatim.call("uppergamma", a, z)),
  },
  {
    name: "expint",
    arity: [2, 2],
    meaning: (n, z) =>
      verbatim.mul(
        verbatim.pow(z, verbatim.sub(n, ONE)),
        verbatim.call("uppergamma", verbatim.sub(ONE, n), z),
      ),
  },
];
