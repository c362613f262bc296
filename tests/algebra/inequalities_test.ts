import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "inequalities, ranges, and equations that hold on an interval",
    "solve",
    String.raw`
    2x + 3 >= 7 → x >= 2
    x^2 > 25x → x < 0 or x > 25
    -1 < x/2 <= 1 → -2 < x <= 2
    1/(x - 3) ≤ 4 → x < 3 or x >= 13/4
    |x - 1| > |x + 3| → x < -1
    sqrt(x + 2) > x → -2 <= x < 2
    sqrt(x)^2 >= -1 → x >= 0
    log(x, 1/2) > 2 → 0 < x < 1/4
    cos(x) < x → x > 0.739085133215161
    x^4 - 4x^2 + 4 > 0 → x < -sqrt(2) or -sqrt(2) < x < sqrt(2) or x > sqrt(2)
    x^2 <= 0 → x = 0
    x^2 + 1 < 0 → False // No real x
    x > 3, x < 1 → False
    cbrt(x) < 2 → x < 8
    x^(2/3) < 4 → 0 <= x < 8 // base is not negative
    sin(x) > 1/2 → pi/6 < x < 5*pi/6 // multiple of 2*pi
    tan(x) >= 1, 0 <= x < 2pi → pi/4 <= x < pi/2 or 5*pi/4 <= x < 3*pi/2
    sin(x) = 1/2, 0 <= x < 4pi → [pi/6, 5*pi/6, 13*pi/6, 17*pi/6]
    tan(x) = x, 0 < x < 10 → [4.49340945790906, 7.72525183693771]
    x^2 < 10 ; x ; assume: x integer → -3 <= x <= 3 // whole numbers
    a x + b > 0 ; x → x > -b/a // Assumes a > 0
    (x - a)(x - 1) < 0 ; x → !depend on where a lies
    x + y < 2 ; x, y → !one unknown only
    x/x = 1 → x < 0 or x > 0
    floor(x) = 2 → 2 <= x < 3
    0^x = 0 → x > 0
  `,
  ],
  [
    "inequalities bound the solutions of a system",
    "solve_system",
    String.raw`
    ["x + y = 3", "x y = 2", "x > y"] → [{x: 2, y: 1}]
  `,
  ],
];

Deno.test("inequalities", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
});
