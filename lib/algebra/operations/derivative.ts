/** Derivatives: ordinary, partial and implicit. */
import { ReckonerError } from "../../errors.ts";
import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { attempt } from "../../numerics/budget.ts";
import { expand } from "../canonical/expand.ts";
import { canonical } from "../canonical/substitute.ts";
import { checkEqualOnCurve } from "../check/equality.ts";
import { checkDerivative } from "../check/slopes.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import { breaksOf, guardOf } from "../expression/function_record.ts";
import { integerOf, isCall, same } from "../expression/inspect.ts";
import { lengthOf, shortest } from "../expression/length.ts";
import {
  type Expr,
  type Nested,
  nested,
  ONE,
  type Sym,
  type Tree,
  type Typed,
} from "../expression/tree.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import {
  contains,
  isConstant,
  mentions,
  partsWith,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import { FORM_ALLOWANCE, LIMITS, requireWholeIn } from "../limits.ts";
import { withImpulsesSifted } from "../pieces/stretches.ts";
import { isRationalIn } from "../polynomial/forms.ts";
import { layOut } from "../print/layout.ts";
import { toPlain } from "../print/text.ts";
import { tidy } from "../simplify/rational_forms.ts";
import { divisorsOf, simplify } from "../simplify/simplify.ts";
import { accepted, type Answer, entryByEntry, failedCheck, withDecimals } from "./answer.ts";
import { divisorsBeyond, requireNonzero } from "./conditions.ts";
import { judgeEquality, judgementOf, slipBetween, valueClaimed } from "./judging.ts";
import type { Claim, Judgement, Operation } from "./operation.ts";
import { equated, type Phrase, phraseOf, related } from "./phrases.ts";
import { notePrincipalRoots } from "./real_roots.ts";
import { simplified } from "./simplify.ts";
import { asReal, requireSymbol, requireValue, variableOf, variablesAmong } from "./variables.ts";

/** A form must be this much shorter to replace the one that the rules give. */
const WORTHWHILE_SHARE = 0.7;
/** Past this many nodes a derivative is tidied but not searched for identities. */
const MOST_SIMPLIFIED_SIZE = 60;

/** The rules say nothing at a corner or a jump. */
function requireSmooth(context: Context, e: Expr, x: Sym): void {
  for (const part of partsWith(x, e)) {
    const breaks = breaksOf(part).filter(({ kind, at }) =>
      (kind === "corner" || kind === "jump") && mentions(at, x)
    );
    if (breaks.length === 0 || isCall(part, "Heaviside", "DiracDelta")) continue;
    if (part.kind === "call") context.note`Holds away from the corners and jumps of ${part}`;
    requireNonzero(context, breaks.map(guardOf));
  }
}

function neatened(raw: Expr, x: Sym, order: number, isLast: boolean): Expr {
  const hidesIdentity = raw.size < MOST_SIMPLIFIED_SIZE &&
    divisorsOf(raw).some((d) => d.kind === "add" && !isRationalIn(d, x));
  const neat = hidesIdentity ? simplify(raw) : order > 1 || lengthOf(raw) > 10 ? tidy(raw) : raw;
  if (isLast) return lengthOf(neat) <= WORTHWHILE_SHARE * lengthOf(raw) ? neat : raw;
  const opened = attempt(() => expand(raw), FORM_ALLOWANCE) ?? raw;
  return shortest(opened, lengthOf(neat) < lengthOf(raw) / 2 ? neat : undefined);
}

function derivativePhrase(given: Tree, x: Sym, order: number): Phrase {
  const raised = (letter: string): Notation =>
    order === 1 ? N.symbol(letter) : N.power(N.symbol(letter), N.number(order));
  const times = order === 1 ? "" : `^${order}`;
  const operator = N.fraction(raised("d"), N.tight(N.symbol("d"), raised(x.name)));
  return {
    notation: N.tight(operator, N.fenced(layOut(given))),
    plain: `d${times}/d${x.name}${times} (${toPlain(given)})`,
  };
}

export function derivativeOf(context: Context, typed: Typed, variable: Sym, order: number): Answer {
  requireWholeIn("order", order, 0, LIMITS.derivativeOrder);
  // A derivative is taken through the real numbers, even in a variable that is assumed to be whole.
  const x = asReal(variable);
  const given = x === variable
    ? requireValue(typed)
    : substituteVerbatim(requireValue(typed), new Map([[x.name, x]]));
  notePrincipalRoots(context, given);
  let e = canonical(given);
  if (order > 0) requireSmooth(context, e, x);
  for (let k = 1; k <= order; k++) {
    if (order > 1) context.step`Derivative ${k}, of ${e}`;
    if (e.size === 1 || !contains(e, x)) {
      context.step`${same(e, x) ? "The variable has slope 1" : "A constant has slope 0"}`;
    }
    const raw = differentiate(
      e,
      x,
      (rule, part, slope) => context.step`${rule}: d/d${x}(${part}) = ${slope}`,
    );
    e = neatened(withImpulsesSifted(context, raw, x), x, order, k === order);
    if (!same(e, raw)) context.step`Simplify: ${e}`;
  }
  const verified = accepted(context, checkDerivative(given, x, order, e));
  if (!verified) throw failedCheck("derivative");
  context.credit("rules of differentiation");
  return {
    value: e,
    verified,
    statement: () => related(derivativePhrase(given, x, order), "=", phraseOf(withDecimals(e))),
    evidence:
      "it matches difference quotients to 18 digits in every stretch between corners and jumps",
  };
}

/** The variables and orders of `diff(f, x, 2, y)` or `diff(f, (x, 2), y)`. */
function turnsOf(context: Context, [f, ...rest]: readonly Typed[]): [x: Sym, order: number][] {
  const turns: [Sym, number][] = [];
  const flat = rest.flatMap((arg) => arg.kind === "list" ? arg.args : [arg]);
  for (const [i, arg] of flat.entries()) {
    const [order, last] = [integerOf(arg), turns.at(-1)];
    if (order !== undefined && flat[i - 1]?.kind === "symbol" && last) last[1] += order - 1;
    else if (last && same(last[0], arg)) last[1]++;
    else turns.push([requireSymbol(arg, "diff"), 1]);
  }
  return turns.length > 0 ? turns : [[variableOf(context, undefined, f), 1]];
}

function diff(context: Context, { args }: Nested<"typed">): Answer {
  const turns = turnsOf(context, args);
  return entryByEntry(args[0], (f) => {
    const next = (given: Typed, [x, order]: [Sym, number]): Answer => {
      const isVarying = mentions(given, x) || given !== f || isConstant(f);
      if (!isVarying && symbolsOf(f).length > 0) variableOf(context, x.name, f);
      return derivativeOf(context, given, x, order);
    };
    const answer = turns.slice(1).reduce(
      (so, turn) => next(asGiven(so.value), turn),
      next(f, turns[0]),
    );
    // What cancels on the way still leaves a point at which there is no derivative.
    requireNonzero(
      context,
      divisorsBeyond(f, answer.value).filter((factor) => turns.some(([x]) => mentions(factor, x))),
    );
    return turns.length > 1
      ? { ...answer, statement: () => equated(nested("diff", args), answer.value) }
      : answer;
  });
}

function judgeDerivative(context: Context, call: Nested<"typed">, claim: Claim): Judgement {
  const turns = turnsOf(context, call.args);
  const own = (): Typed => asGiven(diff(context, call).value);
  const [last] = turns.splice(-1);
  if (call.args[0].kind === "list") return judgeEquality(context, own(), claim);
  const f = turns.reduce<Typed>(
    (so, turn) => asGiven(derivativeOf(context, so, ...turn).value),
    call.args[0],
  );
  if (isConstant(valueClaimed(claim)) && attempt(() => isConstant(own()))) {
    return judgeEquality(context, own(), claim);
  }
  const verdict = checkDerivative(requireValue(f), last[0], last[1], valueClaimed(claim));
  return judgementOf(context, verdict, {
    right: "It matches the slope of the expression",
    wrong: () =>
      slipBetween(attempt(() => context.quietly(own)), valueClaimed(claim)) ??
        "It is not the slope of the expression",
  });
}

/** dy/dx along F = 0, which is -F_x/F_y; and its further derivatives along the curve. */
function implicitDerivative(context: Context, call: Nested<"typed">): Answer {
  const [curve, dependent, independent, times = ONE] = call.args;
  const [y, x] = [dependent, independent].map((arg) => requireSymbol(arg, "idiff"));
  const order = integerOf(times) ?? NaN;
  requireWholeIn("The order of idiff", order, 1, MOST_IMPLICIT_ORDER);
  const F = curve.kind === "relation" && curve.operator === "="
    ? verbatim.sub(curve.args[0], curve.args[1])
    : curve;
  if (!mentions(F, y)) {
    throw new ReckonerError(`The equation has no ${y.name}: write idiff(F, y, x) for dy/dx`);
  }
  const partial = (e: Typed, own: Sym): Typed => asGiven(derivativeOf(context, e, own, 1).value);
  const slope = verbatim.neg(verbatim.div(partial(F, x), partial(F, y)));
  context
    .step`Along the curve, d${y}/d${x} is minus the one partial derivative over the other: ${slope}`;
  let answer = simplified(context, slope);
  for (let k = 1; k < order; k++) {
    const last = asGiven(answer.value);
    answer = simplified(
      context,
      verbatim.add(partial(last, x), verbatim.mul(partial(last, y), slope)),
    );
  }
  const evidence =
    "each partial derivative matches difference quotients, and the form equals their quotient";
  return {
    value: answer.value,
    verified: "numeric",
    evidence,
    statement: () => equated(call, answer.value),
  };
}

const MOST_IMPLICIT_ORDER = 4;

/** Two forms of an implicit derivative may be equal on the curve alone. */
function judgeImplicit(context: Context, call: Nested<"typed">, claim: Claim): Judgement {
  const own = asGiven(context.quietly(() => implicitDerivative(context, call)).value);
  const judgement = judgeEquality(context, own, claim);
  if (judgement.correct) return judgement;
  const [curve, y] = [call.args[0], requireSymbol(call.args[1], "idiff")];
  const F = curve.kind === "relation" ? verbatim.sub(curve.args[0], curve.args[1]) : curve;
  return judgementOf(context, checkEqualOnCurve(own, valueClaimed(claim), F, y), {
    right: "It equals the derivative at the points of the curve",
    wrong: () => judgement.reason,
  });
}

export const DERIVATIVE_OPERATIONS: Operation[] = [
  {
    name: "diff",
    spellings: ["derivative", "differentiate"],
    arity: [1, Infinity],
    leavesUnsimplified: true,
    variablesOf: ([f, ...rest]) => rest.length > 0 ? variablesAmong(rest) : symbolsOf(f),
    run: diff,
    judge: judgeDerivative,
  },
  {
    name: "idiff",
    arity: [3, 4],
    variablesOf: (args) => args.slice(1, 3),
    run: implicitDerivative,
    judge: judgeImplicit,
  },
];
