/** Limits, from one side or from both. */
import { ReckonerError } from "../../errors.ts";
import * as R from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import { sub } from "../canonical/arithmetic.ts";
import { unmark } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { checkLimit } from "../check/limits.ts";
import type { Context } from "../context.ts";
import type { Approach } from "../expression/approach.ts";
import { isTrueAt } from "../expression/evaluate.ts";
import { infinitySign, same } from "../expression/inspect.ts";
import { hasImpulses, regularPart } from "../expression/pieces.ts";
import { type Expr, list, type Nested, type Sym, type Typed } from "../expression/tree.ts";
import { asGiven } from "../expression/verbatim.ts";
import { mentions, symbolsOf } from "../expression/walk.ts";
import { layOutLimit } from "../print/layout.ts";
import { toPlain, toStatement, toText } from "../print/text.ts";
import type { Limit } from "../series/leading_term.ts";
import { LIMIT_METHODS } from "../series/limit.ts";
import { simplify } from "../simplify/simplify.ts";
import {
  accepted,
  type Answer,
  approximation,
  entryByEntry,
  failedCheck,
  withDecimals,
} from "./answer.ts";
import { requireNewDivisors } from "./conditions.ts";
import {
  decimalOf,
  judgeAgainst,
  judgementOf,
  NO_VALUE,
  notSettled,
  ownAnswer,
  valueClaimed,
} from "./judging.ts";
import type { Claim, Judgement, Operation } from "./operation.ts";
import { joinedBy, type Phrase, phraseOf, related, words } from "./phrases.ts";
import { noteIfComplex, withRealRootsOf } from "./real_roots.ts";
import {
  isRealNear,
  pointBeside,
  realSides,
  requireReachable,
  type Side,
  sidesNamed,
  targetOf,
} from "./sides.ts";
import { requirePlace, requireScalar, requireSymbol, withPositiveParameters } from "./variables.ts";

export interface LimitProblem {
  typed: Typed;
  x: Sym;
  target: Expr;
  /** Left out for both sides. */
  side?: Side;
}

function nameOfSide(side: Side): string {
  return side > 0 ? "right" : "left";
}

function checkedLimit(context: Context, given: Typed, approach: Approach): Limit {
  const e = withPositiveParameters(given, approach.x);
  const check = ({ value }: Limit): Limit | undefined => {
    const neat = value && (infinitySign(value) ? value : unmark(simplify(value)));
    return accepted(context, checkLimit(given, approach, neat)) && { value: neat };
  };
  const limit = context.firstChecked(LIMIT_METHODS, check, e, approach);
  if (limit) return limit;
  if (!isRealNear(given, approach)) {
    throw new ReckonerError(
      "The expression is not real on the way to the point, and no complex limit was found",
    );
  }
  // If the general method refuses, its reason is the useful one.
  context.limit(e, approach);
  throw failedCheck("limit");
}

function limitPhrase({ typed, x, target, side }: LimitProblem): Phrase {
  const mark = side && !infinitySign(target) ? side > 0 ? "+" : "−" : undefined;
  return {
    notation: layOutLimit(typed, x, target, mark && side),
    plain: `limit of ${toPlain(typed)} as ${x.name} -> ${toPlain(target)}${mark ?? ""}`,
  };
}

function sidesOf(context: Context, given: Typed, { x, target, side }: LimitProblem): Side[] {
  requireReachable(x, target);
  if (side && !infinitySign(target)) return [side];
  const sides = realSides(given, x, target);
  if (sides.length === 1 && !infinitySign(target)) {
    context.note`The expression is real only to the ${
      nameOfSide(sides[0])
    } of the point, so this is the limit from that side`;
  }
  return sides;
}

function areSameLimit(a: Expr | undefined, b: Expr | undefined): boolean {
  if (!a || !b) return false;
  return same(a, b) || (!infinitySign(a) && !infinitySign(b) && vanishes(sub(a, b)));
}

export function limitOf(context: Context, problem: LimitProblem): Answer {
  const { x, target } = problem;
  const term = symbolsOf(problem.typed).find(({ name }) => name.endsWith(`_${x.name}`));
  if (term && infinitySign(target)) {
    throw new ReckonerError(
      `${term.name} looks like a term of a sequence, which is not given: put its formula in its place`,
    );
  }
  if (hasImpulses(problem.typed, x)) {
    context.note`Beside its place an impulse is zero, so it adds nothing to a limit`;
  }
  const given = withRealRootsOf(x, regularPart(requireScalar(problem.typed), x));
  const sides = sidesOf(context, given, problem);
  const found = sides.map((side) =>
    context.aside(() => checkedLimit(context, given, { x, target, side }))
  );
  const [first, second = first] = found.map(({ value }) => value.value);
  const oscillates = found.some(({ value }) => !value.value);
  const value = !oscillates && areSameLimit(first, second) ? first : undefined;
  found.forEach(({ record }, i) => {
    if (!value && sides.length > 1) context.step`From the ${nameOfSide(sides[i])}:`;
    // The other side's steps repeat the first's, but its conditions may not.
    if (i === 0 || !value) record();
    else context.require(...context.quietly(() => context.withConditions(record)[1]));
  });
  if (oscillates) {
    context.note`As ${x} runs through the real numbers, the expression oscillates without settling`;
  } else if (!value && first && second) {
    context.note`The limit is ${second} from the left and ${first} from the right`;
  }

  const checked = {
    verified: "numeric",
    evidence:
      "values worked out ever nearer the point, and past every scale in the problem, behave as stated",
  } as const;
  if (!value) {
    const text = "does not exist";
    const statement = (): Phrase => joinedBy(" ", [limitPhrase(problem), words(text)]);
    return { ...checked, value: NO_VALUE, text, obstacle: `the limit ${text}`, statement };
  }
  noteIfComplex(context, given, value);
  requireNewDivisors(context, list([given, asGiven(target)]), x, value);
  return {
    ...checked,
    value,
    obstacle: infinitySign(value)
      ? `the limit is ${toText(value)}, which is not a number`
      : undefined,
    ...approximation(value),
    statement: () => related(limitPhrase(problem), "=", phraseOf(withDecimals(value))),
  };
}

/** `body` with its operations carried out. Their conditions on `x` must hold beside the point. */
export function resolvedNear(
  context: Context,
  body: Typed,
  x: Sym,
  target: Expr,
  side?: Side,
): Typed {
  const [inner, conditions] = context.withConditions(() => context.resolve(body));
  for (const condition of conditions) {
    if (!mentions(condition, x)) {
      context.require(condition);
      continue;
    }
    const holdsOn = (own: Side): boolean | undefined => {
      const { point, precision } = pointBeside(condition, { x, target, side: own });
      return attempt(() => R.withPrecision(precision, () => isTrueAt(condition, point)));
    };
    if ((side && !infinitySign(target) ? [side] : realSides(inner, x, target)).every(holdsOn)) {
      continue;
    }
    throw new ReckonerError(
      `The inner answer holds only where ${toStatement(condition)}, which is not so near the point`,
    );
  }
  return inner;
}

function problemOf(context: Context, { args, options }: Nested<"typed">): LimitProblem {
  const [body, variable, point] = args;
  const x = requireSymbol(variable, "limit");
  const target = targetOf(context.resolve(point), x);
  const direction = options.dir ?? options.direction ?? options.word;
  const sides = direction === undefined ? [] : sidesNamed(direction);
  const side = sides.length === 1 ? sides[0] : undefined;
  return { typed: resolvedNear(context, body, x, target, side), x, target, side };
}

function judgeLimit(context: Context, problem: LimitProblem, claim: Claim): Judgement {
  const own = ownAnswer(context, () => limitOf(context, problem));
  if (own) return judgeAgainst(context, own, claim);
  const { x, target } = problem;
  const given = withRealRootsOf(x, problem.typed);
  const value = claim.word ? undefined : requirePlace(valueClaimed(claim));
  const verdicts = sidesOf(context, given, problem).map((side) =>
    checkLimit(given, { x, target, side }, value)
  );
  const reasons = {
    right: "The values near the point bear it out",
    wrong: () => "The values near the point do not approach it",
  };
  const failing = verdicts.find(({ outcome }) => outcome === "fails");
  // A limit may fail to exist in other ways than by swinging, and a decimal may be a rounded limit.
  if (failing && value && !decimalOf(value)) return judgementOf(context, failing, reasons);
  if (failing) throw notSettled();
  return verdicts.map((verdict) => judgementOf(context, verdict, reasons))[0];
}

export const LIMIT: Operation = {
  name: "limit",
  spellings: ["lim"],
  arity: [3, 3],
  options: ["dir", "direction", "word"],
  holdsArguments: true,
  variablesOf: (args) => [args[1]],
  run: (context, call) => {
    const problem = problemOf(context, call);
    return entryByEntry(problem.typed, (typed) => limitOf(context, { ...problem, typed }));
  },
  judge: (context, call, claim) => judgeLimit(context, problemOf(context, call), claim),
};
