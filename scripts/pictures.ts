// `deno task pictures` draws the pictures of the README and the docs.

import { plot, type PlotRequest } from "../mod.ts";

const attack = (bonus: number, dice: string, extra: number): string =>
  `(r = d20; if r == 20 then ${dice} + ${dice} + ${extra} ` +
  `else if r > 1 and r + ${bonus} >= ac then ${dice} + ${extra} else 0)`;

const PICTURES: Record<string, PlotRequest> = {
  sweep: {
    title: "Mean damage of one attack against armour class",
    dice: [
      `Greatsword: ${attack(7, "2d6", 4)}`,
      `Greatsword at −5/+10: ${attack(2, "2d6", 14)}`,
      `Longbow: ${attack(9, "1d8", 4)}`,
    ],
    sweep: { ac: "10..22" },
  },
  functions: { functions: ["x^3 - 3x", "1/(x - 1)", "2sin(x)"] },
  odds: { dice: ["3d6", "4d6kh3", "2d6+6"], view: "at_least" },
};

for (const [name, request] of Object.entries(PICTURES)) {
  const { png } = await plot(request, { png: true });
  if (png) await Deno.writeFile(new URL(`../docs/pictures/${name}.png`, import.meta.url), png);
}
