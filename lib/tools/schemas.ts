import { z } from "zod";
import { FORMATS } from "../export/report.ts";
import { MAX_SESSION_LENGTH, SEED_SOURCES } from "../history/record.ts";
import type { Tool } from "./tool.ts";

/** The part of JSON Schema that tool arguments and results use. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  /** For a list sent as text, the characters between items, if not `,`, `;` and a line end. */
  separators?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
}

/** A tool's arguments, its own and those that the call path adds. */
export interface Parameters {
  validator: z.ZodObject;
  /** Everything that the validator enforces, which is more than hosts are shown. */
  schema: Schema & { properties: Record<string, Schema> };
}

/** A name is measured as it is filed. */
export const SESSION: z.ZodOptional<z.ZodString> = z.string().trim().normalize()
  .max(MAX_SESSION_LENGTH).optional();
const SEED = z.union([z.string().max(256), z.number()]).optional()
  .describe("Omit unless repeating a result");
const FORMAT = z.enum(FORMATS).optional();

function toSchema(shape: z.ZodObject): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(shape, {
    io: "input",
    override({ jsonSchema }): void {
      // zod bounds every integer by the safe range, which tells a reader nothing.
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return schema as Schema;
}

const parametersByTool = new Map<Tool, Parameters>();

/** Built when first needed, and kept. */
export function parametersOf(tool: Tool): Parameters {
  let parameters = parametersByTool.get(tool);
  if (!parameters) {
    const validator = z.object({
      ...tool.input,
      ...tool.draws && { seed: SEED },
      ...tool.exports && { format: FORMAT },
      ...!tool.readsHistory && { session: SESSION },
    });
    parameters = { validator, schema: { properties: {}, ...toSchema(validator) } };
    parametersByTool.set(tool, parameters);
  }
  return parameters;
}

function mapProperties(
  properties: Record<string, Schema>,
  change: (schema: Schema) => Schema,
): Record<string, Schema> {
  return Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, change(one)]));
}

/**
 * Keeps only the keywords that every host accepts; the rest are enforced when the call runs. What
 * may have several types is offered as text, which can spell any of them.
 */
function forEveryHost(schema: Schema): Schema {
  const { description, minimum, maximum, properties, required } = schema;
  const type = typeof schema.type === "string" ? schema.type : "string";
  return {
    type,
    description,
    enum: schema.enum,
    default: schema.default,
    minimum,
    maximum,
    items: type === "array" ? forEveryHost(schema.items ?? {}) : undefined,
    properties: properties && mapProperties(properties, forEveryHost),
    required,
  };
}

/** The arguments as hosts are shown them. */
export function inputSchemaOf(tool: Tool): Schema {
  return forEveryHost(parametersOf(tool).schema);
}

/** Respells a result's schema for hosts that read neither type lists nor the empty schema. */
function portable(schema: Schema): Schema {
  const { type, items, properties, additionalProperties: rest } = schema;
  return {
    ...schema,
    ...Array.isArray(type) && { type: undefined, anyOf: type.map((one) => ({ type: one })) },
    items: items && portable(items),
    properties: properties && mapProperties(properties, portable),
    additionalProperties: rest && Object.keys(rest).length === 0 ? undefined : rest,
  };
}

const SEED_FIELDS: Record<string, Schema> = {
  seed: { anyOf: [{ type: "string" }, { type: "integer" }] },
  seed_source: { type: "string", enum: [...SEED_SOURCES] },
  fair: { type: "object", properties: { seq: { type: "integer" }, link: { type: "string" } } },
};

/** The result, with the fields that the call path adds. Later releases may add more. */
export function outputSchemaOf(tool: Tool): Schema {
  const own = portable(toSchema(z.object(tool.output)));
  return {
    ...own,
    properties: {
      ...own.properties,
      ...tool.draws && { text: { type: "string" }, ...own.properties, ...SEED_FIELDS },
      ...tool.exports && { formatted: { type: "string" } },
      notes: { type: "array", items: { type: "string" } },
      ...!tool.readsHistory && { id: { type: "string" } },
    },
  };
}
