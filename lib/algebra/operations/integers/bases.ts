/** A whole number in another base. It is text, and inside a larger expression it is the number. */
import { ReckonerError } from "../../../errors.ts";
import { abs } from "../../../numbers/integers.ts";
import { num } from "../../expression/tree.ts";
import { failedCheck } from "../answer.ts";
import type { Implementation } from "../deferred.ts";
import { notSettled, right, wrong } from "../judging.ts";
import { phraseOf, related, words } from "../phrases.ts";
import { wholeArgument } from "./arguments.ts";

const MOST_BASE = 36n;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz";
const MOST_DIVISIONS_SHOWN = 16;

function inBase(prefix: string, fixedBase?: bigint): Implementation {
  const run: Implementation["run"] = (context, call) => {
    const n = wholeArgument(context, call.args[0], call.name);
    const base = fixedBase ?? wholeArgument(context, call.args[1], "The base", 2n);
    if (base > MOST_BASE) throw new ReckonerError(`The base may be from 2 to ${MOST_BASE}`);
    const digits = abs(n).toString(Number(base));
    for (let rest = abs(n); rest > 0n && digits.length <= MOST_DIVISIONS_SHOWN; rest /= base) {
      context.step`${num(rest)} divided by ${num(base)} is ${num(rest / base)}, remainder ${
        num(rest % base)
      }`;
    }
    context.step`The remainders on dividing by ${num(base)}, last first, are the digits`;
    const readBack = [...digits].reduce(
      (so, digit) => so * base + BigInt(DIGITS.indexOf(digit)),
      0n,
    );
    if (readBack !== abs(n)) throw failedCheck("numeral");
    const text = `${n < 0n ? "-" : ""}${prefix}${digits}`;
    return {
      value: num(n),
      text,

      verified: "exact",
      evidence: "the digits times their place values add up to the number",
      statement: () => related(phraseOf(call), "=", words(text)),
    };
  };
  return {
    run,
    judge: (context, call, claim) => {
      const { text = "" } = run(context, call);
      const written = claim.text ?? "";
      if (!/^-?\w+$/.test(written)) throw notSettled("give the digits alone");
      const bare = (digits: string): string => digits.replace(prefix, "").replace(/\b0+(?=.)/, "");
      if (bare(written) === bare(text)) return right("These are its digits", "exact");
      return wrong(`Its digits are ${text}`);
    },
  };
}

export const BASE_OPERATIONS = {
  bin: inBase("0b", 2n),
  oct: inBase("0o", 8n),
  hex: inBase("0x", 16n),
  base_repr: inBase(""),
};
