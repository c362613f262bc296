/** The operations that only arrange entries. */
import { ReckonerError } from "../../../errors.ts";
import { toDouble } from "../../canonical/signs.ts";
import { isScalar } from "../../expression/inspect.ts";
import { list, matrix, ONE, type Typed, ZERO } from "../../expression/tree.ts";
import { requireWholeIn } from "../../limits.ts";
import { augmented, gridOf, identityGrid, transposed } from "../../matrices/grid.ts";
import { entryByEntry } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { checkedEntry, matrixAnswer } from "./checked.ts";
import {
  allowMatrixSize,
  type Given,
  isVector,
  MOST_MATRIX_SIZE,
  requireMatrix,
  requireSquare,
} from "./shapes.ts";

function arranging(arrange: (args: readonly Typed[], name: string) => Typed): Implementation {
  return {
    run: (context, call) => {
      const arranged = arrange(call.args, call.name);
      const { value, verified } = entryByEntry(
        arranged,
        (entry) => matrixAnswer(entry, checkedEntry(context, entry), ""),
      );
      return { ...matrixAnswer(call, value, "each entry equals the one that was given"), verified };
    },
  };
}

function sizesOf(args: readonly Typed[], name: string): [height: number, width: number] {
  const sizes = args.flatMap((arg) => isVector(arg) ? arg.args : [arg]);
  const [height, width = height] = sizes.map((size) => {
    const value = toDouble(size);
    requireWholeIn(`A size in ${name}`, value, 1, MOST_MATRIX_SIZE);
    return value;
  });
  if (sizes.length > 2) throw new ReckonerError(`${name} takes one or two sizes`);
  return [height, width];
}

/** SymPy's `Matrix(rows)`, `Matrix(column)` and `Matrix(height, width, entries)`. */
function written(args: readonly Typed[], name: string): Typed {
  if (args.length === 3 && isScalar(args[0]) && isVector(args[2])) {
    const [height, width] = sizesOf(args.slice(0, 2), name);
    const entries = args[2].args;
    if (entries.length === height * width) {
      return matrix(gridOf(height, width, (i, j) => entries[i * width + j]));
    }
    throw new ReckonerError(
      `A ${height}×${width} matrix has ${height * width} entries, not ${entries.length}`,
    );
  }
  return matrix(requireMatrix(args.length > 1 || isScalar(args[0]) ? list(args) : args[0], name));
}

/** Values or square blocks along a diagonal. */
function diagonal(args: readonly Typed[], name: string): Typed {
  if (args.length === 1 && !isScalar(args[0]) && !isVector(args[0])) {
    throw new ReckonerError("diag takes the values for a diagonal, as in diag(1, 2, 3)");
  }
  const blocks = args.flatMap((arg) => isVector(arg) ? arg.args : [arg])
    .map((block) => isScalar(block) ? [[block]] : requireSquare(block, name));
  const size = blocks.flat().length;
  allowMatrixSize(size, size);
  return matrix(blocks.flatMap((block, k) => {
    const start = blocks.slice(0, k).flat().length;
    return gridOf(block.length, size, (i, j) => block[i][j - start] ?? ZERO);
  }));
}

export function sideBySide(args: readonly Typed[], name: string): Given {
  return args.map((arg) => requireMatrix(arg, name)).reduce((left, right) => {
    if (left.length === right.length) return augmented(left, right);
    throw new ReckonerError(
      `${name} needs the same number of rows on both sides, not ${left.length} and ${right.length}`,
    );
  });
}

export const MATRIX_BUILDERS = {
  Matrix: arranging(written),
  eye: arranging((args, name) => matrix(identityGrid(sizesOf(args, name)[0]))),
  zeros: arranging((args, name) => matrix(gridOf(...sizesOf(args, name), () => ZERO))),
  ones: arranging((args, name) => matrix(gridOf(...sizesOf(args, name), () => ONE))),
  diag: arranging(diagonal),
  augment: arranging((args, name) => matrix(sideBySide(args, name))),
  transpose: arranging(([a], name) => matrix(transposed(requireMatrix(a, name)))),
};
