/** Summaries of one list or of two. */
import { ReckonerError } from "../../errors.ts";
import { Rational } from "../../numbers/rational.ts";
import { Real } from "../../numerics/real.ts";
import {
  correlation,
  covariance,
  type Data,
  geometricMean,
  harmonicMean,
  modes,
  quantileOf,
  variance,
} from "../../statistics/data.ts";
import { quoted } from "../../statistics/distribution.ts";
import { leastSquares } from "../../statistics/inference.ts";
import type { Context } from "../context.ts";
import { list, type Nested, num, type Tree } from "../expression/tree.ts";
import { Arguments, gathered, type Statistic } from "./arguments.ts";
import type { DataName } from "./names.ts";
import { fieldsTree, treeOf } from "./reals.ts";

const HUNDRED = Real.of(100);

function ofOneList(summary: (context: Context, data: Data) => Real): Statistic {
  return (context, call) =>
    treeOf(summary(context, new Arguments(gathered(call), ["data"]).data("data")));
}

function pairOf(call: Nested<"typed">): [Data, Data] {
  const args = new Arguments(call, ["x y"]);
  return [args.data("x"), args.data("y")];
}

function noteInterpolation(context: Context): void {
  context
    .note`Percentiles are interpolated between the sorted values at place (n - 1)·p, as in NumPy, R and PERCENTILE.INC; a textbook's quartiles may differ`;
}

/** `whole` is the level that stands for all of the data. */
function quantiles(whole: Real): Statistic {
  return (context, call) => {
    const args = new Arguments(call, ["data q"]);
    if (args.tree("data").kind !== "list") {
      throw new ReckonerError(
        `The list comes first: write ${call.name}([1, 2, 3], ${quoted(whole.mul(Real.HALF))})`,
      );
    }
    const data = args.data("data");
    const values = args.data("q").map((level) => {
      if (level.sign() < 0 || level.compare(whole) > 0) {
        throw new ReckonerError(
          `A ${call.name} is from 0 to ${quoted(whole)}, not ${quoted(level)}`,
        );
      }
      if (whole === HUNDRED && level.sign() > 0 && level.compare(Real.ONE) < 0) {
        throw new ReckonerError(
          `percentile counts to 100, but a spreadsheet's to 1: for ${quoted(level.mul(whole))}% ` +
            `write quantile(…, ${quoted(level)}), and for ${quoted(level)}% quantile(…, ${
              quoted(level.div(whole))
            })`,
        );
      }
      return treeOf(quantileOf(data, level.div(whole)));
    });
    noteInterpolation(context);
    return args.tree("q").kind === "list" ? list(values) : values[0];
  };
}

const mode: Statistic = (context, call) => {
  const { values, count } = modes(new Arguments(gathered(call), ["data"]).data("data"));
  if (values.length === 1) return treeOf(values[0]);
  context.note`There is no single mode: each of these occurs ${
    count === 1 ? "once" : `${count} times`
  }`;
  return list(values.map(treeOf));
};

const corr: Statistic = (context, call) => {
  context.note`The correlation is Pearson's r`;
  return treeOf(correlation(...pairOf(call)));
};

const linreg: Statistic = (context, call) => {
  const line = leastSquares(...pairOf(call));
  context.note`The least-squares line y = slope·x + intercept, with the first list as x`;
  if (line.p_value) {
    context.note`stderr is the slope's, and p_value is two-sided, against a slope of 0`;
  }
  return fieldsTree({ ...line });
};

export const SUMMARY_STATISTICS: Readonly<Record<DataName, Statistic>> = {
  len: (_, call) => num(new Arguments(call, ["data"]).data("data").length),
  mode,
  percentile: quantiles(HUNDRED),
  quantile: quantiles(Real.ONE),
  iqr: ofOneList((context, data) => {
    noteInterpolation(context);
    const [low, high] = [1, 3].map((quarters) =>
      quantileOf(data, Real.of(Rational.of(quarters, 4)))
    );
    return high.sub(low);
  }),
  sem: ofOneList((context, data) => {
    context.note`The standard error of the mean: the sample's deviation over sqrt(n)`;
    return variance(data).div(Real.of(data.length)).sqrt();
  }),
  geomean: ofOneList((_, data) => geometricMean(data)),
  harmean: ofOneList((_, data) => harmonicMean(data)),
  cov(context: Context, call: Nested<"typed">): Tree {
    context.note`The covariance is the sample's, which divides by n - 1`;
    return treeOf(covariance(...pairOf(call)));
  },
  corr,
  correl: corr,
  linreg,
  linregress: linreg,
};
