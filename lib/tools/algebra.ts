import { z } from "zod";
import { submit } from "../algebra/engine.ts";
import type { ArgumentsOf, OperationName } from "../algebra/job.ts";
import type { AlgebraOptions } from "../algebra/options.ts";
import type { CheckResult, EvaluateResult } from "../algebra/result.ts";
import { defineTool, type Tool } from "./tool.ts";

const expression = z.string();
const variable = z.string().optional();
const assume = z.string().optional();
const at = z.string().optional();
const values = z.record(z.string(), z.string());

const output = {
  result: z.string().describe("In SymPy's syntax"),
  error: z.null(),
  verified: z.enum(["exact", "numeric"]).describe("How the answer was checked"),
  conditions: z.array(z.string()).optional().describe("What must be true for it to hold"),
};
const approximate = z.string().optional().describe("The same in decimals");

interface Declaration<Name extends OperationName> {
  title: string;
  /** Without its example, which is added from `example`. */
  description: string;
  input: { [Key in keyof Required<ArgumentsOf<Name>>]: z.ZodType<ArgumentsOf<Name>[Key]> };
  example: ArgumentsOf<Name>;
  /** The fields that it adds to those of every algebra tool. */
  output?: z.ZodRawShape;
  /** Set if nothing can be assumed of its input. */
  ignoresAssumptions?: boolean;
}

const SOLUTION_FIELDS = {
  approximate,
  periods: z.record(z.string(), z.string()).optional().describe(
    "What may be added to each unknown, any whole number of times",
  ),
  incomplete: z.literal(true).optional().describe("Set when there may be other solutions"),
  intervals: z.array(z.object({
    from: z.string(),
    to: z.string(),
    from_included: z.boolean(),
    to_included: z.boolean(),
  })).optional().describe("The solutions of an inequality, ascending"),
};

/** Whether a stored result is another form of today's. Digits, LaTeX and verdicts have only one. */
async function isSameAnswer(
  name: OperationName,
  [stored, fresh]: unknown[],
  args: Record<string, unknown>,
  options: AlgebraOptions,
): Promise<boolean> {
  if (stored === fresh) return true;
  if (typeof stored !== "string" || typeof fresh !== "string" || name === "check_answer") {
    return false;
  }
  const isAntiderivative = name === "integral" && args.lower === undefined;
  const { result } = await submit("same_answer", {
    stored,
    fresh,
    upToConstantIn: isAntiderivative ? `${args.variable ?? ""}` : undefined,
    isUnordered: name.startsWith("solve"),
  }, options);
  return result === "True";
}

function algebraTool<Name extends OperationName>(name: Name, declaration: Declaration<Name>): Tool {
  const { title, description, input, example, ignoresAssumptions } = declaration;
  return defineTool({
    name,
    title,
    description: `${description} Example: ${JSON.stringify(example)}`,
    input: { ...input, ...!ignoresAssumptions && { assume } } as z.ZodRawShape,
    output: { ...output, ...declaration.output },
    example: { ...example },
    positional: Object.keys(input).filter((key) => key !== "at" && key !== "unit"),
    exports: true,
    run: async ({ assume, ...args }, { format, timeout, signal }) => {
      const options = { assume: assume as string | undefined, format, timeout, signal };
      // A model reads the solutions in `result` and the evidence in the steps, and pays for each byte.
      const { result, evidence: _evidence, solutions: _solutions, ...rest } = await submit(
        name,
        args as ArgumentsOf<Name>,
        options,
      );
      return { result, error: null, ...rest };
    },
    sameAnswer: (stored, fresh, args, { timeout, signal }) =>
      isSameAnswer(name, [stored.result, fresh.result], args, {
        assume: args.assume as string | undefined,
        timeout,
        signal,
      }),
    summarize: (
      { result, approximate, reason, counterexample, named }: Partial<CheckResult & EvaluateResult>,
    ) => {
      if (named) {
        return [...Object.entries(named).map((pair) => pair.join(" = ")), result].join("\n");
      }
      const place = Object.entries(counterexample ?? {}).map((pair) => pair.join(" = ")).join(", ");
      if (reason) {
        return `${result}: ${reason}${place && !reason.includes(place) ? ` (at ${place})` : ""}`;
      }
      return approximate && approximate !== result ? `${result}\n≈ ${approximate}` : `${result}`;
    },
  });
}

/** The `algebra` group. */
export const algebraTools: Tool[] = [
  algebraTool("simplify", {
    title: "Simplify",
    description:
      "Shortest checked form of an expression. All algebra tools read 2x, ^, pi, E, I, " +
      "ln, |x|, n! and LaTeX, and answer in SymPy syntax. All take definitions " +
      '(a = 2; f(x) = a x^2; f\'(3)), assume ("n positive integer, E, I real") and nested ' +
      "diff(f,x,2), idiff(F,y,x), integrate(f,(y,0,x),(x,0,1)), limit(f,x,a), solve, apart, div, " +
      "f.subs(x,2), maximum(f,x,Interval(a,b)). " +
      "Matrices: [[1,2],[3,4]]^-1*[5,6], det, rank, rref, nullspace, eigenvals, eigenvects, diagonalize, exp, lu, qr, " +
      "lstsq, dot, cross, norm, gradient(f,[x,y]), divergence, curl, jacobian, hessian. Sum(1/k^2,(k,1,oo)), Product, " +
      "converges(x^n/n,n). factorint, divisors, totient, prime, mod_inverse, crt, fibonacci, bin, hex. " +
      "laplace(t*Heaviside(t-2)), ilaplace(1/(s^2+4)), DiracDelta, Piecewise((x,x<1),(1,True)), series_solution(y''=x*y,0,6).",
    input: { expression },
    example: { expression: "sin(x)^2 + cos(x)^2" },
    output: SOLUTION_FIELDS,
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
    description:
      "Solve an equation or rearrange a formula, exactly where possible; an inequality (x^2 > 25x); a congruence (3x = 1 (mod 7)); or within a range (sin(x) = 1/2, 0 <= x < 4pi). " +
      "Differential equations (y''+4y=0, y(0)=3, y'(0)=8) and recurrences (a(n)=2a(n-1)+1, a(0)=0); at gives the value at a point, numerically if need be. " +
      "Read notes for periods and conditions.",
    input: { equation: z.string(), variable, at },
    example: { equation: "x^2 = 4", variable: "x" },
    output: SOLUTION_FIELDS,
  }),
  algebraTool("solve_system", {
    title: "Solve a system",
    description:
      "Solve linear or nonlinear equations together, differential ones too (x'=y, y'=-x, x(0)=1, y(0)=0).",
    input: { equations: z.array(z.string()), variables: z.array(z.string()).optional(), at },
    example: { equations: ["x*y = 12", "x + y = 7"], variables: ["x", "y"] },
    output: SOLUTION_FIELDS,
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
    output: { approximate },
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
    output: { approximate },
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
      "binomial, isprime, round, 30°, mean, median, stdev, pstdev. " +
      "Units and constants (c h hbar G g0 k_B N_A R q_e m_e epsilon_0): 20 mi / 2 h to km/h; " +
      "h*c/(500 nm) to eV; m = 1200 kg; v = 60 mph; m*v^2/2 to kJ. " +
      "SciPy's norm t chi2 f binom poisson geom hypergeom expon uniform beta gamma with " +
      ".pdf .pmf .cdf .sf .ppf; normalcdf(lo,hi,mu,sd), invNorm, invT, binomcdf(n,p,k). " +
      "On lists: mode, percentile(xs,90), cov, corr, linreg(xs,ys), ttest(xs, mu or ys), " +
      "chisquare(observed,expected) or of a table, anova. " +
      "A spreadsheet's pmt(rate,nper,pv), pv, fv, npv, irr.",
    input: {
      expression,
      values: values.optional(),
      digits: z.int().default(15),
      unit: z.string().optional().describe("Of the answer"),
    },
    example: { expression: "x^2 + 1", values: { x: "3" } },
    output: {
      value: z.number().optional().describe("The number in result, for a quantity"),
      unit: z.string().optional(),
      parts: z.array(z.object({ value: z.number(), unit: z.string() })).optional()
        .describe("The amount of each unit of a mixed answer"),
      read_as: z.string().optional().describe("The input, bracketed and with units spelled out"),
      constants: values.optional().describe("The value of each constant used"),
      named: values.optional().describe("The value of each name defined"),
    },
  }),
  algebraTool("substitute", {
    title: "Substitute",
    description: "Put numbers or expressions in for symbols, staying exact.",
    input: { expression, values },
    example: { expression: "2x + y", values: { x: "3", y: "a/2" } },
  }),
  algebraTool("check_answer", {
    title: "Check an answer",
    description: "Judge someone's answer to an expression or operation (solve, diff, integrate, " +
      "limit…). Any equal form is correct; gives the reason and a counterexample.",
    input: { problem: z.string(), answer: z.string() },
    example: { problem: "solve(x^2 = 4, x)", answer: "x = 2" },
    output: {
      correct: z.boolean(),
      reason: z.string(),
      counterexample: z.record(z.string(), z.string()).optional().describe(
        "Where the answer is wrong",
      ),
    },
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
    ignoresAssumptions: true,
  }),
  algebraTool("simplify_fraction", {
    title: "Reduce a fraction",
    description: "A fraction of numbers or polynomials in lowest terms.",
    input: { fraction: z.string() },
    example: { fraction: "6/8" },
  }),
];
