// The five equations of motion under constant acceleration, and how they are solved.

import { Rational } from "../numbers/rational.ts";

/** Displacement, initial velocity, final velocity, acceleration and time. */
export type Variable = "s" | "u" | "v" | "a" | "t";
type Values = Record<Variable, Rational>;

/** An equation, as a left side that equals the sum of the terms on the right. */
export interface Equation {
  text: string;
  sides(values: Values): [left: Rational, ...right: Rational[]];
}

/** An equation solved for one variable. */
export interface Rule {
  finds: Variable;
  from: Equation;
  formula: string;
  value(values: Values): Rational;
}

const TWO = Rational.of(2);

/** Each equation, by the one variable that it lacks. */
export const WITHOUT: Readonly<Record<Variable, Equation>> = {
  s: { text: "v = u + a*t", sides: ({ u, v, a, t }) => [v, u, a.mul(t)] },
  u: {
    text: "s = v*t - a*t^2/2",
    sides: ({ s, v, a, t }) => [s, v.mul(t), a.mul(t.pow(2)).div(TWO).neg()],
  },
  v: {
    text: "s = u*t + a*t^2/2",
    sides: ({ s, u, a, t }) => [s, u.mul(t), a.mul(t.pow(2)).div(TWO)],
  },
  a: {
    text: "s = (u + v)*t/2",
    sides: ({ s, u, v, t }) => [s, u.mul(t).div(TWO), v.mul(t).div(TWO)],
  },
  t: {
    text: "v^2 = u^2 + 2*a*s",
    sides: ({ s, u, v, a }) => [v.pow(2), u.pow(2), TWO.mul(a).mul(s)],
  },
};

function rule(finds: Variable, lacking: Variable, formula: string, value: Rule["value"]): Rule {
  return { finds, from: WITHOUT[lacking], formula, value };
}

export const TIME_FROM_ACCELERATION: Rule = rule(
  "t",
  "s",
  "(v - u)/a",
  ({ u, v, a }) => v.sub(u).div(a),
);

export const TIME_FROM_DISPLACEMENT: Rule = rule(
  "t",
  "a",
  "2*s/(u + v)",
  ({ s, u, v }) => TWO.mul(s).div(u.add(v)),
);

/** What follows once the time is known. Rules that serve when it is 0 come first. */
export const RULES_WITH_TIME: readonly Rule[] = [
  rule("v", "s", "u + a*t", ({ u, a, t }) => u.add(a.mul(t))),
  rule("u", "s", "v - a*t", ({ v, a, t }) => v.sub(a.mul(t))),
  rule("s", "a", "(u + v)*t/2", ({ u, v, t }) => u.add(v).mul(t).div(TWO)),
  rule("a", "s", "(v - u)/t", ({ u, v, t }) => v.sub(u).div(t)),
  rule("v", "a", "2*s/t - u", ({ s, u, t }) => TWO.mul(s).div(t).sub(u)),
  rule("u", "a", "2*s/t - v", ({ s, v, t }) => TWO.mul(s).div(t).sub(v)),
  rule("u", "v", "s/t - a*t/2", ({ s, a, t }) => s.div(t).sub(a.mul(t).div(TWO))),
];
