/** Congruences as a kind of problem for `solve`. */
import { ReckonerError } from "../../../errors.ts";
import { gcd, lcm } from "../../../numbers/integers.ts";
import { modulo } from "../../../numbers/primes.ts";
import { call, div, mul, neg, sub, sum } from "../../canonical/arithmetic.ts";
import { expand } from "../../canonical/expand.ts";
import { canonical } from "../../canonical/substitute.ts";
import { type Congruence, solvesAll } from "../../check/congruences.ts";
import type { Context } from "../../context.ts";
import { literalOf, rationalOf, same } from "../../expression/inspect.ts";
import {
  list,
  logic,
  matrix,
  nested,
  num,
  record,
  relation,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import {
  collect,
  freshSymbol,
  isConstant,
  mapVerbatim,
  mentions,
  rewriteVerbatim,
  some,
  substituteVerbatim,
  symbolsOf,
} from "../../expression/walk.ts";
import { allowResidues, type Classes } from "../../integers/congruences.ts";
import { ascendingWholes } from "../../integers/factoring.ts";
import { asLinear } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import { type Answer, failedCheck } from "../answer.ts";
import { standingOfCondition } from "../conditions.ts";
import { notSettled, right, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { joinedBy, phraseOf, related, words } from "../phrases.ts";
import type { ProblemKind, SolveProblem } from "../problem.ts";
import { judgeMembers, wholeArgument } from "./arguments.ts";
import {
  checkedClasses,
  classesClaimed,
  constantResidue,
  judgeClasses,
  searchedSolutions,
  tuplesClaimed,
} from "./classes.ts";
import { checkedLogarithm } from "./modular.ts";
import { asCongruence, conjuncts } from "./recognition.ts";

interface CongruenceProblem {
  congruences: Congruence[];
  unknowns: Sym[];
  /** Inequalities, which pick whole numbers from the classes. */
  bounds: Typed[];
}

/** Parts such as 10! or 1/3 as their remainders, so that only arithmetic is left to check. */
function withPlainConstants(context: Context, e: Typed, modulus: bigint): Typed {
  if (isConstant(e) && e.kind !== "add" && e.kind !== "mul") {
    const residue = constantResidue(e, modulus);
    if (literalOf(e)?.isInteger === false) {
      context.note`Read division by ${
        num(literalOf(e)?.denominator ?? 1n)
      } as multiplying by its inverse`;
    }
    return e.kind === "call" ? num(residue) : e;
  }
  if (e.kind === "pow" && (literalOf(e.args[1])?.sign ?? 1) > 0) {
    return verbatim.pow(withPlainConstants(context, e.args[0], modulus), e.args[1]);
  }
  if (e.kind === "symbol" || e.kind === "add" || e.kind === "mul") {
    return mapVerbatim(e, (arg) => withPlainConstants(context, arg, modulus));
  }
  throw new ReckonerError(
    `A congruence takes sums, products and whole powers of its unknowns, not ${
      toText(e).slice(0, 60)
    }`,
  );
}

function congruenceProblemOf(context: Context, problem: SolveProblem): CongruenceProblem {
  const [flat, names] = [conjuncts(problem), problem.unknowns];
  const congruences = flat.flatMap((e) => {
    const congruence = asCongruence(e);
    if (congruence && congruence !== e) {
      context.note`Read as the congruence ${congruence}, in whole numbers`;
    }
    return congruence ?? [];
  }).map(({ args: [left, right, divisor] }) => {
    const modulus = wholeArgument(context, divisor, "The modulus of a congruence", 1n);
    return { gap: withPlainConstants(context, verbatim.sub(left, right), modulus), modulus };
  });
  const symbols = symbolsOf(...flat);
  const other = symbols.find(({ name }) => names.length > 0 && !names.includes(name));
  if (other) {
    throw new ReckonerError(
      `A congruence is solved with numbers for all but its unknowns, and ${other.name} has no value`,
    );
  }
  if (symbols.length === 0) {
    throw new ReckonerError("The congruence has no unknown; for a remainder, evaluate a mod m");
  }
  const bounds = flat.filter((e) => !asCongruence(e));
  if (bounds.some((e) => e.kind !== "relation" || e.operator === "=" || symbols.length > 1)) {
    throw new ReckonerError(
      "Congruences go only with each other, each with its modulus, and with bounds on one unknown",
    );
  }
  const unknowns = names.length > 0
    ? names.map((name) => symbols.find((x) => x.name === name) ?? sym(name))
    : symbols;
  return { congruences, unknowns, bounds };
}

/** c·a^x ≡ b, where the unknown is the exponent. */
function exponentClasses(
  context: Context,
  [{ gap, modulus }, other]: readonly Congruence[],
  x: Sym,
): Classes {
  const [power, second] = collect(gap, (part) => part.kind === "pow" && mentions(part.args[1], x));
  const u = freshSymbol(["u"], [gap]);
  const rest = canonical(rewriteVerbatim(gap, (part) => same(part, power) ? u : undefined));
  const [slope, offset] = asLinear(rest, u) ?? [];
  if (
    other || second || !same(power.args[1], x) || mentions(power.args[0], x) || !slope || !offset ||
    mentions(rest, x)
  ) {
    throw new ReckonerError(
      "With the unknown in an exponent, one congruence such as 3^x = 13 (mod 17) is solved",
    );
  }
  const [a, b] = [power.args[0], div(neg(offset), slope)].map((e) => constantResidue(e, modulus));
  const classes = checkedLogarithm(context, a, b, modulus);
  const isPutBack = gcd(constantResidue(slope, modulus), modulus) === 1n &&
    classes.residues.every((r) => solvesAll([{ gap, modulus }], new Map([[x.name, r]])));
  if (!isPutBack) throw failedCheck("exponent");
  return classes;
}

function classesOf(context: Context, { congruences, unknowns: [x] }: CongruenceProblem): Classes {
  const isExponent = congruences.some(({ gap }) =>
    some(gap, (part) => part.kind === "pow" && mentions(part.args[1], x))
  );
  return (isExponent ? exponentClasses : checkedClasses)(context, congruences, x);
}

/** The members of the classes that meet the bounds, which must hem them in on both sides. */
function membersWithin({ residues, modulus }: Classes, bounds: readonly Typed[], x: Sym): bigint[] {
  const ends = bounds.map(({ args: [left, right] }) => {
    const [slope, offset] = asLinear(canonical(verbatim.sub(left, right)), x) ?? [];
    const end = slope && offset && rationalOf(call("floor", div(neg(offset), slope)));
    if (!end) {
      throw new ReckonerError(`Bounds on a congruence must be linear, as in 0 <= ${x.name} < 100`);
    }
    return end.numerator;
  });
  const holds = (n: bigint): boolean =>
    bounds.every((e) => standingOfCondition(substituteVerbatim(e, new Map([[x.name, num(n)]]))));
  const sorted = ascendingWholes(ends);
  const [low, high] = [sorted[0] - 1n, sorted[sorted.length - 1] + 1n];
  if (holds(low) || holds(high)) {
    throw new ReckonerError(
      `Bound ${x.name} on both sides, as in 0 <= ${x.name} < 100, or leave the bounds out for the least residues`,
    );
  }
  allowResidues((high - low) / modulus * BigInt(residues.length));
  return ascendingWholes(residues.flatMap((r) => {
    const first = low + modulo(r - low, modulus);
    return Array.from(
      { length: Number((high - first) / modulus) + 1 },
      (_, i) => first + BigInt(i) * modulus,
    ).filter(holds);
  }));
}

/** A square linear system whose determinant has an inverse has one solution, whatever the modulus. */
function byInverseMatrix(
  context: Context,
  { congruences, unknowns }: CongruenceProblem,
  modulus: bigint,
): bigint[][] | undefined {
  const gaps = congruences.map(({ gap }) => expand(canonical(gap)));
  const rows = gaps.map((gap) => unknowns.map((x) => asLinear(gap, x)?.[0] ?? ZERO));
  const offsets = gaps.map((gap, i) =>
    expand(sub(sum(unknowns.map((x, j) => mul(rows[i][j], x))), gap))
  );
  const isSquare = congruences.length === unknowns.length &&
    congruences.every((own) => own.modulus === modulus);
  if (!isSquare || ![...rows.flat(), ...offsets].every(isConstant)) return undefined;
  const inverse = context.resolve(nested("inv_mod", [asGiven(matrix(rows)), num(modulus)]));
  const values = inverse.args.map((row) =>
    constantResidue(
      verbatim.add(...row.args.map((e, j) => verbatim.mul(e, asGiven(offsets[j])))),
      modulus,
    )
  );
  context.step`Multiply the right-hand sides by that inverse`;
  return solvesAll(congruences, new Map(unknowns.map(({ name }, i) => [name, values[i]])))
    ? [values]
    : undefined;
}

function solutionsOf(
  context: Context,
  problem: CongruenceProblem,
): { solutions: bigint[][]; modulus: bigint } {
  const { congruences, unknowns, bounds } = problem;
  if (unknowns.length === 1) {
    const classes = classesOf(context, problem);
    const values = bounds.length > 0
      ? membersWithin(classes, bounds, unknowns[0])
      : classes.residues;
    return { solutions: values.map((value) => [value]), modulus: classes.modulus };
  }
  if (
    congruences.some(({ gap }) =>
      some(gap, (part) => part.kind === "pow" && !isConstant(part.args[1]))
    )
  ) {
    throw new ReckonerError(
      "With the unknown in an exponent, one congruence such as 3^x = 13 (mod 17) is solved",
    );
  }
  const modulus = congruences.map((own) => own.modulus).reduce(lcm);
  const solutions = context.tentatively(() => byInverseMatrix(context, problem, modulus)) ??
    searchedSolutions(context, congruences, unknowns, modulus);
  return { solutions, modulus };
}

function solve(context: Context, given: SolveProblem): Answer {
  const problem = congruenceProblemOf(context, given);
  const { unknowns, bounds } = problem;
  const { solutions, modulus } = solutionsOf(context, problem);
  if (solutions.length === 0) context.note`No whole number is a solution`;
  else if (bounds.length === 0) {
    context.note`These are the least residues modulo ${num(modulus)}: any multiple of ${
      num(modulus)
    } may be added`;
  }
  const isNamed = given.isSystem || unknowns.length > 1;
  const value = list(
    solutions.map((own) =>
      isNamed ? record(unknowns.map(({ name }, i) => [name, num(own[i])])) : num(own[0])
    ),
  );
  const stated = (own: bigint[]): Tree =>
    logic(
      "and",
      unknowns.map((x, i) =>
        bounds.length ? relation("=", x, num(own[i])) : relation("≡", x, num(own[i]), num(modulus))
      ),
    );
  return {
    value,
    verified: "exact",
    evidence: "each solution is put back, and a separate count finds no others",
    statement: () =>
      related(
        joinedBy(", ", given.statements.map(phraseOf)),
        "⟹",
        solutions.length ? phraseOf(logic("or", solutions.map(stated))) : words("no solution"),
      ),
  };
}

function judge(context: Context, given: SolveProblem, claim: Claim): Judgement {
  const problem = congruenceProblemOf(context, given);
  const { solutions, modulus } = solutionsOf(context, problem);
  if (problem.bounds.length > 0) return judgeMembers(solutions.flat().map((n) => num(n)), claim);
  if (problem.unknowns.length === 1) {
    const classes = classesClaimed(claim, modulus);
    if (!classes) {
      throw notSettled("write the solutions as x = 3 (mod 7), or as a list of whole numbers");
    }
    return judgeClasses({ residues: solutions.flat(), modulus }, classes);
  }
  const tuples = claim.word === "all numbers" ? undefined : tuplesClaimed(claim, problem.unknowns);
  if (!tuples?.flat().every((e) => literalOf(e)?.isInteger)) {
    throw notSettled("write each solution as {x: 1, y: 2}");
  }
  const claimed = new Set(
    tuples.map((own) => own.map((e) => constantResidue(e, modulus)).join(", ")),
  );
  const wanted = new Set(solutions.map((own) => own.join(", ")));
  const [[extra], [missing]] = [claimed.difference(wanted), wanted.difference(claimed)];
  if (extra) return wrong(`(${extra}) is not a solution`);
  return missing
    ? wrong(`It misses (${missing})`)
    : right("These are all of the solutions", "exact");
}

export const CONGRUENCES: Pick<ProblemKind, "solve" | "judge"> = { solve, judge };
