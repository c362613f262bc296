/** Splits the input into its statements, and tells definitions from the rest. */
import { GREEK } from "../../text/greek.ts";
import { closerOf, depthChange } from "./cursor.ts";
import { isSpaced, syntaxError, type Token } from "./tokens.ts";
import { constantNamed, functionNamed } from "./vocabulary.ts";

export interface Statement {
  /** Closed by an end token. */
  tokens: Token[];
  /** For a definition: its name, and its parameters if it is a function. Its tokens are the body. */
  defines?: { name: string; parameters?: string[] };
}

const RELATIONS = /^[=≠<≤>≥≡∈]$/;

/** The name, the parameters and the length of `f(x, y) =` or `a =`, if that starts at `at`. */
function headAt(tokens: readonly Token[], at: number): [Statement["defines"], number] | undefined {
  if (tokens[at]?.kind !== "name") return undefined;
  const name = tokens[at].text;
  if (tokens[at + 1]?.text === "=") return [{ name }, 2];
  if (tokens[at + 1]?.text !== "(") return undefined;
  const end = closerOf(tokens, at + 1);
  const inside = tokens.slice(at + 2, end);
  const areNames = inside.every(({ kind, text }, i) =>
    i % 2 ? text === "," : kind === "name" && !constantNamed(text)
  );
  if (!areNames || inside.length % 2 === 0 || tokens[end + 1]?.text !== "=") return undefined;
  const parameters = inside.filter((_, i) => i % 2 === 0).map(({ text }) => text);
  return functionNamed(name) ? undefined : [{ name, parameters }, end + 2 - at];
}

/** Whether a new line starts a new statement. One that follows or starts with an operator does not. */
function breaksLine(tokens: readonly Token[], start: number, at: number): boolean {
  const [before, token] = [tokens[at - 1], tokens[at]];
  if (!token.startsLine || at === start || token.kind === "end") return false;
  if (before.kind === "mark" && !/^[)\]}|!%°'⌋⌉]$|^\\end$/.test(before.text)) return false;
  const isSign = token.text === "-" && !isSpaced(token, tokens[at + 1]);
  if (/^[-+*/^=<>≤≥]$/.test(token.text) && !isSign) return false;
  return !!headAt(tokens, at) || tokens.slice(start, at).some(({ text }) => RELATIONS.test(text));
}

interface Piece {
  tokens: Token[];
  endsWithComma: boolean;
}

function piecesOf(tokens: readonly Token[]): Piece[] {
  const pieces: Piece[] = [];
  let [start, depth] = [0, 0];
  const close = (end: number, endsWithComma: boolean): void => {
    const last: Token = { kind: "end", text: "", position: tokens[end].position };
    if (end > start) pieces.push({ tokens: [...tokens.slice(start, end), last], endsWithComma });
  };
  tokens.forEach((token, at) => {
    const { kind, text, position } = token;
    if (depth === 0 && at > 0 && breaksLine(tokens, start, at)) {
      close(at, false);
      start = at;
    }
    depth += depthChange(token);
    const isComma = text === "," || (at > start && /^(for|where|with)$/.test(text));
    if (kind !== "end" && (depth > 0 || !(isComma || text === ";"))) return;
    const isInNumber = text === "," && tokens[at + 1].kind === "number" &&
      tokens[at - 1]?.kind === "number" && !isSpaced(token, tokens[at + 1]);
    if (isInNumber || (isComma && (at === start || tokens[at + 1].kind === "end"))) {
      const advice = "write a decimal with a point and thousands with no separator";
      throw syntaxError(`Unexpected "${text}"`, position, `${advice}, and send one expression`);
    }
    close(at, isComma);
    start = at + 1;
  });
  return pieces;
}

/** `unknowns` are never defined: `x = 2; …` is an equation when x is the variable. */
export function statementsOf(tokens: readonly Token[], unknowns: ReadonlySet<string>): Statement[] {
  const pieces = piecesOf(tokens);
  if (pieces.length === 0) return [{ tokens: tokens.slice(-1) }];
  const lastPiece = pieces[pieces.length - 1].tokens;
  const endsInExpression = !lastPiece.some(({ text }) => RELATIONS.test(text));
  const lastLineEnd = pieces.slice(0, -1).findLastIndex(({ endsWithComma }) => !endsWithComma);
  return pieces.map(({ tokens: own }, i): Statement => {
    const [defines, length] = headAt(own, 0) ?? [];
    const body = own.slice(length);
    const mayDefine = i < pieces.length - 1 && (i <= lastLineEnd || endsInExpression);
    if (!defines || !mayDefine || unknowns.has(defines.name)) return { tokens: own };
    // A value may be named after the function that gives it, as in mean = mean(xs).
    const isWord = !defines.parameters && /^[a-z]{2,}$/i.test(defines.name) &&
      !GREEK.has(defines.name);
    const isRecursive = body.some(({ text, unknown }, at) =>
      (unknown ?? text) === defines.name && !(isWord && body[at + 1].text === "(")
    );
    const isRedefined = pieces.slice(0, i).some(({ tokens }) => tokens[0].text === defines.name);
    // A unit may share its name with a value, as in m = 5 m.
    const isOwnUnit = !defines.parameters && body[0].kind === "number" && endsInExpression;
    return isRecursive && !isRedefined && !isOwnUnit ? { tokens: own } : { tokens: body, defines };
  });
}
