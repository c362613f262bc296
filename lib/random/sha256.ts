/**
 * SHA-256 (FIPS 180-4). The built-in one is a call out of JavaScript that takes a third of
 * a small roll, and loading it costs a tenth of start-up.
 */
import { Buffer } from "node:buffer";
import { integerRoot } from "../numbers/integers.ts";

const PRIMES = Array.from({ length: 310 }, (_, i) => i + 2)
  .filter((n, _, all) => all.every((d) => d >= n || n % d !== 0));

/** The first 32 bits after the point of a root of a prime. */
function rootFraction(prime: number, degree: number): number {
  return Number(BigInt.asIntN(32, integerRoot(BigInt(prime) << BigInt(32 * degree), degree)));
}

const START = PRIMES.slice(0, 8).map((prime) => rootFraction(prime, 2) | 0);
const ROUNDS = Int32Array.from(PRIMES, (prime) => rootFraction(prime, 3));
const BLOCK_BYTES = 64;

const schedule = new Int32Array(64);

function rotate(word: number, by: number): number {
  return word >>> by | word << 32 - by;
}

/** The state after the block at the start of `schedule`. */
function compress(state: number[]): number[] {
  let a = state[0], b = state[1], c = state[2], d = state[3];
  let e = state[4], f = state[5], g = state[6], h = state[7];
  for (let i = 0; i < 64; i++) {
    if (i >= 16) {
      const x = schedule[i - 15], y = schedule[i - 2];
      schedule[i] = schedule[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >>> 3) + schedule[i - 7] +
        (rotate(y, 17) ^ rotate(y, 19) ^ y >>> 10);
    }
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (g ^ e & (f ^ g)) +
        ROUNDS[i] + schedule[i] | 0;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b | c & (a | b)) | 0;
    h = g, g = f, f = e, e = d + first | 0;
    d = c, c = b, b = a, a = first + second | 0;
  }
  return [
    state[0] + a | 0,
    state[1] + b | 0,
    state[2] + c | 0,
    state[3] + d | 0,
    state[4] + e | 0,
    state[5] + f | 0,
    state[6] + g | 0,
    state[7] + h | 0,
  ];
}

/** The hash of text in UTF-8, as eight big-endian words. */
export function sha256(text: string): number[] {
  // One character to a byte, which ASCII already is.
  const bytes = /[^ -~]/.test(text) ? Buffer.from(text).toString("latin1") : text;
  const { length } = bytes;
  let state = START;
  for (let start = 0; start < length + 9; start += BLOCK_BYTES) {
    for (let i = 0; i < 16; i++) schedule[i] = 0;
    const used = Math.min(length - start, BLOCK_BYTES);
    for (let i = 0; i < used; i++) {
      schedule[i >> 2] |= bytes.charCodeAt(start + i) << 24 - 8 * (i & 3);
    }
    if (used >= 0 && used < BLOCK_BYTES) schedule[used >> 2] |= 0x80 << 24 - 8 * (used & 3);
    if (used < BLOCK_BYTES - 8) {
      schedule[14] = length >>> 29;
      schedule[15] = length << 3;
    }
    state = compress(state);
  }
  return state;
}
