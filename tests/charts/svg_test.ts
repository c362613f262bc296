import { deepEqual, equal, ok, throws } from "../support/assert.ts";
import type { Series } from "../../lib/charts/chart.ts";
import { svgOf } from "../../lib/charts/svg.ts";

function chart(...series: Series[]) {
  return svgOf({ title: "Odds", xLabel: "Total", yLabel: "Probability", series });
}

function bars(places: number[], label = "a"): Series {
  return { label, style: "bars", points: places.map((x, i) => [x, (1 + i % 5) / 20]) };
}

function range(count: number, first = 1, step = 1) {
  return Array.from({ length: count }, (_, i) => first + i * step);
}

function ticks(svg: string, axis: "x" | "y") {
  const group = svg.split(`class="${axis}-ticks"`)[1].split("</g>")[0];
  return [...group.matchAll(/x="(.+?)" y="(.+?)">(.+?)</g)].map(([, x, y, label]) => ({
    label,
    value: Number(label.replace("−", "-")),
    pixel: axis === "x" ? Number(x) : Number(y) - 4.5,
  }));
}

/** The value at a pixel, as a person would read it off the printed ticks. */
function readOff(svg: string, axis: "x" | "y", pixel: number) {
  const [a, b] = [ticks(svg, axis)[0], ticks(svg, axis).at(-1)!];
  return a.value + (pixel - a.pixel) / (b.pixel - a.pixel) * (b.value - a.value);
}

function drawnBars(svg: string) {
  return [...svg.matchAll(/class="bars" d="(.+?)"/g)].map(([, outline]) =>
    [...outline.matchAll(/M(\S+) [\d.]+V([\d.]+)H([\d.]+)/g)]
      .map(([, left, top, right]) => ({ left: +left, top: +top, right: +right }))
  );
}

Deno.test("every bar reads off the axes as its own outcome and height", () => {
  for (const places of [range(11, 2), range(300, 60), range(11, -36, 7), [0, 22, 23, 30, 400]]) {
    const series = bars(places);
    const svg = chart(series);
    const [drawn] = drawnBars(svg);
    equal(drawn.length, places.length);
    series.points.forEach(([x, y], i) => {
      ok(Math.abs(readOff(svg, "x", (drawn[i].left + drawn[i].right) / 2) - x) < 0.05);
      ok(Math.abs(readOff(svg, "y", drawn[i].top) - y) < 1e-4);
      ok(drawn[i].right - drawn[i].left > 0.98);
    });
  }
});

Deno.test("two series stand side by side, or are translucent when there is no room", () => {
  const [a, b] = drawnBars(chart(bars(range(12)), bars(range(12), "b")));
  a.forEach((bar, i) => ok(bar.right <= b[i].left + 0.01));
  ok(chart(bars(range(300)), bars(range(300), "b")).includes("fill-opacity"));
});

Deno.test("ticks are round numbers without float noise, and whole under bars", () => {
  const labels = (svg: string, axis: "x" | "y") => ticks(svg, axis).map(({ label }) => label);
  const line = chart({ label: "a", style: "line", points: [[0, 0], [1, 0.7]] });
  deepEqual(labels(line, "y"), ["0", "0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.7"]);
  deepEqual(labels(chart(bars([5])), "x"), ["5"]);
  deepEqual(labels(chart(bars([-1, 0, 1])), "x"), ["−1", "0", "1"]);
  deepEqual(labels(chart(bars([3, 10, 17])), "x"), ["3", "10", "17"]);
});

Deno.test("flat, vertical, tiny and huge lines still get finite coordinates", () => {
  for (const end of [[0, 0], [0, 5], [5, 0], [1e-200, 1e-250], [1e250, -1e200], [5e-324, 5e-324]]) {
    const svg = chart({ label: "a", style: "line", points: [[0, 0], [end[0], end[1]]] });
    ok(!/NaN|Infinity|undefined/.test(svg), `${end}`);
    ok(ticks(svg, "x").length > 1 && ticks(svg, "y").length > 1);
  }
});

Deno.test("the title, axis labels and legend stay text", () => {
  const text = '</text><script>&"\\%$';
  const svg = svgOf({ title: text, xLabel: text, yLabel: text, series: [bars([1], text)] });
  ok(!svg.includes("<script"));
  equal(svg.split("&#60;/text&#62;&#60;script&#62;&#38;&#34;\\%$").length - 1, 5);
});

Deno.test("a chart of nothing, or of a value that is not finite, is refused", () => {
  throws(() => chart(), { name: "ReckonerError", message: /no points/ });
  throws(() => chart(bars([NaN])), { name: "ReckonerError", message: /not numbers/ });
});
