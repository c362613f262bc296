/** What dimension a function's value has. One with no rule here takes only pure numbers. */
import { ReckonerError } from "../../errors.ts";
import { combined, PURE, RADIAN } from "../../units/coherent.ts";
import type { Dimension } from "../../units/measure.ts";
import { toDouble } from "../canonical/signs.ts";
import { infinitySign, literalOf } from "../expression/inspect.ts";
import { ONE, type Typed } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { commonDimension, described, isPure, type Measured } from "./measured.ts";
import { sumOfTemperatures } from "./temperatures.ts";

type Outcome = Pick<Measured, "dimension" | "role" | "fields">;
type Rule = (args: Measured[], name: string) => Outcome;

function alike(args: Measured[], name: string): Dimension {
  return commonDimension(`take ${name} of`, args);
}

function requirePure(args: Measured[], name: string): void {
  const stray = args.find(({ dimension }) => !isPure(dimension));
  if (!stray) return;
  const advice = /^(round|floor|ceiling|trunc)$/.test(name)
    ? `divide by the unit to count in, as in ${name}(x/(1 cm))`
    : "divide it by a quantity of the same kind";
  throw new ReckonerError(`${name} takes a pure number, not ${described(stray)}: ${advice}`);
}

/** A value of the same kind as its arguments, such as their mean. */
const typical: Rule = (args, name) => ({
  dimension: alike(args, name),
  role: args.find(({ role }) => role)?.role,
});
const spread: Rule = (args, name) => ({ dimension: alike(args, name), role: "difference" });
const total: Rule = (args, name) => {
  if (args.some(({ role }) => role === "point")) throw sumOfTemperatures();
  return typical(args, name);
};
const ofFirst: Rule = ([first, ...rest], name) => {
  requirePure(rest, name);
  return first;
};
const product: Rule = (args) => ({
  dimension: args.reduce((all, { dimension }) => combined(all, dimension), PURE),
});
const angle: Rule = (args, name) => {
  requirePure(args, name);
  return { dimension: RADIAN };
};

function power(exponent: number): Rule {
  return (args, name) => ({ dimension: combined(PURE, alike(args, name), exponent) });
}

/** The dimension of a normal distribution's points, mean and deviation. */
function ofNormal(args: Measured[], name: string, least: number): Outcome {
  if (args.length < least) requirePure(args, name);
  const finite = args.filter(({ source }) => !infinitySign(source));
  if (finite.length > 0 && finite.every(({ role }) => role === "point")) {
    throw new ReckonerError(
      "A deviation is a difference in temperature: write it in K, deltaC or deltaF",
    );
  }
  return { dimension: alike(finite, name) };
}

const RULES: readonly (readonly [names: string, Rule])[] = [
  ["Abs Min Max mean median mode re im conjugate geomean harmean Matrix transpose", typical],
  ["stdev pstdev iqr sem", spread],
  ["sum hypot Mod trace", total],
  ["percentile quantile norm Sum simplify expand factor", ofFirst],
  ["cov dot cross", product],
  ["asin acos atan acot asec acsc radians", angle],
  ["sqrt", power(1 / 2)],
  ["cbrt", power(1 / 3)],
  ["variance pvariance", power(2)],
  ["inv", power(-1)],
  ["sign len corr correl rank", () => ({ dimension: PURE })],
  ["atan2 arg", (args, name) => (alike(args, name), { dimension: RADIAN })],
  ["anova f_oneway", (args, name) => {
    const square = combined(PURE, alike(args, name), 2);
    return { dimension: PURE, fields: { ss_between: square, ss_within: square } };
  }],
  ["root", ([radicand, index], name) => {
    requirePure([index], name);
    return { dimension: raised(radicand, verbatim.div(ONE, index.tree)) };
  }],
  ["normalcdf normcdf pnorm norm.cdf norm.sf", (args, name) => {
    ofNormal(args, name, 3);
    return { dimension: PURE };
  }],
  ["invNorm norminv qnorm norm.ppf norm.isf norm.interval", ([chance, ...rest], name) => {
    requirePure([chance], name);
    return ofNormal(rest, name, 2);
  }],
  ["ttest ttest_1samp ttest_ind ttest_rel", (args, name) => {
    const dimension = alike(args.slice(0, 2), name);
    return { dimension: PURE, fields: { estimate: dimension, stderr: dimension } };
  }],
  ["linreg linregress", (args, name) => {
    if (args.length !== 2 || args.some(({ source }) => source.kind === "list" && source.names)) {
      throw new ReckonerError(`With units, write ${name}(xs, ys)`);
    }
    const [x, y] = args.map(({ dimension }) => dimension);
    const slope = combined(y, x, -1);
    const fields = { slope, stderr: slope, intercept: y, intercept_stderr: y, residual_sd: y };
    return { dimension: PURE, fields };
  }],
];

const BY_NAME = new Map(
  RULES.flatMap(([names, rule]) => names.split(" ").map((name) => [name, rule] as const)),
);

/** The dimension of a power. */
export function raised(base: Measured, exponent: Typed): Dimension {
  if (base.dimension.every((own) => own === 0)) return PURE;
  const value = literalOf(exponent)?.toNumber() ?? toDouble(exponent);
  if (Number.isFinite(value)) return combined(PURE, base.dimension, value);
  if (isPure(base.dimension)) return PURE;
  throw new ReckonerError(`${described(base)} can be raised only to a plain real number`);
}

export function outcomeOf(name: string, args: Measured[]): Outcome {
  const rule = BY_NAME.get(name);
  const hasUnits = args.some(({ dimension }) => dimension.some((power) => power !== 0));
  if (rule && (hasUnits || rule === angle || name === "atan2")) return rule(args, name);
  requirePure(args, name);
  return { dimension: PURE };
}
