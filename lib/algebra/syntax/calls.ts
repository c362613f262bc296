/** Turns a function or an operation, as it was typed, into a node. */
import { toDouble } from "../canonical/signs.ts";
import type { Context, Signature } from "../context.ts";
import { recordOf } from "../expression/function_record.ts";
import {
  integerOf,
  isCall,
  isOne,
  isScalar,
  literalOf,
  nameOf,
  same,
} from "../expression/inspect.ts";
import {
  binder,
  callNode,
  type Comparison,
  logic,
  MINUS_ONE,
  nested,
  PI,
  piecewise,
  relation,
  type Tree,
  type Typed,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import {
  contains,
  mapVerbatim,
  mentions,
  rewriteVerbatim,
  substituteVerbatim,
  symbolsOf,
  withArgs,
} from "../expression/walk.ts";
import { syntaxError, type Token } from "./tokens.ts";
import { STRUCTURES } from "./vocabulary.ts";

const POPULATION_FORMS: Record<string, string> = { stdev: "pstdev", variance: "pvariance" };

function describeArity([least, most]: readonly [number, number]): string {
  if (most === Infinity) return least > 1 ? `at least ${least} arguments` : "a list of values";
  if (least === most) return `${least} argument${least === 1 ? "" : "s"}`;
  return `${least} ${most > least + 1 ? "to" : "or"} ${most} arguments`;
}

function requireArity(token: Token, arity: readonly [number, number], count: number): void {
  if (count >= arity[0] && count <= arity[1]) return;
  throw syntaxError(`${token.text} takes ${describeArity(arity)}, not ${count},`, token.position);
}

/** Pairs of a value and its condition, as in SymPy's `Piecewise`. */
export function casesOf(pairs: readonly Typed[], token: Token): Typed {
  const args = pairs.flatMap(({ kind, args: [value, condition, extra] }, i) => {
    if (kind !== "list" || !condition || extra || isScalar(condition) || !isScalar(value)) {
      const advice = "write Piecewise((x, x < 1), (1, True))";
      throw syntaxError("Each case needs a value and a condition", token.position, advice);
    }
    const isDefault = condition.kind === "logic" && condition.args.length === 0;
    return isDefault && condition.operator === "and" && i === pairs.length - 1
      ? [value]
      : [value, condition];
  });
  return piecewise(args);
}

function rootSum(token: Token, [polynomial, lambda]: Typed[]): Typed {
  const [variable, body] = lambda.args;
  if (lambda.kind !== "operation" || lambda.name !== "Lambda" || variable.kind !== "symbol") {
    const advice = "write RootSum(t^3 + t + 1, Lambda(t, t^2))";
    throw syntaxError("Unreadable RootSum", token.position, advice);
  }
  // SymPy may name the polynomial's variable differently from the function's.
  const [own, other] = symbolsOf(polynomial);
  const renaming = new Map(own && !other ? [[own.name, variable]] : []);
  return binder("RootSum", variable, [body, substituteVerbatim(polynomial, renaming)]);
}

const COMPARISONS: Record<string, Comparison> = { Eq: "=", Ne: "≠" };

/** The node for one of the `STRUCTURES`, which have no record as they are not functions. */
function structure(token: Token, name: string, args: Typed[]): Typed {
  const [first, second] = args;
  if (name in COMPARISONS) return relation(COMPARISONS[name], first, second);
  if (name === "Pow") return args[2] ? callNode("powmod", args) : verbatim.pow(first, second);
  if (name === "Rational") return second ? verbatim.div(first, second) : first;
  if (name === "RootSum") return rootSum(token, args);
  if (name === "Piecewise") return casesOf(args, token);
  if (name === "And" || name === "Or") return logic(name === "And" ? "and" : "or", args);
  return nested(name, args);
}

/** In a remainder, `17^-1` is the inverse of 17, not a fraction. */
export function remainder(context: Context, dividend: Typed, modulus: Typed): Typed {
  const withInverses = (e: Typed): Typed => {
    if (e.kind === "mul" || e.kind === "add") return mapVerbatim(e, withInverses);
    const exponent = e.kind === "pow" ? literalOf(e.args[1]) : undefined;
    // A typed division has the bare number -1 for its exponent, and a typed power never has.
    if (!exponent?.isInteger || exponent.sign >= 0) return e;
    if (e.args[1].kind === "number") {
      context.note`Read the division as ordinary; write ${
        e.args[0]
      }^-1 for an inverse modulo ${modulus}`;
      return e;
    }
    context.note`Read ${e} as a power of the inverse modulo ${modulus}`;
    return callNode("powmod", [...e.args, modulus]);
  };
  const isWholeModulus = (literalOf(modulus)?.isInteger ?? true) && !isOne(modulus) &&
    !contains(modulus, PI);
  return callNode("Mod", [isWholeModulus ? withInverses(dividend) : dividend, modulus]);
}

/** The arguments in one run, where the first of them are written in tuples of these lengths. */
function outOfTuples(token: Token, lengths: readonly number[], args: Typed[]): Typed[] {
  const groups = args.map((arg) => arg.kind === "list" ? arg.args : [arg]);
  if (groups.every((group, i) => group.length === (lengths[i] ?? 1))) return groups.flat();
  const problem = `${token.text} is known only with tuples of ${lengths.join(" and ")} parameters`;
  throw syntaxError(problem, token.position);
}

/** `2x + 3 mod 7` as `2x + 3` and 7: in a congruence, a last `mod` is that of the whole side. */
export function withoutModulus(side: Typed): [residue: Typed, modulus: Typed] | undefined {
  if (isCall(side, "Mod")) return [side.args[0], side.args[1]];
  const isNegated = side.kind === "mul" && side.args.length === 2 && same(side.args[0], MINUS_ONE);
  const last = side.kind === "add" || isNegated ? side.args.at(-1) : undefined;
  const [residue, modulus] = (last && withoutModulus(last)) ?? [];
  return residue && modulus && [withArgs(side, [...side.args.slice(0, -1), residue]), modulus];
}

export function buildCall(context: Context, token: Token, name: string, args: Typed[]): Typed {
  const arity = STRUCTURES.get(name);
  if (arity) {
    requireArity(token, arity, args.length);
    return structure(token, name, args);
  }
  const record = recordOf(name);
  if (record.tuples && args.length === record.tuples.length + 1) {
    return buildCall(context, token, name, outOfTuples(token, record.tuples, args));
  }
  const [only] = args;
  const isWrapped = args.length === 1 && only.kind === "list" && (record.arity?.[0] ?? 1) > 1;
  if (isWrapped) return buildCall(context, token, name, [...only.args]);
  requireArity(token, record.arity ?? [1, 1], args.length);
  const objection = record.objection?.(args);
  if (objection) throw syntaxError(objection, token.position);
  if (name === "log" && args.length === 1 && /^log$/i.test(token.text)) context.hasBareLog = true;
  if (name === "Mod") return remainder(context, args[0], args[1]);
  if (name in POPULATION_FORMS && !/^(stdev|variance)$/i.test(token.text)) {
    const other = POPULATION_FORMS[name];
    context
      .note`Read ${token.text} as the sample's, which divides by n - 1; ${other} is the population's`;
  }
  return callNode(name, args);
}

export function buildOperation(
  token: Token,
  { name, arity, completed }: Signature,
  args: Typed[],
  options: Record<string, string>,
): Typed {
  requireArity(token, arity, args.length);
  return nested(name, completed?.(args) ?? args, options);
}

/** Whether `sum(…)` runs over an index, as `sum(k^2, k, 1, n)` does, or adds up its arguments. */
export function hasIndex(context: Context, args: Typed[], declared: ReadonlySet<string>): boolean {
  const [body, second] = args;
  const index = second?.kind === "list" ? second.args[0] : args.length === 4 ? second : undefined;
  if (index?.kind !== "symbol" || (second.kind === "list" && second.args.length !== 3)) {
    return false;
  }
  if (mentions(body, index) || second.kind === "list") return true;
  if (declared.has(index.name)) return false;
  if (body.kind !== "symbol" || args[2].kind !== "symbol") return true;
  context.note`Added the four terms; for a sum over ${index}, write Sum(${body}, (${
    args.slice(1)
  }))`;
  return false;
}

/** The index of `cbrt` or `root` when it is odd, so that a negative number has a real root. */
export function oddIndexOf(e: Tree): number | undefined {
  const index = isCall(e, "root") ? integerOf(e.args[1]) : isCall(e, "cbrt") ? 3 : undefined;
  return index && index % 2 === 1 ? index : undefined;
}

/** Odd roots of negative numbers as a calculator takes them. */
export function withRealOddRoots(context: Context, e: Typed): Typed {
  if (!/~(cb)?ro?o?t/.test(e.key)) return e;
  return rewriteVerbatim(e, (part) => {
    const [radicand, ...index] = part.args;
    if (!oddIndexOf(part) || !(toDouble(radicand) < 0)) return undefined;
    context
      .note`Took the real root of ${radicand}; a power such as (-8)^(1/3) gives the principal complex root`;
    return verbatim.neg(callNode(nameOf(part), [verbatim.neg(radicand), ...index]));
  });
}
