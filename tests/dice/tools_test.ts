import katex from "katex";
import { sameButForGroups } from "../../lib/tools/roll.ts";
import { comparisonChart, distributionChart, roll } from "../../mod.ts";
import { deepEqual, doesNotMatch, equal, match, ok } from "../support/assert.ts";
import { startServer, unmarked } from "../support/server.ts";

const LABEL = String.raw`<b>&\x %$_`;

Deno.test("the dice tools over stdio", async (t) => {
  await using server = await startServer();

  await t.step("programs take variables and sweeps, as objects or as text", async () => {
    const expression = "d20 + b >= ac";
    const swept = await server.call("probability_calculate", {
      expression,
      sweep: { ac: [12, 15], b: "0..1" },
    });
    deepEqual(swept.results.map((one: { probability: number }) => one.probability), [
      0.45,
      0.5,
      0.3,
      0.35,
    ]);
    for (const sweep of ["ac=12,15,b=0..1", '{"ac":[12,15],"b":"0..1"}']) {
      equal((await server.call("probability_calculate", { expression, sweep })).table, swept.table);
    }
    const compared = await server.call("probability_compare", {
      a: "d2+b",
      b: "d2",
      sweep: { b: [2] },
    });
    equal(compared.results[0].win, 1);
    const rolled = await server.call("roll_dice", {
      expression: 'if d1 + b > 2 then "hit" else "miss"',
      variables: "b=2",
    });
    equal(rolled.outcome, "hit");
  });

  await t.step("a roll repeats from its seed, under either name", async () => {
    const first = await server.call("roll_dice", {
      expression: "6x 4d6r1!kh3+2[x]; 1d20+5>=15; 5d10>=8",
    });
    equal(first.results.length, 8);
    deepEqual(
      unmarked(await server.call("dice_roll", { expression: first.expression, seed: first.seed })),
      unmarked(first),
    );
    equal((await server.call("roll_dice", { expression: 7 })).total, 7);
  });

  await t.step("odds take a target, a comparison and modifiers", async () => {
    deepEqual(
      await server.call("probability_calculate", {
        expression: "1d20",
        target: "15",
        modifiers: "[7, -2]",
      }),
      {
        probability: 0.55,
        fraction: "11/20",
        mean: 15.5,
        mean_fraction: "31/2",
        standard_deviation: Math.sqrt(33.25),
        min: 6,
        max: 25,
        percentiles: { 5: 6, 25: 10, 50: 15, 75: 20, 95: 24 },
      },
    );
    const fractions = { gte: "7/12", gt: "5/12", lte: "7/12", lt: "5/12", eq: "1/6" };
    for (const [comparison, fraction] of Object.entries(fractions)) {
      equal(
        (await server.call("probability_calculate", { expression: "2d6", target: 7, comparison }))
          .fraction,
        fraction,
      );
    }
    match(
      await server.refusal("probability_calculate", { expression: "1d20>=15", modifiers: [5] }),
      /1d20\+5>=15/,
    );
  });

  await t.step("whatever rolls has odds, a list too", async () => {
    const { results } = await server.call("probability_calculate", {
      expression: "1d20+7; 2x 2d6",
      target: 12,
    });
    deepEqual(results.map((one: { fraction: string }) => one.fraction), ["4/5", "1/36"]);
  });

  await t.step("a distribution adds up to 1, and a wide one is binned and says so", async () => {
    for (
      const expression of [
        "2d6",
        "4dF",
        "1d120",
        "1d6!",
        "300d6",
        "1d1000*1d50",
        "1d100*999999999999",
        "2^1d50",
      ]
    ) {
      const result = await server.call("probability_calculate", { expression, distribution: true });
      const chances: number[] = Object.values(result.distribution);
      ok(Math.abs(chances.reduce((a, b) => a + b) - 1) < 1e-12, expression);
      equal(
        Object.keys(result.distribution).some((key) => key.includes("..")),
        /binned/.test(result.notes),
        expression,
      );
      ok(JSON.stringify(result).length < 10_000, expression);
    }
    const { histogram } = await server.call("probability_calculate", {
      expression: "2d2",
      distribution: true,
    });
    equal(
      histogram,
      `2  25.00% ${"#".repeat(15)}\n3  50.00% ${"#".repeat(30)}\n4  25.00% ${"#".repeat(15)}`,
    );
  });

  await t.step("a comparison gives three fractions and both means", async () => {
    deepEqual(await server.call("probability_compare", { a: "2d6", b: "1d12" }), {
      win: 0.5,
      win_fraction: "1/2",
      tie: 1 / 12,
      tie_fraction: "1/12",
      loss: 5 / 12,
      loss_fraction: "5/12",
      mean_a: 7,
      mean_b: 6.5,
    });
  });

  await t.step("a format adds formatted and nothing else, and labels stay text", async () => {
    const expression = `floor(adv(2d6!+3)/2)^2*1.5%7+{3x d8}kh2[${LABEL}]`;
    const calls: [string, object][] = [
      ["roll_dice", { expression: `${expression} # ${LABEL}`, seed: 1 }],
      ["probability_calculate", { expression, target: 12 }],
      ["probability_compare", { a: expression, b: "1d20+1>=5" }],
    ];
    for (const [name, args] of calls) {
      const plain = await server.call(name, args);
      const written = async (format: string): Promise<string> => {
        const { formatted, ...rest } = await server.call(name, { ...args, format });
        deepEqual(rest, plain);
        return formatted;
      };
      const page = katex.renderToString(await written("latex"), { strict: "error" });
      match(page.replace(/<[^>]*>/g, ""), /&lt;b&gt;&amp;\\x\s%\$_/);
      match(await written("mathml"), /&#60;b&#62;&#38;\\x %\$_/);
      match(await written("plaintext"), /^[ -~\n]+$/);
      for (const format of ["plaintext", "steps"]) {
        ok((await written(format)).includes(LABEL), `${name} ${format}`);
      }
    }
  });

  await t.step("steps show each die, drop and modifier, and how odds were counted", async () => {
    const rolled = await server.call("roll_dice", {
      expression: "4d6ro1!5kh3+2",
      seed: 7,
      format: "steps",
    });
    deepEqual(rolled.formatted.split("\n"), [
      "1. Roll 4d6ro1!5kh3: 4, 5, 1, 1",
      "2. Reroll 1 → 4",
      "3. Reroll 1 → 3",
      "4. 5 explodes: roll 1→2",
      "5. Keep the highest 3: dropped 2, 3",
      "6. Add the dice: 4 + 5 + 4 = 13",
      "7. 13 + 2 = 15",
      "8. Result: 15",
    ]);
    const { formatted } = await server.call("probability_calculate", {
      expression: "2d6+1",
      target: 11,
      format: "steps",
    });
    match(
      formatted,
      /11 totals from 2 to 12, in 36 equally likely ways[^]*total >= 11: 6 of 36[^]*= 1\/6/,
    );
    const latex = await server.call("probability_calculate", {
      expression: "1d20+5>=15",
      format: "latex",
    });
    equal(
      latex.formatted,
      String.raw`P \left(\text{1d20} + 5 \geq 15\right) = \frac{11}{20} = 0.55`,
    );
  });
});

Deno.test("a chart has a bar for each total, bins a wide spread and escapes labels", () => {
  const bars = (svg: string) =>
    [...svg.matchAll(/class="bars" d="([^"]*)"/g)].map(([, path]) => path.split("z").length - 1);
  deepEqual(bars(distributionChart("4d6kh3")), [16]);
  deepEqual(bars(comparisonChart("2d6", "1d12")), [11, 12]);
  const wide = distributionChart(`1000d6[${LABEL}]`);
  ok(bars(wide)[0] <= 201);
  match(wide, /in bins of 5/);
  doesNotMatch(wide, /<b>/);
});

Deno.test("a stored roll whose text hid a group's dice still replays as the same", async () => {
  const fresh = roll("{1d8!,1d6!}kh1", { seed: 3 });
  const stored = { ...fresh, text: "{1d8!,1d6!}kh1 [11, (5)] = 11" };
  equal(await sameButForGroups(stored, fresh), true);
  equal(await sameButForGroups({ ...stored, total: 12 }, fresh), false);
});
