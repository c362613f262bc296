/** The operations on whole numbers, as the reader knows them. */
import { symbolsOf } from "../../expression/walk.ts";
import { deferred, deferredKind, taking } from "../deferred.ts";
import type { Operation } from "../operation.ts";
import type { ProblemKind } from "../problem.ts";
import { asCongruence, conjuncts } from "./recognition.ts";

export const INTEGER_OPERATIONS: Operation[] = deferred({
  factorint: taking(1, 1, "factorinteger", "prime_factorization", "ifactor"),
  primefactors: taking(1, 1, "prime_factors"),
  divisors: taking(1, 1),
  divisor_count: taking(1, 1, "numdiv"),
  divisor_sigma: taking(1, 2),
  totient: taking(1, 1, "eulerphi", "euler_phi"),
  mobius: taking(1, 1, "moebius", "moebiusmu"),
  prime: taking(1, 1, "nthprime"),
  primepi: taking(1, 1),
  primerange: taking(1, 2),
  nextprime: taking(1, 1, "next_prime"),
  prevprime: taking(1, 1, "prev_prime"),
  gcdex: taking(2, 2, "igcdex", "egcd", "xgcd", "extended_gcd", "bezout"),
  mod_inverse: taking(2, 2, "modinv", "modinverse", "invmod", "inverse_mod"),
  crt: taking(2, 2),
  n_order: taking(2, 2, "multiplicative_order", "multiplicativeorder"),
  primitive_root: taking(1, 1, "primitiveroot"),
  discrete_log: taking(3, 3),
  jacobi_symbol: taking(2, 2, "jacobisymbol"),
  legendre_symbol: taking(2, 2),
  diophantine: { ...taking(1, 1), variablesOf: (args) => symbolsOf(...args) },
  bin: taking(1, 1),
  oct: taking(1, 1),
  hex: taking(1, 1),
  base_repr: taking(2, 2, "to_base"),
}, async () => (await import("./implementations.ts")).INTEGER_IMPLEMENTATIONS);

export const CONGRUENCE: ProblemKind = deferredKind(
  (problem) => conjuncts(problem).some(asCongruence),
  async () => (await import("./congruence.ts")).CONGRUENCES,
);
