/** A spreadsheet's functions for the time value of money. */
import { TooLarge } from "../../numerics/budget.ts";
import { Real } from "../../numerics/real.ts";
import type { Data } from "../../statistics/data.ts";
import { quoted, requireCount } from "../../statistics/distribution.ts";
import {
  flowsOf,
  futureValue,
  netPresentValue,
  payment,
  periodsNeeded,
  presentValue,
  ratesOfReturn,
} from "../../statistics/finance.ts";
import type { Context } from "../context.ts";
import { list, type Nested, type Tree } from "../expression/tree.ts";
import { Arguments, gathered, type Statistic } from "./arguments.ts";
import type { FinanceName } from "./names.ts";
import { treeOf } from "./reals.ts";

/** A century of monthly payments. `rate` finds a root of a polynomial of this degree. */
const MOST_PERIODS = 1200;

function noteSigns(context: Context): void {
  context.note`Signs are a spreadsheet's: money paid out is negative, and money received positive`;
}

function rateOf(context: Context, args: Arguments): Real {
  const rate = args.real("rate");
  context.note`The rate is ${quoted(rate.mul(Real.of(100)))}% for each period`;
  return rate;
}

function isInAdvance(context: Context, args: Arguments): boolean {
  const inAdvance = args.flag("type", false);
  context.note`Payments fall at the ${inAdvance ? "start" : "end"} of each period`;
  return inAdvance;
}

/** A function of an annuity and of the two amounts that its form names. */
function ofAnnuity(first: string, second: string, value: typeof payment): Statistic {
  return (context, call) => {
    const args = new Arguments(call, [`rate nper ${first} ${second}? type?`]);
    noteSigns(context);
    const annuity = {
      rate: rateOf(context, args),
      periods: args.real("nper"),
      inAdvance: isInAdvance(context, args),
    };
    return treeOf(value(annuity, args.real(first), args.real(second, Real.ZERO)));
  };
}

/** The one rate, or the nearest to a guess, or else all of them. */
function ratesTree(context: Context, flows: Data, args: Arguments): Tree {
  const rates = ratesOfReturn(flows);
  noteSigns(context);
  context.note`The rate is for one period, as a fraction: 0.1 is 10%`;
  if (rates.length === 1) return treeOf(rates[0]);
  context.note`${rates.length} rates make these cash flows worth 0: ${
    rates.map(quoted).join(", ")
  }`;
  if (!args.has("guess")) return list(rates.map(treeOf));
  const gap = (rate: Real): number => Math.abs(rate.estimate() - args.real("guess").estimate());
  return treeOf(rates.reduce((best, rate) => gap(rate) < gap(best) ? rate : best));
}

export const MONEY_STATISTICS: Readonly<Record<FinanceName, Statistic>> = {
  pmt: ofAnnuity("pv", "fv", payment),
  pv: ofAnnuity("pmt", "fv", presentValue),
  fv: ofAnnuity("pmt", "pv", futureValue),
  nper(context: Context, call: Nested<"typed">): Tree {
    const args = new Arguments(call, ["rate pmt pv fv? type?"]);
    noteSigns(context);
    const terms = { rate: rateOf(context, args), inAdvance: isInAdvance(context, args) };
    return treeOf(
      periodsNeeded(terms, args.real("pmt"), args.real("pv"), args.real("fv", Real.ZERO)),
    );
  },
  rate(context: Context, call: Nested<"typed">): Tree {
    const args = new Arguments(call, ["nper pmt pv fv? type? guess?"]);
    const periods = Number(requireCount("number of periods", args.real("nper")));
    if (periods > MOST_PERIODS) throw new TooLarge(`rate takes at most ${MOST_PERIODS} periods`);
    const [paid, present, future] = ["pmt", "pv", "fv"].map((own) => args.real(own, Real.ZERO));
    const flows = flowsOf(periods, isInAdvance(context, args), paid, present, future);
    return ratesTree(context, flows, args);
  },
  npv(context: Context, call: Nested<"typed">): Tree {
    const args = new Arguments(gathered(call, 1), ["rate values"]);
    noteSigns(context);
    context
      .note`As in a spreadsheet, the first value comes one period from now; add a flow made today outside npv`;
    return treeOf(netPresentValue(rateOf(context, args), args.data("values")));
  },
  irr(context: Context, call: Nested<"typed">): Tree {
    const args = new Arguments(call.args[0]?.kind === "list" ? call : gathered(call), [
      "values guess?",
    ]);
    return ratesTree(context, args.data("values"), args);
  },
};
