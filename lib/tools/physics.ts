import { z } from "zod";
import { kinematics, projectile, trajectoryChart } from "../physics/mod.ts";
import { DEFAULT_GRAVITY, DEFAULT_POINTS } from "../physics/projectile.ts";
import { rounded } from "../physics/working.ts";
import { coerce } from "./coerce.ts";
import { defineTool, type Tool } from "./tool.ts";

/** The library reads a unit, and says how it read a comma. Other numbers are read as in any tool. */
const amount = z.union([z.number(), z.string()]).transform((value) =>
  `${value}`.includes(",")
    ? value
    : coerce(value, { type: "number" }, { name: "", notes: [] }) as number | string
);

const motion = z.object({
  displacement: z.number(),
  initial_velocity: z.number(),
  final_velocity: z.number(),
  acceleration: z.number(),
  time: z.number(),
});

/** The `physics` group. */
export const physicsTools: Tool[] = [
  defineTool({
    name: "physics_projectile",
    title: "Projectile flight",
    description: "Range, peak, flight time and path of a projectile, without drag. Plain " +
      'numbers are SI. Example: {"velocity":"60 mph","angle":"45"}',
    input: {
      velocity: amount,
      angle: amount.describe("Degrees above horizontal, -90 to 90"),
      height: amount.optional(),
      gravity: amount.optional().describe(`${DEFAULT_GRAVITY} unless given`),
      points: z.int().default(DEFAULT_POINTS),
    },
    output: {
      range: z.number().describe("Metres along the ground"),
      max_height: z.number().describe("Metres above the ground"),
      flight_time: z.number().describe("Seconds"),
      impact_speed: z.number().describe("m/s"),
      points: z.array(z.object({ t: z.number(), x: z.number(), y: z.number() }))
        .describe("The path at even intervals of time, from launch to landing"),
    },
    example: { velocity: 20, angle: 45 },
    command: "projectile",
    positional: ["velocity", "angle", "height"],
    exports: true,
    run: ({ velocity, angle, ...options }, { format }) =>
      projectile(velocity, angle, { ...options, format }),
    summarize: ({ range, max_height, flight_time, impact_speed }) =>
      `range ${rounded(range)} m, greatest height ${rounded(max_height)} m, ` +
      `flight time ${rounded(flight_time)} s, impact speed ${rounded(impact_speed)} m/s`,
    chart: ({ velocity, angle, height, gravity }) =>
      trajectoryChart(velocity, angle, { height, gravity }),
  }),
  defineTool({
    name: "physics_kinematics",
    title: "Constant acceleration",
    description: "Constant acceleration: give any three values (signed; plain numbers are SI) to " +
      'find the rest. Example: {"initial_velocity":"0","final_velocity":"60 mph","time":"6 s"}',
    input: {
      displacement: amount.optional(),
      initial_velocity: amount.optional(),
      final_velocity: amount.optional(),
      acceleration: amount.optional(),
      time: amount.optional(),
    },
    output: { solutions: z.array(motion).describe("One or two, the earlier first") },
    example: { initial_velocity: 0, acceleration: 9.81, time: 2 },
    command: "kinematics",
    positional: [],
    exports: true,
    run: (knowns, { format }) => kinematics(knowns, { format }),
    summarize: ({ solutions }) =>
      solutions.map(({ displacement, initial_velocity, final_velocity, acceleration, time }) =>
        `displacement ${rounded(displacement)} m, initial velocity ${rounded(initial_velocity)} ` +
        `m/s, final velocity ${rounded(final_velocity)} m/s, acceleration ` +
        `${rounded(acceleration)} m/s^2, time ${rounded(time)} s`
      ).join("\n"),
  }),
];
