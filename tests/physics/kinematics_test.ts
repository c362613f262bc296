import { kinematics, type Motion, PhysicsEngine, randomInterval } from "../../mod.ts";
import { deepEqual, equal, match, ok, throws } from "../support/assert.ts";

const FIELDS = [
  "displacement",
  "initial_velocity",
  "final_velocity",
  "acceleration",
  "time",
] as const;

/** Every choice of three, four or five knowns. */
const CHOICES = Array.from({ length: 32 }, (_, bits) => FIELDS.filter((_, i) => bits >> i & 1))
  .filter((fields) => fields.length >= 3);

function motionOf(u: number, a: number, t: number): Motion {
  return {
    displacement: u * t + a * t * t / 2,
    initial_velocity: u,
    final_velocity: u + a * t,
    acceleration: a,
    time: t,
  };
}

function pick(motion: Motion, fields: readonly (keyof Motion)[]) {
  return Object.fromEntries(fields.map((field) => [field, motion[field]]));
}

function obeysTheEquations(motion: Motion) {
  const { displacement: s, initial_velocity: u, final_velocity: v, acceleration: a, time: t } =
    motion;
  return t >= 0 && [[-v, u, a * t], [-s, u * t, a * t * t / 2], [-v * v, u * u, 2 * a * s]]
    .every((terms) =>
      Math.abs(terms.reduce((x, y) => x + y)) <= 1e-13 * Math.max(...terms.map(Math.abs))
    );
}

function refuses(knowns: object, message: RegExp) {
  throws(() => kinematics(knowns), { name: "ReckonerError", message });
}

Deno.test("any three or more values of a random motion give it back, and only true motions", () => {
  const { values } = randomInterval(-50, 50, { count: 450, seed: "kinematics" });
  for (let i = 0; i < values.length; i += 3) {
    const motion = motionOf(values[i], values[i + 1], Math.abs(values[i + 2]));
    for (const fields of CHOICES) {
      const { solutions } = kinematics(pick(motion, fields));
      ok(solutions.every(obeysTheEquations), JSON.stringify(solutions));
      ok(solutions.some((one) => FIELDS.every((f) => Math.abs(one[f] / motion[f] - 1) < 1e-7)));
    }
  }
});

Deno.test("on a grid with zeros, the answer is what a search of all motions finds", () => {
  const steps = (from: number, to: number) =>
    Array.from({ length: to - from + 1 }, (_, i) => from + i);
  const motions = steps(-12, 12).flatMap((u) =>
    steps(-4, 4).flatMap((a) => steps(0, 12).map((t) => motionOf(u, a, t)))
  );
  for (const fields of CHOICES) {
    const key = (motion: Motion) => fields.map((field) => motion[field]).join();
    const found = Map.groupBy(motions, key);
    const grid = fields.reduce<Partial<Motion>[]>(
      (all, field) =>
        all.flatMap((some) =>
          (field === "time" ? [0, 1, 2] : [-2, -1, 0, 1, 2]).map((x) => ({ ...some, [field]: x }))
        ),
      [{}],
    );
    for (const knowns of grid) {
      const expected = found.get(key(knowns as Motion)) ?? [];
      const label = JSON.stringify(knowns);
      let solutions: Motion[] = [];
      let refusal = "";
      try {
        solutions = kinematics(knowns).solutions;
      } catch (error) {
        refusal = String(error);
        match(refusal, /^ReckonerError/);
      }
      if (refusal.includes("undetermined")) {
        ok(expected.length > 1, label);
        continue;
      }
      ok(solutions.every(obeysTheEquations), label);
      for (const motion of expected) {
        ok(solutions.some((one) => FIELDS.every((field) => one[field] === motion[field])), label);
      }
    }
  }
});

Deno.test("two solutions come earlier first, and a turning point once", () => {
  const times = (displacement: number, acceleration = -10) =>
    kinematics({ displacement, initial_velocity: 20, acceleration }).solutions
      .map(({ time }) => time);
  deepEqual(times(15), [1, 3]);
  deepEqual(times(0), [0, 4]);
  deepEqual(times(20), [2]);
  deepEqual(times(-25), [5]);
  deepEqual(times(10, 0), [0.5]);
  deepEqual(times(10, 1e-200), [0.5]);
});

Deno.test("a turning point that was rounded to a double is still reached", () => {
  const throwUp = { initial_velocity: 20, acceleration: -9.81 };
  const [{ displacement }] = kinematics({ ...throwUp, final_velocity: 0 }).solutions;
  const { solutions, notes } = kinematics({ ...throwUp, displacement });
  equal(solutions[0].final_velocity, 0);
  match(notes![0], /turning point/);
  refuses({ ...throwUp, displacement: 20.3874 }, /at most 20.38735984 m/);
});

Deno.test("decimals give no float noise", () => {
  const [motion] = kinematics({ initial_velocity: 0.1, acceleration: 0.1, time: 2 }).solutions;
  deepEqual([motion.final_velocity, motion.displacement], [0.3, 0.4]);
});

Deno.test("a refusal names its cause", () => {
  refuses({ initial_velocity: 1, time: 2 }, /at least three.*has initial_velocity and time/);
  refuses({ initialVelocity: 1, time: 2, acceleration: 1 }, /Unknown quantity "initialVelocity"/);
  refuses({ initial_velocity: 1, time: -2, acceleration: 1 }, /0 or more/);
  refuses({ initial_velocity: NaN, time: 2, acceleration: 1 }, /finite/);
  refuses({ ...motionOf(0, 1, 2), final_velocity: 5 }, /contradict v = u \+ a\*t: v is 5.* is 2/);
  refuses({ initial_velocity: 5, final_velocity: 10, acceleration: -1 }, /negative time, t = -5 s/);
  refuses({ initial_velocity: 5, final_velocity: 5, acceleration: 0 }, /undetermined.*the time/);
  refuses(
    { displacement: -1, initial_velocity: 5, final_velocity: -5.000000001, acceleration: 0 },
    /velocity cannot change/,
  );
  refuses({ initial_velocity: 1e300, acceleration: 0, time: 1e300 }, /displacement is too large/);
});

Deno.test("an engine holds its gravity", () => {
  const mars = new PhysicsEngine({ gravity: 3.72 });
  equal(mars.freeFall({ initial_velocity: 0, time: 2 }).solutions[0].displacement, -7.44);
  equal(mars.projectile(3.72, 90).flight_time, 2);
  equal(new PhysicsEngine().gravity, 9.81);
  throws(() => new PhysicsEngine({ gravity: -9.81 }), /above 0/);
});
