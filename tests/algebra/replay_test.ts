// The fixture was written by the release that stored format 1, whose algebra gave other forms for
// some of these calls and wrong answers for others.
import { deepEqual, equal } from "../support/assert.ts";
import { type Json, scratchFolder, startServer } from "../support/server.ts";

Deno.test("an old answer replays as matching if it is another form of today's, and not if it was wrong", async () => {
  using folder = scratchFolder();
  const file = `${folder.path}/history.sqlite`;
  Deno.copyFileSync(new URL("cases/old_answers.sqlite", import.meta.url), file);
  await using server = await startServer(["--history", file]);
  const replaysOf = async (session: string): Promise<Json[]> => {
    const { records } = await server.call("history", { session });
    return await Promise.all(
      records.map(async (record: Json) => ({
        record,
        ...await server.call("replay", { id: record.id }),
      })),
    );
  };

  const right = await replaysOf("right");
  deepEqual(right.map(({ matches }) => matches), [true, true, true]);
  equal(right.some(({ record, result }) => record.result.result !== result.result), true);

  const wrong = await replaysOf("wrong");
  deepEqual(
    wrong.map(({ matches, recorded, result }) => [matches, recorded.result, result.result]),
    [
      [false, "[]", "[0.739085133215161]"],
      [false, "1", "sign(x)**2"],
      [false, "-R", "I**2*R"],
    ],
  );
});
