/** Functions of any number of values. */
import { ReckonerError } from "../../errors.ts";
import * as N from "../../export/notation.ts";
import * as C from "../../numerics/complex.ts";
import { ascending } from "../../numerics/whole.ts";
import { call, sub } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import type { Break, FunctionRecord } from "../expression/function_record.ts";
import { type Expr, HALF, MINUS_ONE, num, ONE, type Tree, TWO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { isConstant } from "../expression/walk.ts";

const ANY_NUMBER = [1, Infinity] as const;

function sorted(values: Expr[]): Expr[] | undefined {
  let isKnown = true;
  const ordered = values.toSorted((a, b) => {
    const sign = signOf(sub(a, b));
    isKnown &&= sign !== undefined;
    return sign ?? 0;
  });
  return isKnown ? ordered : undefined;
}

/** By the sum of squares, whose size is linear in the number of values. */
function variance(values: Tree[], divisor: number): Tree {
  if (divisor < 1) throw new ReckonerError("A sample's deviation needs at least two values");
  const squares = verbatim.add(...values.map((value) => verbatim.pow(value, TWO)));
  const correction = verbatim.div(verbatim.pow(verbatim.add(...values), TWO), num(values.length));
  return verbatim.div(verbatim.sub(squares, correction), num(divisor));
}

/** Where any two of a few values cross. A long list holds numbers, not functions. */
function crossings(...values: Tree[]): Break[] {
  const varying = values.filter((value) => !isConstant(value)).slice(0, MOST_CROSSED);
  return varying.flatMap((a, i) =>
    values.filter((b) => !varying.slice(0, i + 1).includes(b))
      .map((b): Break => ({ kind: "corner", at: verbatim.sub(a, b) }))
  );
}

const MOST_CROSSED = 12;

function extreme(name: "Min" | "Max"): FunctionRecord {
  const [place, sign] = name === "Max" ? [-1, ONE] : [0, MINUS_ONE];
  return {
    name,
    alsoSymbols: [name.toLowerCase()],
    arity: ANY_NUMBER,
    plainly: (...args) =>
      args.reduce((a, b) => {
        const gap = verbatim.mul(sign, verbatim.call("Abs", verbatim.sub(a, b)));
        return verbatim.mul(HALF, verbatim.add(a, b, gap));
      }),
    exact: (...args) => sorted(args)?.at(place),
    ball: (...args) => ascending(args)[name === "Max" ? args.length - 1 : 0],
    breaks: crossings,
    realFor: "real",
    layOut: (args, set) => set.applied(N.functionName(name.toLowerCase()), args),
  };
}

export const LIST_FUNCTIONS: FunctionRecord[] = [
  extreme("Min"),
  extreme("Max"),
  { name: "sum", alsoSymbols: ["sum"], arity: ANY_NUMBER, meaning: verbatim.add },
  {
    name: "mean",
    spellings: ["average", "avg"],
    alsoSymbols: ["mean", "average", "avg"],
    arity: ANY_NUMBER,
    meaning: (...values) => verbatim.div(verbatim.add(...values), num(values.length)),
  },
  {
    name: "median",
    alsoSymbols: ["median"],
    arity: ANY_NUMBER,
    exact: (...args) => {
      const ordered = sorted(args);
      return ordered && call("mean", ordered[(args.length - 1) >> 1], ordered[args.length >> 1]);
    },
    ball: (...args) => {
      const ordered = ascending(args);
      return C.scale(C.add(ordered[(args.length - 1) >> 1], ordered[args.length >> 1]), -1);
    },
    breaks: crossings,
  },
  {
    name: "variance",
    spellings: ["var"],
    alsoSymbols: ["variance", "var"],
    arity: ANY_NUMBER,
    meaning: (...values) => variance(values, values.length - 1),
  },
  {
    name: "pvariance",
    spellings: ["pvar"],
    arity: ANY_NUMBER,
    meaning: (...values) => variance(values, values.length),
  },
  {
    name: "stdev",
    spellings: ["std", "stddev"],
    alsoSymbols: ["std"],
    arity: ANY_NUMBER,
    meaning: (...values) => verbatim.pow(variance(values, values.length - 1), HALF),
  },
  {
    name: "pstdev",
    spellings: ["pstd", "stdevp"],
    arity: ANY_NUMBER,
    meaning: (...values) => verbatim.pow(variance(values, values.length), HALF),
  },
];
