// Answers several questions about a pool in one pass over its faces. At each face it decides how
// many of the dice left show it, so a state is only the dice left and the answers so far. The idea
// is from Albert Julius Liu, "Icepool: Efficient Computation of Dice Pool Probabilities" (2022).
import { bitLength } from "../../numbers/integers.ts";
import { addCost, type Budget, multiplyCost } from "../budget.ts";
import { type Hand, hasDeck, type Pool } from "../hands.ts";
import type { Copies } from "../order.ts";
import { binomialRow } from "../polynomial.ts";
import { multisets } from "../sums.ts";
import { mapOutcomes, massOf } from "../weights.ts";
import {
  afterFace,
  answersIn,
  type Digit,
  digitsFor,
  firstCode,
  readsSets,
  type Survey,
  type Window,
  windowOf,
  worthTo,
} from "./answer_code.ts";
import { type Cases, merged } from "./cases.ts";

/** Of one move from a state, and of one weight that it carries, beyond the arithmetic. */
const MOVE_COST = 700;
const ENTRY_COST = 150;

/** Weights by the code of the answers so far. */
type Codes = Map<number, bigint>;

interface State {
  /** Of each kind of die. */
  left: number[];
  codes: Codes;
}

/** Some of the dice left show the face. */
interface Move {
  left: number[];
  shown: number;
  ways: bigint;
}

function sizeOf({ dice }: Hand): number {
  return dice.reduce((sum, { count }) => sum + count, 0);
}

function overlap([from, to]: Window, start: number, end: number): number {
  return Math.max(Math.min(to, end) - Math.max(from, start), 0);
}

/** One kind of die or one deck, as the sweep goes through its faces. */
class Supply {
  readonly #weights: Map<number, bigint>;
  readonly #isDeck: boolean;
  /** Of the face at hand, and of those after it. */
  #weight = 0n;
  #later: bigint;
  /** For each number that show the face: a power of its weight, or the choices among its copies. */
  #ways: bigint[] = [];

  constructor({ die, isDeck = false }: Copies) {
    this.#weights = new Map(die.outcomes.map((face, i) => [face, die.weights[i]]));
    this.#isDeck = isDeck;
    this.#later = massOf(die);
  }

  turnTo(face: number): void {
    this.#weight = this.#weights.get(face) ?? 0n;
    this.#later -= this.#weight;
    this.#ways = [1n];
  }

  /** The fewest and the most of the dice left that can show the face. */
  limits(left: number): [fewest: number, most: number] {
    if (!this.#isDeck) return [this.#later === 0n ? left : 0, this.#weight === 0n ? 0 : left];
    return [Math.max(left - Number(this.#later), 0), Math.min(left, Number(this.#weight))];
  }

  /** The ways for each number of the dice left to show the face, from `fewest` to `most`. */
  choices(left: number, fewest: number, most: number): bigint[] {
    const [ways, weight] = [this.#ways, this.#weight];
    for (let k = ways.length; k <= most; k++) {
      ways.push(
        this.#isDeck ? ways[k - 1] * (weight - BigInt(k - 1)) / BigInt(k) : ways[k - 1] * weight,
      );
    }
    if (this.#isDeck || fewest === left) return ways.slice(fewest, most + 1);
    return binomialRow(left, most).map((places, shown) => places * ways[shown]);
  }

  /** The ways for the dice left to show later faces. */
  rest(left: number): bigint {
    return this.#isDeck
      ? binomialRow(Number(this.#later), left)[left]
      : this.#later ** BigInt(left);
  }
}

class HandSweep {
  readonly #supplies: Supply[];
  readonly #size: number;
  /** Each digit's places, counted in the order of the sweep. */
  readonly #windows: Window[];
  readonly #faces: number[];
  /** Dice after this many change no answer. */
  readonly #lastPlace: number;

  constructor(
    readonly hand: Hand,
    readonly digits: Digit[],
    readonly survey: Survey,
    readonly budget: Budget,
    readonly entryCost: number,
  ) {
    const size = this.#size = sizeOf(hand);
    const rising = digits.map(({ question }) => windowOf(question, survey.ranks, size));
    const falling = rising.map(([from, to]): Window => [size - to, size - from]);
    const [up, down] = [rising, falling].map((windows) =>
      windows.reduce((last, [from, to]) => from < to ? Math.max(last, to) : last, 0)
    );
    this.#windows = up < down ? rising : falling;
    this.#lastPlace = Math.min(up, down);
    this.#supplies = hand.dice.map((copies) => new Supply(copies));
    this.#faces = [...new Set(hand.dice.flatMap(({ die }) => die.outcomes))]
      .sort((a, b) => up < down ? a - b : b - a);
  }

  run(finished: Codes): void {
    const left = this.hand.dice.map(({ count }) => count);
    let states: State[] = [{ left, codes: new Map([[firstCode(this.digits), this.hand.weight]]) }];
    if (this.#faces.length === 0) {
      return this.#carry(states[0].codes, finished, 0, 1n, (code) => code);
    }
    this.#faces.forEach((face, i) => {
      for (const supply of this.#supplies) supply.turnTo(face);
      states = this.#advance(states, face, Math.abs(face - this.#faces[i - 1]) === 1, finished);
    });
  }

  #movesFrom({ left, codes }: State): Move[] {
    const limits = this.#supplies.map((supply, i) => supply.limits(left[i]));
    const count = limits.reduce((product, [fewest, most]) => product * (most - fewest + 1), 1);
    this.budget.spendOnWays(count, MOVE_COST + (codes.size + 2) * this.entryCost);
    let moves: Move[] = [{ left: [], shown: 0, ways: 1n }];
    limits.forEach(([fewest, most], i) => {
      const choices = this.#supplies[i].choices(left[i], fewest, most);
      moves = moves.flatMap((move) =>
        choices.map((ways, more) => ({
          left: [...move.left, left[i] - fewest - more],
          shown: move.shown + fewest + more,
          ways: move.ways * ways,
        }))
      );
    });
    return moves;
  }

  #advance(states: State[], face: number, adjoins: boolean, finished: Codes): State[] {
    const { digits, survey } = this;
    const next = new Map<number | string, State>();
    const worths = digits.map(({ question, unit }) =>
      worthTo(question, survey.clauses, face) * unit
    );
    const stateful = digits.filter(({ question }) =>
      readsSets(question) && question.reader !== "sets"
    );
    for (const state of states) {
      const seen = state.left.reduce((sum, count) => sum - count, this.#size);
      for (let { left, shown, ways } of this.#movesFrom(state)) {
        let [shift, kept] = [0, 0];
        digits.forEach(({ question, unit }, i) => {
          const inside = overlap(this.#windows[i], seen, seen + shown);
          if (!readsSets(question)) shift += inside * worths[i];
          else if (question.reader !== "sets") kept = inside;
          else if (inside >= (question.argument ?? 1)) shift += unit;
        });
        let target = finished;
        if (seen + shown >= this.#lastPlace) {
          left.forEach((count, i) => count > 0 && (ways *= this.#supplies[i].rest(count)));
        } else {
          const key = left.length === 1 ? left[0] : left.join();
          const reached = next.get(key) ?? { left, codes: new Map() };
          next.set(key, reached);
          target = reached.codes;
        }
        this.#carry(state.codes, target, shift, ways, (code) => {
          for (const digit of stateful) code = afterFace(digit, code, kept, adjoins);
          return code;
        });
      }
    }
    return [...next.values()];
  }

  #carry(
    from: Codes,
    to: Codes,
    shift: number,
    ways: bigint,
    change: (code: number) => number,
  ): void {
    for (const [before, weight] of from) {
      const code = change(before + shift);
      to.set(code, weight * ways + (to.get(code) ?? 0n));
    }
  }
}

/** Faces that no count tells apart become one, so that there are only a few to go through. */
function withFacesJoined(pool: Pool, { questions }: Survey, budget: Budget): Pool {
  const firstAlike = new Map<string, number>();
  const joinFace = (face: number): number => {
    const key = questions.map((question) => worthTo(question, [], face)).join("");
    if (!firstAlike.has(key)) firstAlike.set(key, face);
    return firstAlike.get(key) ?? face;
  };
  const joined = new Map(
    [...kindsIn(pool)].map((die) => {
      budget.spendOnWays(die.outcomes.length, 100 * questions.length);
      return [die, mapOutcomes(die, joinFace, budget)];
    }),
  );
  const hands = pool.hands.map(({ dice, weight }) => ({
    dice: dice.map((copies) => ({ ...copies, die: joined.get(copies.die) ?? copies.die })),
    weight,
  }));
  return { hands, total: pool.total };
}

function kindsIn({ hands }: Pool): Set<Copies["die"]> {
  return new Set(hands.flatMap(({ dice }) => dice.map(({ die }) => die)));
}

/** Each row of answers with its weight. Undefined if the answers are too large to be packed. */
export function sweepFaces(
  whole: Pool,
  survey: Survey,
  budget: Budget,
): Cases<number[]> | undefined {
  const hands = whole.hands.map(({ dice, weight }) => ({
    dice: dice.filter(({ count }) => count > 0),
    weight,
  }));
  let pool = { hands, total: whole.total };
  if (survey.ranks.length === 0 && survey.questions.every(({ reader }) => reader === "count")) {
    pool = withFacesJoined(pool, survey, budget);
  }
  const faces = [...new Set([...kindsIn(pool)].flatMap((die) => die.outcomes))];
  const largest = pool.hands.reduce((most, hand) => Math.max(most, sizeOf(hand)), 0);
  const digits = digitsFor(survey, faces, largest);
  if (!digits) return undefined;
  const bits = bitLength(pool.total);
  const entryCost = ENTRY_COST + multiplyCost(bits / 2, bits / 4) + addCost(bits) + bits / 4;
  const isOfCounts = survey.questions.every(({ reader }) => reader === "count");
  if (isOfCounts && faces.length <= digits.length + 1 && !hasDeck(pool)) {
    // Each way to share the dice among the joined faces is then likely to be a row of its own.
    const ways = Math.max(
      ...pool.hands[0].dice.map(({ die, count }) => multisets(die.outcomes.length, count)),
    );
    budget.foreseeWays(ways, entryCost + MOVE_COST);
  }
  const finished: Codes = new Map();
  for (const hand of pool.hands) {
    budget.spendOnWays(hand.dice.reduce((sum, { die }) => sum + die.outcomes.length, 5), MOVE_COST);
    new HandSweep(hand, digits, survey, budget, entryCost).run(finished);
  }
  budget.spendOnWays(finished.size, MOVE_COST);
  const rows = {
    outcomes: [...finished.keys()].map((code) => answersIn(digits, code)),
    weights: [...finished.values()],
    total: pool.total,
  };
  // Codes that differ only in the run that was going on give the same answers.
  return survey.questions.some(({ reader }) => reader === "longest_run")
    ? merged(rows, String)
    : rows;
}
