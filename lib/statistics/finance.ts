/** The time value of money, with a spreadsheet's signs: what is paid out is negative. */
import { ReckonerError } from "../errors.ts";
import type { Rational } from "../numbers/rational.ts";
import { Real } from "../numerics/real.ts";
import { type Data, requireData } from "./data.ts";
import { quoted } from "./distribution.ts";
import { positiveRoots } from "./positive_roots.ts";

const { ZERO, ONE } = Real;

/** Level payments over a number of periods, each at the end of its period unless `inAdvance`. */
export interface Annuity {
  rate: Real;
  periods: Real;
  inAdvance: boolean;
}

function growthAt(rate: Real): Real {
  const growth = ONE.add(rate);
  if (growth.sign() > 0) return growth;
  throw new ReckonerError(`The rate must be above -1, which is -100%, not ${quoted(rate)}`);
}

/** What 1 now, and a payment of 1 in each period, have grown to at the end. */
function factors({ rate, periods, inAdvance }: Annuity): { lump: Real; stream: Real } {
  if (rate.sign() === 0) return { lump: ONE, stream: periods };
  const growth = growthAt(rate);
  const lump = growth.pow(periods);
  return { lump, stream: lump.sub(ONE).div(rate).mul(inAdvance ? growth : ONE) };
}

export function payment(annuity: Annuity, present: Real, future: Real): Real {
  if (annuity.periods.sign() === 0) throw new ReckonerError("A payment needs more than 0 periods");
  const { lump, stream } = factors(annuity);
  return present.mul(lump).add(future).div(stream).neg();
}

export function presentValue(annuity: Annuity, paid: Real, future: Real): Real {
  const { lump, stream } = factors(annuity);
  return paid.mul(stream).add(future).div(lump).neg();
}

export function futureValue(annuity: Annuity, paid: Real, present: Real): Real {
  const { lump, stream } = factors(annuity);
  return present.mul(lump).add(paid.mul(stream)).neg();
}

/** The number of periods in which the payments take `present` to `future`. */
export function periodsNeeded(
  { rate, inAdvance }: Omit<Annuity, "periods">,
  paid: Real,
  present: Real,
  future: Real,
): Real {
  const never = new ReckonerError(
    "No number of periods fits: the payments never clear the balance. Money paid out is negative",
  );
  const growth = growthAt(rate);
  const perpetuity = rate.sign() === 0 ? undefined : paid.mul(inAdvance ? growth : ONE).div(rate);
  const [top, bottom] = perpetuity
    ? [perpetuity.sub(future), perpetuity.add(present)]
    : [present.add(future).neg(), paid];
  if (bottom.sign() === 0 || (perpetuity && top.sign() !== bottom.sign())) throw never;
  const periods = perpetuity ? top.div(bottom).log().div(growth.log()) : top.div(bottom);
  if (periods.sign() < 0) throw never;
  return periods;
}

/** The value now of flows one period apart, of which the first comes after one period. */
export function netPresentValue(rate: Real, flows: Data): Real {
  requireData("A net present value", flows, 1);
  const growth = growthAt(rate);
  const discounted = (part: Data): Real => {
    if (part.length === 1) return part[0];
    const half = part.length >> 1;
    const later = discounted(part.slice(half)).div(growth.pow(Real.of(half)));
    return discounted(part.slice(0, half)).add(later);
  };
  return discounted(flows).div(growth);
}

/** Every rate above −100% at which the flows are worth 0, ascending. */
export function ratesOfReturn(flows: Data): Real[] {
  requireData("A rate of return", flows, 2);
  const exact = flows.map((flow): Rational => {
    if (flow.exact) return flow.exact;
    throw new ReckonerError("A rate of return needs cash flows that are decimals or fractions");
  });
  if (!exact.some(({ sign }) => sign > 0) || !exact.some(({ sign }) => sign < 0)) {
    throw new ReckonerError(
      "A rate of return needs money both received (positive) and paid out (negative)",
    );
  }
  const rates = positiveRoots(exact.toReversed()).map((growth) => growth.sub(ONE));
  if (rates.length === 0) throw new ReckonerError("No rate makes these cash flows worth 0");
  return rates;
}

/** The cash flows of an annuity over a whole number of periods. */
export function flowsOf(
  periods: number,
  inAdvance: boolean,
  paid: Real,
  present: Real,
  future: Real,
): Real[] {
  return Array.from({ length: periods + 1 }, (_, i) => {
    const isPaid = inAdvance ? i < periods : i > 0;
    return Real.sum([
      isPaid ? paid : ZERO,
      i === 0 ? present : ZERO,
      i === periods ? future : ZERO,
    ]);
  });
}
