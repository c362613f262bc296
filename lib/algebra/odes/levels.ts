/** From a function that is constant along solutions to formulas for the unknown. */
import { attempt } from "../../numerics/budget.ts";
import {
  div,
  exp,
  looksNegative,
  mul,
  neg,
  pow,
  product,
  sub,
  sum,
} from "../canonical/arithmetic.ts";
import { expand, expandOutside } from "../canonical/expand.ts";
import { signOf, toDouble } from "../canonical/signs.ts";
import { partition, rewrite, substitute } from "../canonical/substitute.ts";
import { valueInGeneral, vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  asPower,
  factorsOf,
  hasNumericRoot,
  isCall,
  isExp,
  isRadical,
  isZero,
  rationalOf,
  same,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, I, MINUS_ONE, num, ONE, relation, type Sym, sym } from "../expression/tree.ts";
import {
  collect,
  contains,
  distinct,
  isConstant,
  mentions,
  some,
  symbolsOf,
} from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import {
  asLinear,
  cancel,
  commonMeasure,
  factored,
  isRationalIn,
  polynomialFrom,
} from "../polynomial/forms.ts";
import { toText } from "../print/text.ts";
import { shortestFraction, tidy } from "../simplify/rational_forms.ts";
import { neatCoefficient } from "../transforms/coefficients.ts";
import { factorsIn } from "../transforms/modes.ts";
import { filledIn, type Found, shortened } from "./equation.ts";
import type { Level, Slope } from "./first_order.ts";

/** A longer formula, such as the root of a cubic, says less than the curve does. */
const LONGEST_BRANCH = 160;

/** `level` with no constant factor, and with its logarithms of y undone if they are all that holds y. */
function tidyLevel(level: Expr, y: Sym, x: Sym): Expr {
  const terms = termsOf(expandOutside(level)).filter((term) =>
    mentions(term, x) || mentions(term, y)
  );
  const isFixed = (factor: Expr): boolean => !mentions(factor, x) && !mentions(factor, y);
  const scaleOf = (term: Expr): Expr => product(factorsOf(term).filter(isFixed));
  const own = terms.filter((term) => mentions(term, y));
  if (own.length === 0) return sum(terms);
  const areLogarithms = own.every((term) => isCall(div(term, scaleOf(term)), "log"));
  const unit = scaleOf(own.find((term) => !looksNegative(term)) ?? own[0]);
  const ratios = own.map((term) => rationalOf(cancel(div(scaleOf(term), unit))));
  if (areLogarithms && ratios.every((each) => !!each)) {
    const measure = mul(unit, num(commonMeasure(ratios)));
    const scaled = terms.map((term) =>
      mul(cancel(div(scaleOf(term), measure)), div(term, scaleOf(term)))
    );
    return product(
      factorsOf(exp(sum(scaled))).map((factor) => isExp(factor) ? factor : factored(factor))
        .flatMap(factorsOf).filter((factor) => !isFixed(factor)),
    );
  }
  const measure = num(commonMeasure(terms.map((term) => splitCoefficient(term)[0])));
  return sum(terms.map((term) => div(term, looksNegative(unit) ? neg(measure) : measure)));
}

/** `level = value` with what is free of y moved to the right. */
function sidesOf(level: Expr, value: Expr, y: Sym): [Expr, Expr] {
  if (level.kind === "add") {
    const [free, bound] = partition(level.args, y).map(sum);
    const isSeparated = symbolsOf(bound).every((own) =>
      own.name === y.name || !mentions(free, own)
    );
    return isSeparated ? [bound, sub(value, free)] : [level, value];
  }
  const [free, bound] = partition(factorsOf(level), y).map(product);
  return [bound, div(value, free)];
}

/** `e` with a number that only scales the constant taken into it. */
function absorbed(e: Expr, constant: Sym): Expr {
  const holders = collect(
    e,
    (part) => part.kind === "mul" && part.args.some((arg) => same(arg, constant)),
  );
  const scales = distinct(holders.map((holder) => num(splitCoefficient(holder)[0])));
  if (scales.length !== 1) return e;
  return shortest(e, substitute(e, constant, div(constant, scales[0])));
}

/** Each odd root as it is, and as the real root of a negative number. */
function withRealRoots(e: Expr, x: Sym): Expr[] {
  const flipped = rewrite(e, (part) => {
    const exponent = part.kind === "pow" && mentions(part, x)
      ? rationalOf(part.args[1])
      : undefined;
    if (!exponent || exponent.isInteger || exponent.denominator % 2n === 0n) return undefined;
    return mul(
      exponent.numerator % 2n ? MINUS_ONE : ONE,
      pow(expand(neg(part.args[0])), part.args[1]),
    );
  });
  return distinct([e, flipped]);
}

/** Whether the formulas for `y` would be Cardano's or worse, which are real only in part. */
function isTangled(curve: Expr, y: Sym): boolean {
  if (!isRationalIn(curve, y)) return false;
  return factorsIn(curve, y).some(([coefficients]) => {
    const powers = coefficients.flatMap((own, k) => isZero(own) ? [] : [k]);
    const isShiftedPower = (): boolean =>
      factorsIn(differentiate(polynomialFrom(coefficients, y), y), y).every(([own], _, all) =>
        all.length === 1 && own.length === 2
      );
    return coefficients.length > 3 && powers.join() !== "0,2,4" && !isShiftedPower();
  });
}

/** The shortest form that splits no root and brings in no divisor, either of which would narrow its domain. */
function neatBranch(root: Expr): Expr {
  const hazardsOf = (e: Expr): number =>
    collect(
      e,
      (part) =>
        (isRadical(part) || (!isExp(part) && signOf(asPower(part)[1]) === -1)) && !isConstant(part),
    ).length;
  const forms = [
    root,
    ...[tidy, shortestFraction, shortened].flatMap((form) =>
      attempt(() => form(root), 6 * FORM_ALLOWANCE) ?? []
    ),
  ];
  const [first, ...others] = forms.filter((form) =>
    hazardsOf(form) === Math.min(...forms.map(hazardsOf))
  );
  return shortest(first, ...others);
}

function rootsOfSides(
  context: Context,
  [left, right]: readonly Expr[],
  y: Sym,
): { roots: Expr[]; turns: Sym } {
  const curve = sub(left, right);
  const found = context.quietly(() =>
    attempt(() => isTangled(curve, y) ? undefined : context.solve(curve, y), 6 * FORM_ALLOWANCE)
  );
  const roots = (found?.candidates ?? []).filter((root) => !contains(root, I));
  const isUsable = roots.every((root) =>
    !hasNumericRoot(root) && toText(root).length <= 3 * LONGEST_BRANCH
  );
  const neat = isUsable ? roots.map(neatBranch) : [];
  return {
    roots: neat.every((root) => toText(root).length <= LONGEST_BRANCH) ? neat : [],
    turns: found?.turns ?? sym("#"),
  };
}

/** Every solution, with a constant. */
export function generalFrom(context: Context, found: Level, { x, y }: Slope, constant: Sym): Found {
  const level = tidyLevel(found.level, y, x);
  const implicit = sidesOf(level, constant, y);
  context.step`So ${relation("=", ...implicit)}`;
  const { roots, turns } = rootsOfSides(context, implicit, y);
  // A list of branches must be the whole curve, which it is not if they repeat or W has another.
  const isWhole = roots.every((root) =>
    !mentions(root, turns) && !some(root, (part) => isCall(part, "LambertW"))
  );
  const shorter = roots.map((root) => absorbed(root, constant));
  const branches = isWhole ? shorter : [];
  if (branches.length > 0) context.step`Solve for ${y}, renaming the constant: ${branches}`;
  const isMember = (own: Expr): boolean | undefined =>
    attempt(() =>
      vanishes(differentiate(substitute(level, y, own), x)) &&
      !!valueInGeneral(substitute(level, y, own))
    );
  return { branches, implicit, lost: found.special.filter((own) => !isMember(own)) };
}

/** The solutions through one point. */
export function throughPoint(
  context: Context,
  found: Level,
  { x, y, near }: Slope,
  start: Expr,
): Found {
  const passes = (e: Expr): boolean => !!attempt(() => vanishes(sub(filledIn(e, near), start)));
  const resting = found.special.filter(passes);
  const level = tidyLevel(found.level, y, x);
  const value = attempt(() => neatCoefficient(filledIn(level, near)));
  if (resting.length > 0) context.step`${y} = ${resting} is a solution, and meets the condition`;
  if (
    !value ||
    (resting.length > 0 && attempt(() => vanishes(sub(substitute(level, y, resting[0]), value))))
  ) {
    return { branches: resting, lost: [] };
  }
  const implicit = sidesOf(level, value, y);
  context.step`The condition gives the constant: ${relation("=", ...implicit)}`;
  const { roots, turns } = rootsOfSides(context, implicit, y);
  const ofTurn = (root: Expr): Expr[] => {
    if (!mentions(root, turns)) return [root];
    const [slope, offset] = attempt(() => asLinear(filledIn(root, near), turns)) ?? [];
    const turn = slope && offset ? Math.round(toDouble(div(sub(start, offset), slope))) : NaN;
    return [expandOutside(substitute(root, turns, num(Number.isFinite(turn) ? turn : 0)))];
  };
  const own = roots.flatMap(ofTurn).flatMap((root) => withRealRoots(root, x)).filter(passes);
  if (own.length > 0) {
    context.step`Solve for ${y}${
      roots.length > 1 ? ", taking the branch that meets the condition" : ""
    }: ${own}`;
  }
  return { branches: distinct([...own, ...resting]), implicit, lost: [] };
}
