/** The ways in which a differential equation is written by hand. */
import { ReckonerError } from "../../errors.ts";
import { GREEK } from "../../text/greek.ts";
import type { Context } from "../context.ts";
import { ONE } from "../expression/tree.ts";
import { closerOf, depthChange } from "./cursor.ts";
import { type Token, tokenize } from "./tokens.ts";
import { constantNamed, functionNamed } from "./vocabulary.ts";

export function placedAt({ position }: Token, text: string): Token[] {
  return tokenize(text).slice(0, -1).map((token) => ({ ...token, position }));
}

/** `M dx + N dy = 0` as `M + N·dy/dx = 0`, if every term of the first statement has one of two differentials. */
export function withDifferentialsDivided(
  context: Context,
  tokens: Token[],
  declared: ReadonlySet<string>,
): Token[] {
  const differentialOf = ({ kind, text }: Token): string | undefined =>
    kind === "name" && !declared.has(text)
      ? /^[a-z]?d([a-zA-Z]|theta)$/.exec(text)?.[1]
      : undefined;
  const names = [...new Set(tokens.flatMap((token) => differentialOf(token) ?? []))];
  if (names.length !== 2 || !tokens.some(({ text }) => text === "=")) return tokens;
  const terms: Token[][] = [[]];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    depth += depthChange(token);
    if (
      token.text === "\\int" ||
      (differentialOf(token) && (tokens[at + 1].text === "^" || tokens[at - 1]?.text === "/"))
    ) return tokens;
    if (depth === 0 && /^[,;]?$/.test(token.text)) break;
    if (depth === 0 && /^[-+=]$/.test(token.text) && tokens[at - 1]?.text !== "^") terms.push([]);
    else terms[terms.length - 1].push(token);
  }
  const isWhole = terms.every((term) =>
    term.some(differentialOf) || term.every(({ text }) => text === "0")
  );
  const variable = ["t", "x", "theta"].find((name) => names.includes(name));
  const unknown = names.find((name) => name !== variable);
  if (!isWhole || !variable || !unknown) return tokens;
  context.note`Read the differentials as an equation for ${unknown} in ${variable}`;
  return tokens.flatMap((token): Token[] => {
    const name = differentialOf(token);
    if (!name) return [token];
    const factor = placedAt(token, token.text.slice(0, -name.length - 1));
    if (name === variable) return [...factor, { ...token, kind: "tree", tree: ONE }];
    return [...factor, { ...token, kind: "derivative", unknown, variables: [variable] }];
  });
}

/** Where y′ stands with no bracket, `y(x + 1)` is a product, and no value of y at another place. */
export function withProductsMarked(context: Context, tokens: Token[]): Token[] {
  const bare = new Set(tokens.flatMap(({ kind, text, unknown }, at) => {
    if (kind !== "name" || tokens[at + 1].text !== "'") return unknown ?? [];
    return tokens.slice(at + 1).find((own) => own.text !== "'")?.text === "(" ? [] : text;
  }));
  return tokens.flatMap((token, at) => {
    const name = token.text === "("
      ? tokens.slice(0, at).findLast(({ text }) => text !== "'")?.text ?? ""
      : "";
    const inside = bare.has(name) ? tokens.slice(at + 1, closerOf(tokens, at)) : [];
    const isProduct = inside.length > 1 && inside.some(({ text }) =>
      /^[xt]$/.test(text) && !bare.has(text)
    ) &&
      !inside.some(({ text }) => bare.has(text));
    if (!isProduct) return [token];
    context.note`Read ${name}(…) as a product, not as ${name} at another place`;
    return [{ ...token, text: "*" }, token];
  });
}

/** `xy'` and `mx''` as products, unless the letters are more likely one name, as `vx` or `Vc` is. */
export function withPrimedSplit(
  context: Context,
  tokens: Token[],
  declared: ReadonlySet<string>,
): Token[] {
  const isWord = (text: string): boolean =>
    !/^[A-Za-z]{2,3}$/.test(text) || GREEK.has(text) || !!functionNamed(text) ||
    !!constantNamed(text);
  const isProduct = ({ text }: Token): boolean => {
    const unprimed = tokens.flatMap((own, at) =>
      own.text === text && tokens[at + 1].text !== "'" ? [at] : []
    );
    const hasCondition = unprimed.some((at) =>
      tokens[at + 1].text === "(" && tokens[at + 2].kind === "number" && tokens[at + 3].text === ")"
    );
    if (isWord(text) || declared.has(text) || hasCondition || /^v[xyz]$/.test(text)) return false;
    const last = text.slice(-1);
    const isSeenElsewhere = tokens.some((own) =>
      own.text === last || (own.text !== text && !isWord(own.text) && own.text.endsWith(last))
    );
    return /[xy]/.test(last) || (isSeenElsewhere && unprimed.length === 0);
  };
  return tokens.flatMap((token, at) => {
    if (token.kind !== "name" || tokens[at + 1].text !== "'" || !isProduct(token)) return [token];
    const letters = [...token.text];
    context.note`Read ${token.text}' as ${letters.join("*")}', not as the derivative of one name`;
    return letters.map((text, i) => ({ ...token, text, position: token.position + i }));
  });
}

/** Refuses `u_t = u_xx`, which would pass for an equation between two symbols. */
export function refusePartialSubscripts(
  tokens: readonly Token[],
  declared: ReadonlySet<string>,
): void {
  const names = [
    ...new Set(
      tokens.map(({ text }) => text).filter((text) => /^(u|psi|phi)_[xyzt]{1,4}$/.test(text)),
    ),
  ];
  const isSecondOrder = names.some((name) => /_(t|\w\w+)$/.test(name));
  if (names.length < 2 || !isSecondOrder || names.some((name) => declared.has(name))) return;
  throw new ReckonerError(
    `With ${
      names.join(" and ")
    } this is a partial differential equation, and only ordinary ones are solved; if they are plain symbols, name one as the variable`,
  );
}
