import { extname } from "node:path";
import { ReckonerError } from "../errors.ts";
import type { Canvas } from "../tools/tool.ts";
import { type FlagSpecs, flagValue, hasFlag } from "./flags.ts";
import { print } from "./terminal.ts";
import { type Flag, shellWord, UsageError } from "./words.ts";

/** What a tool that draws a picture takes. */
export const PICTURE_FLAGS: FlagSpecs = {
  out: { placeholder: "FILE", help: "Write the picture to a .svg or .png file; a pipe gets SVG" },
  png: { help: "Send PNG down the pipe instead" },
};

/** Where a picture goes, and in what form. The path `-` is standard output. */
export interface Destination {
  path: string;
  format: Canvas["format"];
}

/** Nowhere, if the answer is to be read at a terminal or as JSON. */
export function pictureDestination(flags: Flag[]): Destination | undefined {
  const [png, json] = [hasFlag(flags, "png"), hasFlag(flags, "json")];
  const isPiped = !Deno.stdout.isTerminal();
  const path = flagValue(flags, "out") ?? (png || (isPiped && !json) ? "-" : undefined);
  if (path === undefined) return undefined;
  if (path === "-") {
    if (json) throw new UsageError("--json needs standard output: give the picture --out FILE");
    if (png && !isPiped) throw new UsageError("PNG is not text: add > chart.png or --out FILE");
    return { path, format: png ? "png" : "svg" };
  }
  const format = extname(path).slice(1).toLowerCase();
  if (format === "png" || (format === "svg" && !png)) return { path, format };
  throw new UsageError(`The name after --out must end in ${png ? "" : ".svg or "}.png`);
}

/** Writes a file's bytes or text, to standard output if the path is `-`. */
export async function writePicture(path: string, image: Uint8Array | string): Promise<void> {
  try {
    if (typeof image === "string") {
      return path === "-" ? print(image) : await Deno.writeTextFile(path, image);
    }
    if (path !== "-") return await Deno.writeFile(path, image);
    await ReadableStream.from([image]).pipeTo(Deno.stdout.writable, { preventClose: true });
  } catch (error) {
    const { name, message } = error as Error;
    const piped = typeof image === "string" ? "--svg - " : /\.png$/i.test(path) ? "--png " : "";
    const reason = name === "NotCapable"
      ? `Reckoner has no permission to, so use ${piped}> ${shellWord(path)}`
      : message;
    throw new ReckonerError(`Cannot write ${path}: ${reason}`);
  }
}
