import { nearest } from "./nearest.ts";

/** Says that there is no such thing, and offers the nearest names, or else all of them. */
export function unknownName(kind: string, typed: string, names: string[]): string {
  const near = nearest(typed, names);
  return `Unknown ${kind} ${JSON.stringify(typed.slice(0, 64))}: ` +
    (near.length > 0 ? `did you mean ${near.join(" or ")}?` : `use one of ${names.join(", ")}`);
}
