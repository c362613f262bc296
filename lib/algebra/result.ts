/** A stretch of the real line, with its ends in SymPy's syntax. */
export interface SolutionInterval {
  /** The lower end, or `-oo`. */
  from: string;
  /** The upper end, or `oo`. */
  to: string;
  /** Whether the lower end is a solution. */
  from_included: boolean;
  /** Whether the upper end is a solution. */
  to_included: boolean;
}

/** The fields that only some kinds of answer have. */
export interface AnswerDetails {
  /** Each solution of an equation or a system, as the value of each unknown. */
  solutions?: Record<string, string>[];
  /** For each unknown whose solutions repeat, what may be added to it any whole number of times. */
  periods?: Record<string, string>;
  /** Set when there may be solutions that neither the list nor a period gives. */
  incomplete?: true;
  /** The solutions of an inequality, ascending. */
  intervals?: SolutionInterval[];
}

/** A checked answer. */
export interface AlgebraResult extends AnswerDetails {
  /** The answer in SymPy's syntax. An expression can be sent back as input. */
  result: string;
  /** How it was checked: proved in whole numbers, or compared at high precision. */
  verified: "exact" | "numeric";
  /** What the check did, in words. */
  evidence: string;
  /** The same in decimals, for solutions, and for a limit or definite integral that is a number. */
  approximate?: string;
  /** Comparisons that must be true for the answer to hold, such as `a != 0`. Each can be sent back. */
  conditions?: string[];
  /** The conditions in words, and how anything doubtful was read. */
  notes?: string[];
  /** The calculation written out, when a format was asked for. */
  formatted?: string;
}

/** The fields that `evaluate` adds for quantities and definitions. */
export interface QuantityDetails {
  /** The number in `result`, when it is one real number. A mixed amount is counted in its first unit. */
  value?: number;
  /** The unit of `result`: the one asked for, or else the coherent SI one. */
  unit?: string;
  /** The amount of each unit, when several were asked for. */
  parts?: { value: number; unit: string }[];
  /** The input as it was read, bracketed and with its units spelled out. */
  read_as?: string;
  /** The value of each physical constant that was used. */
  constants?: Record<string, string>;
  /** The value of each name that the input defines, in order. */
  named?: Record<string, string>;
}

/** The answer of `evaluate`. */
export interface EvaluateResult extends AlgebraResult, QuantityDetails {}

/** The verdict on somebody's answer. Its `result` is `correct` or `incorrect`. */
export interface CheckResult extends AlgebraResult {
  /** Whether the answer is right. */
  correct: boolean;
  /** Why, such as a missing root or a wrong sign. */
  reason: string;
  /** Values of the symbols at which the answer was seen to be wrong. */
  counterexample?: Record<string, string>;
}
