/** What the methods of both directions give: a sum of simple pairs, each weighted and delayed. */
import { add, call, exp, mul, neg, pow, sub, sum } from "../canonical/arithmetic.ts";
import { isNonnegative } from "../canonical/signs.ts";
import { substitute, unmark } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isZero } from "../expression/inspect.ts";
import { hasImpulses } from "../expression/pieces.ts";
import {
  type Expr,
  MINUS_INFINITY,
  num,
  ONE,
  relation,
  type Sym,
  ZERO,
} from "../expression/tree.ts";
import { realAndImaginary } from "../functions/parts.ts";

export interface Pair {
  weight: Expr;
  delay: Expr;
  /** Before its delay. It may be an impulse at zero. */
  time: Expr;
  image: Expr;
  /** The integral converges where s is greater. `-oo` if it does everywhere. */
  abscissa: Expr;
  /** How fast `time` swings, roughly. */
  frequency: Expr;
}

/** Takes a function of `t` or of `s`, according to its direction. */
export type TransformMethod = (context: Context, given: Expr, t: Sym, s: Sym) => Pair[] | undefined;

export function pairOf(time: Expr, image: Expr, more: Partial<Pair> = {}): Pair {
  return { weight: ONE, delay: ZERO, time, image, abscissa: ZERO, frequency: ZERO, ...more };
}

export function impulsePair(weight: Expr, order: number, t: Sym, s: Sym): Pair {
  return pairOf(call("DiracDelta", t, num(order)), pow(s, order), {
    weight,
    abscissa: MINUS_INFINITY,
  });
}

/** Requires a delay not to be negative, where its symbols leave that open. */
export function requireLater(context: Context, delay: Expr): void {
  if (!isNonnegative(unmark(delay))) context.require(relation(">", unmark(delay), ZERO));
}

function byDelay(pairs: readonly Pair[]): Pair[][] {
  return [...Map.groupBy(pairs, ({ delay }) => delay.key).values()];
}

/** The function of time that the pairs add up to. `arrange` shapes what each delay switches on. */
export function timeOf(
  pairs: readonly Pair[],
  t: Sym,
  arrange: (e: Expr) => Expr = (e) => e,
): Expr {
  return sum(
    byDelay(pairs).map((own) => {
      const { delay } = own[0];
      const [kicks, smooth] = [true, false].map((isKick) =>
        sum(
          own.filter(({ time }) => hasImpulses(time) === isKick).map(({ weight, time }) =>
            mul(weight, time)
          ),
        )
      );
      const moved = (e: Expr): Expr => substitute(e, t, sub(t, delay));
      return add(
        moved(kicks),
        mul(moved(arrange(smooth)), isZero(delay) ? ONE : call("Heaviside", sub(t, delay))),
      );
    }),
  );
}

export function imageOfPairs(
  pairs: readonly Pair[],
  s: Sym,
  arrange: (e: Expr) => Expr = (e) => e,
): Expr {
  return sum(
    byDelay(pairs).map((own) =>
      mul(
        exp(neg(mul(own[0].delay, s))),
        arrange(sum(own.map(({ weight, image }) => mul(weight, image)))),
      )
    ),
  );
}

/** The size of `e` for either sign of its symbols. */
export function sizeOf(e: Expr): Expr {
  return call("Abs", unmark(e));
}

/** The real part of a rate, and the size of its imaginary part. */
export function growthOf(rate: Expr): Pick<Pair, "abscissa" | "frequency"> {
  const [abscissa, turning] = realAndImaginary(rate) ?? [call("re", rate), call("im", rate)];
  return { abscissa, frequency: sizeOf(turning) };
}
