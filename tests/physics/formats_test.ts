import katex from "katex";
import { evaluate } from "mathjs";
import { type Format, kinematics, projectile } from "../../mod.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";

const MOTION = {
  displacement: -6.5,
  initial_velocity: 4.25,
  final_velocity: -10.75,
  acceleration: -7.5,
  time: 2,
};

const CALCULATIONS = [
  ...Array.from({ length: 32 }, (_, bits) => Object.entries(MOTION).filter((_, i) => bits >> i & 1))
    .filter((entries) => entries.length >= 3)
    .map((entries) => (format?: Format) => kinematics(Object.fromEntries(entries), { format })),
  (format?: Format) =>
    kinematics({ displacement: 3, initial_velocity: 7, acceleration: 0 }, { format }),
  ...[[20, 35, 4], [20, -35, 4], [3e-7, 1e-7, 0], [5, 90, 0]].map(
    ([velocity, angle, height]) => (format?: Format) =>
      projectile(velocity, angle, { height, format }),
  ),
];

Deno.test("a format adds formatted and changes nothing else", () => {
  for (const calculate of CALCULATIONS) {
    for (const format of ["latex", "mathml", "plaintext", "steps"] as const) {
      const { formatted, ...rest } = calculate(format);
      deepEqual(rest, calculate());
      ok(formatted && !/undefined|NaN/.test(formatted));
    }
  }
});

Deno.test("the arithmetic in every step gives the value that the step states", () => {
  let checked = 0;
  for (const calculate of CALCULATIONS) {
    for (const step of calculate("steps").formatted!.split("\n")) {
      const [, numbers, stated] = /: \w+ = [^=]+ = ([^=≈]+) [=≈] (\S+) \S+$/.exec(step) ?? [];
      if (!numbers || step.includes("Given")) continue;
      const value = Number(stated);
      ok(Math.abs(evaluate(numbers) - value) <= 1e-8 * Math.abs(value) + 1e-15, step);
      checked++;
    }
  }
  ok(checked > 50, `${checked}`);
});

Deno.test("LaTeX renders in strict KaTeX, and plain text is ASCII", () => {
  for (const calculate of CALCULATIONS) {
    const html = katex.renderToString(calculate("latex").formatted!, { strict: "error" });
    match(html, /class="katex"/);
    match(calculate("plaintext").formatted!, /^[ -~]+$/);
  }
});

Deno.test("each format states the question and both answers", () => {
  const written = (format: Format) =>
    kinematics({ displacement: 15, initial_velocity: 20, acceleration: -10 }, { format })
      .formatted!;
  equal(
    written("plaintext"),
    "Given displacement s = 15 m, initial velocity u = 20 m/s, acceleration a = -10 m/s^2: " +
      "final velocity v = 10 m/s, time t = 1 s; or final velocity v = -10 m/s, time t = 3 s",
  );
  match(written("latex"), /s = 15.*\\implies.*v = 10.*t = 1.*or .*v = -10.*t = 3/);
  match(written("mathml"), /^<math .*<mn>15<.*<mn>1<.*<mn>3<.*<\/math>$/);
  match(written("steps"), /t = \(v - u\)\/a = \(\(-10\) - 20\)\/\(-10\) = 3 s$/);
});
