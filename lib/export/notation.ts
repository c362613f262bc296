/** How mathematics is laid out, apart from what it means. LaTeX and MathML both print from this. */
export type Notation =
  | { kind: "number"; digits: string }
  /** A variable or constant. Greek names become letters, and `v_0` or `R1` gets a subscript. */
  | { kind: "symbol"; name: string }
  /** The upright name of a function, such as `sin`. */
  | { kind: "function"; name: string }
  /** A function, perhaps with scripts, and its bracketed argument. */
  | { kind: "apply"; head: Notation; argument: Notation }
  | { kind: "operator"; operator: Operator }
  /** Words, units or a user's label. Always escaped. */
  | { kind: "text"; text: string }
  /** `tight` items touch, as in `dx`; others are set off by a space in LaTeX source. */
  | { kind: "row"; items: Notation[]; tight?: boolean }
  | { kind: "fraction"; top: Notation; bottom: Notation }
  | { kind: "binomial"; top: Notation; bottom: Notation }
  | { kind: "scripts"; base: Notation; sub?: Notation; sup?: Notation }
  | { kind: "root"; radicand: Notation; index?: Notation }
  | { kind: "fenced"; fence: Fence; body: Notation }
  /** A matrix in its brackets, or values and their conditions behind a brace. */
  | { kind: "table"; style: "matrix" | "cases"; rows: Notation[][] }
  /** Statements one under another. */
  | { kind: "lines"; lines: Notation[] };

/** Each operator, as Unicode, with its LaTeX. */
export const OPERATORS = {
  "+": "+",
  "−": "-",
  "±": "\\pm",
  "·": "\\cdot",
  "×": "\\times",
  "/": "/",
  "=": "=",
  "≠": "\\neq",
  "≈": "\\approx",
  "<": "<",
  ">": ">",
  "≤": "\\leq",
  "≥": "\\geq",
  ",": ",",
  "!": "!",
  "→": "\\to",
  "⟹": "\\implies",
  "∈": "\\in",
  "∫": "\\int",
  "∑": "\\sum",
  "∏": "\\prod",
  "≡": "\\equiv",
  "′": "\\prime",
  "∞": "\\infty",
  "∅": "\\emptyset",
  "∘": "\\circ",
} as const;

export type Operator = keyof typeof OPERATORS;

/** Each pair of brackets, as Unicode, with its LaTeX. */
export const FENCES = {
  "()": ["(", ")"],
  "[]": ["[", "]"],
  "{}": ["\\{", "\\}"],
  "||": ["|", "|"],
  "⌊⌋": ["\\lfloor", "\\rfloor"],
  "⌈⌉": ["\\lceil", "\\rceil"],
} as const;

export type Fence = keyof typeof FENCES;

/** A number as JavaScript prints it; `1e-7` is laid out as a power of ten. */
export function number(value: number | bigint | string): Notation {
  const written = String(value);
  if (written.startsWith("-")) return tight(operator("−"), number(written.slice(1)));
  const [digits, exponent] = written.split(/e\+?/);
  if (exponent === undefined) return { kind: "number", digits };
  return row(number(digits), operator("×"), power(number(10), number(exponent)));
}

export function symbol(name: string): Notation {
  return { kind: "symbol", name };
}

export function functionName(name: string): Notation {
  return { kind: "function", name };
}

export function operator(operator: Operator): Notation {
  return { kind: "operator", operator };
}

export function text(text: string): Notation {
  return { kind: "text", text };
}

export function row(...items: Notation[]): Notation {
  return { kind: "row", items };
}

export function tight(...items: Notation[]): Notation {
  return { kind: "row", items, tight: true };
}

export function fraction(top: Notation, bottom: Notation): Notation {
  return { kind: "fraction", top, bottom };
}

export function power(base: Notation, sup: Notation): Notation {
  return { kind: "scripts", base, sup };
}

export function fenced(body: Notation, fence: Fence = "()"): Notation {
  return { kind: "fenced", fence, body };
}

export function lines(lines: Notation[]): Notation {
  return { kind: "lines", lines };
}

/** `a, b, c`. */
export function commaSeparated(items: Notation[]): Notation {
  return row(...items.map((item, i) => i < items.length - 1 ? tight(item, operator(",")) : item));
}
