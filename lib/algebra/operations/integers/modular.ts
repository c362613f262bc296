/** Inverses, orders, roots and logarithms modulo a number. */
import { ReckonerError } from "../../../errors.ts";
import { bitLength, gcd } from "../../../numbers/integers.ts";
import { isPrime, modulo, powerModulo } from "../../../numbers/primes.ts";
import { spend } from "../../../numerics/budget.ts";
import { countedTotient, eulerCriterion, isNoPower, isOrder } from "../../check/whole_numbers.ts";
import type { Context } from "../../context.ts";
import { list, type Nested, num, relation, sym } from "../../expression/tree.ts";
import { verbatim } from "../../expression/verbatim.ts";
import { inverseModulo } from "../../functions/whole_numbers.ts";
import {
  bezout,
  type Classes,
  discreteLogarithm,
  jacobiSymbol,
  orderModulo,
} from "../../integers/congruences.ts";
import { primeFactorsOf, totientFrom } from "../../integers/factoring.ts";
import { failedCheck } from "../answer.ts";
import { notSettled, right, wrong } from "../judging.ts";
import type { Claim, Judgement } from "../operation.ts";
import { membersOf } from "../values.ts";
import {
  checkedFactors,
  exactOperation,
  type Found,
  wholeArgument,
  wholeList,
  wholesClaimed,
} from "./arguments.ts";
import { checkedClasses, classesClaimed, judgeClasses } from "./classes.ts";

function wholesOf(context: Context, { name, args }: Nested<"typed">): bigint[] {
  return args.map((arg) => wholeArgument(context, arg, name));
}

function requireUnit(a: bigint, m: bigint, what: string): void {
  if (m < 1n) throw new ReckonerError(`A modulus must be positive, not ${m}`);
  if (gcd(a, m) === 1n) return;
  throw new ReckonerError(`${a} has no ${what} modulo ${m}: they share the factor ${gcd(a, m)}`);
}

function isBezout([a, b]: readonly bigint[], [x, y, g]: readonly bigint[]): boolean {
  return a * x + b * y === g && (g > 0n ? a % g === 0n && b % g === 0n : !a && !b);
}

const GCDEX = exactOperation((context, call) => {
  const given = wholesOf(context, call);
  const found = bezout(context, given[0], given[1]);
  context.note`The answer is (x, y, g), where g is the greatest common divisor and a*x + b*y = g`;
  return {
    value: list(wholeList(found).args, "tuple"),
    isConfirmed: isBezout(given, found),
    evidence: "a*x + b*y = g, and g divides both",
  };
}, (context, call, claim) => {
  const claimed = wholesClaimed(claim);
  if (claimed?.length !== 3) throw notSettled("give (x, y, g), with a*x + b*y = g");
  return isBezout(wholesOf(context, call), claimed)
    ? right("a*x + b*y = g, and g divides both", "exact")
    : wrong("a*x + b*y is not g, or g is not the greatest common divisor");
});

/** Any number that leaves the right remainder is right. */
function judgeRemainder(own: bigint, modulus: bigint, claim: Claim): Judgement {
  const classes = classesClaimed(claim, modulus);
  if (!classes) throw notSettled("give one whole number");
  return judgeClasses({ residues: [own], modulus }, classes);
}

const MOD_INVERSE = exactOperation((context, call) => {
  const [a, m] = wholesOf(context, call);
  requireUnit(a, m, "inverse");
  const inverse = modulo(bezout(context, a, m)[0], m);
  return {
    value: num(inverse),
    isConfirmed: (a * inverse - 1n) % m === 0n,
    evidence: "their product leaves the remainder 1",
  };
}, (context, call, claim) => {
  const [a, m] = wholesOf(context, call);
  if (m > 0n && gcd(a, m) > 1n) {
    return claim.word && claim.word !== "all numbers"
      ? right("They share a factor", "exact")
      : wrong("There is no inverse");
  }
  requireUnit(a, m, "inverse");
  return judgeRemainder(inverseModulo(a, m), m, claim);
});

function remaindersOf(context: Context, { name, args }: Nested<"typed">): Classes {
  const [moduli, residues] = args.map((arg, i) =>
    membersOf(arg).map((e) =>
      wholeArgument(context, e, i ? name : "A modulus in crt(moduli, residues)", i ? undefined : 1n)
    )
  );
  if (moduli.length !== residues.length || moduli.length === 0) {
    throw new ReckonerError(
      `crt takes as many moduli as residues, as in crt([3, 5], [2, 3]), not ${moduli.length} and ${residues.length}`,
    );
  }
  if (moduli.every((m, i) => m < residues[i])) {
    throw new ReckonerError(
      "crt takes the moduli first, as in crt([3, 5], [2, 3]); here each is smaller than its residue",
    );
  }
  const x = sym("x");
  const congruences = moduli.map((modulus, i) => ({
    gap: verbatim.sub(x, num(residues[i])),
    modulus,
  }));
  return checkedClasses(context, congruences, x);
}

const CRT = exactOperation((context, call) => {
  const { residues: [found], modulus } = remaindersOf(context, call);
  if (found === undefined) {
    throw new ReckonerError(
      "No number leaves these remainders: two of them disagree modulo a factor that their moduli share",
    );
  }
  context.note`So does every number that differs from it by a multiple of ${num(modulus)}`;
  return { value: num(found), evidence: "it leaves each remainder" };
}, (context, call, claim) => {
  const own = remaindersOf(context, call);
  const [first, second, more] = wholesClaimed(claim) ?? [];
  // SymPy gives the pair of the number and the modulus.
  const isPair = second === own.modulus && more === undefined;
  const classes = isPair
    ? { residues: [modulo(first, second)], modulus: second }
    : classesClaimed(claim, own.modulus);
  if (!classes) throw notSettled("give one whole number");
  return judgeClasses(own, classes);
});

export function checkedOrder(context: Context, a: bigint, m: bigint): bigint {
  requireUnit(a, m, "order");
  const order = orderModulo(a, m);
  if (!isOrder(a, m, order, primeFactorsOf(order))) throw failedCheck("order");
  context.step`The order of ${num(a)} modulo ${
    num(m)
  } divides the totient; the least divisor whose power gives 1 is ${num(order)}`;
  return order;
}

const BY_POWERS = "that power is 1, and no power that divides it is";

/** The test of a primitive root; undefined unless m is 2, 4, a power of an odd prime, or twice that. */
function primitiveRootTest(context: Context, m: bigint): ((a: bigint) => boolean) | undefined {
  const factors = checkedFactors(context, m);
  const odd = factors.filter(([p]) => p > 2n);
  if (odd.length > 1 || (m % 4n === 0n && m > 4n)) return undefined;
  const order = countedTotient(m, factors);
  const own = primeFactorsOf(order);
  context.step`A primitive root has the order ${num(order)}`;
  return (a) => isOrder(a, m, order, own);
}

const PRIMITIVE_ROOT = exactOperation((context, { name, args }) => {
  const m = wholeArgument(context, args[0], name, 2n);
  const isPrimitive = primitiveRootTest(context, m);
  if (!isPrimitive) {
    throw new ReckonerError(
      `${m} has no primitive root: only 2, 4, powers of an odd prime and twice those have one`,
    );
  }
  let root = 1n;
  while (!isPrimitive(root)) spend(bitLength(++root * m));
  context.note`This is the least primitive root`;
  return {
    value: num(root),
    isConfirmed: orderModulo(root, m) === totientFrom(primeFactorsOf(m)),
    evidence: BY_POWERS,
  };
}, (context, { name, args }, claim) => {
  const isPrimitive = primitiveRootTest(context, wholeArgument(context, args[0], name, 2n));
  const claimed = claim.word === "does not exist" ? [] : wholesClaimed(claim);
  if (!claimed) throw notSettled("give a whole number");
  if (!isPrimitive) {
    return claimed.length ? wrong("There is no primitive root") : right("There is none", "exact");
  }
  return claimed.length > 0 && claimed.every(isPrimitive)
    ? right("Its order is the totient", "exact")
    : wrong("That is not a primitive root");
});

/** The exponents x ≥ 0 with a^x ≡ b. */
export function checkedLogarithm(context: Context, a: bigint, b: bigint, m: bigint): Classes {
  const order = checkedOrder(context, a, m);
  const found = discreteLogarithm(a, b, m, order);
  context.step`Compare ${num(b)} with the powers of ${num(a)}, which repeat after ${num(order)}`;
  const isRight = found === undefined
    ? isNoPower(a, b, m, order)
    : powerModulo(a, found, m) === modulo(b, m);
  if (!isRight) throw failedCheck("exponent");
  return { residues: found === undefined ? [] : [found % order], modulus: order };
}

export const MODULAR_OPERATIONS = {
  gcdex: GCDEX,
  mod_inverse: MOD_INVERSE,
  crt: CRT,
  n_order: exactOperation((context, call) => {
    const [a, m] = wholesOf(context, call);
    return { value: num(checkedOrder(context, a, m)), evidence: BY_POWERS };
  }),
  primitive_root: PRIMITIVE_ROOT,
  discrete_log: exactOperation((context, call) => {
    const [m, b, a] = wholesOf(context, call);
    context.note`This is the least x with ${
      relation("≡", verbatim.pow(num(a), sym("x")), num(b), num(m))
    }, as the arguments are (modulus, value, base)`;
    const [found] = checkedLogarithm(context, a, b, m).residues;
    if (found === undefined) throw new ReckonerError(`No power of ${a} leaves ${b} modulo ${m}`);
    return {
      value: num(found),
      evidence: "that power leaves the value, and is below the order of the base",
    };
  }),
  jacobi_symbol: exactOperation(quadraticSymbol),
  legendre_symbol: exactOperation(quadraticSymbol),
};

function quadraticSymbol(context: Context, call: Nested<"typed">): Found {
  const [a, n] = wholesOf(context, call);
  const isLegendre = call.name === "legendre_symbol";
  if (n < 1n || n % 2n === 0n || (isLegendre && !isPrime(n))) {
    throw new ReckonerError(
      `${call.name} takes ${
        isLegendre ? "an odd prime" : "a positive odd number"
      } second, not ${n}`,
    );
  }
  const factors = checkedFactors(context, n);
  context
    .step`Take out factors of 2, and turn the symbol over by quadratic reciprocity, until it is (1/n) or (0/n)`;
  const value = jacobiSymbol(a, n);
  return {
    value: num(value),
    isConfirmed: eulerCriterion(a, factors) === value,
    evidence: "Euler's criterion gives the same",
  };
}
