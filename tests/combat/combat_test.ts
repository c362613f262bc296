import {
  attackRoll,
  damageRoll,
  distribution,
  encounterBalance,
  fallDamage,
  savingThrow,
} from "../../mod.ts";
import { deepEqual, equal, match, ok, throws } from "../support/assert.ts";
import { startServer, unmarked } from "../support/server.ts";

const SEEDS = Array.from({ length: 150 }, (_, seed) => seed);

function byType(expression: string, options = {}) {
  return Object.fromEntries(
    damageRoll(expression, options).breakdown.map(({ type, total }) => [type, total]),
  );
}

Deno.test("an attack hits on meeting the AC, crits in its range and misses on a 1", () => {
  const outcomes = (bonus: number, armorClass: number, critRange?: number) => {
    const attacks = SEEDS.map((seed) => attackRoll(bonus, armorClass, { seed, critRange }));
    const byNatural = new Map(attacks.map(({ natural, outcome }) => [natural, outcome[0]]));
    return [...byNatural].sort(([a], [b]) => a - b).map(([, initial]) => initial).join("");
  };
  equal(outcomes(5, 15), "mmmmmmmmmhhhhhhhhhhc");
  equal(outcomes(30, 5), "mhhhhhhhhhhhhhhhhhhc");
  equal(outcomes(0, 30, 18), "mmmmmmmmmmmmmmmmmccc");
});

Deno.test("advantage takes the higher die, and cancels with disadvantage", () => {
  for (const seed of SEEDS.slice(0, 20)) {
    const [high, low] = [
      attackRoll(2, 15, { seed, advantage: true }),
      savingThrow(15, { seed, disadvantage: true }),
    ];
    deepEqual([high.total, low.total], [Math.max(...high.rolls) + 2, Math.min(...low.rolls)]);
  }
  deepEqual(attackRoll(5, 15, { advantage: true }).odds, { hit: 0.7975, crit: 0.0975 });
  deepEqual(attackRoll(5, 15, { disadvantage: true }).odds, { hit: 0.3025, crit: 0.0025 });
  equal(attackRoll(5, 15, { advantage: true, disadvantage: true }).rolls.length, 1);
});

Deno.test("expected damage counts crits, rounding under resistance and the floor at 0", () => {
  const dealt = (roll: number) => Math.floor(Math.max(roll - 2, 0) / 2);
  const faces = [1, 2, 3, 4, 5, 6];
  const hit = faces.reduce((sum, face) => sum + dealt(face), 0) / 6;
  const crit = faces.flatMap((a) => faces.map((b) => dealt(a + b))).reduce((a, b) => a + b) / 36;
  const { odds } = attackRoll(5, 15, {
    damage: "1d6-2",
    damageType: "fire",
    resistances: ["fire"],
    critRange: 19,
  });
  ok(Math.abs(odds.expected_damage! - (0.45 * hit + 0.1 * crit)) < 1e-15);
  const kept = attackRoll(0, 99, { damage: "4d6kh3" }).odds.expected_damage!;
  ok(Math.abs(kept - 0.05 * 2 * distribution("4d6kh3").mean.toNumber()) < 1e-15);
  match(attackRoll(0, 10, { damage: "1000d1000" }).notes!.join(), /expected_damage is left out/);
});

Deno.test("an attack deals its damage on a hit, twice the dice on a crit and none on a miss", () => {
  for (const seed of SEEDS.slice(0, 60)) {
    const { outcome, damage } = attackRoll(5, 15, { seed, damage: "2d1+3", critRange: 17 });
    equal(damage, { miss: 0, hit: 5, crit: 7 }[outcome]);
    throws(() => attackRoll(5, 15, { seed, damage: "2d" }), /no sides/);
  }
});

Deno.test("a crit doubles dice of every kind, and nothing else", () => {
  const totals = {
    "2d1+3": 7,
    "3d1kh2+1": 5,
    "(2d1)d1": 4,
    "(1d1+1)*3": 9,
    "{2d1,1d1}kh1": 4,
    "{2d1+1d1}kh1": 2,
    "(1d1+0==1)*1d1": 2,
    "d1adv": 2,
  };
  for (const [expression, total] of Object.entries(totals)) {
    equal(damageRoll(expression, { critical: true }).total, total, expression);
  }
});

Deno.test("labels give terms their types", () => {
  deepEqual(byType("8d1+3[slashing]+2d1[Fire]+1d1[fire damage]"), { slashing: 11, fire: 3 });
  deepEqual(byType("8d1+1d1+3[slashing]"), { slashing: 12 });
  deepEqual(byType("8d1+3+2d1[fire]", { damageType: "Piercing" }), { piercing: 11, fire: 2 });
  deepEqual(byType("8d1+2d1+1[fire]", { damageType: "piercing" }), { piercing: 8, fire: 3 });
  deepEqual(byType("8d1+2d1[fire]+1"), { untyped: 8, fire: 3 });
  deepEqual(byType("(8d1+1)[cold]+(2d1[fire]*2)"), { cold: 9, fire: 4 });
  throws(() => damageRoll("(1d6[fire]+1d6[cold])*2"), /mixes fire and cold/);
  throws(() => damageRoll("2x 1d6"), /one total/);
});

Deno.test("a label may say more than the type, or only where a bonus comes from", () => {
  deepEqual(byType("4d1[slashing]-3[STR mod]"), { slashing: 1 });
  deepEqual(byType("8d1+3[dex]+2d1[Sneak Attack]", { damageType: "piercing" }), { piercing: 13 });
  deepEqual(byType("8d1[fire][smite]+2d1[magical fire]", { resistances: ["fire"] }), { fire: 5 });
  deepEqual(byType("8d1[cold iron]", { vulnerabilities: ["cold iron"] }), { "cold iron": 16 });
  deepEqual(byType("8d1+3[holy]"), { holy: 11 });
  match(damageRoll("1d8[cold iron]").notes!.join(), /read as cold/);
  throws(() => damageRoll("1d8[fire/cold]"), /mixes fire and cold/);
});

Deno.test("a defence may list several types, or all, but one with a condition is not guessed", () => {
  const resisting = (...resistances: string[]) =>
    damageRoll("8[slashing]+4[holy]", { resistances });
  equal(resisting("Bludgeoning, piercing, and slashing").total, 8);
  deepEqual([resisting("all damage").total, resisting("all").notes], [6, undefined]);
  deepEqual([resisting("none").total, resisting("none").notes], [12, undefined]);
  const conditional = resisting("slashing from nonmagical attacks");
  equal(conditional.total, 12);
  match(conditional.notes!.join(), /nonmagical attacks" is not a standard damage type/);
});

Deno.test("resistance halves a type's whole total, then vulnerability doubles it", () => {
  const fire = ["FIRE "];
  deepEqual(byType("3d1[fire]+3d1[fire]+3d1[cold]", { resistances: fire }), { fire: 3, cold: 3 });
  deepEqual(byType("23[fire]", { resistances: fire, vulnerabilities: fire }), { fire: 22 });
  deepEqual(byType("23[fire]", { immunities: fire, vulnerabilities: fire }), { fire: 0 });
  equal(damageRoll("1d4-9").total, 0);
  match(damageRoll("1d6[fire]", { resistances: ["fier"] }).notes!.join(), /did you mean fire/);
  match(damageRoll("1d6", { resistances: fire }).notes!.join(), /without a type/);
});

Deno.test("a save has no automatic success or failure", () => {
  deepEqual([savingThrow(21).odds.success, savingThrow(2, { modifier: 1 }).odds.success], [0, 1]);
  for (const seed of SEEDS) {
    const { success, margin, natural } = savingThrow(12, { modifier: -1, seed });
    deepEqual([success, margin], [natural >= 13, natural - 13]);
  }
});

Deno.test("a fall deals a d6 for each full 10 feet, up to 20", () => {
  deepEqual([0, 9.9, 10, 199, 200, 1e9].map((feet) => fallDamage(feet).rolls.length), [
    0,
    0,
    1,
    19,
    20,
    20,
  ]);
  for (const feet of [-10, NaN]) throws(() => fallDamage(feet), /number of feet from 0/);
});

Deno.test("2024 budgets are ceilings, and 2014 thresholds are floors", () => {
  const grades = (rules: "2024" | "2014", fights: (number | string)[][]) =>
    fights.map((enemies) => encounterBalance([1, 1, 1, 1], enemies, { rules }).difficulty);
  deepEqual(grades("2024", [[1], [1, 0], [1, 0.5], [1, 1], [1, 1, 0]]), [
    "low",
    "moderate",
    "moderate",
    "high",
    "beyond high",
  ]);
  deepEqual(grades("2014", [["1/4"], ["½"], ["CR 1"], [0.5, 0.5], [2]]), [
    "trivial",
    "easy",
    "medium",
    "hard",
    "deadly",
  ]);
  const { budget, xp_per_character } = encounterBalance([1, 5, 20], [30]);
  deepEqual([budget, xp_per_character], [{ low: 6950, moderate: 14_025, high: 23_200 }, 51_666]);
});

Deno.test("the 2014 multiplier follows the numbers on both sides", () => {
  const multipliers = (characters: number) =>
    [1, 2, 3, 6, 7, 10, 11, 14, 15].map((enemies) =>
      encounterBalance(Array(characters).fill(5), Array(enemies).fill(1), { rules: "2014" })
        .multiplier
    );
  deepEqual(multipliers(2), [1.5, 2, 2.5, 2.5, 3, 3, 4, 4, 5]);
  for (const usual of [3, 5]) deepEqual(multipliers(usual), [1, 1.5, 2, 2, 2.5, 2.5, 3, 3, 4]);
  deepEqual(multipliers(6), [0.5, 1, 1.5, 1.5, 2, 2, 2.5, 2.5, 3]);
});

Deno.test("the combat tools over stdio", async (t) => {
  await using server = await startServer();

  await t.step("each seed yields what it did in the first release", async () => {
    const text = async (name: string, args: object) =>
      unmarked(await server.call(name, { ...args, seed: 1 })).text;
    equal(
      await text("attack_roll", {
        attack_bonus: "+5",
        armor_class: 15,
        advantage: "true",
        damage: "1d8+3+2d6[fire]",
        damage_type: "slashing",
        resistances: "fire",
      }),
      "adv(1d20 [18], 1d20 [14]) + 5 = 23 against AC 15: hit. 14 damage: 1d8 [7] + 3 = 10 slashing; 2d6 [2, 6] [fire] = 8 fire, 4 after resistance",
    );
    equal(
      await text("damage_roll", { expression: "2d6+1", critical: true }),
      "14 damage: 4d6 [4, 6, 1, 2] + 1 = 14",
    );
    equal(
      await text("saving_throw", { dc: 18, modifier: -1 }),
      "1d20 [18] - 1 = 17 against DC 18: failure",
    );
    equal(await text("fall_damage", { feet: 35 }), "3d6 [4, 6, 1] = 11 bludgeoning");
  });

  await t.step("ratings come as numbers or text", async () => {
    deepEqual(
      await server.call("encounter_balance", {
        party_levels: [3, 3, 3, 3],
        enemy_crs: [2, "1/4", 0.25],
        rules: 2014,
      }),
      {
        difficulty: "hard",
        total_xp: 550,
        adjusted_xp: 1100,
        multiplier: 2,
        budget: { easy: 300, medium: 600, hard: 900, deadly: 1600 },
        xp_per_character: 137,
      },
    );
  });

  await t.step("a refusal names its cause", async () => {
    match(
      await server.refusal("encounter_balance", { party_levels: [21], enemy_crs: [1] }),
      /1 to 20/,
    );
    match(
      await server.refusal("encounter_balance", { party_levels: [], enemy_crs: [1] }),
      /character levels/,
    );
    for (const rating of [31, "1/3", -1, "1½", "0/0", "3x2"]) {
      match(
        await server.refusal("encounter_balance", { party_levels: [1], enemy_crs: [rating] }),
        /not a challenge rating/,
      );
    }
    match(
      await server.refusal("attack_roll", { attack_bonus: 1, armor_class: 9, crit_range: 1 }),
      /2 to 20/,
    );
  });
});
