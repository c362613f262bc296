/** The dimensions of operations whose variable takes its dimension from a bound or a value. */
import { combined, PURE } from "../../units/coherent.ts";
import type { Dimension } from "../../units/measure.ts";
import { infinitySign, integerOf } from "../expression/inspect.ts";
import { list, type Nested, ONE, record, type Typed } from "../expression/tree.ts";
import { symbolsOf, withArgs } from "../expression/walk.ts";
import { commonDimension, type Measured } from "./measured.ts";

type Scope = ReadonlyMap<string, Dimension>;
type Measure = (e: Typed, variables: Scope) => Measured;

/** `integrate(f, x, a, b)` and `integrate(f, (y, c, d), (x, a, b))`. */
function ofIntegral(source: Nested<"typed">, outer: Scope, measure: Measure): Measured | undefined {
  const [body, ...rest] = source.args;
  const ranges = rest[0]?.kind === "list" ? rest.map(({ args }) => args) : [rest];
  const variables = new Map(outer);
  const bounds: Typed[] = [];
  let dimension = PURE;
  for (const [x, ...ends] of ranges.toReversed()) {
    if (x?.kind !== "symbol" || ends.length !== 2) return undefined;
    const measured = ends.map((end) => measure(end, variables));
    const own = commonDimension(
      "integrate between",
      measured.filter(({ source }) => !infinitySign(source)),
    );
    variables.set(x.name, own);
    dimension = combined(dimension, own);
    bounds.unshift(list([x, ...measured.map(({ tree }) => tree)], "tuple"));
  }
  const integrand = measure(body, variables);
  const tree = withArgs(source, [integrand.tree, ...bounds]);
  return { source, tree, dimension: combined(dimension, integrand.dimension) };
}

/** `diff(f, x)`, `diff(f, x, 2)` and `diff(f, (x, 2))`, where x is given a value afterwards. */
function ofDerivative(source: Nested<"typed">, variables: Scope, measure: Measure): Measured {
  const [body, ...rest] = source.args;
  const { tree, dimension: whole } = measure(body, variables);
  const written = rest.length > 0
    ? rest.flatMap((e) => e.kind === "list" ? e.args : [e])
    : symbolsOf(tree);
  const dimension = written.reduce((all, x, i) => {
    const order = integerOf(written[i + 1] ?? ONE) ?? 1;
    return x.kind === "symbol" ? combined(all, variables.get(x.name) ?? PURE, -order) : all;
  }, whole);
  return { source, tree: withArgs(source, [tree, ...rest]), dimension };
}

/** `f.subs(x, 2 m)` and `f.subs({x: 2 m})`. */
function ofSubstitution(
  source: Nested<"typed">,
  outer: Scope,
  measure: Measure,
): Measured | undefined {
  const [body, first, second] = source.args;
  const names = first.kind === "symbol" && second
    ? [first.name]
    : first.kind === "list" && first.names;
  if (!names) return undefined;
  const values = (second ? [second] : first.args).map((value) => measure(value, outer));
  const variables = new Map([
    ...outer,
    ...names.map((name, i) => [name, values[i].dimension] as const),
  ]);
  const { tree, dimension } = measure(body, variables);
  const given = record(names.map((name, i) => [name, values[i].tree]));
  return { source, tree: withArgs(source, [tree, given]), dimension };
}

/** Undefined for any other operation, or form of these. */
export function measuredCalculus(
  source: Nested<"typed">,
  variables: Scope,
  measure: Measure,
): Measured | undefined {
  if (source.name === "integrate") return ofIntegral(source, variables, measure);
  if (source.name === "diff") return ofDerivative(source, variables, measure);
  return source.name === "subs" ? ofSubstitution(source, variables, measure) : undefined;
}
