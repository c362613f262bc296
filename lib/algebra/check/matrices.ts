/** Checks claims about matrices: by multiplying back, and by elimination in ball arithmetic. */
import { abs, bitLength, lcm } from "../../numbers/integers.ts";
import type { Rational } from "../../numbers/rational.ts";
import * as R from "../../numerics/ball.ts";
import { refine } from "../../numerics/ball.ts";
import { attempt, spend } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import { allDefined } from "../all_of.ts";
import { evaluate, type Point, type Visitor } from "../expression/evaluate.ts";
import { isOne, isZero, literalOf } from "../expression/inspect.ts";
import { bitsFor } from "../expression/magnitudes.ts";
import { type Sym, type Tree, ZERO } from "../expression/tree.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import { weakerOf } from "../expression/verified.ts";
import { distinct, freshSymbol, isConstant, symbolsOf } from "../expression/walk.ts";
import { agree, valuationOf } from "./agreement.ts";
import { ballExponential, type Balls, eliminated } from "./ball_matrices.ts";
import { checkEqual } from "./equality.ts";
import { generalPoints } from "./samples.ts";
import { withStandIns } from "./stand_ins.ts";
import { holding, UNSETTLED, type Verdict, verdictOver } from "./verdict.ts";

export type Rows = readonly (readonly Tree[])[];

const NOWHERE: Verdict = { outcome: "fails", at: new Map() };

/** The verdict on claims that must all hold. They are checked in turn until one does not. */
export function allHold(checks: Iterable<() => Verdict | boolean>): Verdict {
  const joint = holding("exact");
  for (const check of checks) {
    const verdict = check();
    if (verdict === true) continue;
    if (verdict === false) return NOWHERE;
    if (verdict.outcome !== "holds") return verdict;
    joint.verified = weakerOf(joint.verified, verdict.verified);
    joint.isCoarse ||= verdict.isCoarse;
    joint.conditions = distinct([...joint.conditions, ...verdict.conditions]);
  }
  return joint;
}

function literals(a: Rows): Rational[][] | undefined {
  return allDefined(a.map((row) => allDefined(row.map(literalOf))));
}

/** Compares sums of fractions by cross-multiplying, with nothing reduced. */
function isRationalProduct(a: Rational[][], b: Rational[][], c: Rational[][]): boolean {
  const scale = b.flat().reduce((so, q) => so % q.denominator ? lcm(so, q.denominator) : so, 1n);
  const whole = b.map((row) => row.map((q) => q.numerator * (scale / q.denominator)));
  return a.every((row, i) => {
    spend(row.length * b[0].length);
    const own = row.reduce((so, q) => lcm(so, q.denominator), 1n);
    const left = row.map((q) => q.numerator * (own / q.denominator));
    return c[i].every(({ numerator, denominator }, j) =>
      left.reduce((so, n, k) => so + n * whole[k][j], 0n) * denominator === numerator * own * scale
    );
  });
}

/** Checks that a·b = c. */
export function checkProduct(a: Rows, b: Rows, c: Rows): Verdict {
  if (a[0].length !== b.length || c.length !== a.length || c[0].length !== b[0].length) {
    return NOWHERE;
  }
  const numbers = allDefined([a, b, c].map(literals));
  if (numbers) return allHold([() => isRationalProduct(numbers[0], numbers[1], numbers[2])]);
  return allHold(c.flatMap((row, i) =>
    row.map((entry, j) => () => {
      const terms = a[i].map((left, k) => verbatim.mul(left, b[k][j]));
      return checkEqual(asGiven(verbatim.add(...terms)), entry);
    })
  ));
}

function ballsOf(a: Rows, point: Point, visit?: Visitor): Balls {
  return a.map((row) => row.map((entry) => evaluate(withStandIns(entry), point, visit)));
}

/** Points in general position, of both signs, at which the entries have values. */
function pointsFor(given: Rows, ...claims: Tree[]): Point[] {
  const [entries, claimed] = [given.flat(), claims].map((own) =>
    withStandIns(verbatim.add(ZERO, ...own.filter((e) => !isConstant(e))))
  );
  return generalPoints(entries, claimed, symbolsOf(entries, claimed), () => false).points;
}

/** Enough bits to tell from zero any minor of a matrix of these numbers, by Hadamard's bound. */
function bitsOfMinors(numbers: Rational[][]): number {
  return numbers.reduce((bits, row) => {
    const scale = row.reduce((so, q) => lcm(so, q.denominator), 1n);
    const size = row.reduce((so, q) => so + abs(q.numerator) * (scale / q.denominator), 1n);
    return bits + bitLength(size * scale);
  }, 0);
}

/** Checks that the rank is at least `rank`, for all but special values of the symbols. */
export function checkRankAtLeast(a: Rows, rank: number): Verdict {
  const numbers = literals(a);
  const most = numbers ? 256 + 4 * bitsOfMinors(numbers) : 8 * bitsFor(...a.flat());
  const verdict = verdictOver(pointsFor(a), (point) =>
    attempt(() => {
      const isSeen = (): true | undefined =>
        eliminated(C.withSnapping(() => ballsOf(a, point))).rank >= rank || undefined;
      return refine(128, most, isSeen) ?? false;
    }));
  return numbers && verdict.outcome === "holds" ? holding("exact") : verdict;
}

export function checkDeterminant(a: Rows, claim: Tree): Verdict {
  const [numbers, value] = [literals(a), literalOf(claim)];
  if (numbers && value) {
    // The determinant is a fraction of known denominator, which a narrow enough ball settles.
    const gapBits = bitsOfMinors(numbers) + bitLength(value.denominator);
    const isEqual = (): boolean | undefined => {
      const gap = C.sub(eliminated(ballsOf(a, new Map())).determinant, C.fromRational(value));
      return C.mayBeZero(gap) ? C.upper(gap) < -gapBits || undefined : false;
    };
    const least = 2 * gapBits + 8 * a.length + 64;
    const finding = refine(least, 4 * least, isEqual);
    return finding === undefined ? UNSETTLED : allHold([() => finding]);
  }
  return verdictOver(pointsFor(a, claim), (point) =>
    agree(
      (visit) => eliminated(ballsOf(a, point, visit)).determinant,
      valuationOf(withStandIns(claim), point),
    ));
}

/** Checks that det(xI − A) is `polynomial`, where `x` is not in the matrix. */
export function checkCharacteristic(a: Rows, x: Sym, polynomial: Tree): Verdict {
  const shifted = a.map((row, i) => row.map((entry, j) => verbatim.sub(i === j ? x : ZERO, entry)));
  return checkDeterminant(shifted, polynomial);
}

/** Checks that `values` are the eigenvalues, each as often as it is a root. */
export function checkEigenvalues(a: Rows, values: readonly Tree[]): Verdict {
  if (values.length !== a.length) return NOWHERE;
  const x = freshSymbol(["x"], [...a.flat(), ...values]);
  return checkCharacteristic(a, x, verbatim.mul(...values.map((own) => verbatim.sub(x, own))));
}

/** The columns of the leading ones, if the rows are in reduced echelon form as they are written. */
function leadingOnes(rows: Rows): number[] | undefined {
  const leads = rows.map((row) => row.findIndex((entry) => !isZero(entry)));
  const pivots = leads.filter((column) => column >= 0);
  const isReduced = pivots.every((column, i) =>
    leads[i] === column && (i === 0 || pivots[i - 1] < column) &&
    rows.every((row, k) => k === i ? isOne(row[column]) : isZero(row[column]))
  );
  return isReduced ? pivots : undefined;
}

/** A is its own pivot columns times the reduced rows, and those columns are independent. */
export function checkReducedForm(a: Rows, reduced: Rows): Verdict {
  const pivots = leadingOnes(reduced);
  if (!pivots || reduced.length !== a.length) return NOWHERE;
  if (pivots.length === 0) return checkProduct(a.map(() => [ZERO]), [reduced[0]], a);
  const columns = a.map((row) => pivots.map((column) => row[column]));
  return allHold([
    () => checkProduct(columns, reduced.slice(0, pivots.length), a),
    () => checkRankAtLeast(columns, pivots.length),
  ]);
}

/** Checks that `vectors` are a basis of the null space. */
export function checkKernel(a: Rows, vectors: Rows): Verdict {
  const width = a[0].length;
  if (vectors.some((vector) => vector.length !== width)) return NOWHERE;
  const columns = a[0].map((_, k) => vectors.map((vector) => vector[k]));
  return allHold([
    () => vectors.length === 0 || checkProduct(a, columns, a.map(() => vectors.map(() => ZERO))),
    () => vectors.length === 0 || checkRankAtLeast(vectors, vectors.length),
    () => checkRankAtLeast(a, width - vectors.length),
  ]);
}

/** Checks each entry of e^A against the power series. */
export function checkExponential(a: Rows, claim: Rows): Verdict {
  return verdictOver(pointsFor(a, ...claim.flat()), (point) => {
    const byPrecision = new Map<number, Balls>();
    const series = (): Balls => {
      const known = byPrecision.get(R.precision()) ??
        R.withPrecision(R.precision() + 64, () => ballExponential(ballsOf(a, point)));
      byPrecision.set(R.precision(), known);
      return known;
    };
    const findings = claim.flatMap((row, i) =>
      row.map((entry, j) => agree(() => series()[i][j], valuationOf(withStandIns(entry), point)))
    );
    return findings.includes(false) ? false : findings.includes(undefined) ? undefined : true;
  });
}
