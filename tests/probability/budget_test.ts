import { unlessHeavy } from "../../lib/probability/budget.ts";
import { odds } from "../../mod.ts";
import { equal, throws } from "../support/assert.ts";

Deno.test("a light try answers cheap odds, passes on refusals and gives up on heavy work", () => {
  equal(unlessHeavy(() => odds("4d6kh3", { target: 18 }))?.fraction, "7/432");
  throws(() => unlessHeavy(() => odds("4d")), /no sides/);
  equal(unlessHeavy(() => odds("200d100kh50")), undefined);
  equal(odds("100d20kh50").max, 1000, "the next call has its whole allowance");
});
