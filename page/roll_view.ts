/** A roll, shown as its dice. */
import { element, icon } from "./dom.ts";

/** The fields of `roll_dice`'s result that are shown. A brief result has few of them. */
interface Term {
  count: number;
  sides: number;
  subtracted?: boolean;
  label?: string;
  rolls?: number[];
  faces?: string[];
  dropped?: number[];
  rerolled?: number[];
  exploded?: number[];
}

interface Result {
  name?: string;
  expression?: string;
  total?: number;
  outcome?: string;
  passed?: boolean;
  successes?: number;
  terms?: Term[];
}

export interface Roll extends Result {
  text: string;
  results?: Result[];
  seed_source?: string;
  fair?: { seq: number };
}

/** Enough for any roll at a table. The text has the rest. */
const MOST_DICE_IN_TERM = 100;
const DIE_SIZE = 46;
const ROUND = "M3 23a20 20 0 1 0 40 0a20 20 0 1 0-40 0z";
const OUTLINES: Record<number, string> = {
  4: "M23 1L45 38H1z",
  6: "M5 5h36v36H5z",
  8: "M23 1L45 23L23 45L1 23z",
  10: "M23 1L44 28L23 45L2 28z",
  12: "M23 2L44 17L36 42H10L2 17z",
  20: "M23 1L42 12V34L23 45L4 34V12z",
};
/** Each is told by a sign as well as by colour. */
const FATES = { dropped: "×", rerolled: "↻", exploded: "!" } as const;
type Fate = keyof typeof FATES;

function fatesOf(term: Term, place?: number): Fate[] {
  return (Object.keys(FATES) as Fate[])
    .filter((fate) => place === undefined ? term[fate]?.length : term[fate]?.includes(place));
}

function sign(fate: Fate): HTMLElement {
  return element("i", { class: `sign ${fate}`, "aria-hidden": "true" }, FATES[fate]);
}

function die(term: Term, face: number | string, place: number): HTMLElement {
  const fates = fatesOf(term, place);
  const isLong = typeof face === "string" || `${face}`.length > 3;
  const outline = icon(DIE_SIZE, DIE_SIZE, `<path d="${OUTLINES[term.sides] ?? ROUND}"/>`);
  const description = [`d${term.sides}: ${face}`, ...fates].join(", ");
  const attributes = {
    class: ["die", ...fates, ...isLong ? ["card"] : []].join(" "),
    role: "img",
    "aria-label": description,
    title: description,
  };
  const signs = element("span", { class: "signs" }, ...fates.map(sign));
  return element("span", attributes, !isLong && outline, element("b", {}, `${face}`), signs);
}

/** Dice with faces of their own, as in 4dF, are not what a name such as 4d3 would say. */
function nameOf({ count, sides, rolls = [], faces }: Term): string {
  const isPlain = !faces && sides > 3 && rolls.every((face) => face >= 1 && face <= sides);
  return isPlain ? `${count}d${sides}` : `${count} of ${sides} faces`;
}

function termView(term: Term): HTMLElement {
  const faces = term.faces ?? term.rolls ?? [];
  const dice = faces.slice(0, MOST_DICE_IN_TERM).map((face, place) => die(term, face, place));
  const unshown = faces.length > 0 ? faces.length - dice.length : term.count;
  const caption = [
    `${term.subtracted ? "−" : ""}${nameOf(term)}`,
    term.label,
    unshown > 0 && `(${unshown} not shown)`,
  ].filter(Boolean).join(" ");
  const row = element("div", { class: "dice" }, ...dice);
  return element("div", { class: "term" }, row, element("small", {}, caption));
}

function verdictOf({ outcome, passed, successes, total }: Result): string {
  if (outcome !== undefined) return outcome;
  if (passed !== undefined) return passed ? "Passed" : "Failed";
  if (successes !== undefined) return `${successes} ${successes === 1 ? "success" : "successes"}`;
  return `${total ?? ""}`;
}

function termsView(terms: Term[] = []): HTMLElement {
  return element("div", { class: "terms" }, ...terms.map(termView));
}

function resultView(result: Result, isOnly: boolean): HTMLElement {
  const name = result.name ?? (isOnly ? undefined : result.expression);
  const heading = name !== undefined && element("h2", {}, name);
  const verdict = element("strong", { class: "verdict" }, verdictOf(result));
  return element("div", { class: "result" }, heading, termsView(result.terms), verdict);
}

export function rollView(roll: Roll): HTMLElement {
  const { results, fair, expression = "Roll", text } = roll;
  const terms = [roll, ...results ?? []].flatMap((result) => result.terms ?? []);
  const key = [...new Set(terms.flatMap((term) => fatesOf(term)))]
    .map((fate) => element("span", {}, sign(fate), fate));
  const number = fair && element("span", { class: "fair" }, `Fair play #${fair.seq}`);
  const warning = roll.seed_source === "caller" &&
    element("span", { class: "chosen" }, "Seed chosen by the caller");
  return element(
    "section",
    {},
    element("header", {}, element("h1", {}, expression), number, warning),
    // A list keeps here only the dice that its results share.
    results && termsView(roll.terms),
    ...(results ?? [roll]).map((result) => resultView(result, !results)),
    element("p", { class: "marks" }, ...key),
    element("p", { class: "account" }, text),
  );
}
