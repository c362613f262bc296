/** Whether and where a series converges, checked; and the interval of a power series. */
import { ReckonerError } from "../../../errors.ts";
import * as C from "../../../numerics/complex.ts";
import { allOf } from "../../all_of.ts";
import { add, call, div, neg, pow, sub } from "../../canonical/arithmetic.ts";
import { isReal, signOf, toDouble } from "../../canonical/signs.ts";
import { canonical, partition, substitute } from "../../canonical/substitute.ts";
import { checkDecay } from "../../check/decay.ts";
import type { Context } from "../../context.ts";
import { evaluate, isTrueAt, type Point } from "../../expression/evaluate.ts";
import {
  asPower,
  factorsOf,
  infinitySign,
  integerOf,
  isScalar,
  isZero,
  same,
} from "../../expression/inspect.ts";
import {
  type Expr,
  INFINITY,
  list,
  logic,
  MINUS_ONE,
  type Nested,
  nested,
  ONE,
  relation,
  type Sym,
  sym,
  TWO,
  ZERO,
} from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import {
  contains,
  distinct,
  isConstant,
  mentions,
  parametersBeside,
  partsOfKind,
  symbolsOf,
} from "../../expression/walk.ts";
import { asLinear } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import { withPowersJoined } from "../../simplify/logarithms.ts";
import { simplify } from "../../simplify/simplify.ts";
import { convergenceOf, NEVER } from "../../sums/convergence.ts";
import { termRatio } from "../../sums/terms.ts";
import { type Answer, approximation } from "../answer.ts";
import { requireNonzero } from "../conditions.ts";
import { notSettled, right, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { equated, phraseOf, related } from "../phrases.ts";
import { requireScalar, requireSymbol, variableOf } from "../variables.ts";
import {
  accumulationOf,
  canonicalTerm,
  requireTerms,
  sequencesIn,
  withTermResolved,
} from "./ranges.ts";

export interface Region {
  /** The series converges where all hold. It has `NEVER` if it diverges. */
  conditions: Expr[];
  isAbsolute: boolean;
  /** Set if it may also converge on the border of the region. */
  isBorderOpen?: boolean;
  /** Set for a power series in one symbol. */
  disc?: { x: Sym; centre: Expr; radius: Expr };
}

export function undecided(): ReckonerError {
  return new ReckonerError("None of the tests here decides whether the series converges");
}

/** The one symbol of a power series, and its centre, from the powers in the term. */
function centreOf(f: Expr, k: Sym, rate: Expr): [x: Sym, centre: Expr] | undefined {
  const bases = infinitySign(rate) || isZero(rate)
    ? factorsOf(f).flatMap((e) =>
      e.kind === "pow" && contains(e.args[1], k) && !contains(e.args[0], k) ? [e.args[0]] : []
    )
    : factorsOf(rate).map(asPower).map(([base, exponent]) =>
      signOf(exponent) === 1 || isConstant(base) ? base : call("exp", base)
    );
  const [base, other] = distinct(bases.filter((e) => !isConstant(e)).map((e) => asPower(e)[0]));
  const [x, second] = base && !other ? symbolsOf(base) : [];
  const [slope, offset] = (x && !second && asLinear(base, x)) || [];
  return slope && offset && parametersBeside(k, ...partition(factorsOf(f), k)[1]).length === 1
    ? [x, div(neg(offset), slope)]
    : undefined;
}

function discOf(f: Expr, k: Sym, rate: Expr): Region["disc"] {
  const [x, centre] = centreOf(f, k, rate) ?? [];
  if (!x || !centre) return undefined;
  if (infinitySign(rate) || isZero(rate)) {
    return { x, centre, radius: isZero(rate) ? INFINITY : ZERO };
  }
  const [power] = factorsOf(rate).filter((e) => contains(e, x));
  const atUnit = call("Abs", substitute(rate, x, add(centre, ONE)));
  const isWhole = integerOf(asPower(power)[1]) !== undefined;
  return isWhole
    ? { x, centre, radius: simplify(pow(atUnit, div(MINUS_ONE, asPower(power)[1]))) }
    : undefined;
}

/** The interval of a power series, with each end tested on its own. */
function intervalOf(context: Context, f: Expr, k: Sym, disc: NonNullable<Region["disc"]>): Region {
  const { x, centre, radius } = disc;
  let isBorderOpen = false;
  const conditions = [sub(centre, radius), add(centre, radius)].map((end, i) => {
    const atEnd = withPowersJoined(substitute(f, x, end));
    context.step`At the end ${x} = ${end} the term is ${atEnd}`;
    const own = context.tentatively(() => regionOf(context, atEnd, k));
    const operator = own?.conditions.length === 0 ? "≤" : "<";
    isBorderOpen ||= !own;
    if (!own) context.note`Whether it converges at ${x} = ${end} is not decided`;
    else context.step`So it ${operator === "≤" ? "converges" : "diverges"} at ${x} = ${end}`;
    return i === 0 ? relation(operator, end, x) : relation(operator, x, end);
  });
  return { conditions, isAbsolute: true, isBorderOpen, disc };
}

/** Refuses unless a test decides and the check agrees. */
export function regionOf(context: Context, f: Expr, k: Sym): Region {
  if (isZero(f)) return { conditions: [], isAbsolute: true };
  const parts = convergenceOf(context, f, k);
  if (!parts) throw undecided();
  for (const { amplitude, needed, conditions } of parts) {
    const own = conditions.filter((e) => e.kind !== "relation" || e.operator !== "≠");
    if (checkDecay(amplitude, k, needed, own).outcome !== "holds") throw undecided();
  }
  const conditions = distinct(parts.flatMap((part) => part.conditions));
  const isAbsolute = parts.every((part) => part.isAbsolute);
  const [{ rate }] = parts;
  const disc = rate && parts.length === 1 ? discOf(f, k, rate) : undefined;
  if (conditions.includes(NEVER)) return { conditions: [NEVER], isAbsolute, disc };
  if (disc && conditions.length > 0) return intervalOf(context, f, k, disc);
  const isBorderOpen = conditions.length > 0 && parts.some((part) => part.rate) &&
    contains(termRatio(f, k) ?? k, k);
  if (isBorderOpen) context.note`It may also converge on the border of that region`;
  return { conditions, isAbsolute, isBorderOpen, disc };
}

/** What must not be zero for a series with symbols in it to diverge. */
export function requireLiveTerms(context: Context, f: Expr, k: Sym): void {
  const bases = factorsOf(f).map((factor) => asPower(factor)[0]).filter((base) =>
    !contains(base, k) && !isConstant(base)
  );
  if (parametersBeside(k, f).some((x) => !bases.some((base) => mentions(base, x)))) {
    context.note`For special values of the symbols the terms may vanish, and the series converge`;
  }
  requireNonzero(context, bases);
}

export function conditionOf({ conditions }: Region): Expr {
  return conditions.length === 1 ? conditions[0] : logic("and", conditions);
}

/** `converges(Sum(f, (k, 1, oo)))`, `converges(f, (k, 1, oo))`, `converges(f, k)` or `converges(f)`. */
function seriesOf(context: Context, { name, args }: Nested<"typed">): [f: Expr, k: Sym] {
  const [first, second] = args;
  const isSum = first.kind === "operation" && first.name === "Sum";
  if (isSum || args.length > 3 || second?.kind === "list") {
    const problem = withTermResolved(
      context,
      accumulationOf(context, isSum ? first : nested("Sum", args)),
    );
    if (infinitySign(problem.to) !== 1 || integerOf(problem.from) === undefined) {
      throw new ReckonerError(`${name} takes a series from a whole number to oo`);
    }
    requireTerms(context, problem);
    return [canonicalTerm(problem), problem.k];
  }
  const term = requireScalar(context.resolve(first));
  const usual = ["k", "n"].map((letter) => sym(letter)).filter((x) =>
    mentions(term, x) || sequencesIn(term, x).size > 0
  );
  const named = args.slice(1).map((arg) => requireSymbol(arg, name));
  const index = named.find((x) => usual.some((own) => same(own, x))) ??
    (usual.length === 1 ? usual[0] : named[0]) ?? variableOf(context, undefined, term);
  const k = sym(index.name);
  const [sequence] = sequencesIn(term, k).keys();
  if (sequence) {
    throw new ReckonerError(
      `Whether the series converges depends on ${sequence}: put its formula in`,
    );
  }
  if (symbolsOf(term).length > 1) context.note`Took ${k} as the index`;
  return [canonicalTerm({ isProduct: false, term, k, from: ONE, to: INFINITY }), k];
}

const EVIDENCE = "terms worked out far along the series fall as the test says";

function convergenceAnswer(context: Context, call: Nested<"typed">): Answer {
  const [f, k] = seriesOf(context, call);
  const region = regionOf(context, f, k);
  const { conditions, disc } = region;
  const isPoint = disc && isZero(disc.radius);
  if (conditions.length === 0) {
    context.note`It converges ${
      region.isAbsolute
        ? "absolutely"
        : "conditionally: the sum of the sizes of its terms need not converge"
    }`;
  }
  if (conditions.includes(NEVER) && !isPoint) requireLiveTerms(context, f, k);
  if (disc) {
    context.note`The radius of convergence is ${disc.radius}, about ${disc.x} = ${disc.centre}`;
  }
  const value = isPoint ? relation("=", disc.x, disc.centre) : conditionOf(region);
  return {
    value,
    verified: "numeric",
    evidence: EVIDENCE,
    statement: () => related(phraseOf(call), "⟹", phraseOf(value)),
  };
}

/** Whether a claim is the word "converges", which the reader takes for a symbol. */
export function saysConverges({ items }: Claim): boolean {
  return items.length === 1 && /^converge(s|nt)$/i.test(items[0].key);
}

/** Two conditions on one symbol agree if they do at each number in them, and between and beyond. */
function judgeConvergence(context: Context, call: Nested<"typed">, claim: Claim): Judgement {
  if (context.quietly(() => regionOf(context, ...seriesOf(context, call))).isBorderOpen) {
    throw notSettled("whether it converges on the border of its region is not decided");
  }
  const own = convergenceAnswer(context, call).value;
  const word = saysConverges(claim) || claim.word === "all numbers"
    ? "and"
    : claim.word === "diverges"
    ? "or"
    : undefined;
  const said = word ? logic(word, []) : logic("and", claim.items);
  const [x, other] = symbolsOf(own, said);
  const sides = partsOfKind(list([own, said]), "relation").map(({ args }) =>
    canonical(verbatim.sub(args[0], args[1]))
  );
  if (
    other ||
    (!word &&
      (claim.word || claim.items.some(isScalar) || claim.items.some(({ kind }) => kind === "list")))
  ) {
    throw notSettled(
      'answer with "converges", "diverges", or a condition on one symbol such as -1 <= x < 1',
    );
  }
  const roots = allOf(
    sides.filter((side) => x && contains(side, x) && !contains(side, INFINITY)),
    (side) => context.quietly(() => context.solve(side, x)).candidates,
  );
  if (!roots?.every(isConstant)) throw notSettled();
  const marks = roots.filter(isReal).sort((a, b) => toDouble(a) - toDouble(b));
  const places = [
    ZERO,
    ...marks.flatMap((
      mark,
      i,
    ) => [mark, div(add(mark, marks[i + 1] ?? add(mark, TWO)), TWO), ...i ? [] : [sub(mark, ONE)]]),
  ];
  for (const place of places) {
    const point: Point = new Map(x ? [[x.name, evaluate(place, new Map())]] : []);
    const [truth, claimed] = [own, said].map((e) => C.withSnapping(() => isTrueAt(e, point)));
    if (truth !== claimed) {
      return wrong(
        `It ${truth ? "converges" : "diverges"}${x ? ` at ${x.name} = ${toText(place)}` : ""}`,
        point,
      );
    }
  }
  return right(
    x ? "That is where it converges" : `It ${same(own, NEVER) ? "diverges" : "converges"}`,
  );
}

function radiusAnswer(context: Context, call: Nested<"typed">): Answer {
  const { disc } = regionOf(context, ...seriesOf(context, call));
  if (!disc) {
    throw new ReckonerError(
      "radius_of_convergence takes a power series in one symbol, as in radius_of_convergence(x^n/n, n)",
    );
  }
  const { radius } = disc;
  return {
    value: radius,
    obstacle: infinitySign(radius) ? "the radius is oo, which is not a number" : undefined,
    verified: "numeric",
    evidence: EVIDENCE,
    ...approximation(radius),
    statement: () => equated(call, radius),
  };
}

export const CONVERGENCE_OPERATIONS = {
  converges: { run: convergenceAnswer, judge: judgeConvergence },
  interval_of_convergence: { run: convergenceAnswer, judge: judgeConvergence },
  radius_of_convergence: { run: radiusAnswer },
};
