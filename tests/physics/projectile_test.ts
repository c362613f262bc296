import { projectile, randomNumber, trajectoryChart } from "../../mod.ts";
import { deepEqual, equal, match, ok, throws } from "../support/assert.ts";

function near(actual: number, expected: number, scale = Math.abs(expected)) {
  ok(Math.abs(actual - expected) <= 1e-12 * scale, `${actual} is not ${expected}`);
}

Deno.test("random flights obey the equations of motion at every point", () => {
  const { values } = randomNumber({ count: 600, seed: "projectile" });
  for (let i = 0; i < values.length; i += 4) {
    const [velocity, angle] = [values[i] * 100, values[i + 1] * 180 - 90];
    const [height, gravity] = [values[i + 2] * 50, 0.1 + values[i + 3] * 25];
    const flight = projectile(velocity, angle, { height, gravity, points: 5 });
    const radians = angle * Math.PI / 180;
    const [vx, vy] = [velocity * Math.cos(radians), velocity * Math.sin(radians)];
    const heightAt = (t: number) => height + vy * t - gravity * t * t / 2;
    flight.points.forEach(({ t, x, y }, n) => {
      near(t, flight.flight_time * n / 4);
      near(x, vx * t, velocity * t);
      near(y, heightAt(t), flight.max_height);
    });
    ok(flight.flight_time > 0);
    deepEqual(flight.points[4], { t: flight.flight_time, x: flight.range, y: 0 });
    near(flight.max_height, heightAt(Math.max(0, vy / gravity)));
    near(flight.impact_speed, Math.hypot(vx, vy - gravity * flight.flight_time));
  }
});

Deno.test("textbook flights have no float noise", () => {
  const summary = (velocity: number, angle: number, height = 0) => {
    const flight = projectile(velocity, angle, { height, gravity: 10 });
    return [flight.range, flight.max_height, flight.flight_time, flight.impact_speed];
  };
  deepEqual(summary(20, 45).slice(0, 2), [40, 10]);
  deepEqual(summary(20, 30).slice(1), [5, 2, 20]);
  deepEqual(summary(20, 90), [0, 20, 4, 20]);
  deepEqual(summary(10, -90, 15), [0, 15, 1, 20]);
  deepEqual(summary(0, 0, 20), [0, 20, 2, 20]);
});

Deno.test("extreme launches keep their digits", () => {
  equal(projectile(1e40, -90, { height: 1 }).flight_time, 1e-40);
  near(projectile(1, 1e-100, { gravity: 2 }).flight_time, 1e-100 * Math.PI / 180);
});

Deno.test("a flight of no length, and an angle that looks like radians, get a note", () => {
  const flight = projectile(10, -30);
  equal(flight.flight_time, 0);
  match(flight.notes![0], /lands at once/);
  match(projectile(10, 0.7854).notes![0], /write 45/);
  equal(projectile(10, 1).notes, undefined);
});

Deno.test("a refusal names its cause", () => {
  const cases: [Parameters<typeof projectile>, RegExp][] = [
    [[-1, 45], /negative angle/],
    [[1, 91], /from -90/],
    [[1, NaN], /angle must be a finite number/],
    [[1, 45, { height: -1 }], /height must be 0 or more/],
    [[1, 45, { gravity: 0 }], /gravity must be above 0/],
    [[1, 45, { points: 1 }], /from 2 to 1000/],
    [[1, 45, { points: 1e9 }], /from 2 to 1000/],
    [[1e200, 45], /range is too large/],
  ];
  for (const [args, message] of cases) {
    throws(() => projectile(...args), { name: "ReckonerError", message });
  }
});

Deno.test("the chart draws the flight on labelled axes", () => {
  const svg = trajectoryChart(10, 0, { height: 20, gravity: 10 });
  match(svg, /Range 20 m, greatest height 20 m, flight time 2 s.*Distance \(m\).*Height \(m\)/s);
  const path = /class="data"[^]*?<polyline[^>]* points="(.+?)"/.exec(svg)![1].split(" ")
    .map((point) => point.split(",").map(Number));
  const [first, middle, last] = [path[0], path[50], path[100]];
  // Halfway along, it has fallen a quarter of the way.
  deepEqual([0, 1].map((i) => (middle[i] - first[i]) / (last[i] - first[i])), [0.5, 0.25]);
});
