import { deepEqual } from "../support/assert.ts";
import type { TestServer } from "../support/server.ts";

/**
 * Runs lines of `argument ; argument → result` and compares every result to the letter. Text after
 * `//` must be part of a note or a reason. An argument may be `assume: …` or `at: …`.
 * A result that starts with `!` must be part of a refusal.
 */
export async function checkTable(server: TestServer, name: string, table: string) {
  const { properties } = server.tools.find((tool) => tool.name === name)!.inputSchema;
  const keys = Object.keys(properties!);
  const differences = [];
  for (const line of table.trim().split("\n").map((line) => line.trim())) {
    const [input, outcome] = line.split(" → ");
    const [wanted, wantedNote] = outcome.split(" // ");
    const args = Object.fromEntries(
      input.split(" ; ").map((value, i) =>
        /^(assume|at): (.*)/.exec(value)?.slice(1) ?? [keys[i], value]
      ),
    );
    const { content } = await server.client.callTool({ name, arguments: args });
    const { result, error, reason, notes = [] } = JSON.parse(
      (content as { text: string }[])[0].text,
    );
    const isAsWanted = wanted.startsWith("!")
      ? error?.includes(wanted.slice(1))
      : result === wanted && (!wantedNote || [reason, ...notes].join("\n").includes(wantedNote));
    if (!isAsWanted) {
      differences.push(`${line}, but got ${result ?? error} // ${reason ?? ""} ${notes}`);
    }
  }
  deepEqual(differences, []);
}
