/**
 * Settles what could be read in several ways. The input is read once for each likely set of choices,
 * and the readings whose dimensions fit are compared.
 */
import { ReckonerError } from "../../errors.ts";
import { TooLarge } from "../../numerics/budget.ts";

/** What an option costs. Of the readings that fit, the cheapest is taken. */
export const LIKELY = 0;
/** Taken when it gives an everyday kind of quantity and the likelier option does not. */
export const LESS_LIKELY = 1;
const ODD_RESULT = 2;
/** Taken only when nothing likelier gives the unit that was asked for. */
export const UNLIKELY = 100;

export interface Option {
  cost: number;
  /** Such as `the hour`. */
  meaning: string;
  /** How to write it so that there is no doubt. */
  spelling: string;
}

export interface Doubt {
  /** The text in question. */
  written: string;
  options: readonly Option[];
  /** Set if only the dimensions may settle it, and not which result is the more usual. */
  isStrict?: boolean;
  /** Set if the likely option needs no note. */
  isQuiet?: boolean;
}

type Picks = ReadonlyMap<string, number>;

/** The choices of one reading. */
export class Choices {
  readonly met = new Map<string, { doubt: Doubt; pick: number }>();

  constructor(private readonly picks: Picks) {}

  /** The index of the option to take. The same `key` gets the same answer. */
  choose(key: string, doubt: Doubt): number {
    const known = this.met.get(key);
    if (known) return known.pick;
    const costs = doubt.options.map(({ cost }) => cost);
    const pick = this.picks.get(key) ?? costs.indexOf(Math.min(...costs));
    this.met.set(key, { doubt, pick });
    return pick;
  }

  get cost(): number {
    return this.met.values().reduce((sum, { doubt, pick }) => sum + doubt.options[pick].cost, 0);
  }

  /** The readings that differ from this one first at a doubt that it settled by default. */
  *variations(): Generator<{ picks: Picks; cost: number }> {
    const picks = new Map<string, number>();
    let cost = 0;
    for (const [key, { doubt, pick }] of this.met) {
      for (const [other, option] of doubt.options.entries()) {
        if (this.picks.has(key) || other === pick) continue;
        yield { picks: new Map(picks).set(key, other), cost: cost + option.cost };
      }
      picks.set(key, pick);
      cost += doubt.options[pick].cost;
    }
  }

  notes(): string[] {
    return [...this.met.values()].flatMap(({ doubt: { written, options, isQuiet }, pick }) => {
      if (isQuiet && options[pick].cost === LIKELY) return [];
      const other = options[pick === 0 ? 1 : 0];
      return [
        `Read ${written} as ${
          options[pick].meaning
        }; for ${other.meaning}, write ${other.spelling}`,
      ];
    });
  }
}

interface Fit<T> {
  value: T;
  choices: Choices;
  score: number;
}

/** The doubts that two readings settle differently. */
function disputes(a: Choices, b: Choices): Doubt[] {
  return [...a.met].filter(([key, { pick }]) => (b.met.get(key)?.pick ?? pick) !== pick)
    .map(([, { doubt }]) => doubt);
}

function ambiguity({ written, options }: Doubt): ReckonerError {
  const ways = options.map(({ meaning, spelling }) => `${spelling} for ${meaning}`);
  return new ReckonerError(
    `${written} can be read in two ways: write ${ways.join(", or ")}, or ask for a unit with "to"`,
  );
}

/**
 * The one best reading. `read` refuses a reading whose dimensions do not fit, and if none fits its
 * first refusal stands.
 */
export function bestReading<T extends { isOdd: boolean }>(
  read: (choices: Choices) => T,
  { hasTarget, mostReadings }: { hasTarget: boolean; mostReadings: number },
): { value: T; notes: string[] } {
  const waiting: { picks: Picks; cost: number }[] = [{ picks: new Map(), cost: 0 }];
  const fits: Fit<T>[] = [];
  let refusal: unknown;
  for (let count = 0; waiting.length > 0; count++) {
    const [next] = waiting.sort((a, b) => a.cost - b.cost).splice(0, 1);
    if (next.cost > Math.min(...fits.map(({ score }) => score))) break;
    if (next.cost >= UNLIKELY && (!hasTarget || count >= mostReadings)) break;
    if (count >= mostReadings) {
      throw new TooLarge(
        "Too many names are both a value and a unit: write * before each value, and spell units out",
      );
    }
    const choices = new Choices(next.picks);
    try {
      const value = read(choices);
      fits.push({ value, choices, score: choices.cost + (value.isOdd ? ODD_RESULT : 0) });
    } catch (error) {
      if (!(error instanceof ReckonerError) || error instanceof TooLarge) throw error;
      refusal ??= error;
    }
    waiting.push(...choices.variations());
  }
  const [best, ...others] = fits.sort((a, b) => a.score - b.score);
  if (!best) throw refusal;
  for (const { choices, score } of others) {
    const open = disputes(best.choices, choices);
    const isUnsettled = score === best.score ||
      (choices.cost === best.choices.cost && open.every(({ isStrict }) => isStrict));
    if (isUnsettled) throw ambiguity(open[0]);
  }
  return { value: best.value, notes: best.choices.notes() };
}
