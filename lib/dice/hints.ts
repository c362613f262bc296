import { nearest } from "../text/nearest.ts";
import { excerpt, type Scanner } from "./scanner.ts";

const WORDS =
  ("floor ceil round abs min max repeat adv dis advantage disadvantage count sum draw " +
    "nth_highest nth_lowest highest lowest largest_set sets longest_run").split(" ");

/** Other tools' spellings where a modifier or an operator should be, and what to write instead. */
const AFTER_A_TERM: [RegExp, string][] = [
  [/ra(?![a-z])/y, "reroll-and-add is not supported; the nearest is !o, as in 1d6!o1"],
  [
    /sf(?![a-z])/y,
    "subtracting failed faces is not supported; d<3 drops them, f<3 counts them off",
  ],
  [/ms(?![a-z])/y, "for a margin of success subtract the target, as in 3d6-10"],
  [/even|odd/y, "list the faces to count, as in 4d6cs2cs4cs6"],
  [/uo(?![a-z])/y, "rerolling a double only once is not supported; 4d6u has no doubles at all"],
  [/mt?(?![a-z])/y, "for matching dice write sets(4d6, 2) or largest_set(4d6)"],
  [/\?|(if|then|else|elif)\b/y, "write a branch as in if 1d20+5>=15 then 2d6 else 0"],
  [/:/y, "a result's name opens its statement, as in Aria: 1d20+3; Borin: 1d20"],
  [
    /(adv|dis)(antage|advantage)?(?![a-z])/y,
    "set it off with a space at the end, as in 1d20+5 adv",
  ],
  [/(?<=df)(ate|udge)/y, "Fate and Fudge dice are dF, as in 4dF+2"],
  [/plus|minus|times/y, "use the signs + - and *, as in 1d20+5"],
  [
    /(?<=(^|[;,])\s*\d+\s+)\(\s*\d*d/y,
    "give a stat block's dice without their average, as in 2d6+3, or multiply with *",
  ],
  [
    /drop|highest|lowest|best|worst|[bhl](?![a-z])/y,
    "drop the lowest with dl and keep the highest with kh, as in 4d6dl1",
  ],
  [/(with\s+|\(\s*)(adv|dis)/y, "write adv or dis alone at the end, as in 1d20+5 adv"],
  [/in\b/y, "compare with each value, as in r == 1 or r == 2"],
  [
    /(?<=\d*d\d+\s*[kd][hl]? ?)[a-z]/y,
    "put a name in brackets, as in 4d6kh(n), and other words in a [label]",
  ],
  [/vs|dc|against/y, "write a check with >=, as in 1d20+5>=15"],
  [/w\s*\d/y, "a die is written with d, as in 3d6"],
  [
    /(wod|cod|sr|wng|gb|hs|sw|sp|yz|ed|dh)\s*\d*(?![a-z])/y,
    "game aliases are not supported; write the dice out, as in 4d10>=8f1",
  ],
  [/x/y, "multiply with *, as in (2d6+1)*10, or repeat from the start, as in 6x 4d6kh3"],
  [
    /k[hl]?(?![a-z])|kee?p/y,
    "keep straight after dice or a group, as in 4d6kh3, or from a named pool with highest(p, 3)",
  ],
  [/!\s*[a-z]{2}/y, "a comment starts with #, as in 1d20 # attack"],
  [/[!]|[re]o?(?![a-z])/y, "only dice reroll or explode, as in 2d6!+3 or {1d8!,1d6!}kh1"],
  [/[\d({]|d\s*\d/y, "join terms with an operator, as in 1d20+1d4 or 2*(1d6), or part them with ;"],
  [/[)}\]]/y, "no bracket is open for it to close; remove it"],
  [/\./y, "a decimal may only multiply or divide, as in 2d6*1.5"],
  [/[²³]/y, "write a power with ^, as in 1d6^2"],
];

/** The same, where a term should begin. */
const BEFORE_A_TERM: [RegExp, string][] = [
  [/(?<=[<>=]\s*)[<>=]/y, "write >= or <=, in that order and without a space"],
  [/\[\[|`/y, "give the dice alone, without quotes or [[ ]], as in 1d20+5"],
  [
    /[@$%]|(str|dex|con|int|wis|cha|prof|mod)/y,
    "put in the number that it stands for, as in 1d20+3[str], or define it, as in str = 3; 1d20+str",
  ],
  [/(then|else|and|or|not)\b/y, "write a branch as in if 1d20+5>=15 then 2d6 else 0"],
  [/(let|var|const|def|fn) +\w/y, "a definition needs no keyword: write a = d6, or f(n) = d6 + n"],
  [/(?<=:\s*)=/y, "define a name with = alone, as in a = d6"],
  [/!\s*[(a-z]/y, "write not, as in not (r > 3)"],
  [/\|/y, "write abs(1d6-1d6)"],
  [/[/!.]r(oll)?\b|roll\b/y, "leave out the command and give the dice alone, as in 1d20+5"],
  [
    /output\b|function\b|loop\b|\[\s*(highest|lowest|explode|count)/y,
    "AnyDice programs are not supported; [highest 3 of 4d6] is 4d6kh3 here",
  ],
  [/\[/y, "a label follows its term, as in 2d6[fire]; arithmetic takes round brackets"],
  [
    /^(dndstats|attack|skill|save|age|sr\d|wng|gb\b)/y,
    "game aliases are not supported; write the dice out, as in 1d20+5 or 6x 4d6kh3",
  ],
  [/(adv|dis)(antage|advantage)?(?![a-z])/y, "write adv(1d20+5) or 1d20+5 adv"],
  [/(floor|ceil|round|abs|min|max)(?![a-z])/y, "a function takes brackets, as in max(1,1d4-2)"],
];

/** Refuses the text that comes next, with the likeliest thing that was meant. */
export function refuseUnread(
  scanner: Scanner,
  wanted: "term" | "operator",
  names: Iterable<string> = [],
): never {
  const example = "a number or dice, such as 2d6+3";
  if (scanner.next === "") {
    const cause = scanner.lastEnd === 0 ? "The expression is empty" : "The expression ends early";
    scanner.fail(cause, `expected ${example}`);
  }
  const word = scanner.peek(wanted === "term" ? /\p{L}[\p{L}\p{M}\d_]*/uy : /\p{L}+/uy);
  const { length } = word ?? scanner.peek(/\d+|[^]/uy) ?? "";
  const typed = excerpt(scanner.source.slice(scanner.at, scanner.at + length), 24);
  const cause = `Cannot read ${JSON.stringify(typed)}`;
  const hint = (wanted === "term" ? BEFORE_A_TERM : AFTER_A_TERM)
    .find(([pattern]) => scanner.peek(pattern));
  if (hint) scanner.fail(cause, hint[1]);
  const [meant] = word && word.length > 2 ? nearest(word, [...names, ...WORDS], 1) : [];
  const guess = meant && meant !== word ? `did you mean ${meant}? Otherwise ` : "";
  if (wanted === "term" && word) {
    const define = scanner.peek(/[^\s(]+\(/y) ? `${typed}(n) = d6 + n` : `${typed} = 3`;
    scanner.fail(
      cause,
      `${guess}it is not defined: write ${define}; before it, "${typed}" for a word, or dice such as 2d6+3`,
    );
  }
  if (wanted === "term") scanner.fail(cause, `${guess}expected ${example}`);
  scanner.fail(
    cause,
    word
      ? `${guess}write words as a label or a comment, as in 2d6[${typed}] or 2d6 # ${typed}`
      : "expected an operator such as + or *, as in 2d6+3",
  );
}
