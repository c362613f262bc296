import { ReckonerError } from "../errors.ts";
import type { FormatOptions } from "../export/report.ts";
import { Rational } from "../numbers/rational.ts";
import { sineOfDegrees, squareRoot } from "./approximate.ts";
import { type Amount, readGiven } from "./quantities.ts";
import { commentary } from "./report.ts";
import { Working } from "./working.ts";

/** Where a projectile is launched. */
export interface LaunchOptions {
  /** Metres above the ground on which it lands; 0 unless given. */
  height?: Amount;
  /** The downward acceleration in m/s², above 0; 9.81 unless given. */
  gravity?: Amount;
}

/** Options of {@link projectile}. */
export interface ProjectileOptions extends LaunchOptions, FormatOptions {
  /** How many points of the path to give, from 2 to 1,000; 21 unless given. */
  points?: number;
}

/** Where a projectile is at one moment. */
export interface TrajectoryPoint {
  /** Seconds since the launch. */
  t: number;
  /** Metres along the ground. */
  x: number;
  /** Metres above the ground. */
  y: number;
}

/** The flight of a projectile, in SI units. */
export interface Trajectory {
  /** The distance along the ground from launch to landing. */
  range: number;
  /** The greatest height above the ground. */
  max_height: number;
  /** The time from launch to landing. */
  flight_time: number;
  /** The speed on landing. */
  impact_speed: number;
  /** The path at even intervals of time, from launch to landing. */
  points: TrajectoryPoint[];
  /** Anything surprising about the flight. Absent when there is nothing to say. */
  notes?: string[];
  /** The calculation in the `format` that was asked for. */
  formatted?: string;
}

export const DEFAULT_GRAVITY = 9.81;
export const DEFAULT_POINTS = 21;
const MAX_POINTS = 1000;
/** Angles that people often give in radians by mistake. */
const COMMON_DEGREES = [30, 45, 60, 90];
const TWO = Rational.of(2);

/** The gravity in m/s². Refuses one that would never bring a projectile down. */
export function checkGravity(gravity: Amount): number {
  const { amount } = readGiven("g", gravity);
  if (amount.sign <= 0) {
    throw new ReckonerError(
      `The gravity must be above 0, not ${gravity}: it is the downward pull, such as 9.81`,
    );
  }
  return typeof gravity === "number" ? gravity : amount.toNumber();
}

function checkLaunch(working: Working, points: number): void {
  const [velocity, angle, height] = (["v_0", "theta", "h"] as const).map((one) =>
    working.get(one).double
  );
  if (velocity < 0) {
    throw new ReckonerError(
      `The velocity must be 0 or more, not ${velocity}: to aim downward, use a negative angle`,
    );
  }
  if (Math.abs(angle) > 90) {
    throw new ReckonerError(
      `The angle must be from -90 (straight down) to 90 (straight up) degrees, not ${angle}`,
    );
  }
  if (height < 0) {
    throw new ReckonerError(
      `The height must be 0 or more, not ${height}: it is measured up from the landing ground`,
    );
  }
  if (!Number.isInteger(points) || points < 2 || points > MAX_POINTS) {
    throw new ReckonerError(`points must be a whole number from 2 to ${MAX_POINTS}, not ${points}`);
  }
}

function fly(working: Working): void {
  const { v_0, theta, h, g } = working.exact;
  const cosine = sineOfDegrees(Rational.of(90).sub(theta.abs()));
  const vx = working.find("v_x", "Horizontal velocity", "v_0*cos(theta)", v_0.mul(cosine));
  const vy = working.find(
    "v_y",
    "Upward velocity",
    "v_0*sin(theta)",
    v_0.mul(sineOfDegrees(theta)),
  );
  const fall = TWO.mul(g).mul(h);
  const w = working.find(
    "w",
    "Downward speed at landing",
    "sqrt(v_y^2 + 2*g*h)",
    squareRoot(vy.pow(2).add(fall)),
  );
  // Each form of the root adds two positive terms, where the other would cancel digits.
  const landing = "Flight time, from h + v_y*T - g*T^2/2 = 0";
  const time = vy.sign >= 0
    ? working.find("T", landing, "(v_y + w)/g", vy.add(w).div(g))
    : working.find("T", landing, "2*h/(w - v_y)", TWO.mul(h).div(w.sub(vy)));
  working.find("R", "Range", "v_x*T", vx.mul(time));
  if (vy.sign > 0) {
    working.find("H", "Greatest height", "h + v_y^2/(2*g)", h.add(vy.pow(2).div(TWO.mul(g))));
  } else {
    working.find("H", "It never rises, so the greatest height is at the launch", "h", h);
  }
  working.find(
    "v_f",
    "Impact speed, from the conservation of energy",
    "sqrt(v_0^2 + 2*g*h)",
    squareRoot(v_0.pow(2).add(fall)),
  );
}

function path({ exact: { h, g, T, R } }: Working, points: number): TrajectoryPoint[] {
  const drop = g.mul(T.pow(2)).div(TWO);
  return Array.from({ length: points }, (_, i) => {
    const part = Rational.of(i, points - 1);
    // The parabola in factors, so that the last point is exactly on the ground.
    const y = Rational.ONE.sub(part).mul(h.add(drop.mul(part)));
    return { t: T.mul(part).toNumber(), x: R.mul(part).toNumber(), y: y.toNumber() };
  });
}

/**
 * The flight of a projectile over level ground, without air resistance.
 *
 * @param velocity The speed at launch, in m/s or as text such as `"60 mph"`.
 * @param angle Degrees above the horizontal, from −90 to 90.
 * @throws {ReckonerError} When a value is out of range.
 *
 * @example
 * ```ts
 * import { projectile } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * equal(projectile(20, 45, { gravity: 10 }).range, 40);
 * equal(projectile(10, 0, { height: 20, gravity: 10 }).flight_time, 2);
 * ```
 */
export function projectile(
  velocity: Amount,
  angle: Amount,
  options: ProjectileOptions = {},
): Trajectory {
  const { height = 0, gravity = DEFAULT_GRAVITY, points = DEFAULT_POINTS, format } = options;
  const working = Working.from({ v_0: velocity, theta: angle, h: height, g: gravity });
  checkGravity(gravity);
  checkLaunch(working, points);
  fly(working);
  if (working.exact.T.isZero) {
    working.notes.push("It starts on the ground and is not moving upward, so it lands at once");
  }
  const meant = COMMON_DEGREES.find((degrees) =>
    Math.abs(Number(angle) - degrees * Math.PI / 180) < 1e-3
  );
  if (meant) {
    working.notes.push(`The angle is read as degrees; for ${angle} radians, write ${meant}`);
  }
  return {
    range: working.get("R").double,
    max_height: working.get("H").double,
    flight_time: working.get("T").double,
    impact_speed: working.get("v_f").double,
    points: path(working, points),
    ...commentary([working], ["T", "R", "H", "v_f"], format),
  };
}
