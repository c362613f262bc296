/** Turns a function as it was typed into a node. */
import { GREEK } from "../../text/greek.ts";
import { nearest } from "../../text/nearest.ts";
import { verbatim } from "../tree/definitions.ts";
import { callNode, type Expr, integerOf, isCall, nameOf, symbolsOf } from "../tree/expr.ts";
import { toDouble } from "../tree/signs.ts";
import { rewriteVerbatim, substituteVerbatim } from "../tree/substitute.ts";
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
  if (name === "polylog" && integerOf(first) !== 2) {
    throw syntaxError("Only the dilogarithm is known", token.position, "write polylog(2, x)");
  }
  if (name === "RootSum") {
    if (isCall(second, "Lambda") && second.args[0].kind === "symbol") {
      // SymPy may name the polynomial's variable differently from the function's.
      const [own, other] = symbolsOf(first);
      const renaming = new Map(own && !other ? [[own.name, second.args[0]]] : []);
      return callNode(name, [substituteVerbatim(first, renaming), ...second.args]);
    }
    throw syntaxError(
      "Unreadable RootSum",
      token.position,
      "write RootSum(t^3 + t + 1, Lambda(t, t^2))",
    );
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

/** The index of `cbrt` or `root` when it is odd, so that a negative number has a real root. */
export function oddIndexOf(e: Expr): number | undefined {
  const index = isCall(e, "root") ? integerOf(e.args[1]) : isCall(e, "cbrt") ? 3 : undefined;
  return index && index % 2 === 1 ? index : undefined;
}

/** Odd roots of negative numbers as a calculator takes them. */
export function withRealOddRoots(e: Expr): Expr {
  return rewriteVerbatim(e, (part) => {
    if (!oddIndexOf(part) || !(toDouble(part.args[0]) < 0)) return undefined;
    note`Took the real root of ${
      part.args[0]
    }; a power such as (-8)^(1/3) gives the principal complex root`;
    return verbatim.neg(callNode(nameOf(part), part.args.with(0, verbatim.neg(part.args[0]))));
  });
}
