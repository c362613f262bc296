import { deepEqual, equal, match } from "../support/assert.ts";
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

Deno.test("every spelling of an expression gives the same answer", async () => {
  await using server = await startServer();
  for (
    const [expected, ...spellings] of [
      [
        "3*x**2",
        "3x^2",
        "3 * x ** 2",
        " 3·x² ",
        "3×x^{2}",
        "３ｘ＾２",
        String.raw`$3\cdot x^2$`,
        "3𝑥²",
      ],
      ["x/2 - 1", "x÷2 − 1", "0.5x – 1", String.raw`\frac{x}{2}-1`, "½x - 1", "5e-1 x - 1"],
      ["sqrt(x)", "√x", "√(x)", "x^(1/2)", "x^0.5", String.raw`\sqrt{x}`, "SQRT(x)"],
      [
        "sin(x)**2",
        "sin^2(x)",
        "sin²x",
        "Sin(x)^2",
        String.raw`\sin^{2}\left(x\right)`,
        "(sinx)^2",
      ],
      ["asin(x)", "arcsin(x)", "sin^-1(x)", "sin⁻¹(x)", String.raw`\arcsin x`],
      ["log(x)", "ln(x)", "ln x", "LN(x)", "log(x, e)", String.raw`\ln{x}`],
      [
        "log(x)/log(10)",
        "log10(x)",
        "log(x, 10)",
        "log_10(x)",
        String.raw`\log_{10} x`,
        "log₁₀(x)",
      ],
      ["Abs(x)", "|x|", "abs(x)", String.raw`\left|x\right|`],
      ["exp(x)", "e^x", "E**x", String.raw`\exp(x)`],
      ["pi*theta", "πθ", "PI*theta", String.raw`\pi\theta`],
      ["mass*v_0", "mass v_0", "mass*v_{0}", "mass·v₀"],
      ["sin(a)*cos(b)", "sin(a)cos(b)", "sin a cos b"],
      ["factorial(n)", "n!", "(n)!"],
      ["1234567", "1,234,567", "1.234567e6"],
    ]
  ) {
    for (const expression of [expected, ...spellings]) {
      equal(
        (await server.call("substitute", { expression, values: {} })).result,
        expected,
        expression,
      );
    }
  }
});

Deno.test("operators bind as they do on paper", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "simplify",
    `
    -2^2 → -4
    2^3^2 → 512
    2^-1 → 1/2
    8/4/2 → 1
    2*3! → 12
    1 - -1 → 2
    -7 mod 3 → 2
    0.1 + 0.2 → 3/10
    |x - |y|| → Abs(x - Abs(y))`,
  );
});

Deno.test("a reading that could go two ways gets a note, and a plain one gets none", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "simplify",
    `
    1/2x → x/2 // Divided by 2 alone
    xy → x*y // Read xy as x*y
    e^2x → x*exp(2) // bracket a longer exponent
    x^1/2 → x/2 // bracket a fraction
    2 1/2 → 5/2 // mixed number
    3 x 4 → 12 // times sign
    sin 2x → sin(2*x) // Applied sin to 2*x
    50% → 1/2 // 50/100
    10% of 50 → 5 // 10/100
    x + 15%x → 23*x/20 // 15/100
    7%3 → 1
    i^2 + x → i**2 + x // write I for the imaginary unit`,
  );
  for (const expression of ["2x + 3(x + 1)", "theta*mass + v_0", "sin(a)cos(b)"]) {
    equal((await server.call("simplify", { expression })).notes, undefined);
  }
});

Deno.test("an error names its cause and its position", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "simplify",
    `
    2 + * 3 → !found "*" at position 5
    (x + 1 → !the "(" at position 1 is not closed
    x + 1) → !Unexpected ")" at position 6
    sine(x) → !Unknown function "sine" at position 1: did you mean sin
    sin(x, y) → !sin takes 1 argument, not 2
    2 3 → !Two numbers with no operator between them at position 3
    1,5 + 2 → !write a decimal with a point
    x > 2 → !use solve
    x = 2 → !use solve for an equation
    5!! → !Ambiguous
    simplify 2x → !Unexpected word "simplify" at position 1
    2 d/dx x^2 → 4*x
    C(10, 3) → !write binomial(n, k)
    oo - oo → !oo is not a number
    1/(x - x) → !Division by zero`,
  );
  match(await server.refusal("derivative", { expression: "x y" }), /Name the variable.* x, y/);
  match(await server.refusal("solve", { equation: "X + 1", variable: "x" }), /spell them alike/);
});

Deno.test("code is a syntax error, and JavaScript's own names are only names", async () => {
  await using server = await startServer();
  for (
    const expression of [
      "Deno.exit(1)",
      "import('node:fs')",
      "__import__('os')",
      "x => x",
      "constructor(1)",
      "toString(x)",
      "<script>x</script>",
    ]
  ) match(await server.refusal("evaluate", { expression }), / at position \d+/, expression);
  const { result } = await server.call("expand", { expression: "constructor*(valueOf + 1)" });
  deepEqual(result, "constructor*valueOf + constructor");
});
