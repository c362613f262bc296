/** Numbers, names, calls and what follows them, such as `!` and `.subs(…)`. */
import { Rational } from "../../numbers/rational.ts";
import { GREEK } from "../../text/greek.ts";
import { hasRecord } from "../expression/function_record.ts";
import { isScalar, literalOf, same } from "../expression/inspect.ts";
import {
  applied,
  callNode,
  logic,
  nested,
  num,
  ONE,
  sym,
  type Typed,
  ZERO,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { symbolsOf } from "../expression/walk.ts";
import { LIMITS } from "../limits.ts";
import { argumentsOf, bracketed, CLOSERS, type OperatorGrammar } from "./brackets.ts";
import { buildCall, buildOperation, hasIndex } from "./calls.ts";
import { closerOf, type Cursor, directlyInside } from "./cursor.ts";
import { requireFactor } from "./names.ts";
import { command, differentialAt, leibniz, limitSign, script } from "./notations.ts";
import { isSpaced, syntaxError, type Token } from "./tokens.ts";
import {
  functionNamed,
  isProse,
  leafNamed,
  needsBrackets,
  subscriptedFunction,
} from "./vocabulary.ts";

export const ROOT_SIGNS: ReadonlyMap<string, string> = new Map([
  ["√", "sqrt"],
  ["∛", "cbrt"],
  ["∜", "root"],
]);

/** SymPy's requests to work something out, which every answer already is. */
const IDLE_METHODS = ["doit", "evalf", "n"];

function isBeforeBracket({ cursor }: OperatorGrammar): boolean {
  return /^[([{]$/.test(cursor.peek().text);
}

/** Whether the bracket that comes next holds a list or several values, as a factor's would not. */
function holdsArguments({ tokens, at }: Cursor): boolean {
  return directlyInside(tokens, at).some((i) => /^[,[]$/.test(tokens[i].text));
}

function signedPrimary(grammar: OperatorGrammar): Typed {
  return grammar.cursor.nested(() =>
    grammar.isNegated() ? verbatim.neg(grammar.primary()) : grammar.primary()
  );
}

/** Whether a `%` that comes next is a percentage, as in `15%` and `15% x`, and not a remainder. */
function isPercent(grammar: OperatorGrammar): boolean {
  const [before, sign, after] = [-1, 0, 1].map((ahead) => grammar.cursor.peek(ahead));
  if (sign.text !== "%") return false;
  return !grammar.startsOperand(after) || after.text === "of" ||
    (before.kind === "number" && after.kind === "name" && !isSpaced(before, sign));
}

/** `.subs(x, 2)` or `.T`, after its dot: the operation with `receiver` as its first argument. */
function method(grammar: OperatorGrammar, receiver: Typed): Typed {
  const { cursor, context } = grammar;
  const token = cursor.take();
  const isField = cursor.peek().text !== "(" && !context.methods.operationNamed(token.text) &&
    (receiver.kind === "operation" ||
      (receiver.kind === "symbol" && grammar.names.declared.has(receiver.name)));
  const { args, options } = cursor.peek().text === "("
    ? argumentsOf(grammar)
    : { args: [], options: {} };
  if (token.text === "T") return nested("transpose", [receiver]);
  if (IDLE_METHODS.includes(token.text) && args.length === 0) return receiver;
  const signature = context.methods.operationNamed(token.text);
  if (signature) return buildOperation(token, signature, [receiver, ...args], options);
  if (isField) return nested("getattr", [receiver], { word: token.text });
  throw syntaxError(`Unknown method ".${token.text}"`, token.position, "write * for a product");
}

export function postfixed(grammar: OperatorGrammar): Typed {
  const { cursor, context } = grammar;
  let e = grammar.primary();
  for (let count = 0; count < LIMITS.nesting && cursor.accept("."); count++) e = method(grammar, e);
  if (cursor.peek().text === "'") {
    throw syntaxError(`Unexpected "'"`, cursor.peek().position, "write diff(f, x) or transpose(A)");
  }
  if (cursor.accept("!")) {
    if (cursor.peek().text === "!") {
      throw syntaxError('Ambiguous "!!"', cursor.peek().position - 1, "write a factorial as (n!)");
    }
    e = callNode("factorial", [e]);
  }
  const isWord = /^deg(rees?)?$/.test(cursor.peek().text) && cursor.peek(1).text !== "(";
  if (cursor.peek().text === "°" || isWord) {
    const { position } = cursor.take();
    if (/^([CFK]|[Cc]elsius|[Ff]ahrenheit)$/.test(cursor.peek().text)) {
      throw syntaxError("A temperature is not an angle", position, "only evaluate reads units");
    }
    return callNode("radians", [e]);
  }
  if (!isPercent(grammar)) return e;
  cursor.take();
  cursor.accept("of");
  context.note`Read ${e}% as ${e}/100`;
  return verbatim.div(e, num(100));
}

function root(grammar: OperatorGrammar, sign: Token, name: string): Typed {
  const { cursor, context } = grammar;
  const index = sign.text === "∜"
    ? [num(4)]
    : cursor.peek().text === "["
    ? [bracketed(grammar)]
    : [];
  const isBare = !CLOSERS.has(cursor.peek().text);
  const radicand = signedPrimary(grammar);
  if (isBare && (cursor.peek().kind === "name" || cursor.peek().text === "^")) {
    context.note`Took the root of ${radicand} alone; bracket a longer radicand`;
  }
  return buildCall(context, sign, index.length ? "root" : name, [radicand, ...index]);
}

/** The `2x` of `sin 2x cos x`: factors side by side, up to the next function or bracket. */
function bareArgument(grammar: OperatorGrammar, name: Token): Typed {
  const { cursor, context } = grammar;
  if (!grammar.startsOperand() && cursor.peek().text !== "-") {
    const advice = `write ${name.text}(x)`;
    throw syntaxError(`${name.text} needs an argument`, cursor.peek().position, advice);
  }
  const factors = [grammar.signed()];
  const isFactor = ({ kind, text }: Token): boolean => kind === "name" && !functionNamed(text);
  while (isFactor(cursor.peek()) && grammar.continuesProduct()) factors.push(grammar.power());
  const argument = factors.length > 1 ? verbatim.mul(...factors) : factors[0];
  if (argument.size > 1 || cursor.peek().text === "/") {
    context.note`Applied ${name.text} to ${argument}`;
  }
  return argument;
}

function functionCall(grammar: OperatorGrammar, token: Token, name: string): Typed {
  const { cursor, context, names } = grammar;
  const isSubscripted = name === "log" && cursor.accept("_");
  const base = isSubscripted ? [script(grammar)] : [];
  let exponent = cursor.accept("^") ? signedPrimary(grammar) : undefined;
  if (exponent && literalOf(exponent)?.neg().isOne && hasRecord(`a${name}`)) {
    context.note`Read ${token.text}^-1 as the inverse function a${name}`;
    [name, exponent] = [`a${name}`, undefined];
  } else if (exponent && literalOf(exponent)?.neg().isOne) {
    const advice =
      `write 1/${token.text}(x) for the reciprocal; for the inverse, solve ${token.text}(x) = y`;
    throw syntaxError(`${token.text}^-1 may be an inverse or a reciprocal`, token.position, advice);
  }
  const { args, options } = isBeforeBracket(grammar)
    ? argumentsOf(grammar)
    : { args: [bareArgument(grammar, token)], options: {} };
  if (Object.keys(options).length > 0) {
    throw syntaxError(`${token.text} takes no words in quotes`, token.position);
  }
  const value = name === "sum" && hasIndex(context, args, names.declared)
    ? nested("Sum", args)
    : buildCall(context, token, name, [...args, ...base]);
  return exponent ? verbatim.pow(value, exponent) : value;
}

/** The least order that is written `y^(4)`; a smaller one in brackets is more likely a power. */
const LEAST_BRACKETED_ORDER = 3;

/** `y`, `y''`, `y^(4)` or `y'(0)`. With no bracket it has no argument until the reader gives it one. */
function unknownFunction(grammar: OperatorGrammar, { text: name, position }: Token): Typed {
  const { cursor, context } = grammar;
  let order = 0;
  while (cursor.accept("'")) order++;
  const raised = [0, 1, 2, 3].map((ahead) => cursor.peek(ahead).text).join("");
  const written = Number(/^\^\((\d+)\)$/.exec(raised)?.[1]);
  if (order === 0 && written >= LEAST_BRACKETED_ORDER && written <= LIMITS.derivativeOrder) {
    context.note`Read ${name}^(${written}) as a derivative; write ${name}^${written} for a power`;
    [order, cursor.at] = [written, cursor.at + 4];
  }
  // In y' = y(1 - y) the bracket is a factor, as it holds the function itself.
  const inside = cursor.tokens.slice(cursor.at, closerOf(cursor.tokens, cursor.at));
  const isFactor = inside.some(({ text }, i) =>
    grammar.names.functions.has(text) && !/^[(']$/.test(inside[i + 1]?.text ?? "")
  );
  if (cursor.peek().text !== "(" || isFactor) return order ? applied(name, [], [order]) : sym(name);
  const { args } = argumentsOf(grammar);
  if (args.length === 0 || (order > 0 && args.length > 1)) {
    throw syntaxError(`${name} needs one argument here`, position);
  }
  return applied(name, args, args.map(() => order));
}

/** `d(x^2)/dx`, if the `d` just read starts that. */
function derivativeOfBracket(grammar: OperatorGrammar): Typed | undefined {
  const { cursor } = grammar;
  const end = closerOf(cursor.tokens, cursor.at);
  const [slash, below] = cursor.tokens.slice(end + 1, end + 3);
  if (cursor.peek().text !== "(" || slash?.text !== "/" || !/^d[A-Za-z]$/.test(below.text)) return;
  const body = bracketed(grammar);
  cursor.at += 2;
  return nested("diff", [body, sym(below.text[1])]);
}

function named(grammar: OperatorGrammar, token: Token): Typed {
  const { cursor, context, names } = grammar;
  const { text, position } = token;
  const [isDeclared, hasBracket] = [names.declared.has(text), isBeforeBracket(grammar)];
  if (names.functions.has(text)) return unknownFunction(grammar, token);
  const isArrowed = [1, 2, 3].some((ahead) => cursor.peek(ahead).text === "→");
  if (/^lim(it)?$/.test(text) && isArrowed) return limitSign(grammar);
  const known = context.methods.operationNamed(text);
  const isValue = known?.isAlsoSymbol && (!hasBracket || (isDeclared && !holdsArguments(cursor)));
  if (isValue && hasBracket) context.note`Read ${text}(…) as a product, since ${text} has a value`;
  const signature = isValue ? undefined : known;
  const name = functionNamed(text);
  // A name that is both, as Sum and sum are, is the operation only as the operation is spelled.
  if (signature && hasBracket && (!name || signature.name === text)) {
    const { args, options } = cursor.peek().text === "["
      ? { args: [bracketed(grammar)], options: {} }
      : argumentsOf(grammar);
    // Mathematica's Sum[k^2, {k, 1, n}] has its arguments where a list would be.
    const [only] = args;
    const isUnwrapped = /^(Sum|Product)$/.test(signature.name) && args.length === 1 &&
      only.kind === "list" && only.args[1]?.kind === "list" && isScalar(only.args[0]);
    if (isUnwrapped) return buildOperation(token, signature, [...only.args], options);
    const lacksRange = isScalar(only ?? ZERO) &&
      symbolsOf(only ?? ZERO).some((k) => args.length === 1 || same(args[1], k));
    const isPlainSum = name === "sum" && !lacksRange && !hasIndex(context, args, names.declared);
    return isPlainSum
      ? buildCall(context, token, name, args)
      : buildOperation(token, signature, args, options);
  }
  if (name && (hasBracket || !(isDeclared || needsBrackets(text)))) {
    return functionCall(grammar, token, name);
  }
  const subscripted = cursor.peek().text === "(" && !isDeclared && subscriptedFunction(text);
  if (subscripted) {
    const args = [num(subscripted[1]), ...argumentsOf(grammar).args];
    context.note`Read ${text}(…) as ${subscripted[0]}(${args[0]}, …)`;
    return buildCall(context, token, subscripted[0], args);
  }
  if (text === "True" || text === "False") return logic(text === "True" ? "and" : "or", []);
  const isOperationAsWord = signature && text.length > 2 && !GREEK.has(text) &&
    grammar.continuesProduct();
  if (!isDeclared && (isProse(text) || isOperationAsWord)) {
    const advice = signature ? `write ${text}(…)` : "send the mathematics alone, in symbols";
    throw syntaxError(`Unexpected word "${text}"`, position, advice);
  }
  if (cursor.peek().text === "_" && /^[({]$/.test(cursor.peek(1).text)) {
    cursor.take();
    return applied(text, [bracketed(grammar)]);
  }
  const derivative = text === "d" ? derivativeOfBracket(grammar) : undefined;
  if (derivative) return derivative;
  if (/^[([]$/.test(cursor.peek().text)) requireFactor(context, cursor, names);
  return isDeclared ? sym(text) : leafNamed(text);
}

export function primaryOf(grammar: OperatorGrammar): Typed {
  const { cursor, context, differentials } = grammar;
  const token = cursor.peek();
  const { kind, text, position } = token;
  if (kind === "mark" && CLOSERS.has(text)) return bracketed(grammar);
  if (!grammar.startsOperand() && text !== "mod" && text !== "choose") {
    const problem = `Expected a number, a name or "(" but found ${cursor.found()}`;
    throw syntaxError(problem, position, "write mathematics such as 2*x + 1");
  }
  // The dx of dx/(1 + x) stands where a factor would.
  const differential = differentials.length > 0 && !differentials.at(-1) && differentialAt(cursor);
  if (differential) {
    differentials[differentials.length - 1] = differential[0];
    cursor.at += differential[1];
    return ONE;
  }
  cursor.take();
  if (token.tree) return token.tree;
  if (kind === "name") return named(grammar, token);
  if (kind === "derivative") return leibniz(grammar, token);
  if (kind === "number") {
    if (/^[2-9]e[-+][1-3]$/.test(text)) {
      context.note`Read ${text} as a power of ten; write ${text[0]}*e for Euler's number`;
    }
    return num(Rational.fromDecimal(text), /^\d+$/.test(text) ? undefined : text);
  }
  const rootName = ROOT_SIGNS.get(text);
  return rootName ? root(grammar, token, rootName) : command(grammar, token);
}
