import { evaluate } from "../../mod.ts";
import { checkTable } from "../algebra/table.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { reckoner, succeed } from "../support/process.ts";
import { DENO, type Json, startServer } from "../support/server.ts";

Deno.test("formulas with units and constants agree with pint", async () => {
  const rows = Deno.readTextFileSync(new URL("quantities.tsv", import.meta.url)).trim()
    .split(/\r?\n/).slice(1).map((row) => row.split("\t"));
  ok(rows.length > 100);
  for (const [expression, reference] of rows) {
    const { value = NaN } = await evaluate(expression);
    ok(
      Math.abs(value / Number(reference) - 1) < 1e-11,
      `${expression} is ${reference}, not ${value}`,
    );
  }
});

Deno.test("quantities are read as people write them", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "evaluate",
    String.raw`
    20 miles / 2 h to km/h → 16.09344 km/h
    10 N / 5 Pa → 2 m^2
    10 m / 5 m → 2
    1/(2 ms) → 500 s^-1
    5'3" -> cm → 160.02 cm
    -5 ft 3 in in cm → -160.02 cm
    5 in in cm → 12.7 cm
    12 in lbf to lbf ft → 1 lbf ft
    40° 26' 24" to deg → 40.44 deg
    1 h 30 min + 45 min to h min → 2 h 15 min
    -180 cm to feet and inches ; {} ; 4 → -5 feet 10.87 inches
    71.99999 in to ft + in ; {} ; 4 → 6 ft 0 in
    12.3456° to dms → 12 deg 20 arcmin 44.16 arcsec
    1/2 cup to tbsp → 8 tbsp // a fraction of the unit
    1 1/2 cups to tbsp → 24 tbsp
    1/50 Hz to ms → 20 ms
    1,500 m + 2 km → 3500 m // one number
    6 m / 3×10^8 m/s → 2e-8 s
    10^3 kg / 10^2 L → 10000 kg/m^3
    (1 + 2) m / (3 + 3) s → 0.5 m/s
    2 m x 3 m → 6 m^2
    2h30min to min → 150 min
    sum(k * 2 kg for k in range(5)) → 20 kg
    9.81 m·s⁻² × 2 kg → 19.62 N
    5 kg/m3 to g/cm3 → 0.005 g/cm3
    \frac{10\,\text{m}}{2\,\mathrm{s}} → 5 m/s
    m/s to km/h → 3.6 km/h
    60 miles per hour in feet per second → 88 feet per second
    3 per day * 2 weeks → 42
    5 min + min(2 s, 3 sec) → 302 s
    0.5 M * 250 mL → 0.125 mol // molar
    15% of 80 kg → 12 kg
    25 bp to % → 0.25 %
    500 km / 40 L to L/100km → 8 L/100km // reciprocals
    4.2 ly / 0.1 c to years → 42 years
    m_p to MeV/c^2 ; {} ; 9 → 938.272089 MeV/c^2 // measured value
    ħ*c to MeV fm ; {} ; 7 → 197.3270 MeV fm
    2 mol * N_A → 1.204428152e+24
    sqrt(4 m) → 2 m^0.5
    cbrt(-27 L) to cm → -30 cm
    12 V / (100 ohm + 50i ohm) → (0.096 - 0.048*I) A
    [1 m, 2 s, 3] → [1 m, 2 s, 3]
    [1, 2] ft to in → [12 in, 24 in]
    max(5 ft, 1.5 m, 0) → 1.524 m
    dot([1 N, 2 N], [3 m, 4 m]) → 11 J
    linreg([1, 2, 3] s, [2, 4, 7] m).slope to km/h → 9 km/h
    invNorm(0.5, 175 cm, 7 cm) → 1.75 m
    integrate(200 N/m * x, x, 0, 10 cm) → 1 J
    diff(5 m/s^2 * t^2, t) ; {"t": "2 s"} → 20 m/s
    1/2 m v^2 ; {"m": "2 kg", "v": "3 m/s"} ; 15 ; mJ → 9000 mJ`,
  );
});

Deno.test("a name with two meanings is settled by dimension and noted, or refused", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "evaluate",
    `
    60 km / h → !hour for the hour, or planck for Planck's constant
    60 km / h * 2 h to km → 120 km // Read h as the hour
    2 kg * g → !gram for the gram, or g0 for standard gravity
    2 kg * g to N → 19.6133 N // Read g as standard gravity
    1/2 h → !(1/2) h for a fraction of the unit, or 1/(2 h)
    3/2 R * 300 K ; {} ; 5 → 3741.5 J/mol // gas constant
    m = 2 kg; h = 10 m; m*g0*h → 196.133 J // Read m as the meter
    m = 2 kg; v = 3 m/s; 1/2 m v^2 → 9 J // Read m as the value named m
    m = 2 kg; m/(3 m) → !3 * m for the value named m
    v = 20 m/s; g = 10 m/s^2; v^2/(2g) → 20 m
    m = 2 kg; g = 10 m/s^2; mg → 20 N
    t = 10 s; v = 100 m/t; v → 10 m/s
    c = 3 m; c * speed_of_light → 899377374 m^2/s
    m = 5; 2 m → 10
    3 C / 2 s → 1.5 A // coulomb
    25 C to F → 77 F // celsius
    e * 1 V ; {} ; 3 → 2.72 V // q_e
    d/t → !No value is given for d, t
    2 t + 1 → !If t is a variable, give it a value`,
  );
});

Deno.test("a temperature is a point or a difference, and a turn is 2π radians", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "evaluate",
    `
    -40 °C to °F → -40 °F
    20 degC - -5 degC → 25 K
    x = 5; -x degC → 268.15 K
    -[1, 1/2] degC → [272.15 K, 272.65 K]
    T = 5 degC; -T * 2 J/K → -556.3 J
    5 degC/min * 10 min to degF → 90 degF // difference
    1 kg * 4186 J/(kg*degC) * 10 degC → !a change or a temperature
    80 degC - 20 degC to degF → 108 degF // difference
    350 K - 300 K to degC → 50 degC // difference
    20 °C + 5 K to °C → 25 °C
    4186 J/(kg*K) * 2 kg * 20 degC → !a change or a temperature
    101325 Pa / (287 J/(kg*K) * 15 degC) → 1.22522568276177 kg/m^3
    alpha = 12e-6/K; alpha * 2 m * 30 degC → !a change or a temperature
    8 J/(mol K) * 25 degC → 2385.2 J/mol
    2e-23 J/K * 25 degC → 5.963e-21 J
    25 degC / 1 K → 298.15
    2 * 25 degC → 596.3 K // absolute zero
    4.18 J/g°C * 100 g * (80 °C - 20 °C) to kJ → 25.08 kJ
    12e-6/degC * 10 m * 30 K to mm → 3.6 mm
    mean([20 degC, 30 degC]) to degF → 77 degF
    stdev([10, 20, 30] degC) to degF → 18 degF
    -300 degC → -26.85 K // below absolute zero
    20 degC + 30 degC → !cannot be added
    sum([20, 30] degC) → !cannot be added
    20 * degC → !write 20 degC
    normalcdf(25 degC, 20 degC, 2 degC) → !write it in K
    sin(30 deg) * 10 N → 5 N
    asin(0.5) to deg → 30 deg
    3000 rpm to Hz → 50 Hz
    50 Hz to rpm → 3000 rpm
    2*pi*50 Hz to rad/s → 314.159265358979 rad/s
    200 N*m * 3000 rpm to kW → 62.8318530717959 kW
    2*pi * 200 N*m * 3000 rpm to kW → !counted twice
    10 m/s / 0.3 m to rpm → !may differ by 2π
    60 Hz + 100 rpm → !multiply it by 1 turn
    degrees(asin(0.5)) to deg → !already gives`,
  );
});

Deno.test("bad input to a worksheet gets its cause", async () => {
  await using server = await startServer();
  await checkTable(
    server,
    "evaluate",
    `
    5 kg + 3 m → !5 kg (mass) and 3 m (length): the dimensions differ
    10 J to W → !10 J (energy or torque) to W (power)
    sin(5 km) → !sin takes a pure number, not 5 km (length)
    log(10 kg) → !log takes a pure number
    2^(3 kg) → !An exponent must be a pure number
    round(5.3 km) → !divide by the unit
    mean([1 km, 2 kg]) → !the dimensions differ
    a = 1 km + 1 kg; 2 km → !In the definition of a
    5 ft 3 to cm → !3 follows a unit at position 6
    5 km 3 kg → !Cannot mix
    5 furlongz to m → !Did you mean furlong?
    10 dB → !logarithmic
    5 km to → !missing
    (5 km to mi) * 2 → !only at the end of a line
    5 km to m ; {} ; 15 ; mi → !Two units
    1/(0 km) → !Division by zero
    solve(x * 2 kg = 4 lb, x) → !solve takes no units
    m = 1 kg; ${"2 m * ".repeat(12)}1 → !Too many names`,
  );
});

Deno.test("a worksheet gives each named value, how it was read, and its constants", async () => {
  await using server = await startServer();
  const expression = "m = 2 g # the sample\nv = 36 km/h to mph\nE = m c^2 to TJ";
  const { notes: _, ...reply } = await server.call("evaluate", { expression, digits: 4 });
  deepEqual(reply, {
    result: "179.8 TJ",
    error: null,
    verified: "numeric",
    named: { m: "0.002 kg", v: "22.37 mph", E: "179.8 TJ" },
    value: 179.8,
    unit: "TJ",
    read_as: "m = 2 gram; v = 36 kilometer/hour; E = m*c^2; E to terajoule",
    constants: { c: "299792458 m/s" },
  });
  deepEqual((await evaluate("a = 2; b = a^2; a + b")).named, { a: "2", b: "4" });
  deepEqual((await evaluate("160.02 cm", { unit: "ft in" })).parts, [
    { value: 5, unit: "ft" },
    { value: 3, unit: "in" },
  ]);
  const { formatted } = await evaluate("m*v^2/2", {
    values: { m: "1200 kg", v: "60 mph" },
    format: "steps",
  });
  match(formatted!, /Put in the values: \(1200 kg\)\*\(60 mph\)\^2\/2\n.*1 mph = 0.44704 m\/s/);
});

Deno.test("the command line takes quantities", async () => {
  equal((await reckoner(["evaluate", "20 miles / 2 h to km/h"])).stdout, "16.09344 km/h\n");
  const sheet = await reckoner(["evaluate", "d = 1 km; d/(100 s)", "--unit", "km/h"]);
  equal(sheet.stdout, "d = 1000 m\n36 km/h\n");
});

Deno.test("the algebra worker starts without the units or the statistics", async () => {
  const info = await succeed([DENO, "info", "--json", "lib/algebra/worker.ts"]);
  const { roots, modules } = JSON.parse(info.stdout);
  const loaded = new Set<string>(roots);
  for (const specifier of loaded) {
    const module = modules.find((module: Json) => module.specifier === specifier);
    for (const { code, isDynamic } of module?.dependencies ?? []) {
      if (code && !isDynamic) loaded.add(code.specifier);
    }
  }
  const optional = [...loaded].flatMap((url) =>
    /lib\/(?:algebra\/)?((?:units|statistics|worksheet)\/\w+\.ts)$/.exec(url)?.[1] ?? []
  );
  deepEqual(optional, ["statistics/names.ts"]);
});
