import { evaluate as peerValue } from "mathjs";
import { read } from "./trees.ts";
import { expand, factor, integral, solve } from "../../mod.ts";
import { deepEqual, doesNotMatch, equal, ok } from "../support/assert.ts";
import { type Json, startServer } from "../support/server.ts";
import { expressionMaker } from "./expressions.ts";
import { canonical } from "../../lib/algebra/canonical/substitute.ts";
import { toPlain, toText } from "../../lib/algebra/print/text.ts";
import { attempt } from "../../lib/numerics/budget.ts";

// The library's worker ends by a timer, a moment after a test's last call.
const WITH_WORKER = { sanitizeOps: false, sanitizeResources: false };

Deno.test("printing a tree and parsing the text gives the same tree", () => {
  const make = expressionMaker("print");
  let printed = 0;
  for (let i = 0; i < 3000; i++) {
    const text = make.expression(1 + i % 5);
    const tree = attempt(() => canonical(read(text)));
    if (!tree) continue;
    for (const print of [toText, toPlain]) {
      equal(canonical(read(print(tree))).key, tree.key, `${text} as ${print(tree)}`);
    }
    printed++;
  }
  ok(printed > 2800);
});

Deno.test("expanding a factored form gives the input back", WITH_WORKER, async () => {
  const make = expressionMaker("factor");
  for (let i = 0; i < 150; i++) {
    const symbols = ["x", "y", "z"].slice(0, 1 + i % 3);
    const parts = Array.from(
      { length: 2 + i % 2 },
      () => make.polynomial(symbols, 5 - symbols.length),
    );
    const { result: input } = await expand(parts.map((part) => `(${part})`).join("*"));
    const { result, verified } = await factor(input);
    equal(verified, "exact");
    equal((await expand(result)).result, input);

    // Factoring is unique, so the parts factored one by one must come to the same.
    const separately = await Promise.all(parts.map(async (part) => (await factor(part)).result));
    equal(
      toText(canonical(read(separately.map((part) => `(${part})`).join("*")))).split("(")
        .length,
      toText(canonical(read(result))).split("(").length,
      input,
    );
  }
});

Deno.test("the solutions of a product of linear factors are its roots", WITH_WORKER, async () => {
  const make = expressionMaker("roots");
  for (let i = 0; i < 60; i++) {
    const roots = Array.from({ length: 1 + i % 7 }, () => (make.below(41) - 20) / 4);
    const { result } = await expand(roots.map((root) => `(x - (${root}))`).join("*"));
    const { approximate } = await solve(result);
    deepEqual(JSON.parse(approximate!), [...new Set(roots)].sort((a, b) => a - b));
  }
});

Deno.test("a definite integral is what Simpson's rule makes it", WITH_WORKER, async () => {
  const make = expressionMaker("areas");
  const factors =
    "x x^2 exp(-x) sin(2x) cos(x)^2 1/(x^2+1) 1/(2+cos(x)) abs(x-1) sqrt(x+5) atan(x)";
  for (let i = 0; i < 25; i++) {
    const f = [0, 1].map(() => make.pick(...factors.split(" "))).join("*");
    const [lower, upper] = [-make.below(4), 1 + make.below(7)];
    const steps = 60 * (upper - lower);
    const weighted = Array.from(
      { length: steps + 1 },
      (_, k) => peerValue(f, { x: lower + k / 60 }) * (k % steps === 0 ? 1 : k % 2 ? 4 : 2),
    );
    const simpson = weighted.reduce((a, b) => a + b) / 180;
    const { result, approximate = result } = await integral(f, { lower, upper });
    ok(Math.abs(Number(approximate) - simpson) < 1e-5 * (1 + Math.abs(simpson)), `${f}: ${result}`);
  }
});

Deno.test("generated and mangled input gets an answer or a plain refusal", async () => {
  await using server = await startServer(["--no-history", "--timeout", "0.5"]);
  const make = expressionMaker("server");
  let answered = 0;
  for (let i = 0; i < 330; i++) {
    const clean = make.expression(1 + make.below(3));
    const expression = i % 4 === 0 ? make.mutated(clean) : clean;
    const [variable, point] = ["x", make.pick("0", "1", "oo", "-oo", "pi/2")];
    const [name, args] = ([
      ["simplify", { expression }],
      ["expand", { expression }],
      ["factor", { expression }],
      ["latex", { expression }],
      ["evaluate", { expression, values: { x: 2, y: -0.5 } }],
      ["solve", { equation: `${expression} = 2`, variable }],
      ["derivative", { expression, variable }],
      ["integral", { expression, variable }],
      ["integral", { expression, variable, lower: "1/2", upper: point }],
      ["limit", { expression, variable, point }],
      ["series", { expression, variable, point, order: 3 }],
    ] as const)[i % 11];
    const format = make.pick("latex", "mathml", "plaintext", "steps");
    const reply: Json = await server.client.callTool({ name, arguments: { ...args, format } });
    doesNotMatch(
      reply.content[0].text,
      /Reckoner failed|undefined|NaN|\[object/,
      `${name} ${expression}`,
    );
    if (!reply.isError) answered++;
  }
  ok(answered > 200);
});
