// Answers whose exact form, notes or refusal matter. Values are model-labelled.
import { deepEqual, equal } from "../support/assert.ts";
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES = {
  simplify: `
    x^2 + 2*x + 1 → (x + 1)**2
    sqrt(x^2) → Abs(x)
    asin(sin(x)) → asin(sin(x))
    cbrt(x^3) → (x**3)**(1/3) // real root where x**3 ≥ 0
    x/x → 1 // x ≠ 0
    ln(x^2) - 2ln(x) → 0 // where the expression as given is real
    sqrt(-4)*sqrt(-9) → -6
    cos(pi/7)cos(2pi/7)cos(4pi/7) → -1/8
    1 + exp(-1000) → exp(-1000) + 1`,
  expand: `
    (a + b)*(a - b) → a**2 - b**2
    sin(a + b) → sin(a)*cos(b) + sin(b)*cos(a)`,
  factor: `
    x^2 - 4 → (x - 2)*(x + 2)
    x^12 - 1 → (x - 1)*(x + 1)*(x**2 + 1)*(x**2 - x + 1)*(x**2 + x + 1)*(x**4 - x**2 + 1)
    x^4 + 1 → x**4 + 1
    x^64 + y^64 → x**64 + y**64
    360 → 360 // 2**3*3**2*5`,
  solve: `
    x^2 - 4 → [-2, 2]
    x^3 = 1 → [1, -1/2 - sqrt(3)*I/2, -1/2 + sqrt(3)*I/2]
    sqrt(x + 2) = x → [2]
    (x - 1)^2/(x - 1) = 0 → []
    sqrt(x) = -1 → []
    sin(x) = 1/2 → [pi/6, 5*pi/6] // multiple of 2*pi
    cos(x) = x → [0.739085133215161] // decimals
    2^x = x^2 → [-2*LambertW(log(2)/2)/log(2), 2, 4]
    x^(2/3) = 4 → [8] // also give x = -8
    cbrt(x) = -2 → [-8]
    V = I*R ; R → [V/I] // Read I as a quantity
    PV = nRT ; P → [R*T*n/V] // Read nRT as n*R*T
    x^100 = 1 → [-1, 1] // only real solutions
    x! = 120 → [5] // Searched from
    ln(x) + sin(x) = 1000 → !none can be ruled out beyond
    ln(x) + sin(x) = -1000 → !No method
    sin(x) = (1 - 10^-30) x → !No method
    2 tan(x - 1/2)/e^(x^2) = x → !No method
    cosh(x) = x → []
    x = x → -oo < x < oo
    abs(x) = x → x >= 0`,
  solve_system: `
    ["x*y = 12", "x + y = 7"] → [{x: 3, y: 4}, {x: 4, y: 3}]
    ["x + y = 1", "x + y = 2"] → []
    ["x + y = 1", "2x + 2y = 2"] → [{x: 1 - y}] // may take any value
    ["sin(x) = y", "2y = 1"] → [{x: pi/6, y: 1/2}, {x: 5*pi/6, y: 1/2}] // multiple of 2*pi to x
    ["sin(x) + sin(y) = 1", "cos(x) + cos(y) = 1"] → [{x: 0, y: pi/2}, {x: pi/2, y: 0}]`,
  derivative: `
    x^3 → 3*x**2
    x^3 ; x ; 4 → 0
    d/dx (x^3) → 3*x**2
    f(t) = a t^2 → 2*a*t
    y = x y ; x → !an equation in y
    abs(x) → sign(x) // away from the corners
    x ; x ; 101 → !from 0 to 100`,
  integral: `
    x^2 → x**3/3
    ∫ x^2 dx → x**3/3
    dx/(1 + x^2) ; x → atan(x)
    x dx + 1 ; x → !must multiply the whole integrand
    1/(x ln(x)^2) → -1/log(x)
    x^n ; x → x**(n + 1)/(n + 1) // n ≠ -1
    exp(e^x) → Ei(exp(x))
    x floor(x) → x**2*floor(x)/2 // jumps, as at x ≈ 1
    x^x → !No antiderivative was found
    1/x^2 ; x ; -1 ; 1 → diverges
    1/x ; x ; -1 ; 1 → diverges
    sec(x)^2 ; x ; 0 ; pi → diverges // pi/2
    sin(x) ; x ; 0 ; oo → diverges
    1/(2 + cos(x)) ; x ; 0 ; 4pi → 4*sqrt(3)*pi/3
    x ; x ; 2 ; 0 → -2
    asin(t) ; t ; 0 ; x → x*asin(x) + sqrt(1 - x**2) - 1 // at which the integral exists
    e^(a x) ; x ; 0 ; oo → diverges // Assumes a > 0
    tan(x) ; x ; 0 ; a → -log(cos(a)) // at which the integral exists
    1/(x - a)^2 ; x ; 0 ; oo → diverges // Assumes a > 0
    1/(a - x^2)^2 ; x ; 0 ; oo → diverges // Assumes a > 0
    x*x/x ; x ; -1 ; 3 → 4
    tan(x) ; x ; 0 ; oo → diverges // pi/2
    tan(2 - x^2) ; x ; -2 ; 3 → diverges
    floor(x) ; x ; 0 ; 3.5 → 9/2
    abs(x) ; x ; 0 ; a → a**2/2 // Assumes a > 0
    ln(1 + x)/x → -polylog(2, -x)
    ln(x)/(1 - x) ; x ; 0 ; 1 → -pi**2/6
    1/cbrt(x) ; x ; -1 ; 8 → 9/2
    sqrt(1 + sin(x)) ; x ; 0 ; 2pi → 4*sqrt(2)
    e^(-a x) ; x ; 0 ; oo → 1/a // Assumes a > 0
    x^(-p) ; x ; 1 ; oo → !depends on the sign of p - 1
    x^x ; x ; 0 ; 1 → 0.783430510712134 // numerical value
    ln(sin(x)) ; x ; 0 ; pi/2 → -pi*log(2)/2 // recognised`,
  limit: `
    1/x ; x ; 0 → does not exist // -oo from the left and oo from the right
    1/x ; x ; 0 ; - → -oo
    1/x ; x ; 0+ → oo
    sin(1/x) ; x ; 0 → does not exist // oscillates
    ln(x) ; x ; 0 → -oo // real only to the right
    sin(sqrt(x + 1)) - sin(sqrt(x)) ; x ; oo → 0
    (n + 1)!/(n n!) ; n ; oo → 1
    cbrt(x^3 + x^2) - x ; x ; -oo → 1/3
    1/(x sin(x)) ; x ; oo → !cannot be followed
    r^n ; n ; oo → !depends on the sign`,
  series: `
    e^x ; x ; 0 ; 3 → 1 + x + x**2/2 + O(x**3)
    ln(x) ; x ; 1 ; 3 → (x - 1) - (x - 1)**2/2 + O((x - 1)**3, (x, 1))
    abs(x) → x + O(x**6) // x > 0 only
    e^(1/x) → !essential singularity`,
  substitute: `
    2x + y ; {"x": 3, "y": 4} → 10
    x - y ; {"x": "y", "y": "x"} → -x + y
    x^2 ; {"x": -3, "z": 1} → 9 // has no z
    sin(x)/x ; {"x": 0} → !Division by zero`,
  latex: String.raw`
    x^2 + 1/2 → x^{2} + \frac{1}{2}
    theta = sqrt(x) → \theta = \sqrt{x}`,
  to_fraction: `
    0.333 → 333/1000 // close to 1/3
    0.(3) → 1/3
    0.1666... → 1/6
    -2.50 → -5/2
    pi → !not a fraction`,
  simplify_fraction: `
    6/8 → 3/4
    (x^2-4)/(x-2) → x + 2 // x ≠ 2`,
};

Deno.test("each tool gives these answers, notes and refusals", async (t) => {
  await using server = await startServer();
  for (const [name, table] of Object.entries(TABLES)) {
    await t.step(name, () => checkTable(server, name, table));
  }
});

Deno.test("a result says how it was checked, and the aliases give the same", async () => {
  await using server = await startServer();
  const solved = { result: "[-2, 2]", error: null, verified: "exact", approximate: "[-2, 2]" };
  deepEqual(await server.call("solve", { equation: "x^2 = 4" }), solved);
  deepEqual(await server.call("algebra_solve", { equation: "x^2 = 4" }), solved);
  const { verified } = await server.call("algebra_simplify", { expression: "sin(x)^2 + cos(x)^2" });
  equal(verified, "numeric");
});

Deno.test("steps give the rules used, with their intermediate values", async () => {
  await using server = await startServer();
  for (
    const [name, args, ...parts] of [
      [
        "solve",
        { equation: "2x + 3 = 11" },
        "Subtract 3 from both sides: 2x = 8",
        "Divide both sides by 2: x = 4",
      ],
      ["solve", { equation: "tan(x) = 1" }, "x = pi/4, with x up to a whole multiple of pi"],
      [
        "simplify",
        { expression: "1/(x - 1) - 2/(x^2 - 1)" },
        "least common denominator is (x - 1)*(x + 1)",
        "cancel: 1/(x + 1)",
      ],
      ["solve", { equation: "x^2 + x = 1" }, "a = 1, b = 1, c = -1", "b^2 - 4ac is 5"],
      ["solve", { equation: "sqrt(x + 2) = x" }, "false roots", "Discard x = -1"],
      [
        "derivative",
        { expression: "x sin(x^2)" },
        "Power rule: d/dx(x^2) = 2x",
        "Chain rule",
        "Product rule",
      ],
      ["integral", { expression: "x e^x" }, "By parts with u = x"],
      ["integral", { expression: "1/(x^2 - 1)" }, "partial fractions", "logarithm"],
      ["limit", { expression: "sin(x)/x", point: "0" }, "L'Hôpital's rule", "cos(x)"],
      ["factor", { expression: "x^4 + 4" }, "in one step", "Check: the two sides are proved equal"],
    ] as const
  ) {
    const { formatted } = await server.call(name, { ...args, format: "steps" });
    const places = parts.map((part) => formatted.indexOf(part));
    deepEqual(places, places.filter((at) => at >= 0).sort((a, b) => a - b), formatted);
  }
  const { formatted } = await server.call("derivative", { expression: "x^2", format: "latex" });
  equal(formatted, String.raw`\frac{d}{dx}\left(x^{2}\right) = 2 x`);
});
