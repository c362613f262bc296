/** What differential equations and recurrences share: how they are sorted out, and how their answers are given. */
import { ReckonerError } from "../../../errors.ts";
import { TooLarge } from "../../../numerics/budget.ts";
import type { Context } from "../../context.ts";
import { withDecimalFactors } from "../../expression/decimal_factors.ts";
import { hasNumericRoot, isZero, rationalOf, same, termsOf } from "../../expression/inspect.ts";
import {
  type Applied,
  list,
  MINUS_ONE,
  ONE,
  record,
  relation,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { positionOf } from "../../expression/values.ts";
import { verbatim } from "../../expression/verbatim.ts";
import {
  isConstant,
  mentions,
  partsOfKind,
  rewriteVerbatim,
  some,
  substituteVerbatim,
  symbolsOf,
} from "../../expression/walk.ts";
import { toPlain, toStatement, toText } from "../../print/text.ts";
import { type Answer, decimalText, shown, withDecimals } from "../answer.ts";
import { notSettled, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { joinedBy, type Phrase, phraseOf, related } from "../phrases.ts";
import { isEquation, type SolveProblem } from "../problem.ts";
import { requireScalar } from "../variables.ts";

export const MOST_ORDER = 20;

/** The statements with `and` opened, and an equation of vectors as one for each entry. */
export function flatStatements(statements: readonly Typed[]): Typed[] {
  const entriesOf = (e: Typed): Typed[] => e.kind === "list" ? e.args.flatMap(entriesOf) : [e];
  return statements.flatMap((e) => {
    if (e.kind === "logic" && e.operator === "and") return flatStatements(e.args);
    if (!isEquation(e) || e.kind !== "relation" || e.args[0].kind !== "list") return [e];
    const [left, right] = e.args.map(entriesOf);
    if (left.length === right.length) return left.map((own, i) => relation("=", own, right[i]));
    throw new ReckonerError(`One side has ${left.length} entries and the other ${right.length}`);
  });
}

/** The statements with each value such as `k = 2` put in, and each bound such as `t > 0` assumed. */
export function withSideStatementsUsed(statements: readonly Typed[]): Typed[] {
  const values = new Map<string, Typed>();
  const rest = statements.filter((e) => {
    if (e.kind !== "relation" || e.operator === "≠" || e.operator === "≡") return true;
    const isTurned = e.args[1].kind === "symbol";
    const [x, bound] = isTurned ? e.args.toReversed() : e.args;
    const known = x.kind === "symbol" ? values.get(x.name) ?? x : undefined;
    if (known?.kind !== "symbol" || !isConstant(bound)) return true;
    const isVariable = statements.some((own) =>
      partsOfKind(own, "applied").some((use) => mentions(use, known))
    );
    if (e.operator === "=") return isVariable || !values.set(known.name, bound);
    const [end, isIncluded] = [positionOf(bound, new Map()), /[≤≥]/.test(e.operator)];
    const side = /[>≥]/.test(e.operator) !== isTurned
      ? { low: end, includesLow: isIncluded }
      : { high: end, includesHigh: isIncluded };
    const whole = { low: -Infinity, high: Infinity, includesLow: false, includesHigh: false };
    return Number.isNaN(end) ||
      !values.set(known.name, sym(known.name, false, { ...whole, ...known.assumed, ...side }));
  });
  return rest.map((e) => substituteVerbatim(e, values));
}

/** Left side minus right side. */
export function residualOf(statement: Typed): Typed {
  if (!isEquation(statement)) {
    throw new ReckonerError(
      `${toStatement(statement).slice(0, 100)} is no equation, nor a bound on one symbol`,
    );
  }
  const [left, right = ZERO] = statement.kind === "relation" ? statement.args : [statement];
  // A condition may stand at infinity, as y(oo) = 0 does.
  for (const side of [left, right]) {
    requireScalar(rewriteVerbatim(side, (part) => part.kind === "applied" ? ONE : undefined));
  }
  return isZero(right) ? left : verbatim.add(...termsOf(left), verbatim.neg(right));
}

export function requireCounts(
  kind: string,
  names: readonly string[],
  equations: number,
  order: number,
): void {
  if (equations !== names.length) {
    throw new ReckonerError(
      `There ${equations === 1 ? "is 1" : `are ${equations}`} ${kind}${
        equations === 1 ? "" : "s"
      } for ${names.length} unknown${names.length === 1 ? "" : "s"} (${
        names.join(", ")
      }): give one for each`,
    );
  }
  if (order > MOST_ORDER) throw new TooLarge(`The order is ${order}; the limit is ${MOST_ORDER}`);
}

/** The caller's order of the unknowns, if they were named. Refuses a name that is not one of them. */
export function inGivenOrder(names: string[], given: readonly string[], variable: Sym): string[] {
  const stranger = given.find((name) => !names.includes(name) && name !== variable.name);
  if (stranger) {
    throw new ReckonerError(
      `The unknown here is ${
        names.join(", ")
      }, a function of ${variable.name}, not ${stranger}; for another variable, write ${
        names[0]
      }(${stranger}) in the equation`,
    );
  }
  return [
    ...given.filter((name) => names.includes(name)),
    ...names.filter((name) => !given.includes(name)),
  ];
}

/** A value, with its text where it has an integral left in it or numbers that have no closed form. */
export function shownInDecimals(context: Context, value: Tree): Pick<Answer, "value" | "text"> {
  if (!hasNumericRoot(value) && !value.key.includes("{Integral:")) return { value };
  return { value, text: toText(withDecimalFactors(shown(context, value))) };
}

/** Each solution has a value for each unknown. A system's answer names them. */
export function solutionsAnswer(
  context: Context,
  problem: SolveProblem,
  heads: readonly Applied[],
  solutions: readonly (readonly Tree[])[],
  checked: Pick<Answer, "verified" | "evidence"> & { isApproximate?: boolean },
): Answer {
  const isNamed = problem.isSystem || heads.length > 1;
  const named = (own: readonly Tree[]): Tree =>
    record(heads.map(({ name }, i) => [name, own[i]] as const));
  const values = solutions.map((own) => isNamed ? named(own) : own[0]);
  const value = isNamed || values.length > 1 ? list(values) : values[0];
  const isNumber = !checked.isApproximate && solutions.flat().every(isConstant) &&
    problem.at && !solutions.flat().every((own) => rationalOf(own)?.isInteger);
  const stated = (own: readonly Tree[]): Phrase =>
    joinedBy(
      ", ",
      heads.map((head, i) =>
        related(
          phraseOf(head),
          checked.isApproximate ? "≈" : "=",
          phraseOf(withDecimalFactors(withDecimals(own[i]))),
        )
      ),
    );
  return {
    ...shownInDecimals(context, value),
    verified: checked.verified,
    evidence: checked.evidence,
    ...isNumber && { approximate: decimalText(value) },
    details: {
      solutions: solutions.map((own) =>
        Object.fromEntries(
          heads.map(({ name }, i) => [name, toText(withDecimalFactors(withDecimals(own[i])))]),
        )
      ),
    },
    statement: () =>
      related(
        joinedBy(", ", problem.statements.map(phraseOf)),
        "⟹",
        joinedBy(" or ", solutions.map(stated)),
      ),
  };
}

/** A claim as solutions, each with a value for each unknown; undefined if it is not written so. */
export function solutionsClaimed(
  { items }: Claim,
  names: readonly string[],
): Typed[][] | undefined {
  const opened = (e: Typed): Typed[] => {
    if (e.kind === "list" && e.names) {
      return e.args.map((own, i) => relation("=", sym(e.names?.[i] ?? ""), own));
    }
    return e.kind === "list" || e.kind === "logic" ? e.args.flatMap(opened) : [e];
  };
  const byName = new Map(names.map((name): [string, Typed[]] => [name, []]));
  const isUnknown = (e: Tree): boolean =>
    (e.kind === "applied" || e.kind === "symbol") && names.includes(e.name);
  for (const [i, item] of items.flatMap(opened).entries()) {
    const sides = item.kind === "relation" ? item.args : [sym(names[i % names.length]), item];
    const [head, value] = isUnknown(sides[0]) ? sides : sides.toReversed();
    if (!isEquation(item) || (head.kind !== "applied" && head.kind !== "symbol")) return undefined;
    if (!isUnknown(head) || some(value, isUnknown) || (head.kind === "applied" && head.orders[0])) {
      return undefined;
    }
    byName.get(head.name)?.push(value);
  }
  const columns = [...byName.values()];
  if (columns.some((column) => column.length !== columns[0].length)) {
    throw notSettled(`the answer must give a value for each of ${names.join(", ")}`);
  }
  return columns[0].map((_, k) => columns.map((column) => column[k]));
}

/** The symbols of a claim that the problem does not have. Refuses one that is likely another variable. */
export function constantsClaimed(claimed: readonly Tree[], x: Sym, ...given: Tree[]): Sym[] {
  const known = symbolsOf(x, ...given).map(({ name }) => name);
  const constants = symbolsOf(...claimed).filter(({ name }) => !known.includes(name));
  const other = constants.find(({ name }) => /^[xtn]$/.test(name));
  if (other) {
    throw notSettled(
      `the variable of the problem is ${x.name}, but the answer is in ${other.name}`,
    );
  }
  return constants;
}

/** A claim in the other usual letter, moved to `x`, where the problem never wrote its variable out. */
export function inVariable(context: Context, claim: Claim, x: Sym, given: readonly Tree[]): Claim {
  const [other] = symbolsOf(...claim.items).filter(({ name }) =>
    /^[xtn]$/.test(name) && name !== x.name && !given.some((e) => mentions(e, sym(name)))
  );
  const withoutHeads = (e: Tree): Tree =>
    rewriteVerbatim(e, (part) => part.kind === "applied" ? ONE : undefined);
  if (!other || [...given, ...claim.items].some((e) => mentions(withoutHeads(e), x))) return claim;
  context.note`Took ${other} for the variable`;
  return { items: claim.items.map((item) => substituteVerbatim(item, new Map([[other.name, x]]))) };
}
/** A residual as the equation that it was made from. */
export function conditionText(residual: Typed): string {
  const terms = termsOf(residual);
  const last = terms[terms.length - 1];
  const hasRight = terms.length > 1 && last.kind === "mul" && last.args.length === 2 &&
    same(last.args[0], MINUS_ONE);
  if (!hasRight) return `${toPlain(residual)} = 0`;
  return `${toPlain(terms.length > 2 ? verbatim.add(...terms.slice(0, -1)) : terms[0])} = ${
    toPlain(last.args[1])
  }`;
}

export function tooFewConstants(found: number, wanted: number): Judgement {
  return wrong(
    `It is a solution, but has ${found} independent constant${
      found === 1 ? "" : "s"
    } where the general one has ${wanted}`,
  );
}
