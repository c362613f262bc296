/** One function over a range: what is drawn of it, and what is said of it. */
import { multiplesBetween, roundStep } from "../../charts/axis.ts";
import {
  extent,
  LARGEST_COORDINATE,
  type Mark,
  type Point,
  type Range,
  type Series,
} from "../../charts/chart.ts";
import { ReckonerError } from "../../errors.ts";
import type { PlotSeries } from "../types.ts";
import { isPole } from "./breaks.ts";
import type { Cell } from "./cells.ts";
import { type Curve, VALUE_ERROR, valueAt } from "./curve.ts";
import { type Features, featuresOf } from "./features.ts";
import { endMarksOf, heightsOf, middleOf, strokesOf } from "./strokes.ts";
import { pointsOfPiece, type Trace, trace } from "./trace.ts";

/** Tracing starts from at most this many columns, whose round edges the page reads out. */
const MOST_COLUMNS = 250;
/** A little more than any picture has, across and up. */
const PIXELS = { x: 1200, y: 1200 };
/** The share of the range on each side of a hole in which samples stand in for bounds. */
const BESIDE_HOLE = 0.01;
const DIGITS = 10;
const READING_DIGITS = 6;
/** A feature this share of the range beyond an end is at that end, as 2π is at 6.283185307179586. */
const END_SLACK = 1e-12;

function isDrawable(y: number): boolean {
  return Math.abs(y) <= LARGEST_COORDINATE;
}

export class TracedFunction {
  readonly #traced: Trace;
  readonly #readings: Point[];
  readonly #features: Features;
  readonly #width: number;
  /** The values that must be in view. */
  readonly heights: number[];

  /** At most `mostListed` roots are listed, and as many extrema and poles. */
  constructor(
    readonly label: string,
    readonly curve: Curve,
    readonly range: Range,
    readonly mostListed: number,
  ) {
    const [low, high] = range;
    const width = this.#width = high - low;
    const step = roundStep(width / MOST_COLUMNS);
    // A column beyond each end shows whether the curve turns or breaks at that end.
    const places = new Set([
      ...multiplesBetween(low - 1.5 * step, high + 1.5 * step, step),
      ...range,
    ]);
    const edges = [...places].sort((a, b) => a - b).map((x): Point => [x, valueAt(curve, x)]);
    this.#readings = edges.filter(([x, y]) => x >= low && x <= high && isDrawable(y));
    const [bottom, top] = middleOf(this.#readings.map(([, y]) => y));
    const tolerance = Math.max(
      (top - bottom) / PIXELS.y,
      10 * VALUE_ERROR * Math.max(top, -bottom),
    );
    this.#traced = trace(curve, edges, { pixel: width / PIXELS.x, tolerance });
    const inView: Range = [low - END_SLACK * width, high + END_SLACK * width];
    this.#features = featuresOf(curve, this.#traced, inView, mostListed + 1);
    const heights = heightsOf(this.#traced, this.#readings, range);
    this.heights = [...heights, ...this.turningHeights];
    if (heights.length > 0) return;
    const fault = this.#traced.overflows ? "is beyond ±1e300" : "has no real value";
    throw new ReckonerError(
      `${label} ${fault} from ${low} to ${high}: give from and to for another range`,
    );
  }

  /** Whether it leaves the picture at a pole. */
  get hasPoles(): boolean {
    return this.#features.poles.length > 0;
  }

  /** The values at its extrema, and on each side of its corners, jumps and holes. */
  get turningHeights(): number[] {
    const limits = this.#traced.breaks.filter(({ x }) => x >= this.range[0] && x <= this.range[1])
      .flatMap(({ left, right }) => [left, right]).filter((limit) => typeof limit === "number");
    return [...this.#features.extrema.map(({ y }) => y), ...limits.filter(isDrawable)];
  }

  /** The share of its real part that lies in a range of y; 0 if some branch lies wholly outside. */
  shareWithin([low, high]: Range): number {
    const isWithin = ([, y]: Point): boolean => y >= low && y <= high;
    if (!this.#traced.pieces.every((piece) => pointsOfPiece(piece).some(isWithin))) return 0;
    return this.#readings.filter(isWithin).length / this.#readings.length;
  }

  /** A place to ten digits, or more if the range is far from the origin. */
  #place(x: number, digits = DIGITS): number {
    const extra = Math.max(0, Math.floor(Math.log10(Math.abs(x) / this.#width)));
    return Number(x.toPrecision(Math.min(15, digits + extra))) + 0;
  }

  #rounded(): Required<Pick<PlotSeries, "roots" | "extrema" | "poles">> {
    const { roots, extrema, poles } = this.#features;
    return {
      roots: [...new Set(roots.map((x) => this.#place(x)))],
      extrema: extrema.map(({ kind, x, y }) => ({
        kind,
        x: this.#place(x),
        // The least double stands for anything that underflows.
        y: Math.abs(y) > Number.MIN_VALUE ? Number(y.toPrecision(DIGITS)) : 0,
      })),
      poles: [...new Set(poles.map((x) => this.#place(x)))],
    };
  }

  /** A list that is cut short is not marked, as the picture would then mislead. */
  series(yRange: Range): Series {
    const { roots, extrema, poles } = this.#rounded();
    const whole = <T>(list: T[]): T[] => list.length > this.mostListed ? [] : list;
    const turns = whole(extrema).map(({ kind, x, y }): Mark => ({ kind, at: [x, y] }));
    const marks = [
      ...endMarksOf(this.#traced),
      ...whole(roots).map((x): Mark => ({ kind: "root", at: [x, 0] })),
      ...turns,
    ];
    return {
      label: this.label,
      style: "line",
      points: strokesOf(this.#traced, this.range, yRange, this.#width / PIXELS.x),
      marks,
      poles: whole(poles),
      readings: this.#readings.map(([x, y]) => [x, Number(y.toPrecision(READING_DIGITS))]),
    };
  }

  #between(range: Range): string {
    const [low, high] = range.map((x) => Math.min(this.range[1], Math.max(this.range[0], x)));
    const [from, to] = [low, high].map((x) => this.#place(x, READING_DIGITS));
    return from === to ? `near ${from}` : `from ${from} to ${to}`;
  }

  /** Why the picture or the lists may leave something out. */
  #doubts(): string[] {
    const { label, mostListed, range: [low, high] } = this;
    const { pieces, tangles, breaks, overflows } = this.#traced;
    // Bounds on a quotient such as sin(x)/x cannot be sharp beside its hole. Samples serve there.
    const holes = breaks.filter(({ sidesMeet, value }) => sidesMeet && Number.isNaN(value));
    const isBesideHole = ({ start }: Cell): boolean =>
      holes.some(({ x }) => Math.abs(start[0] - x) < BESIDE_HOLE * this.#width);
    const smooth = pieces.flatMap(({ cells }) => cells).filter((cell) => !isBesideHole(cell));
    const unsettled = [...smooth, ...tangles.flat()]
      .filter(({ isSettled, start, end }) => !isSettled && end[0] > low && start[0] < high)
      .flatMap(({ start, end }) => [start[0], end[0]]);
    const unknown = breaks.filter(({ left, right }) => left === "unknown" || right === "unknown")
      .map(({ x }) => x).filter((x) => x >= low && x <= high);
    const unclear = [...unsettled, ...unknown];
    const jump = breaks.find((one) =>
      one.value === undefined && one.mayBeZero && !isPole(one) && one.x >= low && one.x <= high
    );
    const long = Object.entries(this.#rounded()).filter(([, list]) => list.length > mostListed);
    return [
      unclear.length > 0 &&
      `${label} could not be followed closely in places ${this.#between(extent(unclear))}: ` +
        "narrow the range to see more",
      long.length > 0 &&
      `Only ${mostListed} of the ${
        long.map(([name]) => name).join(" and ")
      } of ${label} are listed`,
      jump !== undefined &&
      `${label} has no known value at its break ${
        this.#between([jump.x, jump.x])
      }, which may be a root`,
      overflows && `${label} is not drawn where it is beyond ±1e300`,
      !this.curve.isProved && `${label} has no interval bounds, so a narrow feature may be missed`,
    ].filter((doubt) => doubt !== false);
  }

  /** What the result says of it. Adds the notes that go with that. */
  summary(notes: Set<string>): PlotSeries {
    const { label, mostListed } = this;
    const { roots, extrema, poles } = this.#rounded();
    const { zeroStretches } = this.#features;
    const { pieces, tangles } = this.#traced;
    const doubts = this.#doubts();
    for (const doubt of doubts) notes.add(doubt);
    if (zeroStretches.length > 0) {
      const more = zeroStretches.length > 1 ? " and on other stretches" : "";
      // Where breaks were not narrowed down, nor were the ends of a stretch.
      const where = tangles.length > 0 ? "in places" : this.#between(zeroStretches[0]) + more;
      notes.add(`${label} is 0 ${where}, which roots leaves out`);
    }
    if (pieces.length === 0 && tangles.length === 0) {
      notes.add(`${label} is real only at separate points`);
    }
    return {
      label,
      roots: roots.slice(0, mostListed),
      extrema: extrema.slice(0, mostListed),
      poles: poles.slice(0, mostListed),
      ...(doubts.length > 0 || zeroStretches.length > 0) && { complete: false },
    };
  }
}
