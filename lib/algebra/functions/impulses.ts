/** The unit step and the unit impulse. */
import { ReckonerError } from "../../errors.ts";
import * as N from "../../export/notation.ts";
import { Undefined } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import * as V from "../../numerics/interval.ts";
import { add, call, mul } from "../canonical/arithmetic.ts";
import { signOf } from "../canonical/signs.ts";
import { breaksAt, type FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isZero, same } from "../expression/inspect.ts";
import { HALF, ONE, sym, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { isConstant, mentions } from "../expression/walk.ts";

const MOST_IMPULSE_ORDER = 10;

/** By its Greek letter where that cannot be misread: of one argument, in t or x. */
function laidOutAs(letter: string, name: string): FunctionRecord["layOut"] {
  return (args, set) => {
    const isPlain = args.length === 1 && ["t", "x"].some((own) => mentions(args[0], sym(own)));
    return set.applied(isPlain ? N.symbol(letter) : N.functionName(name), args);
  };
}

export const IMPULSE_FUNCTIONS: FunctionRecord[] = [
  {
    name: "Heaviside",
    spellings: ["unitstep", "unit_step", "heavisidetheta"],
    // A second argument is the value at zero, which is otherwise one half.
    arity: [1, 2],
    plainly: (u, atZero) =>
      atZero ? undefined : verbatim.mul(HALF, verbatim.add(ONE, verbatim.call("sign", u))),
    exact: (u, atZero) => {
      const sign = signOf(u);
      if (sign === undefined) {
        return atZero && same(atZero, HALF) ? call("Heaviside", u) : undefined;
      }
      return sign === 0 ? atZero ?? HALF : sign > 0 ? ONE : ZERO;
    },
    ball: (z, atZero) => {
      if (C.side(z.im) !== 0) throw new Undefined("Heaviside takes a real number");
      const side = C.side(z.re);
      return side === 0 ? atZero ?? C.scale(C.ONE, -1) : side > 0 ? C.ONE : C.ZERO;
    },
    bounds: (range, atZero = 0.5) => {
      if (!V.holdsZero(range)) return V.stepped((u) => u > 0 ? 1 : 0)(range);
      const values = [atZero, ...range.low < 0 ? [0] : [], ...range.high > 0 ? [1] : []];
      return { low: Math.min(...values), high: Math.max(...values), isBroken: true };
    },
    breaks: breaksAt("jump", 0),
    realFor: "real",
    slope: (u) => call("DiracDelta", u),
    series: {
      rewritten: (_, at, sign) =>
        at && !isZero(at) ? call("Heaviside", at) : mul(HALF, add(ONE, sign())),
    },
    layOut: laidOutAs("theta", "Heaviside"),
  },
  {
    name: "DiracDelta",
    spellings: ["dirac", "dirac_delta"],
    // A second argument is the order of a derivative.
    arity: [1, 2],
    objection: ([, order]) => {
      const times = order ? integerOf(order) ?? -1 : 0;
      if (times >= 0 && times <= MOST_IMPULSE_ORDER) return undefined;
      return `The order of DiracDelta must be a whole number from 0 to ${MOST_IMPULSE_ORDER}`;
    },
    exact: (u, order) =>
      signOf(u) ? ZERO : order && isZero(order) ? call("DiracDelta", u) : undefined,
    // Its values at sample points would hide it from every check, so it has none there.
    ballOfParts: ([u], at) => {
      if (isConstant(u) && C.side(at(u).re) !== 0) return C.ZERO;
      throw new Undefined(
        "DiracDelta has no value as a number: it has a meaning under an integral",
      );
    },
    breaks: breaksAt("jump", 0),
    series: {
      rewritten: () => {
        throw new ReckonerError("DiracDelta has no series");
      },
    },
    slope: (u, order = ZERO) => call("DiracDelta", u, add(order, ONE)),
    layOut: laidOutAs("delta", "DiracDelta"),
  },
];
