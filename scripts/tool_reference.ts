// Prints docs/tools.md from the table of tools.

import { toolSummary, toolUsage } from "../lib/cli/help.ts";
import { exampleCommand } from "../lib/cli/tool_arguments.ts";
import { ALIASES, GROUPS } from "../lib/tools/catalog.ts";
import { outputSchemaOf, parametersOf, type Schema } from "../lib/tools/schemas.ts";
import type { Tool } from "../lib/tools/tool.ts";

const INTRODUCTION = `<!-- deno-fmt-ignore-file -->
<!-- Written by \`deno task docs\` from lib/tools. Do not edit. -->

# Tool reference

## Every tool

A success puts the result in \`structuredContent\`, and the same object as JSON in one text block. A
failure sets \`isError\`, and its text is \`{"result": null, "error": "…"}\`.

| Shared argument | Meaning |
| --- | --- |
| \`session\` | The name that the call is filed under in the [history](history.md); \`default\` unless given |
| \`seed\` | Text or a whole number. The same arguments and seed always give the same result; \`5\` and \`"5"\` are one seed |
| \`format\` | \`latex\`, \`mathml\`, \`plaintext\` or \`steps\`: adds \`formatted\` and changes nothing else ([export](export.md)) |

| Shared result field | Meaning |
| --- | --- |
| \`id\` | The history record, when the call was recorded |
| \`seed\` | The seed used, from every tool that draws |
| \`seed_source\` | [Who chose it](history.md#seeds): \`fresh\`, \`caller\`, \`world\` or \`fair\` |
| \`fair\` | In a [fair session](fair-play.md): the call's \`{seq, link}\` |
| \`text\` | Says so if the caller chose the seed. In a fair session every tool that draws has one, which starts with \`#seq\` |
| \`notes\` | How anything doubtful was read, and conditions on the answer |
| \`formatted\` | The calculation in the \`format\` asked for |

Arguments are read as models and people send them:

| Wanted | Also accepted |
| --- | --- |
| number | \`"5"\`, \`"−2.5"\`, \`"3/4"\`, \`"2½"\`, \`"1_000"\`, and \`"1,000"\` with a note |
| text | A number, also inside a list or an object |
| boolean | \`"true"\`, \`"yes"\`, \`"on"\`, \`1\` and their opposites |
| one of a set | Any letter case |
| list | JSON text, one value, or \`"a, b, c"\` with a note |
| object | JSON text, or \`"x = 3, y = 4"\` |
| nothing | \`null\` or \`""\` |

An unknown argument is refused. On the command line an argument is a flag (\`--standard-deviation 15\`)
or stands where the usage line shows it. A field marked \`?\` may be absent.`;

const code = (text: unknown): string => `\`${text}\``;

/** Keeps Markdown from reading `x**2` or `<b` as markup, except within backticks. */
function prose(text = ""): string {
  return text.replace(/`[^`]*`|[*<[\\]/g, (found) => found.length > 1 ? found : `\\${found}`);
}

function table(heading: string[], rows: string[][]): string {
  return [heading, heading.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");
}

function typeOf(schema: Schema): string {
  const { type = "any", anyOf, items, minimum, maximum, properties = {}, required = [] } = schema;
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (anyOf) return anyOf.map(typeOf).join(" or ");
  if (type === "array") return `list of ${typeOf(items ?? {})}`;
  const fields = Object.keys(properties).map((name) => required.includes(name) ? name : `${name}?`);
  if (fields.length > 0) return code(`{${fields.join(", ")}}`);
  return [type].flat().join(" or ").replace("string", "text") +
    (minimum === undefined ? "" : ` from ${minimum}`) +
    (maximum === undefined ? "" : ` up to ${maximum}`);
}

function fieldTable(kind: string, schema: Schema, shared: string[]): string {
  const rows = Object.entries(schema.properties ?? {})
    .filter(([name]) => !shared.includes(name))
    .map(([name, field]) => [
      code(schema.required?.includes(name) ? name : `${name}?`),
      typeOf(field) + (field.default === undefined ? "" : `; default ${code(field.default)}`),
      prose(field.description),
    ]);
  return table([kind, "Type", "Meaning"], rows);
}

function toolSection(tool: Tool): string[] {
  const { schema } = parametersOf(tool);
  const shared = Object.keys(schema.properties).filter((name) => !(name in tool.input));
  const output = outputSchemaOf(tool);
  const added = Object.keys(output.properties ?? {}).filter((name) => !(name in tool.output));
  return [
    `### ${tool.name}`,
    prose(toolSummary(tool)),
    fieldTable("Argument", schema, shared),
    ...shared.length > 0 ? [`Also takes ${shared.map(code).join(", ")}.`] : [],
    fieldTable("Result", output, added),
    `Example: ${code(JSON.stringify(tool.example))}`,
    `\`\`\`sh\n# reckoner ${toolUsage(tool)}\n${exampleCommand(tool)}\n\`\`\``,
  ];
}

const groups = [...GROUPS].map(([group, tools]) => [
  code(group),
  tools.map(({ name }) => `[${name}](#${name})`).join(", "),
]);

console.log([
  INTRODUCTION,
  "## Groups",
  "`--tools` names the groups to serve. An alias can always be called, and is listed only when " +
  "`--tools` names `aliases`.",
  table(["Group", "Tools"], [
    ...groups,
    ["`aliases`", [...ALIASES].map(([alias, name]) => `${code(alias)} runs ${name}`).join(", ")],
  ]),
  ...[...GROUPS].flatMap(([group, tools]) => [`## Group ${group}`, ...tools.flatMap(toolSection)]),
].join("\n\n"));
