import { onDemand, withLoading } from "../lib/on_demand.ts";
import { deepEqual, equal, rejects } from "./support/assert.ts";

Deno.test("work starts again for each thing that it needs, which is loaded once", async () => {
  const events: string[] = [];
  const loader = (name: string) =>
    onDemand(() => {
      events.push(`load ${name}`);
      return Promise.resolve(name);
    });
  const [a, b] = [loader("a"), loader("b"), loader("never")];
  const work = () => {
    events.push("run");
    return a() + b();
  };
  equal(await withLoading(work), "ab");
  equal(await withLoading(work), "ab");
  deepEqual(events, ["run", "load a", "run", "load b", "run", "run"]);
});

Deno.test("a failure to load ends the work", async () => {
  await rejects(withLoading(onDemand(() => Promise.reject(new Error("gone")))), /gone/);
});
