/** The Laplace transform, by the table and the rules of a first course. */
import { ReckonerError } from "../../errors.ts";
import { add, call, div, exp, mul, neg, pow, sqrt, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { isNonnegative, signOf } from "../canonical/signs.ts";
import { substitute, truthOf, unmark } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { differentiate } from "../differentiate/derivative.ts";
import {
  infinitySign,
  integerOf,
  isCall,
  isExp,
  isOne,
  isZero,
  same,
} from "../expression/inspect.ts";
import { hasImpulses } from "../expression/pieces.ts";
import {
  constant,
  type Expr,
  HALF,
  MINUS_ONE,
  num,
  ONE,
  PI,
  ratio,
  relation,
  type Sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { distinct, mentions } from "../expression/walk.ts";
import { type Step, type Switched, switchedForm } from "../pieces/stretches.ts";
import { asLinear } from "../polynomial/forms.ts";
import { tidy, withCommonFactor } from "../simplify/rational_forms.ts";
import { bodyOf, type ExponentialTerm, exponentialTerms } from "./exponential_terms.ts";
import {
  growthOf,
  impulsePair,
  type Pair,
  pairOf,
  requireLater,
  sizeOf,
  type TransformMethod,
} from "./pairs.ts";
import { byPeriod } from "./periodic.ts";
import { byProposedImage } from "./proposed.ts";

export const MOST_POWER = 100;

/** The transform of t^power·wave(frequency·t). */
function ofPowerAndWave(
  context: Context,
  { power, frequency, wave }: ExponentialTerm,
  s: Sym,
): Expr | undefined {
  const [next, n] = [add(power, ONE), integerOf(power)];
  const floor = num(wave === "sin" ? -2 : -1);
  const exists = truthOf(relation(">", unmark(power), floor));
  if (exists === false || (n ?? 0) > MOST_POWER) return undefined;
  if (!exists) context.require(relation(">", unmark(power), floor));
  if (n === -1) return call("atan", div(frequency, s));
  const scale = call("gamma", next);
  if (isZero(frequency)) return div(scale, pow(s, next));
  const size = add(pow(s, 2), pow(frequency, 2));
  if (n === undefined) {
    return div(
      mul(scale, call(wave, mul(next, call("atan", div(frequency, s))))),
      pow(size, mul(HALF, next)),
    );
  }
  let [re, im]: Expr[] = [ONE, ZERO];
  for (let k = 0; k <= n; k++) {
    [re, im] = [sub(mul(re, s), mul(im, frequency)), add(mul(im, s), mul(re, frequency))].map(
      expand,
    );
  }
  return div(mul(scale, withCommonFactor(wave === "cos" ? re : im)), pow(size, next));
}

/** The transforms of some other functions, each with how fast it swings. */
function fromTransformTable(f: Expr, t: Sym, s: Sym): [image: Expr, frequency: Expr] | undefined {
  const u = f.args.at(-1) ?? ZERO;
  const over = (shape: Expr): Expr | undefined =>
    mentions(div(u, shape), t) ? undefined : div(u, shape);
  const [k, root, square] = [over(t), over(sqrt(t)), over(neg(pow(t, 2)))];
  if (isCall(f, "log") && k) {
    return [div(sub(call("log", k), add(call("log", s), constant("EulerGamma"))), s), ZERO];
  }
  const [slope, offset] = (same(u, MINUS_ONE) && asLinear(f.args[0], t)) || [];
  if (slope && offset && signOf(div(offset, slope)) === 1) {
    const scaled = div(mul(offset, s), slope);
    return [neg(div(mul(exp(scaled), call("Ei", neg(scaled))), slope)), div(slope, offset)];
  }
  if (isCall(f, "Si") && k) return [div(call("atan", div(k, s)), s), k];
  if (isCall(f, "erf", "erfc") && root) {
    const own = div(root, mul(s, sqrt(add(s, pow(root, 2)))));
    return [isCall(f, "erf") ? own : sub(pow(s, -1), own), ZERO];
  }
  if (isCall(f, "sin") && root) {
    return [
      mul(HALF, root, sqrt(PI), pow(s, ratio(-3, 2)), exp(neg(div(pow(root, 2), mul(num(4), s))))),
      pow(root, 2),
    ];
  }
  if (isExp(f) && square && signOf(square) === 1) {
    const half = div(s, mul(TWO, sqrt(square)));
    return [mul(HALF, sqrt(div(PI, square)), exp(pow(half, 2)), call("erfc", half)), sqrt(square)];
  }
  if (isCall(f, "besselj") && k && isNonnegative(f.args[0]) && !mentions(f.args[0], t)) {
    const size = sqrt(add(pow(s, 2), pow(k, 2)));
    return [div(pow(div(sub(size, s), k), f.args[0]), size), k];
  }
}

function pairOfTerm(context: Context, term: ExponentialTerm, t: Sym, s: Sym): Pair | undefined {
  const { coefficient, power, rate, other } = term;
  let [image, frequency] = [
    isOne(other) ? ofPowerAndWave(context, term, s) : undefined,
    term.frequency,
  ];
  const times = integerOf(power) ?? -1;
  if (!isOne(other) && isZero(frequency) && times >= 0 && times <= MOST_DERIVATIVES) {
    [image, frequency = ZERO] = fromTransformTable(other, t, s) ?? [];
    for (let k = 0; image && k < times; k++) image = tidy(neg(differentiate(image, s)));
  }
  if (!image) return undefined;
  const [time, shifted] = [bodyOf(term, t), substitute(image, s, sub(s, rate))];
  if (isZero(rate) || isOne(bodyOf({ ...term, rate: ZERO }, t))) {
    context.step`${time} has the transform ${shifted}`;
  } else {
    context.step`${bodyOf({ ...term, rate: ZERO }, t)} has the transform ${image}, and the factor ${
      exp(mul(rate, t))
    } shifts it: ${shifted}`;
  }
  const growth = growthOf(rate);
  return pairOf(time, shifted, {
    weight: coefficient,
    ...growth,
    frequency: add(growth.frequency, sizeOf(frequency)),
  });
}

const MOST_DERIVATIVES = 6;

/** Terms over t that have no transform alone, but whose poles at zero cancel, as in (1 − cos t)/t. */
function pairOfQuotients(
  context: Context,
  terms: ExponentialTerm[],
  t: Sym,
  s: Sym,
): Pair | undefined {
  if (!vanishes(sum(terms.map(({ coefficient }) => coefficient)))) return undefined;
  const time = sum(terms.map((term) => mul(term.coefficient, bodyOf(term, t))));
  const image = sum(
    terms.map(({ coefficient, rate, frequency }) =>
      isZero(frequency)
        ? neg(mul(coefficient, call("log", sub(s, rate))))
        : neg(mul(HALF, coefficient, call("log", add(pow(sub(s, rate), 2), pow(frequency, 2)))))
    ),
  );
  context
    .step`Dividing by ${t} integrates the transform from ${s} to infinity: ${time} has the transform ${image}`;
  const rates = distinct(terms.map(({ rate }) => rate));
  const frequency = sum(terms.map((term) => sizeOf(term.frequency)));
  return pairOf(time, image, {
    abscissa: rates.length > 1 ? call("Max", ...rates) : rates[0],
    frequency,
  });
}

function pairsOfFormula(context: Context, f: Expr, t: Sym, s: Sym): Pair[] | undefined {
  const terms = exponentialTerms(f, t);
  const opened = sum(terms.map((term) => mul(term.coefficient, bodyOf(term, t))));
  if (!same(opened, f)) context.step`Write ${f} as ${opened}`;
  const quotients = terms.filter(({ power, wave, other }) =>
    same(power, MINUS_ONE) && wave === "cos" && isOne(other)
  );
  const pairs = [
    ...terms.filter((term) => !quotients.includes(term)).map((term) =>
      pairOfTerm(context, term, t, s)
    ),
    ...quotients.length > 0 ? [pairOfQuotients(context, quotients, t, s)] : [],
  ];
  return pairs.every((pair) => !!pair) ? pairs : undefined;
}

/** `f` taken apart at its steps, with what happens before t = 0 left out. */
export function switchedFromZero(context: Context, f: Expr, t: Sym): Switched {
  const [{ always, steps, impulses }, conditions] = context.withConditions(() =>
    switchedForm(context, f, t)
  );
  for (const condition of conditions) {
    if (!mentions(condition, t)) context.require(condition);
    else if (
      condition.kind !== "relation" || condition.operator !== "≥" ||
      !isNonnegative(verbatim.neg(condition.args[1]))
    ) {
      throw new ReckonerError(`The cases must cover every ${t.name} > 0; end them with (0, True)`);
    }
  }
  for (const { at } of [...steps, ...impulses]) {
    if (signOf(at) === -1) requireLater(context, neg(at));
  }
  const isPast = ({ at }: Step): boolean => (signOf(at) ?? 1) <= 0;
  return {
    always: add(always, ...steps.filter(isPast).map(({ change }) => change)),
    steps: steps.filter((step) => !isPast(step)),
    impulses: impulses.filter(({ at }) => signOf(at) !== -1),
  };
}

function byTable(context: Context, f: Expr, t: Sym, s: Sym): Pair[] | undefined {
  const { always, steps, impulses } = switchedFromZero(context, f, t);
  const groups = [{ at: ZERO, change: always }, ...steps].map(({ at, change }) => {
    const moved = substitute(change, t, add(t, at));
    if (!isZero(at)) {
      context
        .step`At ${t} = ${at} the function changes by ${change}: transform ${moved}, and multiply by ${
        exp(neg(mul(at, s)))
      }`;
    }
    requireLater(context, at);
    return pairsOfFormula(context, moved, t, s)?.map((pair) => ({ ...pair, delay: at }));
  });
  const kicks = impulses.map(({ at, order, weight }) => {
    requireLater(context, at);
    if (isZero(at)) context.note`The impulse at ${t} = 0 is counted whole`;
    context.step`The impulse at ${t} = ${at} gives ${
      mul(weight, pow(s, order), exp(neg(mul(at, s))))
    }`;
    return { ...impulsePair(weight, order, t, s), delay: at };
  });
  return groups.every((group) => !!group) ? [...groups.flat(), ...kicks] : undefined;
}

/** In the order tried. */
export const LAPLACE_METHODS: Record<string, TransformMethod> = {
  "table of transforms": byTable,
  "periodic function": byPeriod,
  nerdamer: byProposedImage,
};

/** What s must exceed. Only the formula that holds after the last step counts. */
export function abscissasOf(pairs: readonly Pair[], t: Sym): Expr[] {
  const smooth = pairs.filter(({ time }) => !hasImpulses(time));
  const tail = sum(
    smooth.map(({ weight, time, delay }) => mul(weight, substitute(time, t, sub(t, delay)))),
  );
  const terms = smooth.some(({ delay }) => !isZero(delay)) ? exponentialTerms(tail, t) : undefined;
  const edges = distinct(
    terms?.every(({ other }) => isOne(other))
      ? terms.filter(({ coefficient }) => !vanishes(coefficient)).map(({ rate }) =>
        growthOf(rate).abscissa
      )
      : smooth.map(({ abscissa }) => abscissa),
  ).map(unmark).filter((edge) => !infinitySign(edge));
  return edges.filter((edge) =>
    !edges.some((other) => !same(other, edge) && isNonnegative(sub(other, edge)))
  );
}
