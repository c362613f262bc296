// What people mean by names that could mean several things, and what they are told.

/** Names that mean another unit when their first meaning does not fit the other side. */
export const HOMONYMS: readonly (readonly [name: string, first: string, second: string])[] = [
  ["C", "celsius", "coulomb"],
  ["F", "fahrenheit", "farad"],
  ["g", "gram", "gravity"],
  ["kt", "knot", "kilotonne"],
  ["pt", "pint", "point"],
  ["fps", "ft/s", "frame/s"],
  ["lbft", "ft lbf", "lb ft"],
  ["ftlb", "ft lbf", "lb ft"],
  ["'", "foot", "arcminute"],
  ['"', "inch", "arcsecond"],
];

/**
 * What a symbol means in one trade, in exactly this letter case. The other unit settles it. A
 * `doubt` below 0 puts the meaning before those that the symbol has in the table.
 */
export const TRADE_MEANINGS: ReadonlyMap<string, { unit: string; doubt: number }> = new Map([
  ["M", { unit: "molar", doubt: 0.5 }],
  ["mM", { unit: "millimolar", doubt: -1 }],
  ["uM", { unit: "micromolar", doubt: -1 }],
  ["nM", { unit: "nanomolar", doubt: -1 }],
  ["pM", { unit: "picomolar", doubt: -1 }],
  ["fM", { unit: "femtomolar", doubt: -1 }],
  ["rad", { unit: "raddose", doubt: 1 }],
  ["rads", { unit: "raddose", doubt: 1 }],
  ["R", { unit: "roentgen", doubt: 1 }],
  ["bps", { unit: "basispoint", doubt: 1 }],
]);

/** Units in which people write a mass and mean its weight. */
export const WEIGHT_IDIOMS: readonly string[] = [
  "lb ft",
  "lb in",
  "lb/in",
  "oz in",
  "lb/in^2",
  "lb/ft^2",
  "kg/cm^2",
];

/** The usual meaning among symbols that differ only in letter case. `mW` and `MW` have none. */
export const USUAL_SPELLINGS: ReadonlySet<string> = new Set(
  ("mm nm pm mg pg ms mL ml Mt mmol mrad mbar mtorr mTorr MPa MHz MJ MWh MeV mA mAh mV mF pF mH " +
    "cal calorie B kB KB MB GB TB PB EB KiB MiB GiB TiB PiB bps kbps Kbps Mbps Gbps Tbps").split(
      " ",
    ),
);

/** Names, in lower case, that no one factor can convert, each with the reason. */
export const UNCONVERTIBLE: Readonly<Record<string, string>> = {
  "psig barg": "gauge pressure depends on the air around it. Write psi or bar",
  "db dbm dbw decibel": "it is logarithmic",
  "mach": "the speed of sound depends on the temperature of the air",
  "px pixel": "its size depends on the screen",
  "baud": "the bits in a symbol depend on the encoding. Write bit/s",
  "karat": "it measures the purity of gold. The weight of a gem is the carat",
  "mbtu": "its M is a thousand to some and a million to others. Write kBTU or MMBTU",
  "stick shot dash pinch dessertspoon": "its size differs from place to place",
  "usd eur gbp jpy dollar euro yen": "exchange rates change",
};

/** What is said whenever a unit is used, because its name has other meanings. */
export const NOTES: Readonly<Record<string, string>> = {
  month: "A month is taken as 30.4375 days, a twelfth of a year of 365.25 days",
  year: "A year is taken as 365.25 days",
  decade: "A decade is taken as ten years of 365.25 days",
  century: "A century is taken as a hundred years of 365.25 days",
  calorie: "A calorie is taken as 4.184 J; the Calorie on food labels is a kcal",
  Calorie: "A Calorie is taken as the food Calorie, which is a kcal",
  horsepower: "Horsepower is taken as mechanical (550 ft*lbf/s); metric horsepower is PS",
  barrel: "A barrel is taken as the oil barrel of 42 US gallons; a US beer barrel holds 31",
  beerbarrel: "A beer barrel is taken as 31 US gallons",
  hogshead: "A hogshead is taken as 63 US gallons",
  therm: "A therm is taken as 100,000 BTU (International Table)",
  millennium: "A millennium is taken as a thousand years of 365.25 days",
  dalton: "The dalton is a measured value, known to about 9 digits (CODATA 2022)",
  quintal: "A quintal is taken as 100 kg",
  league: "A league is taken as 3 miles",
  dram: "A dram is taken as a sixteenth of an ounce in weight; the volume is the fluid dram",
  imperialtablespoon:
    'This is the old tablespoon of 5/8 fl oz; for 15 mL write "metric tablespoon"',
  imperialteaspoon: 'This is the old teaspoon of 5/24 fl oz; for 5 mL write "metric teaspoon"',
  drop: "A drop is taken as 0.05 mL",
  mil: "A mil is taken as a thousandth of an inch",
  bohr: "The bohr is a measured value, known to about 10 digits (CODATA 2022)",
  hartree: "The hartree is a measured value, known to about 12 digits (CODATA 2022)",
  rydberg: "The rydberg is a measured value, known to about 12 digits (CODATA 2022)",
  oersted: "The oersted is taken as 1000/(4π) A/m",
  billion: "A billion is taken as 10^9",
  trillion: "A trillion is taken as 10^12",
  tropicalyear: "A tropical year is taken as 365.24219 days, a measured mean",
  siderealyear: "A sidereal year is taken as 365.256363 days, a measured mean",
  siderealday: "A sidereal day is taken as 86164.0905 s, a measured mean",
  synodicmonth: "A synodic month is taken as 29.530589 days, a measured mean",
  solarmass: "The Sun's mass is taken as 1.98841e30 kg, known to about 5 digits",
  earthmass: "The Earth's mass is taken as 5.9722e24 kg, known to about 5 digits",
  jupitermass: "Jupiter's mass is taken as 1.89812e27 kg, known to about 5 digits",
  lunarmass: "The Moon's mass is taken as 7.346e22 kg, known to about 4 digits",
  solarradius: "The Sun's radius is taken as its nominal 695,700 km",
  earthradius: "The Earth's radius is taken as its mean, 6371.0088 km; the equator's is 6378.1 km",
  jupiterradius: "Jupiter's radius is taken at its equator, as 71,492 km",
  lunarradius: "The Moon's radius is taken as its mean, 1737.4 km",
  solarluminosity: "The Sun's luminosity is taken as its nominal 3.828e26 W",
};

/** What is said of one symbol of a unit, but not of its other names. */
export const SYMBOL_NOTES: Readonly<Record<string, string>> = {
  gr: "gr is the grain; the gram is g",
  G: "G is the gauss; the gram is g",
};
