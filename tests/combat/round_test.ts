import { attackRoll, attackRolls, damageRoll, odds, savingThrow, savingThrows } from "../../mod.ts";
import { deepEqual, equal, match, ok, throws } from "../support/assert.ts";
import { startServer, unmarked } from "../support/server.ts";

const SEEDS = Array.from({ length: 60 }, (_, seed) => seed);

Deno.test("dice in a bonus count toward a hit, and never toward a crit or past a natural 1", () => {
  deepEqual(attackRoll("5+1d4", 15).odds, { hit: 0.675, crit: 0.05 });
  deepEqual(attackRoll("20 + d4", 15).odds, { hit: 0.95, crit: 0.05 });
  equal(savingThrow(15, { modifier: "3-1d4" }).odds.success, 0.325);
  for (const seed of SEEDS) {
    const { natural, total, outcome, text } = attackRoll("5+1d4", 15, { seed });
    equal(natural, attackRoll(5, 15, { seed }).natural);
    match(
      text,
      new RegExp(String.raw`^1d20 \[${natural}\] \+ 5 \+ 1d4 \[${total - natural - 5}\] =`),
    );
    equal(outcome, natural === 20 ? "crit" : total >= 15 ? "hit" : "miss");
  }
  for (const bonus of ["1d20+5", "5; 1d4", "a = d4; a", "bless", "5 >= 3 + d4"]) {
    throws(() => attackRoll(bonus, 15), /attack bonus/, bonus);
  }
});

Deno.test("elven accuracy rolls three dice, and only with advantage", () => {
  const { rolls, natural, odds } = attackRoll(5, 15, { advantage: true, elvenAccuracy: true });
  deepEqual([rolls.length, natural, odds], [3, Math.max(...rolls), {
    hit: 0.908875,
    crit: 0.142625,
  }]);
  match(attackRoll(5, 15, { elvenAccuracy: true }).notes!.join(), /only with advantage/);
});

Deno.test("several attacks add up, and have the odds of the same rule as a program", () => {
  const round = attackRolls(3, "5+1d4", 15, { damage: "1d8+3", label: "Aria", seed: 1 });
  const program =
    "swing(r) = if r == 20 then 2d8+3 else if r > 1 and r+5+d4 >= 15 then d8+3 else 0";
  const want = odds(`${program}; sum(3x swing(d20))`, { target: 1 });
  deepEqual([round.odds.any_hit, round.odds.expected_total_damage], [want.probability, want.mean]);
  equal(round.damage, round.results.reduce((sum, { damage }) => sum + damage!, 0));
  equal(round.text.split("\n")[0], `Aria: ${round.hits} of 3 hit, for ${round.damage} damage`);
});

Deno.test("one roll of damage meets every save, halved before any defence", () => {
  const targets = [{ name: "Ogre" }, { name: "Imp", modifier: 9, vulnerabilities: ["fire"] }];
  for (const seed of SEEDS) {
    const { results, breakdown, damage } = savingThrows(15, targets, {
      damage: "8d6[fire]",
      modifier: 2,
      seed,
    });
    const [ogre, imp] = results.map(({ success }) =>
      Math.floor(breakdown![0].rolled / (success ? 2 : 1))
    );
    deepEqual([...results.map((one) => one.damage), damage], [ogre, 2 * imp, ogre + 2 * imp]);
    deepEqual(results.map(({ total, natural }) => total - natural), [2, 9]);
  }
  const alone = (onSuccess: "half" | "none") =>
    savingThrow(11, { damage: "8d6", onSuccess }).odds.expected_damage;
  deepEqual([alone("half"), alone("none")], [
    odds("d = 8d6; if d20 >= 11 then d/2 else d").mean,
    14,
  ]);
});

Deno.test("damage may branch, a crit doubles the branch's dice, and names are refused", () => {
  equal(damageRoll("if d1 == 1 then 2d1+1 else 0", { critical: true }).total, 5);
  throws(() => damageRoll("r = d6[fire]; r + r"), /no names/);
});

Deno.test("a whole round over stdio", async (t) => {
  await using server = await startServer();
  const brief = async (tool: string, args: object) => {
    const { id: _, ...result } = unmarked(
      await server.call(tool, { ...args, detail: "brief", seed: 1 }),
    );
    return result;
  };

  await t.step("every tool that rolls dice can be brief", async () => {
    const calls: [string, object, string][] = [
      ["roll_dice", { expression: "A: d20; B: d20" }, "total text results seed"],
      [
        "attack_roll",
        { attack_bonus: 5, armor_class: 15, damage: "d8" },
        "outcome total damage text seed",
      ],
      ["attack_roll", { attack_bonus: "+5", armor_class: 15, count: 2 }, "hits text results seed"],
      ["damage_roll", { expression: "2d6" }, "total text seed"],
      ["saving_throw", { dc: 15 }, "success total text seed"],
      ["fall_damage", { feet: 30 }, "total text seed"],
    ];
    for (const [tool, args, fields] of calls) {
      const [short, full] = [
        await brief(tool, args),
        await server.call(tool, { ...args, seed: 1 }),
      ];
      deepEqual([Object.keys(short).join(" "), short.text], [fields, unmarked(full).text]);
    }
  });

  await t.step("targets come as a list or as its JSON, and a stray field is refused", async () => {
    const targets = [{ name: "Ogre", modifier: "-1" }, { name: "Imp", immunities: "fire" }];
    const args = { dc: 15, damage: "8d6", damage_type: "fire" };
    const fireball = await brief("saving_throw", { ...args, targets });
    deepEqual(await brief("saving_throw", { ...args, targets: JSON.stringify(targets) }), fireball);
    deepEqual([fireball.results[1].name, fireball.results[1].damage], ["Imp", 0]);
    match(await server.refusal("saving_throw", { dc: 15, targets: [{ bonus: 2 }] }), /bonus/);
  });

  await t.step("picks are bounded before they are made", async () => {
    const args = { items: ["x".repeat(998)], replace: true };
    ok(await server.call("random_choice", { ...args, count: 2000 }));
    match(await server.refusal("random_choice", { ...args, count: 2001 }), /limit is 2,000,000/);
  });
});
