import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "Laplace transforms",
    "simplify",
    String.raw`
    laplace_transform(t*exp(3*t), t, s) → (s - 3)**(-2) // s > 3
    \mathcal{L}\{t^2 \cos(2t)\} → 2*s*(s**2 - 12)/(s**2 + 4)**3
    laplace(exp(a t) sin(b t)) → b/(b**2 + (-a + s)**2) // s > a
    laplace(t^n) → s**(-n - 1)*gamma(n + 1) // n > -1
    laplace((1 - cos(t))/t) → -log(s) + log(s**2 + 1)/2
    laplace(sin(t) u_pi(t)) → -exp(-pi*s)/(s**2 + 1) // delayed by its subscript
    laplace(Piecewise((t, 0 <= t < 1), (2 - t, 1 <= t < 2), (0, True))) → s**(-2) - 2*exp(-s)/s**2 + exp(-2*s)/s**2 // every s
    laplace(DiracDelta(t - a)) → exp(-a*s) // a > 0
    laplace(abs(sin(t))) → (exp(pi*s) + 1)/((s**2 + 1)*(exp(pi*s) - 1))
    laplace(exp(t)).subs(s, 3) → 1/2
    laplace(exp(t), t, 0) → !only where s > 1
    laplace(exp(t^2)) → !faster than any exponential
    laplace(t^100)/100! → s**(-101)
    laplace(t^101) → !up to 100
    laplace(DiracDelta(t + a)) → 0 // a > 0
    laplace(ilaplace(1/s^2)) → s**(-2)
    ilaplace(1/s^2).subs(t, -1) → !only where t ≥ 0
    integrate(ilaplace(1/(s + 1)), (t, 0, oo)) → 1
    limit(s laplace(exp(-t) + 1), s, 0, "+") → 1
    laplace(1/t) → !too large near t = 0
    laplace(Piecewise((t, t < 1))) → !must cover every t > 0
    ilaplace((s + 3)/(s^2 + 2s + 5)) → exp(-t)*sin(2*t) + exp(-t)*cos(2*t) // t > 0
    L^-1{1/(s^2 + 1)^2} → -t*cos(t)/2 + sin(t)/2
    ilaplace(s^2/(s^2 + 1)) → -sin(t) + DiracDelta(t)
    ilaplace(exp(-2s)/(s^2 + s)) → (1 - exp(2 - t))*Heaviside(t - 2)
    ilaplace(1/((s + a)(s + b))) → exp(-b*t)/(a - b) + exp(-a*t)/(-a + b) // a - b ≠ 0
    ilaplace(log((s + 1)/(s + 2))) → -exp(-t)/t + exp(-2*t)/t
    ilaplace(1/sqrt(s^2 + 4)) → besselj(0, 2*t)
    ilaplace(laplace(t exp(3t))) → t*exp(3*t)
    ilaplace(exp(2s)/s) → !transform of nothing
    `,
  ],
  [
    "steps, impulses and cases under other operations",
    "simplify",
    String.raw`
    diff(x Heaviside(x - 1), x) → DiracDelta(x - 1) + Heaviside(x - 1)
    diff(Heaviside(x) sin(x), x, 3) → -cos(x)*Heaviside(x) + DiracDelta(x, 1)
    integrate(x Heaviside(x - 1), x) → (x**2/2 - 1/2)*Heaviside(x - 1)
    integrate(x^2 DiracDelta(x - 1, 1), x) → DiracDelta(x - 1) - 2*Heaviside(x - 1)
    integrate(Piecewise((x, x < 1), (2, True)), x) → Piecewise((x**2/2, x <= 1), (2*x - 3/2, True))
    integrate(DiracDelta(t - 2) t^2, (t, 0, 5)) → 4
    integrate(DiracDelta(x), (x, 0, 1)) → 1/2 // half of it
    integrate(DiracDelta(x - a) f(x), (x, -oo, oo)) → f(a)
    integrate(DiracDelta(x^2 - 4) x^2, (x, -oo, oo)) → 2
    integrate(DiracDelta(x - 1) + x, (x, 3, 0)) → -11/2
    integrate(x Piecewise((0, x < 0), (2x, x < 1), (0, True)), (x, -oo, oo)) → 2/3
    integrate(DiracDelta(x)^2, (x, -1, 1)) → !has no meaning
    integrate(DiracDelta(x) + 1/x^2, (x, -1, 1)) → diverges
    integrate(DiracDelta(x - 1) DiracDelta(y - 2) x y, (x, 0, 5), (y, 0, 5)) → 2
    diff(Heaviside(x), x).subs(x, 2) → 0
    DiracDelta(x, 10) → DiracDelta(x, 10)
    DiracDelta(x, 11) → !from 0 to 10
    integrate(Piecewise((sin(x)/x, x != 0), (1, True)), x) → Si(x)
    series(DiracDelta(x - 1) + x, x) → !no series
    limit(Heaviside(x), x, 0) → does not exist
    limit(Piecewise((sin(x)/x, x != 0), (5, True)), x, 0) → 1
    series(Piecewise((exp(x), x < 1), (0, True)), x, 0, 3) → 1 + x + x**2/2 + O(x**3)
    `,
  ],
  [
    "values of steps, and of Bessel's and Airy's functions as mpmath gives them",
    "evaluate",
    String.raw`
    Heaviside(0) + Heaviside(2) + DiracDelta(3) → 1.5
    DiracDelta(0) → !no value as a number
    bessely(0, 1) → 0.0882569642156770
    bessely(2, 0.01) → -12732.7138007750
    bessely(1/3, 50) → -0.112834899330313
    besselk(1, 30) → 2.16773200189155e-14
    bessely(1, 501) → !up to 500
    airyai(101) → !up to 100
    besseli(1, 2) → 1.59063685463733
    airyai(1) → 0.135292416312881
    airybi(-5) → -0.138369134901601
    airyaiprime(10) → -3.52063367673892e-10
    `,
  ],
];

Deno.test("transforms, steps and impulses", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
});
