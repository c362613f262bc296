/** Puts values and definitions into a tree that may hold operations. Nothing is worked out. */
import { ReckonerError } from "../../errors.ts";
import type { Context } from "../context.ts";
import { same } from "../expression/inspect.ts";
import {
  type Applied,
  list,
  nested,
  num,
  record,
  sym,
  type Tree,
  type Typed,
} from "../expression/tree.ts";
import {
  isConstant,
  mapVerbatim,
  mentions,
  partsOfKind,
  rewriteVerbatim,
  some,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import type { Definition, Program } from "../syntax/read.ts";

/** Marks a `subs` that waits for its operation to be carried out. */
export const AFTERWARDS: Readonly<Record<string, string>> = { when: "afterwards" };

export function hasOperations(e: Tree): boolean {
  return e.key.includes("{!");
}

/**
 * A value goes into an operation before it is carried out, unless it is for, or holds, one of the
 * operation's variables: in `diff(x^2, x)` at x = 3 the 3 must wait. A definition such as `y = x^2`
 * is shorthand, and so goes in first even then.
 */
export function withValuesPutIn(
  context: Context,
  e: Typed,
  values: ReadonlyMap<string, Typed>,
  areDefinitions = false,
): Typed {
  if (values.size === 0) return e;
  if (!hasOperations(e)) return substituteVerbatim(e, values);
  const inArgs = (own: ReadonlyMap<string, Typed>): Typed =>
    mapVerbatim(e, (arg) => withValuesPutIn(context, arg, own, areDefinitions));
  if (e.kind !== "operation") return inArgs(values);

  const variables = symbolsOf(
    ...context.methods.operationNamed(e.name)?.variablesOf?.(e.args) ?? [],
  );
  const present = [...values].filter(([name]) => mentions(e, sym(name)));
  const waits = ([name, value]: [string, Typed]): boolean =>
    variables.some((x) => x.name === name || (!areDefinitions && mentions(value, x)));
  if (!present.some(waits)) return inArgs(values);
  // Values go in all at once, so none that holds a symbol may go in ahead of another.
  const late = present.filter((pair) => waits(pair) || (!areDefinitions && !isConstant(pair[1])));
  const early = new Map(present.filter((pair) => !late.includes(pair)));
  return nested("subs", [inArgs(early), record(late)], AFTERWARDS);
}

function appliedDefinition(
  context: Context,
  { name, parameters = [], body }: Definition,
  use: Applied<"typed">,
): Typed {
  if (use.args.length !== parameters.length) {
    throw new ReckonerError(
      `${name} is defined with ${parameters.length} argument(s), but is given ${use.args.length}`,
    );
  }
  const orders = parameters.flatMap((x, i) =>
    use.orders[i] ? [list([x, num(use.orders[i])], "tuple")] : []
  );
  const derivative = orders.length > 0 ? nested("diff", [body, ...orders]) : body;
  const values = parameters.map((x, i): [string, Typed] => [x.name, use.args[i]])
    .filter(([own, value]) => !same(sym(own), value));
  return withValuesPutIn(context, derivative, new Map(values));
}

/** `e` with what is defined put in. The bodies of `definitions` hold no defined name. */
function withDefined(
  context: Context,
  e: Typed,
  definitions: ReadonlyMap<string, Definition>,
): Typed {
  const called = rewriteVerbatim<"typed">(e, (part) => {
    const definition = part.kind === "applied" ? definitions.get(part.name) : undefined;
    return part.kind === "applied" && definition?.parameters
      ? appliedDefinition(context, definition, part)
      : undefined;
  });
  const values = new Map([...definitions].map(([name, { body }]) => [name, body]));
  return withValuesPutIn(context, called, values, true);
}

function namesIn(e: Tree): Set<string> {
  return new Set(
    [...partsOfKind(e, "symbol"), ...partsOfKind(e, "applied")].map(({ name }) => name),
  );
}

/** Each definition with those before it put in, by name; a later one replaces an earlier. */
export function settledDefinitions(
  context: Context,
  definitions: readonly Definition[],
): Map<string, Definition> {
  const known = new Map<string, Definition>();
  for (const definition of definitions) {
    const visible = new Map(known);
    for (const { name } of definition.parameters ?? []) visible.delete(name);
    known.set(definition.name, {
      ...definition,
      body: withDefined(context, definition.body, visible),
    });
  }
  // A body may use a value that is given after it, as in f(x) = a*x; a = 2.
  for (const [name, definition] of known) {
    const later = new Map([...known].slice([...known.keys()].indexOf(name) + 1));
    for (const parameter of definition.parameters ?? []) later.delete(parameter.name);
    let { body } = definition;
    let used = namesIn(body);
    for (const [other, own] of later) {
      if (!used.has(other)) continue;
      body = withDefined(context, body, new Map([[other, own]]));
      used = namesIn(body);
    }
    if (
      some(
        body,
        (part) => (part.kind === "symbol" || part.kind === "applied") && part.name === name,
      )
    ) {
      throw new ReckonerError(`The definition of ${name} goes round in a circle`);
    }
    known.set(name, { ...definition, body });
  }
  return known;
}

/** The statements of a program, by text, with its definitions put in. */
export function withDefinitions(context: Context, { definitions, items }: Program): Typed[][] {
  if (definitions.length === 0) return items;
  const known = settledDefinitions(context, definitions);
  const written = [...items.flat(), ...definitions.map(({ body }) => body)];
  for (const name of known.keys()) {
    const isUse = (part: Tree): boolean =>
      (part.kind === "symbol" || part.kind === "applied") && part.name === name;
    if (!written.some((e) => some(e, isUse))) context.note`${name} is defined but not used`;
  }
  return items.map((own) => own.map((e) => withDefined(context, e, known)));
}

/** The entries of a list, at any depth, or the one value. */
export function membersOf(e: Typed): Typed[] {
  return e.kind === "list" ? e.args.flatMap(membersOf) : [e];
}
