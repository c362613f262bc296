// What is changed in, and added to, mathjs's table of units. Every value is an exact definition.

/**
 * Names, and the unit that they stand for, in terms of mathjs's units and of earlier rows. A row
 * replaces mathjs's unit of the same name. A name matches in the plural and in any letter case, and
 * with spaces, hyphens or underscores between its words.
 */
export const DEFINITIONS: Readonly<Record<string, string>> = {
  // Pure numbers
  "percent pct": "1/100",
  "ppm": "1/1000000",
  "ppb": "1/1000000000",
  "beat frame": "1",

  // Length
  "metre": "meter",
  "micron": "um",
  "thou": "mil",
  "'": "foot",
  '"': "inch",
  "statutemile": "mile",
  "nauticalmile nmi NM": "1852 m",
  "fathom": "6 ft",
  "furlong": "660 ft",
  "league": "3 mi",
  "hand": "4 in",
  "surveyfoot surveyfeet USsurveyfoot USsurveyfeet": "1200 m/3937",
  "point": "in/72",
  "pica": "in/6",
  "astronomicalunit au AU": "149597870700 m",
  "parsec pc": "648000 au/pi",

  // Time
  "hr": "hour",
  "d": "day",
  "wk": "week",
  "fortnight": "14 day",
  "mo": "month",
  "yr y": "year",
  "msec": "ms",
  "usec": "us",
  "nsec": "ns",
  "lightspeed speedlight": "299792458 m/s",
  "lightyear ly": "lightspeed year",
  "lightminute": "lightspeed minute",
  "lightsecond": "lightspeed second",

  // Mass
  "gramme gm": "gram",
  "kilo": "kg",
  "mcg": "ug",
  "pound lb": "lbm",
  "oz": "ounce",
  "st": "stone",
  "cwt": "hundredweight",
  "shortton": "2000 lb",
  "longton": "2240 lb",
  "metrictonne mt MT": "tonne",
  "quintal": "100 kg",
  "carat ct": "200 mg",
  "troyounce troyoz ouncetroy oztroy ozt": "480 grain",
  "troypound": "12 ozt",
  "pennyweight dwt": "24 grain",

  // Temperature
  "degreecelsius degcelsius degreeC centigrade degreecentigrade degcentigrade celcius": "degC",
  "degreefahrenheit degfahrenheit degreeF": "degF",
  "degreekelvin degkelvin degreeK degK": "K",
  "degreerankine degrankine degreeR R": "degR",
  "deltaC deltadegC deltacelsius deltadegreecelsius deltaK": "1 K",
  "deltaF deltadegF deltafahrenheit deltadegreefahrenheit": "1 degF",

  // Area
  "ha": "hectare",
  "are": "100 m^2",
  "ac": "acre",
  "barn": "100 fm^2",

  // Volume. mathjs's spoons are metric and its bbl is a barrel of beer.
  "ccm": "cc",
  "cbm": "m^3",
  "ltr": "liter",
  "gal": "gallon",
  "qt": "quart",
  "pt": "pint",
  "gi": "gill",
  "floz fluidoz flounce ozfl": "fluidounce",
  "fldr": "fluiddram",
  "tablespoon tbsp tbs tbl tblsp": "floz/2",
  "teaspoon tsp": "floz/6",
  "bushel bu": "2150.42 in^3",
  "peck": "bushel/4",
  "drygallon": "bushel/8",
  "dryquart": "bushel/32",
  "drypint": "bushel/64",
  "barrel bbl": "42 gal",
  "barreloil": "oilbarrel",
  "boardfoot boardfeet": "144 in^3",
  "cord": "128 ft^3",
  "gpm": "gal/min",
  "gph": "gal/h",
  "lpm": "L/min",
  "cfm": "ft^3/min",
  "cfs": "ft^3/s",
  "mpg": "mi/gal",
  "kmpl kpl": "km/L",

  // Speed and acceleration
  "mph": "mi/h",
  "kph kmh kmph": "km/h",
  "mps": "m/s",
  "fps": "ft/s",
  "fpm": "ft/min",
  "knot kn kt": "nmi/h",
  "gravity standardgravity gforce gn": "9.80665 m/s^2",

  // Force
  "ounceforce ozf": "lbf/16",
  "gramforce gf": "g gravity",
  "kilopond kgforce": "kgf",
  "lbforce": "lbf",
  "tonneforce tf": "tonne gravity",
  "poundal pdl": "lb ft/s^2",
  "slug": "lbf s^2/ft",
  "Ns": "N s",

  // Energy and torque
  "Nm newtonmeter newtonmetre": "N m",
  "Ncm": "N cm",
  "Nmm": "N mm",
  "ftlb ftlbf lbft lbfft footpound": "ft lbf",
  "inlb inlbf lbin lbfin inchpound": "in lbf",
  "watthour Whr": "Wh",
  "Ws": "W s",
  "calorie cal": "4.184 J",
  "Calorie Cal foodcalorie dietarycalorie": "1000 cal",
  "Btu britishthermalunit": "BTU",
  "kBTU": "1000 BTU",
  "therm": "100000 BTU",
  "tonTNT": "1000000000 cal",

  // Power. mathjs rounds the horsepower.
  "horsepower hp bhp mechanicalhorsepower": "550 ft lbf/s",
  "metrichorsepower metrichp PS": "75 kgf m/s",
  "electrichorsepower electricalhorsepower": "746 W",
  "BTUh": "BTU/h",
  "tonrefrigeration refrigerationton": "12000 BTU/h",

  // Pressure. mathjs rounds the psi and the torr. Columns of liquid have conventional densities.
  "pascal": "Pa",
  "psi": "lbf/in^2",
  "ksi": "1000 psi",
  "psf": "lbf/ft^2",
  "atmosphere standardatmosphere": "atm",
  "technicalatmosphere": "kgf/cm^2",
  "torr Torr": "atm/760",
  "mb": "mbar",
  "mercury Hg": "13595.1 kg gravity/m^3",
  "water": "1000 kg gravity/m^3",
  "cmHg": "cm Hg",
  "inHg": "in Hg",

  // Viscosity
  "poise": "Pa s/10",
  "cP": "centipoise",
  "stokes": "cm^2/s",
  "cSt": "centistokes",

  // Angle and frequency. mathjs holds multiples of π as doubles.
  "revolution rev turn rotation cycle circle": "2 pi rad",
  "degree deg": "turn/360",
  "gradian grad gon": "turn/400",
  "arcminute arcmin minutearc moa": "deg/60",
  "arcsecond arcsec secondarc": "deg/3600",
  "rpm": "turn/min",
  "rps": "turn/s",
  "bpm": "1/min",

  // Electricity
  "amphour amperehour": "Ah",
  "kilohm": "kohm",
  "megohm": "Mohm",
  "henries": "henry",
  "gauss": "T/10000",
  "G": "1 gauss",

  // Data
  "octet": "byte",
  "nibble": "4 bit",
  "KB": "kB",
  "Kb": "kb",
  "meg": "MB",
  "gig": "GB",
  "bps": "b/s",
  "Bps": "B/s",
  "Kbps": "kbps",
  "KBps": "kBps",
};

/** Units of mathjs that would mislead: a stick of butter of 115 g, an imaginary watt, `cp` as cup. */
export const DROPPED: readonly string[] = ["stick", "VAR", "cp"];

/** The sets of prefixes that names take, by mathjs's names for the sets, in place of its choice. */
export const PREFIX_SETS: Readonly<Record<string, string>> = {
  "SHORT": "cal Nm Ns Ws Whr torr Torr",
  "LONG": "metre gramme calorie pascal watthour amphour amperehour newtonmeter newtonmetre " +
    "parsec poise stokes tonTNT gauss gramforce arcsecond",
  "BINARY_SHORT": "bps Bps",
  "BINARY_SHORT BINARY_LONG": "bit byte",
  "LARGE": "t pc",
  "NONE": "ton kip lt deg grad degC degF degR celsius fahrenheit rankine",
};

/** Names that mean another unit when their first meaning does not fit the other side. */
export const HOMONYMS: readonly (readonly [name: string, first: string, second: string])[] = [
  ["C", "celsius", "coulomb"],
  ["F", "fahrenheit", "farad"],
  ["g", "gram", "gravity"],
  ["kt", "knot", "kilotonne"],
  ["pt", "pint", "point"],
  ["fps", "ft/s", "frame/s"],
  ["'", "foot", "arcminute"],
  ['"', "inch", "arcsecond"],
];

/** Units in which people write a mass and mean its weight. */
export const WEIGHT_IDIOMS: readonly string[] = [
  "lb ft",
  "lb in",
  "oz in",
  "lb/in^2",
  "lb/ft^2",
  "kg/cm^2",
];

/** The usual meaning among symbols that differ only in letter case. `mW` and `MW` have none. */
export const USUAL_SPELLINGS: ReadonlySet<string> = new Set(
  ("mm nm pm mg pg ms ps mL ml Mt mmol mrad mbar mtorr mTorr MPa MHz MJ MWh MeV mA mAh mV mF pF mH " +
    "cal calorie B kB KB MB GB TB PB EB KiB MiB GiB TiB PiB bps kbps Kbps Mbps Gbps Tbps").split(
      " ",
    ),
);

/** The words that choose a region's version of a unit, before or after its name. */
export const REGION_WORDS = {
  us: ["US", "USliquid", "UScustomary", "american"],
  imperial: ["imperial", "imp", "UK", "british"],
  metric: ["metric"],
} as const;

export type Region = keyof typeof REGION_WORDS;

/**
 * Units that differ between regions. The bare name means the US unit, and a note says so. Imperial
 * volumes are parts of the gallon of 4.54609 litres.
 */
export const REGIONAL: Readonly<Record<string, Partial<Record<Region, string>>>> = {
  gallon: { imperial: "4.54609 L" },
  quart: { imperial: "impgal/4" },
  pint: { imperial: "impgal/8" },
  cup: { imperial: "impgal/16", metric: "250 mL" },
  gill: { imperial: "impgal/32" },
  fluidounce: { imperial: "impgal/160" },
  fluiddram: { imperial: "impfloz/8" },
  minim: { imperial: "impfloz/480" },
  tablespoon: { imperial: "impgal/256", metric: "15 mL" },
  teaspoon: { imperial: "impgal/768", metric: "5 mL" },
  peck: { imperial: "2 impgal" },
  bushel: { imperial: "8 impgal" },
  mpg: { imperial: "mi/impgal" },
  gpm: { imperial: "impgal/min" },
  gph: { imperial: "impgal/h" },
  ton: { imperial: "longton", metric: "tonne" },
  hundredweight: { imperial: "112 lb" },
};

/** Units that `US` or `imperial` leaves as they are. */
export const SHARED_BY_REGIONS: readonly string[] =
  "inch inches foot feet yard mile pound lb ounce oz stone acre".split(" ");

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
  drop: "A drop is taken as 0.05 mL",
  mil: "A mil is taken as a thousandth of an inch",
  gr: "gr is the grain; the gram is g",
  G: "G is the gauss; the gram is g",
};
