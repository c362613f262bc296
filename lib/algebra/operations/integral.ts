import { inArgument, ReckonerError } from "../../errors.ts";
import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { LIMITS } from "../limits.ts";
import { layOut, layOutOperand } from "../print/layout.ts";
import { toPlain } from "../print/text.ts";
import { readName, readPoint } from "../syntax/read.ts";
import { div } from "../tree/arithmetic.ts";
import { collect, contains, type Expr, isRadical, ONE, type Sym, sym } from "../tree/expr.ts";
import { signOf } from "../tree/signs.ts";
import { canonical, substituteVerbatim, unmark } from "../tree/substitute.ts";
import { note } from "../working.ts";
import { definite } from "./definite_integral.ts";
import { indefinite } from "./indefinite_integral.ts";
import { blanked, readFunction } from "./inputs.ts";
import type { Outcome, Phrase } from "./outcome.ts";

interface IntegralArguments {
  expression: string;
  variable?: string;
  lower?: string;
  upper?: string;
}

const DIFFERENTIAL = /(?:[\s*]|\\[,;]|(?<=[)}\d]))+(?:d|\\mathrm\{d\})([a-z]|\\?theta|θ)\s*$/;

export function integralPhrase(given: Expr, x: Sym, bounds: Expr[] = []): Phrase {
  const [sub, sup] = bounds.map(layOut);
  const sign: Notation = { kind: "scripts", base: N.operator("∫"), sub, sup };
  const range = bounds.length ? ` from ${toPlain(bounds[0])} to ${toPlain(bounds[1])}` : "";
  return {
    notation: N.row(
      sign,
      layOutOperand(given),
      N.text(" "),
      N.tight(N.symbol("d"), N.symbol(x.name)),
    ),
    plain: `integral${range} of (${toPlain(given)}) d${x.name}`,
  };
}

export function noteRealForm(found: Expr, x: Sym): void {
  for (
    const { args: [radicand] } of collect(
      found,
      (part) => isRadical(part) && !contains(part, x) && !signOf(part.args[0]),
    )
  ) {
    note`This form is real where ${unmark(radicand)} > 0`;
  }
}

/** One with no bounds on it. */
const INTEGRAL_SIGN = /^\s{0,9}(?:∫|\\int\b)(?![_^₀-₉])/;

/** `dx/(1 + x^2)` as its integrand. */
function withoutDifferential(typed: Expr, x: Sym): Expr {
  const dx = sym(`d${x.name}`);
  if (!contains(typed, dx)) return typed;
  if (contains(div(canonical(typed), dx), dx)) {
    throw new ReckonerError(`${dx.name} must multiply the whole integrand, or be left out`);
  }
  return substituteVerbatim(typed, new Map([[dx.name, ONE]]));
}

export function runIntegral({ expression, variable, lower, upper }: IntegralArguments): Outcome {
  const differential = expression.length <= LIMITS.inputCharacters
    ? DIFFERENTIAL.exec(expression.slice(-30))
    : null;
  if (
    differential && (variable === undefined || readName(variable) === readName(differential[1]))
  ) {
    [expression, variable] = [expression.slice(0, -differential[0].length), differential[1]];
  }
  const sign = INTEGRAL_SIGN.exec(expression)?.[0] ?? "";
  const [typed, x] = readFunction(blanked(expression, sign.length), variable);
  const given = withoutDifferential(typed, x);
  if (lower === undefined && upper === undefined) return indefinite(given, x);
  if (lower === undefined || upper === undefined) {
    throw new ReckonerError("Give both lower and upper, or neither");
  }
  return definite(given, x, [
    inArgument("lower", () => readPoint(lower)),
    inArgument("upper", () => readPoint(upper)),
  ]);
}
