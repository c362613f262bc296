/** Tests of significance. Each gives a record, and a note that names the test. */
import { ReckonerError } from "../../errors.ts";
import { Real } from "../../numerics/real.ts";
import { requireData } from "../../statistics/data.ts";
import { quoted, requireCount } from "../../statistics/distribution.ts";
import {
  type Alternative,
  anova,
  type CountTestResult,
  goodnessOfFit,
  independence,
  oneSampleT,
  pairedT,
  pooledT,
  type TTestResult,
  welchT,
} from "../../statistics/inference.ts";
import type { Context } from "../context.ts";
import type { Nested, Tree } from "../expression/tree.ts";
import { Arguments, dataOf, isTable, type Statistic } from "./arguments.ts";
import type { TestName } from "./names.ts";
import { fieldsTree } from "./reals.ts";

/** Below this expected count, the chi-squared approximation is commonly held to be poor. */
const LEAST_SOUND_COUNT = 5;

function alternativeOf({ name, options }: Nested<"typed">): Alternative {
  const word = (options.alternative ?? options.word ?? "two-sided").toLowerCase();
  if (/^two[-_ ]?(sided|tailed)$/.test(word)) return "two-sided";
  if (word === "less" || word === "greater") return word;
  throw new ReckonerError(
    `The alternative of ${name} is "two-sided", "less" or "greater", not "${word}"`,
  );
}

/** `pools` is whether two samples are taken to have one variance unless the call says otherwise. */
function tStatistic(forms: string[], { pools = false, pairs = false } = {}): Statistic {
  return (context, call) => {
    const isOneSample = call.args[1]?.kind !== "list";
    const fitting = forms.filter((form) => !isOneSample || !form.includes(" b"));
    const args = new Arguments(call, fitting.length > 0 ? fitting : forms, true);
    const [alternative, first] = [alternativeOf(call), args.data("a")];
    const second = args.has("b") && args.data("b");
    const [title, result]: [string, TTestResult] = !second
      ? [
        `One-sample t test against a mean of ${quoted(args.real("mu"))}`,
        oneSampleT(first, args.real("mu"), alternative),
      ]
      : args.flag("paired", pairs)
      ? ["Paired t test of the first list less the second", pairedT(first, second, alternative)]
      : args.flag("equal_var", pools)
      ? [
        "Student's t test, with a pooled variance, of the first mean less the second",
        pooledT(first, second, alternative),
      ]
      : [
        "Welch's t test, for unequal variances, of the first mean less the second",
        welchT(first, second, alternative),
      ];
    context.note`${title}; ${
      alternative === "two-sided" ? alternative : `one-sided (${alternative})`
    }`;
    return fieldsTree({ ...result });
  };
}

function countsTree(context: Context, { leastExpected, ...fields }: CountTestResult): Tree {
  if (leastExpected.estimate() < LEAST_SOUND_COUNT) {
    context
      .note`An expected count is below ${LEAST_SOUND_COUNT}, so the p_value is only a rough guide`;
  }
  return fieldsTree(fields);
}

function independenceTree(context: Context, args: Arguments, corrects: boolean): Tree {
  const yates = args.flag("correction", corrects);
  const rows = args.tree("observed").args.map((row) => dataOf(row, args.name));
  const result = independence(rows, yates);
  const correction = result.df.compare(Real.ONE) > 0
    ? ""
    : `, ${yates ? "with" : "without"} Yates's correction; correction=${
      yates ? "False" : "True"
    } gives the other`;
  context.note`Pearson's chi-squared test of independence${correction}`;
  return countsTree(context, result);
}

const chisquare: Statistic = (context, call) => {
  if (call.args.length > 0 && isTable(call.args[0]) && !call.args[0].key.startsWith("{record")) {
    return independenceTree(context, new Arguments(call, ["observed *correction"]), false);
  }
  const args = new Arguments(call, ["observed expected? ddof?"]);
  const observed = args.data("observed");
  requireData("A chi-squared test", observed, 2);
  const share = Real.ONE.div(Real.of(observed.length));
  const given = args.has("expected") ? args.data("expected") : observed.map(() => share);
  const areShares = Real.sum(given).exact?.isOne;
  const total = Real.sum(observed);
  const expected = areShares ? given.map((own) => own.mul(total)) : given;
  const fitted = Number(requireCount("ddof", args.real("ddof", Real.ZERO)));
  const against = !args.has("expected")
    ? "equal counts"
    : `the expected ${areShares ? "proportions" : "counts"}`;
  context.note`Pearson's chi-squared test of goodness of fit, against ${against}`;
  return countsTree(context, goodnessOfFit(observed, expected, fitted));
};

const oneWay: Statistic = (context, { name, args, options }) => {
  const groups = args.length === 1 && isTable(args[0]) ? args[0].args : args;
  if (Object.keys(options).length > 0 || groups.some((own) => own.kind !== "list" || own.names)) {
    throw new ReckonerError(`${name} takes a list for each group, as in ${name}([1, 2], [3, 5])`);
  }
  context
    .note`One-way analysis of variance; statistic is F, with df and df_within degrees of freedom`;
  return fieldsTree({ ...anova(groups.map((group) => dataOf(group, name))) });
};

export const TEST_STATISTICS: Readonly<Record<TestName, Statistic>> = {
  ttest: tStatistic(["a b *equal_var *paired", "a mu"]),
  ttest_1samp: tStatistic(["a mu"]),
  ttest_ind: tStatistic(["a b *equal_var"], { pools: true }),
  ttest_rel: tStatistic(["a b"], { pairs: true }),
  chisquare,
  chi2_contingency: (context, call) =>
    independenceTree(context, new Arguments(call, ["observed correction?"]), true),
  anova: oneWay,
  f_oneway: oneWay,
};
