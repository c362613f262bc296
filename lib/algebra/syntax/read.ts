/** The way in from text. It gives typed trees, and records a note for each doubtful reading. */
import { inArgument } from "../../errors.ts";
import { TooLarge } from "../../numerics/budget.ts";
import type { Context } from "../context.ts";
import { isExp, same } from "../expression/inspect.ts";
import { readingOf } from "../expression/letters.ts";
import { constant, E, type Sym, sym, TWO, type Typed } from "../expression/tree.ts";
import {
  contains,
  mentions,
  partsOfKind,
  some,
  substituteVerbatim,
  symbolsOf,
} from "../expression/walk.ts";
import { LIMITS } from "../limits.ts";
import { type Assumptions, readAssumptions } from "./assume.ts";
import { withCountsSpelledOut } from "./counting.ts";
import { withoutArgumentBraces } from "./cursor.ts";
import { withDynamicsRead, withTransformSigns } from "./dynamics.ts";
import { withKeywords } from "./keywords.ts";
import { unknownFunctionsIn } from "./names.ts";
import { Parser } from "./parser.ts";
import { splitRunTogether } from "./run_together.ts";
import { statementsOf } from "./statements.ts";
import { withThousandsJoined } from "./thousands.ts";
import { type Token, tokenize, type TokenOptions } from "./tokens.ts";
import { withFunctionsApplied } from "./unknown_functions.ts";

export interface ReadOptions {
  /** Names that the caller gave as variables: each is one symbol, whatever else it spells. */
  declared?: readonly string[];
  /** Names that are to be unknown functions, as an ODE's are when its answer is read. */
  functions?: readonly string[];
  /** Reads `u(t - 2)` and `delta(t)` as a step and an impulse, as in a differential equation. */
  readsSteps?: boolean;
  /** Reads `0.1(6)` as a repeating decimal. */
  decimalsRepeat?: boolean;
  /** Of `E` and `I`, those that are surely the constants. */
  constants?: readonly string[];
  /** Lets the caller read a stretch of the text itself, such as a unit. */
  claim?: TokenOptions["claim"];
  /** For errors, the name of each text when there are several. */
  label?(index: number): string;
}

export interface Definition {
  name: string;
  /** Set for a function. */
  parameters?: Sym[];
  body: Typed;
}

/** What some texts say, with no definition put in and no operation carried out. */
export interface Program {
  definitions: Definition[];
  /** The statements that are not definitions, by the text that each came from. */
  items: Typed[][];
}

const REMAINDER = /\s*\+\s*O\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\s*$/;

export function requireShortInput(text: string): void {
  if (text.length > LIMITS.inputCharacters) {
    throw new TooLarge(
      `The input has ${text.length} characters; the limit is ${LIMITS.inputCharacters}`,
    );
  }
}

function tokensOf(context: Context, text: string, { decimalsRepeat, claim }: ReadOptions): Token[] {
  requireShortInput(text);
  const remainder = text.includes("O(") ? REMAINDER.exec(text) : null;
  if (remainder) context.note`Left out the remainder term ${remainder[0].replace("+", "").trim()}`;
  const isOperation = (name: string): boolean => !!context.methods.operationNamed(name);
  const tokens = tokenize(withTransformSigns(text.slice(0, remainder?.index)), {
    decimalsRepeat,
    isOperation,
    claim,
  });
  const plain = withCountsSpelledOut(context, withoutArgumentBraces(tokens));
  return withKeywords(context, withThousandsJoined(context, plain));
}

export function assumptionsOf(context: Context): Assumptions {
  const { assume = "" } = context;
  if (assume === "") return { symbols: new Map(), constants: new Set() };
  if (assume.length > LIMITS.assumeCharacters) {
    throw new TooLarge(`assume has more than ${LIMITS.assumeCharacters} characters`);
  }
  const parse = (clause: string): Typed => {
    const names = { declared: new Set(["e"]), functions: new Set<string>() };
    return new Parser(context, tokenize(clause), names).whole();
  };
  return inArgument("assume", () => readAssumptions(assume, parse));
}

const MEANINGS = {
  E: { constant: "Euler's number", toConstant: "E constant" },
  I: { constant: "the imaginary unit", toConstant: "I imaginary" },
};

/** Whether I stands as in `A - 2I`, beside a matrix, where adding them says how it is read. */
function isIdentityTerm(trees: readonly Typed[]): boolean {
  const unit = sym("I");
  const matrices = trees.flatMap((e) => partsOfKind(e, "list")).filter((e) => e.shape === "matrix");
  const isAdded = trees.flatMap((e) => partsOfKind(e, "add")).some((e) => mentions(e, unit));
  return isAdded && matrices.length > 0 && !matrices.some((e) => mentions(e, unit));
}

/** What each of E and I, and each symbol with an assumption, is to become. */
function settledLeaves(
  context: Context,
  trees: Typed[],
  declared: ReadonlySet<string>,
  { symbols, constants }: Assumptions,
): Map<string, Typed> {
  const leaves = new Map<string, Typed>();
  for (const [name, assumed] of symbols) leaves.set(name, sym(name, false, assumed));
  for (const letter of ["E", "I"] as const) {
    if (declared.has(letter) || !trees.some(({ key }) => key.includes(letter))) continue;
    // With one of the pair a quantity, as in a beam's E*I, the other is one too.
    const isPaired = declared.has(letter === "E" ? "I" : "E") && !constants.has(letter);
    const reading = constants.has(letter) ? undefined : readingOf(letter, trees);
    const isQuantity = reading?.isQuantity || (isPaired && reading && !reading.isSure);
    const { constant: meaning, toConstant } = MEANINGS[letter];
    if (isQuantity && letter === "I" && isIdentityTerm(trees)) continue;
    if (isQuantity) {
      context.note`Read ${letter} as a quantity; for ${meaning}, set assume to "${toConstant}"`;
      continue;
    }
    leaves.set(letter, constant(letter));
    if (reading && !reading.isSure) {
      context.note`Read ${letter} as ${meaning}; for a quantity, set assume to "${letter} real"`;
    }
  }
  return leaves;
}

/** A lone `e` beside other symbols may be a charge or an eccentricity. */
function noteLoneE(context: Context, tokens: readonly Token[], trees: Typed[]): void {
  const isLone = tokens.some(({ text }, at) => text === "e" && tokens[at + 1].text !== "^") ||
    trees.some((e) => some(e, (part) => isExp(part) && same(part.args[1], TWO)));
  const isAmongOthers = symbolsOf(...trees).some(({ name }) => !/^[xtEI]$/.test(name));
  if (isLone && isAmongOthers && trees.some((e) => contains(e, E))) {
    context.note`Read e as Euler's number; for a quantity, set assume to "e real"`;
  }
}

/** Reads texts that belong together, so that a name means the same in all of them. */
export function readProgram(context: Context, texts: string[], options: ReadOptions = {}): Program {
  const assumptions = assumptionsOf(context);
  for (const letter of options.constants ?? []) assumptions.constants.add(letter);
  const unknowns = new Set(options.declared);
  const declared = new Set([...unknowns, ...assumptions.symbols.keys()]);
  const within = <T>(index: number, read: () => T): T =>
    options.label?.(index) ? inArgument(options.label(index), read) : read();
  const statements = texts.flatMap((text, index) =>
    within(
      index,
      () =>
        statementsOf(
          withDynamicsRead(
            context,
            tokensOf(context, text, options),
            declared.union(new Set(options.functions)),
            options.readsSteps,
          ),
          unknowns,
        ),
    )
      .map((statement) => ({ ...statement, index }))
  );
  const all = statements.flatMap(({ tokens }) => tokens);
  const valued = new Set(
    statements.flatMap(({ defines }) => defines && !defines.parameters ? [defines.name] : []),
  );
  const functions = unknownFunctionsIn(
    context,
    all,
    unknowns,
    new Set(statements.flatMap(({ defines }) => defines?.name ?? [])),
  ).difference(valued)
    .union(new Set(options.functions));
  const defined = new Set<string>();
  let trees = statements.map(({ tokens, defines, index }) => {
    const own = defines?.parameters ? declared.union(new Set(defines.parameters)) : declared;
    const tree = within(index, () => {
      const split = splitRunTogether(context, tokens, own.union(functions));
      return new Parser(context, split, { declared: own, functions }).whole();
    });
    if (defines) (defines.parameters ? functions : declared).add(defines.name);
    if (defines) defined.add(defines.name);
    return tree;
  });
  trees = withFunctionsApplied(trees, defined);
  const leaves = settledLeaves(context, trees, declared, assumptions);
  if (!declared.has("e") && !assumptions.constants.has("e")) noteLoneE(context, all, trees);
  if (leaves.size > 0) trees = trees.map((e) => substituteVerbatim(e, leaves));
  if (assumptions.symbols.size > 0) {
    for (const x of symbolsOf(...trees)) if (x.assumed) context.assumedSymbols.set(x.name, x);
  }
  const program: Program = { definitions: [], items: texts.map(() => []) };
  statements.forEach(({ defines, index }, i) => {
    if (!defines) return void program.items[index].push(trees[i]);
    const parameters = defines.parameters?.map((name) => sym(name));
    program.definitions.push({ name: defines.name, parameters, body: trees[i] });
  });
  return program;
}
