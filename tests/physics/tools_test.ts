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
