import { all, bignumber, create } from "mathjs";
import { equal, ok } from "../support/assert.ts";
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

Deno.test("the calculator shows only right digits, and whole numbers in full", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "evaluate",
    `
    2*pi → 6.28318530717959
    x^2 + 1 ; {"x": 3} → 10
    (1 + 10^(-20)) - 1 → 1e-20
    sqrt(10^20 + 1) - 10^10 → 5.00000000000000e-11
    sin(pi) → 0
    sin(30°) → 0.5
    sin(30) → -0.988031624092862 // radians
    2^100 → 1267650600228229401496703205376
    I^I → 0.207879576350762
    sqrt(-4) → 2*I
    e^(pi sqrt(163)) ; {} ; 32 → 262537412640768743.99999999999925
    cos(10^22) → 0.523214785395139
    cbrt(-8) → -2
    gcd(12, 18, 30) → 6
    lcm(4, 6) → 12
    mod(-7, 3) → 2
    3^(10^20) mod 7 → 4
    binomial(52, 5) → 2598960
    isprime(2^61 - 1) → True
    isprime(561) → False
    round(2.5) → 3
    round(2.675, 2) → 2.68
    floor(-0.5) + ceil(0.5) → 0
    mean([1, 2, 3, 4]) → 2.5
    median(5, 1, 3) → 3
    pstdev(2, 4, 4, 4, 5, 5, 7, 9) → 2
    stdev(2, 4, 4, 4, 5, 5, 7, 9) → 2.13808993529940
    1/0 → !Division by zero
    tan(pi/2) → !no value
    log(0) → !no value
    x + 1 → !No value is given for x
    pi ; {} ; 1001 → !from 1 to 1000`,
  );
});

Deno.test("a thousand digits are those of mathjs", async () => {
  await using server = await startServer();
  const peer = create(all, { number: "BigNumber", precision: 1010 });
  for (const expression of ["pi", "sqrt(2)", "exp(1/3)", "log(7)", "1/7"]) {
    const { result } = await server.call("evaluate", { expression, digits: 1000 });
    equal(result, peer.evaluate(expression).toPrecision(1000));
  }
});

Deno.test("forty digits of every function are those of mpmath, on and off its branch cuts", async () => {
  await using server = await startServer();
  const rows = Deno.readTextFileSync(new URL("cases/functions.tsv", import.meta.url)).trim().split(
    "\n",
  );
  for (const [call, ...parts] of rows.slice(1).map((row) => row.split("\t"))) {
    for (const [i, part] of ["re", "im"].entries()) {
      const { result } = await server.call("evaluate", {
        expression: `${part}(${call})`,
        digits: 40,
      });
      const wanted = bignumber(parts[i]);
      ok(
        wanted.minus(result).abs().lte(wanted.abs().times("1e-39")),
        `${part}(${call}) is not ${result}`,
      );
    }
  }
});

Deno.test("whole numbers of thousands of digits are exact", async () => {
  await using server = await startServer();
  const factorial = (n: number) =>
    Array.from({ length: n }, (_, k) => BigInt(k + 1)).reduce((a, b) => a * b);
  for (
    const [expression, value] of [["5000!", factorial(5000)], ["gamma(2001)", factorial(2000)], [
      "binomial(5000, 2500)",
      factorial(5000) / factorial(2500) ** 2n,
    ], ["3^40000 - 1", 3n ** 40000n - 1n]]
  ) {
    equal((await server.call("evaluate", { expression })).result, `${value}`);
  }
});
