/** Puts values in for symbols, and stays exact. */
import { ReckonerError } from "../../errors.ts";
import { attempt } from "../../numerics/budget.ts";
import { expand } from "../canonical/expand.ts";
import { canonical } from "../canonical/substitute.ts";
import type { Context } from "../context.ts";
import { isScalar } from "../expression/inspect.ts";
import { shortest } from "../expression/length.ts";
import { type Nested, nested, sym, type Typed } from "../expression/tree.ts";
import {
  isConstant,
  mentions,
  rewriteVerbatim,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import { FORM_ALLOWANCE } from "../limits.ts";
import { withRealOddRoots } from "../syntax/calls.ts";
import { type Answer, entryByEntry } from "./answer.ts";
import { requireWith } from "./conditions.ts";
import type { Operation } from "./operation.ts";
import { equated, whenPhrase } from "./phrases.ts";
import { firstEqual } from "./rewrite.ts";
import { AFTERWARDS, withValuesPutIn } from "./values.ts";
import { requireSymbol, requireValue } from "./variables.ts";

/** The pairs of `subs(e, x, 2)`, `subs(e, x = 2)`, `subs(e, {x: 2})` and `subs(e, [(x, 2)])`. */
function pairsOf(args: readonly Typed[]): [Typed, Typed][] {
  const [first, second] = args;
  if (args.length === 2 && isScalar(first) && second.kind !== "relation") return [[first, second]];
  return args.flatMap((arg): [Typed, Typed][] => {
    if (arg.kind === "relation" && arg.operator === "=") return [[arg.args[0], arg.args[1]]];
    if (arg.kind !== "list") {
      throw new ReckonerError("Unreadable subs: write f.subs(x, 2) or f.subs({x: 2, y: 3})");
    }
    return arg.names?.map((name, i) => [sym(name), arg.args[i]]) ?? pairsOf(arg.args);
  });
}

/** The exact value of a tree into which values have been put. */
export function substituted(context: Context, filled: Typed): Answer {
  return entryByEntry(withRealOddRoots(context, filled), (entry) => {
    const e = canonical(requireValue(entry));
    const form = shortest(e, attempt(() => expand(e), FORM_ALLOWANCE));
    context.step`Work it out: ${form}`;
    return firstEqual(context, entry, [form], "value");
  });
}

/** An integral that was left as it stood is tried again once it has no parameter. */
function withIntegralsTried(context: Context, e: Typed): Typed {
  return context.resolve(
    rewriteVerbatim<"typed">(
      e,
      (part) =>
        part.kind === "binder" && part.operator === "Integral" && isConstant(part)
          ? nested("integrate", [part.args[0], part.variable, ...part.args.slice(1)])
          : undefined,
    ),
  );
}

function run(context: Context, call: Nested<"typed">): Answer {
  const [e, ...rest] = call.args;
  const values = new Map(
    pairsOf(rest).map((
      [target, value],
    ) => [requireSymbol(target, "subs").name, context.resolve(value)]),
  );
  let filled: Typed;
  if (call.options.when === AFTERWARDS.when) {
    const [inner, conditions] = context.withConditions(() => context.resolve(e));
    requireWith(context, conditions, values);
    filled = withIntegralsTried(context, substituteVerbatim(inner, values));
  } else {
    const absent = [...values.keys()].filter((name) => !mentions(e, sym(name)));
    if (absent.length > 0) context.note`There is no ${absent.join(" or ")} to put a value in for`;
    const isChained = [...values].some(([own, value]) =>
      symbolsOf(value).some(({ name }) => name !== own && values.has(name))
    );
    if (isChained) context.note`The values were put in all at once, not one after another`;
    filled = context.resolve(withValuesPutIn(context, e, values));
  }
  const answer = substituted(context, filled);
  return { ...answer, statement: () => whenPhrase(equated(e, answer.value), values) };
}

export const SUBS: Operation = {
  name: "subs",
  spellings: ["substitute"],
  arity: [2, Infinity],
  options: Object.keys(AFTERWARDS),
  holdsArguments: true,
  leavesUnsimplified: true,
  variablesOf: (args) => pairsOf(args.slice(1)).map(([target]) => target),
  run,
};
