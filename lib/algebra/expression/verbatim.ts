/** Trees built with nothing flattened, sorted or worked out. None of them is canonical. */
import { arithmeticNode, callNode, MINUS_ONE, type Stage, type Tree, type Typed } from "./tree.ts";

type Built<S extends Stage> = Tree<S | "typed">;

function build<S extends Stage>(kind: "add" | "mul" | "pow", ...args: Tree<S>[]): Built<S> {
  return arithmeticNode(kind, args, true);
}

export const verbatim = {
  add: <S extends Stage = never>(...terms: Tree<S>[]): Built<S> => build("add", ...terms),
  mul: <S extends Stage = never>(...factors: Tree<S>[]): Built<S> => build("mul", ...factors),
  pow: <S extends Stage = never, T extends Stage = never>(
    base: Tree<S>,
    exponent: Tree<T>,
  ): Built<S | T> => build<S | T>("pow", base, exponent),
  neg: <S extends Stage = never>(e: Tree<S>): Built<S> => build<S>("mul", MINUS_ONE, e),
  sub: <S extends Stage = never, T extends Stage = never>(a: Tree<S>, b: Tree<T>): Built<S | T> =>
    build<S | T | "typed">("add", a, build<T>("mul", MINUS_ONE, b)),
  div: <S extends Stage = never, T extends Stage = never>(a: Tree<S>, b: Tree<T>): Built<S | T> =>
    build<S | T | "typed">("mul", a, build<T>("pow", b, MINUS_ONE)),
  call: <S extends Stage = never>(name: string, ...args: Tree<S>[]): Built<S> =>
    callNode(name, args),
};

/**
 * Makes a tree part of a problem. It is the one way from a method's work to what the checker
 * trusts, and is for an answer that has passed its own check, or for a problem that a method sets
 * itself, whose solution is checked again as part of the whole.
 */
export function asGiven(answer: Tree): Typed {
  return answer as Typed;
}
