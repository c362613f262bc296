// Differential equations, recurrences and transforms beside SymPy, when python3 can import it. Both
// are sent the same text. Reckoner's check and the trip to its worker are included.
import { runPython } from "./support/python.ts";
import { duration, quantile, reportTarget } from "./support/timing.ts";
import { submit } from "../lib/algebra/engine.ts";

const CALLS = [
  "dsolve(diff(y(x), x) + y(x) - 2, y(x), ics={y(0): 0})",
  "dsolve(diff(y(x), x) + 2*x*y(x), y(x))",
  "dsolve(x*diff(y(x), x) + 2*y(x) - x**2, y(x), ics={y(1): 1})",
  "dsolve(diff(y(x), x) + y(x) - x*y(x)**2, y(x), ics={y(0): 1})",
  "dsolve(diff(y(x), x) - y(x)*(1 - y(x)), y(x))",
  "dsolve(diff(y(x), x, 2) + y(x) - cos(x), y(x))",
  "dsolve(diff(y(x), x, 2) - y(x), y(x), ics={y(0): 0, y(1): 1})",
  "dsolve(diff(y(x), x, 2) + y(x) - tan(x), y(x))",
  "dsolve(x**2*diff(y(x), x, 2) - 2*x*diff(y(x), x) + 2*y(x), y(x))",
  "dsolve(diff(y(x), x, 3) - 3*diff(y(x), x, 2) + 3*diff(y(x), x) - y(x) - exp(x), y(x))",
  "dsolve([diff(y(t), t) - z(t), diff(z(t), t) + 2*y(t) + 3*z(t)])",
  "rsolve(a(n) - 2*a(n - 1) - 1, a(n), {a(0): 0})",
  "rsolve(a(n) - a(n - 1) - a(n - 2), a(n), {a(0): 0, a(1): 1})",
  "laplace_transform(t*exp(3*t), t, s)",
  "laplace_transform(t**2*cos(2*t), t, s)",
  "laplace_transform(t*Heaviside(t - 2), t, s)",
  "inverse_laplace_transform((s + 3)/(s**2 + 2*s + 5), s, t)",
  "inverse_laplace_transform(1/(s*(s**2 + 4)), s, t)",
];

async function timeEach(): Promise<number[]> {
  const times = [];
  for (const expression of CALLS) {
    const start = performance.now();
    await submit("simplify", { expression }, {});
    times.push(performance.now() - start);
  }
  return times;
}

const [first] = await timeEach();
const own = quantile(await timeEach(), 0.5);
console.log(`${CALLS.length} problems. First call, which loads the worker: ${duration(first)}`);
const peer = runPython<{ version: string; times: number[] }>(
  "time_sympy_dynamics.py",
  JSON.stringify(CALLS),
);
if (peer) {
  const theirs = quantile(peer.times, 0.5);
  reportTarget(
    `Warm median: ${duration(own)}, SymPy ${peer.version} ${duration(theirs)}, ratio ${
      (own / theirs).toFixed(2)
    }`,
    "at most a third",
    own <= theirs / 3,
  );
} else {console.log(
    `Warm median: ${duration(own)}; python3 cannot run SymPy, so no ratio is judged`,
  );}
