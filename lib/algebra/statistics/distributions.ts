/** The questions that can be put to a distribution. A note says what each one worked out. */
import { ReckonerError } from "../../errors.ts";
import { Real } from "../../numerics/real.ts";
import {
  ALL_BELOW,
  between,
  type Chances,
  type Distribution,
  NONE_BELOW,
  quantile,
  quoted,
  requireCount,
  requireProbability,
} from "../../statistics/distribution.ts";
import type { Context } from "../context.ts";
import { infinitySign, isScalar } from "../expression/inspect.ts";
import { list, type Nested, type Tree, type Typed } from "../expression/tree.ts";
import { Arguments, type Statistic } from "./arguments.ts";
import { CONVENTIONS, FAMILIES, type Law } from "./families.ts";
import type { FamilyName, Question, TwoTailedName } from "./names.ts";
import { chanceTree, realOf, treeOf } from "./reals.ts";
import type { Shorthand } from "./shorthands.ts";

/** Works out a value, and says in words what it is. */
type Reply = [value: Tree, meaning: string];

function chancesAt({ distribution }: Law, point: Typed, name: string): [Chances, shown: string] {
  const end = infinitySign(point);
  if (end) return end > 0 ? [ALL_BELOW, "oo"] : [NONE_BELOW, "-oo"];
  const x = realOf(point, name);
  return [distribution.chances(x), quoted(x)];
}

/** The answer to a question that takes one point or one probability. */
function replyAt(law: Law, question: Question, point: Typed, name: string): Reply {
  const { distribution } = law;
  if (question === "cdf" || question === "sf") {
    const [{ below, above }, x] = chancesAt(law, point, name);
    return question === "cdf"
      ? [chanceTree(below, above), `P(X ≤ ${x})`]
      : [chanceTree(above, below), `P(X > ${x})`];
  }
  const x = realOf(point, name);
  if (question === "pdf" || question === "pmf") {
    if (distribution.isDiscrete) return [treeOf(distribution.density(x)), `P(X = ${quoted(x)})`];
    if (question === "pdf") return [treeOf(distribution.density(x)), `The density at ${quoted(x)}`];
    throw new ReckonerError(`${name}: a continuous distribution has a density, which is its pdf`);
  }
  requireProbability(x);
  if (question === "interval") {
    const ends = [Real.ONE.sub(x), Real.ONE.add(x)]
      .map((twice) => treeOf(quantile(distribution, twice.mul(Real.HALF))));
    return [list(ends), `The interval with equal tails that holds ${quoted(x)}`];
  }
  const [least, reaches] = question === "ppf" ? ["≤", "≥"] : [">", "≤"];
  return [
    treeOf(quantile(distribution, question === "ppf" ? x : Real.ONE.sub(x))),
    distribution.isDiscrete
      ? `The least x with P(X ${least} x) ${reaches} ${quoted(x)}`
      : `The x with P(X ${least} x) = ${quoted(x)}`,
  ];
}

/** The chance from `lower` to `upper`, both included. */
function replyBetween({ distribution }: Law, args: Arguments): Reply {
  const [low, high] = (["lower", "upper"] as const).map((end, i) =>
    infinitySign(args.tree(end)) === (i ? 1 : -1) ? undefined : args.real(end)
  );
  if (low && high && low.compare(high) > 0) {
    throw new ReckonerError(
      `The lower bound ${quoted(low)} is above the upper bound ${quoted(high)}`,
    );
  }
  const start = low && distribution.isDiscrete ? Real.of(-low.neg().floor() - 1n) : low;
  return [
    treeOf(between(distribution, start, high)),
    `P(${low ? `${quoted(low)} ≤ ` : ""}X${high ? ` ≤ ${quoted(high)}` : ""})`,
  ];
}

const SUMMARIES: Partial<Record<Question, [string, (of: Distribution) => Real | undefined]>> = {
  mean: ["mean", (distribution) => distribution.mean()],
  median: ["median", (distribution) => quantile(distribution, Real.HALF)],
  var: ["variance", (distribution) => distribution.variance()],
  std: ["standard deviation", (distribution) => distribution.variance()?.sqrt()],
};

function reply(law: Law, question: Question, args: Arguments): Reply {
  if (args.has("lower")) return replyBetween(law, args);
  const summary = SUMMARIES[question];
  if (summary) {
    const value = summary[1](law.distribution);
    if (!value) throw new ReckonerError(`${law.title} has no finite ${summary[0]}`);
    return [treeOf(value), `The ${summary[0]}`];
  }
  const upper = question === "cdf" ? "sf" : "isf";
  const asked = !args.flag("cumulative", true)
    ? "pdf"
    : args.flag("lower_tail", true)
    ? question
    : upper;
  const point = args.tree(args.has("x") ? "x" : "q");
  if (point.kind !== "list") return replyAt(law, asked, point, args.name);
  const replies = point.args.map((entry) => replyAt(law, asked, entry, args.name));
  return [list(replies.map(([value]) => value)), `${replies.at(0)?.[1] ?? "Nothing"}, and so on,`];
}

function answered(context: Context, name: FamilyName, question: Question, args: Arguments): Tree {
  const law = FAMILIES[name].law(args);
  const [value, meaning] = reply(law, question, args);
  context.note`${meaning} for X ~ ${law.title}`;
  const convention = CONVENTIONS[name];
  if (convention) context.note`${convention}`;
  return value;
}

/** Such as `norm.cdf`, with SciPy's order of arguments. */
export function sciPyStatistic(name: FamilyName, question: Question): Statistic {
  const first = question in SUMMARIES ? "" : /ppf|isf|interval/.test(question) ? "q " : "x ";
  const forms = [first + FAMILIES[name].parameters];
  return (context, call) => answered(context, name, question, new Arguments(call, forms));
}

export function shorthandStatistic([name, question, ...forms]: Shorthand): Statistic {
  return (context, call) => {
    const args = new Arguments(call, forms);
    // Calculators disagree on whether the count or the mean comes first.
    if (name === "poisson" && args.has("x") && isScalar(args.tree("x"))) {
      requireCount(`count in ${call.name}(${forms[0].replaceAll(" ", ", ")})`, args.real("x"));
    }
    return answered(context, name, question, args);
  };
}

/** The chance beyond x in one tail of the t distribution, or in both. */
function beyond(context: Context, args: Arguments, tails: Real): Tree {
  const [{ distribution, title }, x] = [FAMILIES.t.law(args), args.real("x")];
  const count = requireCount("number of tails", tails);
  if (x.sign() < 0 || count < 1n || count > 2n) {
    throw new ReckonerError(`${args.name} takes an x of 0 or more, and 1 or 2 tails`);
  }
  context.note`P(${count === 2n ? "|X|" : "X"} > ${quoted(x)}) for X ~ ${title}`;
  return treeOf(distribution.chances(x).above.mul(tails));
}

/** A spreadsheet's functions for both tails of the t distribution. */
export const TWO_TAILED_STATISTICS: Readonly<Record<TwoTailedName, Statistic>> = {
  "t.dist.2t": (context, call) => beyond(context, new Arguments(call, ["x df"]), Real.TWO),
  tdist(context: Context, call: Nested<"typed">): Tree {
    const args = new Arguments(call, ["x df tails"]);
    return beyond(context, args, args.real("tails"));
  },
  "t.inv.2t"(context: Context, call: Nested<"typed">): Tree {
    const args = new Arguments(call, ["q df"]);
    const [{ distribution, title }, chance] = [FAMILIES.t.law(args), args.real("q")];
    requireProbability(chance);
    context.note`The x with P(|X| > x) = ${quoted(chance)} for X ~ ${title}`;
    return treeOf(quantile(distribution, Real.ONE.sub(chance.mul(Real.HALF))));
  },
  tinv(): never {
    throw new ReckonerError(
      "tinv has two tails in a spreadsheet and one in MATLAB: write T.INV.2T(p, df) or t.ppf(p, df)",
    );
  },
};
