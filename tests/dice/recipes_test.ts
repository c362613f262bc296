import { oddsOfEach, type ResultOdds, roll } from "../../mod.ts";
import { deepEqual, ok } from "../support/assert.ts";

const guide = Deno.readTextFileSync(new URL("../../docs/recipes.md", import.meta.url));
const percent = (chance: number) => `${(100 * chance).toFixed(2)}%`;

/** A result's odds as the guide states them. */
function figures({ name, probability, mean, distribution = {} }: ResultOdds): string {
  const words = Object.entries(distribution).map(([word, chance]) => `${word} ${percent(chance)}`);
  const figure = probability !== undefined
    ? `chance ${percent(probability)}`
    : `mean ${mean?.toFixed(2)}`;
  return `# ${name ? `${name}: ` : ""}${words.join(", ") || figure}`;
}

for (const section of guide.split("\n## ").slice(1)) {
  Deno.test(`the recipes for ${section.split("\n")[0]} roll, and have the odds that they state`, () => {
    const programs = [...section.matchAll(/```dice\n([^`]+)```/g)].map(([, program]) => program);
    ok(programs.length > 0);
    for (const program of programs) {
      const { results } = oddsOfEach(program);
      deepEqual(results.map(figures), program.match(/^# .*/gm));
      for (let seed = 0; seed < 20; seed++) {
        const rolled = roll(program, { seed });
        (rolled.results ?? [rolled]).forEach(({ outcome, total }, i) => {
          const { distribution = {}, min = -Infinity, max = Infinity } = results[i];
          ok(
            outcome === undefined ? total >= min && total <= max : outcome in distribution,
            program,
          );
        });
      }
    }
  });
}
