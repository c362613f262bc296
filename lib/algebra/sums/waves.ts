/** Sums with a sine or cosine of the index, as the real parts of sums of powers. */
import { allDefined } from "../all_of.ts";
import { add, call, div, exp, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import type { Context } from "../context.ts";
import { asPower, integerOf, isCall, isExp, same } from "../expression/inspect.ts";
import { type Expr, I, type Sym, TWO, ZERO } from "../expression/tree.ts";
import { contains, freshSymbol } from "../expression/walk.ts";
import { factored, topAndBottom } from "../polynomial/forms.ts";
import { CIRCULAR, productsAsSums } from "../simplify/angles.ts";
import { simplify } from "../simplify/simplify.ts";
import { waveAndRest } from "./terms.ts";

type Parts = [re: Expr, im: Expr];

function timesParts([a, b]: Parts, [c, d]: Parts): Parts {
  return [sub(mul(a, c), mul(b, d)), add(mul(a, d), mul(b, c))];
}

function onCircle(angle: Expr): Parts {
  return [call("cos", angle), call("sin", angle)];
}

/** Past this a power is too long when multiplied out. */
const MOST_POWER = 6;

/** The parts of an expression that is real but for `w`, which is e^(I·angle). */
function partsAround(e: Expr, w: Sym, angle: Expr): Parts | undefined {
  if (!contains(e, w)) return [e, ZERO];
  const [base, exponent] = asPower(e);
  if (same(base, w)) return onCircle(expand(mul(angle, exponent)));
  const inner = allDefined(e.args.map((arg) => partsAround(arg, w, angle)));
  if (!inner) return undefined;
  if (e.kind === "add") return [sum(inner.map(([re]) => re)), sum(inner.map(([, im]) => im))];
  if (e.kind === "mul") return inner.reduce(timesParts);
  if (isExp(e)) return timesParts([exp(inner[1][0]), ZERO], onCircle(inner[1][1]));
  const [re, im] = inner[0];
  const square = simplify(expand(add(pow(re, 2), pow(im, 2))));
  // The logarithms here are of 1 − z with |z| ≤ 1, whose real part is positive.
  if (isCall(e, "log")) return [div(call("log", square), TWO), call("atan", div(im, re))];
  const n = e.kind === "pow" ? integerOf(exponent) : undefined;
  if (!n || Math.abs(n) > MOST_POWER) return undefined;
  const factor: Parts = n > 0 ? [re, im] : [div(re, square), div(neg(im), square)];
  return new Array<Parts>(Math.abs(n)).fill(factor).reduce(timesParts);
}

/** `total` sums a term with no wave. */
export function asRealPart(
  context: Context,
  f: Expr,
  k: Sym,
  total: (term: Expr) => Expr | undefined,
): Expr | undefined {
  const [wave, rest] = waveAndRest(f, k) ?? [];
  if (!wave || !rest || contains(f, I)) return undefined;
  const w = freshSymbol(["w", "z"], [f]);
  context.step`The wave is the real part of ${
    exp(mul(I, wave.phase))
  } times ${w}^${k}, where ${w} = ${exp(mul(I, wave.frequency))}`;
  const complex = total(mul(rest, pow(w, k)));
  const parts = complex && partsAround(complex, w, wave.frequency);
  if (!parts) return undefined;
  const [top, bottom] = topAndBottom(timesParts(onCircle(wave.phase), parts)[0]);
  return div(productsAsSums(top, CIRCULAR), factored(bottom));
}

/** T with T(k + 1) − T(k) = f(k), for a constant times a wave. */
export function plainWaveSum(f: Expr, k: Sym): Expr | undefined {
  const [wave, rest] = waveAndRest(f, k) ?? [];
  if (!wave || !rest || contains(rest, k)) return undefined;
  const half = div(wave.frequency, TWO);
  const angle = expand(add(mul(wave.frequency, k), wave.phase, neg(half)));
  return div(mul(rest, call("sin", angle)), mul(TWO, call("sin", half)));
}
