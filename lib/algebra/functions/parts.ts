/** The size, sign and parts of a number. */
import * as N from "../../export/notation.ts";
import * as R from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import { holdsZero } from "../../numerics/interval.ts";
import { add, call, div, mul, neg, pow, product, sqrt, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { isNonnegative, isReal, signOf } from "../canonical/signs.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { factorsOf, same, termsOf } from "../expression/inspect.ts";
import { type Expr, I, num, ZERO } from "../expression/tree.ts";
import { contains } from "../expression/walk.ts";
import { exactAngle } from "./circular.ts";

/** The real and imaginary parts, where expanding shows them. */
export function realAndImaginary(e: Expr): [Expr, Expr] | undefined {
  if (isReal(e)) return [e, ZERO];
  const terms = termsOf(expand(e));
  const re = sum(terms.filter((term) => !contains(term, I)));
  const im = sum(terms.filter((term) => contains(term, I)).map((term) => div(term, I)));
  return isReal(re) && isReal(im) ? [re, im] : undefined;
}

function withParts(z: Expr, use: (re: Expr, im: Expr) => Expr | undefined): Expr | undefined {
  const parts = realAndImaginary(z);
  return parts && use(...parts);
}

function absolute(x: Expr): Expr | undefined {
  if (isNonnegative(x)) return x;
  if (signOf(x) === -1) return neg(x);
  const known = factorsOf(x).filter((factor) => signOf(factor) || same(factor, I));
  if (x.kind === "mul" && known.length > 0) {
    return product([...known, div(x, product(known))].map((factor) => call("Abs", factor)));
  }
  if (contains(x, I)) return withParts(x, (re, im) => sqrt(expand(add(pow(re, 2), pow(im, 2)))));
}

export const PART_FUNCTIONS: FunctionRecord[] = [
  {
    name: "Abs",
    parity: "even",
    exact: absolute,
    ball: (z) => C.of(C.abs(z)),
    bounds: (a) => ({ ...V.magnitude(a), isBroken: a.isBroken || holdsZero(a) }),
    breaks: breaksAt("corner", 0),
    realFor: "any",
    sign: "nonnegative",
    slope: (u) => call("sign", u),
    inverse: (value) => [neg(value), value],
    layOut: ([x], set) => N.fenced(set.whole(x), "||"),
  },
  {
    name: "sign",
    spellings: ["sgn", "signum"],
    parity: "odd",
    exact: (x) => {
      const sign = signOf(x);
      return sign === undefined ? undefined : num(sign);
    },
    ball: (z) => C.isReal(z) ? C.integer(C.side(z.re)) : C.div(z, C.of(C.abs(z))),
    bounds: V.stepped(Math.sign),
    breaks: breaksAt("jump", 0),
    realFor: "real",
    sign: "of the argument",
    slope: () => ZERO,
  },
  {
    name: "conjugate",
    spellings: ["conj"],
    exact: (z) => withParts(z, (re, im) => sub(re, mul(I, im))),
    ball: (z) => C.of(z.re, R.neg(z.im)),
    printRank: 10,
  },
  {
    name: "re",
    alsoSymbols: ["re"],
    exact: (z) => withParts(z, (re) => re),
    ball: (z) => C.of(z.re),
    realFor: "any",
    printRank: 11,
  },
  {
    name: "im",
    alsoSymbols: ["im"],
    exact: (z) => withParts(z, (_, im) => im),
    ball: (z) => C.of(z.im),
    realFor: "any",
    printRank: 12,
  },
  {
    name: "arg",
    alsoSymbols: ["arg"],
    exact: (z) => withParts(z, (re, im) => exactAngle(im, re)),
    ball: (z) => C.of(C.arg(z)),
    breaks: breaksAt("jump", 0),
    realFor: "any",
    printRank: 13,
  },
];
