import { add, call, div, mul, pow, sub } from "../canonical/arithmetic.ts";
import { expand } from "../canonical/expand.ts";
import { inSimplerFunctions, replace, rewrite } from "../canonical/substitute.ts";
import { asPower, factorsOf, integerOf, isCall, nameOf } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Expr, num, ONE } from "../expression/tree.ts";
import { collect, some } from "../expression/walk.ts";
import { cancel, factored } from "../polynomial/forms.ts";

const MOST_SHIFT = 40;

/** Factorials, gammas and binomials whose arguments differ by whole numbers, each by the smallest. */
export function factorialForms(e: Expr): Expr[] {
  if (!some(e, (part) => isCall(part, "factorial", "gamma", "binomial"))) return [];
  const plain = rewrite(
    e,
    (part) => isCall(part, "binomial") ? inSimplerFunctions(part) : undefined,
  );
  const argumentOf = (part: Expr): Expr =>
    expand(isCall(part, "gamma") ? sub(part.args[0], ONE) : part.args[0]);
  const calls = collect(plain, (part) => isCall(part, "factorial", "gamma"));
  const lowered = replace(plain, (part) => {
    if (!isCall(part, "factorial", "gamma")) return undefined;
    const gapTo = (other: Expr): number =>
      integerOf(sub(argumentOf(part), argumentOf(other))) ?? -1;
    const smallest = calls.filter((other) => gapTo(other) <= MOST_SHIFT).reduce((a, b) =>
      gapTo(b) > gapTo(a) ? b : a
    );
    return mul(
      smallest,
      ...Array.from({ length: gapTo(smallest) }, (_, k) => sub(argumentOf(part), num(k))),
    );
  });
  const reduced = factored(cancel(lowered));
  return [reduced, absorbed(reduced)];
}

/** (n + 1)·n! as (n + 1)!, and n!/n as (n − 1)!. */
function absorbed(e: Expr): Expr {
  for (const [part, exponent] of factorsOf(e).map(asPower)) {
    if (!isCall(part, "factorial", "gamma")) continue;
    const [u] = part.args;
    const next = isCall(part, "gamma") ? u : add(u, ONE);
    const moves = [
      div(call(nameOf(part), add(u, ONE)), next),
      mul(call(nameOf(part), sub(u, ONE)), sub(next, ONE)),
    ];
    const best = shortest(e, ...moves.map((same) => mul(e, pow(div(same, part), exponent))));
    if (best !== e) return absorbed(best);
  }
  return e;
}
