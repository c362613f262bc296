import { evaluate, factor, ReckonerError, series } from "../../mod.ts";
import { deepEqual, equal, match, rejects } from "../support/assert.ts";
import { succeed } from "../support/process.ts";
import { DENO, ROOT, startServer } from "../support/server.ts";

/** Takes seconds, so that a short deadline is sure to meet it. */
const SLOW = { expression: "tan(sin(x))^3/(1 + e^x)", order: 100 };

Deno.test("what would be huge is refused for its size, and the server goes on", async () => {
  await using server = await startServer(["--no-history", "--timeout", "60"]);
  for (
    const [name, expression, reason] of [
      ["evaluate", "9^9^9^9", /20000 digits/],
      ["simplify", "9^9^9^9", /20000 digits/],
      ["evaluate", "(10^9)!", /20000 digits/],
      ["simplify", "binomial(10^12, 10^6)", /20000 digits/],
      ["simplify", "1e999999999", /exponent .* is beyond/],
      ["expand", "(a+b+c+d+f+g+h)^200", /10000 terms/],
      ["expand", "(x + 1)^(10^9)", /degree/],
      ["factor", "x^(10^9) + x + 1", /degree/],
      ["simplify", `${"(".repeat(4000)}x${")".repeat(4000)}`, /Nested more than 100 deep/],
      ["simplify", `${"x^".repeat(4000)}x`, /Nested more than 100 deep/],
      ["simplify", `${"sin ".repeat(2000)}x`, /Nested more than 100 deep/],
      ["simplify", "x+".repeat(6000), /limit is 10000/],
    ] as const
  ) match(await server.refusal(name, { expression }), reason, expression.slice(0, 40));
  equal((await server.call("evaluate", { expression: "2 + 2" })).result, "4");
});

Deno.test("dice are answered while algebra runs, and the call after a timeout is right", async () => {
  await using server = await startServer(["--no-history", "--timeout", "0.4"]);
  const finished: string[] = [];
  const slow = server.refusal("series", SLOW).finally(() => finished.push("algebra"));
  await server.call("roll_dice", { expression: "1d6" });
  finished.push("dice");
  match(await slow, /timeout of 0.4 seconds/);
  deepEqual(finished, ["dice", "algebra"]);
  equal((await server.call("evaluate", { expression: "sqrt(2)" })).result, "1.41421356237310");
});

Deno.test(
  "the library refuses, times out and cancels as the server does",
  { sanitizeOps: false },
  async () => {
    await rejects(evaluate("9^9^9^9"), ReckonerError);
    await rejects(
      series(SLOW.expression, { order: 100, timeout: 0.05 }),
      /timeout of 0.05 seconds/,
    );

    const controller = new AbortController();
    const running = series(SLOW.expression, {
      order: 100,
      timeout: 3600,
      signal: controller.signal,
    });
    setTimeout(() => controller.abort(new Error("No longer wanted")), 300);
    await rejects(running, /No longer wanted/);
    equal((await factor("x^2 - 1")).result, "(x - 1)*(x + 1)");
  },
);

Deno.test("an idle worker does not keep a script alive", async () => {
  const script = `import { simplify } from "./mod.ts";
    console.log((await simplify("x + x")).result);
    await simplify("x +").catch(({ name }) => console.log(name));`;
  const { stdout } = await succeed([DENO, "run", `--allow-read=${ROOT}`, "-"], { input: script });
  equal(stdout, "2*x\nReckonerError\n");
});
