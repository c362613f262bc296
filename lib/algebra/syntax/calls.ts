/** Turns a function as it was typed into a node. */
import { GREEK } from "../../text/greek.ts";
import { nearest } from "../../text/nearest.ts";
import { literalOf } from "../numeric/evaluate.ts";
import { verbatim } from "../tree/definitions.ts";
import { callNode, type Expr, integerOf, isCall, num } from "../tree/expr.ts";
import { note } from "../working.ts";
import { syntaxError, type Token } from "./tokens.ts";
import { ARITY, constantNamed } from "./vocabulary.ts";

const POPULATION_FORMS: Record<string, string> = { stdev: "pstdev", variance: "pvariance" };

function describeArity([least, most]: readonly [number, number]): string {
  if (most === Infinity) return "a list of values";
  return least === most
    ? `${least} argument${least > 1 ? "s" : ""}`
    : `${least} or ${most} arguments`;
}

function isNegativeLiteral(e: Expr): boolean {
  return literalOf(e)?.sign === -1;
}

export function buildCall(token: Token, name: string, args: Expr[]): Expr {
  const arity = ARITY.get(name)!;
  if (args.length < arity[0] || args.length > arity[1]) {
    throw syntaxError(
      `${token.text} takes ${describeArity(arity)}, not ${args.length},`,
      token.position,
    );
  }
  const [first, second] = args;
  if (name === "Pow") return verbatim.pow(first, second);
  if (name === "Rational") return second ? verbatim.div(first, second) : first;
  if (name === "RootSum") {
    if (isCall(second, "Lambda") && second.args[0].kind === "symbol") {
      return callNode(name, [first, ...second.args]);
    }
    throw syntaxError(
      "Unreadable RootSum",
      token.position,
      "write RootSum(t^3 + t + 1, Lambda(t, t^2))",
    );
  }
  const index = name === "root" ? integerOf(second) : name === "cbrt" ? 3 : undefined;
  if (index && index % 2 === 1 && isNegativeLiteral(first)) {
    note`Took the real root of ${first}; a power such as (-8)^(1/3) gives the principal complex root`;
    return verbatim.neg(callNode(name, [num(literalOf(first)!.neg()), ...args.slice(1)]));
  }
  if (name in POPULATION_FORMS && !/^(stdev|variance)$/i.test(token.text)) {
    note`Read ${token.text} as the sample's, which divides by n - 1; ${
      POPULATION_FORMS[name]
    } is the population's`;
  }
  return callNode(name, args);
}

/** Refuses a name before a bracket unless it is surely a factor, as in `x(x + 1)`. */
export function requireFactor(token: Token, following: Token[], isDeclared: boolean): void {
  const name = token.text;
  if (isDeclared || constantNamed(name)) return;
  const isWord = name.length > 1 && !GREEK.has(name) && !/^[A-Za-z](\d+|_\w+)$/.test(name);
  const isAppliedToOne = following[0].kind === "name" && [")", ","].includes(following[1].text);
  if (!isWord && !(isAppliedToOne && /^[fghFGyuvO]$/.test(name))) {
    if (/^[fg]$/.test(name)) note`Read ${name}(…) as a product, not as a function`;
    return;
  }
  const tool = /^(diff|deriv|integra|lim|solve|series|simplify|expand|factor$)/i.test(name);
  const close = isWord ? nearest(name, ARITY.keys()) : [];
  const advice = tool
    ? "send the expression alone to the tool that does this"
    : `${
      close.length ? `did you mean ${close.join(" or ")}? Otherwise ` : ""
    }write ${name}*(…) for a product`;
  throw syntaxError(`Unknown function "${name}"`, token.position, advice);
}
