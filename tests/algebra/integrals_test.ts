import { deepEqual, ok } from "../support/assert.ts";
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "roots",
    "integral",
    String.raw`
    1/((x - 2)^2*(x + 3)^4)^(1/3) → 3*(x**2 + x - 6)/(5*Abs(x - 2)**(2/3)*Abs(x + 3)**(4/3))
    (x + 1)/((x^2 + 2)*sqrt(x^2 + 5)) → sqrt(6)*atan(sqrt(6)*x/(2*sqrt(x**2 + 5)))/6 - sqrt(3)*atanh(sqrt(3)/sqrt(x**2 + 5))/3
    (x^2 - 2)/((x^2 + 2)*sqrt(x^4 + 4)) → -atan(2*x/sqrt(x**4 + 4))/2
    (x + sqrt(x^2 + 9))^(1/3) → 3*(x + sqrt(x**2 + 9))**(4/3)/8 - 27/(4*(x + sqrt(x**2 + 9))**(2/3))
    (3x^2 + 1)/(x^6 + 2x^4 + x^2 + 4) → atan(x**3/2 + x/2)/2
    sqrt(x^2 + x^4) → (x**2 + 1)**(3/2)*sign(x)/3 - sign(x)/3
    x^x → !No antiderivative was found`,
  ],
  [
    "polylogarithms, hypergeometric series and incomplete gamma functions",
    "integral",
    String.raw`
    x*cot(3x) → -I*x**2/2 + x*log(1 - exp(6*I*x))/3 - I*polylog(2, exp(6*I*x))/18 // meets its branch cut
    x/(exp(2x) + 3) → x**2/6 - x*log(exp(2*x)/3 + 1)/6 - polylog(2, -exp(2*x)/3)/12
    atan(2x)/x → I*polylog(2, -2*I*x)/2 - I*polylog(2, 2*I*x)/2
    polylog(3, 5x^2)/x → polylog(4, 5*x**2)/2
    x^k*(2 + 3x)^m ; x → 2**m*x**(k + 1)*hyper((-m, k + 1), (k + 2,), -3*x/2)/(k + 1) // k ≠ -1
    x^p*exp(-2x) ; x → -x**(p + 1)*(2*x)**(-p - 1)*uppergamma(p + 1, 2*x)
    exp(1/(x + 1))/(x + 1) → -Ei(1/(x + 1))
    t^(a - 1)*exp(-t) ; t ; 0 ; y → gamma(a) - uppergamma(a, y)`,
  ],
  [
    // π·Ai(1) and π·cos(100)/e, by mpmath.
    "waves that fade towards infinity",
    "integral",
    String.raw`
    sin(x^2) ; x ; 0 ; oo → sqrt(2)*sqrt(pi)/4
    cos(x^3/3 + x) ; x ; oo ; 0 → -0.425033661174960
    cos(x)/(1 + (x - 100)^2) ; x ; -oo ; oo → 0.996605504943741
    cos(x)*atan(x) ; x ; 0 ; oo → !does not settle`,
  ],
  [
    "the functions read back",
    "simplify",
    String.raw`
    hyper((1, 2), (3,), x) + hyper([1, 2], [3], x) → 2*hyper((1, 2), (3,), x)
    hyper((1, 2, 3), (3, 4), x) → !known only with tuples of 2 and 1 parameters
    diff(hyper((1/2, 1), (3/2,), -x^2), x) → -2*x*hyper((3/2, 2), (5/2,), -x**2)/3
    uppergamma(3, x) → (x**2 + 2*x + 2)*exp(-x)
    polylog(100, 0) → 0
    polylog(101, x) → !a whole order from -100 to 100`,
  ],
];

/** Each reaches a different method. Their answers are too long to pin. */
const LONG_CASES = [
  "x*(8 + x^3)^(1/3)",
  "(x - 1)/((x + 2)*sqrt(x^3 - 1))",
  "1/((9 + x^2)*(1 + x^2)^(1/3))",
  "sin(x)^3/sqrt(sin(2x))",
  "sqrt(x^2 + sqrt(x^4 + 9))/sqrt(x^4 + 9)",
  "1/((x^3 + x + 3)*sqrt(x^2 + 2))",
  "x^2/(x^5 - 3*c^5)",
  "cos(2x)^p",
];

Deno.test("antiderivatives", async (t) => {
  await using server = await startServer();
  const answerOf = async (name: string, args: Record<string, unknown>) => {
    const { content } = await server.client.callTool({ name, arguments: args });
    return JSON.parse((content as { text: string }[])[0].text);
  };
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
  await t.step("an answer reads back as correct, and a changed one does not", async () => {
    for (const expression of LONG_CASES) {
      const { result, error } = await answerOf("integral", { expression, variable: "x" });
      ok(result, `${expression}: ${error}`);
      const problem = `integrate(${expression}, x)`;
      const verdicts = [];
      for (const answer of [result, `${result} + x/10^9`]) {
        verdicts.push((await answerOf("check_answer", { problem, answer })).result);
      }
      deepEqual(verdicts, ["correct", "incorrect"], expression);
    }
  });
});
