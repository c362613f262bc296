import { checkSeries } from "../check/approach.ts";
import { LIMITS } from "../limits.ts";
import { toText } from "../print/text.ts";
import { taylorSeries } from "../series/taylor.ts";
import { neg, pow } from "../tree/arithmetic.ts";
import { verbatim } from "../tree/definitions.ts";
import { callNode, infinitySign, isZero, node, num, ONE, termsOf } from "../tree/expr.ts";
import { credit, note, quietly, step } from "../working.ts";
import {
  notePrincipalRoots,
  readFunction,
  requireWholeIn,
  withPositiveParameters,
} from "./inputs.ts";
import { readTarget, realSides } from "./limit.ts";
import { equated, failedCheck, type Outcome } from "./outcome.ts";

interface SeriesArguments {
  expression: string;
  variable?: string;
  point?: string;
  order?: number;
}

export function runSeries(
  { expression, variable, point = "0", order = 6 }: SeriesArguments,
): Outcome {
  requireWholeIn("order", order, 0, LIMITS.seriesOrder);
  const [given, x] = readFunction(expression, variable);
  notePrincipalRoots(given);
  const target = readTarget(point, x);
  const [side, ...otherSides] = realSides(given, x, target);

  const terms = taylorSeries(withPositiveParameters(given, x), { x, target, side }, order);
  step`Combine these, and keep the powers below ${order}: ${terms}`;
  const verified = checkSeries(given, { x, target, side }, terms, order);
  if (!verified) throw failedCheck("series");
  const holdsOnBoth = otherSides.every((other) =>
    quietly(() => checkSeries(given, { x, target, side: other }, terms, order))
  );
  if (!holdsOnBoth) note`Holds for ${x} > ${target} only`;
  credit("series arithmetic");
  const distance = infinitySign(target)
    ? pow(x, -1)
    : isZero(target)
    ? x
    : verbatim.add(x, ...termsOf(neg(target)));
  const size = order === 0
    ? ONE
    : order === 1
    ? distance
    : distance.kind === "add"
    ? node("pow", [distance, num(order)], false)
    : pow(distance, order);
  const about = isZero(target) ? "" : `, (${x.name}, ${toText(target)})`;
  return {
    result: `${toText(terms)} + O(${toText(size)}${about})`,
    verified,
    statement: () => equated(given, verbatim.add(...termsOf(terms), callNode("O", [size]))),
    check: `what is left out shrinks as fast as the power ${order} of the distance`,
  };
}
