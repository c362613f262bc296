/** An SVG chart as a PNG, drawn by resvg. Only a worker imports this. */
import { Buffer } from "node:buffer";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { FONT_BASE64, FONT_FAMILY } from "./font.ts";
import { indexedPng } from "./indexed_png.ts";

/** So that it is under 100 KB even in base 64, as the protocol sends it. */
const MOST_BYTES = 74_000;
/** Pixels for each unit of the SVG. A chart too busy for one is drawn at the next. */
const ZOOMS = [1.5, 1.25, 1, 0.75];
/** At this zoom a picture has so few pixels that even noise would nearly fit. */
const LEAST_ZOOM = 0.5;

const FONT = { fontBuffers: [Buffer.from(FONT_BASE64, "base64")], sansSerifFamily: FONT_FAMILY };

function rasterise(svg: string, zoom: number): Uint8Array {
  const drawing = new Resvg(svg, { font: FONT, fitTo: { mode: "zoom", value: zoom } });
  const image = drawing.render();
  try {
    return indexedPng(image.pixels, image.width, image.height);
  } finally {
    image.free();
    drawing.free();
  }
}

function pngOf(svg: string): Uint8Array {
  for (const zoom of ZOOMS) {
    const png = rasterise(svg, zoom);
    if (png.length <= MOST_BYTES) return png;
  }
  return rasterise(svg, LEAST_ZOOM);
}

/** Starts resvg, which may be done only once in a thread. */
export async function startRasteriser(): Promise<(svg: string) => Uint8Array> {
  // The bundler does not follow this import. It is given the stand-in as an entry point.
  const isBundled = import.meta.url.endsWith(".js");
  const path = isBundled ? "./scripts/resvg_wasm.js" : "./resvg/wasm.js";
  await initWasm((await import(import.meta.resolve(path))).default);
  return pngOf;
}
