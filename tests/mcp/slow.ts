/** Algebra that takes many seconds, so that a deadline or a cancellation is sure to meet it. */
export const SLOW_ALGEBRA = {
  name: "series",
  arguments: { expression: "tan(sin(tan(x)))^5/(1 + e^sin(x))", order: 100 },
};

/** Odds that take most of their allowance. */
export const HEAVY_ODDS = {
  name: "probability_calculate",
  arguments: { expression: "200d100kh50" },
};
