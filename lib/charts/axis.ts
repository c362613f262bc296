/** A stretch of the number line with round numbers marked on it. */
export interface Axis {
  low: number;
  high: number;
  ticks: { value: number; label: string }[];
}

/** The smallest of 1, 2, 5, 10, 20, … times a power of ten that is at least `least`. */
function roundStep(least: number): number {
  const exponent = Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((lead) => Number(`${lead}e${exponent}`))
    .find((step) => step >= least * (1 - 1e-9))!;
}

/** Multiples of `step` from `low` to `high`, labelled without float noise. */
function ticksBetween(low: number, high: number, step: number): Axis["ticks"] {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  const scientific = step >= 1e6 || step < 1e-4;
  return Array.from({ length: count }, (_, i) => {
    const raw = (first + i) * step;
    const value = Number.isSafeInteger(raw) ? raw : Number(raw.toPrecision(15));
    const label = scientific && value !== 0 ? value.toExponential().replace("+", "") : `${value}`;
    return { value, label: label.replace(/^-/, "−") };
  });
}

/** An axis over `low` to `high` in at most about `intervals` steps, widened to end on ticks. */
export function roundedAxis(low: number, high: number, intervals: number): Axis {
  if (high - low <= Math.max(Math.abs(low) * 1e-12, 1e-300)) {
    const margin = Math.max(Math.abs(low) / 2, 1);
    return roundedAxis(low - margin, high + margin, intervals);
  }
  const step = roundStep((high - low) / intervals);
  const [from, to] = [Math.floor(low / step + 1e-9) * step, Math.ceil(high / step - 1e-9) * step];
  return { low: from, high: to, ticks: ticksBetween(from, to, step) };
}

/**
 * An axis for bars that stand at whole numbers, in ascending `places`, no closer than `spacing`.
 * A few bars get a tick each; more get round numbers.
 */
export function barAxis(places: number[], spacing: number, intervals: number): Axis {
  const span = places.at(-1)! - places[0];
  // Without the second margin a hairline bar at the end would hide behind the y axis.
  const margin = Math.max(spacing * 0.75, span * 0.02);
  const [low, high] = [places[0] - margin, places.at(-1)! + margin];
  const least = span / intervals;
  const ticks = least <= spacing && (spacing > 1 || places.length === 1)
    ? places.map((value) => ({ value, label: `${value}`.replace(/^-/, "−") }))
    : ticksBetween(low, high, roundStep(Math.max(1, least)));
  return { low, high, ticks };
}
