import type { FormatOptions } from "../export/report.ts";
import { type Kinematics, kinematics, type Motion } from "./kinematics.ts";
import type { Amount } from "./quantities.ts";
import {
  checkGravity,
  DEFAULT_GRAVITY,
  projectile,
  type ProjectileOptions,
  type Trajectory,
} from "./projectile.ts";

/**
 * Physics under one setting of gravity.
 *
 * @example
 * ```ts
 * import { PhysicsEngine } from "@reckoner/mcp";
 * import { equal } from "node:assert/strict";
 *
 * const moon = new PhysicsEngine({ gravity: 1.62 });
 * equal(moon.projectile(9, 45).range, 50);
 * equal(moon.freeFall({ initial_velocity: 0, displacement: -81 }).solutions[0].time, 10);
 * ```
 */
export class PhysicsEngine {
  /** The downward acceleration, in m/s². */
  readonly gravity: number;

  /** Gravity is 9.81 m/s² unless given. Refuses gravity that is not above 0. */
  constructor(options: { gravity?: Amount } = {}) {
    this.gravity = checkGravity(options.gravity ?? DEFAULT_GRAVITY);
  }

  /** {@link projectile} under this gravity. */
  projectile(
    velocity: Amount,
    angle: Amount,
    options: Omit<ProjectileOptions, "gravity"> = {},
  ): Trajectory {
    return projectile(velocity, angle, { gravity: this.gravity, ...options });
  }

  /** {@link kinematics} under this gravity alone, from two or more knowns. Up is positive. */
  freeFall(
    knowns: Partial<Record<Exclude<keyof Motion, "acceleration">, Amount>>,
    options: FormatOptions = {},
  ): Kinematics {
    return kinematics({ acceleration: -this.gravity, ...knowns }, options);
  }
}
