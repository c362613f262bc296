import {
  multiplyByOnes,
  multiplyPacked,
  powerByRecurrence,
  productOfOnes,
} from "../../lib/probability/polynomial.ts";
import { createGenerator } from "../../lib/random/generator.ts";
import { deepEqual } from "../support/assert.ts";

function longMultiply(a: bigint[], b: bigint[]) {
  const product = Array<bigint>(a.length + b.length - 1).fill(0n);
  a.forEach((x, i) => b.forEach((y, j) => product[i + j] += x * y));
  return product;
}

Deno.test("the fast products and powers equal long multiplication", () => {
  const generator = createGenerator("polynomials");
  const polynomial = () => [
    BigInt(1 + generator.below(9)),
    ...Array.from(
      { length: generator.below(8) },
      () => BigInt(generator.below(3) * generator.below(2 ** 40)),
    ),
  ];
  for (let round = 0; round < 200; round++) {
    const [a, b, count] = [polynomial(), polynomial(), 1 + generator.below(9)];
    const ones = b.map(() => 1n);
    deepEqual(multiplyPacked(a, b, 87), longMultiply(a, b));
    deepEqual(multiplyByOnes(a, ones.length), longMultiply(a, ones));
    deepEqual(powerByRecurrence(a, count), Array(count).fill(a).reduce(longMultiply));
    deepEqual(
      productOfOnes([{ sides: ones.length, count }, { sides: a.length, count: 2 }]),
      [...Array(count).fill(ones), ...Array(2).fill(a.map(() => 1n))].reduce(longMultiply),
    );
  }
});
