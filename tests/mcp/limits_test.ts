// The limits of docs/limits.md on mathematics, combat and physics. Those of dice, sweeps, plots,
// decks and the protocol are tested beside their own tools.
import { ok } from "../support/assert.ts";
import { startServer } from "../support/server.ts";

const listOf = (length: number, item: (i: number) => unknown) =>
  Array.from({ length }, (_, i) => item(i));
const simplify = (expression: string) => ["simplify", { expression }] as const;
const evaluate = (expression: string) => ["evaluate", { expression }] as const;

type Call = readonly [tool: string, args: Record<string, unknown>];

const EDGES: [what: string, limit: number, call: (n: number) => Call][] = [
  ["characters", 10_000, (n) => simplify("x".padEnd(n - 2) + "+1")],
  ["nesting", 100, (n) => simplify("(".repeat(n) + "x" + ")".repeat(n))],
  ["an exact power of ten", 20_000, (n) => simplify(`10^${n}`)],
  ["the exponent of a decimal", 10_000, (n) => evaluate(`1e${n}`)],
  ["the degree to factor", 300, (n) => ["factor", { expression: `x^${n} + x + 1` }]],
  ["digits for isprime", 1000, (n) => evaluate(`isprime(10^${n - 1})`)],
  ["digits shown", 1000, (digits) => ["evaluate", { expression: "pi", digits }]],
  ["the order of a derivative", 100, (order) => ["derivative", { expression: "x^3", order }]],
  ["the order of a series", 100, (order) => ["series", { expression: "1 + x", order }]],
  ["equations", 30, (n) => ["solve_system", { equations: listOf(n, (i) => `x_${i} = ${i}`) }]],
  ["the order of polylog", 100, (n) => evaluate(`polylog(${n}, 1/2)`)],
  ["the argument of besselk", 500, (n) => evaluate(`besselk(0, ${n})`)],
  ["the argument of airyai", 100, (n) => evaluate(`airyai(${n})`)],
  ["rows of a matrix", 50, (n) => simplify(`det(eye(${n}))`)],
  ["columns in qr", 16, (n) => simplify(`qr(eye(${n}))`)],
  ["rows in adjugate", 12, (n) => simplify(`adjugate(eye(${n}))`)],
  ["the degree of a term of a sum", 119, (n) => simplify(`Sum(k^${n}, (k, 1, m))`)],
  ["digits of a number to factor", 100, (n) => evaluate(`factorint(10^${n - 1})`)],
  ["primepi", 100_000_000, (n) => evaluate(`primepi(${n})`)],
  ["prime", 5_000_000, (n) => evaluate(`prime(${n})`)],
  ["digits for nextprime", 300, (n) => evaluate(`nextprime(10^${n - 1})`)],
  ["the order of an equation", 20, (n) => ["solve", { equation: `diff(y(x), x, ${n}) = 0` }]],
  ["the order of a series solution", 30, (n) => simplify(`series_solution(y' = y, 0, ${n})`)],
  ["the derivative of an impulse", 10, (n) => simplify(`laplace(DiracDelta(t - 1, ${n}))`)],
  ["the power of t in a transform", 100, (n) => simplify(`laplace(t^${n})`)],
  ["periods in rate", 1200, (n) => evaluate(`rate(${n}, -1, 100)`)],
  ["hypergeom", 10_000, (n) => evaluate(`hypergeom.pmf(100, 10^6, ${n}, ${n})`)],
  [
    "the power of a unit",
    12,
    (n) => ["convert_unit", { value: 1, from_unit: `m^${n}`, to_unit: `cm^${n}` }],
  ],
  [
    "points of a path",
    1000,
    (points) => ["physics_projectile", { velocity: 9, angle: 45, points }],
  ],
  ["attacks", 100, (count) => ["attack_roll", { attack_bonus: 5, armor_class: 15, count }]],
  [
    "targets",
    100,
    (n) => ["saving_throw", { dc: 15, targets: listOf(n, (i) => ({ name: `t${i}` })) }],
  ],
  [
    "enemies",
    1000,
    (n) => ["encounter_balance", { party_levels: [1], enemy_crs: listOf(n, () => "0") }],
  ],
];

Deno.test("each limit is taken at its edge, and refused past it", async (t) => {
  await using server = await startServer(["--no-history", "--timeout", "120"]);
  for (const [what, limit, callFor] of EDGES) {
    await t.step(`${what}: ${limit}`, async () => {
      for (const n of [limit, limit + 1]) {
        const [name, args] = callFor(n);
        const { isError, content } = await server.client.callTool({ name, arguments: args });
        ok(!!isError === n > limit, `${n}: ${JSON.stringify(content).slice(0, 300)}`);
      }
    });
  }
});
