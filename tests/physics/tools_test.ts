import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { startServer } from "../support/server.ts";

Deno.test("the physics tools over stdio", async (t) => {
  await using server = await startServer();

  await t.step("a projectile has 21 points and a small reply", async () => {
    const flight = await server.call("physics_projectile", { velocity: "20", angle: 45 });
    equal(flight.range, 40000 / 981);
    equal(flight.points.length, 21);
    ok(JSON.stringify(flight).length < 2500);
  });

  await t.step("a null is an unknown, and a 0 is a known", async () => {
    const knowns = { initial_velocity: 0, acceleration: 9.81, time: 2 };
    const { solutions, formatted } = await server.call("physics_kinematics", {
      ...knowns,
      displacement: null,
      format: "steps",
    });
    deepEqual(solutions, [{ ...knowns, displacement: 19.62, final_velocity: 19.62 }]);
    match(formatted, /0 \+ 9\.81\*2 = 19\.62 m\/s/);
  });

  await t.step("a refusal names its cause", async () => {
    match(await server.refusal("physics_kinematics", { time: 2 }), /at least three/);
    const weightless = { velocity: 10, angle: 45, gravity: 0 };
    match(await server.refusal("physics_projectile", weightless), /gravity must be above 0/);
  });
});

Deno.test("the physics tools take amounts with their units", async () => {
  await using server = await startServer();
  const metric = await server.call("physics_projectile", {
    velocity: 26.8224,
    angle: 30.5,
    height: 1.6002,
    gravity: 19.6133,
  });
  for (const height of ["5 ft 3 in", `5'3"`, "5¼ feet", "5 feet and 3 inches", "63in"]) {
    const args = { velocity: "60 mph", angle: "30° 30′", height, gravity: "2 g" };
    const { range, notes } = await server.call("physics_projectile", args);
    equal(range, metric.range, height);
    equal(notes[0], "The velocity 60 mph = 26.8224 m/s");
  }
  const { solutions } = await server.call("physics_kinematics", {
    initial_velocity: "1,000",
    acceleration: "−1 m/s²",
    time: "1 min 30 s",
  });
  equal(solutions[0].final_velocity, 910);
  const refusal = (velocity: string) =>
    server.refusal("physics_projectile", { velocity, angle: 9 });
  match(await refusal("60 kg"), /In the velocity: .*\(mass\).*\(speed\)/);
  match(await refusal("fast"), /a number and a unit/);
  match(await refusal("1,5 m/s"), /a number and a unit/);
  match(await refusal("-5 mph"), /0 or more/);
});
