import { DARK, LIGHT } from "../../lib/charts/theme.ts";
import { ok } from "../support/assert.ts";

type Triple = number[];

/** On linear RGB: Machado, Oliveira and Fernandes (2009), at full severity. */
const VISIONS = {
  normal: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  protanopia: [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
  deuteranopia: [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
  tritanopia: [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
};
/** Linear RGB to XYZ, with white at 1, 1, 1. */
const XYZ = [[0.434, 0.376, 0.19], [0.2126, 0.7152, 0.0722], [0.018, 0.109, 0.873]];

const times = (matrix: Triple[], v: Triple) =>
  matrix.map((row) => Math.max(0, row[0] * v[0] + row[1] * v[1] + row[2] * v[2]));

function lab(colour: string, vision: Triple[]) {
  const linear = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255)
    .map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  const [x, y, z] = times(XYZ, times(vision, linear))
    .map((t) => t > 0.008856 ? Math.cbrt(t) : 7.787 * t + 16 / 116);
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

Deno.test("every two colours, the paper too, differ plainly under each colour blindness", () => {
  for (const { series, background } of [LIGHT, DARK]) {
    const colours = [...series, background];
    for (const [name, vision] of Object.entries(VISIONS)) {
      colours.forEach((a, i) =>
        colours.slice(0, i).forEach((b) => {
          const [p, q] = [lab(a, vision), lab(b, vision)];
          const distance = Math.hypot(...p.map((value, k) => value - q[k]));
          ok(distance >= 15, `${a} and ${b} are ${distance.toFixed(1)} apart in ${name}`);
        })
      );
    }
  }
});
