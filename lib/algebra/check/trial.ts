/** A claimed solution of differential equations, and the tests of it at one point. */
import * as R from "../../numerics/ball.ts";
import { Undefined } from "../../numerics/ball.ts";
import { attempt } from "../../numerics/budget.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { evaluate, type Point, type Visitor } from "../expression/evaluate.ts";
import { infinitySign, isCall, same, termsOf } from "../expression/inspect.ts";
import { hasPieces, impulsesIn, orderOfImpulse, regularPart } from "../expression/pieces.ts";
import {
  type Applied,
  list,
  numericRoot,
  ratio,
  type Sym,
  sym,
  type Tree,
  type Typed,
} from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";
import { partsOfKind, rewriteVerbatim, substituteVerbatim } from "../expression/walk.ts";
import type { Standard } from "./agreement.ts";
import { isNil, jetOf, type JetOptions, jetStandard } from "./jets.ts";
import { withStandIns } from "./stand_ins.ts";
import type { Finding } from "./verdict.ts";

export interface UnknownFunction {
  name: string;
  /** The symbols that stand in the equations for it and for its derivatives, up to the highest. */
  symbols: Sym[];
}

export interface DifferentialProblem {
  x: Sym;
  unknowns: UnknownFunction[];
  /** Each is zero. */
  equations: Typed[];
  /** Each is zero. The unknowns stand in them as `applied` nodes, each at a place. */
  conditions: Typed[];
}

export function orderOf({ symbols }: UnknownFunction): number {
  return symbols.length - 1;
}

/** The values that the conditions speak of, such as y′(0). */
export function valuesIn(
  { unknowns }: Pick<DifferentialProblem, "unknowns">,
  ...conditions: Tree[]
): Applied[] {
  return partsOfKind(list(conditions), "applied").filter(({ name }) =>
    unknowns.some((y) => y.name === name)
  );
}

/** One problem and one claimed solution. */
export class Trial {
  readonly equations: Tree[];
  readonly solutions: Tree[];
  readonly standard: Standard;
  /** Has the breaks of the solutions, and those of the equations along them. */
  readonly outline: Tree;

  constructor(readonly problem: DifferentialProblem, solutions: readonly Tree[]) {
    this.equations = problem.equations.map(withStandIns);
    this.solutions = solutions.map(withStandIns);
    const order = Math.max(...problem.unknowns.map(orderOf));
    this.standard = jetStandard(order, ...this.equations, ...this.solutions);
    const along = new Map(
      problem.unknowns.flatMap(({ symbols }, i) =>
        symbols.map(({ name }, k): [string, Tree] => [name, k ? ratio(5, 8) : this.solutions[i]])
      ),
    );
    const steps = impulsesIn(list(this.equations)).map(({ args }) =>
      verbatim.call("sign", args[0])
    );
    const parts = [
      ...this.solutions,
      ...this.equations.map((e) => substituteVerbatim(regularPart(e), along)),
    ];
    const withoutIntegrals = (e: Tree): Tree =>
      rewriteVerbatim(
        e,
        (part) => part.kind === "binder" && part.operator === "Integral" ? ratio(5, 8) : undefined,
      );
    this.outline = verbatim.add(...parts.map(withoutIntegrals), ...steps);
  }

  jets(point: Point, options: JetOptions): Complex[][] {
    const { x, unknowns } = this.problem;
    return this.solutions.map((e, i) => jetOf(e, x, orderOf(unknowns[i]), point, options));
  }

  withJets(point: Point, jets: Complex[][]): Point {
    const values = new Map(point);
    this.problem.unknowns.forEach(({ symbols }, i) =>
      symbols.forEach(({ name }, k) => values.set(name, jets[i][k]))
    );
    return values;
  }

  solvesAt(point: Point): Finding {
    return leastOf(
      this.equations.map((e) => regularPart(e)).map((equation) => () =>
        isNil((visit) => {
          const jets = this.jets(point, { visit });
          const values = this.withJets(point, jets);
          const terms = termsOf(equation).map((term) => evaluate(term, values, visit));
          return [terms.reduce(C.add), ...terms, ...jets.flat()];
        }, this.standard)
      ),
    );
  }

  /** Across a break all but the highest derivatives are continuous, unless an impulse kicks the last of them. */
  joinsAt(place: Tree, point: Point): Finding {
    const { x, unknowns } = this.problem;
    const gaps = (visit: Visitor): Complex[] => {
      const at = new Map(point).set(x.name, evaluate(place, point));
      const [left, right] = ([-1, 1] as const).map((side) =>
        this.jets(at, { side, isSpecial: true, visit })
      );
      const jumps = right.map((jet, i) =>
        jet.slice(0, -1).map((value, k) => C.sub(value, left[i][k]))
      );
      const isHere = ({ args: [u] }: Tree): boolean => C.mayBeZero(evaluate(u, at));
      const kicks = impulsesIn(list(this.equations)).filter(isHere);
      if (kicks.length === 0) return jumps.flat();
      if (kicks.some(orderOfImpulse)) throw new Undefined("A derivative of an impulse");
      const withTops = (tops: Complex[]): Point =>
        this.withJets(at, left.map((jet, i) => jet.with(orderOf(unknowns[i]), tops[i])));
      const balances = this.equations.map((equation) => {
        const kicked = rewriteVerbatim(equation, (part) => {
          if (!isCall(part, "DiracDelta")) return undefined;
          const size = isHere(part)
            ? C.inverse(C.of(C.abs(jetOf(part.args[0], x, 1, at)[1])))
            : C.ZERO;
          return numericRoot(() => size);
        });
        return C.sub(
          evaluate(kicked, withTops(jumps.map((own) => own.at(-1) ?? C.ZERO))),
          evaluate(regularPart(equation), withTops(jumps.map(() => C.ZERO))),
        );
      });
      return [...jumps.flatMap((own) => own.slice(0, -1)), ...balances];
    };
    return isNil((visit) => {
      // Weights of no special kind keep two faults from cancelling.
      const weighted = gaps(visit).map((gap, i) => C.mul(gap, C.fromNumber(Math.sqrt(i + 2))));
      return [weighted.reduce(C.add, C.ZERO), C.ONE];
    }, this.standard);
  }

  /** An impulse at the place of a condition comes just after it. */
  meets(condition: Typed, point: Point, side: 1 | -1): Finding {
    const { x, unknowns } = this.problem;
    const values = valuesIn(this.problem, condition);
    const valueOf = (
      { name, args: [place], orders: [order] }: Applied,
      visit: Visitor,
    ): Complex => {
      const solution = this.solutions[unknowns.findIndex((y) => y.name === name)];
      if (infinitySign(place)) {
        const far = new Map(point).set(
          x.name,
          C.scale(C.integer(infinitySign(place)), R.precision() >> 3),
        );
        return C.widen(evaluate(solution, far), -(R.precision() >> 4));
      }
      const at = new Map(point).set(x.name, evaluate(place, point));
      const isPlain = order === 0 && !hasPieces(solution, x) &&
        !solution.key.includes("{Integral:");
      return (isPlain && attempt(() => evaluate(solution, at, visit))) ||
        jetOf(solution, x, order, at, { side, isSpecial: true, visit })[order];
    };
    const filled = withStandIns(rewriteVerbatim(condition, (part) => {
      const index = values.findIndex((own) => same(own, part));
      return index < 0 ? undefined : sym(`§${index}`);
    }));
    return isNil(
      (visit) => {
        const known = values.map((own) => valueOf(own, visit));
        const all = new Map([...point, ...known.map((value, i) => [`§${i}`, value] as const)]);
        return [
          evaluate(filled, all, (value, part) => part.kind === "number" && visit(value, part)),
          C.ONE,
          ...known,
        ];
      },
      jetStandard(Math.max(1, ...values.map(({ orders }) => orders[0])), filled, ...this.solutions),
    );
  }
}

/** The least favourable of some findings. */
function leastOf(tests: (() => Finding)[]): Finding {
  let least: Finding = true;
  for (const test of tests) {
    const finding = test();
    if (!finding) return finding;
    if (finding === "coarse") least = finding;
  }
  return least;
}
