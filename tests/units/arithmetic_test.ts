import { runJob } from "../../lib/algebra/job.ts";
import { withLoading } from "../../lib/on_demand.ts";
import { calculate } from "../../lib/units/arithmetic.ts";
import { DEFINITIONS } from "../../lib/units/definitions.ts";
import { evaluate, type EvaluateResult } from "../../mod.ts";
import { deepEqual, equal, ok } from "../support/assert.ts";
import seedrandom from "seedrandom";

const NAMES = Object.keys(DEFINITIONS).flatMap((row) => row.replaceAll("_", "").split(" "));
const KINDS = [
  "m km ft in mi miles mm",
  "s h min day ms hours sec",
  "kg g lb t mg",
  "m/s km/h mph in/s",
  "N kN lbf kg*m/s^2",
  "J kWh N*m eV cal",
  "L gal m^3 mL",
  "Gy Sv J/kg",
  "Hz s^-1 Bq",
  "K degC C F rad rpm c G R eV/h N/g kW*h J/kg*K",
].map((names) => names.split(" "));
const NUMBERS = ["1", "2", "3", "100", "0.5", "12.75", "1.6e-19", "6e24"];

function generator(seed: string) {
  const random = seedrandom(seed);
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const amount = (kind: string[]) => pick(NUMBERS) + pick([" ", " ", ""]) + pick(kind);
  const operand = (kind: string[]): string =>
    pick([
      () => amount(kind),
      () => amount(kind),
      () => `(${amount(kind)} ${pick(["+", "-"])} ${amount(kind)})`,
      () => `sqrt((${amount(kind)})^2)`,
      () => `sqrt(${amount(kind)} * ${amount(kind)})`,
      () => `${pick([...NUMBERS, "pi"])}*${amount(kind)}`,
    ])();
  return () => {
    const [kind, other] = [pick(KINDS), pick([pick(KINDS), NAMES])];
    const sign = () => pick(["*", "/", " * ", " / "]);
    return pick([
      () => `${operand(kind)} to ${pick(kind)}`,
      () => `${operand(kind)} * ${amount(other)} / ${amount(other)} to ${pick(kind)}`,
      () => operand(kind) + sign() + amount(other),
      () => pick(NUMBERS) + sign() + amount(other) + sign() + operand(kind),
    ])();
  };
}

function byWorksheet(expression: string): Promise<EvaluateResult> {
  return withLoading(() => runJob({ operation: "evaluate", args: { expression } }, () => false));
}

Deno.test("plain arithmetic on quantities gives what the worksheet gives", async () => {
  const next = generator("quantities");
  const inputs = [...NAMES.map((name) => `3 ${name}`), ...Array.from({ length: 1500 }, next)];
  const plain = inputs.filter((expression) => calculate(expression, undefined, 15));
  ok(plain.length > 1000, `${plain.length}`);
  const differences = [];
  for (const expression of plain) {
    const essentials = ({ result, value, unit, notes = [] }: EvaluateResult) =>
      JSON.stringify([result, value, unit, notes.toSorted()]);
    const quick = essentials(await evaluate(expression));
    const full = await byWorksheet(expression).then(essentials, String);
    if (quick !== full) differences.push([expression, quick, full]);
  }
  deepEqual(differences, []);
});

Deno.test("what it was read as can be sent back", async () => {
  const { read_as, result } = await evaluate("(1 kN)*(2 m)^3/(3*200 GPa*8e6 mm^4) to mm");
  equal(
    read_as,
    "(1 kilonewton)*(2 meter)^3/(3*(200 gigapascal)*(8e6 millimeter^4)) to millimeter",
  );
  equal((await evaluate(read_as!)).result, result.replace("mm", "millimeter"));
});
