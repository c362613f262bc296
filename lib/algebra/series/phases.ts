/** Angles that run to infinity. Each becomes a symbol that may stand anywhere on the circle. */
import { ReckonerError } from "../../errors.ts";
import { holdsZero, type Interval } from "../../numerics/interval.ts";
import { mul } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { substitute, unmark } from "../canonical/substitute.ts";
import { bounderOf } from "../expression/bounds.ts";
import { type Expr, num, type Sym, sym } from "../expression/tree.ts";
import { collect, contains, isConstant, symbolsOf } from "../expression/walk.ts";
import { factored } from "../polynomial/forms.ts";
import { toText } from "../print/text.ts";
import { LOG_W } from "./expansion.ts";

const PREFIX = "#phase";

export function phaseOf(angle: Expr): Sym {
  return sym(PREFIX + angle.key);
}

export function phasesOf(e: Expr): Sym[] {
  return e.key.includes(PREFIX) ? symbolsOf(e).filter(({ name }) => name.startsWith(PREFIX)) : [];
}

/** Bounds over small arcs that together cover the circle, with several phases free of each other. */
function boundsRoundCircle(e: Expr): (Interval | undefined)[] {
  const [phase, ...others] = phasesOf(e);
  const anywhere = others.reduce(
    (total, other) => substitute(total, other, mul(num(1000), phase)),
    e,
  );
  const bounds = bounderOf(anywhere, phase, new Map());
  return Array.from({ length: 64 }, (_, i) => bounds(i / 10, (i + 1) / 10));
}

export function unfollowable(): ReckonerError {
  return new ReckonerError("The expression oscillates in a way that cannot be followed");
}

/** Refuses an oscillating part that has poles, as 1/sin has: no small factor makes up for those. */
export function requireBoundedSwings(e: Expr, x: Sym): void {
  if (contains(e, x)) return e.args.forEach((arg) => requireBoundedSwings(arg, x));
  const parts = collect(
    e,
    (part) =>
      phasesOf(part).length > 0 && symbolsOf(part).length === phasesOf(part).length &&
      part.size > 1,
  );
  if (
    parts.some((part) =>
      boundsRoundCircle(part).some((arc) => !arc || !Number.isFinite(arc.high - arc.low))
    )
  ) throw unfollowable();
}

/** The sign of a quantity that is free of the variable. Refuses if it depends on a phase or a parameter. */
export function steadySign(e: Expr): 1 | -1 {
  if (phasesOf(e).length > 0) {
    const signs = new Set(
      boundsRoundCircle(e).map((arc) => !arc || holdsZero(arc) ? 0 : Math.sign(arc.low)),
    );
    if (signs.size === 1 && !signs.has(0)) return signs.has(1) ? 1 : -1;
    throw unfollowable();
  }
  const sign = signOf(e) ?? signOf(factored(e));
  if (sign) return sign;
  if (isConstant(e) || contains(e, LOG_W)) {
    throw new ReckonerError("The sign of a part cannot be told near this point");
  }
  throw new ReckonerError(`The answer depends on the sign of ${toText(unmark(e))}`);
}

export function takesBothSigns(e: Expr): boolean {
  const arcs = boundsRoundCircle(e);
  return arcs.some((arc) => arc && arc.low > 0) && arcs.some((arc) => arc && arc.high < 0);
}
