/** The nerdamer package behind one typed function. Only `ask.ts` may give it text. */

import untyped from "nerdamer/all.js";
import { spend } from "../../numerics/budget.ts";

interface Cloneable {
  prototype: { clone(): unknown };
}

interface Nerdamer {
  (text: string): { toString(): string };
  flush(): void;
  getCore(): { Settings: Record<string, unknown>; Frac: Cloneable };
}

const nerdamer = untyped as unknown as Nerdamer;
const { Settings, Frac } = nerdamer.getCore();
const USUAL_SETTINGS = { ...Settings };

/** The work that nerdamer does for each fraction that it copies, roughly, in our units. */
const COPY_COST = 10;

/** What stopped the call in hand. nerdamer catches errors freely, so it is thrown until it gets out. */
let stopped: { reason: unknown } | undefined;

// Nearly all that nerdamer does copies a fraction, so this counts its work as ours is counted.
const clone = Frac.prototype.clone;
Frac.prototype.clone = function (this: unknown): unknown {
  if (stopped) throw stopped.reason;
  try {
    spend(COPY_COST);
  } catch (reason) {
    stopped = { reason };
    throw reason;
  }
  return clone.call(this);
};

/** nerdamer's answer to a command in its own syntax; undefined if it fails. */
export function answerFromNerdamer(command: string): string | undefined {
  // Its solver logs errors, and standard output carries the protocol.
  const { log } = console;
  console.log = () => {};
  let answer: string | undefined;
  try {
    answer = nerdamer(command).toString();
  } catch {
    answer = undefined;
  } finally {
    console.log = log;
    Object.assign(Settings, USUAL_SETTINGS);
    nerdamer.flush();
  }
  const own = stopped;
  stopped = undefined;
  if (own) throw own.reason;
  return answer;
}
