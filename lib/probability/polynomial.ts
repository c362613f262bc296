// Polynomials with non-negative coefficients, lowest power first, whose first is not zero.

/** C(n, 0) to C(n, upTo). */
export function binomialRow(n: number, upTo = n): bigint[] {
  const row = [1n];
  for (let k = 1; k <= upTo; k++) row.push(row[k - 1] * BigInt(n - k + 1) / BigInt(k));
  return row;
}

/** Multiplies by 1 + x + … + x^(width - 1), with a sliding sum. */
export function multiplyByOnes(polynomial: bigint[], width: number): bigint[] {
  const product = new Array<bigint>(polynomial.length + width - 1);
  let window = 0n;
  for (let i = 0; i < product.length; i++) {
    if (i < polynomial.length) window += polynomial[i];
    if (i >= width) window -= polynomial[i - width];
    product[i] = window;
  }
  return product;
}

/**
 * Kronecker substitution: each factor is packed into one number, with `bits` bits a coefficient,
 * so that one multiplication does the work. No coefficient of the product may need more bits.
 */
export function multiplyPacked(a: bigint[], b: bigint[], bits: number): bigint[] {
  const digits = Math.ceil(bits / 4);
  const pack = (polynomial: bigint[]): bigint =>
    BigInt(`0x${polynomial.map((term) => term.toString(16).padStart(digits, "0")).join("")}`);
  const packed = pack(a);
  const length = a.length + b.length - 1;
  const hex = (packed * (a === b ? packed : pack(b))).toString(16).padStart(length * digits, "0");
  const product = new Array<bigint>(length);
  for (let i = 0; i < length; i++) {
    product[i] = BigInt(`0x${hex.slice(i * digits, (i + 1) * digits)}`);
  }
  return product;
}

/** So many ordinary dice with so many sides. */
export interface FlatDice {
  sides: number;
  count: number;
}

/**
 * The product of (1 + x + … + x^(sides - 1))^count over some kinds of dice. Its logarithmic
 * derivative gives j p[j] = N (p[j-1] + p[j-2] + …) - Σ count sides (p[j-sides] + p[j-2 sides] + …)
 * for N dice in all, and the second half mirrors the first.
 */
export function productOfOnes(dice: FlatDice[]): bigint[] {
  const degree = dice.reduce((sum, { sides, count }) => sum + count * (sides - 1), 0);
  const all = BigInt(dice.reduce((sum, { count }) => sum + count, 0));
  const kinds = dice.filter(({ sides }) => sides <= degree / 2).map(({ sides, count }) => ({
    sides,
    factor: BigInt(count * sides),
    strided: new Array<bigint>(sides).fill(0n),
  }));
  const product = new Array<bigint>(degree + 1);
  product[0] = product[degree] = 1n;
  let earlier = 0n;
  for (let j = 1; j <= degree / 2; j++) {
    let sum = all * (earlier += product[j - 1]);
    for (const { sides, factor, strided } of kinds) {
      if (j >= sides) sum -= factor * (strided[j % sides] += product[j - sides]);
    }
    product[j] = product[degree - j] = sum / BigInt(j);
  }
  return product;
}

/** J. C. P. Miller's recurrence for a power (Knuth, TAOCP volume 2, section 4.7). */
export function powerByRecurrence(base: bigint[], count: number): bigint[] {
  const places = base.flatMap((term, i) => i > 0 && term !== 0n ? [i] : []);
  const power = new Array<bigint>(count * (base.length - 1) + 1);
  power[0] = base[0] ** BigInt(count);
  // For the coefficient j, the factor of a place i is ((count + 1) i - j) base[i].
  const factors = places.map((i) => BigInt(count * i) * base[i]);
  for (let j = 1; j < power.length; j++) {
    let sum = 0n;
    for (let k = 0; k < places.length && places[k] <= j; k++) {
      sum += factors[k] * power[j - places[k]];
      factors[k] -= base[places[k]];
    }
    power[j] = sum / (BigInt(j) * base[0]);
  }
  return power;
}
