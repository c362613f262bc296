import { z } from "zod";
import { submit } from "../algebra/engine.ts";
import type { ArgumentsOf, OperationName } from "../algebra/job.ts";
import type { AlgebraResult } from "../algebra/result.ts";
import { defineTool, type Tool } from "./tool.ts";

const expression = z.string();
const variable = z.string().optional();
const values = z.record(z.string(), z.string());

const output = {
  result: z.string().describe("In SymPy's syntax"),
  error: z.null(),
  verified: z.enum(["exact", "numeric"]).describe("How the answer was checked"),
};
const approximate = z.string().optional().describe("The same in decimals");

interface Declaration<Name extends OperationName> {
  title: string;
  /** Without its example, which is added from `example`. */
  description: string;
  input: { [Key in keyof Required<ArgumentsOf<Name>>]: z.ZodType<ArgumentsOf<Name>[Key]> };
  example: ArgumentsOf<Name>;
  isApproximated?: boolean;
}

function algebraTool<Name extends OperationName>(name: Name, declaration: Declaration<Name>): Tool {
  const { title, description, input, example, isApproximated } = declaration;
  return defineTool({
    name,
    title,
    description: `${description} Example: ${JSON.stringify(example)}`,
    input: input as z.ZodRawShape,
    output: isApproximated ? { ...output, approximate } : output,
    example: { ...example },
    positional: Object.keys(input),
    exports: true,
    run: async (args, { format, timeout, signal }) => {
      const { result, ...rest } = await submit(name, args as ArgumentsOf<Name>, {
        format,
        timeout,
        signal,
      });
      return { result, error: null, ...rest };
    },
    summarize: ({ result, approximate }: AlgebraResult) =>
      approximate && approximate !== result ? `${result}\n≈ ${approximate}` : result,
  });
}

/** The `algebra` group. */
export const algebraTools: Tool[] = [
  algebraTool("simplify", {
    title: "Simplify",
    description:
      "Shortest checked form of an expression. All algebra tools read 2x, ^, pi, E, I, " +
      "ln, |x|, n! and LaTeX, and answer in SymPy syntax.",
    input: { expression },
    example: { expression: "sin(x)^2 + cos(x)^2" },
  }),
  algebraTool("expand", {
    title: "Expand",
    description: "Multiply out products and powers.",
    input: { expression },
    example: { expression: "(x + 1)^2" },
  }),
  algebraTool("factor", {
    title: "Factor",
    description: "Factor completely over the rationals.",
    input: { expression },
    example: { expression: "x^2 - 4" },
  }),
  algebraTool("solve", {
    title: "Solve an equation",
    description: "Solve an equation or rearrange a formula, exactly where possible. " +
      "Read notes for periods and conditions.",
    input: { equation: z.string(), variable },
    example: { equation: "x^2 = 4", variable: "x" },
    isApproximated: true,
  }),
  algebraTool("solve_system", {
    title: "Solve a system",
    description: "Solve linear or nonlinear equations together.",
    input: { equations: z.array(z.string()), variables: z.array(z.string()).optional() },
    example: { equations: ["x*y = 12", "x + y = 7"], variables: ["x", "y"] },
    isApproximated: true,
  }),
  algebraTool("derivative", {
    title: "Differentiate",
    description: "Ordinary or partial derivative.",
    input: { expression, variable, order: z.int().default(1) },
    example: { expression: "x^3", variable: "x" },
  }),
  algebraTool("integral", {
    title: "Integrate",
    description: "Antiderivative, or definite integral with lower and upper (oo allowed).",
    input: { expression, variable, lower: z.string().optional(), upper: z.string().optional() },
    example: { expression: "x^2", variable: "x", lower: "0", upper: "3" },
    isApproximated: true,
  }),
  algebraTool("limit", {
    title: "Limit",
    description: "Limit at a point or oo.",
    input: {
      expression,
      variable,
      point: z.string(),
      direction: z.string().optional().describe("+ or -; both if absent"),
    },
    example: { expression: "sin(x)/x", variable: "x", point: "0" },
    isApproximated: true,
  }),
  algebraTool("series", {
    title: "Series",
    description: "Taylor or Laurent terms below order.",
    input: { expression, variable, point: z.string().default("0"), order: z.int().default(6) },
    example: { expression: "e^x", variable: "x", order: 4 },
  }),
  algebraTool("evaluate", {
    title: "Calculate",
    description: "Calculator: every digit is right and integers are exact. Has gcd, lcm, mod, " +
      "binomial, isprime, round, 30°, mean, median, stdev, pstdev.",
    input: { expression, values: values.optional(), digits: z.int().default(15) },
    example: { expression: "x^2 + 1", values: { x: "3" } },
  }),
  algebraTool("substitute", {
    title: "Substitute",
    description: "Put numbers or expressions in for symbols, staying exact.",
    input: { expression, values },
    example: { expression: "2x + y", values: { x: "3", y: "a/2" } },
  }),
  algebraTool("latex", {
    title: "Write as LaTeX",
    description: "An expression or equation as LaTeX.",
    input: { expression },
    example: { expression: "x^2 + 1/2" },
  }),
  algebraTool("to_fraction", {
    title: "Decimal to fraction",
    description: "A decimal as an exact fraction; 0.(3) repeats.",
    input: { value: z.string() },
    example: { value: "0.375" },
  }),
  algebraTool("simplify_fraction", {
    title: "Reduce a fraction",
    description: "A fraction of numbers or polynomials in lowest terms.",
    input: { fraction: z.string() },
    example: { fraction: "6/8" },
  }),
];
