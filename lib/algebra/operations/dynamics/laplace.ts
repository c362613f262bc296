/** The Laplace transform and its inverse as operations. */
import { ReckonerError } from "../../../errors.ts";
import * as N from "../../../export/notation.ts";
import { attempt, TooLarge } from "../../../numerics/budget.ts";
import { call, div, mul } from "../../canonical/arithmetic.ts";
import { signOf } from "../../canonical/signs.ts";
import { inSimplerFunctions, rewrite, unmark } from "../../canonical/substitute.ts";
import { checkEqual } from "../../check/equality.ts";
import { bothVerdicts, checkSameImpulses } from "../../check/impulses.ts";
import { checkEqualInTime, checkImpulseImage, checkPair } from "../../check/transform.ts";
import { holding } from "../../check/verdict.ts";
import type { Context } from "../../context.ts";
import {
  asPower,
  infinitySign,
  integerOf,
  isCall,
  isZero,
  same,
} from "../../expression/inspect.ts";
import { lengthOf } from "../../expression/length.ts";
import { hasCases, hasImpulses } from "../../expression/pieces.ts";
import {
  type Expr,
  INFINITY,
  list,
  MINUS_ONE,
  type Nested,
  relation,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { asGiven } from "../../expression/verbatim.ts";
import {
  freshSymbol,
  isConstant,
  mentions,
  partsOfKind,
  some,
  substituteVerbatim,
  symbolsOf,
} from "../../expression/walk.ts";
import { FORM_ALLOWANCE } from "../../limits.ts";
import { isRationalIn } from "../../polynomial/forms.ts";
import { layOut } from "../../print/layout.ts";
import { toPlain } from "../../print/text.ts";
import { shortestFraction } from "../../simplify/rational_forms.ts";
import { gatheredIn } from "../../transforms/coefficients.ts";
import {
  abscissasOf,
  LAPLACE_METHODS,
  MOST_POWER,
  switchedFromZero,
} from "../../transforms/forward.ts";
import { INVERSE_LAPLACE_METHODS } from "../../transforms/inverse.ts";
import { imageOfPairs, type Pair, timeOf } from "../../transforms/pairs.ts";
import { accepted, type Answer, entryByEntry, withDecimals } from "../answer.ts";
import { divisorFactors, requireNewDivisors, requireNonzero, requireWith } from "../conditions.ts";
import type { Implementation } from "../deferred.ts";
import { judgeAgainst, judgementOf, notSettled, slipBetween, valueClaimed } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { type Phrase, phraseOf, related } from "../phrases.ts";
import { simplified } from "../simplify.ts";
import { requireScalar, requireSymbol, withPositiveParameters } from "../variables.ts";
import { shownInDecimals } from "./statements.ts";

interface Transform {
  given: Typed;
  /** The variable of `given`, and that of the answer. */
  from: Sym;
  to: Sym;
  /** A value that was given in place of the answer's variable. */
  place?: Typed;
  /** The answer's variable with what is assumed of it, which may settle its conditions. */
  asked: Sym;
}

const WORTHWHILE_SHARE = 0.9;

const EVIDENCE =
  "each term's transform matches its defining integral, worked out numerically, and the terms add up";

function transformOf(context: Context, call: Nested<"typed">): Transform {
  const [body, first, second, surplus] = call.args;
  if (surplus) throw new ReckonerError(`${call.name} takes an expression and two variables`);
  const [resolved, conditions] = context.withConditions(() => context.resolve(body));
  const from = requireSymbol(first, call.name);
  if (!mentions(resolved, from) && !isConstant(resolved)) {
    context
      .note`The expression has no ${from}, and is taken as a constant; name another variable as the second argument`;
  }
  // The region of an inner transform says nothing of its inverse.
  context.require(
    ...conditions.filter((own) =>
      !mentions(own, from) ||
      (own.kind === "relation" && !/[>≠]/.test(own.operator) &&
        !same(own, relation("≥", from, ZERO)))
    ),
  );
  const place = second.kind !== "symbol" ? requireScalar(context.resolve(second)) : undefined;
  const to = second.kind === "symbol"
    ? second
    : freshSymbol([from.name === "s" ? "t" : "s", "z"], [from, resolved, second]);
  if (to.name === from.name || mentions(resolved, to)) {
    throw new ReckonerError(
      `The answer is to be in ${to.name}, which the expression already has: name both variables, the given one first`,
    );
  }
  const unknown = partsOfKind(resolved, "applied").find((part) => mentions(part, from));
  if (unknown) {
    throw new ReckonerError(
      `${unknown.name} is not defined, so it has no transform; send a differential equation to solve as it is`,
    );
  }
  return {
    given: substituteVerbatim(resolved, new Map([[from.name, sym(from.name)]])),
    from: sym(from.name),
    to: sym(to.name),
    place,
    asked: to,
  };
}

/** The pairs in plain symbols, if each is right and they add up to both `time` and `image`. */
function checkedPairs(
  context: Context,
  found: Pair[],
  t: Sym,
  s: Sym,
  sides: (pairs: Pair[]) => [time: Tree, image: Tree],
): Pair[] | undefined {
  const pairs = found.map(({ weight, delay, time, image, abscissa, frequency }) => ({
    weight: unmark(weight),
    delay: unmark(delay),
    time: unmark(time),
    image: unmark(image),
    abscissa: unmark(abscissa),
    frequency: unmark(frequency),
  }));
  const [time, image] = sides(pairs);
  const conditions = context.conditions().filter((own) => !mentions(own, s));
  const kicks = pairs.filter((pair) => hasImpulses(pair.time));
  const smooth = new Map(
    pairs.filter((pair) => !kicks.includes(pair)).map((
      pair,
    ) => [pair.time.key + pair.image.key, pair]),
  );
  const checks = [
    () => checkEqualInTime(time, timeOf(pairs, t), t, conditions),
    () => checkEqualInTime(image, imageOfPairs(pairs, s), s, conditions),
    ...hasImpulses(time) || kicks.length > 0
      ? [() => checkImpulseImage(time, t, s, imageOfPairs(kicks, s))]
      : [],
    ...[...smooth.values()].map((pair) => () => checkPair(pair, t, s, conditions)),
  ];
  return checks.every((check) => accepted(context, check())) ? pairs : undefined;
}

function statementOf({ given, place }: Transform, isInverse: boolean, value: Tree): () => Phrase {
  return () => {
    const head = isInverse ? N.power(N.symbol("L"), layOut(MINUS_ONE)) : N.symbol("L");
    const own = {
      notation: N.tight(
        head,
        N.fenced(layOut(given), "[]"),
        ...place ? [N.fenced(layOut(place))] : [],
      ),
      plain: `L${isInverse ? "^-1" : ""}[${toPlain(given)}]${place ? `(${toPlain(place)})` : ""}`,
    };
    return related(own, "=", phraseOf(withDecimals(value)));
  };
}

/** The answer, at the place if one was given, which must then meet `region`. */
function finished(
  context: Context,
  transform: Transform,
  isInverse: boolean,
  found: Expr,
  region: Tree[],
): Answer {
  const { given, to, place, asked } = transform;
  requireNewDivisors(context, given, to, found);
  const values = new Map(place ? [[to.name, place]] : []);
  requireWith(
    context,
    region.map((own) => substituteVerbatim(own, new Map([[to.name, asked]]))),
    values,
  );
  const value = place
    ? simplified(context, asGiven(substituteVerbatim(found, values))).value
    : found;
  return {
    ...shownInDecimals(context, value),
    verified: "numeric",
    evidence: EVIDENCE,
    statement: statementOf(transform, isInverse, value),
  };
}

function withoutTransform(f: Expr, t: Sym, context: Context): ReckonerError {
  const limitOf = (e: Expr, target: Expr, side: 1 | -1): Expr | undefined =>
    context.quietly(() =>
      attempt(() => context.limit(e, { x: t, target, side }).value, 4 * FORM_ALLOWANCE)
    );
  const growth = limitOf(div(call("log", call("Abs", f)), t), INFINITY, -1);
  const pole = limitOf(mul(t, f), ZERO, 1);
  const why = growth && infinitySign(growth) > 0
    ? "grows faster than any exponential"
    : pole && !isZero(pole) && isConstant(pole) &&
      `is too large near ${t.name} = 0 for the integral to converge`;
  return new ReckonerError(
    why
      ? `There is no Laplace transform: the function ${why}`
      : "No closed form was found for the Laplace transform",
  );
}

function laplace(context: Context, transform: Transform): Answer {
  const { given, from: t, to: s } = transform;
  const plain = withPositiveParameters(requireScalar(given), t);
  const f = rewrite(
    plain,
    (part) => isCall(part, "Min", "Max") ? inSimplerFunctions(part) : undefined,
  );
  if (
    some(f, (part) => same(asPower(part)[0], t) && (integerOf(asPower(part)[1]) ?? 0) > MOST_POWER)
  ) {
    throw new TooLarge(`A transform takes powers of ${t.name} up to ${MOST_POWER}`);
  }
  // One fraction replaces the terms of the table only where it is much shorter, as for sinh.
  const arranged = (pairs: Pair[]): Expr =>
    imageOfPairs(pairs, s, (e) => {
      const joined = e.kind === "add" && isRationalIn(e, s) &&
        attempt(() => shortestFraction(e), FORM_ALLOWANCE);
      return joined && lengthOf(joined) < WORTHWHILE_SHARE * lengthOf(e) ? joined : e;
    });
  const check = (found: Pair[]): Pair[] | undefined =>
    checkedPairs(context, found, t, s, (pairs) => [given, arranged(pairs)]);
  const pairs = context.firstChecked(LAPLACE_METHODS, check, f, t, s);
  if (!pairs) {
    // If the pieces themselves are at fault, that reason is the useful one.
    if (hasCases(f, t) || hasImpulses(f)) context.quietly(() => switchedFromZero(context, f, t));
    throw withoutTransform(f, t, context);
  }
  const value = arranged(pairs);
  const region = abscissasOf(pairs, t).map((edge) => relation(">", s, edge));
  if (region.length === 0) context.note`The integral converges for every ${s}`;
  if (region.length === 0) {
    requireNonzero(
      context,
      divisorFactors(value).filter((own) => mentions(own, s)),
    );
  }
  return finished(context, transform, false, value, region);
}

function inverseLaplace(context: Context, transform: Transform): Answer {
  const { given, from: s, to: t } = transform;
  const F = withPositiveParameters(requireScalar(given), s);
  const arranged = (pairs: Pair[]): Expr => timeOf(pairs, t, (e) => gatheredIn(e, t));
  const check = (found: Pair[]): Pair[] | undefined =>
    checkedPairs(context, found, t, s, (pairs) => [arranged(pairs), given]);
  const pairs = context.firstChecked(INVERSE_LAPLACE_METHODS, check, F, t, s);
  if (!pairs) {
    const far = context.quietly(() =>
      attempt(
        () =>
          context.limit(div(call("log", call("Abs", F)), s), { x: s, target: INFINITY, side: -1 })
            .value,
        4 * FORM_ALLOWANCE,
      )
    );
    throw new ReckonerError(
      far && (infinitySign(far) > 0 || signOf(far) === 1)
        ? `This is the transform of nothing: it grows exponentially with ${s.name}. A delay is exp(-a*${s.name})`
        : "No closed form was found for the inverse Laplace transform",
    );
  }
  context.note`The inverse is for ${t} > 0`;
  return finished(
    context,
    transform,
    true,
    arranged(pairs),
    [relation("≥", t, ZERO)],
  );
}

function judgeTransform(
  context: Context,
  transform: Transform,
  isInverse: boolean,
  claim: Claim,
): Judgement {
  const { to, place } = transform;
  const own = (isInverse ? inverseLaplace : laplace)(context, transform);
  if (place || claim.word) return judgeAgainst(context, own, claim);
  const claimed = requireScalar(valueClaimed(claim));
  const stranger = symbolsOf(claimed).find((x) =>
    x.name !== to.name && !mentions(transform.given, x)
  );
  if (stranger && !mentions(claimed, to) && mentions(own.value, to)) {
    throw notSettled(
      `the transform is in ${to.name}, but the answer is in ${stranger.name}; name both variables in the problem`,
    );
  }
  const verdict = bothVerdicts(
    checkEqualInTime(own.value, claimed, to, context.conditions()),
    () =>
      hasImpulses(list([own.value, claimed]))
        ? checkSameImpulses(own.value, claimed)
        : holding("numeric"),
  );
  // A region that starts far out leaves no sample in it, so the formulas are compared as they stand.
  const settled = verdict.outcome === "unsettled" && !isInverse
    ? checkEqual(asGiven(own.value), claimed)
    : verdict;
  return judgementOf(context, settled, {
    right: isInverse
      ? `It equals the inverse transform for ${to.name} > 0`
      : "It equals the transform",
    wrong: () =>
      slipBetween(asGiven(own.value), claimed) ??
        `It is not the ${isInverse ? "inverse " : ""}transform`,
  });
}

function implementationOf(isInverse: boolean): Implementation {
  return {
    run: (context, call) => {
      const transform = transformOf(context, call);
      return entryByEntry(
        transform.given,
        (given) => (isInverse ? inverseLaplace : laplace)(context, { ...transform, given }),
      );
    },
    judge: (context, call, claim) =>
      judgeTransform(context, transformOf(context, call), isInverse, claim),
  };
}

export const TRANSFORMS: Record<"laplace_transform" | "inverse_laplace_transform", Implementation> =
  {
    laplace_transform: implementationOf(false),
    inverse_laplace_transform: implementationOf(true),
  };
