/** Limits at infinity by expanding in the most rapidly varying part (Gruntz, 1996). */
import { TooLarge } from "../../numerics/budget.ts";
import { add, call, div, exp, mul, neg, pow, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { signOf } from "../canonical/signs.ts";
import { inSimplerFunctions, replace, rewrite, substitute } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { recordOf } from "../expression/function_record.ts";
import { infinitySign, integerOf, isCall, isExp, isZero, same } from "../expression/inspect.ts";
import {
  type Expr,
  HALF,
  INFINITY,
  MINUS_INFINITY,
  MINUS_ONE,
  num,
  ONE,
  PI,
  type Sym,
  sym,
  ZERO,
} from "../expression/tree.ts";
import { contains, distinct, isConstant } from "../expression/walk.ts";
import {
  CIRCULAR,
  HYPERBOLIC,
  hyperbolicAsExponential,
  isOfFamily,
  withAnglesOpened,
} from "../simplify/angles.ts";
import { seriesUntil } from "./expansion.ts";
import { phaseOf, phasesOf, steadySign, takesBothSigns } from "./phases.ts";
import * as S from "./series.ts";
import type { SeriesTerm } from "./series.ts";

const MOST_DEPTH = 60;

/** The limits of one problem as `x`, which is marked positive, grows. */
export class Growth {
  readonly #limits = new Map<string, Expr>();
  readonly #w = sym("#w", true);
  readonly #angles: Expr[] = [];
  #depth = 0;

  constructor(private readonly x: Sym) {}

  /** `e` in exponentials, logarithms and functions with plain series. */
  prepared(e: Expr): Expr {
    return rewrite(e, (part) => {
      if (!contains(part, this.x) || part.kind === "symbol") return undefined;
      const [u, exponent] = part.args;
      if (
        part.kind === "pow" && signOf(u) === -1 && isConstant(u) &&
        infinitySign(this.limit(exponent))
      ) {
        // A power of a negative number turns round and round, as its real part shows.
        return mul(this.prepared(pow(neg(u), exponent)), this.#onCircle("cos", mul(PI, exponent)));
      }
      if (part.kind === "pow") {
        return isExp(part) || !contains(exponent, this.x)
          ? undefined
          : exp(mul(exponent, call("log", u)));
      }
      if (isCall(part, "log") && isExp(u)) return u.args[1];
      if (part.kind !== "call" || part.name === "log") return undefined;
      const plain = inSimplerFunctions(part);
      if (plain) return this.prepared(plain);
      if (part.name === "Abs" || part.name === "sign") {
        return mul(num(this.sign(u)), part.name === "Abs" ? u : ONE);
      }
      const { main = 0, series } = recordOf(part.name);
      const direction = infinitySign(this.limit(part.args[main]));
      if (!direction) return undefined;
      if (isOfFamily(part, CIRCULAR)) return this.#onCircle(part.name, u);
      if (isOfFamily(part, HYPERBOLIC)) return hyperbolicAsExponential(part);
      if (part.name === "floor" || part.name === "ceiling") {
        return add(
          u,
          mul(HALF, add(call("sin", phaseOf(part)), part.name === "floor" ? MINUS_ONE : ONE)),
        );
      }
      const asymptotic = series?.atInfinity?.(
        part.args[main],
        num(direction),
        part.args.toSpliced(main, 1),
      );
      return asymptotic && this.prepared(asymptotic);
    });
  }

  /** A circular function of an unbounded angle, by a phase already met if the angles keep in step. */
  #onCircle(name: string, angle: Expr): Expr {
    for (const earlier of this.#angles) {
      const times = integerOf(this.limit(div(angle, earlier)));
      const gap = times && expand(sub(angle, mul(num(times), earlier)));
      if (!times || !gap || infinitySign(this.limit(gap))) continue;
      const [rest, phase] = [sym("#gap"), phaseOf(earlier)];
      const opened = withAnglesOpened(
        call(name, add(mul(num(times), phase), isZero(gap) ? ZERO : rest)),
        CIRCULAR,
        [phase],
      );
      return substitute(opened, rest, gap);
    }
    this.#angles.push(angle);
    return call(name, phaseOf(angle));
  }

  /** The sign that a prepared expression has from some point on. */
  sign(e: Expr): 1 | -1 {
    if (!contains(e, this.x)) return steadySign(e);
    return signOf(e) || this.sign(this.leadingTerm(e).coefficient);
  }

  /** The limit of a prepared expression. It holds a phase if the expression oscillates. */
  limit(e: Expr): Expr {
    if (!contains(e, this.x)) return e;
    if (same(e, this.x)) return INFINITY;
    let known = this.#limits.get(e.key);
    if (!known) {
      const { coefficient, exponent } = this.leadingTerm(e);
      const trend = vanishes(exponent) ? 0 : steadySign(exponent);
      known = trend > 0
        ? ZERO
        : trend === 0
        ? this.limit(coefficient)
        : this.#infinite(coefficient);
      this.#limits.set(e.key, known);
    }
    return known;
  }

  #infinite(coefficient: Expr): Expr {
    const swings = this.#depth === 0 && !contains(coefficient, this.x) &&
      phasesOf(coefficient).length > 0 && takesBothSigns(coefficient);
    return swings ? coefficient : this.sign(coefficient) > 0 ? INFINITY : MINUS_INFINITY;
  }

  /** The parts of `e` that vary most rapidly. */
  fastest(e: Expr): Expr[] {
    if (!contains(e, this.x)) return [];
    if (e.kind === "symbol") return [e];
    const groups = e.args.map((arg) => this.fastest(arg));
    if (isExp(e) && infinitySign(this.limit(e.args[1]))) groups.push([e]);
    return groups.reduce((a, b) => {
      if (!a.length || !b.length || a.some((p) => b.some((q) => same(p, q)))) {
        return distinct([...a, ...b]);
      }
      const [first, second] = [a[0], b[0]].map((own) =>
        isExp(own) ? own.args[1] : call("log", own)
      );
      const ratio = this.limit(div(first, second));
      return infinitySign(ratio) ? a : isZero(ratio) ? b : [...a, ...b];
    });
  }

  /** The first term in powers of a quantity that falls as fast as anything in `e` varies. */
  leadingTerm(e: Expr): Pick<SeriesTerm, "coefficient" | "exponent"> {
    if (++this.#depth > MOST_DEPTH) throw new TooLarge("The limit is nested too deeply");
    try {
      return this.#expanded(e);
    } finally {
      this.#depth--;
    }
  }

  #expanded(e: Expr): Pick<SeriesTerm, "coefficient" | "exponent"> {
    const [x, w] = [this.x, this.#w];
    const fastest = this.fastest(e).sort((a, b) => a.size - b.size);
    if (fastest.length === 0) return { coefficient: e, exponent: ZERO };
    const isPlain = same(fastest[0], x);
    if (isPlain && fastest.length > 1) return this.leadingTerm(substitute(e, x, exp(x)));
    // With w = 1/x, log(w) is written -x: putting e^x for x in a coefficient keeps its limit and sign.
    const logw = isPlain ? neg(x) : mul(num(-this.sign(fastest[0].args[1])), fastest[0].args[1]);
    const inW = (whole: Expr): Expr =>
      replace(whole, (part) => {
        if (!fastest.some((own) => same(own, part))) return undefined;
        if (isPlain) return pow(w, -1);
        const power = this.limit(div(part.args[1], logw));
        // The exponent is not multiplied out: a lone logarithm would leave it and hide a power of w.
        return mul(pow(w, power), exp(sub(inW(part.args[1]), mul(power, logw))));
      });
    const signOf = (coefficient: Expr): 1 | -1 => this.sign(coefficient);
    const requireSteady = (coefficient: Expr): unknown =>
      phasesOf(coefficient).length && signOf(coefficient);
    const series = seriesUntil(
      inW(e),
      { w, logw, count: 2, signOf, requireSteady },
      (s) => s.terms.length > 0 || S.isNothing(s),
    );
    return series.terms[0] ?? { coefficient: ZERO, exponent: ZERO };
  }
}
