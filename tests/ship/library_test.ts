import * as library from "../../mod.ts";
import { deepEqual, ok } from "../support/assert.ts";
import { succeed } from "../support/process.ts";
import { DENO, type Json } from "../support/server.ts";

Deno.test("importing the library loads no package but the generator", async () => {
  const { roots, modules } = JSON.parse((await succeed([DENO, "info", "--json", "mod.ts"])).stdout);
  const loaded = new Set<string>(roots);
  for (const specifier of loaded) {
    const module = modules.find((module: Json) => module.specifier === specifier);
    for (const { code, isDynamic } of module?.dependencies ?? []) {
      if (code && !isDynamic) loaded.add(code.specifier);
    }
  }
  const packages = [...loaded].flatMap((specifier) => /^npm:\/?(.+?)@/.exec(specifier)?.[1] ?? []);
  deepEqual([...new Set(packages)], ["seedrandom"]);
});

Deno.test("every exported function and class has an example", async () => {
  const { nodes } = JSON.parse((await succeed([DENO, "doc", "--json", "mod.ts"])).stdout);
  const { symbols } = Object.values<Json>(nodes)[0];
  const hasExample = ({ jsDoc }: Json) => jsDoc?.tags?.some(({ kind }: Json) => kind === "example");
  for (const [name, value] of Object.entries(library)) {
    if (typeof value !== "function") continue;
    ok(symbols.find((symbol: Json) => symbol.name === name).declarations.some(hasExample), name);
  }
});
