/** What must be said beside a solution: where it holds, and whether it is the only one. */
import { attempt } from "../../../numerics/budget.ts";
import { div } from "../../canonical/arithmetic.ts";
import { isNonnegative, signOf, toDouble } from "../../canonical/signs.ts";
import { canonical, substitute, unmark } from "../../canonical/substitute.ts";
import { vanishes } from "../../canonical/vanishing.ts";
import type { Validity } from "../../check/differential.ts";
import type { Landmark } from "../../check/landmarks.ts";
import { type DifferentialProblem, valuesIn } from "../../check/trial.ts";
import type { Verdict } from "../../check/verdict.ts";
import type { Context } from "../../context.ts";
import { differentiate } from "../../differentiate/derivative.ts";
import { hasNumericRoot, infinitySign, isCall, isRadical } from "../../expression/inspect.ts";
import { impulsesIn } from "../../expression/pieces.ts";
import {
  type Expr,
  I,
  list,
  num,
  relation,
  type Sym,
  type Tree,
  ZERO,
} from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import {
  collect,
  contains,
  mentions,
  parametersBeside,
  rewriteVerbatim,
  some,
  symbolsOf,
} from "../../expression/walk.ts";
import { FORM_ALLOWANCE } from "../../limits.ts";
import { filledIn, shortened, startOf } from "../../odes/equation.ts";
import { highestDerivatives } from "../../odes/nonlinear.ts";
import type { OdeSystem } from "../../odes/systems.ts";
import { asLinear } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import { tidy } from "../../simplify/rational_forms.ts";
import { divisorsBeyond, requireNonzero } from "../conditions.ts";

/** An end of an interval, exactly if it can be recognised. */
export function endOf(context: Context, { guard, position, value }: Landmark, x: Sym): Tree {
  if (!hasNumericRoot(value)) return canonical(value);
  const exact = context.quietly(() =>
    attempt(() => {
      const { candidates = [], turns } = context.solve(canonical(guard), x);
      return candidates.flatMap((root) => [0, -1, 1].map((k) => substitute(root, turns, num(k))))
        .find((root) =>
          root.size < 30 && Math.abs(toDouble(root) - position) <= 1e-12 * Math.abs(position)
        );
    }, 2 * FORM_ALLOWANCE)
  );
  return exact && !hasNumericRoot(exact) ? shortened(exact) : value;
}

export function noteValidity(
  context: Context,
  { x, unknowns, conditions }: DifferentialProblem,
  solutions: Expr[],
  validity: Validity | undefined,
  isAlone: boolean,
): void {
  if (!validity?.some(Boolean)) return;
  const own = unknowns.flatMap(({ symbols }) => symbols).map(({ name }) => name);
  const subject = isAlone ? "The solution" : toText(solutions[0]);
  const guards = validity.flatMap((end) => end ? [end.guard] : []);
  if (parametersBeside(x, ...guards).some(({ name }) => !own.includes(name))) {
    const start = canonical(valuesIn({ unknowns }, ...conditions)[0].args[0]);
    for (const guard of isAlone ? guards.map(canonical).filter((e) => asLinear(e, x)) : []) {
      const share = attempt(() => tidy(div(guard, substitute(guard, x, start))));
      if (share) context.require(relation(">", share, ZERO));
    }
    return context
      .note`${subject} holds from the conditions up to where it, or the equation, is first infinite or not real`;
  }
  const ends = validity.map((end) => end && endOf(context, end, x));
  const [from, to] = ends.map((end) => end && toText(end));
  const range = from && to
    ? `${from} < ${x.name} < ${to}`
    : from
    ? `${x.name} > ${from}`
    : `${x.name} < ${to}`;
  context.note`${subject} has the interval of validity ${range}`;
  ends.forEach((end, i) => {
    if (end && isAlone) context.require(relation(i === 0 ? ">" : "<", x, end));
  });
}

export function noteForm(
  context: Context,
  problem: DifferentialProblem,
  marked: readonly Expr[],
): void {
  const { x, equations, conditions } = problem;
  const given = list([...equations, ...conditions]);
  const own = (part: Tree): boolean =>
    mentions(part, x) || problem.unknowns.some(({ symbols }) => mentions(part, symbols[0]));
  for (const e of marked) {
    const constants = symbolsOf(e).filter((symbol) =>
      symbol.name !== x.name && !mentions(given, symbol)
    );
    const outside = rewriteVerbatim(unmark(e), (part) => part.kind === "binder" ? x : undefined);
    const divisors = divisorsBeyond(outside, given).filter((d) =>
      !own(d) && !constants.some((c) => mentions(d, c))
    );
    requireNonzero(context, divisors);
    const roots = collect(
      outside,
      (part) => isRadical(part) && !own(part) && !signOf(part.args[0]) && !contains(part, I),
    );
    for (const { args: [radicand] } of roots) {
      if (!constants.some((c) => mentions(radicand, c))) {
        context.note`This form is real where ${radicand} > 0`;
      }
    }
  }
  if (
    marked.some((e) => some(e, (part) => part.kind === "binder" && part.operator === "Integral"))
  ) {
    context
      .note`No closed form was found for the integral, so it is left as it is; the formula holds as far as the integral exists`;
  }
  const places = valuesIn(problem, ...conditions).map(({ args }) => canonical(args[0]));
  const isStruck = impulsesIn(list(equations)).some(({ args: [u] }) =>
    places.some((place) => !infinitySign(place) && vanishes(substitute(canonical(u), x, place)))
  );
  if (isStruck) context.note`The conditions are taken to hold just before the impulse`;
}

/** Says what to do where the argument of a logarithm is negative, once that has been checked too. */
export function noteLogarithms(
  context: Context,
  { x, unknowns, equations, conditions }: DifferentialProblem,
  trees: Tree[],
  check: (trees: Tree[]) => Verdict,
): void {
  const isOpen = (part: Tree): boolean =>
    isCall(part, "log") && [x, unknowns[0].symbols[0]].some((own) => mentions(part, own)) &&
    !isNonnegative(part.args[0]);
  if (conditions.length > 0 || list(equations).key.includes("~log") || !some(list(trees), isOpen)) {
    return;
  }
  const sized = trees.map((e) =>
    rewriteVerbatim(
      e,
      (part) => isOpen(part) ? verbatim.call("log", verbatim.call("Abs", part.args[0])) : undefined,
    )
  );
  const verdict = attempt(() => check(sized), 10 * FORM_ALLOWANCE);
  if (verdict?.outcome === "holds" && verdict.conditions.length === 0) {
    context.note`Where the argument of a logarithm is negative, take its absolute value`;
  } else context.note`Holds where the argument of each logarithm is positive`;
}

/** Where the slope is not smooth in y at the start, a solution may also rest there before it leaves. */
export function noteUniqueness(
  context: Context,
  { x, unknowns: [ys, others], equations: [f], conditions }: OdeSystem,
): void {
  const ode = { x, ys, f, conditions };
  const start = !others && ys.length === 2 ? startOf(ode) : undefined;
  const [at, height] = [start?.at, start?.values[0]];
  const [y] = ode.ys;
  if (!at || !height) return;
  const slopes = attempt(() => highestDerivatives(context, ode)) ?? [];
  const near = new Map([[ode.x.name, at], [y.name, height]]);
  if (slopes.every((slope) => attempt(() => filledIn(differentiate(slope, y), near)))) return;
  context
    .note`The slope is not smooth at the starting point, so other solutions may pass through it too`;
}
