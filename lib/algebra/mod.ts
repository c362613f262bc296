import { submit } from "./engine.ts";
import type {
  AlgebraOptions,
  DerivativeOptions,
  EvaluateOptions,
  IntegralOptions,
  LimitOptions,
  SeriesOptions,
  SolveOptions,
  SystemOptions,
} from "./options.ts";
import type { AlgebraResult, CheckResult, EvaluateResult } from "./result.ts";

export type * from "./options.ts";
export type * from "./result.ts";

function asText(values: Record<string, string | number>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, `${value}`]));
}

/**
 * The shortest checked form of an expression.
 *
 * @example
 * ```ts
 * import { simplify } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await simplify("sin(x)^2 + cos(x)^2");
 * equal(result, "1");
 * ```
 */
export function simplify(expression: string, options: AlgebraOptions = {}): Promise<AlgebraResult> {
  return submit("simplify", { expression }, options);
}

/**
 * Multiplies out products and powers.
 *
 * @example
 * ```ts
 * import { expand } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await expand("(a + b)(a - b)");
 * equal(result, "a**2 - b**2");
 * ```
 */
export function expand(expression: string, options: AlgebraOptions = {}): Promise<AlgebraResult> {
  return submit("expand", { expression }, options);
}

/**
 * Factors completely over the rational numbers.
 *
 * @example
 * ```ts
 * import { factor } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await factor("x^2 - 4");
 * equal(result, "(x - 2)*(x + 2)");
 * ```
 */
export function factor(expression: string, options: AlgebraOptions = {}): Promise<AlgebraResult> {
  return submit("factor", { expression }, options);
}

/**
 * Solves `lhs = rhs`, or an expression set to zero: all complex roots of a polynomial, and the
 * real solutions of anything else.
 *
 * @example
 * ```ts
 * import { solve } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await solve("x^2 = 4");
 * equal(result, "[-2, 2]");
 * ```
 */
export function solve(equation: string, options: SolveOptions = {}): Promise<AlgebraResult> {
  return submit(
    "solve",
    { equation, variable: options.variable, at: options.at?.toString() },
    options,
  );
}

/**
 * Solves equations together. A variable that a solution leaves out may take any value.
 *
 * @example
 * ```ts
 * import { solveSystem } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await solveSystem(["x + y = 7", "x - y = 1"]);
 * equal(result, "[{x: 4, y: 3}]");
 * ```
 */
export function solveSystem(
  equations: string[],
  options: SystemOptions = {},
): Promise<AlgebraResult> {
  return submit("solve_system", {
    equations,
    variables: options.variables,
    at: options.at?.toString(),
  }, options);
}

/**
 * The derivative, of the first order unless `order` is given.
 *
 * @example
 * ```ts
 * import { derivative } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await derivative("x^3", { order: 2 });
 * equal(result, "6*x");
 * ```
 */
export function derivative(
  expression: string,
  options: DerivativeOptions = {},
): Promise<AlgebraResult> {
  const { variable, order } = options;
  return submit("derivative", { expression, variable, order }, options);
}

/**
 * An antiderivative, or with `lower` and `upper` a definite integral, which may be `diverges`.
 *
 * @example
 * ```ts
 * import { integral } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await integral("exp(-x^2)", { lower: "-oo", upper: "oo" });
 * equal(result, "sqrt(pi)");
 * ```
 */
export function integral(
  expression: string,
  options: IntegralOptions = {},
): Promise<AlgebraResult> {
  const { variable, lower, upper } = options;
  return submit("integral", {
    expression,
    variable,
    lower: lower?.toString(),
    upper: upper?.toString(),
  }, options);
}

/**
 * The limit at a point: a value, `oo`, `-oo` or `does not exist`.
 *
 * @example
 * ```ts
 * import { limit } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await limit("sin(x)/x", 0);
 * equal(result, "1");
 * ```
 */
export function limit(
  expression: string,
  point: string | number,
  options: LimitOptions = {},
): Promise<AlgebraResult> {
  const { variable, direction } = options;
  return submit("limit", { expression, variable, point: `${point}`, direction }, options);
}

/**
 * The terms of a Taylor or Laurent series below `order`, then the size of the rest.
 *
 * @example
 * ```ts
 * import { series } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await series("e^x", { order: 3 });
 * equal(result, "1 + x + x**2/2 + O(x**3)");
 * ```
 */
export function series(expression: string, options: SeriesOptions = {}): Promise<AlgebraResult> {
  const { variable, order, point } = options;
  return submit("series", { expression, variable, point: point?.toString(), order }, options);
}

/**
 * The value in decimals, of which every digit is right. Whole numbers are exact. It also reads
 * units, physical constants, statistics and finance.
 *
 * @example
 * ```ts
 * import { evaluate } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await evaluate("pi r^2", { values: { r: 2 }, digits: 5 });
 * equal(result, "12.566");
 * equal((await evaluate("20 miles / 2 h to km/h")).value, 16.09344);
 * equal((await evaluate("normalcdf(1.96)", { digits: 4 })).result, "0.9750");
 * ```
 */
export function evaluate(
  expression: string,
  options: EvaluateOptions = {},
): Promise<EvaluateResult> {
  const { values, digits, unit } = options;
  return submit("evaluate", { expression, values: asText(values ?? {}), digits, unit }, options);
}

/**
 * Puts numbers or expressions in for symbols, all at once, and stays exact.
 *
 * @example
 * ```ts
 * import { substitute } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await substitute("2x + y", { x: 3, y: "a" });
 * equal(result, "a + 6");
 * ```
 */
export function substitute(
  expression: string,
  values: Record<string, string | number>,
  options: AlgebraOptions = {},
): Promise<AlgebraResult> {
  return submit("substitute", { expression, values: asText(values) }, options);
}

/**
 * An expression or an equation as LaTeX.
 *
 * @example
 * ```ts
 * import { latex } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await latex("x^2 + 1");
 * equal(result, "x^{2} + 1");
 * ```
 */
export function latex(expression: string, options: AlgebraOptions = {}): Promise<AlgebraResult> {
  return submit("latex", { expression }, options);
}

/**
 * A decimal as an exact fraction. Repeating digits go in brackets.
 *
 * @example
 * ```ts
 * import { toFraction } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await toFraction("0.1(6)");
 * equal(result, "1/6");
 * ```
 */
export function toFraction(
  value: string | number,
  options: AlgebraOptions = {},
): Promise<AlgebraResult> {
  return submit("to_fraction", { value: `${value}` }, options);
}

/**
 * A fraction of numbers or polynomials in lowest terms.
 *
 * @example
 * ```ts
 * import { simplifyFraction } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { result } = await simplifyFraction("(x^2 - 4)/(x - 2)");
 * equal(result, "x + 2");
 * ```
 */
export function simplifyFraction(
  fraction: string,
  options: AlgebraOptions = {},
): Promise<AlgebraResult> {
  return submit("simplify_fraction", { fraction }, options);
}

/**
 * Judges somebody's answer to a problem, which is an expression or an operation such as
 * `integrate(f, x)`. Rejects when the check cannot settle it.
 *
 * @example
 * ```ts
 * import { checkAnswer } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const { correct, reason } = await checkAnswer("solve(x^2 = 4, x)", "x = 2");
 * equal(correct, false);
 * equal(reason, "A missing root: x = -2");
 * ```
 */
export function checkAnswer(
  problem: string,
  answer: string,
  options: AlgebraOptions = {},
): Promise<CheckResult> {
  return submit("check_answer", { problem, answer }, options) as Promise<CheckResult>;
}
