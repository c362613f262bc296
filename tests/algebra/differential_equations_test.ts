import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "equations of the first order",
    "solve",
    String.raw`
    y' + y = 2, y(0) = 0 → 2 - 2*exp(-x)
    dy/dx + 2*x*y = 0 → C1*exp(-x**2)
    xy' + 2y = 4x^2, y(1) = 2, x > 0 → x**2 + x**(-2) // Read xy' as x*y'
    y' = 1/x, y(-1) = 0 → log(-x) // x < 0
    dT/dt = -k*(T - 20), T(0) = 90 → 20 + 70*exp(-k*t)
    y' = k y, y(0) = 1, k = 2 → exp(2*x)
    y' = 2y(x + 1) → C1*exp(x**2 + 2*x) // as a product
    y' = y^2, y(0) = 1 → 1/(1 - x) // interval of validity x < 1
    y' = y^2, y(0) = 0 → 0
    y' = 1 + y^2, y(0) = 0 → tan(x) // -pi/2 < x < pi/2
    y' = -x/y, y(3) = -4 → -sqrt(25 - x**2) // -5 < x < 5
    y' = x^2/y^2, y(0) = -2 → -(8 - x**3)**(1/3)
    y' = cos(y)^2, y(0) = pi → atan(x) + pi
    y' = sqrt(1 - y^2), y(0) = 0 → sin(x) // -pi/2 < x < pi/2
    y' = y^(1/3), y(0) = 0 → [2*sqrt(6)*x**(3/2)/9, 0] // other solutions may pass
    y' = y(1 - y) → C1*exp(x)/(C1*exp(x) - 1) // y = 1 is a solution
    y' = sqrt(y) → 2*sqrt(y) = C1 + x // y = 0 is a solution
    y' = x^2/(1 - y^2) → -y**3 + 3*y = C1 + x**3 // implicit
    y' = exp(x - y) → log(C1 + exp(x)) // argument of each logarithm is positive
    y' = (x + y)/x → C1*x + x*log(x) // take its absolute value
    y' + y = x*y^2, y(0) = 1 → 1/(x + 1)
    (2x + y)dx + (x + 2y)dy = 0 → [(-x - sqrt(C1 - 3*x**2))/2, (-x + sqrt(C1 - 3*x**2))/2]
    y dx + (2x - y e^y) dy = 0 → x*y**2 - y**2*exp(y) + 2*y*exp(y) - 2*exp(y) = C1
    (3x y + y^2) + (x^2 + x y) y' = 0 → [-x - sqrt(C1 + x**4)/x, -x + sqrt(C1 + x**4)/x]
    y' = (2y - x + 5)/(2x - y - 4) → (x - y - 3)/(x + y + 1)**3 = C1
    y' = (x + y)^2 → -x + tan(C1 + x)
    y' = 1 + x^2 - 2x y + y^2 → x + 1/(C1 - x)
    y = x y' + (y')^2 → C1**2 + C1*x // y = -x**2/4 is a solution
    y' + y = 1/(1 + x^2), y(0) = 0 → exp(-x)*Integral(exp(t)/(t**2 + 1), (t, 0, x)) // left as it is
    Derivative(f(x), x) - 1 ; f → C1 + x
    `,
  ],
  [
    "equations of higher order",
    "solve",
    String.raw`
    y'' + 4y = 0, y(0) = 3, y'(0) = 8 → 4*sin(2*x) + 3*cos(2*x)
    \frac{d^2y}{dx^2} + 3\frac{dy}{dx} + 2y = e^{-x} → C1*exp(-2*x) + C2*exp(-x) + x*exp(-x)
    x'' + w^2 x = cos(w t) → C1*cos(t*w) + C2*sin(t*w) + t*sin(t*w)/(2*w) // w ≠ 0
    x'' + 4x = cos(a t), x(0) = 0, x'(0) = 0 → cos(2*t)/(a**2 - 4) + cos(a*t)/(4 - a**2) // a ≠ 2
    y^(4) + 2y'' + y = 0 → C1*cos(x) + C2*sin(x) + C3*x*cos(x) + C4*x*sin(x)
    y''' + y' + y = 0 → C1*exp(-0.682327803828019*x) + C2*exp(0.341163901914010*x)*cos(1.16154139999725*x) + C3*exp(0.341163901914010*x)*sin(1.16154139999725*x) // decimals
    y'' - 2y' + y = e^t/(1 + t^2) → C1*exp(t) + C2*t*exp(t) + t*exp(t)*atan(t) - exp(t)*log(t**2 + 1)/2
    x^2 y'' - 3x y' + 4y = 0, y(-1) = 2, y'(-1) = 3 → -7*x**2*log(-x) + 2*x**2
    t y'' - (1 + t) y' + y = t^2 e^(2t) → C1*(t + 1) + C2*exp(t) + t*exp(2*t)/2 - exp(2*t)/2
    x^2 y'' + x y' + (x^2 - 1/4) y = 0 → C1*cos(x)/sqrt(x) + C2*sin(x)/sqrt(x)
    x y'' + y' + x y = 0, y(0) = 1, y'(0) = 0 → besselj(0, x)
    x^2 y'' + x y' + (x^2 - 4) y = 0 → C1*besselj(2, x) + C2*bessely(2, x)
    y'' = x y → C1*airyai(x) + C2*airybi(x)
    y'' = 2 y y', y(0) = 0, y'(0) = 1 → tan(x)
    y'' + y = g(t), y(0) = 0, y'(0) = 0 → sin(t)*Integral(g(s)*cos(s), (s, 0, t)) - cos(t)*Integral(g(s)*sin(s), (s, 0, t))
    y'' + y = 0, y(0) = 0, y(pi) = 0 → C1*sin(x) // infinitely many
    y'' + k y = 0, y(0) = 0, y(pi) = 0 → 0 // sin(pi*sqrt(k))
    y'' = y, y(0) = 1, y(oo) = 0 → exp(-x)
    y'''' = w, y(0) = 0, y'(0) = 0, y''(L) = 0, y'''(L) = 0 → L**2*w*x**2/4 - L*w*x**3/6 + w*x**4/24
    y'' + y = u(t - 2), y(0) = 0, y'(0) = 0 → (1 - cos(t - 2))*Heaviside(t - 2) // unit step
    y'' + y = δ(t - 2), y(0) = 0, y'(0) = 1 → sin(t) + sin(t - 2)*Heaviside(t - 2) // unit impulse
    y'' + y = DiracDelta(t), y(0) = 0, y'(0) = 0 → sin(t)*Heaviside(t) // just before the impulse
    y' + 2y = Piecewise((1, t <= 1), (0, True)), y(0) = 0 → (exp(2 - 2*t)/2 - 1/2)*Heaviside(t - 1) + 1/2 - exp(-2*t)/2
    `,
  ],
  [
    "systems",
    "solve",
    String.raw`
    x' = y, y' = -2x - 3y, x(0) = 1, y(0) = 0 → [{x: 2*exp(-t) - exp(-2*t), y: -2*exp(-t) + 2*exp(-2*t)}]
    x' = x - y, y' = x + 3y → [{x: C1*(1 - t)*exp(2*t) - C2*t*exp(2*t), y: C1*t*exp(2*t) + C2*(t + 1)*exp(2*t)}]
    x' = -x + y, y' = -x - y + 2, x(0) = 0, y(0) = 0 → [{x: 1 - exp(-t)*sin(t) - exp(-t)*cos(t), y: 1 + exp(-t)*sin(t) - exp(-t)*cos(t)}]
    x' = [[1,2],[3,2]]*x, x(0) = [1,0] → [{x1: 2*exp(4*t)/5 + 3*exp(-t)/5, x2: 3*exp(4*t)/5 - 3*exp(-t)/5}] // as a vector
    x'' = -2x + y, y'' = x - 2y, x(0) = 1, y(0) = 0, x'(0) = 0, y'(0) = 0 → [{x: cos(t)/2 + cos(sqrt(3)*t)/2, y: cos(t)/2 - cos(sqrt(3)*t)/2}]
    t x' = 2x - y, t y' = 3x - 2y → [{x: C1*t + C2/t, y: C1*t + 3*C2/t}]
    x' = y, y' = -x + delta(t - pi), x(0) = 0, y(0) = 0 → [{x: -sin(t)*Heaviside(t - pi), y: -cos(t)*Heaviside(t - pi)}]
    x' = -x^2, y' = x y, x(0) = 1, y(0) = 1 → [{x: 1/(t + 1), y: t + 1}]
    `,
  ],
  [
    "a value at one place",
    "solve",
    String.raw`
    y' = 2x y, y(0) = 1 ; at: 1 → E
    y' = 2 - y, y(0) = 0 ; at: oo → 2
    y' = x^2 + y^2, y(0) = 0 ; at: 1 → 0.350231844317 // numerical value
    y'' + sin(y) = 0, y(0) = 1, y'(0) = 0 ; at: 10 → -0.998949814624
    x' = x - x y, y' = x y - y, x(0) = 2, y(0) = 1 ; at: 5 → [{x: 1.00512930889, y: 0.406384714868}]
    y' = y^2 + exp(-10^6 (x - 1)^2), y(0) = 0 ; at: 2 → 0.0017755997640
    y' = k y^2, y(0) = 1 ; at: 2 → 1/(1 - 2*k) // -2*k + 1 > 0
    y' = 1 + y^2, y(0) = 0 ; at: 2 → !blows up, or the equation does, at x = pi/2
    y' = x^2 + y^2, y(0) = 0 ; at: 3 → !blows up on the way, at x ≈ 2.00315
    y' = -sqrt(y), y(0) = 1 ; at: 3 → !does not reach x = 3
    y' = sin(x y) + 1/(x - 1), y(0) = 0 ; at: 2 → !singular on the way
    y' = -10^6 (y - cos(t)) + y^3, y(0) = 0 ; at: 10 → !too stiff
    y' = a x^2 + sin(y), y(0) = 0 ; at: 1 → !needs a number for a
    `,
  ],
  [
    "what is not a problem of this kind is named",
    "solve",
    String.raw`
    y' + y = 0, y(0) = 0, y(1) = 1 → !Too many conditions
    y'' + y = 0, y(0) = 0, y(pi) = 1 → !contradict each other
    ∂u/∂t = ∂^2u/∂x^2 → !partial differential equation
    u_t = u_xx → !partial differential equation
    y'(t) = y(t - 1) → !delay
    x' = y, y' = x, x' = 2 → !3 differential equations for 2 unknowns
    x + DiracDelta(x) = 1 → !no values to compare
    y'(0) = 1 → !only conditions
    y' - y' = y → !cancels
    y' + y^(21) = 0 → !the limit is 20
    y' = sin(x y) → !give initial values and at
    `,
  ],
  [
    "recurrences",
    "solve",
    String.raw`
    a(n) = 2*a(n-1) + 1, a(0) = 0 → 2**n - 1
    a_n = a_{n-1} + 2a_{n-2}, a_0 = 2, a_1 = 7 → -(-1)**n + 3*2**n
    a[n] = 2a[n-1], a[0] = 1 → 2**n
    a(n) = 5a(n-1) - 6a(n-2) + 2^n → 2**n*C1 - 2*2**n*n + 3**n*C2
    a(n+2) = a(n+1) - a(n), a(0) = 1, a(1) = 2 → sqrt(3)*sin(pi*n/3) + cos(pi*n/3)
    a(n) = a(n-2), a(0) = 1 → (-1)**n + C1*(1 - (-1)**n)
    a(n) = n a(n-1), a(0) = 1 → factorial(n)
    a(n) = a(n-1) + 1/(n (n + 1)), a(0) = 0 → n/(n + 1)
    B(n+1) = (1 + r) B(n) - P, B(0) = L → P/r + (L - P/r)*(r + 1)**n // r ≠ 0
    p(k) = p(k-1)/2 + p(k+1)/2, p(0) = 0, p(N) = 1 → k/N
    T(n) = 2T(n/2) + n, T(1) = 1 → n*log(n)/log(2) + n // n = 2**k
    a(n+1) = 0.9a(n) + 0.2b(n), b(n+1) = 0.1a(n) + 0.8b(n), a(0) = 1, b(0) = 0 → [{a: (7/10)**n/3 + 2/3, b: 1/3 - (7/10)**n/3}]
    F(n) = F(n-1) + F(n-2), F(0) = 0, F(1) = 1 ; at: 100 → 354224848179261915075
    a(n) = n a(n-1), a(0) = 1 ; at: 10 → 3628800
    T(n) = T(n/2) + 1, T(1) = 0 ; at: 1024 → 10
    x(n+1) = 3.7 x(n) (1 - x(n)), x(0) = 0.2 ; at: 50 → 0.378429676511194
    a(n) = a(n-1) + n, a(0) = 0 ; at: 1000000 → 500000500000
    a(n) = Mod(a(n-1)^2 + 1, 7), a(0) = 0 ; at: 10000 → 5
    a(n) = Mod(a(n-1)^2 + 1, 7), a(0) = 0 ; at: 10001 → !at most 10000 terms
    a(n) = 2a(n-1), a(0) = 1, a(1) = 3 → !contradict each other
    a(n) = 2a(n-1), a(0) = 1, a(1) = 3 ; at: 5 → !contradict each other
    x(n+1) = x(n)^2 + 1, x(0) = 0 → !not linear
    `,
  ],
  [
    "series solutions, and solutions inside other operations",
    "simplify",
    String.raw`
    series_solution(y'' = x y) → C1*(1 + x**3/6) + C2*(x + x**4/12) + O(x**6)
    series_solution(y' = x^2 + y^2, y(0) = 1) → 1 + x + x**2 + 4*x**3/3 + 7*x**4/6 + 6*x**5/5 + O(x**6)
    series_solution(2x^2 y'' - x y' + (1 + x) y = 0, 0, 4) → C1*x*(1 - x/3 + x**2/30 - x**3/630) + C2*sqrt(x)*(1 - x + x**2/6 - x**3/90)
    series_solution(x y'' + y' + x y = 0) → C1*(1 - x**2/4 + x**4/64) + C2*(log(x)*(1 - x**2/4 + x**4/64) + (x**2/4 - 3*x**4/128))
    series_solution(x^3 y'' + y = 0) → !irregular singular point
    series_solution(y' = 2x, y(0) = 1, 0, 30) → 1 + x**2 + O(x**30)
    series_solution(y' = 2x, y(0) = 1, 0, 31) → !from 1 to 30
    dsolve(Eq(y(x).diff(x), y(x)), y(x), ics={y(0): 1}).subs(x, 2) → exp(2)
    dsolve(y' = y^2, y(0) = 1).subs(x, 2) → !holds only where x < 1
    rsolve(a(n) - 2*a(n-1), a(n), {a(0): 1}) → 2**n
    `,
  ],
  [
    "other forms of a right answer pass, and each fault is named",
    "check_answer",
    String.raw`
    y'' + y = 0 ; y = A sin(x + B) → correct
    y'' + y = 0 ; y = c1 cos(t) + c2 sin(t) → correct
    y'' + y = 0 ; y = A sin(x) + B sin(x) → incorrect // 1 independent constant
    y' = y, y(0) = 1 ; 2e^x → incorrect // not the condition y(0) = 1
    y' = 1/x ; ln|x| + C → correct
    y' = y, y(0) = 1 ; (y - e^x)(y - 5) = 0 → incorrect
    y' = y^(1/3), y(0) = 0 ; 0 → correct // not the only solution
    x' = [[0,1],[-1,0]]*x, x(0) = [1,0] ; [cos(t), -sin(t)] → correct
    a(n) = a(n-1), a(0) = 1 ; 1 + floor(n/100) → incorrect
    a(n) = a(n-1)^2, a(0) = 2 ; 2^(2^n) → correct
    y' = -x/y ; x^2 + y^2 = C → correct
    y' = -x/y ; x^2 - y^2 = C → incorrect
    y' = -x/y ; y = ±sqrt(C - x^2) → correct
    y' = -x/y ; y = sqrt(C - x^2) → incorrect // is missing
    y'' + y = delta(t), y(0) = 0, y'(0) = 0 ; sin(t) → correct
    y'' + y = delta(t - 1), y(0) = 0, y'(0) = 0 ; 2 sin(t - 1) u(t - 1) → incorrect // does not join up
    x' = y, y' = -x ; x = A cos(t) + B sin(t), y = -A sin(t) + B cos(t) → correct
    dsolve(y'' + y = 0, y(0) = 0, y(pi) = 1) ; no solution → correct
    a(n) = 2a(n-1) + 1, a(0) = 0 ; a_n = 2^n - 1 → correct
    a(n) = 2a(n-1) + 1 ; 2^n - 1 → incorrect // 0 independent constants
    series_solution(y'' = x y, y(0) = 1, y'(0) = 0, 0, 7) ; 1 + x^3/6 + x^6/180 → correct
    series_solution(y'' = x y, y(0) = 1, y'(0) = 0, 0, 7) ; 1 + x^3/6 + x^6/181 → incorrect
    ilaplace(exp(-2s)/s) ; Piecewise((0, t < 2), (1, True)) → correct
    ilaplace(s/(s + 1)) ; -exp(-t) → incorrect
    diff(Heaviside(x), x) ; 0 → incorrect
    integrate(Heaviside(x - 1), x) ; x Heaviside(x - 1) → incorrect
    DiracDelta(2x) ; DiracDelta(x)/2 → correct
    DiracDelta(2x) ; DiracDelta(x) → incorrect
    `,
  ],
];

Deno.test("differential equations and recurrences", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
});
