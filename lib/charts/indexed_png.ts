/**
 * Pixels as a PNG with a palette. A chart is a few colours and their blends with the paper, so this
 * looks the same as the rasteriser's own full-colour PNG, at a third of the size.
 */
import { Buffer } from "node:buffer";
import { crc32, deflateSync } from "node:zlib";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const PALETTE_SIZE = 256;
const [BIT_DEPTH, INDEXED_COLOUR] = [8, 3];

type Colour = [red: number, green: number, blue: number];

/** Colours that agree in the top five bits of each channel count as one. */
function shadeAt(rgba: Uint8Array, at: number): number {
  return (rgba[at] >> 3) << 10 | (rgba[at + 1] >> 3) << 5 | rgba[at + 2] >> 3;
}

function nearest(palette: Colour[], [red, green, blue]: Colour): number {
  const distances = palette.map(([r, g, b]) => (r - red) ** 2 + (g - green) ** 2 + (b - blue) ** 2);
  return distances.indexOf(Math.min(...distances));
}

/** The commonest shades, each as it first appears, and for every shade the nearest of them. */
function paletteOf(rgba: Uint8Array): { palette: Colour[]; indexes: Uint8Array } {
  const counts = new Uint32Array(2 ** 15);
  const shades: { shade: number; colour: Colour }[] = [];
  for (let at = 0; at < rgba.length; at += 4) {
    const shade = shadeAt(rgba, at);
    if (counts[shade]++ > 0) continue;
    shades.push({ shade, colour: [rgba[at], rgba[at + 1], rgba[at + 2]] });
  }
  shades.sort((a, b) => counts[b.shade] - counts[a.shade]);
  const palette = shades.slice(0, PALETTE_SIZE).map(({ colour }) => colour);
  const indexes = new Uint8Array(counts.length);
  shades.forEach(({ shade, colour }, rank) => {
    indexes[shade] = rank < PALETTE_SIZE ? rank : nearest(palette, colour);
  });
  return { palette, indexes };
}

function word(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function chunk(type: string, data: Uint8Array): Uint8Array {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** Encodes opaque RGBA pixels, given row by row. */
export function indexedPng(rgba: Uint8Array, width: number, height: number): Uint8Array {
  const { palette, indexes } = paletteOf(rgba);
  // Each row starts with its filter, which is left at 0 for none.
  const rows = new Uint8Array((width + 1) * height);
  for (let row = 0, from = 0; row < height; row++) {
    const start = row * (width + 1) + 1;
    for (let to = start; to < start + width; to++, from += 4) {
      rows[to] = indexes[shadeAt(rgba, from)];
    }
  }
  const format = Uint8Array.of(BIT_DEPTH, INDEXED_COLOUR, 0, 0, 0);
  return new Uint8Array(Buffer.concat([
    Uint8Array.from(SIGNATURE),
    chunk("IHDR", Buffer.concat([word(width), word(height), format])),
    chunk("PLTE", Uint8Array.from(palette.flat())),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", new Uint8Array()),
  ]));
}
