import { ReckonerError } from "../../errors.ts";
import { call, div, mul, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { canonical } from "../canonical/substitute.ts";
import { checkEqual } from "../check/equality.ts";
import type { Context } from "../context.ts";
import { lengthOf } from "../expression/length.ts";
import {
  type Expr,
  list,
  type Nested,
  type Stage,
  type Sym,
  type Typed,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { contains, isConstant } from "../expression/walk.ts";
import {
  cancel,
  coefficientsOf,
  degreesOf,
  isRationalIn,
  polynomialFrom,
} from "../polynomial/forms.ts";
import { partialFractionTerms } from "../polynomial/partial_fractions.ts";
import { toText } from "../print/text.ts";
import { shortestFraction } from "../simplify/rational_forms.ts";
import { simplify } from "../simplify/simplify.ts";
import { accepted, type Answer, failedCheck } from "./answer.ts";
import { judgeEquality } from "./judging.ts";
import type { Operation } from "./operation.ts";
import { equated } from "./phrases.ts";
import { firstEqual, showFactored } from "./rewrite.ts";
import { requireScalar, requireSymbol, requireValue, variableOf } from "./variables.ts";

export function inLowestTerms(context: Context, given: Typed): Answer {
  const e = canonical(requireValue(given));
  showFactored(context, given);
  const reduced = isConstant(e) ? simplify(e) : cancel(e);
  const form = lengthOf(reduced) > 2 * lengthOf(e) ? shortestFraction(e) : reduced;
  context.step`In lowest terms: ${form}`;
  context.credit("cancelling");
  return firstEqual(context, given, [form], "fraction");
}

function rationalFunction(given: Typed, x: Sym, isWhole: boolean, operation: string): Expr {
  const e = canonical(requireScalar(given));
  if (isRationalIn(e, x, isWhole)) return e;
  throw new ReckonerError(
    `${operation} takes ${isWhole ? "polynomials" : "a ratio of polynomials"} in ${x.name}, not ${
      toText(e)
    }`,
  );
}

function apart(context: Context, { args: [given, variable] }: Nested<"typed">): Answer {
  const x = variableOf(context, variable && requireSymbol(variable, "apart").name, given);
  const terms = partialFractionTerms(rationalFunction(given, x, false, "apart"), x);
  const form = sum(terms);
  context
    .step`Factor the denominator, and match the coefficients of one fraction for each factor: ${form}`;
  return firstEqual(context, given, [form], "decomposition");
}

function longDivision(
  context: Context,
  { args: [top, bottom, variable] }: Nested<"typed">,
): Answer {
  const x = variableOf(context, variable && requireSymbol(variable, "div").name, top, bottom);
  const [dividend, divisor] = [top, bottom].map((side) => rationalFunction(side, x, true, "div"));
  const [quotient] = isConstant(dividend) && isConstant(divisor)
    ? [call("floor", div(dividend, divisor))]
    : partialFractionTerms(div(dividend, divisor), x);
  const remainder = polynomialFrom(
    (coefficientsOf(sub(dividend, mul(quotient, divisor)), x) ?? []).map(cancel),
    x,
  );
  const rebuilt = verbatim.add<Stage>(verbatim.mul<Stage>(quotient, bottom), remainder);
  const isReduced = !contains(remainder, x) ||
    degreesOf(remainder, x)[0] < degreesOf(expand(divisor), x)[0];
  const verified = isReduced && accepted(context, checkEqual(top, rebuilt));
  if (!verified) throw failedCheck("quotient");
  context.step`The quotient is ${quotient} and the remainder ${remainder}`;
  return {
    value: list([quotient, remainder], "tuple"),
    verified,
    evidence: "the quotient times the divisor, plus the remainder, is the dividend",
    statement: () => equated(top, rebuilt),
  };
}

export const FRACTION_OPERATIONS: Operation[] = [
  {
    name: "apart",
    spellings: ["partfrac", "partial_fractions"],
    arity: [1, 2],
    variablesOf: (args) => args.slice(1),
    run: apart,
    judge: (context, { args }, claim) => judgeEquality(context, args[0], claim),
  },
  {
    name: "div",
    spellings: ["divmod", "polydiv"],
    arity: [2, 3],
    variablesOf: (args) => args.slice(2),
    run: longDivision,
  },
];
