/** Distributions, tests and finance as operations. Their code is loaded when one is first called. */
import { ReckonerError } from "../../errors.ts";
import { onDemand } from "../../on_demand.ts";
import type { Context } from "../context.ts";
import { hasNumericRoot } from "../expression/inspect.ts";
import type { Nested } from "../expression/tree.ts";
import { STATISTICS_NAMES, type StatisticsName } from "../statistics/names.ts";
import type { Answer } from "./answer.ts";
import type { Operation } from "./operation.ts";
import { phraseOf, related } from "./phrases.ts";
import { substituted } from "./subs.ts";

const statistics = onDemand(() => import("../statistics/mod.ts"));

/** Short names such as `pv`, `rate` and `mode` are as often a quantity's. */
const LONGEST_SYMBOL = 4;

function statisticsOperation(name: StatisticsName): Operation {
  return {
    name,
    arity: [0, Infinity],
    options: ["alternative", "word"],
    takesKeywords: true,
    isAlsoSymbol: name.length <= LONGEST_SYMBOL,
    leavesUnsimplified: true,
    run(context: Context, call: Nested<"typed">): Answer {
      const value = statistics().workOut(context, name, call);
      const isExact = !hasNumericRoot(value);
      return {
        value,
        verified: isExact ? "exact" : "numeric",
        evidence: isExact
          ? "it is worked out in fractions"
          : "every series is summed with a bound on its remainder",
        statement: () => related(phraseOf(call), isExact ? "=" : "≈", phraseOf(value)),
      };
    },
  };
}

/** SciPy's names for the fields that go by others here. */
const FIELD_NAMES: Record<string, string> = { pvalue: "p_value", rvalue: "r", dof: "df" };

/** `ttest(…).p_value`. */
const FIELD: Operation = {
  name: "getattr",
  arity: [1, 1],
  options: ["word"],
  run(context: Context, { args: [whole], options: { word } }: Nested<"typed">): Answer {
    const names = whole.kind === "list" ? whole.names : undefined;
    if (!names) throw new ReckonerError(`Unknown method ".${word}": write * for a product`);
    const index = names.findIndex((name) => name === word || name === FIELD_NAMES[word]);
    if (index < 0) throw new ReckonerError(`There is no ${word}, only ${names.join(", ")}`);
    return substituted(context, whole.args[index]);
  },
};

export const STATISTICS_OPERATIONS: readonly Operation[] = [
  ...STATISTICS_NAMES.map(statisticsOperation),
  FIELD,
];
