import { ReckonerError } from "../errors.ts";
import { Rational } from "../numbers/rational.ts";
import {
  type Equation,
  type Rule,
  RULES_WITH_TIME,
  TIME_FROM_ACCELERATION,
  TIME_FROM_DISPLACEMENT,
  type Variable,
  WITHOUT,
} from "./equations.ts";
import { squareRoot } from "./approximate.ts";
import { QUANTITIES } from "./quantities.ts";
import { describeValue, rounded, type Working } from "./working.ts";

/** How far, beside the size of its terms, an equation among given values may be from balancing. */
const AGREEMENT = Rational.fromDecimal("1e-9");
/** How far past a turning point a displacement may be from having been rounded to a double. */
const DOUBLE_ROUNDING = Rational.fromDecimal("1e-14");
const TWO = Rational.of(2);
const SIGN_ADVICE = "Check the signs: one direction is positive throughout";

function impossible(reason: string): ReckonerError {
  return new ReckonerError(`No motion fits these values: ${reason}`);
}

function undetermined(reason: string, wanted: string): ReckonerError {
  return new ReckonerError(`The motion is undetermined: ${reason}. Give the ${wanted} too`);
}

function sum(terms: Rational[]): Rational {
  return terms.reduce((total, term) => total.add(term));
}

function apply(working: Working, { finds, from, formula, value }: Rule): void {
  const isRearranged = from.text !== `${finds} = ${formula}`;
  const reason = `Find the ${QUANTITIES[finds].name}${isRearranged ? ` from ${from.text}` : ""}`;
  working.find(finds, reason, formula, value(working.exact));
}

/** Refuses given values that break an equation. */
function check(working: Working, { text, sides }: Equation): void {
  const [left, ...terms] = sides(working.exact);
  const right = sum(terms);
  const [symbolicLeft, symbolicRight] = text.split(" = ");
  const size = sum([left, ...terms].map((term) => term.abs()));
  if (left.sub(right).abs().compare(size.mul(AGREEMENT)) > 0) {
    throw new ReckonerError(
      `These values contradict ${text}: ${symbolicLeft} is ${left.toNumber()}, but ` +
        `${working.withNumbers(symbolicRight)} is ${right.toNumber()}. Leave one out to find it`,
    );
  }
  const verdict = left.equals(right) ? "holds" : "holds to about 9 digits";
  working.steps.push(`Check ${text}: ${working.withNumbers(text)} ${verdict}`);
}

/** The squared speed at one end of the motion, from the velocity at the other. */
function squaredSpeed(working: Working, known: "u" | "v"): Rational {
  const { s, a, [known]: velocity } = working.exact;
  const gain = TWO.mul(known === "u" ? a : a.neg());
  const square = velocity.pow(2).add(gain.mul(s));
  if (square.sign >= 0) return square;
  const limit = rounded(velocity.pow(2).div(gain).neg().toNumber());
  if (square.neg().compare(velocity.pow(2).mul(DOUBLE_ROUNDING)) > 0) {
    throw impossible(
      `with this ${QUANTITIES[known].name} and acceleration, the displacement is at ` +
        `${s.sign > 0 ? "most" : "least"} ${limit} m. ${SIGN_ADVICE}`,
    );
  }
  const remark = "The displacement is taken as the turning point, which it is to 14 digits";
  working.notes.push(remark);
  working.steps.push(remark);
  return Rational.ZERO;
}

/** Finds the missing velocity without the time: one working for each root, each with its time. */
function branchOnVelocity(working: Working): Working[] {
  const [known, wanted] = working.has("u") ? ["u", "v"] as const : ["v", "u"] as const;
  const roots = [];
  if (working.exact.a.isZero) {
    roots.push({ reason: "There is no acceleration", formula: known, root: working.exact[known] });
  } else {
    const speed = squareRoot(squaredSpeed(working, known));
    const formula = known === "u" ? "sqrt(u^2 + 2*a*s)" : "sqrt(v^2 - 2*a*s)";
    const of = `root of ${WITHOUT.t.text}`;
    roots.push({ reason: `The ${speed.isZero ? "only" : "positive"} ${of}`, formula, root: speed });
    if (!speed.isZero) {
      roots.push({ reason: `The negative ${of}`, formula: `-${formula}`, root: speed.neg() });
    }
  }
  return roots.map(({ reason, formula, root }) => {
    const branch = working.branch();
    branch.find(wanted, reason, formula, root);
    return findTime(branch);
  });
}

/** Finds the time from both velocities, with the displacement, the acceleration or both. */
function findTime(working: Working): Working {
  const { s, u, v, a } = working.exact;
  const byAcceleration = working.has("a") && !a.isZero;
  const byDisplacement = working.has("s") && !u.add(v).isZero;
  // Where both serve, take the one in which the two velocities do not cancel.
  if (byDisplacement && (!working.has("a") || u.sign === v.sign)) {
    apply(working, TIME_FROM_DISPLACEMENT);
  } else if (byAcceleration) {
    apply(working, TIME_FROM_ACCELERATION);
  } else if (working.has("a") && !u.equals(v)) {
    throw impossible("with no acceleration, the velocity cannot change");
  } else if (!working.has("s")) {
    throw undetermined("at a steady velocity, any time fits", "time");
  } else if (s.isZero) {
    throw undetermined("the average velocity and displacement are 0, so any time fits", "time");
  } else {
    throw impossible("the average velocity is 0, so the displacement must be 0");
  }
  if (working.exact.t.sign < 0) working.steps.push("That time is negative, so it is set aside");
  return working;
}

/** Refuses what cannot happen, or cannot be found, when no time passes. */
function checkInstant(working: Working): void {
  const { s, u, v } = working.exact;
  if (working.has("s") && !s.isZero) throw impossible("nothing can move in a time of 0");
  if (working.has("u") && working.has("v") && !u.equals(v)) {
    throw impossible("they need a time of 0, in which the velocity cannot change");
  }
  if (!working.has("a")) {
    throw undetermined("in a time of 0, any acceleration fits", "acceleration");
  }
  if (!working.has("u") && !working.has("v")) {
    throw undetermined("in a time of 0, any velocity fits", "initial_velocity");
  }
}

function findTheRest(working: Working): void {
  if (working.exact.t.isZero) checkInstant(working);
  const isReady = ({ finds, formula }: Rule) =>
    !working.has(finds) && formula.match(/[suvat]/g)!.every((one) => working.has(one as Variable));
  for (let next; (next = RULES_WITH_TIME.find(isReady));) apply(working, next);
}

/** Every solution whose time is not negative, earliest first. At most two are `unknown`. */
export function solveMotion(working: Working, unknown: Variable[]): Working[] {
  if (unknown.length === 0) [WITHOUT.s, WITHOUT.a].forEach((one) => check(working, one));
  if (unknown.length === 1) check(working, WITHOUT[unknown[0]]);

  let candidates = [working];
  if (!working.has("t")) {
    candidates = working.has("u") && working.has("v")
      ? [findTime(working)]
      : branchOnVelocity(working);
  }
  const solutions = candidates.filter(({ exact }) => exact.t.sign >= 0)
    .sort((a, b) => a.exact.t.compare(b.exact.t));
  if (solutions.length === 0) {
    const times = candidates.map((one) => `t ${describeValue(one.get("t"))}`).join(" or ");
    throw impossible(`they need a negative time, ${times}. ${SIGN_ADVICE}`);
  }
  solutions.forEach(findTheRest);
  return solutions;
}
