/** Gradient, divergence, curl and their kin, from checked partial derivatives. */
import { ReckonerError } from "../../../errors.ts";
import { add, sub } from "../../canonical/arithmetic.ts";
import { canonical } from "../../canonical/substitute.ts";
import { checkEqual } from "../../check/equality.ts";
import { checkDerivative } from "../../check/slopes.ts";
import type { Context } from "../../context.ts";
import { differentiate } from "../../differentiate/derivative.ts";
import { isScalar } from "../../expression/inspect.ts";
import {
  type Expr,
  list,
  matrix,
  type Nested,
  type Sym,
  sym,
  type Tree,
  type Typed,
  ZERO,
} from "../../expression/tree.ts";
import { asGiven, verbatim } from "../../expression/verbatim.ts";
import { distinct, symbolsOf } from "../../expression/walk.ts";
import { toText } from "../../print/text.ts";
import { simplify } from "../../simplify/simplify.ts";
import type { Answer } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { derivativeOf } from "../derivative.ts";
import { valueClaimed } from "../judging.ts";
import { requireScalar, requireSymbol, requireValue, variableOf } from "../variables.ts";
import { checkedDeterminant, matrixAnswer, requireDivisors } from "./checked.ts";
import { confirmAll, judgeRequirements, type Requirement } from "./claims.ts";
import { allowMatrixSize, entriesOfVector, requireVector, shapeText } from "./shapes.ts";
import { byFormula, crossed, requireDirection, writtenDot, writtenLength } from "./vectors.ts";

const CARTESIAN = ["x", "y", "z"];
const CURVILINEAR = ["theta", "phi"];

/** The variables that follow the first `fields` arguments, or else those that are plain to see. */
function coordinatesOf(
  context: Context,
  { name, args }: Nested<"typed">,
  count?: number,
  fields = 1,
): Sym[] {
  const named = args.slice(fields).flatMap((arg) => entriesOfVector(arg) ?? [arg]).map((e) =>
    requireSymbol(e, name)
  );
  const present = symbolsOf(args[0]);
  const cartesian = present.filter((x) => CARTESIAN.includes(x.name));
  const reach = count ?? Math.max(0, ...cartesian.map((x) => CARTESIAN.indexOf(x.name) + 1));
  const isCartesian = cartesian.length > 0 || present.length === 0;
  const guessed = isCartesian
    ? CARTESIAN.slice(0, reach || 3).map((own) => cartesian.find((x) => x.name === own) ?? sym(own))
    : present;
  const variables = named.length > 0 ? named : guessed;
  if (distinct(variables).length < variables.length) {
    throw new ReckonerError(`${name} is given a variable twice`);
  }
  if (count !== undefined && variables.length !== count) {
    throw new ReckonerError(
      `${name} needs ${count} variables for ${count} components, not ${variables.length}: list them, as in ${name}(…, [${
        CARTESIAN.slice(0, count).join(", ")
      }])`,
    );
  }
  allowMatrixSize(1, variables.length);
  if (named.length === 0) context.note`Took the variables to be ${variables}`;
  if (!/jacobian|hessian/.test(name) && variables.some((x) => CURVILINEAR.includes(x.name))) {
    context.note`The variables are taken as Cartesian coordinates, with no scale factors`;
  }
  return variables;
}

function partial(context: Context, f: Typed, x: Sym): Typed {
  const [{ value, verified }, conditions] = context.quietly(() =>
    context.withConditions(() => derivativeOf(context, f, x, 1))
  );
  context.require(...conditions);
  context.relyOn(verified);
  context.step`∂/∂${x} of ${f} is ${value}`;
  return asGiven(value);
}

function scalarField({ name, args: [f] }: Nested<"typed">): Typed {
  if (isScalar(f)) return requireValue(f);
  throw new ReckonerError(
    `${name} takes one expression, not ${shapeText(f)}; jacobian takes a vector of them`,
  );
}

/** An operator whose answer is its partial derivatives as they are. */
function arranged(work: (context: Context, call: Nested<"typed">) => Typed): Implementation {
  const evidence = "each partial derivative matches difference quotients";
  return { run: (context, call) => matrixAnswer(call, work(context, call), evidence) };
}

function curl(context: Context, call: Nested<"typed">): Typed {
  const field = requireVector(call.args[0], call.name);
  if (field.length !== 2 && field.length !== 3) {
    throw new ReckonerError(`curl takes a field of 2 or 3 components, not of ${field.length}`);
  }
  const variables = coordinatesOf(context, call, field.length);
  const slope = (i: number, j: number): Typed => partial(context, field[j], variables[i]);
  if (field.length === 3) return list(crossed(slope));
  context.note`In the plane the curl is one value: the z component of the curl in space`;
  return verbatim.sub(slope(0, 1), slope(1, 0));
}

function laplacian(context: Context, call: Nested<"typed">): Typed {
  const variables = coordinatesOf(context, call);
  const of = (f: Typed): Typed =>
    verbatim.add(...variables.map((x) => partial(context, partial(context, f, x), x)));
  return isScalar(call.args[0])
    ? of(call.args[0])
    : list(requireVector(call.args[0], call.name).map(of));
}

function wronskian(context: Context, call: Nested<"typed">): Typed {
  const rows = [requireVector(call.args[0], call.name)];
  if (call.args.length > 2) throw new ReckonerError("Write wronskian([f, g], x)");
  const x = call.args[1]
    ? requireSymbol(call.args[1], call.name)
    : variableOf(context, undefined, call.args[0]);
  allowMatrixSize(1, rows[0].length);
  while (rows.length < rows[0].length) {
    rows.push(rows[rows.length - 1].map((f) => partial(context, f, x)));
  }
  context.step`Take the determinant of ${matrix(rows)}`;
  return checkedDeterminant(context, rows);
}

function gradientRequirements(
  field: readonly Typed[],
  variables: readonly Sym[],
  f: Tree,
): Requirement[] {
  return variables.map((x, i) => [
    () => checkDerivative(asGiven(f), x, 1, field[i]),
    `Its derivative in ${x.name} is not component ${i + 1}`,
  ]);
}

/** Integrates one component at a time, each less what the potential so far accounts for. */
function potential(context: Context, call: Nested<"typed">): Answer {
  const field = requireVector(call.args[0], call.name);
  const variables = coordinatesOf(context, call, field.length);
  let f: Expr = ZERO;
  for (const [i, x] of variables.entries()) {
    for (const [j, earlier] of variables.slice(0, i).entries()) {
      const [one, other] = [partial(context, field[i], earlier), partial(context, field[j], x)];
      if (checkEqual(one, other).outcome !== "fails") continue;
      throw new ReckonerError(
        `The field is not conservative, so it has no potential: the mixed derivatives ${
          toText(one)
        } and ${toText(other)} differ`,
      );
    }
    const rest = simplify(sub(canonical(field[i]), differentiate(f, x)));
    const integral = context.quietly(() => context.integrate(rest, x));
    if (!integral) throw new ReckonerError(`No antiderivative of ${toText(rest)} was found`);
    context.step`Integrate what is left of component ${i + 1}, ${rest}, in ${x}: ${integral}`;
    f = add(f, integral);
  }
  confirmAll(context, gradientRequirements(field, variables, f), "potential");
  requireDivisors(context, [field], [[f]]);
  context.note`The field is the gradient of this; any constant may be added`;
  return matrixAnswer(
    call,
    f,
    "its partial derivatives, by difference quotients, are the components",
  );
}

export const VECTOR_CALCULUS_OPERATIONS = {
  gradient: arranged((context, call) => {
    const f = scalarField(call);
    return list(coordinatesOf(context, call).map((x) => partial(context, f, x)));
  }),
  jacobian: arranged((context, call) => {
    const field = isScalar(call.args[0]) ? [call.args[0]] : requireVector(call.args[0], call.name);
    const variables = coordinatesOf(context, call);
    return matrix(field.map((f) => variables.map((x) => partial(context, f, x))));
  }),
  hessian: arranged((context, call) => {
    const [f, variables] = [scalarField(call), coordinatesOf(context, call)];
    const slopes = variables.map((x) => partial(context, f, x));
    return matrix(slopes.map((slope) => variables.map((x) => partial(context, slope, x))));
  }),
  wronskian: arranged(wronskian),
  divergence: byFormula((context, call) => {
    const field = requireVector(call.args[0], call.name);
    return verbatim.add(
      ...coordinatesOf(context, call, field.length).map((x, i) => partial(context, field[i], x)),
    );
  }),
  curl: byFormula(curl),
  laplacian: byFormula(laplacian),
  directional_derivative: byFormula((context, call) => {
    const [f, direction] = [
      scalarField(call),
      requireDirection(requireVector(call.args[1], call.name)),
    ];
    const slopes = coordinatesOf(context, call, direction.length, 2).map((x) =>
      partial(context, f, x)
    );
    context.note`The direction is scaled to length 1`;
    return verbatim.div(writtenDot(slopes, direction), writtenLength(direction));
  }),
  potential: {
    run: potential,
    judge: (context, call, claim) => {
      const field = requireVector(call.args[0], call.name);
      const variables = coordinatesOf(context, call, field.length);
      const requirements = gradientRequirements(
        field,
        variables,
        requireScalar(valueClaimed(claim)),
      );
      return judgeRequirements(context, claim, requirements, "Its gradient is the field");
    },
  },
} satisfies Record<string, Implementation>;
