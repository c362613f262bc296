// The distribution of a result that reads names, branches or calls, cut where it need not end.
import { grouped, MAX_DICE } from "../../dice/limits.ts";
import { isOpenEnded } from "../../dice/nodes.ts";
import type { Span } from "../../dice/pool_ranges.ts";
import type { Node } from "../../dice/tree.ts";
import type { CheckedProgram } from "../../dice/validate.ts";
import { ReckonerError } from "../../errors.ts";
import { ratioToNumber } from "../../numbers/integers.ts";
import { type Budget, TooLarge, unlessTooLarge } from "../budget.ts";
import { checkDepth, RARITY, type Truncation } from "../cutoff.ts";
import { massOf, type Weights } from "../weights.ts";
import { endsOf, programBounds } from "./bounds.ts";
import { unlessCut } from "./cases.ts";
import { type Plan, ProgramEngine } from "./engine.ts";
import { Facts, poolNames } from "./facts.ts";
import { Sinker } from "./sinking.ts";

/** The first try at how rare a cut recursion is: 2^-44 is a seventeenth of the cutoff allowed. */
const FIRST_RARITY_BITS = 44;
/** Of the shallow run that tells whether an end of the totals moves. */
const SHALLOW_RARITY_BITS = 12;
const RARITY_STEP = 4;
/** If no roll at all has ended by this depth, the explosions are not the cause. */
const DOUBTFUL_DEPTH = 100;
const MOST_TRIES = 12;

export interface ProgramOdds {
  /** The rolls that a recursion left unfinished are in neither its weights nor its total. */
  table: Weights;
  /** Worked out when first asked for. */
  bounds(): Span;
  truncation?: Truncation;
  /** Whether some division lost a remainder. */
  rounded: boolean;
}

export interface ProgramOptions {
  depth?: number;
  budget: Budget;
  steps?: string[];
  /** How many results share the cutoff that is allowed. */
  share?: number;
}

/** One run that leaves out all that it cuts. */
interface Run {
  engine: ProgramEngine;
  table?: Weights;
  cutoff: number;
  isWhole: boolean;
  isRare: boolean;
  steps?: string[];
}

function planOf({ definitions, routines, ranges }: CheckedProgram, node: Node): Plan {
  const facts = new Facts(definitions);
  const roots = [node, ...definitions.map((one) => one.node), ...routines.map((one) => one.body)];
  return { facts, sinker: new Sinker(facts), pools: poolNames(roots), ranges };
}

class ProgramAnalysis {
  readonly #plan: Plan;
  readonly #root: Node;
  readonly #explodes: boolean;

  constructor(program: CheckedProgram, node: Node, readonly options: ProgramOptions) {
    const { facts, sinker } = this.#plan = planOf(program, node);
    const root = this.#root = sinker.lowerWith(program.definitions, node);
    this.#explodes = [root, ...facts.of(root).routines.map(({ body }) => body)].some(isOpenEnded);
  }

  #run(depth: number, rarityBits: number, endedOnly = true): Run {
    const { budget, share = 1 } = this.options;
    const steps = this.options.steps && [];
    const engine = new ProgramEngine(this.#plan, { depth, rarityBits, endedOnly }, budget, steps);
    const table = unlessCut(() => engine.weigh(this.#root));
    if (!table) return { engine, cutoff: 1, isWhole: false, isRare: false };
    const hasNoCuts = !engine.recursions.isCut && !(this.#explodes && endedOnly);
    const cut = hasNoCuts ? 0n : table.total - massOf(table);
    const isRare = cut * RARITY * BigInt(share) <= table.total;
    return {
      engine,
      table,
      cutoff: ratioToNumber(cut, table.total),
      isWhole: cut === 0n,
      isRare,
      steps,
    };
  }

  get #allowed(): number {
    return 1 / Number(RARITY) / (this.options.share ?? 1);
  }

  /** The run with any explosions as they lie, and recursions followed far enough. */
  #rareEnough(depth: number): Run {
    let rarityBits = FIRST_RARITY_BITS;
    for (let tries = 0, before = Infinity; tries < MOST_TRIES; tries++) {
      const run = this.#run(depth, rarityBits, false);
      if (run.isRare) return run;
      if (run.cutoff > before / 2) break;
      rarityBits += Math.ceil(Math.log2(run.cutoff / this.#allowed)) + 2;
      before = run.cutoff;
    }
    throw new ReckonerError(
      "The program can call itself without end: make sure that each call can come nearer to a way out",
    );
  }

  /** The chance of a cut falls about geometrically, so two depths foretell the one that is needed. */
  #deepEnough(): Run {
    let rarityBits = FIRST_RARITY_BITS;
    let before = this.#run(1, rarityBits);
    for (let depth = 3; !before.isRare;) {
      // What recursions leave out must not be what keeps the cutoff up.
      rarityBits += RARITY_STEP;
      const run = this.#run(depth, rarityBits);
      if (run.isRare) return run;
      // This refuses a recursion that never ends, for which no depth would do.
      if (!run.table && depth >= DOUBTFUL_DEPTH) this.#rareEnough(depth);
      if (depth === MAX_DICE) {
        throw new TooLarge(
          `Its chains of explosions run past ${grouped(MAX_DICE)} rolls too often: give a depth`,
        );
      }
      const rate = Math.log(before.cutoff / run.cutoff) / (depth - before.engine.cut.depth);
      const more = rate > 0 ? Math.ceil(Math.log(run.cutoff / this.#allowed) / rate) : Infinity;
      depth = Math.min(depth + Math.max(more, 1), 8 * depth, MAX_DICE);
      before = run;
    }
    return before;
  }

  /** One run that gives the table, and one that leaves out cut explosions to give their chance. */
  #runs(given?: number): [shown: Run, ended: Run] {
    if (this.#explodes && given === undefined) {
      const ended = this.#deepEnough();
      const { cut, recursions } = ended.engine;
      return [this.#run(cut.depth, recursions.rarityBits, false), ended];
    }
    const shown = this.#rareEnough(given ?? 0);
    if (!this.#explodes) return [shown, shown];
    return [shown, this.#run(shown.engine.cut.depth, shown.engine.recursions.rarityBits)];
  }

  odds(): ProgramOdds {
    checkDepth(this.options.depth);
    const [shown, ended] = this.#runs(this.options.depth);
    const { table, engine } = shown;
    if (!table) throw new TypeError("A program that ends has no table");
    this.options.steps?.push(...shown.steps ?? []);
    const rounded = engine.rounded || engine.names.rounded;
    if (ended.isWhole && shown.isWhole) {
      const truncation = engine.recursions.hasRetries ? { cutoff: 0 } : undefined;
      return { table, bounds: () => ({ ...endsOf(table), tight: true }), truncation, rounded };
    }
    return {
      table: { ...table, total: massOf(table) },
      bounds: () => this.#bounds(ended),
      truncation: {
        depth: this.#explodes ? engine.cut.depth : undefined,
        cutoff: Math.max(ended.cutoff, shown.cutoff),
        cutsCalls: engine.recursions.isCut,
      },
      rounded,
    };
  }

  #bounds({ engine, table }: Run): Span {
    if (!table) return { min: -Infinity, max: Infinity, tight: false };
    const shallower = (): Weights | undefined =>
      unlessTooLarge(() => this.#run(engine.cut.depth >> 1, SHALLOW_RARITY_BITS).table);
    return programBounds(this.#root, engine, table, shallower);
  }
}

/** `node` is one of the program's results, or is made from one. */
export function analyseProgram(
  program: CheckedProgram,
  node: Node,
  options: ProgramOptions,
): ProgramOdds {
  return new ProgramAnalysis(program, node, options).odds();
}
