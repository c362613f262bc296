/** The operations whose answer is equal to their input. */
import { ReckonerError } from "../../errors.ts";
import { gcd } from "../../numbers/integers.ts";
import { factorInteger, isPrime } from "../../numbers/primes.ts";
import { attempt } from "../budget.ts";
import { checkEqual, differWhereComplex } from "../check/equality.ts";
import { hasBranches } from "../check/samples.ts";
import { Undefined } from "../numeric/ball.ts";
import { literalOf } from "../numeric/evaluate.ts";
import { simplestWithin } from "../numeric/scan.ts";
import { cancel, factored } from "../polynomial/forms.ts";
import { asShownFraction } from "../print/order.ts";
import { isRearrangement, toText } from "../print/text.ts";
import { anglesOf, CIRCULAR, HYPERBOLIC, withAnglesOpened } from "../simplify/angles.ts";
import { lengthOf, shortest } from "../simplify/length.ts";
import { withLogarithmsOpened } from "../simplify/logarithms.ts";
import { withRadicandsFactored } from "../simplify/radicals.ts";
import { FORM_ALLOWANCE, shortestFraction, withCommonFactor } from "../simplify/rational_forms.ts";
import { simplifications, simplify } from "../simplify/simplify.ts";
import { readExpression } from "../syntax/read.ts";
import { product } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { expand } from "../tree/expand.ts";
import {
  asPower,
  collect,
  type Expr,
  factorsOf,
  integerOf,
  isCall,
  isConstant,
  num,
  rationalOf,
  same,
  splitCoefficient,
  termsOf,
} from "../tree/expr.ts";
import { isNonnegative } from "../tree/signs.ts";
import { canonical, markPositive, rewrite, unmark } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { credit, note, step } from "../working.ts";
import { divisorFactors, noteImaginaryLookalike, noteNonzero, withGivenValues } from "./inputs.ts";
import {
  equalityCheck,
  equated,
  failedCheck,
  joinedBy,
  type Outcome,
  type Phrase,
} from "./outcome.ts";

/** The first of `forms` that passes the check, with notes of where it holds. */
function firstEqual(given: Expr, forms: Expr[], what: string): Outcome & { form: Expr } {
  const before = divisorFactors(given);
  if (before.some((factor) => !hasBranches(factor) && vanishes(factor))) {
    throw new Undefined("Division by zero has no value");
  }
  for (const form of forms) {
    const verified = checkEqual(given, form);
    if (!verified) continue;
    const after = before.length ? divisorFactors(form) : [];
    noteNonzero(before.filter((factor) => !after.some((kept) => same(kept, factor))));
    if (verified === "numeric" && differWhereComplex(given, form)) {
      note`Equal where the expression as given is real`;
    }
    return {
      form,
      result: toText(form),
      verified,
      statement: () => equated(given, form),
      check: equalityCheck(verified),
    };
  }
  throw failedCheck(what);
}

function read(expression: string): [given: Expr, e: Expr] {
  const given = readExpression(expression);
  noteImaginaryLookalike(given);
  const e = canonical(given);
  if (!isRearrangement(e, given)) {
    step`Do the arithmetic and collect like terms: ${given} = ${e}`;
  } else step`In standard order, the expression is ${e}`;
  return [given, e];
}

/** The symbols that must be positive for `given` to be real, as x is under a logarithm. */
function forcedPositive(given: Expr): Set<string> {
  const operands = collect(given, (part) =>
    isCall(part, "log", "log10", "log2", "sqrt") ||
    (part.kind === "pow" && literalOf(part.args[1])?.isInteger === false)).map(({ args }) =>
      splitCoefficient(canonical(args[0]))
    );
  return new Set(operands.flatMap(([scale, rest]) => {
    const [base, exponent] = asPower(
      product(factorsOf(rest).filter((factor) => !isNonnegative(factor))),
    );
    return scale.sign > 0 && base.kind === "symbol" && (integerOf(exponent) ?? 0) % 2 !== 0
      ? [base.name]
      : [];
  }));
}

function showFactored(fraction: Expr): void {
  const { top, bottom } = asShownFraction(fraction);
  if (bottom.length === 0) return;
  const [above, below] = [top, bottom].map((side) =>
    attempt(() => factored(product(side.map(canonical))), FORM_ALLOWANCE)
  );
  const [p, q] = [above, below].map((side) => side && rationalOf(side));
  if (p?.isInteger && q?.isInteger) {
    step`The greatest common divisor of ${above!} and ${below!} is ${`${
      gcd(p.numerator, q.numerator)
    }`}`;
  } else if (above && below) step`Factor the top and the bottom: ${verbatim.div(above, below)}`;
}

/** The form that a rule went through on its way. */
function showIntermediate(before: Expr, rule: string): void {
  if (rule.includes("cancel")) showFactored(before);
  const opened = rule.includes("trigonometric") &&
    attempt(
      () =>
        withAnglesOpened(
          before,
          CIRCULAR,
          anglesOf(before, CIRCULAR).map((angle) => splitCoefficient(angle)[1]),
        ),
      FORM_ALLOWANCE,
    );
  if (opened && !same(opened, before) && opened.size < 120) {
    step`In sines and cosines of single angles: ${opened}`;
  }
}

export function runSimplify({ expression }: { expression: string }): Outcome {
  const [given, plain] = read(expression);
  const positive = forcedPositive(given);
  const e = markPositive(plain, ({ name }) => positive.has(name));
  const chain = [
    { form: e, rule: "Use that what stands under a root or logarithm is positive" },
    ...simplifications(e),
  ]
    .map(({ form, rule }) => ({ form: unmark(form), rule }));
  const outcome = firstEqual(given, [...chain.map(({ form }) => form).reverse(), plain], "form");
  for (
    const { form, rule } of chain.slice(
      0,
      chain.findLastIndex(({ form }) => form === outcome.form) + 1,
    )
  ) {
    if (same(form, plain)) continue;
    credit(`simplify: ${rule.toLowerCase()}`);
    const before = chain[chain.findIndex((link) => link.form === form) - 1]?.form;
    if (before) showIntermediate(before, rule);
    step`${rule}: ${form}`;
  }
  return outcome;
}

export function runExpand({ expression }: { expression: string }): Outcome {
  const [given, e] = read(expression);
  let form = expand(e);
  for (
    const part of collect(
      e,
      (part) =>
        part !== e && (part.kind === "pow" || part.kind === "mul") &&
        part.args.some(({ kind }) => kind === "add"),
    ).slice(0, 12)
  ) {
    if (form.size < 400 && !same(part, expand(part))) step`${part} = ${expand(part)}`;
  }
  if (!same(form, e)) step`Multiply out and collect like terms: ${form}`;
  else {
    const positive = forcedPositive(given);
    const opened = [CIRCULAR, HYPERBOLIC].reduce(
      (own, family) => {
        const units = anglesOf(own, family).flatMap(termsOf).filter((term) =>
          splitCoefficient(term)[0].isInteger
        ).map((term) => splitCoefficient(term)[1]);
        return attempt(() => withAnglesOpened(own, family, units)) ?? own;
      },
      rewrite(
        markPositive(e, ({ name }) => positive.has(name)),
        (part) =>
          isConstant(part) ? part : isCall(part, "log") ? withLogarithmsOpened(part) : undefined,
      ),
    );
    if (e.kind === "call") form = unmark(expand(opened));
    if (!same(form, e)) step`Use the addition formulas and the laws of logarithms: ${form}`;
  }
  credit("multiplying out");
  return firstEqual(given, [form], "expansion");
}

export function runFactor({ expression }: { expression: string }): Outcome {
  const [given, e] = read(expression);
  const form = factored(withRadicandsFactored(e));
  const common = withCommonFactor(e);
  if (!same(common, e)) step`Take out the common factor: ${common}`;
  if (same(form, e)) step`${e} has no further factors over the rational numbers`;
  else if (!same(form, common)) {
    step`The factoring algorithm (modulo a prime, then lifted) gives in one step: ${form}`;
  }
  const whole = rationalOf(e)?.isInteger && rationalOf(e)!.numerator;
  const primes = whole && whole > 1n && whole < 10n ** 60n
    ? [...factorInteger(whole)].sort(([p], [q]) => p < q ? -1 : 1)
    : [];
  if (primes.length && primes.every(([p]) => isPrime(p))) {
    note`In primes: ${primes.map(([p, n]) => n > 1 ? `${p}**${n}` : p).join("*")}`;
  }
  credit("factoring over the rationals");
  return firstEqual(given, [form], "factoring");
}

export function runSimplifyFraction({ fraction }: { fraction: string }): Outcome {
  const given = readExpression(fraction);
  const e = canonical(given);
  showFactored(given);
  const reduced = isConstant(e) ? simplify(e) : cancel(e);
  const form = lengthOf(reduced) > 2 * lengthOf(e) ? shortestFraction(e) : reduced;
  step`In lowest terms: ${form}`;
  credit("cancelling");
  return firstEqual(given, [form], "fraction");
}

/** `0.1666...` with its repeating block in brackets. */
function withRepeatMarked(value: string): string {
  const [, head, digits] = /^\s*([-+−]?\d*\.)(\d{1,200})\s*(?:\.{3}|…)\s*$/.exec(value) ?? [];
  if (!head) return value;
  const [, lead, cycle] = /^(\d*?)(\d+?)\2+$/.exec(digits) ?? [];
  if (!cycle) {
    throw new ReckonerError(
      `Cannot tell which digits of ${value.trim()} repeat: bracket them, as in 0.1(6)`,
    );
  }
  note`Read ${value.trim()} as ${head}${lead}(${cycle}), with ${cycle} repeating`;
  return `${head}${lead}(${cycle})`;
}

export function runToFraction({ value }: { value: string }): Outcome {
  const given = readExpression(withRepeatMarked(value), { decimalsRepeat: true });
  const form = simplify(canonical(given));
  if (form.kind !== "number") {
    throw new ReckonerError(
      `${toText(form)} is not a fraction of whole numbers: give a decimal such as 0.75 or 0.(3)`,
    );
  }
  const places = /^\s*-?\d*\.(\d+)\s*$/.exec(value)?.[1].length;
  if (places) step`Write the digits over ${num(10n ** BigInt(places))}`;
  step`In lowest terms: ${given} = ${form}`;
  const simple = places && places > 2 &&
    simplestWithin(
      form.value.toNumber() - 10 ** -places,
      form.value.toNumber() + 10 ** -places,
      12,
    );
  if (simple && !simple.equals(form.value) && !simple.isInteger) {
    note`The decimal is taken as exact; it is close to ${num(simple)}`;
  }
  return firstEqual(given, [form], "fraction");
}

export function runSubstitute(
  { expression, values }: { expression: string; values: Record<string, string> },
): Outcome {
  const { typed, filled, pairs } = withGivenValues(expression, values);
  const e = canonical(filled);
  const form = shortest(e, attempt(() => expand(e), FORM_ALLOWANCE));
  step`Work it out: ${form}`;
  const statement = (): Phrase =>
    joinedBy(" when ", [equated(typed, form), ...pairs.length ? [joinedBy(", ", pairs)] : []]);
  return { ...firstEqual(filled, [form], "value"), statement };
}
