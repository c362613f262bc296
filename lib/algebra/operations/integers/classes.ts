/** Sets of remainders: finding those that solve polynomial congruences, and judging claimed ones. */
import { ReckonerError } from "../../../errors.ts";
import { abs, lcm } from "../../../numbers/integers.ts";
import { modulo } from "../../../numbers/primes.ts";
import { TooLarge } from "../../../numerics/budget.ts";
import { allDefined, allOf } from "../../all_of.ts";
import { call } from "../../canonical/arithmetic.ts";
import { canonical } from "../../canonical/substitute.ts";
import { checkResidues, type Congruence, solvesAll } from "../../check/congruences.ts";
import type { Context } from "../../context.ts";
import { isCall, isScalar, rationalOf } from "../../expression/inspect.ts";
import { list, num, type Stage, type Sym, type Tree, type Typed } from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { isConstant, mapVerbatim, symbolsOf } from "../../expression/walk.ts";
import { inverseModulo } from "../../functions/whole_numbers.ts";
import {
  allowResidues,
  type Classes,
  commonClasses,
  polynomialClasses,
  quotedResidues,
  widenedClasses,
} from "../../integers/congruences.ts";
import { primeFactorsOf } from "../../integers/factoring.ts";
import { asLinear, coefficientsOf, degreesOf, isRationalIn } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import { failedCheck } from "../answer.ts";
import { right, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";

/** A congruence's degree may be up to this, as its roots are found by arithmetic on polynomials. */
const MOST_DEGREE = 200;

/** Past that degree every residue is tried, for a modulus up to this. */
export const MOST_SEARCHED = 100_000;

/** The coefficients of the gap as remainders, lowest power first; undefined if it is no polynomial. */
function coefficientsModulo({ gap, modulus }: Congruence, x: Sym): bigint[] | undefined {
  const reduced = (e: Tree): Tree =>
    isConstant(e)
      ? num(constantResidue(e, modulus))
      : e.kind === "pow"
      ? verbatim.pow(reduced(e.args[0]), e.args[1])
      : mapVerbatim<Stage>(e, reduced);
  const polynomial = canonical(reduced(gap));
  if (!isRationalIn(polynomial, x, true) || degreesOf(polynomial, x)[0] > MOST_DEGREE) {
    return undefined;
  }
  return coefficientsOf(polynomial, x)?.map((c) => constantResidue(c, modulus));
}

/** A number's remainder, where a fraction stands for a product with an inverse. */
export function constantResidue(e: Tree, modulus: bigint): bigint {
  const [base, exponent] = e.kind === "pow" ? e.args.map((arg) => rationalOf(canonical(arg))) : [];
  const value = base?.isInteger && exponent?.isInteger
    ? rationalOf(call("powmod", num(base), num(exponent), num(modulus)))
    : rationalOf(canonical(e));
  if (!value) {
    throw new ReckonerError(`A congruence takes whole numbers, not ${toText(e).slice(0, 60)}`);
  }
  return modulo(value.numerator * inverseModulo(value.denominator, modulus), modulus);
}

/** Every assignment of residues that solves the congruences, by trying them all. */
export function searchedSolutions(
  context: Context,
  congruences: readonly Congruence[],
  unknowns: readonly Sym[],
  modulus: bigint,
): bigint[][] {
  if (modulus ** BigInt(unknowns.length) > MOST_SEARCHED) {
    throw new TooLarge(
      `Congruences of this kind are solved by trying every residue, and there are more than ${MOST_SEARCHED} to try`,
    );
  }
  context.step`Try each residue from 0 to ${num(modulus - 1n)} for ${unknowns}`;
  const residues = Array.from({ length: Number(modulus) }, (_, i) => BigInt(i));
  const solutions = unknowns.reduce<bigint[][]>(
    (so) => so.flatMap((own) => residues.map((r) => [...own, r])),
    [[]],
  )
    .filter((values) =>
      solvesAll(congruences, new Map(unknowns.map(({ name }, i) => [name, values[i]])))
    );
  allowResidues(solutions.length);
  return solutions;
}

/** The solutions from 0 up to the least common multiple of the moduli. */
export function checkedClasses(
  context: Context,
  congruences: readonly Congruence[],
  x: Sym,
): Classes {
  const modulus = congruences.map((own) => own.modulus).reduce(lcm);
  const polynomials = allDefined(congruences.map((own) => coefficientsModulo(own, x)));
  if (!polynomials) {
    return { residues: searchedSolutions(context, congruences, [x], modulus).flat(), modulus };
  }
  const joint = polynomials.map((coefficients, i) =>
    polynomialClasses(context, coefficients, x, congruences[i].modulus)
  )
    .reduce((so, next) => {
      const both = commonClasses(context, so, next);
      context.step`By the Chinese remainder theorem, ${quotedResidues(so)} modulo ${
        num(so.modulus)
      } and ${quotedResidues(next)} modulo ${num(next.modulus)} give ${
        quotedResidues(both)
      } modulo ${num(both.modulus)}`;
      return both;
    });
  const { residues } = widenedClasses(joint, modulus);
  if (!checkResidues(congruences, x, { roots: residues, modulus }, () => primeFactorsOf(modulus))) {
    throw failedCheck("set of solutions");
  }
  return { residues, modulus };
}

/** Reads `5`, `[3, 4]`, `x = 3 or x = 4`, `x = 2 (mod 3)` and `7k + 5`; a bare number is taken modulo `modulus`. */
export function classesClaimed({ items, word }: Claim, modulus: bigint): Classes | undefined {
  if (word) {
    return word === "diverges"
      ? undefined
      : { residues: word === "all numbers" ? [0n] : [], modulus: 1n };
  }
  const flat = (e: Typed): Typed[] =>
    e.kind === "list" || (e.kind === "logic" && e.operator === "or") ? e.args.flatMap(flat) : [e];
  const entries = items.flatMap(flat);
  // In "x = 3, 4 (mod 7)" the one modulus is that of all.
  const stated = entries.flatMap((e) =>
    e.kind === "relation" && e.operator === "≡" ? [e.args[2]] : isCall(e, "Mod") ? [e.args[1]] : []
  );
  const parts = allDefined(entries.map((e): Classes | undefined => {
    const isNamed = e.kind === "relation" && /[=≡]/.test(e.operator) && e.args[0].kind === "symbol";
    const side = isNamed ? e.args[1] : e;
    const value = isScalar(side) ? canonical(side) : undefined;
    const [turns] = value ? symbolsOf(value) : [];
    const period = (isNamed ? e.args[2] : undefined) ??
      (isCall(side, "Mod") ? side.args[1] : stated.at(-1));
    const pair = value &&
      (turns ? asLinear(value, turns) : [period ? canonical(period) : num(modulus), value]);
    const [m, r] = pair?.map(rationalOf) ?? [];
    if (!m?.isInteger || m.isZero || !r?.isInteger) return undefined;
    return { residues: [modulo(r.numerator, abs(m.numerator))], modulus: abs(m.numerator) };
  }));
  if (!parts) return undefined;
  const common = parts.reduce((so, part) => lcm(so, part.modulus), 1n);
  return {
    residues: parts.flatMap((part) => widenedClasses(part, common).residues),
    modulus: common,
  };
}

export function judgeClasses(own: Classes, claimed: Classes): Judgement {
  const modulus = lcm(own.modulus, claimed.modulus);
  const [wanted, given] = [own, claimed].map((classes) =>
    new Set(widenedClasses(classes, modulus).residues)
  );
  const [[extra], [missing]] = [given.difference(wanted), wanted.difference(given)];
  if (extra !== undefined) return wrong(`${extra} is not a solution`);
  if (missing !== undefined) return wrong(`It misses ${missing}`);
  return right(
    wanted.size ? `These are all of the solutions modulo ${own.modulus}` : "There is no solution",
    "exact",
  );
}

/** Solutions in several unknowns: records, tuples, or `x = 1, y = 2`. */
export function tuplesClaimed({ items }: Claim, unknowns: readonly Sym[]): Typed[][] | undefined {
  const named = (names: readonly string[], values: readonly Typed[]): Typed[] | undefined =>
    allDefined(unknowns.map(({ name }) => values[names.indexOf(name)]));
  const read = (e: Typed): Typed[][] | undefined => {
    if (
      e.args.length > 0 && e.args.every(({ kind }) => kind === "relation") &&
      !(e.kind === "logic" && e.operator === "or")
    ) {
      return allDefined([
        named(e.args.map(({ args }) => args[0].key), e.args.map(({ args }) => args[1])),
      ]);
    }
    if (e.kind === "list" && e.names) return allDefined([named(e.names, e.args)]);
    if (e.args.length === unknowns.length && e.kind === "list" && e.args.every(isScalar)) {
      return [[...e.args]];
    }
    return isScalar(e) || e.kind === "relation" ? undefined : allOf(e.args, read);
  };
  return read(list(items));
}
