/** Carries out the operations in a tree, innermost first, each with its own check. */
import { ReckonerError } from "../../errors.ts";
import type { Context } from "../context.ts";
import { type Nested, nested, type Typed } from "../expression/tree.ts";
import { asGiven } from "../expression/verbatim.ts";
import { mapVerbatim, symbolsOf } from "../expression/walk.ts";
import { toPlain } from "../print/text.ts";
import type { Answer } from "./answer.ts";
import { withListsWorkedOut } from "./lists.ts";
import type { Operation } from "./operation.ts";
import { operationNamed } from "./table.ts";
import { hasOperations } from "./values.ts";

function operationOf({ name, options }: Nested): Operation {
  const operation = operationNamed(name);
  if (!operation) throw new ReckonerError(`${name}(…) is not known here`);
  const unknown = Object.keys(options).find((keyword) => !operation.options?.includes(keyword));
  if (unknown) throw new ReckonerError(`${name} does not take "${options[unknown]}"`);
  return operation;
}

/** An operation's record, and its call with the arguments as it takes them. */
export function prepared(context: Context, call: Nested<"typed">): [Operation, Nested<"typed">] {
  const operation = operationOf(call);
  if (operation.holdsArguments) return [operation, call];
  return [
    operation,
    nested(call.name, call.args.map((arg) => resolve(context, arg)), call.options),
  ];
}

export function answerOf(context: Context, call: Nested<"typed">): Answer {
  const [operation, ready] = prepared(context, call);
  return operation.run(context, ready);
}

function valueOf(context: Context, call: Nested<"typed">): Typed {
  // One name may stand under different assumptions, inside an integral and outside it.
  const key = call.key + JSON.stringify(symbolsOf(call).map(({ assumed }) => assumed));
  let known = context.resolved.get(key);
  if (!known) {
    const [{ value, verified, obstacle }, conditions] = context.withConditions(() =>
      answerOf(context, call)
    );
    if (obstacle) throw new ReckonerError(`In ${toPlain(call).slice(0, 80)}, ${obstacle}`);
    context.relyOn(verified);
    context.step`So ${call} = ${value}`;
    context.resolved.set(key, known = { value: asGiven(value), conditions });
  }
  context.require(...known.conditions);
  return known.value;
}

/** `e` with each operation replaced by its checked answer, and arithmetic on lists done. */
export function resolve(context: Context, e: Typed): Typed {
  if (!hasOperations(e) && !/\{(list|tuple|matrix|record)/.test(e.key)) return e;
  if (e.kind === "operation") return valueOf(context, e);
  const inner = mapVerbatim(e, (arg) => resolve(context, arg));
  const isArithmetic = ["add", "mul", "pow", "call"].includes(inner.kind);
  const hasList = isArithmetic && inner.args.some(({ kind }) => kind === "list");
  return hasList ? withListsWorkedOut(context, inner) : inner;
}
