/** How much of each end of an overlong line is kept. */
const END_LENGTH = 200;

/** A line that was too long to keep. */
export interface OverlongLine {
  head: string;
  tail: string;
}

/** Splits text into lines without ever holding much more than `limit` characters of one. */
export async function* readLines(
  chunks: AsyncIterable<string>,
  limit: number,
): AsyncGenerator<string | OverlongLine> {
  let line = "";
  let head: string | undefined;
  const finished = (): string | OverlongLine => head === undefined ? line : { head, tail: line };
  for await (const chunk of chunks) {
    for (const [i, piece] of chunk.split("\n").entries()) {
      if (i > 0) {
        yield finished();
        [line, head] = ["", undefined];
      }
      line += piece;
      if (line.length > limit) head ??= line.slice(0, END_LENGTH);
      if (head !== undefined) line = line.slice(-END_LENGTH);
    }
  }
  yield finished();
}
