/**
 * Rational functions g that a multiple of the root meets only at poles of the integrand, so that
 * log(g − k·ROOT) may be a term of the answer. They are the torsion divisors of low order.
 */
import { add, div, mul, neg, pow, sub } from "../../canonical/arithmetic.ts";
import { signOf } from "../../canonical/signs.ts";
import { type Expr, HALF, MINUS_ONE, num, ONE, ratio, ZERO } from "../../expression/tree.ts";
import { eitherSquareRoot } from "../../solve/nth_roots.ts";
import { normalForm } from "../algebraic_numbers.ts";
import {
  type Dense,
  denseFrom,
  densePower,
  denseProduct,
  exactQuotient,
  leadOf,
  longDivision,
  madeMonic,
  plusMultiple,
  quotientModulo,
} from "../dense.ts";

/** top^index − level·bottom^index·radicand has no zero but at the places allowed. */
export interface Contact {
  top: Dense;
  bottom: Dense;
  level: Expr;
}

/** ROOT^index = radicand, with the monic factors of the radicand and of the poles. */
export interface Places {
  index: number;
  radicand: Dense;
  branches: Dense[];
  poles: Dense[];
}

const VARIABLE: Dense = [ZERO, ONE];

/** A torsion point of an elliptic curve over the rationals has order 12 at most (Mazur, 1977). */
const MOST_CONVERGENTS = 12;

/** Past this length the coefficients of a continued fraction are growing, so it has no period. */
const LONGEST_COEFFICIENT = 60;

const MOST_PRODUCTS = 40;

/** The products of `atoms` up to a degree, lowest first. */
function productsOf(atoms: readonly Dense[], most: number): Dense[] {
  const products: Dense[] = [[ONE]];
  for (const atom of atoms) {
    // The loop reaches what it appends, which gives the powers of the atom.
    for (const earlier of products) {
      if (earlier.length + atom.length - 2 <= most) products.push(denseProduct(earlier, atom));
    }
  }
  return products.sort((a, b) => a.length - b.length).slice(0, MOST_PRODUCTS);
}

/** The value of g^index/radicand at the zeros of `place`, if it is the same at all of them. */
function levelAt(g: Dense, place: Dense, { index, radicand }: Places): Expr | undefined {
  const level = quotientModulo(densePower(g, index), radicand, place);
  return level?.length === 1 ? level[0] : undefined;
}

/** The lines whose squares are a multiple of the radicand at both zeros of a quadratic. */
function chords(place: Dense, { index, radicand }: Places): Dense[] {
  if (index !== 2 || place.length !== 3) return [];
  const [c, b] = place;
  const [v = ZERO, u] = longDivision(radicand, place).remainder;
  if (!u) return [denseFrom([mul(HALF, b), ONE])];
  const norm = normalForm(add(pow(v, 2), neg(mul(b, u, v)), mul(c, pow(u, 2))));
  if (signOf(norm) === -1) return [];
  const root = eitherSquareRoot(norm);
  return [add(v, root), sub(v, root)].map((offset) => denseFrom([div(offset, u), ONE]));
}

/** `seed`, then the polynomials that touch the root ever more closely at `place` (Hensel's lemma). */
function osculants(seed: Dense, place: Dense, places: Places, most: number): Dense[] {
  const { index, radicand } = places;
  const level = levelAt(seed, place, places);
  const found = [seed];
  let [g, modulus] = [seed, place];
  while (level && modulus.length - 1 <= most) {
    const miss = exactQuotient(plusMultiple(densePower(g, index), neg(level), radicand), modulus);
    const change = miss && quotientModulo(miss, densePower(g, index - 1), place);
    if (!change) break;
    g = plusMultiple(g, ratio(-1, index), denseProduct(change, modulus));
    modulus = denseProduct(modulus, place);
    found.push(g);
  }
  return found;
}

/** The polynomial part of the root at infinity, made monic, if the root has a whole degree. */
function asymptote({ index, radicand }: Places): Dense | undefined {
  const degree = (radicand.length - 1) / index;
  if (!Number.isInteger(degree)) return undefined;
  const monic = madeMonic(radicand);
  const root: Expr[] = [...Array<Expr>(degree).fill(ZERO), ONE];
  for (let k = 1; k <= degree; k++) {
    const at = monic.length - 1 - k;
    root[degree - k] = normalForm(div(sub(monic[at], densePower(root, index)[at]), num(index)));
  }
  return root;
}

/** The solution of Pell's equation that ends a period of the root's continued fraction (Abel, 1826). */
function pellContact(whole: Dense, { index, radicand }: Places): Contact[] {
  if (index !== 2 || whole.length < 3) return [];
  const monic = madeMonic(radicand);
  let [offset, divisor]: Dense[] = [[], [ONE]];
  let [top, earlierTop, bottom, earlierBottom]: Dense[] = [[ONE], [], [], [ONE]];
  for (let step = 0; step < MOST_CONVERGENTS; step++) {
    const { quotient } = longDivision(plusMultiple(offset, ONE, whole), divisor);
    [top, earlierTop] = [plusMultiple(earlierTop, ONE, denseProduct(quotient, top)), top];
    [bottom, earlierBottom] = [
      plusMultiple(earlierBottom, ONE, denseProduct(quotient, bottom)),
      bottom,
    ];
    offset = plusMultiple(denseProduct(quotient, divisor), MINUS_ONE, offset);
    divisor = longDivision(plusMultiple(monic, MINUS_ONE, densePower(offset, 2)), divisor).quotient;
    if (divisor.length === 1) {
      const level = normalForm(pow(leadOf(radicand), -1));
      return [{ top: madeMonic(top), bottom: madeMonic(bottom), level }];
    }
    if (divisor.length === 0 || divisor.some((c) => c.key.length > LONGEST_COEFFICIENT)) break;
  }
  return [];
}

/** Whether `p` is a constant times a product of the `factors`. */
function isMadeOf(p: Dense, factors: readonly Dense[]): boolean {
  if (p.length <= 1) return p.length === 1;
  const rest = factors.values().map((factor) => exactQuotient(p, factor)).find(Boolean);
  return rest !== undefined && isMadeOf(rest, factors);
}

function distinctDense(items: readonly Dense[]): Dense[] {
  return [...new Map(items.map((p) => [p.map(({ key }) => key).join(), p])).values()];
}

/**
 * Where a logarithm may have a pole that the integrand lacks, for another to cancel: at zero, and at
 * the one other place, if there is just one, where a line through the zeros of a pole meets the curve.
 */
export function sparePolesOf(places: Places): Dense[] {
  const others = places.poles.flatMap((place) =>
    [[ONE], ...chords(place, places)].flatMap((g) => {
      const level = levelAt(g, place, places);
      const gap = level && plusMultiple(densePower(g, places.index), neg(level), places.radicand);
      const rest = gap && exactQuotient(gap, place);
      return rest?.length === 2 ? [madeMonic(rest)] : [];
    })
  );
  return distinctDense([VARIABLE, ...others]);
}

/** The simplest first. */
export function* contactsOf(places: Places, spare: readonly Dense[]): Generator<Contact> {
  const { index, radicand, branches } = places;
  const poles = distinctDense([...places.poles, ...spare]);
  const allowed = [...poles, ...branches];
  const most = Math.ceil((radicand.length - 1) / index);
  const atInfinity = asymptote(places);
  const seen = new Set<string>();

  function* contactAt(g: Dense, place: Dense | undefined): Generator<Contact> {
    const top = madeMonic(g);
    const isLevelAtInfinity = top.length === atInfinity?.length;
    const level = place
      ? levelAt(top, place, places)
      : isLevelAtInfinity && normalForm(pow(leadOf(radicand), -1));
    if (!level) return;
    const key = [level, ...top].map((c) => c.key).join();
    if (seen.has(key)) return;
    seen.add(key);
    const gap = plusMultiple(densePower(top, index), neg(level), radicand);
    if (isMadeOf(gap, allowed)) yield { top, bottom: [ONE], level };
  }

  if (atInfinity) yield* contactAt(atInfinity, undefined);
  for (const place of places.poles) {
    for (const seed of [[ONE], ...chords(place, places)]) {
      for (const g of osculants(seed, place, places, most)) yield* contactAt(g, place);
    }
  }
  const atoms = distinctDense([VARIABLE, ...branches, ...atInfinity ? [atInfinity] : []]);
  for (const g of productsOf(atoms, most + 1)) {
    for (const place of [...poles, undefined]) yield* contactAt(g, place);
  }
  if (atInfinity) yield* pellContact(atInfinity, places);
}
