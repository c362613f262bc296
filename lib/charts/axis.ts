/** A stretch of the number line with round numbers marked on it. */
export interface Axis {
  low: number;
  high: number;
  ticks: { value: number; label: string }[];
}

/** The smallest of 1, 2, 5, 10, 20, … times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const exponent = Math.floor(Math.log10(least));
  const steps = [1, 2, 5].map((lead) => Number(`${lead}e${exponent}`));
  return steps.find((step) => step >= least * (1 - 1e-9)) ?? Number(`1e${exponent + 1}`);
}

/** The multiples of a round `step` from `low` to `high`, without float noise. */
export function multiplesBetween(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, i) => {
    const raw = (first + i) * step;
    return Number.isSafeInteger(raw) ? raw : Number(raw.toPrecision(15));
  });
}

function ticksBetween(low: number, high: number, step: number): Axis["ticks"] {
  const scientific = step >= 1e6 || Math.max(-low, high) < 1e-3;
  return multiplesBetween(low, high, step).map((value) => {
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

/** An axis over exactly `low` to `high`, in at most `intervals` steps. */
export function fixedAxis(low: number, high: number, intervals: number): Axis {
  return { low, high, ticks: ticksBetween(low, high, roundStep((high - low) / intervals)) };
}

/** An axis with a name at each of 0, 1, 2, … */
export function categoryAxis(names: readonly string[]): Axis {
  const ticks = names.map((label, value) => ({ value, label }));
  return { low: -0.6, high: names.length - 0.4, ticks };
}

/**
 * An axis for bars that stand at whole numbers, in ascending `places`, no closer than `spacing`.
 * A few bars get a tick each; more get round numbers.
 */
export function barAxis(places: number[], spacing: number, intervals: number): Axis {
  const [first, last] = [places[0], places[places.length - 1]];
  const span = last - first;
  // Without the second margin a hairline bar at the end would hide behind the y axis.
  const margin = Math.max(spacing * 0.75, span * 0.02);
  const [low, high] = [first - margin, last + margin];
  const least = span / intervals;
  const ticks = least <= spacing && (spacing > 1 || places.length === 1)
    ? places.map((value) => ({ value, label: `${value}`.replace(/^-/, "−") }))
    : ticksBetween(low, high, roundStep(Math.max(1, least)));
  return { low, high, ticks };
}
