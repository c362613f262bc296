// What is changed in, and added to, mathjs's table of units. Every value is an exact definition,
// except the dalton.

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
  "dozen": "12",
  "hundred": "100",
  "thousand": "1000",
  "million": "1000000",

  // Length
  "metre mtr": "meter",
  "micron": "um",
  "thou": "mil",
  "'": "foot",
  '"': "inch",
  "statutemile": "mile",
  "nauticalmile nautmile nautmi nmi NM": "1852 m",
  "fathom": "6 ft",
  "furlong": "660 ft",
  "league": "3 mi",
  "hand": "4 in",
  "surveyfoot surveyfeet USsurveyfoot USsurveyfeet": "1200 m/3937",
  "surveymile USsurveymile": "5280 surveyfoot",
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
  "Myr": "1000000 year",
  "Gyr": "1000000000 year",
  "leapyear": "366 day",
  "commonyear": "365 day",
  "julianyear": "365.25 day",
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
  "dalton Da amu u atomicmassunit": "1.66053906892 yg",
  "gsm": "g/m^2",

  // Temperature
  "degreecelsius degcelsius degreeC centigrade degreecentigrade degcentigrade celcius oC": "degC",
  "degreefahrenheit degfahrenheit degreeF farenheit oF": "degF",
  "degreekelvin degkelvin degreeK degK": "K",
  "degreerankine degrankine degreeR degRa R": "degR",
  "deltaC deltadegC deltacelsius deltadegreecelsius deltaK": "1 K",
  "deltaF deltadegF deltafahrenheit deltadegreefahrenheit": "1 degF",

  // Area
  "ha": "hectare",
  "are": "100 m^2",
  "ac": "acre",
  "sf": "sqft",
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
  "ccf": "100 ft^3",
  "molar": "mol/L",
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
  "ips": "in/s",
  "knot kn kt": "nmi/h",
  "gravity standardgravity gforce gn": "9.80665 m/s^2",

  // Force
  "ounceforce ozf": "lbf/16",
  "gramforce gf": "g gravity",
  "kilopond kgforce": "kgf",
  "lbforce forcepound": "lbf",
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
  "Js": "J s",
  "calorie cal": "4.184 J",
  "Calorie Cal foodcalorie dietarycalorie": "1000 cal",
  "Btu britishthermalunit": "BTU",
  "kBTU": "1000 BTU",
  "therm": "100000 BTU",
  "quad": "1000000000000000 BTU",
  "toe tonneoilequivalent": "41.868 GJ",
  "tonTNT": "1000000000 cal",

  // Power. mathjs rounds the horsepower.
  "horsepower hp bhp mechanicalhorsepower": "550 ft lbf/s",
  "PS metrichorsepower metrichp CV": "75 kgf m/s",
  "electrichorsepower electricalhorsepower": "746 W",
  "BTUh": "BTU/h",
  "tonrefrigeration refrigerationton": "12000 BTU/h",

  // Pressure. mathjs rounds the psi and the torr. Columns of liquid have conventional densities.
  "pascal": "Pa",
  "psi": "lbf/in^2",
  "psia": "psi",
  "bara": "bar",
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
  "poise P": "Pa s/10",
  "cP": "centipoise",
  "stokes": "cm^2/s",
  "cSt": "centistokes",

  // Angle and frequency. mathjs holds multiples of π as doubles.
  "revolution rev turn rotation cycle circle": "2 pi rad",
  "degree deg": "turn/360",
  "gradian grad gon": "turn/400",
  "arcminute arcmin minutearc moa": "deg/60",
  "arcsecond arcsec secondarc": "deg/3600",
  "mas": "arcsec/1000",
  "steradian sr": "rad^2",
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

  // Light
  "lumen lm": "cd sr",
  "lux lx": "lm/m^2",
  "footcandle": "lm/ft^2",
  "nit": "cd/m^2",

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
  "SHORT": "cal Nm Ns Ws Whr torr Torr Da",
  "LONG": "metre gramme calorie pascal watthour amphour amperehour newtonmeter newtonmetre " +
    "parsec poise stokes tonTNT gauss gramforce arcsecond dalton molar",
  "BINARY_SHORT": "bps Bps",
  "BINARY_SHORT BINARY_LONG": "bit byte",
  "LARGE": "t pc",
  "NONE": "ton kip lt deg grad degC degF degR celsius fahrenheit rankine",
};

/** The words that choose a region's version of a unit, before or after its name. */
export const REGION_WORDS = {
  us: ["US", "USliquid", "liquid", "UScustomary", "american"],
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

const EVERYWHERE = "inch inches foot feet yard mile pound lb ounce oz stone acre";

/** Units that the name of a region leaves as they are. */
export const UNCHANGED_IN: Readonly<Record<Region, string>> = {
  us: `${EVERYWHERE} shortton drygallon dryquart drypint oilbarrel beerbarrel`,
  imperial: `${EVERYWHERE} longton horsepower`,
  metric: "carat quintal",
};
