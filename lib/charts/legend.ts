/** The legend. It has rows of its own above the axes, so it hides no data. */
import type { Series } from "./chart.ts";
import { drawDots, drawLine, drawMark, type Pen, penOf, POLE_STROKE } from "./symbols.ts";
import { px, shorten, textAt, widthOf } from "./text.ts";
import type { Theme } from "./theme.ts";

export const SWATCH_WIDTH = 22;
export const LEGEND_ROW_HEIGHT = 19;
const LABEL_GAP = 5;
const ENTRY_GAP = 16;
const MARGIN = 16;

/** One line of a key. `swatch` draws its symbol, centred on a position. */
export interface Entry {
  label: string;
  swatch(x: number, y: number): string;
}

function swatchOf({ style }: Series, pen: Pen, x: number, y: number): string {
  if (style === "bars") {
    return `<rect x="${px(x - 7)}" y="${y - 6}" width="14" height="12" fill="${pen.colour}"/>`;
  }
  const reach = SWATCH_WIDTH / 2 - 1;
  const line = drawLine([[x - reach, y], [x + reach, y]], pen, style === "joined");
  return (style === "dots" ? "" : line) + (style === "line" ? "" : drawDots([[x, y]], 3, pen));
}

export function seriesEntries(series: readonly Series[], theme: Theme): Entry[] {
  return series.map((one, i) => ({
    label: one.label,
    swatch: (x, y) => swatchOf(one, penOf(i, theme), x, y),
  }));
}

/** What the marks on these series mean. */
export function markEntries(series: readonly Series[], theme: Theme): Entry[] {
  const pen = { ...penOf(0, theme), colour: theme.axis };
  const kinds = new Set(series.flatMap(({ marks = [] }) => marks.map(({ kind }) => kind)));
  const entries = (["root", "maximum", "minimum"] as const).filter((kind) => kinds.has(kind))
    .map((kind): Entry => ({ label: kind, swatch: (x, y) => drawMark(kind, [x, y], pen) }));
  if (!series.some(({ poles }) => poles?.length)) return entries;
  const swatch = (x: number, y: number): string =>
    `<path d="M${px(x)} ${y - 6}v12" stroke="${theme.axis}" ${POLE_STROKE}/>`;
  return [...entries, { label: "pole", swatch }];
}

function widthOfEntry({ label }: Entry): number {
  return SWATCH_WIDTH + LABEL_GAP + widthOf(label) + ENTRY_GAP;
}

function widthOfRow(row: readonly Entry[]): number {
  return row.reduce((sum, entry) => sum + widthOfEntry(entry), -ENTRY_GAP);
}

/** Breaks the entries into rows that fit a picture `width` pixels wide. */
export function legendRows(entries: readonly Entry[], width: number): Entry[][] {
  const room = width - 2 * MARGIN;
  // Past four entries, one row each would leave too little for the data.
  const share = entries.length > 4 ? (room - ENTRY_GAP) / 2 : room;
  const rows: Entry[][] = [];
  for (const { label, swatch } of entries) {
    const entry = { label: shorten(label, share - SWATCH_WIDTH - LABEL_GAP), swatch };
    const last = rows.at(-1);
    if (last && widthOfRow([...last, entry]) <= room) last.push(entry);
    else rows.push([entry]);
  }
  return rows;
}

export function drawLegend(rows: readonly Entry[][], width: number, top: number): string[] {
  return rows.flatMap((row, i) => {
    const y = top + LEGEND_ROW_HEIGHT * (i + 0.5);
    let left = (width - widthOfRow(row)) / 2;
    return row.map((entry) => {
      const drawn = entry.swatch(left + SWATCH_WIDTH / 2, y) +
        textAt(entry.label, left + SWATCH_WIDTH + LABEL_GAP, y + 4.5, 'text-anchor="start"');
      left += widthOfEntry(entry);
      return drawn;
    });
  });
}
