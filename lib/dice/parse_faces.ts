import { type Faces, facesOf, numberedFaces, type Run } from "./faces.ts";
import { grouped, MAX_DIGIT_FACES, MAX_FACE, MAX_SIDES } from "./limits.ts";
import type { Scanner } from "./scanner.ts";

const FUDGE = facesOf([{ low: -1, high: 1, copies: 1 }]);
const RARE_FUDGE = facesOf([-1, 0, 1].map((low) => ({ low, high: low, copies: low ? 1 : 4 })));
const LIST_EXAMPLE = "d{2,3,3,4}, d{0..9} or d{0:5,1:3}";

/** A die's faces and its name. */
export interface Die {
  faces: Faces;
  die: string;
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

function readRun(scanner: Scanner): Run {
  const at = scanner.at;
  const low = readFace(scanner, LIST_EXAMPLE);
  const high = scanner.match(/\.\./y) ? readFace(scanner, LIST_EXAMPLE) : low;
  if (high < low) scanner.fail("The range runs backwards", `write ${high}..${low}`, at);
  const copies = scanner.take(":") ? readFace(scanner, LIST_EXAMPLE) : 1;
  if (copies < 1) scanner.fail("A value needs at least one face", `write ${low}:1 or omit it`, at);
  return { low, high, copies };
}

function readListed(scanner: Scanner, start: number): Die {
  const runs = [readRun(scanner)];
  while (scanner.take(",")) runs.push(readRun(scanner));
  if (!scanner.take("}")) scanner.fail("Expected , or }", `list faces as in ${LIST_EXAMPLE}`);
  return { faces: facesOf(runs), die: scanner.since(start) };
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

function readAnyDie(scanner: Scanner, start: number): Die {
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
  if (scanner.take("{")) return readListed(scanner, start);
  if (scanner.take("d")) return readDigitDice(scanner);
  scanner.fail("The die has no sides", "write d6, d%, dF, dd66, d{1,2,2} or d(1d4+2)");
}

/** Reads what follows the `d` at `start`, unless the sides are computed. */
export function readDie(scanner: Scanner, start: number): Die {
  const die = readAnyDie(scanner, start);
  if (die.faces.size > MAX_SIDES) {
    scanner.fail("The die has too many sides", `the limit is ${grouped(MAX_SIDES)}`, start);
  }
  return die;
}
