/** A checked answer. */
export interface AlgebraResult {
  /** The answer in SymPy's syntax. An expression can be sent back as input. */
  result: string;
  /** How it was checked: proved in whole numbers, or compared at high precision. */
  verified: "exact" | "numeric";
  /** The same in decimals, for solutions, and for a limit or definite integral that is a number. */
  approximate?: string;
  /** Conditions on the answer, and how anything doubtful was read. */
  notes?: string[];
  /** The calculation written out, when a format was asked for. */
  formatted?: string;
}
