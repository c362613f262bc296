/** Equations in several circular functions. */
import { allOf } from "../all_of.ts";
import { add, call, div, mul, pow, sub, sum } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { replace } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import {
  asPower,
  factorsOf,
  integerOf,
  isCall,
  same,
  splitCoefficient,
  termsOf,
} from "../expression/inspect.ts";
import { type Expr, HALF, ONE, PI, ratio, sym, TWO, ZERO } from "../expression/tree.ts";
import { collect, contains, distinct, freshSymbol } from "../expression/walk.ts";
import { topAndBottom } from "../polynomial/forms.ts";
import {
  anglesOf,
  CIRCULAR,
  inSinesAndCosines,
  isOfFamily,
  sineAndCosine,
  withAnglesOpened,
  withoutSquaresOf,
} from "../simplify/angles.ts";
import { undo } from "./isolate.ts";
import { candidatesFor, candidatesIn, type Search } from "./search.ts";

export function solvedAs(
  context: Context,
  changed: Expr,
  search: Search,
  how: string,
): Expr[] | undefined {
  context.step`${how}: ${changed} = 0`;
  return candidatesFor(context, changed, search);
}

/** sin A = ±sin B and the like, where the angles must be equal or mirrored. */
function byEqualWaves(context: Context, f: Expr, search: Search): Expr[] | undefined {
  if (f.kind !== "add" || f.args.length !== 2) return undefined;
  const [[p, a], [q, b]] = f.args.map(splitCoefficient);
  if (!p.abs().equals(q.abs()) || ![a, b].every((wave) => isCall(wave, "sin", "cos"))) {
    return undefined;
  }
  const [first, second] = [a, b].map((wave) =>
    sub(wave.args[0], isCall(wave, "sin") ? mul(HALF, PI) : ZERO)
  );
  const other = add(second, p.equals(q) ? PI : ZERO);
  context
    .step`Write both sides as cosines, whose angles ${first} and ${other} are then equal or opposite, up to whole turns`;
  const angles = [sub(first, other), add(first, other)].map(expand);
  return allOf(
    angles.filter((angle) => contains(angle, search.x)),
    (angle) => undo(context, angle, mul(TWO, PI, search.turns), search),
  );
}

export function byTrigonometry(context: Context, f: Expr, search: Search): Expr[] | undefined {
  const { x } = search;
  const waves = collect(f, (part) => isOfFamily(part, CIRCULAR) && contains(part, x));
  if (
    waves.length < 2 || contains(
      replace(f, (part) => waves.some((wave) => same(wave, part)) ? sym("#wave") : undefined),
      x,
    )
  ) return undefined;
  const equal = context.tentatively(() => byEqualWaves(context, f, search));
  if (equal) return equal;
  const plain = distinct(waves.map(({ args }) => args[0])).length > 1
    ? withAnglesOpened(f, CIRCULAR)
    : inSinesAndCosines(f, CIRCULAR);
  if (!same(plain, f)) {
    return solvedAs(context, plain, search, "Write everything in sines and cosines of one angle");
  }
  const [angle, ...others] = anglesOf(f, CIRCULAR).filter((own) => contains(own, x));
  if (others.length > 0) return undefined;
  const [sin, cos] = sineAndCosine(angle, CIRCULAR);
  for (const [name, wave] of [["sin", sin], ["cos", cos]] as const) {
    const reduced = withoutSquaresOf(name, f, CIRCULAR);
    if (!contains(reduced, wave)) {
      return solvedAs(context, reduced, search, "Use sin^2 + cos^2 = 1");
    }
  }
  const t = freshSymbol(["t", "u"], [f, search.turns]);
  const byTangent = (tangent: Expr, changed: Expr, lost: Expr): Expr[] | undefined => {
    context
      .step`Put ${t} = ${tangent}: ${changed} = 0; the angle ${lost}, where ${t} has no value, is tried apart`;
    const values = candidatesIn(context, t, changed, search);
    const found = values && allOf(values, (value) => undo(context, tangent, value, search));
    const rest = undo(context, angle, mul(lost, add(ONE, mul(TWO, search.turns))), search);
    return found && rest && [...found, ...rest];
  };
  const square = add(ONE, pow(t, 2));
  const withValues = (s: Expr, c: Expr): Expr =>
    replace(f, (part) => same(part, sin) ? s : same(part, cos) ? c : undefined);
  const degrees = termsOf(f).map((term) =>
    factorsOf(term).map(asPower).reduce(
      (n, [base, k]) => n + (contains(base, x) ? integerOf(k) ?? NaN : 0),
      0,
    )
  );
  if (degrees.every((degree) => (degree - degrees[0]) % 2 === 0)) {
    const c = pow(square, ratio(-1, 2));
    const changed = sum(
      termsOf(withValues(mul(t, c), c)).map((term) => mul(term, pow(c, -Math.max(...degrees)))),
    );
    return byTangent(call("tan", angle), expand(changed), mul(HALF, PI));
  }
  const [changed] = topAndBottom(
    withValues(div(mul(TWO, t), square), div(sub(ONE, pow(t, 2)), square)),
  );
  return byTangent(call("tan", mul(HALF, angle)), changed, PI);
}
