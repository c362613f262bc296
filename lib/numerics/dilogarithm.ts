/** The dilogarithm, brought near zero by inversion and reflection (DLMF §25.12). */
import * as R from "./ball.ts";
import * as C from "./complex.ts";
import type { Complex } from "./complex.ts";
import { evenBernoulli } from "./gamma.ts";

/** Σ B(k)·u^(k+1)/(k+1)! with u = −log(1 − z). Here |u| < 1.4, so each term is under a tenth of the last. */
function nearZero(z: Complex): Complex {
  const u = C.neg(C.log(C.sub(C.ONE, z)));
  const square = C.mul(u, u);
  let [sum, power] = [C.sub(u, C.scale(square, -2)), u];
  for (let k = 1;; k++) {
    power = C.div(C.mul(power, square), C.integer(2 * k * (2 * k + 1)));
    const term = C.mul(power, C.fromRational(evenBernoulli(k)));
    sum = C.add(sum, term);
    if (C.upper(term) <= Math.max(C.size(sum) - R.precision(), C.error(sum))) {
      return C.widen(sum, C.upper(term));
    }
  }
}

export function dilogarithm(z: Complex): Complex {
  if (C.isExactZero(z)) return z;
  const atOne = C.div(C.mul(C.pi(), C.pi()), C.integer(6));
  const rest = C.sub(C.ONE, z);
  // Within r of 1, it is within √r of its value there.
  if (C.mayBeZero(rest) && C.upper(rest) < -20) return C.widen(atOne, C.upper(rest) / 2);
  const [re, im] = [R.toNumber(z.re), R.toNumber(z.im)];
  if (re > 0.5 && Math.hypot(1 - re, im) <= 1) {
    return C.sub(C.sub(atOne, C.mul(C.log(z), C.log(rest))), nearZero(rest));
  }
  if (Math.hypot(re, im) <= 1) return nearZero(z);
  const log = C.log(C.neg(z));
  return C.neg([atOne, C.scale(C.mul(log, log), -1), nearZero(C.inverse(z))].reduce(C.add));
}
