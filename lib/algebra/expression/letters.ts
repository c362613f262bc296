/**
 * Whether `E` and `I` are Euler's number and the imaginary unit, or quantities such as an energy
 * and a current. The reader and the printer share the rule, so that an answer reads back as meant.
 */
import { integerOf, isCall, isExp, literalOf } from "./inspect.ts";
import type { Tree } from "./tree.ts";
import { some, symbolsOf } from "./walk.ts";

export type Letter = "E" | "I";

/** `isSure` is false where the other reading is likely enough to be worth a note. */
export interface LetterReading {
  isQuantity: boolean;
  isSure: boolean;
}

const SURELY_CONSTANT: LetterReading = { isQuantity: false, isSure: true };
const LIKELY_CONSTANT: LetterReading = { isQuantity: false, isSure: false };
const LIKELY_QUANTITY: LetterReading = { isQuantity: true, isSure: false };

function isLetter(e: Tree, letter: Letter): boolean {
  return (e.kind === "symbol" || e.kind === "constant") && e.name === letter;
}

/** Only a typed `E` is in doubt: `e`, and the base of a printed `exp`, are the constant. */
function holdsLetter(e: Tree, letter: Letter, isPrinted: boolean): boolean {
  if (isLetter(e, letter)) return isPrinted || e.kind === "symbol";
  return e.args.slice(isExp(e) ? 1 : 0).some((arg) => holdsLetter(arg, letter, isPrinted));
}

/** Undefined if the letter does not appear. `isPrinted` is set for an answer on its way out. */
export function readingOf(
  letter: Letter,
  trees: readonly Tree[],
  isPrinted = false,
): LetterReading | undefined {
  const holds = (e: Tree, own = letter): boolean => holdsLetter(e, own, isPrinted);
  if (!trees.some((e) => holds(e))) return undefined;
  const anyPart = (test: (part: Tree) => boolean): boolean => trees.some((e) => some(e, test));
  const isPowerOfLetter = (part: Tree): boolean =>
    part.kind === "pow" && holds(part.args[0]) && isLetter(part.args[0], letter) && !isExp(part);
  const isExponential = (part: Tree): boolean =>
    isCall(part, "exp") || (part.kind === "pow" && isLetter(part.args[0], "E"));
  const others = symbolsOf(...trees).map(({ name }) => name)
    .filter((name) => name !== "E" && name !== "I");

  const isStiffness = !isPrinted &&
    anyPart(({ kind, args }) =>
      kind === "mul" && args.some((arg) => arg.kind === "symbol" && arg.name === "E") &&
      args.some((arg) => arg.kind === "symbol" && arg.name === "I")
    );
  if (isStiffness) return LIKELY_QUANTITY;
  if (others.length === 0) return SURELY_CONSTANT;
  if (letter === "E" && anyPart((part) => isPowerOfLetter(part) && !literalOf(part.args[1]))) {
    return SURELY_CONSTANT;
  }
  if (letter === "I") {
    const turns = (part: Tree): boolean =>
      (isExponential(part) || isCall(part, "re", "im", "arg", "conjugate")) &&
      holds(part.args[part.args.length - 1]);
    const isReactance = ({ kind, args }: Tree): boolean =>
      kind === "mul" && args.some((arg) => isLetter(arg, "I")) &&
      args.some((arg) => (arg.kind === "symbol" && /^(w|omega)$/.test(arg.name)));
    if (anyPart(turns)) return SURELY_CONSTANT;
    // The I*omega of mechanics has a capital beside it too, but never a term added to it.
    if (anyPart(({ kind, args }) => kind === "add" && args.some((t) => some(t, isReactance)))) {
      return LIKELY_CONSTANT;
    }
  }
  const standsAlone = ({ kind, args }: Tree): boolean =>
    kind === "relation" && args.some((side) => isLetter(side, letter) && holds(side));
  const isFormula = others.some((name) => /^(?!C\d)[A-Z]/.test(name)) ||
    (others.length > 1 && anyPart(standsAlone));
  const isRaised = anyPart((part) => isPowerOfLetter(part) && (integerOf(part.args[1]) ?? 0) > 1);
  return isFormula || isRaised ? LIKELY_QUANTITY : LIKELY_CONSTANT;
}
