// Sums, products and convergence. Values are model-labelled.
import { lehmer } from "../../lib/numerics/lehmer.ts";
import { deepEqual, equal, ok } from "../support/assert.ts";
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "closed forms",
    "simplify",
    String.raw`
    \sum_{i=1}^n i → n*(n + 1)/2 // n ≥ 0
    Sum[k^2,{k,1,n}] → n*(n + 1)*(2*n + 1)/6
    Sum(r^k,(k,0,n)) → (r**(n + 1) - 1)/(r - 1) // r ≠ 1
    Sum(r^k,(k,0,n)).subs(r,1) → n + 1
    Sum((n/40)^k,(k,0,n)) → (n*(n/40)**n - 40)/(n - 40) // n ≠ 40
    Sum(k,(k,n,2n)) → 3*n*(n + 1)/2 // n ≥ 0
    Sum(binomial(n,k),(k,2,n)) → 2**n - n - 1
    Sum(k*k!,(k,1,n)) → factorial(n + 1) - 1
    Sum(1/k,(k,1,n)) → harmonic(n)
    Sum(1/(k(k+1)),(k,m,n)) → (-m + n + 1)/(m*(n + 1)) // m > 0
    Sum(k,(k,1,n/2)) → n*(n + 2)/8 // whole values of n/2
    Sum(binomial(n,k)^2,(k,0,n)) → factorial(2*n)/factorial(n)**2
    Sum((-1)^k*binomial(n,k),(k,0,n)) → 0 // n ≥ 1
    Sum(binomial(n,k)*a^k*b^(n-k),(k,0,n)) → (a + b)**n
    Sum(binomial(n,k)/(k+1),(k,0,n)) → (2**(n + 1) - 1)/(n + 1)
    Sum(sin(k*x),(k,1,n)) → (cos(x/2) - cos(n*x + x/2))/(2*sin(x/2)) // sin(x/2) ≠ 0
    Sum(log(1+1/k),(k,1,n)) → log(n + 1)
    Sum(1/(sqrt(k)+sqrt(k+1)),(k,1,n)) → sqrt(n + 1) - 1
    Sum(fibonacci(k),(k,1,n)) → fibonacci(n + 2) - 1
    Sum(i*j,(j,1,i),(i,1,n)) → n*(n + 1)*(n + 2)*(3*n + 1)/24
    Sum(a_k,(k,1,3)) → a_1 + a_2 + a_3
    Sum(x_ij,(j,1,2),(i,1,2)) → x_11 + x_12 + x_21 + x_22
    sum(x_i, i, 1, n) → !No closed form
    converges(a_n/n, n) → !depends on a_n
    limit(Sum(1/(n+k),(k,1,n)),n,oo) → log(2)
    Product(2k-1,(k,1,n)) → factorial(2*n)/(2**n*factorial(n))
    Product(1-1/k^2,(k,2,n)) → (n + 1)/(2*n)
    Product(2^i,(i,p,n)) → 2**((n + p)*(n - p + 1)/2)`,
  ],
  [
    "series and infinite products",
    "simplify",
    String.raw`
    Sum(1/n^2,(n,1,oo)) → pi**2/6
    Sum(1/n^p,(n,1,oo)) → zeta(p) // p > 1
    Sum((-1)^n/(2n+1)^3,(n,0,oo)) → pi**3/32
    Sum((-1)^(n+1)/n,(n,1,oo)) → log(2) // conditionally
    Sum(1/(n^2+1),(n,-oo,oo)) → pi/tanh(pi)
    Sum(n^2/n!,(n,0,oo)) → 2*E
    Sum(1000^n/n!,(n,0,oo)) → exp(1000)
    Sum(1/binomial(2n,n),(n,0,oo)) → 2*sqrt(3)*pi/27 + 4/3
    Sum(binomial(5,n)*3^n,(n,0,oo)) → 1024
    Sum((-1)^n*x^(2n+1)/(2n+1)!,(n,0,oo)) → sin(x)
    Sum(x^k/k,(k,1,oo)) → -log(1 - x) // -1 ≤ x, x < 1
    Sum(sin(n*x)/n,(n,1,oo)) → (pi - x)/2 // x > 0, x < 2*pi
    Sum(atan(n+1)-atan(n),(n,0,oo)) → pi/2
    Sum(log(n)/n^2,(n,1,oo)) → 0.937548254315844
    Sum(exp(-(n-1000)^2),(n,1,oo)) → 1.77263720482665
    Product(4k^2/(4k^2-1),(k,1,oo)) → pi/2
    Product(1+1/k^2,(k,1,oo)) → sinh(pi)/pi
    Product(1-1/2^k,(k,1,oo)) → 0.288788095086602
    Product(1-400/k^2,(k,1,oo)) → 0`,
  ],
  [
    "convergence",
    "simplify",
    String.raw`
    Sum(1/k,(k,1,oo)) → diverges // tend to oo
    Sum((-1)^n,(n,0,oo)) → diverges
    Sum(1/(n*log(n)),(n,2,oo)) → diverges
    Sum(1/(n*log(n)*log(log(n))),(n,3,oo)) → diverges
    converges(1/(n*log(n)*log(log(n))^2), n) → True
    converges(1/n^1.0001, n) → True
    Sum(0^n,(n,0,oo)) → 1
    Sum(sin(n)^2/n,(n,1,oo)) → diverges
    Sum(1/n^2 + 1/(10^30*n),(n,1,oo)) → diverges
    Sum(n!*x^n,(n,0,oo)) → diverges // x ≠ 0
    Sum(x^n,(n,0,oo)) ; assume: x > 1 → diverges
    Product(1+1/k,(k,1,oo)) → diverges
    converges(1/(n*log(n)^2), n) → True // absolutely
    converges(Sum((n/(n+1))^(n^2),(n,1,oo))) → True
    converges((x-2)^n/(n*3^n), n) → -1 <= x < 5 // radius of convergence is 3
    radius_of_convergence(n^n*x^n/n!, n) → exp(-1)
    Sum((-1)^n/(sqrt(n)+(-1)^n),(n,2,oo)) → !None of the tests
    Sum(1/(n^2*sin(n)),(n,1,oo)) → !None of the tests`,
  ],
  [
    "numbers of terms, bad input and limits",
    "evaluate",
    String.raw`
    sum(k**2 for k in range(10)) → 285
    product(2 - exp(2*pi*I*k/11), (k, 1, 10)) → 2047
    Sum(k,(k,5,1)) → 0 // empty
    Sum(k,(k,1,10^12)) → 500000000000500000000000
    Sum(1/k,(k,1,10^6)) → 14.3927267228657
    Sum(sqrt(k),(k,1,10^6)) → 666667166.458822
    Sum(sin(k)/k,(k,1,10^6)) → 1.07079529444189
    Sum(floor(k/50000),(k,1,100000)) → 50002
    Sum(floor(k/50000),(k,1,100001)) → !too many
    Sum(abs(sin(k)),(k,1,20001)) → !too many
    Sum(mobius(k),(k,1,2000)) → 5
    Sum(mobius(k),(k,1,2001)) → !up to 2000 times
    Sum(1/(n-500)^2,(n,1,oo)) → !no value at n = 500
    Sum(log(n),(n,0,50)) → !no value at n = 0
    Sum(k,(k,1,2.5)) → !whole numbers
    Sum(k,(k,oo,1)) → !backwards
    Sum(k^2, k) → !a term and a range
    1 + Sum(2^n,(n,0,oo)) → !diverges`,
  ],
  [
    "any right form is correct, and each corruption is not",
    "check_answer",
    String.raw`
    Sum(k,(k,1,n)) ; (n^2+n)/2 → correct
    Sum(k,(k,1,n)) ; n(n-1)/2 → incorrect
    Sum(k,(k,1,n)) ; n(n+1)/2 + floor(n/1000) → incorrect // a later term
    Sum(x^k,(k,0,n)) ; (1-x^(n+1))/(1-x) → correct
    Sum(x^k,(k,0,n)) ; (1-x^n)/(1-x) → incorrect
    Sum(binomial(n,k),(k,0,n)) ; 2^n → correct
    Sum(binomial(n,k),(k,0,n)) ; 2n → incorrect
    Product(k,(k,1,n)) ; (n-1)! → incorrect
    Sum(1/n^2,(n,1,oo)) ; 1.645 → correct
    Sum(1/n^2,(n,1,oo)) ; pi^2/6 + 10^-20 → incorrect
    Sum(1/n^2,(n,1,oo)) ; diverges → incorrect
    Sum(1/n^2,(n,1,oo)) ; converges → correct
    Sum(1/n,(n,1,oo)) ; oo → correct
    Sum((-1)^n,(n,0,oo)) ; 1/2 → incorrect
    Sum(x^n,(n,0,oo)) ; 1/(1+x) → incorrect
    interval_of_convergence(x^n/n,n) ; [-1,1) → correct
    interval_of_convergence(x^n/n,n) ; -1 < x < 1 → incorrect // at x = -1`,
  ],
];

Deno.test("sums", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
  const simplify = (expression: string, format?: string) =>
    server.call("simplify", { expression, format });

  await t.step("Gosper's closed forms agree with adding the terms", async () => {
    const random = lehmer(3);
    const whole = () => BigInt(random() % 7 - 3);
    for (const ratio of [1n, 2n, -1n, 3n, -2n, 1n, 5n, -3n]) {
      const [a, b, c] = [whole(), whole(), whole()];
      const { result } = await simplify(`Sum((${a}*k^3 + ${b}*k + ${c})*(${ratio})^k, (k, 1, n))`);
      let total = 0n;
      for (let k = 1n; k <= 41n; k++) total += (a * k ** 3n + b * k + c) * ratio ** k;
      equal((await simplify(`(${result}).subs(n, 41)`)).result, `${total}`, result);
    }
  });

  await t.step("conditions are data, steps name the test, and LaTeX has the sum sign", async () => {
    deepEqual((await simplify("Sum(a*r^n,(n,0,oo))")).conditions, ["-1 < r", "r < 1"]);
    ok((await simplify("Sum(n/2^n,(n,1,oo))", "steps")).formatted.includes("Ratio test"));
    ok((await simplify("Sum(k,(k,1,n))", "latex")).formatted.startsWith("\\sum_{k = 1}^{n}"));
    ok((await simplify("Product(k,(k,1,n))", "mathml")).formatted.includes("<math"));
  });
});
