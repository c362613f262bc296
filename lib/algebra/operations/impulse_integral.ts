/** Definite integrals of impulses. */
import { ReckonerError } from "../../errors.ts";
import { add, mul, sub, sum } from "../canonical/arithmetic.ts";
import { canonical } from "../canonical/substitute.ts";
import { vanishes } from "../canonical/vanishing.ts";
import { checkAction } from "../check/impulses.ts";
import type { Context } from "../context.ts";
import { infinitySign, isZero } from "../expression/inspect.ts";
import { regularPart } from "../expression/pieces.ts";
import { ONE, type Sym, type Tree, type Typed, ZERO } from "../expression/tree.ts";
import { asGiven, verbatim } from "../expression/verbatim.ts";
import { isConstant } from "../expression/walk.ts";
import { impulsesOf } from "../pieces/stretches.ts";
import { accepted, type Answer, approximation, failedCheck, withDecimals } from "./answer.ts";
import { requireNewDivisors, requireNonzero } from "./conditions.ts";
import { integralPhrase } from "./integral_parts.ts";
import { joinedBy, type Phrase, phraseOf, related, words } from "./phrases.ts";

/** 1 between the bounds, -1 if they are reversed, 0 outside, and half of that on a bound. */
function windowAt(place: Tree, bounds: readonly Tree[]): Tree {
  const [from, to] = bounds.map((bound) =>
    infinitySign(bound)
      ? (infinitySign(bound) > 0 ? ONE : ZERO)
      : verbatim.call("Heaviside", verbatim.sub(bound, place))
  );
  return verbatim.sub(to, from);
}

/** `areaOf` gives the checked integral of what is left when the impulses are taken out. */
export function areaWithImpulses(
  context: Context,
  given: Typed,
  x: Sym,
  bounds: readonly Typed[],
  areaOf: (regular: Typed) => Answer,
): Answer {
  const f = canonical(given);
  const shares = impulsesOf(context, f, x).map(({ at, order, weight }) => {
    const share = canonical(windowAt(at, bounds));
    const gaps = bounds.filter((bound) => !infinitySign(bound)).map((bound) =>
      sub(canonical(bound), at)
    );
    if (gaps.some(vanishes)) {
      if (order > 0) {
        throw new ReckonerError("A derivative of an impulse on a bound has no integral");
      }
      context
        .note`The impulse at ${x} = ${at} lies on a bound, and half of it is counted; move the bound past it to count all`;
    }
    if (order > 0) requireNonzero(context, gaps.filter((gap) => !isConstant(gap)));
    if (order > 0) return ZERO;
    context.step`The impulse at ${x} = ${at} picks out the value ${weight}, and adds ${
      mul(share, weight)
    }`;
    return mul(share, weight);
  });
  const sifted = sum(shares);
  const test = { rate: ZERO, window: windowAt(x, bounds) };
  const verified = accepted(context, checkAction(given, x, test, sifted));
  if (!verified) throw failedCheck("integral");
  requireNewDivisors(context, given, x, sifted);
  const regular = canonical(regularPart(f, x));
  const rest = isZero(regular) ? undefined : areaOf(asGiven(regular));
  const statementOf = (value: Phrase): Phrase =>
    related(integralPhrase(given, x, bounds), "=", value);
  if (rest?.obstacle) {
    return {
      ...rest,
      statement: () => joinedBy(" ", [integralPhrase(given, x, bounds), words("diverges")]),
    };
  }
  const value = add(sifted, rest ? canonical(rest.value) : ZERO);
  return {
    value,
    verified,
    ...approximation(value),
    evidence: `each impulse is located and weighed afresh${rest ? `, and ${rest.evidence}` : ""}`,
    statement: () => statementOf(phraseOf(withDecimals(value))),
  };
}
