/** Cuts lines off at the edge of the axes. A clip path would triple the time that a PNG takes. */
import type { Frame } from "./frame.ts";
import type { Pixel } from "./symbols.ts";

/** Rounding may put a point of the edge this many pixels outside it. */
const SLACK = 0.05;

/** The shares of the way from `start` to `end` between which a coordinate is within two edges. */
function sharesWithin(start: number, end: number, low: number, high: number): number[] {
  const [near, far] = [low - SLACK, high + SLACK].map((edge) => (edge - start) / (end - start));
  return start <= end ? [near, far] : [far, near];
}

/** The parts of a line that lie within the frame. */
export function clipped(line: readonly Pixel[], { left, right, top, bottom }: Frame): Pixel[][] {
  const parts: Pixel[][] = [];
  let isInside = false;
  // A lone point is a segment of no length.
  for (let i = Math.min(1, line.length - 1); i < line.length; i++) {
    const [[x0, y0], [x1, y1]] = [line[Math.max(0, i - 1)], line[i]];
    const [across, up] = [sharesWithin(x0, x1, left, right), sharesWithin(y0, y1, top, bottom)];
    const [enters, leaves] = [Math.max(0, across[0], up[0]), Math.min(1, across[1], up[1])];
    const at = (share: number): Pixel => [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
    if (enters <= leaves) {
      if (!isInside) parts.push([at(enters)]);
      parts[parts.length - 1].push(at(leaves));
    }
    isInside = enters <= leaves && leaves === 1;
  }
  return parts;
}
