// Whole numbers and congruences. Values are model-labelled.
import { lehmer } from "../../lib/numerics/lehmer.ts";
import { equal, ok } from "../support/assert.ts";
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "primes, divisors and remainders",
    "simplify",
    `
    factorint(600851475143) → {71: 1, 839: 1, 1471: 1, 6857: 1}
    factorint(2^64+1) → {274177: 1, 67280421310721: 1}
    factorint(-12) → {-1: 1, 2: 2, 3: 1}
    divisors(36) → [1, 2, 3, 4, 6, 9, 12, 18, 36]
    [totient(10^18), divisor_count(360), divisor_sigma(28), mobius(30)] → [400000000000000000, 24, 56, -1]
    [prime(100), primepi(1000), nextprime(13), prevprime(13)] → [541, 168, 17, 11]
    nextprime(10^30) - 10^30 → 57 // Baillie–PSW
    primerange(10, 23) → [11, 13, 17, 19] // stops short of 23
    gcdex(240, 46) → (-9, 47, 2)
    [mod_inverse(3, 7), 17^-1 mod 43, pow(2, 10, 1000)] → [5, 38, 24]
    crt([3,5,7],[2,3,2]) → 23 // multiple of 105
    crt([4,6],[1,3]) → 9
    [n_order(2, 7), primitive_root(41), discrete_log(41, 15, 7), legendre_symbol(2, 11)] → [3, 6, 3, -1]
    diophantine(3x + 5y = 7) → {x: 5*t + 4, y: -3*t - 1}
    diophantine(6x - 4y = 3) → [] // no solution
    [fibonacci(50), fibonacci(-4), lucas(10), catalan(5), harmonic(4)] → [12586269025, -3, 123, 42, 25/12]
    hex(-255) → -0xff
    base_repr(100, 3) → 10201`,
  ],
  [
    "numerals in the calculator",
    "evaluate",
    `
    bin(10) → 0b1010
    hex(0xF0 + 0b11) → 0xf3`,
  ],
  [
    "bad input and limits",
    "simplify",
    `
    totient(2.5) → !whole number
    divisors(0) → !1 or more
    mod_inverse(6, 9) → !share the factor 3
    crt([4,6],[1,2]) → !No number leaves
    crt([2,3,2],[3,5,7]) → !moduli first
    primitive_root(8) → !no primitive root
    diophantine(x^2 + y^2 = 25) → !one linear equation
    factorint(10^99) → {2: 99, 5: 99}
    factorint(10^100) → !up to 100 digits
    divisor_count(210^10) → 14641
    divisors(210^10) → !more than 10000
    primepi(10^8) → 5761455
    primepi(10^8 + 1) → !up to 100000000
    prime(5000000) → 86028121
    prime(5000001) → !up to 5000000
    nextprime(10^300) → !up to 300 digits
    base_repr(35, 36) → z
    base_repr(35, 37) → !from 2 to 36`,
  ],
  [
    "congruences",
    "solve",
    String.raw`
    6x = 4 (mod 10) → [4, 9] // modulo 10
    3x \equiv 1 \pmod{7} → [5]
    x^2 = 2 mod 7 → [3, 4] // Read as the congruence
    x^2 ≡ 2x + 3 mod 7 → [3, 6]
    3x + 1 mod 7 = 0 → [2]
    x = 2 mod 3, x = 3 mod 5 → [8] // modulo 15
    x ≡ 2 mod 3 and x ≡ 1 mod 6 → []
    x/2 = 3 (mod 7) → [6] // its inverse
    x^2 = 2 (mod 1000000007) → [59713600, 940286407]
    x^3 = 8 (mod 10007^2) → [2]
    x^1001 = 2 (mod 101) → [2]
    3^x = 13 (mod 17) → [4] // modulo 16
    2^x = 3 (mod 7) → []
    3x = 1 (mod 7), 0 <= x < 30 → [5, 12, 19, 26]
    2x + 3y = 1 (mod 7), x + y = 2 (mod 7) → [{x: 5, y: 4}]
    x^2 + y^2 = 0 (mod 3) → [{x: 0, y: 0}]
    3x = 1 (mod 7), x > 0 → !both sides
    3x = 1 (mod 0) → !1 or more
    a*x = 1 (mod 7) ; x → !a has no value
    sin(x) = 1 (mod 7) → !sums, products and whole powers
    10001x = 0 (mod 10001) → !more than 10000
    x*y = 1 (mod 317) → !more than 100000`,
  ],
  [
    "any right form is correct, and each corruption is not",
    "check_answer",
    `
    6x = 4 (mod 10) ; x = 4 (mod 5) → correct
    6x = 4 (mod 10) ; 4 → incorrect // misses 9
    3x = 1 (mod 7) ; x = 7k + 5 → correct
    3x = 1 (mod 7) ; x = 14k + 5 → incorrect
    x^2 = 2 (mod 7) ; x = ±3 → correct
    x^2 = 2 (mod 7) ; [2, 3, 4] → incorrect // 2 is not a solution
    x^2 = 3 (mod 7) ; no solution → correct
    2x + 3y = 1 (mod 7), x + y = 2 (mod 7) ; x = 5, y = 4 → correct
    2x + 3y = 1 (mod 7), x + y = 2 (mod 7) ; x = 4, y = 5 → incorrect
    mod_inverse(3, 7) ; -2 → correct
    crt([3,5],[2,3]) ; 9 → incorrect
    factorint(360) ; 2^3*3^2*5 → correct
    factorint(360) ; 8*45 → incorrect // power of a prime
    divisors(6) ; 6, 3, 2, 1 → correct
    divisors(6) ; 1, 2, 3 → incorrect // misses 6
    gcdex(240, 46) ; (14, -73, 2) → correct
    primitive_root(7) ; 5 → correct
    primitive_root(7) ; 2 → incorrect
    diophantine(3x + 5y = 7) ; x = -1 + 5k, y = 2 - 3k → correct
    diophantine(3x + 5y = 7) ; x = -1 + 10k, y = 2 - 6k → incorrect
    bin(10) ; 1010 → correct
    bin(10) ; 0b00001010 → correct
    bin(10) ; 10 → incorrect
    bin(10) ; 1011 → incorrect`,
  ],
];

Deno.test("whole numbers", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }

  await t.step(
    "roots by lifting and remainders are those found by trying every residue",
    async () => {
      const random = lehmer(5);
      for (const modulus of [8, 27, 32, 45, 49, 72, 100, 128, 243, 360, 1001, 2003, 3001, 6002]) {
        const [a, b, root] = [random() % 9, random() % 9, random() % modulus];
        const value = (x: number) => (x ** 3 + a * x * x + b * x) % modulus;
        const equation = `x^3 + ${a}x^2 + ${b}x = ${value(root)} (mod ${modulus})`;
        const roots = Array.from({ length: modulus }, (_, x) => x).filter((x) =>
          value(x) === value(root)
        );
        equal((await server.call("solve", { equation })).result, `[${roots.join(", ")}]`, equation);
      }
    },
  );

  await t.step("the steps are Euclid's, and LaTeX has the sign of congruence", async () => {
    const shown = async (format: string) =>
      (await server.call("solve", { equation: "3x = 1 (mod 7)", format })).formatted;
    ok((await shown("steps")).includes("7 = 2*3 + 1"));
    ok((await shown("latex")).includes("x \\equiv 5"));
  });
});
