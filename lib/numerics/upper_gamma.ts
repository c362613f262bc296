/** The incomplete gamma function of complex arguments (DLMF chapter 8). */
import * as R from "./ball.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";
import { eulerGamma, gamma } from "./gamma.ts";
import { ein } from "./special.ts";
import { isNegligible, modulus, plusWhole, TAIL_BITS, terminatingLength } from "./summing.ts";

/** Γ(a, z) by its asymptotic series, for |z| far past the precision and |a|. */
function upperGammaFar(a: Complex, z: Complex): Complex {
  let [sum, term] = [C.ONE, C.ONE];
  for (let k = 1; C.size(term) > -R.precision() || k <= modulus(a); k++) {
    term = C.div(C.mul(term, plusWhole(a, -k)), z);
    sum = C.add(sum, term);
  }
  const widened = C.widen(sum, C.upper(term) + 2 * TAIL_BITS);
  return C.mul(widened, C.mul(C.pow(z, plusWhole(a, -1)), C.exp(C.neg(z))));
}

/** Γ(−n, z), down from the exponential integral Γ(0, z). */
function upperGammaOfWhole(n: number, z: Complex): Complex {
  let value = C.sub(ein(z), C.add(eulerGamma(), C.log(z)));
  for (let k = 1; k <= n; k++) {
    const edge = C.mul(C.integerPower(z, BigInt(-k)), C.exp(C.neg(z)));
    value = C.div(C.sub(edge, value), C.integer(k));
  }
  return value;
}

/** Γ(a, z), cut along z < 0. */
export function upperGamma(a: Complex, z: Complex): Complex {
  if (C.isExactZero(z) && R.sign(a.re) > 0) return gamma(a);
  const reach = modulus(z) + modulus(a);
  if (modulus(z) > R.precision() + 4 * modulus(a)) return upperGammaFar(a, z);
  const n = terminatingLength(a);
  if (n !== undefined) return upperGammaOfWhole(n, z);
  let term = C.inverse(a);
  let sum = term;
  for (let k = 1; k < 2 * reach || !isNegligible(term, sum); k++) {
    term = C.div(C.mul(term, z), plusWhole(a, k));
    sum = C.add(sum, term);
  }
  const lower = C.mul(C.widen(sum, C.upper(term) + 1), C.mul(C.pow(z, a), C.exp(C.neg(z))));
  return C.sub(gamma(a), lower);
}
