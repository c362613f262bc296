/** Expressions as rational functions of kernels: symbols, calls, roots and exponentials. */
import { lcm } from "../../numbers/integers.ts";
import { Rational } from "../../numbers/rational.ts";
import { div, mul, pow, product, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { primePowers } from "../canonical/surds.ts";
import {
  asPower,
  isOne,
  isRadical,
  rationalOf,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import { type Expr, num } from "../expression/tree.ts";
import { contains, isConstant } from "../expression/walk.ts";
import { compareExpressions } from "../print/order.ts";
import { factorPoly } from "./factor.ts";
import * as P from "./poly.ts";
import type { Poly } from "./poly.ts";
import * as Q from "./quotient.ts";
import type { Quotient } from "./quotient.ts";

/** base^(times·unit), where `unit` has no numeric factor. */
interface Piece {
  base: Expr;
  unit: Expr;
  times: Rational;
}

/** SymPy's order of variables, which decides the signs in a factored form. */
const LETTER_ORDER = "xyzpqrstuvwabcdefghijklmno";

function rank(kernel: Expr): number {
  if (isConstant(kernel)) return 99;
  const letter = kernel.kind === "symbol" && /^[a-z]\d*$/.test(kernel.name) ? kernel.name[0] : "?";
  return LETTER_ORDER.includes(letter) ? LETTER_ORDER.indexOf(letter) : 50;
}

/** A power by the terms of its exponent, and by primes when its base is a number: 4^(x + 1/2) is 2^(2x)·2. */
function piecesOf(e: Expr): Piece[] {
  const [base, exponent] = asPower(e);
  const terms = termsOf(exponent.kind === "number" ? exponent : expand(exponent)).map(
    splitCoefficient,
  );
  const value = rationalOf(base);
  const bases: [Expr, number][] = value?.sign === 1
    ? primePowers(value).map(([p, n]) => [num(p), n])
    : [[base, 1]];
  return bases.flatMap(([base, n]) =>
    terms.map(([times, unit]) => ({ base, unit, times: times.mul(Rational.of(n)) }))
  );
}

function isCompound(e: Expr): boolean {
  return e.kind === "number" || e.kind === "add" || e.kind === "mul" || e.kind === "pow";
}

/** Kernels are taken to be unrelated, so equal quotients mean equal expressions but not the reverse. */
export class Ring {
  /** Variable `i` stands for `kernels[i]`. */
  readonly kernels: Expr[];
  readonly #slots = new Map<string, { base: Expr; unit: Expr; parts: bigint; index: number }>();

  /** A ring that holds all of `expressions`. Kernels that hold any of `leading` come first. */
  constructor(expressions: readonly Expr[], leading: readonly Expr[] = []) {
    [...expressions, ...leading].forEach((e) => this.#register(e));
    const slots = [...this.#slots.values()].map((slot) => {
      const kernel = pow(slot.base, div(slot.unit, num(slot.parts)));
      const place = leading.findIndex((first) => contains(kernel, first));
      return { slot, kernel, order: (place < 0 ? leading.length : place) * 100 + rank(kernel) };
    }).sort((a, b) => a.order - b.order || compareExpressions(a.kernel, b.kernel));
    slots.forEach(({ slot }, index) => slot.index = index);
    this.kernels = slots.map(({ kernel }) => kernel);
  }

  #register(e: Expr): void {
    if (e.kind === "number") return;
    if (e.kind === "add" || e.kind === "mul") return e.args.forEach((arg) => this.#register(arg));
    for (const { base, unit, times } of piecesOf(e)) {
      if (isOne(unit) && isCompound(base)) this.#register(base);
      if (isOne(unit) && isCompound(base) && times.isInteger) continue;
      const key = base.key + unit.key;
      const parts = lcm(this.#slots.get(key)?.parts ?? 1n, times.denominator);
      this.#slots.set(key, { base, unit, parts, index: 0 });
    }
  }

  #ofPiece({ base, unit, times }: Piece): Quotient {
    let whole = Q.ONE;
    if (isOne(unit) && isCompound(base)) {
      const count = times.numerator / times.denominator;
      [whole, times] = [Q.pow(this.toQuotient(base), Number(count)), times.sub(Rational.of(count))];
    }
    if (times.isZero) return whole;
    const { parts, index } = this.#slots.get(base.key + unit.key)!;
    return Q.mul(whole, Q.pow(Q.of(P.monomial(index)), times.mul(Rational.of(parts)).toNumber()));
  }

  /** For one of the ring's expressions, or any part, sum or product of them. */
  toQuotient(e: Expr): Quotient {
    if (e.kind === "number") return Q.of(e.value);
    if (e.kind === "add") return e.args.map((arg) => this.toQuotient(arg)).reduce(Q.add);
    if (e.kind === "mul") return e.args.map((arg) => this.toQuotient(arg)).reduce(Q.mul);
    return piecesOf(e).map((piece) => this.#ofPiece(piece)).reduce(Q.mul, Q.ONE);
  }

  /** As a sum of terms. */
  toExpr(p: Poly): Expr {
    const terms = P.termsOf(p).map(({ coefficient, powers }) =>
      mul(num(coefficient), ...powers.map(([index, degree]) => pow(this.kernels[index], degree)))
    );
    const total = sum(terms);
    return this.kernels.some((kernel) => isRadical(kernel) && kernel.args[0].kind === "add")
      ? expand(total)
      : total;
  }

  /** As one fraction with whole coefficients, or as a polynomial. */
  toFraction({ top, bottom }: Quotient): Expr {
    if (P.isNumber(bottom)) return this.toExpr(top);
    const scale = Rational.of(P.content(top).denominator);
    return div(this.toExpr(P.scale(top, scale)), this.toExpr(P.scale(bottom, scale)));
  }

  /** As a product of irreducible factors. */
  toFactored({ top, bottom }: Quotient): Expr {
    return product([top, bottom].flatMap((p, side) => {
      const { unit, factors } = factorPoly(p);
      return [
        num(unit),
        ...factors.map(([factor, times]) => pow(this.toExpr(factor), side ? -times : times)),
      ];
    }));
  }

  /** The variables of `p` whose kernels hold `x`. */
  variablesWith(p: Poly, x: Expr): number[] {
    return P.variablesOf(p).filter((index) => contains(this.kernels[index], x));
  }
}
