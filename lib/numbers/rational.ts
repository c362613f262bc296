import { ReckonerError } from "../errors.ts";
import { floorDivide, gcd, ratioToNumber } from "./integers.ts";

/** Written exponents beyond this would take more memory than any real input needs. */
const MAX_DECIMAL_EXPONENT = 10_000;

/** An exact fraction in lowest terms, with a positive denominator. */
export class Rational {
  static readonly ZERO: Rational = new Rational(0n, 1n);
  static readonly ONE: Rational = new Rational(1n, 1n);

  private constructor(readonly numerator: bigint, readonly denominator: bigint) {}

  /** `numerator / denominator`, both whole numbers. */
  static of(numerator: bigint | number, denominator: bigint | number = 1n): Rational {
    const [top, bottom] = [BigInt(numerator), BigInt(denominator)];
    if (bottom === 1n) return new Rational(top, 1n);
    if (bottom === 0n) throw new ReckonerError("Division by zero has no value");
    const common = bottom < 0n ? -gcd(top, bottom) : gcd(top, bottom);
    return new Rational(top / common, bottom / common);
  }

  /** The exact value of decimal text such as `-1.25e3`. A number is read as it prints: 0.1 is 1/10. */
  static fromDecimal(decimal: string | number): Rational {
    const parts = /^([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i.exec(String(decimal));
    if (!parts) throw new ReckonerError(`Cannot read "${decimal}" as a decimal number`);
    const [, sign, whole, fraction, exponent = "0"] = parts;
    if (Math.abs(Number(exponent)) > MAX_DECIMAL_EXPONENT) {
      throw new ReckonerError(`The exponent in ${decimal} is beyond ±${MAX_DECIMAL_EXPONENT}`);
    }
    const digits = BigInt(whole + fraction) * (sign === "-" ? -1n : 1n);
    const scale = Number(exponent) - fraction.length;
    const power = 10n ** BigInt(Math.abs(scale));
    return scale < 0 ? Rational.of(digits, power) : Rational.of(digits * power);
  }

  get isInteger(): boolean {
    return this.denominator === 1n;
  }

  get isZero(): boolean {
    return this.numerator === 0n;
  }

  get isOne(): boolean {
    return this.numerator === 1n && this.denominator === 1n;
  }

  get sign(): -1 | 0 | 1 {
    return this.numerator > 0n ? 1 : this.numerator < 0n ? -1 : 0;
  }

  add(other: Rational): Rational {
    if (this.denominator === other.denominator) {
      return Rational.of(this.numerator + other.numerator, this.denominator);
    }
    return Rational.of(
      this.numerator * other.denominator + other.numerator * this.denominator,
      this.denominator * other.denominator,
    );
  }

  sub(other: Rational): Rational {
    return this.add(other.neg());
  }

  mul(other: Rational): Rational {
    return Rational.of(this.numerator * other.numerator, this.denominator * other.denominator);
  }

  div(other: Rational): Rational {
    return Rational.of(this.numerator * other.denominator, this.denominator * other.numerator);
  }

  neg(): Rational {
    return new Rational(-this.numerator, this.denominator);
  }

  abs(): Rational {
    return this.numerator < 0n ? this.neg() : this;
  }

  /** This to a whole power. The caller bounds the size of the result. */
  pow(exponent: bigint | number): Rational {
    const n = BigInt(exponent);
    if (n < 0n) return Rational.ONE.div(this).pow(-n);
    return new Rational(this.numerator ** n, this.denominator ** n);
  }

  floor(): bigint {
    return floorDivide(this.numerator, this.denominator);
  }

  ceil(): bigint {
    return -floorDivide(-this.numerator, this.denominator);
  }

  /** Negative, zero or positive as this is below, equal to or above `other`. */
  compare(other: Rational): number {
    const gap = this.numerator * other.denominator - other.numerator * this.denominator;
    return gap > 0n ? 1 : gap < 0n ? -1 : 0;
  }

  equals(other: Rational): boolean {
    return this.numerator === other.numerator && this.denominator === other.denominator;
  }

  toNumber(): number {
    return this.isInteger
      ? Number(this.numerator)
      : ratioToNumber(this.numerator, this.denominator);
  }

  /** `"11/20"`, or `"3"` for a whole number. */
  toString(): string {
    return this.isInteger ? `${this.numerator}` : `${this.numerator}/${this.denominator}`;
  }
}
