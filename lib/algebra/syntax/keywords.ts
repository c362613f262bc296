/** Tells the `df` of `t.ppf(0.975, df=9)` from a symbol, so that no value is put in for it. */
import type { Context } from "../context.ts";
import { directlyInside } from "./cursor.ts";
import type { Token } from "./tokens.ts";

export function withKeywords(context: Context, tokens: Token[]): Token[] {
  if (!tokens.some(({ text }) => text === "=")) return tokens;
  const keywords = new Set<number>();
  tokens.forEach(({ kind, text }, at) => {
    const isCall = kind === "name" && tokens[at + 1].text === "(";
    if (!isCall || !context.methods.operationNamed(text)?.takesKeywords) return;
    for (const i of directlyInside(tokens, at + 1)) {
      const isFirst = /^[(,]$/.test(tokens[i - 1].text);
      if (isFirst && tokens[i].kind === "name" && tokens[i + 1].text === "=") keywords.add(i);
    }
  });
  return tokens.map((token, at) => keywords.has(at) ? { ...token, kind: "keyword" } : token);
}
