import { constantOf } from "./arithmetic.ts";
import { type Faces, facesOf, numberedFaces, type Run } from "./faces.ts";
import { grouped, MAX_DIGIT_FACES, MAX_FACE, MAX_SIDES } from "./limits.ts";
import { NAME } from "./name_patterns.ts";
import { type Parsing, readQuoted, readWord } from "./parsing.ts";
import type { Scanner } from "./scanner.ts";
import type { Words } from "./words.ts";

const FUDGE = facesOf([{ low: -1, high: 1, copies: 1 }]);
const RARE_FUDGE = facesOf([-1, 0, 1].map((low) => ({ low, high: low, copies: low ? 1 : 4 })));
const LIST_EXAMPLE = "d{2,3,3,4}, d{0..9} or d{0:5,1:3}";

/** A word without quotes, which runs to its number of copies or to the next face. */
const BARE_WORD = /\p{L}[\p{L}\p{M}\p{N}_ '-]*(?=\s*[:,}])/uy;
const PLAIN_NUMBER = /[-+]?\s*\d+(?!\s*[-+*/\d])/y;

/** A die's faces and its name. */
export interface Die {
  faces: Faces;
  die: string;
  words?: Words;
}

/** Reads a whole number that is to be the value of a die. */
export function readFace(scanner: Scanner, example: string): number {
  const at = scanner.at;
  const value = scanner.takeSigned();
  if (value === undefined || scanner.peek(/\.\d/y)) {
    scanner.fail("Expected a whole number", `write it as in ${example}`, at);
  }
  if (Math.abs(value) > MAX_FACE) {
    scanner.fail("The face is too large", `the limit is ±${grouped(MAX_FACE)}`, at);
  }
  return value;
}

/** A number in a list of faces. It may be arithmetic on names that need no dice. */
function readFixed(parsing: Parsing): number {
  const scanner: Scanner = parsing.scanner;
  const at = scanner.at;
  const isComputed = scanner.next === "(" || scanner.peek(NAME) ||
    (scanner.atDigit && !scanner.peek(PLAIN_NUMBER));
  if (!isComputed) return readFace(scanner, LIST_EXAMPLE);
  const value = constantOf(parsing.readSum());
  if (typeof value !== "number" || Math.abs(value) > MAX_FACE) {
    const advice = `use whole numbers within ±${grouped(MAX_FACE)}, or names that hold one`;
    scanner.fail("A list of faces is fixed before any roll,", advice, at);
  }
  return value;
}

/** The code of a word, if one comes next. A name that has a value is no word. */
function readWordFace(parsing: Parsing): number | undefined {
  const { scanner, scope } = parsing;
  const start = scanner.at;
  const bare = scanner.peek(BARE_WORD)?.trim();
  if (bare !== undefined && scope.holdsNumber(bare)) return undefined;
  if (bare !== undefined && /^d\d+$/.test(bare)) {
    scanner.fail(
      "A face cannot be a die",
      "choose between dice with if, as in if d2==1 then d4 else d6",
    );
  }
  const text = scanner.match(BARE_WORD) ? scanner.typed(start) : readQuoted(scanner);
  if (text === undefined) return undefined;
  const code = readWord(parsing, text, start);
  parsing.words.faces.add(code);
  return code;
}

function readRun(parsing: Parsing, die: { words?: Words }): Run {
  const scanner: Scanner = parsing.scanner;
  const at = scanner.at;
  const word = readWordFace(parsing);
  if (word !== undefined) die.words = parsing.words;
  const low = word ?? readFixed(parsing);
  const high = word === undefined && scanner.match(/\.\./y) ? readFixed(parsing) : low;
  if (high < low) scanner.fail("The range runs backwards", `write ${high}..${low}`, at);
  if (!scanner.take(":")) return { low, high, copies: 1 };
  // A sweep over the number of copies may well start from none.
  const least = scanner.peek(PLAIN_NUMBER) ? 1 : 0;
  const copies = readFixed(parsing);
  if (copies < least) scanner.fail("A value needs at least one face", "write :1 or omit it", at);
  return { low, high, copies };
}

function checkSize(scanner: Scanner, die: Die, start: number): Die {
  if (die.faces.size > MAX_SIDES) {
    scanner.fail("The die has too many sides", `the limit is ${grouped(MAX_SIDES)}`, start);
  }
  return die;
}

/** Reads the faces after an opening brace. The die's name begins at `start`. */
export function readListed(parsing: Parsing, start: number): Die {
  const scanner: Scanner = parsing.scanner;
  const found: { words?: Words } = {};
  const runs = [readRun(parsing, found)];
  while (scanner.take(",")) runs.push(readRun(parsing, found));
  if (!scanner.take("}")) scanner.fail("Expected , or }", `list faces as in ${LIST_EXAMPLE}`);
  const faces = facesOf(runs.filter(({ copies }) => copies > 0));
  if (faces.size === 0) scanner.fail("The list has no faces", "give one at least a copy", start);
  const die = found.words ? scanner.typed(start) : scanner.since(start);
  return checkSize(scanner, { faces, die, words: found.words }, start);
}

function readDigitDice(scanner: Scanner): Die {
  const at = scanner.at;
  const digits = String(scanner.takeWhole());
  const size = [...digits].reduce((faces, digit) => faces * Number(digit), 1);
  if (!(size >= 1 && size <= MAX_DIGIT_FACES) || digits.length > 9) {
    scanner.fail(
      `Digit dice take digits from 1 to 9, for up to ${grouped(MAX_DIGIT_FACES)} faces,`,
      "write dd66, or d100 for percentile dice",
      at,
    );
  }
  const [last, ...leading] = [...digits].map(Number).reverse();
  const stems = leading.reduceRight(
    (stems, sides) =>
      stems.flatMap((stem) => Array.from({ length: sides }, (_, i) => (stem + i + 1) * 10)),
    [0],
  );
  const runs = stems.map((stem) => ({ low: stem + 1, high: stem + last, copies: 1 }));
  return { faces: facesOf(runs), die: `dd${digits}` };
}

function readAnyDie(parsing: Parsing, start: number): Die {
  const scanner: Scanner = parsing.scanner;
  const sides = scanner.takeWhole();
  if (sides === 0) {
    scanner.fail(
      "A die cannot have 0 sides",
      "write at least d1, or d% for percentile dice",
      start,
    );
  }
  if (sides === 66 || sides === 666) {
    scanner.notes.add(`d${sides} is one flat die; for one d6 a digit write dd${sides}`);
  }
  if (sides !== undefined) return { faces: numberedFaces(sides), die: `d${sides}` };
  if (scanner.take("%")) return { faces: numberedFaces(100), die: "d%" };
  if (scanner.match(/f\s*\.\s*1(?!\d)/y)) return { faces: RARE_FUDGE, die: "dF.1" };
  if (scanner.match(/f(\s*\.\s*2(?!\d))?/y)) return { faces: FUDGE, die: "dF" };
  if (scanner.take("{")) return readListed(parsing, start);
  if (scanner.take("d")) return readDigitDice(scanner);
  scanner.fail("The die has no sides", "write d6, d%, dF, dd66, d{1,2,2} or d(1d4+2)");
}

/** Reads what follows the `d` at `start`, unless the sides are computed. */
export function readDie(parsing: Parsing, start: number): Die {
  return checkSize(parsing.scanner, readAnyDie(parsing, start), start);
}
