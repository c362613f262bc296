import { z } from "zod";
import { type Conversion, convertUnit } from "../units/mod.ts";
import { defineTool, type Tool } from "./tool.ts";

function withUnit({ result, unit, parts }: Conversion): string {
  return parts ? result : `${result} ${unit}`;
}

const convert = defineTool({
  name: "convert_unit",
  title: "Convert units",
  description: "Convert between units, exactly: length, mass, time, temperature, volume, speed, " +
    "area, energy, power, force, pressure, angle, frequency, data, fuel economy, dose and compounds " +
    'such as J/(kg*K). Bare volumes are US; else say "imperial pint". ' +
    'to_unit may be mixed: "ft + in", "dms". ' +
    'Example: {"value":60,"from_unit":"mph","to_unit":"km/h"}',
  input: {
    value: z.number(),
    from_unit: z.string().describe("Name or symbol"),
    to_unit: z.string(),
  },
  output: {
    result: z.string().describe("The amount, to 15 significant digits"),
    error: z.null(),
    value: z.number(),
    unit: z.string(),
    exact: z.boolean().describe("False when result is rounded"),
    parts: z.array(z.object({ value: z.number(), unit: z.string() })).optional()
      .describe("The amount of each unit of a mixed answer"),
  },
  example: { value: 60, from_unit: "mph", to_unit: "km/h" },
  command: "convert",
  positional: ["value", "from_unit", "to_unit"],
  async run({ value, from_unit, to_unit }) {
    const { result, ...rest } = await convertUnit(value, from_unit, to_unit);
    return { result, error: null, ...rest };
  },
  summarize: withUnit,
  restate: ({ value, from_unit }, answer) =>
    `${value} ${from_unit.trim()} ${answer.exact ? "=" : "≈"} ${withUnit(answer)}`,
});

/** The `units` group. */
export const unitsTools: Tool[] = [convert];
