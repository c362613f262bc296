import { ReckonerError } from "../errors.ts";
import { bitLength, integerRoot } from "../numbers/integers.ts";
import { Rational } from "../numbers/rational.ts";
import * as R from "./ball.ts";
import type { Ball } from "./ball.ts";
import { spend } from "./budget.ts";
import * as C from "./complex.ts";
import { exp, log, pi } from "./elementary.ts";

/** A longer fraction costs more to reduce than it is worth, so its value is carried as a ball. */
export const MOST_EXACT_BITS = 20_000;
/** The precisions between which a sign or a floor is sought. */
const [LEAST_BITS, MOST_BITS] = [96, 8192];

/** The binary digits of the longer of a fraction's two parts. */
export function lengthOf({ numerator, denominator }: Rational): number {
  return Math.max(bitLength(numerator), bitLength(denominator));
}

/** A real number: a fraction where it is known to be one, and a ball at any precision. */
export class Real {
  static readonly ZERO: Real = Real.of(0);
  static readonly HALF: Real = Real.of(Rational.of(1, 2));
  static readonly ONE: Real = Real.of(1);
  static readonly TWO: Real = Real.of(2);
  static readonly PI: Real = Real.computed(pi);

  #known?: { bits: number; ball: Ball };

  private constructor(readonly exact: Rational | undefined, private readonly compute: () => Ball) {}

  /** A fraction or a whole number. */
  static of(value: Rational | bigint | number): Real {
    const exact = value instanceof Rational ? value : Rational.of(value);
    return new Real(exact, () => R.fromRational(exact));
  }

  /** The number that `compute` encloses, more tightly as the working precision rises. */
  static computed(compute: () => Ball): Real {
    return new Real(undefined, compute);
  }

  /** Adds in halves, so that a long list makes no long chain of calls. */
  static sum(terms: readonly Real[]): Real {
    if (terms.length <= 1) return terms[0] ?? Real.ZERO;
    const half = terms.length >> 1;
    return Real.sum(terms.slice(0, half)).add(Real.sum(terms.slice(half)));
  }

  /** A ball that holds the number, worked out at no less than the working precision. */
  ball(): Ball {
    const bits = R.precision();
    if (!this.#known || this.#known.bits < bits) this.#known = { bits, ball: this.compute() };
    return this.#known.ball;
  }

  #combine(other: Real, operation: "add" | "sub" | "mul" | "div"): Real {
    const length = this.exact && other.exact && lengthOf(this.exact) + lengthOf(other.exact);
    if (this.exact && other.exact && length !== undefined && length <= 2 * MOST_EXACT_BITS) {
      spend(1 + (length >> 4));
      return Real.of(this.exact[operation](other.exact));
    }
    return Real.computed(() => R[operation](this.ball(), other.ball()));
  }

  add(other: Real): Real {
    return this.#combine(other, "add");
  }

  sub(other: Real): Real {
    return other === this ? Real.ZERO : this.#combine(other, "sub");
  }

  mul(other: Real): Real {
    return this.exact?.isZero || other.exact?.isZero ? Real.ZERO : this.#combine(other, "mul");
  }

  div(other: Real): Real {
    return this.exact?.isZero && other.sign() !== 0 ? this : this.#combine(other, "div");
  }

  neg(): Real {
    return this.exact ? Real.of(this.exact.neg()) : Real.computed(() => R.neg(this.ball()));
  }

  abs(): Real {
    return this.exact ? Real.of(this.exact.abs()) : Real.computed(() => R.abs(this.ball()));
  }

  square(): Real {
    return this.mul(this);
  }

  /** The square root of a number that is not negative. */
  sqrt(): Real {
    if (this.exact) {
      const { numerator, denominator } = this.exact.abs();
      const [top, bottom] = [integerRoot(numerator, 2), integerRoot(denominator, 2)];
      if (top * top === numerator && bottom * bottom === denominator) {
        return Real.of(Rational.of(top, bottom));
      }
    }
    return Real.computed(() => R.sqrt(this.ball()));
  }

  /** This to a whole power, or a positive number to any. */
  pow(exponent: Real): Real {
    if (this.exact?.isOne) return this;
    if (!exponent.exact?.isInteger) return this.log().mul(exponent).exp();
    const n = exponent.exact.numerator;
    if (this.exact?.isZero && n > 0n) return this;
    if (this.exact && lengthOf(this.exact) * Math.abs(Number(n)) <= MOST_EXACT_BITS) {
      return Real.of(this.exact.pow(n));
    }
    return Real.computed(() => C.integerPower(C.of(this.ball()), n).re);
  }

  exp(): Real {
    return this.exact?.isZero ? Real.ONE : Real.computed(() => exp(this.ball()));
  }

  /** The natural logarithm of a positive number. */
  log(): Real {
    return this.exact?.isOne ? Real.ZERO : Real.computed(() => log(this.ball()));
  }

  /** Refuses a number that is not known to be a fraction and cannot be told from zero. */
  sign(): -1 | 0 | 1 {
    return this.exact?.sign ??
      this.#settle((x) => R.isExactZero(x) ? 0 : R.sign(x) || undefined);
  }

  /** Negative, zero or positive as this is below, equal to or above `other`. */
  compare(other: Real): number {
    return this.exact && other.exact ? this.exact.compare(other.exact) : this.sub(other).sign();
  }

  floor(): bigint {
    if (this.exact) return this.exact.floor();
    const nearest = this.#settle((x) => x.error < -2 ? R.nearestInteger(x) : undefined);
    return this.compare(Real.of(nearest)) < 0 ? nearest - 1n : nearest;
  }

  /** A double near the number, for choosing a method. Never for an answer. */
  estimate(): number {
    return this.exact?.toNumber() ?? this.#settle(R.toNumber);
  }

  #settle<T>(read: (x: Ball) => T | undefined): T {
    const settled = R.refine(LEAST_BITS, MOST_BITS, () => read(this.ball()));
    if (settled !== undefined) return settled;
    throw new ReckonerError(
      "Two values cannot be told apart at 1,800 digits, and cannot be proved equal",
    );
  }
}
