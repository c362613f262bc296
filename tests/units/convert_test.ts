import { convertUnit } from "../../mod.ts";
import { BASE_UNITS, DEFINITIONS } from "../../lib/units/definitions.ts";
import { deepEqual, equal, match, ok, rejects } from "../support/assert.ts";

function rowsOf(file: string) {
  return Deno.readTextFileSync(new URL(file, import.meta.url)).trim().split("\n").slice(1)
    .map((line) => line.split("\t"));
}

async function converts(value: number, from: string, to: string, expected: number, slack = 1e-13) {
  const answer = (await convertUnit(value, from, to)).value;
  ok(Math.abs(answer - expected) <= slack * Math.abs(expected), `${from} to ${to} gave ${answer}`);
}

function refuses(from: string, to: string, message: RegExp, value = 1) {
  return rejects(convertUnit(value, from, to), { name: "ReckonerError", message }, `${from}|${to}`);
}

async function notesOf(from: string, to: string, value = 1) {
  return (await convertUnit(value, from, to)).notes?.join("\n") ?? "";
}

Deno.test("every unit has the size that another program gives it", async () => {
  const checked = new Set<string>();
  for (const [names, gnu, size, si] of rowsOf("gnu_units.tsv")) {
    for (const name of names.split(" ")) {
      // GNU units 2.22 has the dalton of CODATA 2018. A temperature in a product is a difference.
      await converts(1, `1 ${name}`, `1 ${si}`, Number(size), gnu === "dalton" ? 2e-9 : 1e-13);
      checked.add(name);
    }
  }
  for (const [names, , size, si, slack] of rowsOf("other_units.tsv")) {
    for (const name of names.split(" ")) {
      await converts(1, name, si, Number(size), Number(slack));
      checked.add(name);
    }
  }
  const defined = [...BASE_UNITS, ...Object.keys(DEFINITIONS)]
    .flatMap((row) => row.replaceAll("_", "").split(" "));
  deepEqual(defined.filter((name) => !checked.has(name)), []);
});

Deno.test("everyday conversions agree with GNU units and pint", async () => {
  for (const [value, from, to, expected] of rowsOf("everyday.tsv")) {
    if (expected === "error") await refuses(from, to, /dimensions differ|Unknown unit/);
    else await converts(Number(value), from, to, Number(expected));
  }
});

Deno.test("a unit as people type it is the same as the clean spelling", async () => {
  const spellings = {
    "lb": "lbs|Lbs.|LB|pounds|pound mass| pound ",
    "kg": "Kg|KG|kgs|kilos|Kilo grams|kilogrammes|㎏",
    "um": "µm|μm|microns|micro meters|micrometres",
    "degC": "C|c|°C|℃|ºC|° C|C°|oC|deg. C|degrees Celsius|degree_Celsius|Celsius degrees",
    "floz": "fl oz|fl. oz.|fl_oz|US fl oz|fluid_ounce_us|oz fl|Fluid Ounces",
    "impgal": "UK gallons|gallon (UK)|imperial_gallon|imp. gal|gallons (imperial)",
    "pint": "pt|PT|pints|US liquid pint|U.S. pints",
    "m^2": "m2|m²|m**2|m^(2)|m^{2}|sq. m.|sqm|square_metres|meters squared|M2",
    "ft^3": "ft³|cu ft|cu. ft.|cubic feet|cubic_foot|feet cubed",
    "km/h": "kph|KPH|km/hr|KM/H|kms/hr|km per hour|kilometres an hour|km h-1|kmh-1|km·h⁻¹",
    "m/s": "ms-1|ms^-1|m s⁻¹|meter_per_second|meterPerSecond|m / sec",
    "m/s^2": "m/s2|m/s/s|ms⁻²|meters per second squared|meter per second per second",
    "N*m": "Nm|N·m|N-m|N.m|N m|newton metres|kg⋅m²⋅s⁻²",
    "ft*lbf": "ft-lb|ft-lbs|lb-ft|foot-pounds|foot_pound|lb*ft",
    "lbm*ft^2": "lb ft2|lb ft^2",
    "kWh": "kwh|KWH|kW h|kW-hr|kilowatt hours",
    "psi": "PSI|lb/in2|pounds per square inch|pound_force_per_square_inch",
    "inHg": "in Hg|inches of mercury|inch_Hg",
    "J/(kg*K)": "J/kg/K|J/kg·K|J/kg-K|J/kgK|J/(kg °C)|Jkg-1K-1",
    "W/(m*K)": "W/mK|W/m·K|W m-1 K-1",
    "kg/m^3": "kgm-3|kg m⁻³|kilogram / meter ** 3",
    "L/100km": "l/100 km|L/100KM|L100km|litres per hundred kilometres|liter_per_100_kilometer",
    "rpm": "RPM|r/min|rev/min|revolutions per minute",
    "Mbit/s": "Mbps|mbps|Mb/s|megabits per second",
  };
  for (const [clean, typed] of Object.entries(spellings)) {
    for (const spelling of typed.split("|")) {
      equal((await convertUnit(7, spelling, clean)).result, "7", spelling);
      equal((await convertUnit(7, clean, spelling)).result, "7", spelling);
    }
  }
});

Deno.test("letter case matters only where it changes the meaning", async () => {
  await converts(1, "MW", "mW", 1e9);
  await converts(1, "MB", "Mb", 8);
  await converts(1, "mS", "S", 1e-3);
  await converts(1, "mb", "kb", 1000);
  await converts(1, "MM", "IN", 1 / 25.4);
  await converts(1, "PT", "QT", 0.5);
  await converts(1, "MS", "S", 1e-3);
  await converts(1, "ps", "ns", 1e-3);
  await converts(1, "ps", "kw", 0.73549875);
  match(await notesOf("mb", "gb"), /Read "mb" as MB, not as Mb/);
  match(await notesOf("ML", "L"), /Read "ML" as written, not as mL/);
  await refuses("mw", "w", /write MW or mW/);
});

Deno.test("no change of case joins units of different kinds", async () => {
  for (const pair of ["eV nm", "ft T", "MB psi", "EV V", "PA HA", "CT FT", "h m", "oz ml"]) {
    const [from, to] = pair.split(" ");
    await refuses(from, to, /dimensions differ/);
  }
});

Deno.test("a name with two meanings takes the one that fits, and says so", async () => {
  await converts(1, "mAh", "C", 3.6);
  await converts(2, "g", "m/s^2", 19.6133);
  await converts(1, "lb ft/s^2", "N", 0.138254954376);
  match(await notesOf("F", "uF"), /farad/);
  match(await notesOf("kg/cm2", "bar"), /weight/);
  match(await notesOf("J/kg*K", "J/(kg*K)"), /brackets/);
});

Deno.test("answers have no float noise, and say whether they are rounded", async () => {
  deepEqual(await convertUnit(0.1, "ft", " in "), {
    result: "1.2",
    value: 1.2,
    unit: "in",
    exact: true,
  });
  const shown = async (value: number, from: string, to: string) => {
    const { result, exact } = await convertUnit(value, from, to);
    return `${exact ? "=" : "≈"}${result}`;
  };
  equal(await shown(98.6, "F", "C"), "=37");
  equal(await shown(-40, "C", "F"), "=-40");
  equal(await shown(-0, "m", "ft"), "=0");
  equal(await shown(1, "turn", "arcsec"), "=1296000");
  equal(await shown(1, "EiB", "B"), "=1152921504606846976");
  equal(await shown(-2, "ft", "yd"), "≈-0.666666666666667");
  equal(await shown(180, "deg", "rad"), "≈3.14159265358979");
});

Deno.test("a temperature is a point on a scale, but a difference in a compound", async () => {
  await converts(1, "°C/min", "°F/min", 1.8);
  await converts(10, "delta_degC", "degF", 18);
  match(await notesOf("deltaC", "degF"), /difference/);
  match(await notesOf("C", "K", -273.16), /below absolute zero/);
  equal(await notesOf("F", "K", -459.67), "");
});

Deno.test("rates quoted either way up, and cycles, convert with a note", async () => {
  await converts(5, "min/km", "km/h", 12);
  await converts(20, "km/L", "L/100km", 5);
  await converts(50, "Hz", "rpm", 3000);
  match(await notesOf("Hz", "rad/s"), /2π/);
  await refuses("mpg", "L/100km", /above 0/, 0);
  await refuses("mpg", "acre", /dimensions differ/);
  await refuses("rad/s", "1/s", /dimensions differ/);
});

Deno.test("a bare volume is US and says so; a stated one needs no note", async () => {
  match(await notesOf("cups", "mL"), /US cup/);
  equal(await notesOf("US cup", "mL"), "");
  match(await notesOf("UK tbsp", "mL"), /metric tablespoon/);
});

Deno.test("a refusal names its cause", async () => {
  await refuses("kilometr", "m", /Did you mean kilomet/);
  await refuses("m", "kg", /m \(length\) to kg \(mass\)/);
  await refuses("psig", "bar", /gauge/);
  await refuses("US barrel", "L", /no US version/);
  await refuses("5 km", "mi", /amount goes in value/);
  await refuses("m/0", "m", /positive number/);
  await refuses("m/", "m", /missing at the end/);
  await refuses("((m", "m", /never closed/);
  await refuses("m^0.5", "m", /whole number/);
  await refuses("m^13", "m", /beyond ±12/);
  await refuses("m ".repeat(9), "m", /more than 8 parts/);
  await refuses("m".repeat(201), "m", /limit of 200/);
  await refuses(" ", "m", /empty/);
  await refuses("constructor", "m", /Unknown unit/);
  await refuses("m", "m", /finite/, NaN);
  await refuses("km", "m", /too large/, 1e308);
  await refuses("m", "km", /too small/, 1e-307);
});

Deno.test("a symbol of one trade is read so where the other unit needs it", async () => {
  await converts(2, "M", "mol/L", 2);
  await converts(2, "mM", "µM", 2000);
  await converts(2, "M", "cm", 200);
  await converts(250, "mcL", "mL", 0.25);
  await converts(100, "rad", "Gy", 1);
  await converts(25, "bps", "%", 0.25);
  await converts(5, "‰", "%", 0.5);
  await converts(1, "M_sun", "M☉", 1);
  match(await notesOf("M", "mM"), /molar/);
  match(await notesOf("mGy", "mrem"), /weighting factor/);
});

Deno.test("several units give a mixed amount", async () => {
  const mixed = async (value: number, from: string, to: string) =>
    (await convertUnit(value, from, to)).result;
  deepEqual(await convertUnit(160.02, "cm", "feet and inches"), {
    result: "5 feet 3 inches",
    value: 5.25,
    unit: "feet and inches",
    exact: true,
    parts: [{ value: 5, unit: "feet" }, { value: 3, unit: "inches" }],
  });
  equal(await mixed(100, "oz", "lb oz"), "6 lb 4 oz");
  equal(await mixed(10000, "s", "h:m:s"), "2 h 46 min 40 s");
  equal(await mixed(-12.5125, "deg", "dms"), "-12 deg 30 arcmin 45 arcsec");
  equal(await mixed(0.5, "deg", "degrees-minutes-seconds"), "0 degrees 30 arcmin 0 arcsec");
  equal(await mixed(5.999999999999999, "ft", "ft + in"), "6 ft 0 in");
  equal(await mixed(1, "ft^2", "ft in"), "12");
  await refuses("m", "in + ft", /large to small/);
  await refuses("m", "ft + oz", /ft \(length\) with oz \(mass\)/);
  await refuses("kg", "ft + in", /dimensions differ/);
  await refuses("K", "degC + degF", /temperature/);
});
