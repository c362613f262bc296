/** The tool that judges somebody's answer. */
import { inArgument, ReckonerError } from "../../errors.ts";
import * as R from "../../numerics/ball.ts";
import type { Complex } from "../../numerics/complex.ts";
import { ballToDecimal } from "../../numerics/decimal.ts";
import type { Context } from "../context.ts";
import { complexNode } from "../expression/decimal.ts";
import { same } from "../expression/inspect.ts";
import { I, logic, type Tree, type Typed } from "../expression/tree.ts";
import { partsOfKind, some, substituteVerbatim, symbolsOf } from "../expression/walk.ts";
import type { Answer } from "../operations/answer.ts";
import { withVectorsOpened } from "../operations/dynamics/vectors.ts";
import { judgeAgainst, judgeEquality } from "../operations/judging.ts";
import type { Claim, Judgement } from "../operations/operation.ts";
import { joinedBy, phraseOf, related, words } from "../operations/phrases.ts";
import { prepared } from "../operations/resolve.ts";
import { judgeSolution, statementsIn } from "../operations/solve.ts";
import { toText } from "../print/text.ts";
import { blanked, readStatements } from "./reading.ts";

const WORDS: [RegExp, Claim["word"]][] = [
  [/^(it )?(is )?diverge(s|nt)$/, "diverges"],
  [/^(dne|(the limit )?(does not|doesn't) exist|undefined|no limit)$/, "does not exist"],
  [/^(no (real )?(solutions?|roots?)|none|empty ?set|∅|\\emptyset|\\varnothing)$/, "no solution"],
  [/^((all|any|every) (real ?)?(numbers?|s|x|values?)?|ℝ|\\mathbb\{r\}|reals)$/, "all numbers"],
];

const PLUS_OR_MINUS = /±|\\pm(?![a-z])|\+\/-/g;
const MINUS_OR_PLUS = /∓|\\mp(?![a-z])/g;

const INTERVAL =
  /^\s*(?:\w+\s*(?:∈|\\in\b|\bin\b))?\s*(?:\\left)?([[(\]])((?:[^,()]|\([^()]*\))+),((?:[^,()]|\([^()]*\))+?)(?:\\right)?([\])[])\s*$/;

/** `(-oo, 0) ∪ [2, 5)` as comparisons. Beside an equation, `[1, 2]` stays a list of two roots. */
function withIntervalsSpelledOut(text: string, problem: readonly Tree[]): string {
  const comparisons = problem.flatMap((e) => partsOfKind(e, "relation"));
  const [first] = problem;
  const named = first.kind === "operation" && first.name === "solve"
    ? first.args.at(-1)
    : undefined;
  const x = named?.kind === "symbol" ? named : symbolsOf(...problem).at(-1);
  const pieces = text.length <= MOST_INTERVAL_CHARACTERS
    ? text.split(/∪|\\cup\b|\bU\b|\bor\b/)
    : [];
  const found = pieces.map((piece) => INTERVAL.exec(piece));
  const isSurelyIntervals = found.some((own) =>
    own && (!/^(\[\]|\(\))$/.test(own[1] + own[4]) || /∞|inf|oo/.test(own[0]))
  );
  const hasOnlyInequalities = comparisons.length > 0 &&
    comparisons.every(({ operator }) => !/[=≡]/.test(operator));
  if (!x || !found.some(Boolean) || !(isSurelyIntervals || hasOnlyInequalities)) return text;
  return pieces.map((piece, i) => {
    const [, open, from, to, close] = found[i] ?? [];
    const lone = /^\s*\\?\{(.*?)\\?\}\s*$/.exec(piece)?.[1];
    if (!open) return lone ? `${x.name} = ${lone}` : piece;
    return `${from} ${open === "[" ? "<=" : "<"} ${x.name} ${close === "]" ? "<=" : "<"} ${to}`;
  }).join(" or ");
}

const MOST_INTERVAL_CHARACTERS = 500;

/** The answer is read with the problem's names meaning what they mean there. */
export function readClaim(context: Context, text: string, problem: readonly Tree[]): Claim {
  const plain = text.trim().toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
  const word = WORDS.find(([pattern]) => pattern.test(plain))?.[1];
  if (word) return { items: [], word };
  const declared = symbolsOf(...problem).map(({ name }) => name);
  const functions = problem.flatMap((e) => partsOfKind(e, "applied")).map(({ name }) => name);
  const constants = ["E", "I"].filter((letter) => !declared.includes(letter));
  const readsSteps = problem.some(({ key }) =>
    /laplace_transform|~Heaviside|~DiracDelta|\{\?\w+\/[1-9]/.test(key)
  );
  // A name in front, as in dy/dx = … or f'(x) = …, would make its letter an unknown function.
  const label = /^\s*(?:d\w\/d\w|[A-Za-z]'+(?:\(\w\))?|[A-Z]\(\w\))\s*=/.exec(text)?.[0] ?? "";
  const isKept = functions.some((name) => label.includes(name));
  const written = withIntervalsSpelledOut(blanked(text, isKept ? 0 : label.length), problem)
    .replaceAll("≈", "=");
  const signed = [["+", "-"], ["-", "+"]].map(([plus, minus]) =>
    written.replace(PLUS_OR_MINUS, plus).replace(MINUS_OR_PLUS, minus)
  );
  const items = [...new Set(signed)].flatMap((own) =>
    readStatements(context, [own], { declared, functions, constants, readsSteps })[0]
  );
  if (
    items.some((item) =>
      some(item, (part) => problem.some((e) => e.kind === "operation" && same(e, part)))
    )
  ) {
    throw new ReckonerError("The answer only repeats the problem");
  }
  // As in the rest of an answer, a lone i beside a problem that has none is the imaginary unit.
  const unit = new Map(declared.includes("i") ? [] : [["i", I]]);
  return {
    items: items.map((item) => context.resolve(substituteVerbatim(item, unit))),
    text: plain,
  };
}

function judged(context: Context, statements: Typed[], claim: Claim): Judgement {
  const [problem] = statements;
  if (statements.length > 1 || problem.kind === "relation" || problem.kind === "logic") {
    const resolved = withVectorsOpened(context, statements).flatMap((statement) =>
      statementsIn(context.resolve(statement))
    );
    return judgeSolution(context, {
      statements: resolved,
      unknowns: unknownsNamedIn(claim, resolved),
      isSystem: false,
    }, claim);
  }
  if (problem.kind !== "operation") return judgeEquality(context, context.resolve(problem), claim);
  const [operation, call] = prepared(context, problem);
  return operation.judge?.(context, call, claim) ??
    judgeAgainst(context, operation.run(context, call), claim);
}

/** For a formula, the answer `r = …` says what was solved for. */
function unknownsNamedIn({ items }: Claim, statements: Typed[]): string[] {
  const named = items.flatMap((item) => partsOfKind(item, "relation")).map(({ args }) => args[0])
    .filter(({ kind }) => kind === "symbol");
  const symbols = symbolsOf(...statements);
  const names = symbolsOf(...named).map(({ name }) => name).filter((name) =>
    symbols.some((x) => x.name === name)
  );
  return symbols.length > statements.length ? names : [];
}

/** A coordinate as the simple number that it is, or else in enough decimals to stay what it is. */
function coordinateText(z: Complex): string {
  const [re, im] = [z.re, z.im].map((part) => {
    if (R.mayBeZero(part)) return "0";
    const value = R.toNumber(part);
    return Number.isFinite(value) && value !== 0
      ? `${Number(value.toPrecision(15))}`
      : ballToDecimal(R.midpoint(part), 15) ?? `${value}`;
  });
  return toText(complexNode(re, im));
}

export function runCheckAnswer(
  context: Context,
  { problem, answer }: { problem: string; answer: string },
): Answer {
  const [statements] = inArgument("problem", () => readStatements(context, [problem]));
  const claim = inArgument("answer", () => readClaim(context, answer, statements));
  const { correct, reason, counterexample: point, verified } = judged(context, statements, claim);
  const entries = [...point ?? []].map(([name, z]) => [name, coordinateText(z)]);
  const text = correct ? "correct" : "incorrect";
  context.step`${reason}`;
  const said = claim.word ? words(claim.word) : joinedBy(", ", claim.items.map(phraseOf));
  return {
    value: logic(correct ? "and" : "or", []),
    text,
    verified,
    evidence: correct
      ? "the answer passes the check that Reckoner's own answers must"
      : "the answer fails the check",
    details: {
      correct,
      reason,
      ...entries.length > 0 && { counterexample: Object.fromEntries(entries) },
    },
    statement: () =>
      joinedBy(" ", [
        related(joinedBy(", ", statements.map(phraseOf)), "⟹", said),
        words(`is ${text}`),
      ]),
  };
}
