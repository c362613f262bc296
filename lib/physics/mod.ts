export { trajectoryChart } from "./chart.ts";
export { PhysicsEngine } from "./engine.ts";
export { type Kinematics, kinematics, type Motion } from "./kinematics.ts";
export {
  type LaunchOptions,
  projectile,
  type ProjectileOptions,
  type Trajectory,
  type TrajectoryPoint,
} from "./projectile.ts";
export type { Amount } from "./quantities.ts";
