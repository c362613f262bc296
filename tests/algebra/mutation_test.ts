// Right answers are corrupted in the ways that a faulty method would, and handed to the checker
// with no method's help. docs/algebra.md states how many there are.
import { deepEqual, equal, ok } from "../support/assert.ts";
import { checkArea } from "../../lib/algebra/check/area.ts";
import { checkDigits, checkExactValue } from "../../lib/algebra/check/digits.ts";
import { checkEqual } from "../../lib/algebra/check/equality.ts";
import { checkLimit } from "../../lib/algebra/check/limits.ts";
import { hasOnlyRoots } from "../../lib/algebra/check/root_count.ts";
import { searchForRoots } from "../../lib/algebra/check/root_search.ts";
import { standingAt } from "../../lib/algebra/check/roots.ts";
import { parameterPoints } from "../../lib/algebra/check/samples.ts";
import { checkSeries } from "../../lib/algebra/check/series.ts";
import { checkAntiderivative, checkDerivative } from "../../lib/algebra/check/slopes.ts";
import type { Verdict } from "../../lib/algebra/check/verdict.ts";
import { sym } from "../../lib/algebra/expression/tree.ts";
import { isTypedRational, realValueAt } from "../../lib/algebra/expression/values.ts";
import { type Job, runJob } from "../../lib/algebra/job.ts";
import type { AlgebraResult, CheckResult } from "../../lib/algebra/result.ts";
import { lehmerFractions } from "../../lib/numerics/lehmer.ts";
import { type Case, readCases } from "./cases.ts";
import { read } from "./trees.ts";

const random = lehmerFractions(7);
const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
const run = (operation: string, args: unknown) => runJob({ operation, args } as Job, () => false);

/** What a claim is, how to check it, and the false claims made from it. */
interface Trial {
  right: string;
  wrong: string[];
  passes(claim: string): boolean;
}

/** A claim passes if it holds with no more conditions than the right answer needs. */
function trialOf(right: string, wrong: string[], check: (claim: string) => Verdict): Trial {
  const baseline = check(right);
  const needed = baseline.outcome === "holds" ? baseline.conditions.length : 0;
  const passes = (claim: string) => {
    const verdict = check(claim);
    return verdict.outcome === "holds" && verdict.conditions.length <= needed;
  };
  return { right, wrong, passes };
}

function rescaled(answer: string, finest: number) {
  return answer === "0" ? [] : [
    `-(${answer})`,
    `${between(2, 9)}*(${answer})`,
    `(${answer})*(1 + 10^-${between(3, finest)})`,
  ];
}

/** Changes near one point of the domain only: a tent, a bell, and another value at the point itself. */
function localChanges(answer: string, { at = [] }: Case, variable?: string) {
  const point = at[between(0, at.length - 1)] ?? {};
  const name = variable ?? Object.keys(point)[0];
  if (!(name in point)) return { changes: [], offset: undefined };
  const offset = `(${name} - (${point[name]}))`;
  const changes = [
    `max(0, 10^-${between(2, 12)} - abs${offset})`,
    `exp(-10^${between(6, 14)}*${offset}^2)`,
    `(1 - sign${offset}^2)`,
  ].map((change) => `${answer} + ${change}`);
  return { changes, offset };
}

function rootsTrial(
  { args }: Case,
  { solutions = [], periods, incomplete }: AlgebraResult,
): Trial | undefined {
  const x = sym(`${args.variable}`);
  const roots = solutions.map((solution) => solution[x.name]);
  if (periods || incomplete || roots.some((root) => /\d\.\d/.test(root))) return undefined;
  const f = read(
    `${args.equation}`.replace(/^(.*?)(?:=(.*))?$/, (_, left, right = 0) => `${left} - (${right})`),
  );
  const [point] = parameterPoints(f, x, () => true);
  const isRational = isTypedRational(f, x);
  const passes = (claim: string) => {
    const given = claim.split(";").filter(Boolean).map((root) => read(root));
    if (given.some((root) => standingAt(f, new Map([[x.name, root]]), point) === "false")) {
      return false;
    }
    if (isRational) return hasOnlyRoots(f, x, given, point);
    const line = { x, point, from: -Infinity, to: Infinity };
    return ["proved", "sampled"].includes(
      searchForRoots(f, line, given.map((root) => realValueAt(root, point))).outcome,
    );
  };
  const isCounted = (root: string) => isRational || !Number.isNaN(realValueAt(read(root), point));
  const wrong = [
    ...roots.flatMap((root, i) => isCounted(root) ? [roots.toSpliced(i, 1)] : []),
    ...roots.map((root, i) => roots.with(i, `${root} + 10^-${between(3, 30)}`)),
    [...roots, `${between(11, 99)}/7 + 1/1000`],
  ];
  return { right: roots.join(";"), wrong: wrong.map((own) => own.join(";")), passes };
}

/** The search for a system's other solutions is not exhaustive, so these go through check_answer. */
function systemTrial(
  { args }: Case,
  { solutions = [], periods }: AlgebraResult,
): Trial | undefined {
  const size = (args.variables as string[]).length;
  if (periods || solutions.some((own) => Object.keys(own).length < size)) return undefined;
  const written = (all: typeof solutions) => JSON.stringify(all).replaceAll('"', "");
  const moved = (own: Record<string, string>) => {
    const name = Object.keys(own)[between(0, size - 1)];
    return { ...own, [name]: `${own[name]} + 10^-${between(3, 9)}` };
  };
  const wrong = solutions.flatMap((
    own,
    i,
  ) => [solutions.toSpliced(i, 1), solutions.with(i, moved(own))]);
  const problem = `solve([${(args.equations as string[]).join(", ")}], [${
    (args.variables as string[]).join(", ")
  }])`;
  const passes = (answer: string) =>
    (run("check_answer", { problem, answer }) as CheckResult).correct;
  return { right: written(solutions), wrong: wrong.map(written), passes };
}

function trialFor(own: Case): Trial | undefined {
  const { tool, args } = own;
  const result = run(tool, args);
  const answer = `(${result.result.replace(/ \+ O\(.*$/, "")})`.replace(
    "(0)",
    (zero) => zero === `(${result.result})` ? "0" : zero,
  );
  if (tool === "solve") return rootsTrial(own, result);
  if (tool === "solve_system") return systemTrial(own, result);
  if (
    args.values || /diverges|exist/.test(answer) ||
    (tool !== "evaluate" && /\d\.\d{9}/.test(answer))
  ) return undefined;
  const given = read(`${args.expression ?? args.fraction}`);
  const x = sym(`${args.variable ?? "x"}`);
  const shifted = (finest: number) => `${answer} + 10^-${between(1, finest)}`;
  if (tool === "evaluate" && answer === "0") {
    return trialOf(answer, [shifted(30)], (claim) => checkExactValue(given, read(claim)));
  }
  if (tool === "evaluate") {
    return trialOf(answer, rescaled(answer, 12), (claim) => checkDigits(given, read(claim), 15));
  }
  if (tool === "limit" || tool === "series") {
    const target = read(`${args.point}`);
    const approach = {
      x,
      target,
      side: args.direction === "-" || args.point === "oo" ? -1 : 1,
    } as const;
    if (tool === "series") {
      const last = `10^-${between(1, 9)}*(${
        args.point === "oo" ? `1/${x.name}` : `${x.name} - (${args.point})`
      })^${Number(args.order) - 1}`;
      return trialOf(
        answer,
        [...rescaled(answer, 9), `${answer} + ${last}`],
        (claim) => checkSeries(given, approach, read(claim), Number(args.order)),
      );
    }
    const wrong = answer.includes("oo")
      ? ["0", "10^30", answer.includes("-") ? "oo" : "-oo"]
      : [...rescaled(answer, 30), shifted(30), "oo"];
    return trialOf(answer, wrong, (claim) => checkLimit(given, approach, read(claim)));
  }
  if ("lower" in args) {
    const bounds = [args.lower, args.upper].map((bound) => read(`${bound}`));
    // A tail that oscillates is checked to five digits only.
    const finest = /oo/.test(`${args.lower}${args.upper}`) && /sin|cos/.test(`${args.expression}`)
      ? 3
      : 10;
    return trialOf(
      answer,
      [...rescaled(answer, finest), shifted(finest)],
      (claim) => checkArea(given, x, bounds, read(claim)),
    );
  }
  const { changes, offset } = localChanges(answer, own, args.variable as string | undefined);
  if (tool === "integral") {
    const wrong = [
      ...rescaled(answer, 30),
      `${answer} + ${x.name}/10^${between(1, 30)}`,
      ...changes,
    ];
    return trialOf(answer, wrong, (claim) => checkAntiderivative(given, x, read(claim)));
  }
  const wrong = [...rescaled(answer, 30), shifted(30), ...changes];
  if (tool === "derivative") {
    return trialOf(
      answer,
      wrong,
      (claim) => checkDerivative(given, x, Number(args.order ?? 1), read(claim)),
    );
  }
  // A factor that cancels leaves a hole, which must not pass without its condition.
  const holed = offset ? [`${answer}*${offset}/${offset}`] : [];
  return trialOf(answer, [...wrong, ...holed], (claim) => checkEqual(given, read(claim)));
}

Deno.test("no corrupted answer passes the check", async (t) => {
  let count = 0;
  for (
    const [tool, cases = []] of Object.entries(
      Object.groupBy(readCases("textbook"), (own) => own.tool),
    )
  ) {
    await t.step(tool, () => {
      const misjudged = cases.flatMap((own) => {
        const trial = trialFor(own);
        if (!trial) return [];
        count += trial.wrong.length;
        const passed = trial.wrong.filter(trial.passes).map((claim) => `passed ${claim}`);
        return [...trial.passes(trial.right) ? [] : [`failed ${trial.right}`], ...passed]
          .map((text) => `${JSON.stringify(own.args)} ${text}`);
      });
      deepEqual(misjudged, []);
    });
  }
  const docs = Deno.readTextFileSync(new URL("../../docs/algebra.md", import.meta.url));
  equal(/([\d,]+)\s+corrupted/.exec(docs)?.[1], count.toLocaleString("en"));
});

Deno.test("an answer that needs a condition never passes without it", () => {
  const x = sym("x");
  const [zero, infinity] = [read("0"), read("oo")];
  for (
    const verdict of [
      checkArea(read("exp(-a x)"), x, [zero, infinity], read("1/a")),
      checkAntiderivative(read("1/sqrt(a^2 - x^2)"), x, read("asin(x/a)")),
      checkLimit(read("exp(-a x)"), { x, target: infinity, side: -1 }, zero),
      checkEqual(read("1/(sqrt(x) + 1)"), read("(sqrt(x) - 1)/(x - 1)")),
    ]
  ) ok(verdict.outcome === "holds" && verdict.conditions.length === 1);
});
