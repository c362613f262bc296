/** The tools for derivatives, integrals, limits and series. */
import { ReckonerError } from "../../errors.ts";
import { div } from "../canonical/arithmetic.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { type Nested, ONE, type Sym, sym, type Typed } from "../expression/tree.ts";
import { contains, substituteVerbatim, symbolsOf } from "../expression/walk.ts";
import { LIMITS, requireWholeIn } from "../limits.ts";
import { type Answer, entryByEntry } from "../operations/answer.ts";
import { resolvedBetween } from "../operations/bound_variable.ts";
import { definite } from "../operations/definite_integral.ts";
import { derivativeOf } from "../operations/derivative.ts";
import { indefinite } from "../operations/indefinite_integral.ts";
import { INTEGRATE } from "../operations/integral.ts";
import { limitOf, resolvedNear } from "../operations/limit.ts";
import { answerOf } from "../operations/resolve.ts";
import { seriesOf, USUAL_SERIES_ORDER } from "../operations/series.ts";
import { sidesNamed, targetOf } from "../operations/sides.ts";
import { requirePlace } from "../operations/variables.ts";
import { leibnizAt } from "../syntax/leibniz.ts";
import { readName } from "../syntax/tokens.ts";
import { blanked, readFunction, variableIn } from "./reading.ts";

interface FunctionArguments {
  expression: string;
  variable?: string;
}

/** An operation of this name that is the whole input is the question, said twice. */
function restated(body: Typed, name: string): Nested<"typed"> | undefined {
  return body.kind === "operation" && body.name === name ? body : undefined;
}

export function runDerivative(
  context: Context,
  { expression, variable, order = 1 }: FunctionArguments & { order?: number },
): Answer {
  requireWholeIn("order", order, 0, LIMITS.derivativeOrder);
  const start = expression.length - expression.trimStart().length;
  const operator = leibnizAt(expression, start);
  const [first, ...more] = operator?.variables ?? [];
  const isWrittenOut = operator && first && !operator.unknown &&
    more.every((name) => name === first) &&
    readName(variable ?? first) === first;
  if (isWrittenOut && order !== 1 && order !== more.length + 1) {
    throw new ReckonerError(
      `The expression asks for order ${
        more.length + 1
      }, but order is ${order}: leave one of them out`,
    );
  }
  const input = isWrittenOut
    ? readFunction(context, blanked(expression, start + operator.length), first)
    : readFunction(context, expression, variable);
  if (isWrittenOut && input.body.kind === "add") {
    context.note`Differentiated the whole of ${input.body}`;
  }
  if (restated(input.body, "diff")) {
    context.note`Differentiated ${input.body} once more; for that derivative itself, use simplify`;
  }
  const [given, x] = [context.resolve(input.body), variableIn(context, input)];
  return entryByEntry(
    given,
    (entry) => derivativeOf(context, entry, x, isWrittenOut ? more.length + 1 : order),
  );
}

const DIFFERENTIAL = /(?:[\s*]|\\[,;]|(?<=[)}\d]))+(?:d|\\mathrm\{d\})([a-z]|\\?theta|θ)\s*$/;
/** One with no bounds on it, and no other after it. */
const LONE_INTEGRAL_SIGN = /^\s{0,9}(?:∫|\\int\b)(?![_^₀-₉]|[^]*(?:∫|\\int))/;

/** `dx/(1 + x^2)` as its integrand. */
function withoutDifferential(typed: Typed, x: Sym): Typed {
  const dx = sym(`d${x.name}`);
  if (!contains(typed, dx)) return typed;
  if (contains(div(canonical(typed), dx), dx)) {
    throw new ReckonerError(`${dx.name} must multiply the whole integrand, or be left out`);
  }
  return substituteVerbatim(typed, new Map([[dx.name, ONE]]));
}

export function runIntegral(
  context: Context,
  { expression, variable, lower, upper }: FunctionArguments & { lower?: string; upper?: string },
): Answer {
  if ((lower === undefined) !== (upper === undefined)) {
    throw new ReckonerError("Give both lower and upper, or neither");
  }
  const sign = LONE_INTEGRAL_SIGN.exec(expression.slice(0, LIMITS.inputCharacters))?.[0] ?? "";
  const differential = sign || !/∫|\\int/.test(expression)
    ? DIFFERENTIAL.exec(expression.slice(-30))
    : null;
  if (
    differential && (variable === undefined || readName(variable) === readName(differential[1]))
  ) {
    [expression, variable] = [expression.slice(0, -differential[0].length), differential[1]];
    if (DIFFERENTIAL.test(expression.slice(-30))) {
      throw new ReckonerError(
        "This has several differentials: send integrate(f, x, y) or integrate(f, (x, a, b), (y, c, d)) to simplify",
      );
    }
  }
  const ends: Record<string, string> = lower !== undefined && upper !== undefined
    ? { lower, upper }
    : {};
  const input = readFunction(context, blanked(expression, sign.length), variable, ends);
  const whole = restated(input.body, "integrate");
  const isAskedTwice = whole && input.others.length === 0 &&
    (variable === undefined ||
      symbolsOf(...INTEGRATE.variablesOf?.(whole.args) ?? []).some(({ name }) =>
        name === readName(variable)
      ));
  if (isAskedTwice) {
    context.note`The input is an integral already, and is not integrated again`;
    return answerOf(context, whole);
  }
  const x = variableIn(context, input);
  const body = withoutDifferential(input.body, x);
  if (input.others.length === 0) {
    return entryByEntry(context.resolve(body), (f) => indefinite(context, f, x));
  }
  const bounds = input.others.map((end) => requirePlace(context.resolve(end)));
  return entryByEntry(
    resolvedBetween(context, body, x, bounds),
    (f) => definite(context, f, x, bounds),
  );
}

const SIDE_SUFFIX = /(?<=[\w)}π])\s*\^?\{?([-+−⁺⁻])\}?\s*$/;

export function runLimit(
  context: Context,
  { expression, variable, point, direction }: FunctionArguments & {
    point: string;
    direction?: string;
  },
): Answer {
  const suffix = SIDE_SUFFIX.exec(point.slice(-40));
  const input = readFunction(context, expression, variable, {
    point: suffix ? point.slice(0, -suffix[0].length) : point,
  });
  const x = variableIn(context, input);
  const target = targetOf(context.resolve(input.others[0]), x);
  const asked = [suffix?.[1], direction].filter((text) => text !== undefined).map(sidesNamed);
  if (asked.some((sides) => `${sides}` !== `${asked[0]}`)) {
    throw new ReckonerError("The point and the direction name different sides");
  }
  const side = asked[0]?.length === 1 ? asked[0][0] : undefined;
  const body = resolvedNear(context, input.body, x, target, side);
  return entryByEntry(body, (typed) => limitOf(context, { typed, x, target, side }));
}

export function runSeries(
  context: Context,
  { expression, variable, point = "0", order = USUAL_SERIES_ORDER }: FunctionArguments & {
    point?: string;
    order?: number;
  },
): Answer {
  const input = readFunction(context, expression, variable, { point });
  const x = variableIn(context, input);
  const target = targetOf(context.resolve(input.others[0]), x);
  return seriesOf(context, {
    given: resolvedNear(context, input.body, x, target),
    x,
    target,
    order,
  });
}
