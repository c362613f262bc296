/** The named sequences that sums and recurrences lead to. */
import { abs } from "../../numbers/integers.ts";
import { Undefined } from "../../numerics/ball.ts";
import * as C from "../../numerics/complex.ts";
import type { Complex } from "../../numerics/complex.ts";
import { eulerGamma, polygamma, zeta } from "../../numerics/gamma.ts";
import { wholeOf } from "../../numerics/whole.ts";
import { add, call, div, mul, neg, pow, sqrt, sub, sum } from "../canonical/arithmetic.ts";
import { allowBits } from "../canonical/surds.ts";
import type { FunctionRecord } from "../expression/function_record.ts";
import { integerOf, isOne, rationalOf } from "../expression/inspect.ts";
import { constant, type Expr, MINUS_ONE, num, ONE, ratio, TWO, ZERO } from "../expression/tree.ts";
import { verbatim } from "../expression/verbatim.ts";

/** F(n) and F(n + 1), by doubling. */
function fibonacciPair(n: bigint): [bigint, bigint] {
  if (n === 0n) return [0n, 1n];
  const [a, b] = fibonacciPair(n / 2n);
  const [even, odd] = [a * (2n * b - a), a * a + b * b];
  return n % 2n ? [odd, even + odd] : [even, odd];
}

/** The golden ratio's log2, which is how many bits each term adds. */
const BITS_PER_TERM = 0.6943;

function exactFibonacci(index: Expr): Expr | undefined {
  const value = rationalOf(index);
  if (!value) return undefined;
  if (!value.isInteger) throw new Undefined("Fibonacci and Lucas numbers take whole numbers only");
  const n = abs(value.numerator);
  allowBits(Number(n) * BITS_PER_TERM);
  const [term] = fibonacciPair(n);
  return num(value.sign < 0 && n % 2n === 0n ? -term : term);
}

/** Binet's formula, with a cosine for the sign, so that it has a value between the whole numbers. */
function fibonacciBall(n: Complex): Complex {
  const root = C.sqrt(C.integer(5));
  const power = C.pow(C.scale(C.add(C.ONE, root), -1), n);
  return C.div(C.sub(power, C.div(C.sinCos(C.mul(C.pi(), n))[1], power)), root);
}

/** Past this the fraction has more digits than are of use. */
const MOST_HARMONIC_TERMS = 2000;

function exactHarmonic(index: Expr, order: Expr = ONE): Expr | undefined {
  const [n, m] = [integerOf(index), integerOf(order)];
  if (n === 0) return ZERO;
  if (n !== undefined && n < 0) throw new Undefined("harmonic has no value at -1, -2, -3 …");
  if (n === undefined || m === undefined || n * Math.max(1, Math.abs(m)) > MOST_HARMONIC_TERMS) {
    return undefined;
  }
  return sum(Array.from({ length: n }, (_, k) => pow(num(k + 1), -m)));
}

function harmonicBall(n: Complex, order: Complex = C.ONE): Complex {
  const next = C.add(n, C.ONE);
  if (wholeOf(order) === 1n) return C.add(polygamma(0n, next), eulerGamma());
  return C.sub(zeta(order), zeta(order, next));
}

export const SEQUENCE_FUNCTIONS: FunctionRecord[] = [
  {
    name: "fibonacci",
    spellings: ["fib"],
    alsoSymbols: ["fib"],
    exact: exactFibonacci,
    ball: fibonacciBall,
    realFor: "real",
    series: {
      atInfinity: (n, sign) =>
        isOne(sign) ? div(pow(div(add(ONE, sqrt(num(5))), TWO), n), sqrt(num(5))) : undefined,
    },
  },
  {
    name: "lucas",
    meaning: (n) =>
      verbatim.add(
        ...[ONE, MINUS_ONE].map((step) => verbatim.call("fibonacci", verbatim.add(n, step))),
      ),
  },
  {
    name: "catalan",
    alsoSymbols: ["catalan"],
    meaning: (n) =>
      verbatim.div(verbatim.call("binomial", verbatim.mul(TWO, n), n), verbatim.add(n, ONE)),
  },
  {
    name: "harmonic",
    spellings: ["harmonicnumber"],
    alsoSymbols: ["harmonic"],
    arity: [1, 2],
    exact: exactHarmonic,
    ball: harmonicBall,
    breaks: (n) => [{ kind: "pole", at: verbatim.add(n, ONE), spacing: ONE, stopsAtZero: true }],
    realFor: "real",
    series: {
      atInfinity: (n, sign, [order = ONE]) => {
        if (!isOne(sign)) return undefined;
        const lead = isOne(order)
          ? add(call("log", n), constant("EulerGamma"))
          : add(call("zeta", order), div(pow(n, sub(ONE, order)), sub(ONE, order)));
        return add(
          lead,
          div(pow(n, neg(order)), TWO),
          mul(ratio(-1, 12), order, pow(n, sub(MINUS_ONE, order))),
        );
      },
    },
  },
];
