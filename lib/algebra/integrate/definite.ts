/** Definite integrals, proper and improper. */
import type { Context } from "../context.ts";
import type { Area, AreaAnswer } from "./area.ts";
import { byAntiderivative, byHigherFunctions, bySymbolicBounds } from "./between_bounds.ts";
import { byClassicalForms } from "./classical.ts";
import { byComparison, byFirstPoles } from "./comparison.ts";
import { byRecognition } from "./recognition.ts";
import { byReflection } from "./reflection.ts";

export const AREA_METHODS: Record<
  string,
  (context: Context, area: Area) => AreaAnswer | undefined
> = {
  "antiderivative between bounds": byAntiderivative,
  "antiderivative at symbolic bounds": bySymbolicBounds,
  "comparison test": byComparison,
  "first of many poles": byFirstPoles,
  "reflection": byReflection,
  "classical definite integral": byClassicalForms,
  "recognised constant": byRecognition,
  "higher functions at symbolic bounds": byHigherFunctions,
};
