/** The characteristic polynomial, eigenvalues and singular values. */
import { ReckonerError } from "../../../errors.ts";
import { distribute, neg, sqrt } from "../../canonical/arithmetic.ts";
import { checkCharacteristic, checkEigenvalues } from "../../check/matrices.ts";
import type { Context } from "../../context.ts";
import { hasNumericRoot, isScalar, literalOf } from "../../expression/inspect.ts";
import {
  type Expr,
  list,
  matrix,
  type Nested,
  nested,
  type Tree,
  type Typed,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import { type Verified, weakerOf } from "../../expression/verified.ts";
import { distinct, freshSymbol, isConstant, mentions, symbolsOf } from "../../expression/walk.ts";
import {
  characteristicCoefficients,
  type Eigenvalue,
  eigenvaluesOf,
} from "../../matrices/eigen.ts";
import { mapGrid, shiftedGrid } from "../../matrices/grid.ts";
import { polynomialFrom } from "../../polynomial/forms.ts";
import { toText } from "../../print/text.ts";
import { type Answer, decimalText, withDecimals } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { judgeEquality, judgeValue, notSettled, right, valueClaimed, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { simplified } from "../simplify.ts";
import { requireSymbol } from "../variables.ts";
import { checkedProduct, confirm, matrixAnswer, requireDivisors, worked } from "./checked.ts";
import { conjugateTranspose } from "./claims.ts";
import { entriesOfVector, type Given, requireMatrix, requireSquare } from "./shapes.ts";

export function withRepeats(values: readonly Eigenvalue[]): Expr[] {
  return values.flatMap(({ value, times }) => new Array<Expr>(times).fill(value));
}

function characteristic(context: Context, call: Nested<"typed">): Answer {
  const a = requireSquare(call.args[0], call.name);
  const x = call.args[1]
    ? requireSymbol(call.args[1], call.name)
    : freshSymbol(["lambda", "x"], a.flat());
  if (mentions(call.args[0], x)) {
    throw new ReckonerError(`${x.name} is in the matrix: name another variable for the polynomial`);
  }
  context.step`Take the determinant of ${x}*I - A, which is ${
    matrix(mapGrid(shiftedGrid(worked(a), x), (entry) => distribute(neg(entry))))
  }`;
  const polynomial = polynomialFrom(characteristicCoefficients(worked(a)), x);
  confirm(context, checkCharacteristic(a, x, polynomial), "polynomial");
  requireDivisors(context, a, [[polynomial]]);
  return matrixAnswer(
    call,
    polynomial,
    "it agrees with the determinant, found by elimination, to 24 digits",
  );
}

/** Books differ on det(λI − A) and det(A − λI), and on the letter. */
function judgeCharacteristic(context: Context, call: Nested<"typed">, claim: Claim): Judgement {
  const letters = symbolsOf(valueClaimed(claim)).filter((x) => !mentions(call, x));
  const args = call.args.length === 1 && letters.length === 1
    ? [...call.args, ...letters]
    : call.args;
  const own = asGiven(characteristic(context, nested(call.name, args)).value);
  const judgement = judgeEquality(context, own, claim);
  if (judgement.correct || call.args[0].args.length % 2 === 0) return judgement;
  const other = judgeEquality(context, verbatim.neg(own), claim);
  return other.correct
    ? { ...other, reason: "It is det(A - λI), which some books use for det(λI - A)" }
    : judgement;
}

function checkedEigenvalues(context: Context, a: Given): Expr[] {
  const values = withRepeats(eigenvaluesOf(context, worked(a)));
  confirm(context, checkEigenvalues(a, values), "set of eigenvalues");
  requireDivisors(context, a, [values]);
  return values;
}

const BY_DETERMINANT = "the product of (x - λ) over them agrees with det(xI - A) to 24 digits";

function valuesAnswer(call: Typed, values: readonly Tree[]): Answer {
  const answer = matrixAnswer(call, list(values), BY_DETERMINANT);
  const needsDigits = values.every(isConstant) &&
    values.some((value) => !literalOf(value) && value.size > 1);
  return needsDigits ? { ...answer, approximate: decimalText(answer.value) } : answer;
}

/** The same values in any order. A repeated one may be given once, if all are. */
function judgeValues(context: Context, own: Answer, claim: Claim): Judgement {
  const whole = valueClaimed(claim);
  const claimed = whole.kind === "list" && whole.names
    ? undefined
    : entriesOfVector(whole) ?? [whole];
  if (!claimed?.every(isScalar)) throw notSettled("list the values, each as often as it occurs");
  const values = asGiven(own.value).args;
  const isOnceEach = claimed.length < values.length && claimed.length === distinct(values).length;
  const left = isOnceEach ? distinct(values) : [...values];
  let verified: Verified = "exact";
  for (const value of claimed) {
    const matches = (other: Typed): Judgement | undefined =>
      context.tentatively(() => {
        const judgement = judgeValue(context, other, value);
        return judgement.correct ? judgement : undefined;
      });
    const place = left.findIndex(matches);
    if (place < 0) {
      const isFalse = values.every((other) =>
        !context.quietly(() => judgeValue(context, other, value)).correct
      );
      return wrong(
        `${toText(value)} ${isFalse ? "is not one of the values" : "is given too often"}`,
      );
    }
    verified = weakerOf(verified, matches(left[place])?.verified ?? "numeric");
    left.splice(place, 1);
  }
  if (left.length > 0) return wrong(`It misses ${toText(withDecimals(left[0]))}`);
  if (isOnceEach) context.note`With their repeats, the values are ${withDecimals(own.value)}`;
  return right("These are all of the values", verified);
}

function valueList(find: (context: Context, call: Nested<"typed">) => Tree[]): Implementation {
  const run: Implementation["run"] = (context, call) => valuesAnswer(call, find(context, call));
  return { run, judge: (context, call, claim) => judgeValues(context, run(context, call), claim) };
}

function singularValues(context: Context, call: Nested<"typed">): Tree[] {
  const a = requireMatrix(call.args[0], call.name);
  const [first, second] = a.length < a[0].length
    ? [a, conjugateTranspose(a)]
    : [conjugateTranspose(a), a];
  const gram = context.quietly(() => checkedProduct(context, first, second));
  context
    .step`The singular values are the square roots of the eigenvalues of the matrix times its transpose, ${
    matrix(gram)
  }`;
  return checkedEigenvalues(context, gram).reverse().map((value) => {
    const root = asGiven(sqrt(value));
    return hasNumericRoot(root) ? root : context.quietly(() => simplified(context, root)).value;
  });
}

export const EIGENVALUE_OPERATIONS = {
  charpoly: { run: characteristic, judge: judgeCharacteristic },
  eigenvals: valueList((context, { name, args }) =>
    checkedEigenvalues(context, requireSquare(args[0], name))
  ),
  singular_values: valueList(singularValues),
};
