/** A figure that can be read by pointer or keyboard, with buttons for its views and series. */
import type { Chart, Figure } from "../lib/charts/chart.ts";
import type { Frame } from "../lib/charts/frame.ts";
import { type Entry, markEntries, seriesEntries, SWATCH_WIDTH } from "../lib/charts/legend.ts";
import { drawChart } from "../lib/charts/svg.ts";
import type { Theme } from "../lib/charts/theme.ts";
import { element, icon } from "./dom.ts";
import { placeText, type Stop, stopsOf, valueText } from "./readings.ts";

const HEIGHT = { least: 260, most: 400, shareOfWidth: 0.55 };
/** A frame that is not yet shown has no width, and is drawn as if it had this. */
const LEAST_WIDTH = 200;
/** A root or an extremum is chosen over a plain value that is up to this many pixels nearer. */
const MARK_PULL = 6;
/** A scatter can have any number of points at one place. */
const MOST_READINGS_SHOWN = 10;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

function swatch(entry: Entry): HTMLElement {
  return icon(SWATCH_WIDTH, 14, entry.swatch(SWATCH_WIDTH / 2, 7));
}

function toggle(onClick: () => void, ...content: (Node | string)[]): HTMLElement {
  const button = element("button", { type: "button" }, ...content);
  button.addEventListener("click", onClick);
  return button;
}

export class ChartView {
  readonly root: HTMLElement;
  readonly #figure: Figure;
  readonly #hidden = new Set<number>();
  readonly #viewButtons: HTMLElement[];
  readonly #seriesButtons: HTMLElement[];
  readonly #markKey = element("span", { class: "marks" });
  readonly #picture = element("div", { class: "picture", "aria-hidden": "true" });
  readonly #cursor = element("div", { class: "cursor" });
  readonly #readout = element("div", { class: "readout", role: "status" });
  #shown: number;
  #drawn?: { theme: Theme; frame: Frame; stops: Stop[] };
  /** The index of the stop that is being read. */
  #reading?: number;

  constructor(figure: Figure) {
    this.#figure = figure;
    this.#shown = figure.shown;
    const { title, series } = this.#chart;
    this.#viewButtons = figure.views.map(({ name }, i) => toggle(() => this.#showView(i), name));
    this.#seriesButtons = series.map((_, i) => toggle(() => this.#toggleSeries(i)));
    const views = element("div", { class: "views", role: "group", "aria-label": "View" });
    views.append(...this.#viewButtons);
    const legend = element("div", { class: "legend", role: "group", "aria-label": "Series" });
    legend.append(...this.#seriesButtons, this.#markKey);
    const header = element(
      "header",
      {},
      element("h1", {}, title),
      figure.views.length > 1 && views,
    );
    this.root = element("section", {}, header, legend, this.#stage(title));
  }

  get #chart(): Chart {
    return this.#figure.views[this.#shown].chart;
  }

  #stage(title: string): HTMLElement {
    const label = `Chart: ${title}. The left and right arrow keys read its values.`;
    const attributes = { class: "stage", tabindex: "0", role: "application", "aria-label": label };
    const stage = element("div", attributes, this.#picture, this.#cursor, this.#readout);
    const point = ({ clientX }: PointerEvent): void =>
      this.#pointAt(clientX - stage.getBoundingClientRect().left);
    stage.addEventListener("pointermove", point);
    stage.addEventListener("pointerdown", point);
    stage.addEventListener("pointerleave", ({ pointerType }) => {
      // A finger leaves when it lifts, which is when its owner starts to read.
      if (pointerType !== "touch") this.#read(undefined);
    });
    stage.addEventListener("blur", () => this.#read(undefined));
    stage.addEventListener("keydown", (event) => this.#press(event));
    return stage;
  }

  #showView(index: number): void {
    this.#shown = index;
    if (this.#drawn) this.draw(this.#drawn.theme);
  }

  #toggleSeries(index: number): void {
    if (!this.#hidden.delete(index)) this.#hidden.add(index);
    if (this.#drawn) this.draw(this.#drawn.theme);
  }

  /** Draws it at the width that it now has. */
  draw(theme: Theme): void {
    const [chart, hidden] = [this.#chart, this.#hidden];
    const width = Math.max(LEAST_WIDTH, this.root.clientWidth);
    const fitting = Math.round(width * HEIGHT.shareOfWidth);
    const height = Math.min(HEIGHT.most, Math.max(HEIGHT.least, fitting));
    const { svg, frame } = drawChart(chart, { width, height, theme, hidden, heading: false });
    this.#picture.innerHTML = svg;
    this.#drawn = { theme, frame, stops: stopsOf(chart, hidden) };
    this.#viewButtons.forEach((button, i) => button.ariaPressed = `${i === this.#shown}`);
    seriesEntries(chart.series, theme).forEach((entry, i) => {
      this.#seriesButtons[i].replaceChildren(swatch(entry), entry.label);
      this.#seriesButtons[i].ariaPressed = `${!hidden.has(i)}`;
    });
    const marks = markEntries(chart.series, theme);
    this.#markKey.replaceChildren(
      ...marks.map((one) => element("span", {}, swatch(one), one.label)),
    );
    this.#read(undefined);
  }

  #pointAt(pixel: number): void {
    if (!this.#drawn) return;
    const { frame, stops } = this.#drawn;
    const distances = stops.map(({ x, readings }) =>
      Math.abs(frame.x(x) - pixel) - (readings.some(({ kind }) => kind) ? MARK_PULL : 0)
    );
    this.#read(distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity)));
  }

  #press(event: KeyboardEvent): void {
    if (event.key === "Escape") return this.#read(undefined);
    if (!this.#drawn || !Object.hasOwn(KEY_STEPS, event.key)) return;
    event.preventDefault();
    const [step, count] = [KEY_STEPS[event.key], this.#drawn.stops.length];
    const from = this.#reading ?? (step > 0 ? -1 : count);
    this.#read(Math.max(0, Math.min(count - 1, from + step)));
  }

  #read(index: number | undefined): void {
    const stop = index === undefined ? undefined : this.#drawn?.stops[index];
    if (stop && index === this.#reading) return;
    this.#reading = index;
    this.#cursor.hidden = !stop;
    if (!stop || !this.#drawn) return this.#readout.replaceChildren();
    const { frame, theme } = this.#drawn;
    const entries = seriesEntries(this.#chart.series, theme);
    const rows = stop.readings.slice(0, MOST_READINGS_SHOWN).map((reading) => {
      const entry = entries[reading.series];
      const value = element("b", {}, ` ${valueText(this.#chart, reading)}`);
      return element("div", {}, swatch(entry), element("span", {}, entry.label), value);
    });
    const more = stop.readings.length - rows.length;
    if (more > 0) rows.push(element("div", {}, `and ${more} more`));
    this.#readout.replaceChildren(element("p", {}, placeText(this.#chart, stop.x)), ...rows);
    this.#place(frame.x(stop.x), frame);
  }

  /** Puts the cursor at a pixel, and the readout on the side that has more room. */
  #place(x: number, { top, bottom }: Frame): void {
    const [gap, width, own] = [10, this.root.clientWidth, this.#readout.offsetWidth];
    const left = Math.max(0, Math.min(width - own, x < width / 2 ? x + gap : x - gap - own));
    this.#cursor.style.cssText = `left:${x}px;top:${top}px;height:${bottom - top}px`;
    this.#readout.style.cssText = `transform:translate(${left}px,${top}px)`;
  }
}
