// Input that has another likely reading is answered as it was meant, or refused.
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "a word or a notation is never a product",
    "simplify",
    String.raw`
    0x34 → 52
    5C2 * 3P2 → 60 // binomial(5, 2)
    y(0) → !Unknown function "y"
    erf^-1(x) → !an inverse or a reciprocal
    2 sinxcosx → sin(2*x)
    log_b(x) → log(x)/log(b)
    (2 + 3i)(1 - i) → 5 + I // imaginary unit
    z conj(z) → z**2 // Symbols are real
    tan(x) cos(x) → sin(x) // cos(x) ≠ 0
    25°C → !not an angle
    E[X^2] - E[X]^2 → !expectations
    phi(36) → !totient
    foo(x + 1) → !Unknown function "foo"
    x(x + 1) → x**2 + x
    d^2/dx^2 x^3 → 6*x
    f{\left(x \right)} + f(x) → 2*f(x)
    2\frac{1}{2} → 5/2 // mixed number
  `,
  ],
  [
    "a function keeps its argument under a derivative",
    "derivative",
    String.raw`
    P(t) ; t → Derivative(P(t), t)
    J0(x) → -besselj(1, x)
    Y0(x) → !Unknown function "Y0"
    d^2/dx^2 x^3 → 6*x
    exp(I*w*t) ; t → I*w*exp(I*t*w)
  `,
  ],
  [
    "E and I are quantities where other quantities stand beside them",
    "simplify",
    String.raw`
    I^2*R → I**2*R // Read I as a quantity
    I**2*R ; assume: I imaginary → -R
    (1 + I)^2 → 2*I
    (1 + I)^2 ; assume: I real → (I + 1)**2 // I is real
    E*I/L → E*I/L // Read E as a quantity
  `,
  ],
  [
    "the calculator reads thousands, inverses, degrees and logarithms as meant, or says how",
    "evaluate",
    String.raw`
    max($1,200, $950) → 1200
    mean(1,200, 1,400) → !one number or two
    median(45,000, 52,000, 61,000) → 52000
    max(12, 500, 9, 800) → 800
    17^-1 mod 43 → 38
    sin(37.5) → -0.197798799636462 // radians
    -log(5e-6) → 12.2060726455302 // log10
    besselj(0, 2.5) → -0.0483837764681980
    besselj(-3, 7) ; {} ; 30 → 0.167555587995334236031511112634
    besselj(-2.5, 1 + I) → 0.0386889220308693 - 0.928836790820572*I
  `,
  ],
  [
    "no root is lost",
    "solve",
    String.raw`
    abs(cos(x) - x) = 0 → [0.739085133215161]
    (cos(x) - x)^2 = 0 → [0.739085133215161]
    3*(-2)^(n - 1) = 192 → [7]
    (-1)^n = -1 → [1] // 2*k + 1
    0^(x - 2) = 1 → [2]
    x^(x + 4) = 4 → [-2, 1.29902392289380]
    exp(x) = x + a ; x → [-a - LambertW(-exp(-a)), -a - LambertW(-exp(-a), -1)]
    sqrt(x + a) = x ; x → [sqrt(4*a + 1)/2 + 1/2] // also x = 1/2 - sqrt(4*a + 1)/2
    (x - a)/(x - 1) = 0 ; x → [a] // a ≠ 1
    sin(x)/x = 1 → []
    x^n = x ; x → [1] // also x = 0
    sqrt(x + 1) = sqrt(x) + 5 → [] // not settled
    2^x + 4^x = 0 → [I*pi/log(2)] // principal complex
    (x^2 + x) exp(x^2 + x) = 2 exp(2) → [-2, 1]
    1/sqrt(f) = -2 log10(0.0001/3.7 + 2.51/(100000 sqrt(f))) → [0.0185138660774716]
    a cosh(50/a) - a = 10 → [126.632436039989]
    x^4 + 7x^3 - 11x^2 + 13x + 1017/1000 = 0 ; x ; assume: x > 0 → []
    x^2 = y ; x ; assume: x > 3 → [sqrt(y)] // only where its value is as assumed
    sqrt(x + a) = x - 3 ; x → [sqrt(4*a + 13)/2 + 7/2] // there is also x = 7/2 - sqrt(4*a + 13)/2
    z^2 = -4i → [-sqrt(2) + sqrt(2)*I, sqrt(2) - sqrt(2)*I] // imaginary unit
    cos(x/20) = 1, 0 <= x < 90 → [0] // for degrees
    abs(z) + z = 2 + I → !For a complex one
    abs(x + I) = 2 → [-sqrt(3), sqrt(3)] // the real solutions
    d/dx(x y) = 1 → !write y(x)
    d/dx(x y(x)) = 1 → C1/x + 1
    y'' = 2 y y' → sqrt(C1)*tan(sqrt(C1)*(C2 + x)) // may have solutions that this formula misses
    cbrt(tan(x)) = 2 → [atan(8)]
    sinh(tan(x)) = 8 → [atan(asinh(8))]
    x = y - 10^9 ; x ; assume: x positive → [y - 1000000000]
    x^4 = y ; x ; assume: x positive → [y**(1/4)]
    x^3 = 8y ; x ; assume: x, y positive → [2*y**(1/3)]
    3x + 5y = 1 ; x ; assume: x, y integer → [1/3 - 5*y/3] // only where
  `,
  ],
  [
    "no solution of a system is lost",
    "solve_system",
    String.raw`
    ["sqrt(x^2+y^2)=10-r", "(x-3)^2+(y-4)^2=r^2", "sqrt((x-1)^2+y^2)=9-r"] ; ["x", "y", "r"] → [{x: 75/14, y: 0, r: 65/14}]
    ["a x + y = 1", "x + a y = 1"] ; ["x", "y"] → [{x: 1/(a + 1), y: 1/(a + 1)}] // a ≠ 1
    ["(x + I y)(1 + I) = 3 + I"] ; ["x", "y"] → [{x: 2, y: -1}] // parts are equated
    ["(x + I y)^2 = 3 + 4I"] ; ["x", "y"] → [{x: -2, y: -1}, {x: 2, y: 1}]
    ["x + I y = 0"] ; ["x", "y"] → [{x: -I*y}]
    ["x^y = -8", "y - x = 5"] → [{x: -2, y: 3}] // may be more
  `,
  ],
  [
    "no condition is lost",
    "integral",
    String.raw`
    exp(a x) ; x ; 0 ; 1 → exp(a)/a - 1/a // a ≠ 0
    cot(x) ; x ; 0 ; 1 → diverges
    x dx dy → !several differentials
    cos(n x) cos(x) ; x ; 0 ; pi ; assume: n positive integer → 0 // n ≠ 1
    sin(m x) sin(n x) ; x ; 0 ; pi ; assume: m, n positive integers → 0 // m - n ≠ 0
  `,
  ],
  [
    "a limit is real, or refused",
    "limit",
    String.raw`
    (1 - x)^x ; x ; oo → !not real
    tan(x) ; x ; oo → does not exist
    abs(tan(10x)) + 1 ; x ; -oo → does not exist
    floor(2 - x) ; x ; 0 → does not exist // 2 from the left and 1 from the right
    floor(1 - x^4) ; x ; 0 → 0
    floor(cos(x)) ; x ; 0 → 0
    (a_n + 1)/n ; n ; oo → !term of a sequence
    1/log(log(x)) ; x ; oo → 0
    log(x^x)/log(gamma(x)) ; x ; oo → 1
    polygamma(0, x) - log(x) ; x ; oo → 0
    zeta(x) - 1/(x - 1) ; x ; 1 → EulerGamma
    x/(1 + x/10^30) ; x ; oo → 1000000000000000000000000000000
  `,
  ],
  [
    "a series of a function that is complex there is given",
    "series",
    String.raw`
    acoth(x) → -I*pi/2 + x + x**3/3 + x**5/5 + O(x**6) // x > 0 only
  `,
  ],
];

Deno.test("misreadings", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
});
