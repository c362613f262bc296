// Reads a chart back from its SVG as a person would: by its printed ticks.
import { inflateSync } from "node:zlib";
import { deepEqual, equal } from "../support/assert.ts";

function readerOf(svg: string, axis: "x" | "y") {
  const group = svg.split(`class="${axis}-ticks"`)[1].split("</g>")[0];
  const ticks = [...group.matchAll(/x="(.+?)" y="(.+?)">(.+?)</g)].map(([, x, y, label]) => ({
    value: Number(label.replace("−", "-")),
    pixel: axis === "x" ? Number(x) : Number(y) - 4.5,
  }));
  // The last label may be moved in from the edge.
  const [a, b] = [ticks[0], ticks.at(ticks.length > 2 ? -2 : -1)!];
  const unit = (b.value - a.value) / (b.pixel - a.pixel);
  return { read: (pixel: number) => a.value + (pixel - a.pixel) * unit, unit: Math.abs(unit) };
}

export function pictureOf(svg: string) {
  const [x, y] = [readerOf(svg, "x"), readerOf(svg, "y")];
  const data = svg.split('<g class="data">')[1];
  return {
    /** The size of a pixel. */
    pixel: { x: x.unit, y: y.unit },
    lines: [...data.matchAll(/class="line" points="(.+?)"/g)].map(([, points]) =>
      points.split(" ").map((pair) => pair.split(",").map(Number))
        .map(([a, b]) => [x.read(a), y.read(b)])
    ),
    bars: [...data.matchAll(/class="bars" d="(.+?)"/g)].map(([, outline]) =>
      [...outline.matchAll(/M(\S+) [\d.]+V([\d.]+)H([\d.]+)/g)]
        .map(([, left, height, right]) => [x.read((+left + +right) / 2), y.read(+height)])
    ),
    count: (kind: string) => data.split(`class="${kind}"`).length - 1,
  };
}

/** The size of an indexed PNG, and how many of its pixels are exactly a colour such as `#0072b2`. */
export function decodePng(png: Uint8Array) {
  deepEqual([...png.subarray(0, 4)], [0x89, 0x50, 0x4e, 0x47]);
  const view = new DataView(png.buffer, png.byteOffset);
  const chunks: Record<string, Uint8Array> = {};
  for (let at = 8; at < png.length; at += 12 + view.getUint32(at)) {
    const type = new TextDecoder().decode(png.subarray(at + 4, at + 8));
    chunks[type] = png.subarray(at + 8, at + 8 + view.getUint32(at));
  }
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  const rows = inflateSync(chunks.IDAT);
  equal(rows.length, (width + 1) * height);
  function count(colour: string, lastRow = height) {
    const wanted = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    const isNear = (index: number) =>
      wanted.every((value, i) => Math.abs(chunks.PLTE[3 * index + i] - value) < 8);
    return rows.subarray(0, lastRow * (width + 1)).filter(isNear).length;
  }
  return { width, height, count };
}
