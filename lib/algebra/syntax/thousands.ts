/** Inside a call or a list, a comma may part two values or the thousands of one. */
import type { Context } from "../context.ts";
import { depthChange, directlyInside } from "./cursor.ts";
import { isSpaced, syntaxError, type Token } from "./tokens.ts";

function isGroupComma(tokens: readonly Token[], at: number): boolean {
  const [before, comma, after] = tokens.slice(at - 1, at + 2);
  const isInNumber = tokens[at - 2]?.text === "," && /^\d{3}$/.test(before.text);
  return (/^[1-9]\d{0,2}$/.test(before.text) || isInNumber) && /^\d{3}(\.\d+)?$/.test(after.text) &&
    !isSpaced(before, comma) && !isSpaced(comma, after);
}

/** The commas directly inside one bracket that are surely within a number. Refuses if in doubt. */
function commasToDrop(context: Context, tokens: readonly Token[], open: number): number[] {
  const commas = directlyInside(tokens, open).filter((at) => tokens[at].text === ",");
  const grouping = commas.filter((at) => isGroupComma(tokens, at));
  if (grouping.length === 0) return [];
  const spaced = commas.filter((at) => isSpaced(tokens[at], tokens[at + 1]));
  // No value is written 000 or 050, so such a group belongs to the number before it.
  const hasPaddedGroup = grouping.some((at) => tokens[at + 1].text[0] === "0");
  const areAllAccountedFor = grouping.length + spaced.length === commas.length;
  const [left, right] = [tokens[grouping[0] - 1].text, tokens[grouping[0] + 1].text];
  if (hasPaddedGroup && areAllAccountedFor && (spaced.length > 0 || commas.length === 1)) {
    context.note`Read ${left},${right} as one number`;
    return grouping;
  }
  if (hasPaddedGroup || (spaced.length > 0 && areAllAccountedFor)) {
    throw syntaxError(
      `"${left},${right}" may be one number or two`,
      tokens[grouping[0]].position,
      `write ${left}${right} for one, or ${left}, ${right} with a space for two`,
    );
  }
  if (2 * grouping.length > commas.length) {
    context.note`Read ${left},${right} as two values; write ${left}${right} for one number`;
  }
  return [];
}

export function withThousandsJoined(context: Context, tokens: Token[]): Token[] {
  if (!tokens.some(({ text }, at) => text === "," && at > 0 && isGroupComma(tokens, at))) {
    return tokens;
  }
  const dropped = new Set(
    tokens.flatMap((token, at) => depthChange(token) > 0 ? commasToDrop(context, tokens, at) : []),
  );
  const joined: Token[] = [];
  tokens.forEach((token, at) => {
    const last = joined.length - 1;
    if (dropped.has(at - 1)) {
      joined[last] = { ...joined[last], text: joined[last].text + token.text };
    } else if (!dropped.has(at)) joined.push(token);
  });
  return joined;
}
