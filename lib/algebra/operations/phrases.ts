/** The pieces from which a question and its answer are written out. */
import * as N from "../../export/notation.ts";
import type { Notation } from "../../export/notation.ts";
import { sym, type Tree } from "../expression/tree.ts";
import { layOut } from "../print/layout.ts";
import { toPlain } from "../print/text.ts";

/** Part of a statement, in both of the ways that it can be shown. */
export interface Phrase {
  notation: Notation;
  plain: string;
}

export function phraseOf(e: Tree): Phrase {
  return { notation: layOut(e), plain: toPlain(e) };
}

export function words(text: string): Phrase {
  return { notation: N.text(text), plain: text };
}

export function related(left: Phrase, relation: "=" | "≈" | "⟹", right: Phrase): Phrase {
  return {
    notation: N.row(left.notation, N.operator(relation), right.notation),
    plain: `${left.plain} ${relation === "⟹" ? "=>" : relation} ${right.plain}`,
  };
}

export function equated(left: Tree, right: Tree): Phrase {
  return related(phraseOf(left), "=", phraseOf(right));
}

/** Phrases with words between them. */
export function joinedBy(separator: string, phrases: Phrase[]): Phrase {
  return {
    notation: N.row(
      ...phrases.flatMap(({ notation }, i) => i ? [N.text(separator), notation] : [notation]),
    ),
    plain: phrases.map(({ plain }) => plain).join(separator),
  };
}

/** A statement, and the values for which it is made. */
export function whenPhrase(statement: Phrase, values: ReadonlyMap<string, Tree>): Phrase {
  const pairs = [...values].map(([name, value]) => equated(sym(name), value));
  return pairs.length > 0 ? joinedBy(" when ", [statement, joinedBy(", ", pairs)]) : statement;
}
