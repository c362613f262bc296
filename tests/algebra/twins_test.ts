// The clever algorithms beside plain ones.
import { evaluate as peerValue } from "mathjs";
import { read } from "./trees.ts";
import { solveSystem } from "../../mod.ts";
import { deepEqual, equal, ok } from "../support/assert.ts";
import { expressionMaker } from "./expressions.ts";
import { expand } from "../../lib/algebra/canonical/expand.ts";
import { canonical } from "../../lib/algebra/canonical/substitute.ts";
import { isProvedZero } from "../../lib/algebra/check/identity.ts";
import { bounderOf } from "../../lib/algebra/expression/bounds.ts";
import { sym } from "../../lib/algebra/expression/tree.ts";
import { factorPoly } from "../../lib/algebra/polynomial/factor.ts";
import { commonFactor } from "../../lib/algebra/polynomial/gcd.ts";
import * as P from "../../lib/algebra/polynomial/poly.ts";
import { toText } from "../../lib/algebra/print/text.ts";
import { Rational } from "../../lib/numbers/rational.ts";
import { attempt } from "../../lib/numerics/budget.ts";

function polynomial(coefficients: number[]) {
  return P.fromCoefficients(0, coefficients.map((c) => Rational.of(c)));
}

function range(from: number, to: number) {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

Deno.test("factoring a quartic finds what trial division finds", () => {
  // With a leading 1 and coefficients up to 2, every root is below 3, which bounds any factor.
  const trials = [
    ...range(-2, 2).map((a) => [a, 1]),
    ...range(-2, 2).flatMap((a) => range(-5, 5).map((b) => [a, b, 1])),
  ].map(polynomial);
  for (let code = 0; code < 625; code++) {
    const p = polynomial([...[1, 5, 25, 125].map((place) => Math.floor(code / place) % 5 - 2), 1]);
    let [rest, count] = [p, 0];
    for (const trial of trials) {
      for (let next; (next = P.divide(rest, trial)); count++) rest = next;
    }
    const found = factorPoly(p).factors.reduce((total, [, times]) => total + times, 0);
    equal(found, count + Number(!P.isNumber(rest)), `polynomial ${code}`);
  }
});

Deno.test("the greatest common divisor is the one that Euclid's algorithm gives", () => {
  const { below } = expressionMaker("gcd");
  const random = () => polynomial([...range(0, below(4)).map(() => below(19) - 9), 1 + below(3)]);
  for (let i = 0; i < 300; i++) {
    const shared = random();
    const [a, b] = [P.mul(shared, random()), P.mul(shared, random())];
    let [p, q] = [a, b];
    while (!P.isZero(q)) [p, q] = [q, P.divideWithRemainder(p, q, 0)![1]];
    ok(P.equals(P.primitive(commonFactor(a, b)), P.primitive(p)));
  }
});

Deno.test("one evaluation proves an identity exactly when multiplying out does", () => {
  const make = expressionMaker("identity");
  for (let i = 0; i < 200; i++) {
    const product = [0, 1].map(() => `(${make.polynomial(["x", "y"], 3)})`).join("*");
    const flat = toText(expand(canonical(read(product))));
    const slip = i % 2 ? `x^${make.below(7)}*y^${make.below(7)}` : "0";
    equal(isProvedZero(read(`${product} - (${flat}) + ${slip}`)), slip === "0", product);
  }
});

Deno.test("the bounds over a range hold the value at each point sampled in it", () => {
  const make = expressionMaker("intervals");
  let held = 0;
  for (let i = 0; i < 500; i++) {
    const text = make.expression(1 + i % 3, ["x"]).replaceAll("cbrt", "atan");
    const [from, width] = [(make.below(100) - 50) / 7.3, make.pick(0.01, 0.4, 5)];
    const bounds = attempt(() => bounderOf(read(text), sym("x"), new Map())(from, from + width));
    if (!bounds || bounds.isBroken) continue;
    for (const x of range(0, 6).map((k) => from + k * width / 6)) {
      const value = peerValue(text, { x });
      if (!Number.isFinite(value)) continue;
      const slack = 1e-9 * (1 + Math.abs(value));
      ok(value >= bounds.low - slack && value <= bounds.high + slack, `${text} at ${x}`);
      held++;
    }
  }
  ok(held > 1500);
});

Deno.test("elimination finds the whole-number solutions that trying them all finds", {
  sanitizeOps: false,
}, async () => {
  const make = expressionMaker("systems");
  for (let i = 0; i < 30; i++) {
    const planted = { x: make.below(7) - 3, y: make.below(7) - 3 };
    const equations = [
      make.pick("x^2 + y^2", "x^2 - 2*y^2"),
      make.pick("x*y", "x*y + x", "x^2 - y"),
    ]
      .map((side) => `${side} - (${peerValue(side, planted)})`);
    const tried = range(-9, 9).flatMap((x) => range(-9, 9).map((y) => ({ x, y })))
      .filter((point) => equations.every((f) => peerValue(f, point) === 0))
      .map(({ x, y }) => `{x: ${x}, y: ${y}}`);
    const { result } = await solveSystem(equations);
    deepEqual(result.match(/\{x: -?\d, y: -?\d\}/g), tried, `${equations}`);
  }
});
