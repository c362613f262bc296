import { runJob } from "../../lib/algebra/job.ts";
import { sym } from "../../lib/algebra/expression/tree.ts";
import { canonical } from "../../lib/algebra/canonical/substitute.ts";
import { newContext } from "../../lib/algebra/methods.ts";
import { askNerdamer, inNerdamerSyntax } from "../../lib/algebra/nerdamer/ask.ts";
import { toText } from "../../lib/algebra/print/text.ts";
import { readProgram } from "../../lib/algebra/syntax/read.ts";
import { Budget, Interrupted, withBudget } from "../../lib/numerics/budget.ts";
import { withLoading } from "../../lib/on_demand.ts";
import { deepEqual, ok } from "../support/assert.ts";

function treeOf(text: string) {
  return canonical(readProgram(newContext(), [text]).items[0][0]);
}

function asked(command: Parameters<typeof askNerdamer>[1], ...texts: string[]) {
  return withLoading(() => {
    const answer = askNerdamer(newContext(), command, ...texts.map(treeOf));
    return answer && toText(answer);
  });
}

Deno.test("a problem that a method answers does not load nerdamer", () => {
  const job = { operation: "integral", args: { expression: "x*sqrt(1 + x^3)" } } as const;
  ok(runJob(job, () => false).result.includes("hyper"));
});

Deno.test("nerdamer is given numbers, letters and shared function names only", async () => {
  const letters = new Map([["constructor", "a"]]);
  deepEqual(inNerdamerSyntax(sym("constructor"), letters), "a");
  deepEqual(inNerdamerSyntax(sym("process"), letters), undefined);
  deepEqual(await asked("integrate", "zeta(x)", "x"), undefined);
  deepEqual(await asked("integrate", "1000000001*x", "x"), undefined);
  deepEqual(await asked("integrate", "1000000000*x", "x"), "500000000*x**2");
});

Deno.test("its answers come back in the problem's symbols", async () => {
  deepEqual(await asked("integrate", "omega*exp(theta)", "theta"), "omega*exp(theta)");
  deepEqual(await asked("solve", "mass*y - 3", "y"), "3/mass");
  deepEqual(await asked("sum", "k^2", "k", "1", "4"), "30");
  deepEqual(await asked("laplace", "t^2", "t", "s"), "2/s**3");
  deepEqual(await asked("ilt", "1/(s + 2)", "s", "t"), "exp(-2*t)");
  deepEqual(await asked("integrate", "x^x", "x"), undefined);
});

Deno.test("the steps name it", async () => {
  const context = newContext();
  await withLoading(() => askNerdamer(context, "integrate", treeOf("2*x"), treeOf("x")));
  deepEqual(context.steps(), ["No method here applies; the nerdamer library proposes x^2"]);
});

Deno.test("its work is counted, so it stops at its allowance and at the deadline", async () => {
  deepEqual(await asked("sum", "k^2", "k", "1", "10^8"), undefined);
  const args = ["k^2", "k", "1", "10^8"].map(treeOf);
  const outcome = await withLoading(() =>
    withBudget(new Budget(() => true), () => askNerdamer(newContext(), "sum", ...args))
  ).catch((error) => error);
  ok(outcome instanceof Interrupted);
  deepEqual(await asked("integrate", "2*x", "x"), "x**2");
});
