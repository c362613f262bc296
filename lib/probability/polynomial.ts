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

/**
 * (1 + x + … + x^(sides - 1))^count. Differentiating ((1 - x^s)/(1 - x))^n gives a recurrence of
 * three terms, and the second half mirrors the first.
 */
export function powerOfOnes(sides: number, count: number): bigint[] {
  const degree = count * (sides - 1);
  const power = new Array<bigint>(degree + 1);
  power[0] = power[degree] = 1n;
  for (let j = 1; j <= degree / 2; j++) {
    let sum = BigInt(j - 1 + count) * power[j - 1];
    if (j >= sides) sum += BigInt(j - sides - count * sides) * power[j - sides];
    if (j > sides) sum += BigInt(degree - j + 1 + sides) * power[j - 1 - sides];
    power[j] = power[degree - j] = sum / BigInt(j);
  }
  return power;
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
