// A recursion in which each call makes at most one more is a Markov chain. Its weight is pushed
// forward one call at a time, so that a state costs a few numbers and not a table of its own.
import { safe } from "../../dice/arithmetic.ts";
import { grouped, MAX_CALLS } from "../../dice/limits.ts";
import { Fault } from "../../dice/settle.ts";
import type { Call, Node, Routine } from "../../dice/tree.ts";
import { ReckonerError } from "../../errors.ts";
import { bitLength } from "../../numbers/integers.ts";
import { addCost, multiplyCost, TooLarge } from "../budget.ts";
import { commonTotal, massOf, type Weights, where } from "../weights.ts";
import { ALL_CUT, type Cases, flatten, mapCases, reduced, tableOf, unlessCut } from "./cases.ts";
import type { Circle, Move, State } from "./circle.ts";
import { SumsSoFar } from "./sums_so_far.ts";

/** Of finding a state's moves, and of pushing one weight along one, beyond the arithmetic. */
const STATE_COST = 3000;
const PUSH_COST = 90;
/** How many new states are looked at to learn whether a chain that has grown rare must end. */
const MOST_STATES_PROBED = 2000;

const NO_MOVES: Cases<Move> = { outcomes: [], weights: [], total: 1n };

/** Where the weight lies after some number of calls. */
interface Round {
  live: Map<State, SumsSoFar>;
  ended: SumsSoFar;
}

/** What ended at one call, and by how much that call multiplied the total. */
interface Ending {
  ended: SumsSoFar;
  growth: bigint;
}

/** A chain as far as it was followed. */
export interface Followed {
  table: Weights;
  calls: number;
  /** The states that were still going on when it was cut, each with its sums so far. */
  frontier: Map<State, SumsSoFar>;
  /** Whether no move of any state that it met was itself cut short. */
  isWhole: boolean;
}

export function endless(routine: Routine): Fault {
  const advice = "make sure that each call can come nearer to a way out";
  return new Fault(routine, `"${routine.name}" can call itself without end`, advice);
}

/** The states that can be reached from some, if the moves of all of them are known. */
export function closureOf(states: Iterable<State>): Map<State, Cases<Move>> | undefined {
  const closure = new Map<State, Cases<Move>>();
  const reached = new Set(states);
  for (const state of reached) {
    if (!state.moves) return undefined;
    closure.set(state, state.moves);
    for (const { next } of state.moves.outcomes) if (next) reached.add(next);
  }
  return closure;
}

/** Whether there is a state from which no moves lead to an end. */
function hasTrap(closure: Map<State, Cases<Move>>): boolean {
  const callers = new Map([...closure.keys()].map((state) => [state, [] as State[]]));
  const ending = new Set<State>();
  for (const [state, moves] of closure) {
    if (massOf(moves) < moves.total) ending.add(state);
    for (const { next } of moves.outcomes) {
      if (next) callers.get(next)?.push(state);
      else ending.add(state);
    }
  }
  for (const state of ending) for (const caller of callers.get(state) ?? []) ending.add(caller);
  return ending.size < closure.size;
}

/** Pushes some sums along some moves, into the states that are live after them or to their end. */
function push(sums: SumsSoFar, moves: Cases<Move>, factor: bigint, { live, ended }: Round): void {
  const { outcomes, weights } = moves;
  sums.forEach((unscaled, sum) => {
    const weight = factor === 1n ? unscaled : unscaled * factor;
    for (let i = 0; i < outcomes.length; i++) {
      const { amount, next } = outcomes[i];
      let target = next ? live.get(next) : ended;
      if (!target) live.set(next as State, target = new SumsSoFar());
      target.add(sum + amount, weight * weights[i]);
    }
  });
}

/** Joins the moves that do the same. */
function distinct(moves: Cases<Move>): Cases<Move> {
  const places = new Map<State | undefined, Map<number, number>>();
  const [outcomes, weights]: [Move[], bigint[]] = [[], []];
  moves.outcomes.forEach((move, i) => {
    const byAmount = places.get(move.next) ?? new Map<number, number>();
    places.set(move.next, byAmount);
    const place = byAmount.get(move.amount) ?? outcomes.push(move) - 1;
    byAmount.set(move.amount, place);
    weights[place] = moves.weights[i] + (weights[place] ?? 0n);
  });
  return reduced({ outcomes, weights, total: moves.total });
}

export class Chain {
  readonly #met = new Set<State>();

  constructor(readonly circle: Circle, readonly rarityBits: number) {}

  #movesOf(node: Node): Cases<Move> {
    const { circle, circle: { engine } } = this;
    if (!circle.leadsIn(node)) {
      return mapCases(engine.weigh(node), (amount) => ({ amount, next: undefined }));
    }
    if (node.kind === "call") return this.#calling(node);
    if (node.kind === "branch" && engine.facts.of(node.condition).isFixed) {
      return this.#movesOf(engine.names.valueOf(node.condition) === 0 ? node.ifFalse : node.ifTrue);
    }
    if (node.kind === "branch" || node.kind === "block") {
      const cases = engine.through(node, (part) => this.#movesOf(part));
      return cases.total === 1n ? cases.outcomes[0] : distinct(flatten(cases, engine.budget));
    }
    const { onward, rest } = circle.tailOf(node);
    const moves = this.#movesOf(onward);
    if (!rest) return moves;
    const shifted = mapCases(engine.weigh(rest), (more) => {
      engine.budget.spendOnCases(moves.outcomes.length, PUSH_COST * 4, this.#met.size);
      return mapCases(moves, ({ amount, next }) => ({ amount: safe(amount + more), next }));
    });
    return flatten(shifted, engine.budget);
  }

  #calling(call: Call): Cases<Move> {
    const { outcomes, weights, total } = this.circle.statesOf(call);
    return { outcomes: outcomes.map((next) => next.entry ??= { amount: 0, next }), weights, total };
  }

  #expand(state: State): Cases<Move> {
    if (state.moves) return state.moves;
    const { circle, circle: { engine: { budget, names } } } = this;
    budget.spendOnCases(1, STATE_COST + names.takeCost(), this.#met.size);
    const moves = unlessCut(() => circle.inside(state, (body) => this.#movesOf(body)));
    return state.moves = moves ? this.#withoutRetries(state, moves) : NO_MOVES;
  }

  /** A move that adds nothing and comes back to its own state only rolls again, so it needs no cut. */
  #withoutRetries(state: State, moves: Cases<Move>): Cases<Move> {
    const isRetry = ({ amount, next }: Move): boolean => next === state && amount === 0;
    if (!moves.outcomes.some(isRetry)) return moves;
    const total = moves.total - massOf(where(moves, isRetry));
    if (total === 0n) throw endless(state.routine);
    this.circle.hasRetries = true;
    return reduced({ ...where(moves, (move) => !isRetry(move)), total });
  }

  /** Whether every way on from some states ends within a bounded number of calls. */
  #mustEnd(states: Iterable<State>): boolean {
    const [open, done] = [new Set<State>(), new Set<State>()];
    const stack = [...states].map((state) => ({ state, isLeaving: false }));
    let fresh = 0;
    try {
      for (let top; (top = stack.pop());) {
        const { state, isLeaving } = top;
        if (isLeaving) done.add(state);
        if (done.has(state)) continue;
        if (open.has(state) || (!state.moves && ++fresh > MOST_STATES_PROBED)) return false;
        open.add(state);
        stack.push({ state, isLeaving: true });
        for (const { next } of this.#expand(state).outcomes) {
          if (next) stack.push({ state: next, isLeaving: false });
        }
      }
    } catch (error) {
      // Numbers that grow at each call pass the largest total somewhere beyond the cut.
      if (error instanceof ReckonerError && !(error instanceof TooLarge)) return false;
      throw error;
    }
    return true;
  }

  follow(call: Call): Followed {
    const { budget } = this.circle.engine;
    const first = this.#calling(call);
    const start = new SumsSoFar();
    start.add(0, 1n);
    let live = new Map<State, SumsSoFar>();
    push(start, first, 1n, { live, ended: start });
    const rounds: Ending[] = [];
    let [total, isFinite] = [first.total, false];
    while (live.size > 0) {
      if (!isFinite && this.#isRare(live, total)) {
        isFinite = this.#mustEnd(live.keys());
        if (!isFinite) break;
      }
      this.#checkProgress(call.routine, rounds.length, live);
      for (const state of live.keys()) this.#met.add(state);
      const steps = [...live.keys()].map((state) => this.#expand(state));
      const growth = commonTotal(steps, budget);
      const bits = bitLength(total *= growth);
      const each = PUSH_COST + multiplyCost(bits, bitLength(growth)) + addCost(bits) + bits / 16;
      const round: Round = { live: new Map(), ended: new SumsSoFar() };
      [...live.values()].forEach((sums, i) => {
        budget.spendOnCases(sums.size * steps[i].outcomes.length, each, this.#met.size);
        push(sums, steps[i], growth === steps[i].total ? 1n : growth / steps[i].total, round);
      });
      rounds.push({ ended: round.ended, growth });
      live = round.live;
    }
    const isWhole = live.size > 0 &&
      [first, ...[...this.#met].map((state) => this.#expand(state))].every((moves) =>
        massOf(moves) === moves.total
      );
    return { table: this.#tableOf(rounds, total), calls: rounds.length, frontier: live, isWhole };
  }

  #isRare(live: Map<State, SumsSoFar>, total: bigint): boolean {
    let room = total >> BigInt(this.rarityBits);
    for (const sums of live.values()) {
      sums.forEach((weight) => room -= weight);
      if (room < 0n) return false;
    }
    return true;
  }

  /** Looks for a trap after 16, 32, 64, … calls, so that the search costs little. */
  #checkProgress(routine: Routine, calls: number, live: Map<State, SumsSoFar>): void {
    const closure = calls >= 16 && (calls & (calls - 1)) === 0 && closureOf(live.keys());
    if (closure && hasTrap(closure)) throw endless(routine);
    if (calls < MAX_CALLS) return;
    const cause = `"${routine.name}" too often has not ended after ${grouped(MAX_CALLS)} calls,`;
    throw new Fault(routine, cause, "give it a way out, such as a most number of tries");
  }

  #tableOf(rounds: Ending[], total: bigint): Weights {
    const { budget } = this.circle.engine;
    const [outcomes, weights]: [number[], bigint[]] = [[], []];
    const bits = bitLength(total);
    let later = 1n;
    for (const { ended, growth } of rounds.toReversed()) {
      budget.spendOnCases(ended.size, multiplyCost(bits / 2, bits / 2) + bits / 4, this.#met.size);
      ended.forEach((weight, sum) => {
        outcomes.push(safe(sum));
        weights.push(weight * later);
      });
      later *= growth;
    }
    if (outcomes.length === 0) throw ALL_CUT;
    return tableOf({ outcomes, weights, total });
  }
}
