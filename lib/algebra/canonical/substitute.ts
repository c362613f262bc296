import { ReckonerError } from "../../errors.ts";
import { Undefined } from "../../numerics/ball.ts";
import { holdsForSign } from "../expression/evaluate.ts";
import { recordOf } from "../expression/function_record.ts";
import { isScalar, piecesOfCases, same } from "../expression/inspect.ts";
import {
  type Expr,
  num,
  type Piecewise,
  piecewise,
  type Sym,
  sym,
  type Tree,
  ZERO,
} from "../expression/tree.ts";
import { contains, some, substituteVerbatim, withArgs } from "../expression/walk.ts";
import { call, pow, product, sub, sum } from "./arithmetic.ts";
import { possibleSigns } from "./signs.ts";

function scalars(args: readonly Expr[]): readonly Expr[] {
  if (args.every(isScalar)) return args;
  throw new ReckonerError("A list or a comparison stands where a number belongs");
}

/** Whether a statement holds, if the signs that are known settle it. */
export function truthOf(statement: Expr): boolean | undefined {
  if (statement.kind === "logic") {
    const [truths, decisive] = [statement.args.map(truthOf), statement.operator === "or"];
    if (truths.includes(decisive)) return decisive;
    return truths.includes(undefined) ? undefined : !decisive;
  }
  if (statement.kind !== "relation" || statement.operator === "≡") return undefined;
  const { operator, args: [left, right] } = statement;
  const gap = sub(left, right);
  const signs = possibleSigns(gap).map((sign) => holdsForSign(operator, sign));
  return signs.length > 0 && signs.every((truth) => truth === signs[0]) ? signs[0] : undefined;
}

/** The cases that can still apply, or the one value that surely does. */
function openCases(e: Piecewise<"canonical">): Expr {
  const kept: Expr[] = [];
  for (const { value, condition } of piecesOfCases(e)) {
    const truth = !condition || truthOf(condition);
    if (truth) return kept.length > 0 ? piecewise([...kept, value]) : value;
    if (condition && truth === undefined) kept.push(value, condition);
  }
  if (kept.length === 0) throw new Undefined("None of the cases applies here");
  return piecewise(kept);
}

/** The node of the same kind as `e` over other arguments, in canonical form. */
export function rebuild(e: Tree, args: readonly Expr[]): Expr {
  switch (e.kind) {
    case "number":
      return e.decimal ? num(e.value) : e;
    case "symbol":
    case "constant":
      return e;
    case "add":
      return sum(scalars(args));
    case "mul":
      return product(scalars(args));
    case "pow":
      return pow(scalars(args)[0], args[1]);
    case "call":
      return call(e.name, ...scalars(args));
    case "piecewise":
      return openCases(piecewise(args));
    case "binder":
      return e.operator === "Integral" && same(args[1], args[2]) ? ZERO : withArgs(e, args);
    case "applied":
    case "relation":
    case "logic":
    case "list":
      return withArgs(e, args);
    case "operation":
      throw new ReckonerError(`${e.name}(…) cannot stand here`);
    case "quantity":
      throw new ReckonerError("Only evaluate reads units");
  }
}

/** Any tree in canonical form. */
export function canonical(e: Tree): Expr {
  if (e.kind !== "piecewise") return rebuild(e, e.args.map(canonical));
  // A case that does not apply may have no value.
  const cases = piecesOfCases(e).flatMap(({ value, condition }) => {
    const settled = condition && canonical(condition);
    if (settled && truthOf(settled) === false) return [];
    return [{ value, settled }];
  });
  const last = cases.findIndex(({ settled }) => !settled || truthOf(settled));
  const args = cases.slice(0, last < 0 ? undefined : last + 1)
    .flatMap(({ value, settled }) => settled ? [canonical(value), settled] : [canonical(value)]);
  return rebuild(e, args);
}

/** A call through simpler functions, if its record has them: Min, Max, Mod and binomial. */
export function inSimplerFunctions(e: Expr): Expr | undefined {
  const plain = e.kind === "call" ? recordOf(e.name).plainly?.(...e.args) : undefined;
  return plain && canonical(plain);
}

/** `e` with `change` applied to each argument. */
export function mapArgs(e: Expr, change: (arg: Expr) => Expr): Expr {
  const args = e.args.map((arg) => change(arg));
  return args.every((arg, i) => arg === e.args[i]) ? e : rebuild(e, args);
}

/** Applies `rule` to every part, innermost first. The rule gives undefined to leave a part alone. */
export function rewrite(e: Expr, rule: (part: Expr) => Expr | undefined): Expr {
  const inner = mapArgs(e, (arg) => rewrite(arg, rule));
  return rule(inner) ?? inner;
}

/** Applies `rule` to the outermost parts that it accepts, and not again to what it gives. */
export function replace(e: Expr, rule: (part: Expr) => Expr | undefined): Expr {
  return rule(e) ?? mapArgs(e, (arg) => replace(arg, rule));
}

export function substitute(e: Expr, target: Expr, value: Expr): Expr {
  if (
    target.kind === "symbol" && some(e, ({ kind }) => kind === "binder" || kind === "piecewise")
  ) {
    return canonical(substituteVerbatim(e, new Map([[target.name, value]])));
  }
  return replace(e, (part) => same(part, target) ? value : undefined);
}

/** `e` with the symbols that pass `test` marked positive, and no others. */
export function markPositive(e: Expr, test: (symbol: Sym) => boolean): Expr {
  return replace(
    e,
    (part) =>
      part.kind === "symbol" && part.positive !== test(part)
        ? sym(part.name, !part.positive, part.assumed)
        : undefined,
  );
}

export function unmark(e: Expr): Expr {
  return markPositive(e, () => false);
}

/** The factors or terms that are free of `x`, and those that hold it. */
export function partition(parts: readonly Expr[], x: Expr): [free: Expr[], bound: Expr[]] {
  return [parts.filter((part) => !contains(part, x)), parts.filter((part) => contains(part, x))];
}
