import { createGenerator } from "../../lib/random/generator.ts";

/** The names in force, by what they hold, and the functions that may be called. */
interface Scope {
  numbers: string[];
  pools: string[];
  hands: string[];
  calls: ((scope: Scope, depth: number) => string)[];
}

/** A seeded maker of small programs, which use every part of their grammar. Some are invalid. */
export function programMaker(seed: string | number) {
  const generator = createGenerator(seed);
  const below = (bound: number) => generator.below(bound);
  const pick = <T>(...choices: T[]) => choices[below(choices.length)];
  const oneOf = (...makers: (() => string)[]) => pick(...makers)();
  const sign = () => pick("<", "<=", ">", ">=", ">=", "==", "!=");
  const word = () => pick('"a"', '"b"', '"c"');
  let names = 0;
  const fresh = () => `n${names++}`;

  const small = (scope: Scope) =>
    oneOf(() => "d2", () => "d3-1", () => `min(2,abs(${leaf(scope)}))`);

  function leaf({ numbers, pools }: Scope): string {
    const named = [...numbers, ...numbers, ...pools];
    if (named.length > 0 && below(4) > 0) return pick(...named);
    return pick("d2", "d3", "d{-1,2}", "1", "2", "3", "0");
  }

  function dice(scope: Scope): string {
    const count = below(6) === 0 ? `(${small(scope)})` : pick(1, 2, 2, 3, 3);
    const sides = pick("2", "3", "3", "4", "F", "{1,1,3}", "{1,2,4}", "(d2+1)");
    const modifier = below(2) === 0 ? "" : pick(
      ...["kh2", "kl2", "dl1", "k>=2", "kh2k<3", "d<2kl2", "ro1", "min2", "!", "!!", "!o", "u"],
      ...["cs>=2", "kh2cs>=2f1", `cs>=(${leaf(scope)})`, `kh(${small(scope)})`, "ro<=(d2)"],
    );
    return `${count}d${sides}${modifier}`;
  }

  function pool(scope: Scope, depth: number): string {
    if (scope.pools.length > 0 && below(4) > 0) return pick(...scope.pools);
    if (depth === 0 || below(2) === 0) return dice(scope);
    const inner = () => pool(scope, depth - 1);
    return oneOf(
      () => `draw(${pick("2", "3", small(scope))}, ${pick("{1..3: 2}", "{1: 3, 2, 4}", "{1..4}")})`,
      () => `draw(3, {1..2: 2, 5})${pick("kh2", "k>1", "max2", "cs>=2")}`,
      () => `(${inner()} + ${inner()})`,
      () => `(if ${condition(scope, 0)} then ${inner()} else ${inner()})`,
      () => `{${pick("2x ", "(d3-1)x ", "d2, ")}(${number(scope, 0)})}${pick("", "kh1", "dl1")}`,
      () => `{${dice(scope)}+${dice(scope)}}${pick("kh2", "dl1", "cs>=(d2)")}`,
      () => block(scope, depth, pool),
    );
  }

  const hand = ({ hands }: Scope) =>
    hands.length > 0
      ? pick(...hands)
      : pick("2d{a: 2, b, c}", "draw(2, {a: 2, b: 2, c})", "{2x pick(d2)}");

  function reading(scope: Scope, depth: number): string {
    const from = pool(scope, depth);
    return oneOf(
      () => `count(${from} ${sign()} ${leaf(scope)})`,
      () => `count((${from}) ${sign()} ${pick("2", "2", "3", `max(${pool(scope, 0)})`)})`,
      () => `${pick("max", "min", "largest_set", "longest_run", "count")}(${from})`,
      () => `${pick("max", "min", "largest_set", "longest_run")}(${from})`,
      () =>
        `${pick("nth_highest", "nth_lowest", "highest", "lowest", "sets")}(${from}, ${
          pick("1", "2", "2", "3", "d2")
        })`,
      () => pick(`count(${hand(scope)}, ${word()})`, `largest_set(${hand(scope)})`),
    );
  }

  function condition(scope: Scope, depth: number): string {
    if (depth === 0 || below(2) === 0) return `${number(scope, depth)} ${sign()} ${leaf(scope)}`;
    const inner = () => condition(scope, depth - 1);
    return oneOf(
      () => `${inner()} ${pick("and", "or")} ${inner()}`,
      () => `not (${inner()})`,
      () => `pick(${leaf(scope)}) ${pick("==", "!=")} ${word()}`,
    );
  }

  /** A definition, and the scope that follows it. */
  function definition(scope: Scope, depth: number): [string, Scope] {
    const name = fresh();
    const kind = pick("numbers", "numbers", "pools", "pools", "pools", "hands" as const);
    const value = kind === "numbers"
      ? number(scope, depth)
      : kind === "pools"
      ? pool(scope, depth)
      : hand(scope);
    return [`${name} = ${value}`, { ...scope, [kind]: [...scope[kind as "pools"], name] }];
  }

  function block(scope: Scope, depth: number, body: typeof number): string {
    const [text, inner] = definition(scope, depth - 1);
    const value = body(inner, depth - 1);
    return uses(value, text) ? `(${text}; ${value})` : value;
  }

  function number(scope: Scope, depth: number): string {
    if (depth === 0) return below(3) === 0 ? reading(scope, 0) : leaf(scope);
    const inner = () => number(scope, below(depth));
    return oneOf(
      () => reading(scope, depth),
      () => `(${inner()} ${pick("+", "+", "-", "*")} ${inner()})`,
      () => `(${inner()} + ${inner()} - ${inner()})`,
      () => `(${reading(scope, 0)} + 5*${reading(scope, 0)})`,
      () => `(if ${condition(scope, depth - 1)} then ${inner()} else ${inner()})`,
      () => `(${condition(scope, depth - 1)})`,
      () => `sum(${pick("2x", `(${small(scope)})x`)} (${inner()}))`,
      () => pick(`adv(${inner()})`, `max(${inner()}, ${inner()})`, `(${inner()}/2)`),
      () => `${pick("ceil", "round")}(${inner()}/2 + ${leaf(scope)}/3)`,
      () => block(scope, depth, number),
      () => scope.calls.length > 0 ? pick(...scope.calls)(scope, depth - 1) : inner(),
      () => scope.calls.length > 0 ? pick(...scope.calls)(scope, depth - 1) : dice(scope),
    );
  }

  /** A function, and the scope that follows it. Its first parameter counts its calls down. */
  function routine(scope: Scope): [string, Scope] {
    const [name, left, held] = [fresh(), fresh(), fresh()];
    const takesPool = below(3) === 0;
    const inner = takesPool
      ? { ...scope, numbers: [...scope.numbers, left], pools: [...scope.pools, held] }
      : { ...scope, numbers: [...scope.numbers, left, held] };
    const argument = takesPool ? pool : number;
    const again = () => `${name}(${left} - ${pick("1", "1", "d2")}, ${argument(inner, 0)})`;
    const some = () => number(inner, below(2));
    const rest = oneOf(
      some,
      again,
      () => `${some()} + ${again()}`,
      () => `if ${condition(inner, 0)} then ${again()} else ${pick(some, again)()} - 1`,
      () => pick(`${again()} + ${again()}`, `max(${some()}, ${again()})`, `1 - 2*${again()}`),
      () => `(own = ${again()}; own * own)`,
    );
    const end = takesPool ? `${pick("max", "largest_set", "sum")}(${held})` : held;
    const call = (outer: Scope, depth: number) =>
      `${name}(${pick("1", "2", "d2")}, ${argument(outer, depth)})`;
    return [
      `${name}(${left}, ${held}) = if ${left} <= 0 then ${end} else ${rest}`,
      { ...scope, calls: [...scope.calls, call] },
    ];
  }

  const uses = (text: string, statement: string) =>
    new RegExp(String.raw`\b${/^\w+/.exec(statement)![0]}\b`).test(text);

  return function program(): string {
    names = 0;
    let scope: Scope = { numbers: [], pools: [], hands: [], calls: [] };
    const statements = ['pick(x) = if x > 1 then "a" else if x == 1 then "b" else "c"'];
    for (let left = below(4); left > 0; left--) {
      const [text, next] = below(3) === 0 ? routine(scope) : definition(scope, below(2));
      statements.push(text);
      scope = next;
    }
    const result = below(12) === 0
      ? pick(hand(scope), `if ${condition(scope, 1)} then ${word()} else ${leaf(scope)}`)
      : number(scope, 1 + below(2));
    return statements.reduceRight(
      (text, one) => uses(text, one) ? `${one}; ${text}` : text,
      result,
    );
  };
}
