/** Systems with unknown angles, which become polynomial in each angle's sine and cosine. */
import { allOf } from "../all_of.ts";
import { add, call, div, mul, pow, sub } from "../canonical/arithmetic.ts";
import { signOf, toDouble } from "../canonical/signs.ts";
import { replace } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import type { Context } from "../context.ts";
import { isCall, same } from "../expression/inspect.ts";
import {
  type Expr,
  list,
  MINUS_ONE,
  PI,
  relation,
  type Sym,
  sym,
  TWO,
  ZERO,
} from "../expression/tree.ts";
import { contains, isConstant } from "../expression/walk.ts";
import { anglesOf, CIRCULAR, withAnglesOpened } from "../simplify/angles.ts";
import { periodOf } from "./period.ts";
import type { Solution } from "./solutions.ts";
import { systemCandidates } from "./systems.ts";

/** The solutions within one period of each angle, and those periods by the angle's name. */
export interface Principal {
  candidates: Solution[];
  periods: Map<string, Expr>;
}

/** The angle in [0, 2π) with this sine and cosine; undefined when they are not real. */
function angleFrom(sin: Expr, cos: Expr): Expr | undefined {
  const [up, across] = [sin, cos].map((value) => vanishes(value) ? ZERO : value);
  if (!isConstant(up) || !isConstant(across)) return call("atan2", up, across);
  if (Number.isNaN(toDouble(up) + toDouble(across))) return undefined;
  const angle = call("acos", across);
  return toDouble(up) < 0 ? sub(mul(TWO, PI), angle) : angle;
}

/** Undefined unless some unknown appears only inside circular functions. `equations` each equal zero. */
export function bySinesAndCosines(
  context: Context,
  equations: Expr[],
  unknowns: Sym[],
): Principal | undefined {
  const together = list(equations);
  const angles = unknowns.filter((x) => periodOf(together, x));
  if (angles.length === 0) return undefined;
  const opened = equations.map((e) => withAnglesOpened(e, CIRCULAR, anglesOf(together, CIRCULAR)));
  const parts = allOf(angles, (x) => {
    const [unit, other] = anglesOf(list(opened), CIRCULAR).filter((angle) => contains(angle, x));
    const speed = unit && !other && div(unit, x);
    const waves = ["sin", "cos"].map((name) => sym(`${name}_${x.name}`));
    return speed && signOf(speed) === 1 ? [{ x, unit, speed, waves }] : undefined;
  });
  if (!parts) return undefined;

  const polynomials = [
    ...opened.map((e) =>
      replace(
        e,
        (part) =>
          isCall(part, "sin", "cos")
            ? parts.find(({ unit }) => same(unit, part.args[0]))?.waves[Number(isCall(part, "cos"))]
            : undefined,
      )
    ),
    ...parts.map(({ waves: [sin, cos] }) => add(pow(sin, 2), pow(cos, 2), MINUS_ONE)),
  ];
  context.step`Take the sine and cosine of ${parts.map(({ unit }) => unit)} as unknowns: ${
    polynomials.map((e) => relation("=", e, ZERO))
  }`;
  context.credit("sines and cosines as unknowns");
  const inWaves = [
    ...parts.flatMap(({ waves }) => waves),
    ...unknowns.filter((x) => !angles.includes(x)),
  ];
  const found = systemCandidates(context, polynomials, inWaves);
  if (!found || found.some(({ size }) => size < inWaves.length)) return undefined;

  const candidates = found.flatMap((solution) => {
    const values = allOf(parts, ({ x, speed, waves }): [string, Expr][] | undefined => {
      const [sin, cos] = waves.map(({ name }) => solution.get(name));
      const angle = sin && cos && angleFrom(sin, cos);
      return angle && [[x.name, div(angle, speed)]];
    });
    return values ? [new Map([...solution, ...values])] : [];
  });
  if (candidates.length < found.length) context.note`Only real solutions are listed`;
  return {
    candidates,
    periods: new Map(parts.map(({ x, speed }) => [x.name, div(mul(TWO, PI), speed)])),
  };
}
