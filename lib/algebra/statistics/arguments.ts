/** Matches a call's arguments, by place and by keyword, to the names in one of its forms. */
import { ReckonerError } from "../../errors.ts";
import type { Real } from "../../numerics/real.ts";
import type { Data } from "../../statistics/data.ts";
import type { Context } from "../context.ts";
import { list, type Nested, nested, type Tree, type Typed } from "../expression/tree.ts";
import { toText } from "../print/text.ts";
import { realOf } from "./reals.ts";

/** Works out one function. */
export type Statistic = (context: Context, call: Nested<"typed">) => Tree;

/** Keywords that stand for the first in their row that a form has. */
const SYNONYMS: readonly string[][] = [
  ["x", "k", "z", "q"],
  ["q", "p", "area", "confidence"],
  ["mu", "mean", "loc", "popmean", "lambda", "lam"],
  ["sigma", "sd", "std", "scale"],
  ["n", "size"],
  ["p", "prob"],
  ["dfn", "df1"],
  ["dfd", "df2"],
  ["type", "when"],
  ["observed", "f_obs"],
  ["expected", "f_exp"],
];

function keywordOf(arg: Typed): string | undefined {
  return arg.kind === "list" && arg.names?.length === 1 ? arg.names[0] : undefined;
}

/** `form` is as `x df loc? scale? *flag`: a `?` may be left out, and a `*` is only by keyword. */
function bound(args: readonly Typed[], form: string): Map<string, Typed> | undefined {
  const parameters = form.split(" ").filter(Boolean);
  const names = parameters.map((parameter) => parameter.replace(/[*?]/, ""));
  const values = new Map<string, Typed>();
  for (const [i, arg] of args.entries()) {
    const keyword = keywordOf(arg);
    const byPlace = parameters[i]?.startsWith("*") ? undefined : names[i];
    const name = keyword === undefined ? byPlace : [
      keyword,
      ...SYNONYMS.filter((row) => row.includes(keyword)).map(([first]) => first),
    ].find((own) => names.includes(own));
    if (name === undefined || values.has(name)) return undefined;
    values.set(name, keyword === undefined ? arg : arg.args[0]);
  }
  return parameters.every((own, i) => /[*?]/.test(own) || values.has(names[i]))
    ? values
    : undefined;
}

function usage(name: string, form: string): string {
  const shown = form.split(" ").map((own) => own.replace(/^\*(.*)/, "$1=…"));
  return `${name}(${shown.join(", ")})`;
}

export class Arguments {
  readonly name: string;
  readonly #values: Map<string, Typed>;

  /** Takes the first of `forms` that fits. Only a test's caller sets `takesWords`. */
  constructor(call: Nested<"typed">, forms: readonly string[], takesWords = false) {
    this.name = call.name;
    const [word] = Object.values(call.options);
    if (word && !takesWords) throw new ReckonerError(`${call.name} does not take "${word}"`);
    const values = forms.values().map((form) => bound(call.args, form)).find(Boolean);
    if (!values) {
      const keywords = call.args.flatMap((arg) => keywordOf(arg) ?? []);
      const given = `${call.args.length} argument${call.args.length === 1 ? "" : "s"}` +
        (keywords.length > 0 ? ` with ${keywords.join("=, ")}=` : "");
      throw new ReckonerError(
        `${call.name} cannot take ${given}: write ` +
          forms.map((form) => usage(call.name, form)).join(" or "),
      );
    }
    this.#values = values;
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  tree(name: string): Typed {
    const value = this.#values.get(name);
    if (!value) throw new Error(`No form of ${this.name} requires ${name}`);
    return value;
  }

  real(name: string, otherwise?: Real): Real {
    return otherwise && !this.has(name) ? otherwise : realOf(this.tree(name), this.name);
  }

  data(name: string): Data {
    return dataOf(this.tree(name), this.name);
  }

  flag(name: string, otherwise: boolean): boolean {
    if (!this.has(name)) return otherwise;
    const written = toText(this.tree(name));
    if (/^(true|1|false|0)$/i.test(written)) return /^[t1]/i.test(written);
    throw new ReckonerError(`In ${this.name}, ${name} must be True or False, not ${written}`);
  }
}

/** Whether `e` is a list of lists. */
export function isTable(e: Typed): boolean {
  return e.kind === "list" && e.args.some(({ kind }) => kind === "list");
}

/** A list's values. One value alone counts as a list, since `[5]` reads as 5. */
export function dataOf(e: Typed, functionName: string): Data {
  return (e.kind === "list" ? e.args : [e]).map((entry) => realOf(entry, functionName));
}

/** The call with its plain arguments from `first` on gathered in one list, as `mode(1, 2, 2)` has. */
export function gathered(call: Nested<"typed">, first = 0): Nested<"typed"> {
  const rest = call.args.slice(first);
  if (rest.length < 2 || rest.some(keywordOf)) return call;
  const entries = rest.flatMap((arg) => arg.kind === "list" ? arg.args : [arg]);
  return nested(call.name, [...call.args.slice(0, first), list(entries)], call.options);
}
