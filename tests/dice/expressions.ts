import { createGenerator } from "../../lib/random/generator.ts";

/** Seeded makers of small expressions, which use every part of the grammar. Some are invalid. */
export function expressionMaker(seed: string | number) {
  const generator = createGenerator(seed);
  const below = (bound: number) => generator.below(bound);
  const pick = <T>(...choices: T[]) => choices[below(choices.length)];
  const maybe = (oneIn: number, make: () => string) => below(oneIn) === 0 ? make() : "";
  const test = () => pick("=", "<", "<=", ">", ">=", ">=", "<>") + (1 + below(4));

  const selection = () =>
    below(4) === 0 ? pick("k", "d") + test() : pick("kh", "kl", "dh", "dl") + pick(1, 1, 2, 2, 3);
  const count = () => `cs${test()}${maybe(4, () => `cs${test()}`)}${maybe(3, () => `f${test()}`)}`;
  const explosion = () => pick("!", "!", "!!", "!o", "!p", "!!p") + maybe(2, test);

  function pool() {
    const number = pick("", "1", "2", "2", "3", "3", "4", "(1d2)", "(1d3-1)", "(1d2!)");
    const sides = pick(
      "2",
      "3",
      "3",
      "4",
      "4",
      "F",
      "F.1",
      "{1,1,4}",
      "{-2,0:2,3}",
      "{2..4}",
      "d22",
      "(1d2+1)",
      "(2+1)",
    );
    return `${number}d${sides}` + maybe(5, () => pick("r", "ro") + maybe(2, test)) +
      maybe(6, selection) + maybe(3, explosion) + maybe(6, () => pick("min2", "max3", "min2max3")) +
      maybe(2, selection) + maybe(6, selection) + maybe(12, selection);
  }

  const dice = () =>
    pool() + maybe(4, () => pick(count(), count(), "cs", "cf")) +
    maybe(12, () => pick("adv", "dis", "sd"));
  const groupModifiers = () => maybe(1, selection) + maybe(4, selection) + maybe(3, count);

  function expression(depth = 2): string {
    if (depth === 0) return below(3) === 0 ? String(below(5)) : dice();
    const inner = () => expression(below(depth));
    return pick(
      dice,
      dice,
      dice,
      () => `${inner()}${pick("+", "-", "*")}${inner()}`,
      () => `(${inner()})${pick("/", "%")}${pick("2", "3", "-2", "1d3", "d{-2,1}")}`,
      () => `(${inner()})${pick("*1.5", "/0.4", "^2", "^3", "^(1d3-1)")}`,
      () =>
        `${pick("floor", "ceil", "round")}((${inner()})/${pick("2", "1d3")}${
          pick("", "*3", "+1/3", "%2", "-1d2/4")
        })`,
      () => `${pick("abs", "adv", "dis", "-")}(${inner()}-${below(4)})`,
      () => `${pick("min", "max")}(${inner()},${inner()})`,
      () => `((${inner()})${pick("<", "<=", ">", ">=", "==", "!=")}${inner()})`,
      () => `{${inner()},${maybe(3, () => "2x ")}${inner()}}${maybe(1, groupModifiers)}`,
      () => `{${pick(2, 3)}x ${inner()}}${maybe(2, groupModifiers)}`,
      () => `{${pool()}${maybe(2, () => `+${pool()}`)}}${groupModifiers()}`,
    )();
  }

  const SLIPS = [
    ..."0123456789dDkhlrxe!op+-*/%^(){}[]<>=,;#. fF",
    "999999",
    "adv",
    "−",
    "🎲",
    "\n",
    "1e9",
    "cs",
  ];

  /** An expression with a few characters added, lost or changed. */
  function mutated(): string {
    let text = expression(3);
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const at = below(text.length + 1);
      text = text.slice(0, at) + maybe(1 + below(2), () => pick(...SLIPS)) +
        text.slice(at + below(2));
    }
    return text;
  }

  return { expression, mutated, below };
}
