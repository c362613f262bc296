import { inArgument, ReckonerError } from "../../errors.ts";
import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { type Approach, checkLimit, parameterPoints, valueNear } from "../check/approach.ts";
import { hasBranches, isRealAt } from "../check/samples.ts";
import * as R from "../../numerics/ball.ts";
import { layOut, layOutOperand } from "../print/layout.ts";
import { toPlain, toText } from "../print/text.ts";
import { type Limit, LIMIT_METHODS, oneSidedLimit } from "../series/limit.ts";
import { simplify } from "../simplify/simplify.ts";
import { readPoint } from "../syntax/read.ts";
import { sub } from "../tree/arithmetic.ts";
import { contains, type Expr, infinitySign, same, type Sym } from "../tree/expr.ts";
import { unmark } from "../tree/substitute.ts";
import { vanishes } from "../tree/vanishing.ts";
import { aside, firstChecked, note, quietly, step } from "../working.ts";
import { noteIfComplex, readFunction, withPositiveParameters, withRealRootsOf } from "./inputs.ts";
import {
  approximation,
  failedCheck,
  joinedBy,
  type Outcome,
  type Phrase,
  phraseOf,
  related,
  words,
} from "./outcome.ts";

interface LimitArguments {
  expression: string;
  variable?: string;
  point: string;
  direction?: string;
}

const SIDES: [RegExp, (1 | -1)[]][] = [
  [/^(\+|⁺|plus|(from (the )?)?(right|above))$/, [1]],
  [/^(-|−|⁻|minus|(from (the )?)?(left|below))$/, [-1]],
  [/^(\+-|±|both|two[- ]sided)$/, [1, -1]],
];

function sidesNamed(direction: string): (1 | -1)[] {
  const sides = SIDES.find(([pattern]) => pattern.test(direction.trim().toLowerCase()))?.[1];
  if (sides) return sides;
  throw new ReckonerError(
    `Unknown direction "${direction.slice(0, 40)}": use + or -, or leave it out for both`,
  );
}

export function readTarget(point: string, x: Sym): Expr {
  const target = withPositiveParameters(inArgument("point", () => readPoint(point)), x);
  if (contains(target, x)) throw new ReckonerError(`The point cannot hold the variable ${x.name}`);
  return target;
}

function isRealNear(given: Expr, approach: Approach): boolean {
  const [point] = parameterPoints(given, approach.x, () => true, approach.target);
  const near = R.withPrecision(128, () => valueNear(approach.x, approach, point, 24));
  return isRealAt([given], new Map(point).set(approach.x.name, near)) !== false;
}

/** The sides from which `target` can be approached, keeping to those on which `given` is real if any is. */
export function realSides(given: Expr, x: Sym, target: Expr): (1 | -1)[] {
  if (infinitySign(target)) return [infinitySign(target) > 0 ? -1 : 1];
  if (!hasBranches(given)) return [1, -1];

  const real = ([1, -1] as const).filter((side) => isRealNear(given, { x, target, side }));
  return real.length ? real : [1, -1];
}

function checkedLimit(given: Expr, approach: Approach): Limit {
  const e = withPositiveParameters(given, approach.x);
  const check = ({ value }: Limit): Limit | undefined => {
    const neat = value && (infinitySign(value) ? value : unmark(quietly(() => simplify(value))));
    return checkLimit(given, approach, neat) && { value: neat };
  };
  const limit = firstChecked(LIMIT_METHODS, check, e, approach);
  if (limit) return limit;
  if (!isRealNear(given, approach)) {
    throw new ReckonerError(
      "The expression is not real on the way to the point, and no complex limit was found",
    );
  }
  // If the general method refuses, its reason is the useful one.
  oneSidedLimit(e, approach);
  throw failedCheck("limit");
}

export function runLimit({ expression, variable, point, direction }: LimitArguments): Outcome {
  const [typed, x] = readFunction(expression, variable);
  const given = withRealRootsOf(x, typed);
  const suffix = /(?<=[\w)}π])\s*\^?\{?([-+−⁺⁻])\}?\s*$/.exec(point.slice(-40));
  const target = readTarget(suffix ? point.slice(0, -suffix[0].length) : point, x);
  const asked = [suffix?.[1], direction].filter((text) => text !== undefined).map(sidesNamed);
  if (asked.some((sides) => `${sides}` !== `${asked[0]}`)) {
    throw new ReckonerError("The point and the direction name different sides");
  }
  const isOneSided = asked[0]?.length === 1 && !infinitySign(target);
  const sides = isOneSided ? asked[0] : realSides(given, x, target);
  const nameOfSide = (side: number): string => side > 0 ? "right" : "left";
  if (!isOneSided && sides.length === 1 && !infinitySign(target)) {
    note`The expression is real only to the ${
      nameOfSide(sides[0])
    } of the point, so this is the limit from that side`;
  }

  const found = sides.map((side) => aside(() => checkedLimit(given, { x, target, side })));
  const values = found.map(({ value }) => value.value);
  const agrees = values.every((value) =>
    value && values[0] &&
    (same(value, values[0]) ||
      (!infinitySign(value) && !infinitySign(values[0]) && vanishes(sub(value, values[0]))))
  );
  if (agrees || sides.length === 1) found[0].record();
  else {
    found.forEach(({ record }, i) => {
      step`From the ${nameOfSide(sides[i])}:`;
      record();
    });
  }
  if (values.includes(undefined)) {
    note`As ${x} runs through the real numbers, the expression oscillates without settling`;
  } else if (!agrees) {
    note`The limit is ${values[1]!} from the left and ${values[0]!} from the right`;
  }
  const value = agrees ? values[0] : undefined;
  if (value) noteIfComplex(given, value);
  const statement = (): Phrase => {
    const mark = isOneSided ? sides[0] > 0 ? "+" : "−" : undefined;
    const place = mark
      ? N.power(target.size > 1 ? N.fenced(layOut(target)) : layOut(target), N.operator(mark))
      : layOut(target);
    const head: Notation = {
      kind: "scripts",
      base: N.functionName("lim"),
      sub: N.row(layOut(x), N.operator("→"), place),
    };
    const left = {
      notation: N.row(head, layOutOperand(typed)),
      plain: `limit of ${toPlain(typed)} as ${x.name} -> ${toPlain(target)}${mark ?? ""}`,
    };
    return value
      ? related(left, "=", phraseOf(value))
      : joinedBy(" ", [left, words("does not exist")]);
  };
  return {
    result: value ? toText(value) : "does not exist",
    verified: "numeric",
    ...value && approximation(value),
    statement,
    check: "values worked out ever nearer the point behave as stated",
  };
}
