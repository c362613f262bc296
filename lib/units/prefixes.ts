import { Rational } from "../numbers/rational.ts";

/** A prefix as it is written, its name in full, and what it multiplies by. */
export interface Prefix {
  written: string;
  name: string;
  size: Rational;
}

type Row = readonly [symbol: string, name: string, exponent: number];

// deno-fmt-ignore
const DECIMAL: readonly Row[] = [
  ["da", "deca", 1], ["h", "hecto", 2], ["k", "kilo", 3], ["M", "mega", 6], ["G", "giga", 9],
  ["T", "tera", 12], ["P", "peta", 15], ["E", "exa", 18], ["Z", "zetta", 21], ["Y", "yotta", 24],
  ["R", "ronna", 27], ["Q", "quetta", 30], ["d", "deci", -1], ["c", "centi", -2],
  ["m", "milli", -3], ["u", "micro", -6], ["n", "nano", -9], ["p", "pico", -12],
  ["f", "femto", -15], ["a", "atto", -18], ["z", "zepto", -21], ["y", "yocto", -24],
  ["r", "ronto", -27], ["q", "quecto", -30],
];

// deno-fmt-ignore
const BINARY: readonly Row[] = [
  ["Ki", "kibi", 10], ["Mi", "mebi", 20], ["Gi", "gibi", 30], ["Ti", "tebi", 40],
  ["Pi", "pebi", 50], ["Ei", "exbi", 60], ["Zi", "zebi", 70], ["Yi", "yobi", 80],
];

function symbols(rows: readonly Row[], base = 10): Prefix[] {
  return rows.map(([written, name, exponent]) => ({
    written,
    name,
    size: Rational.of(base).pow(exponent),
  }));
}

function inFull(prefixes: Prefix[]): Prefix[] {
  return prefixes.map((prefix) => ({ ...prefix, written: prefix.name }));
}

function decimal(wanted: string): Prefix[] {
  return symbols(DECIMAL.filter(([symbol]) => wanted.split(" ").includes(symbol)));
}

const SHORT = symbols(DECIMAL);
const DATA = [...decimal("k M G T P E Z Y"), ...symbols(BINARY, 2)];

/** Sets of prefixes, each with the names that take it. */
const TAKERS: readonly (readonly [Prefix[], names: string])[] = [
  [
    SHORT,
    "m L l g s Hz rad A K mol cd N dyn J erg Wh eV W VA Pa bar C Ah F V ohm H S Wb T cal Nm Ns " +
    "Ws Whr torr Torr Da",
  ],
  [
    inFull(SHORT),
    "meter metre litre liter gram gramme tonne second sec hertz radian degree gradian ampere amp " +
    "kelvin mole candela newton dyne joule erg electronvolt watt bar coulomb farad volt ohm " +
    "henry siemens weber tesla calorie pascal watthour amphour amperehour newtonmeter " +
    "newtonmetre parsec poise stokes tonTNT gauss gramforce arcsecond dalton molar gray sievert " +
    "rem becquerel curie katal oersted maxwell hartree roentgen barn",
  ],
  [DATA, "b B bps Bps bit byte"],
  [inFull(DATA), "bit byte"],
  [decimal("k M G"), "t pc"],
  [decimal("k c m u n"), "Gy Sv rem"],
  [decimal("k M G T P m u n p"), "Bq Ci"],
  [decimal("m u n p"), "kat"],
  [decimal("k m"), "Oe"],
  // Pharmacy writes "mc" for micro, since a handwritten µ is misread as m.
  [decimal("u").map((micro) => ({ ...micro, written: "mc" })), "g L l mol A V W Gy Sv Ci kat"],
];

/** The prefixes that each name takes. */
export function prefixesByName(): Map<string, Prefix[]> {
  const taken = new Map<string, Prefix[]>();
  for (const [prefixes, names] of TAKERS) {
    for (const name of names.split(" ")) taken.set(name, [...taken.get(name) ?? [], ...prefixes]);
  }
  return taken;
}
