/** Everything that `table.ts` declares. */
import { BASE_OPERATIONS } from "./bases.ts";
import { DIOPHANTINE } from "./diophantine.ts";
import { DIVISOR_OPERATIONS } from "./divisors.ts";
import { MODULAR_OPERATIONS } from "./modular.ts";
import { PRIME_OPERATIONS } from "./primes.ts";

export const INTEGER_IMPLEMENTATIONS = {
  ...DIVISOR_OPERATIONS,
  ...PRIME_OPERATIONS,
  ...MODULAR_OPERATIONS,
  ...BASE_OPERATIONS,
  diophantine: DIOPHANTINE,
};
