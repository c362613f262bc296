/** Known functions that stand in for unknown ones, so that a claim about them has a value. */
import { lehmerFractions } from "../../numerics/lehmer.ts";
import { type Applied, MINUS_ONE, num, ONE, ratio, type Tree } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { rewriteVerbatim } from "../expression/walk.ts";

/** A wave and a growth: together they take every real value, and obey no short equation. */
function standIn({ name, args, orders }: Applied): Tree {
  const random = lehmerFractions(
    [...name].reduce((seed, c) => seed * 131 % 1e6 + c.charCodeAt(0), 1),
  );
  const arbitrary = (): Tree => ratio(20 + Math.floor(random() * 1e6) % 40, 64);
  const order = orders.reduce((a, b) => a + b, 0);
  const terms = [["sin", "cos"], ["sinh", "cosh"]].map((names) => {
    const rates = args.map(arbitrary);
    const angle = verbatim.add(arbitrary(), ...args.map((arg, i) => verbatim.mul(rates[i], arg)));
    const sign = names[0] === "sin" && order % 4 > 1 ? MINUS_ONE : ONE;
    const scales = rates.map((rate, i) => verbatim.pow(rate, num(orders[i])));
    return verbatim.mul(sign, ...scales, verbatim.call(names[order % 2], angle));
  });
  return verbatim.add(...terms);
}

/** The same name has the same stand-in in every tree. */
export function withStandIns(e: Tree): Tree {
  if (!e.key.includes("{?")) return e;
  return rewriteVerbatim(e, (part) => part.kind === "applied" ? standIn(part) : undefined);
}
