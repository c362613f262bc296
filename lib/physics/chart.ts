import { svgOf } from "../charts/svg.ts";
import { DEFAULT_GRAVITY, type LaunchOptions, projectile } from "./projectile.ts";
import type { Amount } from "./quantities.ts";

/** Enough for the curve to look smooth. */
const POINTS = 101;

function brief(value: number): number {
  return Number(value.toPrecision(4));
}

function withUnit(amount: Amount, unit: string): string {
  return Number.isNaN(Number(amount)) ? `${amount}` : `${amount}${unit}`;
}

/**
 * Draws the flight that {@link projectile} works out, as a standalone SVG document. Each axis has
 * its own scale.
 *
 * @param velocity The speed at launch, in m/s.
 * @param angle Degrees above the horizontal, from −90 to 90.
 * @throws {ReckonerError} When a value is out of range.
 *
 * @example
 * ```ts
 * import { trajectoryChart } from "@reckoner/mcp";
 * import { match } from "node:assert/strict";
 *
 * match(trajectoryChart(20, 45, { gravity: 10 }), /^<svg.*Range 40 m/s);
 * ```
 */
export function trajectoryChart(
  velocity: Amount,
  angle: Amount,
  options: LaunchOptions = {},
): string {
  const { height = 0, gravity = DEFAULT_GRAVITY } = options;
  const flight = projectile(velocity, angle, { height, gravity, points: POINTS });
  const from = flight.points[0].y > 0 ? ` from ${withUnit(height, " m")}` : "";
  return svgOf({
    title: `${withUnit(velocity, " m/s")} at ${withUnit(angle, "°")}${from}, ` +
      `g = ${withUnit(gravity, " m/s²")}`,
    xLabel: "Distance (m)",
    yLabel: "Height (m)",
    series: [{
      label: `Range ${brief(flight.range)} m, greatest height ${brief(flight.max_height)} m, ` +
        `flight time ${brief(flight.flight_time)} s`,
      style: "line",
      points: flight.points.map(({ x, y }) => [x, y]),
    }],
  });
}
