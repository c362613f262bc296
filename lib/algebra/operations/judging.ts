/** From the checker's verdict on somebody's answer to a judgement with its reason. */
import { ReckonerError } from "../../errors.ts";
import { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { canonical } from "../canonical/substitute.ts";
import { checkEqual, differAt } from "../check/equality.ts";
import type { Verdict } from "../check/verdict.ts";
import type { Context } from "../context.ts";
import { evaluate, type Point } from "../expression/evaluate.ts";
import {
  factorsOf,
  hasNumericRoot,
  infinitySign,
  isAllowed,
  isOne,
  isScalar,
  isZero,
  same,
  termsOf,
} from "../expression/inspect.ts";
import { bitsFor, withinAssumed } from "../expression/magnitudes.ts";
import { type Expr, I, list, MINUS_ONE, type Tree, type Typed } from "../expression/tree.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import { type Verified, weakerOf } from "../expression/verified.ts";
import { contains, isConstant, some, symbolsOf } from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { toText } from "../print/text.ts";
import { simplify } from "../simplify/simplify.ts";
import { accepted, type Answer, decimalText } from "./answer.ts";
import type { Claim, Judgement } from "./operation.ts";
import { hasOddPower, withRealRootsOf } from "./real_roots.ts";
import { requireValue } from "./variables.ts";

/** What cannot be settled is a refusal, never a guess. */
export function notSettled(
  why = "the check cannot tell whether the answer is right",
): ReckonerError {
  return new ReckonerError(`Not settled: ${why}`);
}

export function right(reason: string, verified: Verified = "numeric"): Judgement {
  return { correct: true, reason, verified };
}

export function wrong(reason: string, counterexample?: Point): Judgement {
  return { correct: false, reason, counterexample, verified: "numeric" };
}

/** The one value that a claim gives, without a name in front such as `y =` or `f'(x) =`. */
export function valueClaimed({ items, word }: Claim): Typed {
  if (word) throw notSettled(`"${word}" is no answer to a problem of this kind`);
  const values = items.map((item) => {
    const isNamed = item.kind === "relation" && item.operator === "=" &&
      ["symbol", "applied"].includes(item.args[0].kind);
    return isNamed ? item.args[1] : item;
  });
  return values.length === 1 ? values[0] : list(values);
}

export function judgementOf(
  context: Context,
  verdict: Verdict,
  reasons: { right: string; wrong(): string },
): Judgement {
  if (verdict.outcome === "fails") return wrong(reasons.wrong(), verdict.at);
  if (verdict.outcome === "unsettled") throw notSettled();
  if (verdict.isCoarse) {
    throw notSettled(
      "the answer is close, but some part of it is too small or too far off to check",
    );
  }
  return right(reasons.right, accepted(context, verdict));
}

function isSurely(given: Typed, claim: Tree): boolean {
  const verdict = checkEqual(given, claim);
  return verdict.outcome === "holds" && !verdict.isCoarse;
}

/** The usual slips: a sign, a constant factor or a constant term. */
export function slipBetween(expected: Typed | undefined, claimed: Typed): string | undefined {
  if (
    !expected || !isScalar(expected) || !isScalar(claimed) || [expected, claimed].some(infinitySign)
  ) return;
  const short = (e: Tree): Expr | undefined => {
    const form = attempt(() => simplify(canonical(e)), 10 * FORM_ALLOWANCE);
    return form && isConstant(form) && !hasNumericRoot(form) && toText(form).length < 24
      ? form
      : undefined;
  };
  const factor = short(verbatim.div(claimed, expected));
  if (factor && same(factor, MINUS_ONE) && isSurely(expected, verbatim.neg(claimed))) {
    return "It is off by a sign";
  }
  if (
    factor && !isZero(factor) && !isOne(factor) && isSurely(expected, verbatim.div(claimed, factor))
  ) {
    return `It is off by a constant factor: it is ${toText(factor)} times the right answer`;
  }
  const offset = short(verbatim.sub(claimed, expected));
  if (offset && !isZero(offset) && isSurely(expected, verbatim.sub(claimed, offset))) {
    return `It is off by a constant: it is the right answer plus ${toText(offset)}`;
  }
}

/** A signed decimal's value, and half a unit in its last place. */
export function decimalOf(e: Tree): { value: Rational; slack: Rational; text: string } | undefined {
  const isNegated = e.kind === "mul" && e.args.length === 2 && same(e.args[0], MINUS_ONE);
  const size = isNegated ? e.args[1] : e;
  if (size.kind !== "number" || !size.decimal) return undefined;
  const [digits, exponent = "0"] = size.decimal.toLowerCase().split("e");
  const places = (digits.split(".")[1] ?? "").length - Number(exponent);
  const slack = Rational.of(10).pow(-places).mul(Rational.of(1, 2));
  return { value: isNegated ? size.value.neg() : size.value, slack, text: toText(e) };
}

/** Whether a constant rounds to a decimal, or each part of it to that of a complex one; undefined if `claim` is no decimal. */
export function roundsTo(expected: Tree, claim: Tree): boolean | undefined {
  if (!isConstant(expected) || !isConstant(claim)) return undefined;
  const decimals = termsOf(claim).map((term) =>
    decimalOf(
      contains(term, I)
        ? factorsOf(term).find((part) => part.kind === "number" && part.decimal) ?? term
        : term,
    )
  );
  const slacks = decimals.flatMap((own) => own ? [own.slack] : []);
  const isComplexDecimal = decimals.length === 2 && contains(claim, I) &&
    termsOf(claim).every((term, i) =>
      decimals[i] || factorsOf(term).every((part) => part.size === 1)
    );
  if (slacks.length === 0 || (decimals.length > 1 && !isComplexDecimal)) return undefined;
  const slack = slacks.reduce((a, b) => a.compare(b) < 0 ? b : a);
  const isWithin = (): boolean | undefined => {
    const gap = C.withSnapping(() => evaluate(verbatim.sub(expected, claim), new Map()));
    const margins = [gap.re, gap.im].map((part) =>
      R.sign(R.sub(R.fromRational(slack), R.abs(part)))
    );
    // A value that lies on the half may round either way.
    if (margins.includes(0) && R.precision() < 2 * bitsFor(claim)) return undefined;
    return !margins.includes(-1);
  };
  return attempt(() => refine(bitsFor(claim), 16 * bitsFor(claim), isWithin));
}

export function noteRounded(context: Context, claim: Tree): void {
  context.note`${claim} is right to the digits that it shows; it is not the exact value`;
}

/** Small whole numbers make a counterexample that can be checked by hand. */
const PLAIN_VALUES = [2, 1, 3, -1, -2, 0.5, 0];

function plainCounterexample(expected: Typed, claimed: Typed, found: Point): Point {
  const symbols = symbolsOf(expected, claimed);
  const trials = PLAIN_VALUES.map((_, i) => {
    const values = withinAssumed(
      symbols,
      symbols.map((_, j) => PLAIN_VALUES[(i + j) % PLAIN_VALUES.length]),
    );
    return new Map(symbols.map(({ name }, j) => [name, C.fromNumber(values[j])]));
  });
  const rounded = [1, 2, 3, 4, 6].map((digits) =>
    new Map([...found].map(([name, z]) => {
      const value = Number(R.toNumber(z.re).toPrecision(digits));
      return [name, Number.isFinite(value) ? C.fromRational(Rational.fromDecimal(value)) : z];
    }))
  ).filter((point) =>
    symbols.every(({ name, assumed }) =>
      isAllowed(assumed, R.toNumber(point.get(name)?.re ?? R.ZERO))
    )
  );
  return [...trials, ...rounded].find((point) => differAt(expected, claimed, point)) ?? found;
}

/** A vector may be written as a list, a tuple or a matrix of one column. */
function entriesOf(e: Typed): readonly Typed[] {
  const isColumn = e.kind === "list" && e.shape === "matrix" &&
    e.args.every((row) => row.args.length === 1);
  return e.kind !== "list" ? [e] : isColumn ? e.args.map((row) => row.args[0]) : e.args;
}

function judgeEntries(context: Context, expected: Typed, claimed: Typed): Judgement {
  const wanted = entriesOf(expected);
  let given = entriesOf(claimed);
  const [names, claimedNames] = [expected, claimed].map((e) =>
    e.kind === "list" ? e.names : undefined
  );
  if (names && claimedNames) {
    given = names.flatMap((name) => given[claimedNames.indexOf(name)] ?? []);
  }
  if (wanted.length !== given.length) {
    return wrong(`It has ${given.length} entries where ${wanted.length} belong`);
  }
  const judgements = wanted.map((entry, i) => judgeValue(context, entry, given[i]));
  const first = judgements.findIndex(({ correct }) => !correct);
  if (first < 0) {
    return right(
      "Every entry is right",
      judgements.map(({ verified }) => verified).reduce(weakerOf, "exact"),
    );
  }
  return {
    ...judgements[first],
    reason: `Entry ${first + 1} is wrong. ${judgements[first].reason}`,
  };
}

/** Judges a claim to equal `expected` wherever that is real. */
export function judgeValue(context: Context, expected: Typed, claimed: Typed): Judgement {
  if (expected.kind === "list" || claimed.kind === "list") {
    return judgeEntries(context, expected, claimed);
  }
  if (infinitySign(expected) || infinitySign(claimed)) {
    if (same(expected, claimed)) return right("Both are infinite, with the same sign", "exact");
    return wrong(
      infinitySign(expected) ? `The value is ${toText(expected)}` : "The value is finite",
    );
  }
  const verdict = checkEqual(requireValue(expected), requireValue(claimed));
  const isRounded = verdict.outcome === "holds" && !verdict.isCoarse
    ? undefined
    : roundsTo(expected, claimed);
  if (isRounded) noteRounded(context, claimed);
  if (isRounded) return right("It is right to the digits that it shows");
  if (verdict.outcome === "holds" && verdict.hole) {
    return wrong(
      "It is equal elsewhere, but has no value at a point where the problem has one",
      verdict.hole,
    );
  }
  const isSameForm = verdict.outcome !== "fails" &&
    attempt(() => same(canonical(expected), canonical(claimed)));
  if (verdict.outcome === "holds" && verdict.isCoarse && isSameForm) {
    return right("The two are equal");
  }
  const judgement = judgementOf(context, verdict, {
    right: isConstant(expected)
      ? "The two are equal"
      : "The two are equal wherever the problem is real",
    wrong: () => {
      if (isRounded === false && roundsTo(verbatim.neg(expected), claimed)) {
        return "It is off by a sign";
      }
      if (isRounded === false) {
        return `The value is ${decimalText(expected)}, which does not round to it`;
      }
      return slipBetween(expected, claimed) ?? "The two are not equal";
    },
  });
  const hasDecimals = some(claimed, (part) => part.kind === "number" && !!part.decimal);
  if (!judgement.correct && hasDecimals && isRounded === undefined) {
    context.note`Decimals inside an expression are taken as exact`;
  }
  const { counterexample } = judgement;
  return {
    ...judgement,
    counterexample: counterexample && plainCounterexample(expected, claimed, counterexample),
  };
}

export function judgeEquality(context: Context, expected: Typed, claim: Claim): Judgement {
  if (claim.word) return wrong("The problem has a value");
  const claimed = valueClaimed(claim);
  // Beside a power such as x^(1/3), which is complex for negative x, a cube root is that power too.
  const isPrincipal = hasOddPower(list([expected, claimed]));
  const meant = (e: Typed): Typed =>
    isPrincipal ? e : symbolsOf(e).reduce((so, x) => withRealRootsOf(x, so), e);
  return judgeValue(context, meant(expected), meant(claimed));
}

/** Judges a claim against a checked answer, which may be a word such as `diverges`. */
export function judgeAgainst(context: Context, own: Answer, claim: Claim): Judgement {
  context.relyOn(own.verified);
  const hasNoValue = own.text === "diverges" || own.text === "does not exist";
  if (!hasNoValue) {
    if (claim.word && infinitySign(own.value)) {
      context.note`More exactly, it is ${own.value}`;
      return right("It has no finite value");
    }
    return judgeEquality(context, asGiven(own.value), claim);
  }
  const said = own.text === "diverges" ? "It diverges" : "It does not exist";
  if (claim.word === "diverges" || claim.word === "does not exist") return right(said);
  const isItsInfinity = !claim.word && infinitySign(own.value) &&
    same(own.value, valueClaimed(claim));
  return isItsInfinity ? right(`It diverges to ${toText(own.value)}`) : wrong(said);
}

/** The value of an answer that has none, such as `diverges`. */
export const NO_VALUE: Tree = list([]);

/** An operation's own checked answer, if it has one, with its conditions and notes but not its steps. */
export function ownAnswer(context: Context, run: () => Answer): Answer | undefined {
  return context.tentatively(() => {
    const answer = run();
    return some(answer.value, (part) => part.kind === "binder" && part.operator === "Integral")
      ? undefined
      : answer;
  }, OWN_ANSWER_ALLOWANCE);
}

/** Two thirds of what a job may use, which leaves the rest for the checker. */
const OWN_ANSWER_ALLOWANCE = 20_000_000;
