import type { Context } from "../context.ts";
import { callNode, num } from "../expression/tree.ts";
import type { Token } from "./tokens.ts";

/** `5C2` and `5P2`, as on a calculator. Beside any other name, `C2` is a symbol. */
export function withCountsSpelledOut(context: Context, tokens: Token[]): Token[] {
  const isCount = (at: number): boolean =>
    /^[CP]\d+$/.test(tokens[at]?.text ?? "") && /^\d+$/.test(tokens[at - 1]?.text ?? "") &&
    tokens[at - 2]?.text !== "^";
  const names = tokens.flatMap(({ kind }, at) => kind === "name" ? [at] : []);
  if (names.length === 0 || !names.every(isCount)) return tokens;
  return tokens.flatMap((token, at): Token[] => {
    if (!isCount(at + 1)) return isCount(at) ? [] : [token];
    const { text } = tokens[at + 1];
    const args = [token.text, text.slice(1)].map((digits) => num(BigInt(digits)));
    const tree = callNode<"typed">(text[0] === "C" ? "binomial" : "permutations", args);
    context.note`Read ${token.text}${text} as ${tree}`;
    return [{ ...token, kind: "tree", text: token.text + text, tree }];
  });
}
