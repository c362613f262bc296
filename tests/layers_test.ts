// docs/architecture.md states these layers. A module imports only from its own and those below.
import { deepEqual, ok } from "./support/assert.ts";
import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";

const LIB = fileURLToPath(new URL("../lib/", import.meta.url));

/** From the bottom up. Parts on one line may not import each other. */
const LAYERS = [
  ["errors.ts", "on_demand.ts", "version.ts"],
  ["text", "workers"],
  ["numbers"],
  ["numerics", "export"],
  ["random", "charts"],
  ["dice", "units", "cards", "statistics"],
  ["probability", "algebra"],
  ["combat", "physics", "plots"],
  ["history"],
  ["tools"],
  ["mcp"],
  ["cli"],
];

/** The families of methods, which reach each other directly wherever that makes no cycle. */
const METHODS = [
  "statistics",
  "differentiate",
  "simplify",
  "series",
  "solve",
  "integrate",
  "pieces",
  "transforms",
  "odes",
  "recurrences",
  "matrices",
  "sums",
  "integers",
];

/** From the bottom up, within `algebra`. Parts on one line may import each other. */
const ALGEBRA_LAYERS = [
  ["limits.ts", "all_of.ts", "options.ts"],
  ["expression"],
  ["check"],
  ["canonical", "result.ts"],
  ["functions", "print"],
  ["polynomial", "context.ts"],
  ["syntax"],
  ["nerdamer"],
  METHODS,
  ["operations"],
  ["requests", "worksheet", "methods.ts"],
  ["job.ts"],
  ["worker.ts", "engine.ts", "at_once.ts"],
  ["mod.ts"],
];

/** Each module under lib/, with the modules there that it imports: for types and on demand too. */
const imports = new Map(
  readdirSync(LIB, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"))
    .map((path) => path.replaceAll("\\", "/")).map((path) => {
      const named = Deno.readTextFileSync(LIB + path).matchAll(
        /(?:from |import\(?\s*)"(\.[^"]+\.ts)"/g,
      );
      return [path, [...named].map(([, target]) => posix.join(posix.dirname(path), target))];
    }),
);
const edges = [...imports].flatMap(([from, targets]) => targets.map((to) => [from, to]));

function rankIn(layers: string[][], part: string) {
  const rank = layers.findIndex((layer) => layer.includes(part));
  ok(rank >= 0, `${part} is in no layer`);
  return rank;
}

Deno.test("imports point down the layers", () => {
  ok(edges.length > 1000);
  deepEqual(
    edges.filter((edge) => {
      const [from, to] = edge.map((path) => path.split("/")[0]);
      return from !== to && rankIn(LAYERS, from) <= rankIn(LAYERS, to);
    }),
    [],
  );
});

Deno.test("imports point down the layers within algebra, where the checker lies below every method", () => {
  deepEqual(
    edges.filter((edge) => {
      if (!edge.every((path) => path.startsWith("algebra/"))) return false;
      const [from, to] = edge.map((path) => rankIn(ALGEBRA_LAYERS, path.split("/")[1]));
      return from < to;
    }),
    [],
  );
});

Deno.test("no module imports itself, by however long a way", () => {
  const cleared = new Set<string>();
  const visit = (path: string, trail: string[]) => {
    ok(!trail.includes(path), [...trail.slice(trail.indexOf(path)), path].join(" > "));
    if (cleared.has(path)) return;
    for (const next of imports.get(path) ?? []) visit(next, [...trail, path]);
    cleared.add(path);
  };
  for (const path of imports.keys()) visit(path, []);
});
