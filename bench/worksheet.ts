// Quantities beside mathjs, and distribution functions beside erf, as warm calls of the library.
// Distributions are also timed as the worker's own job, without the trip to it.
import { evaluate as mathjs } from "mathjs";
import { runJob } from "../lib/algebra/job.ts";
import { withLoading } from "../lib/on_demand.ts";
import { evaluate } from "../mod.ts";
import { duration, quantile, race, reportTarget } from "./support/timing.ts";

/** Answered on the calling thread. */
const ARITHMETIC = [
  "20 miles / (2 h) to km/h",
  "100 lbf * 60 mi/h to hp",
  "5 ft + 8 inch to cm",
  "12 V / (220 ohm) to mA",
  "15 mg/kg * 154 lb to g",
  "1/(2*pi*sqrt(10 mH * 100 nF)) to kHz",
  "(1 kN)*(2 m)^3/(3*(200 GPa)*(8e6 mm^4)) to mm",
];

/** Answered by the worker. */
const WORKSHEETS = [
  "planckConstant*speedOfLight/(500 nm) to eV",
  "mass = 1200 kg; v = 25 m/s; mass*v^2/2 to kJ",
  "sin(30 deg) * 9.81 m/s^2 * 4 kg to N",
  "25 degC to degF",
  "mean([1 m, 20 cm, 3 ft]) to cm",
];

const DISTRIBUTIONS = [
  "normalcdf(1.96)",
  "normalcdf(23, 64.7, 36.9, 13.9)",
  "norm.ppf(0.975)",
  "norm.sf(8)",
  "t.cdf(2.1, 14)",
  "invT(0.975, 7)",
  "chi2.sf(11.3, 4)",
  "chi2inv(0.95, 3)",
  "f.sf(3.2, 3, 20)",
  "f.ppf(0.95, 3, 20)",
  "binomcdf(20, 0.41, 12)",
  "binom.pmf(3, 10, 0.25)",
  "poissoncdf(2.5, 3)",
  "gamma.cdf(2, 3.5)",
  "beta.cdf(0.3, 2.5, 4)",
];

function job(expression: string): unknown {
  return runJob({ operation: "evaluate", args: { expression } }, () => false);
}

for (const expression of [ARITHMETIC[0], WORKSHEETS[0]]) {
  const start = performance.now();
  await evaluate(expression);
  console.log(`First call of ${expression}: ${duration(performance.now() - start)}`);
}
await withLoading(() => job(DISTRIBUTIONS[0]));

/** The median time of each contender over the expressions. */
async function medians(
  expressions: string[],
  contenders: ((text: string) => unknown)[],
): Promise<number[]> {
  const times: number[][] = [];
  for (const text of expressions) {
    times.push(await race(contenders.map((work) => () => work(text)), { rounds: 5, batchMs: 20 }));
  }
  return contenders.map((_, i) => quantile(times.map((row) => row[i]), 0.5));
}

for (const [name, expressions] of Object.entries({ ARITHMETIC, WORKSHEETS })) {
  const [own, peer, trip] = await medians(expressions, [evaluate, mathjs, () => evaluate("1")]);
  reportTarget(
    `Units, ${name.toLowerCase()}: ${duration(own)}, mathjs ${duration(peer)}, ratio ${
      (own / peer).toFixed(2)
    }; evaluate("1") ${duration(trip)}`,
    "at most 1",
    own <= peer,
  );
}

const times = await medians(DISTRIBUTIONS, [
  evaluate,
  () => evaluate("erf(0.5)"),
  job,
  () => job("erf(0.5)"),
]);
for (const [name, [time, erf]] of [["call", times], ["job", times.slice(2)]] as const) {
  reportTarget(
    `Distributions, ${name}: ${duration(time)}, erf(0.5) ${duration(erf)}, ratio ${
      (time / erf).toFixed(2)
    }`,
    "under 5",
    time < 5 * erf,
  );
}
