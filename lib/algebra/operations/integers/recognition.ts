/** Which statements are congruences. */
import { literalOf, rationalOf } from "../../expression/inspect.ts";
import { relation, type Typed } from "../../expression/tree.ts";
import { isConstant, mentions, symbolsOf } from "../../expression/walk.ts";
import { withoutModulus } from "../../syntax/calls.ts";
import type { SolveProblem } from "../problem.ts";

/** A statement as a congruence: `a = b (mod m)`, `a = b mod m`, or `a mod m = r` for a remainder r. */
export function asCongruence(e: Typed): Typed | undefined {
  if (e.kind !== "relation") return undefined;
  if (e.operator !== "=") return e.operator === "≡" ? e : undefined;
  const [left, right] = e.args;
  const [residue, modulus] = withoutModulus(right) ?? [];
  if (residue && modulus) {
    const isPlain = literalOf(modulus)?.isInteger && !left.key.includes("~Mod") &&
      !isConstant(left) &&
      symbolsOf(residue).every((x) => mentions(left, x));
    return isPlain ? relation("≡", left, residue, modulus) : undefined;
  }
  const [dividend, divisor] = withoutModulus(left) ?? [];
  if (!dividend || !divisor || isConstant(dividend)) return undefined;
  const [m, r] = [divisor, right].map(rationalOf);
  const isRemainder = m?.isInteger && r?.isInteger && r.sign >= 0 && r.compare(m) < 0;
  return isRemainder ? relation("≡", dividend, right, divisor) : undefined;
}

/** The statements, with those that `and` joins taken apart. */
export function conjuncts({ statements }: SolveProblem): Typed[] {
  return statements.flatMap((e) => e.kind === "logic" && e.operator === "and" ? e.args : [e]);
}
