export type Comparator = "=" | "<>" | "<" | "<=" | ">" | ">=";

/** Matches the values from `low` to `high`, or with `outside` all the others. */
export interface Test {
  low: number;
  high: number;
  outside: boolean;
  /** Set while its number is still to be worked out: its place among the `parameters`. */
  pending?: { comparator: Comparator; place: number };
}

/** The values from `low` to `high`, each shown on `copies` faces. */
export interface Run {
  low: number;
  high: number;
  copies: number;
}

/** The equally likely faces of a die. Their order decides what a seed yields. */
export interface Faces {
  kind: "faces";
  runs: Run[];
  /** How many faces there are up to the end of each run. */
  ends: number[];
  size: number;
  lowest: number;
  highest: number;
}

export function facesOf(runs: Run[]): Faces {
  let [size, lowest, highest] = [0, Infinity, -Infinity];
  const ends = runs.map(({ low, high, copies }) => {
    lowest = Math.min(lowest, low);
    highest = Math.max(highest, high);
    return size += (high - low + 1) * copies;
  });
  return { kind: "faces", runs, ends, size, lowest, highest };
}

/** The faces 1 to `sides`. */
export function numberedFaces(sides: number): Faces {
  const runs = [{ low: 1, high: sides, copies: 1 }];
  return { kind: "faces", runs, ends: [sides], size: sides, lowest: 1, highest: sides };
}

/** The value on the face at `index`, counted from 0. */
export function faceAt({ runs, ends }: Faces, index: number): number {
  let first = 0;
  for (let last = runs.length - 1; first < last;) {
    const middle = (first + last) >> 1;
    if (index < ends[middle]) last = middle;
    else first = middle + 1;
  }
  const { low, copies } = runs[first];
  return low + Math.floor((first === 0 ? index : index - ends[first - 1]) / copies);
}

/** The same values in shorter runs, on each of which every test gives one answer. */
export function splitRuns(runs: Run[], tests: Test[]): Run[] {
  if (tests.length === 0) return runs;
  const cuts = tests.flatMap(({ low, high }) => [low, high + 1]).filter(Number.isFinite)
    .sort((a, b) => a - b);
  const pieces: Run[] = [];
  for (let { low, high, copies } of runs) {
    for (const cut of cuts) {
      if (cut > high) break;
      if (cut <= low) continue;
      pieces.push({ low, high: cut - 1, copies });
      low = cut;
    }
    pieces.push({ low, high, copies });
  }
  return pieces;
}
