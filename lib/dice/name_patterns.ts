export const NAME = /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy;
/** What may not follow a keyword. */
export const NAME_ENDS = String.raw`(?![\p{L}\p{M}\p{N}_])`;

/** A pattern for any of some words, each standing alone. */
export function keyword(words: string, orSigns = ""): RegExp {
  return new RegExp(`(${words})${NAME_ENDS}${orSigns && `|${orSigns}`}`, "uy");
}
