import { createGenerator } from "../../lib/random/generator.ts";

const FUNCTIONS = "sin cos tan sec exp log sqrt cbrt abs atan asin sinh tanh floor erf gamma";

/** Seeded makers of input. */
export function expressionMaker(seed: string) {
  const generator = createGenerator(seed);
  const below = (bound: number) => generator.below(bound);
  const pick = <T>(...choices: T[]) => choices[below(choices.length)];

  function expression(depth: number, symbols = ["x", "x", "y"]): string {
    if (depth === 0) return pick(...symbols, ...symbols, "1", "2", "3", "12", "0.5", "pi", "e");
    const part = () => expression(below(depth), symbols);
    const inner = expression(depth - 1, symbols);
    return pick(
      `${inner} + ${part()}`,
      `${part()} - (${inner})`,
      `(${inner})*(${part()})`,
      `(${part()})/(${inner})`,
      `(${inner})^${pick("2", "3", "(-1)", "(-2)", "(1/2)", "(2/3)", "(-1/2)", `(${part()})`)}`,
      `${pick(...FUNCTIONS.split(" "))}(${inner})`,
      `${pick(...FUNCTIONS.split(" ").slice(0, 7))}(${inner})`,
    );
  }

  /** A sum of a few terms, with small whole coefficients. */
  function polynomial(symbols: string[], degree: number): string {
    const term = () =>
      [pick(1, 1, 2, 3, 5, -1, -2, -7), ...symbols.map((name) => `${name}^${below(degree + 1)}`)]
        .join("*");
    return Array.from({ length: 2 + below(3) }, term).join(" + ");
  }

  /** `text` with one character dropped, doubled or replaced. */
  function mutated(text: string): string {
    const at = below(text.length);
    return text.slice(0, at) + pick("", text[at].repeat(2), ..."()^/!|,=.\\√_") +
      text.slice(at + 1);
  }

  return { below, pick, expression, polynomial, mutated };
}
