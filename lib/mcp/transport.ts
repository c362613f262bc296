import type { Transport } from "@modelcontextprotocol/sdk/shared/transport";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  ErrorCode,
  type JSONRPCMessage,
  JSONRPCMessageSchema,
  type RequestId,
} from "@modelcontextprotocol/sdk/types.js";
import { isObject } from "../tools/coerce.ts";
import { type OverlongLine, readLines } from "./lines.ts";

const MAX_LINE_LENGTH = 4_000_000;

const ID = String.raw`"id"\s*:\s*(-?[1-9]\d{0,14}|0|"[ !#-[\]-~]*")\s*`;
const LEADING_ID = new RegExp(String.raw`^\s*\{(?:\s*"\w+"\s*:\s*"[^"]*"\s*,)*\s*${ID},`);
const TRAILING_ID = new RegExp(String.raw`${ID}(?:,\s*"\w+"\s*:\s*"[^"]*"\s*)*\}\s*$`);

/** Clients put the id before or after the parameters. With it, the request fails and does not hang. */
function findId({ head, tail }: OverlongLine): RequestId | undefined {
  const found = LEADING_ID.exec(head) ?? TRAILING_ID.exec(tail);
  return found ? JSON.parse(found[1]) : undefined;
}

/**
 * JSON-RPC over standard input and output. Unlike the SDK's own transport, it answers a malformed
 * or oversized line with an error and carries on.
 */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #output = Deno.stdout.writable.getWriter();
  readonly #encoder = new TextEncoder();
  #written: Promise<void> = Promise.resolve();

  start(): Promise<void> {
    return Promise.resolve();
  }

  /** Delivers messages until the input closes. */
  async listen(): Promise<void> {
    const text = Deno.stdin.readable.pipeThrough(new TextDecoderStream());
    for await (const line of readLines(text, MAX_LINE_LENGTH)) {
      if (typeof line !== "string") {
        const problem = `The message is longer than ${MAX_LINE_LENGTH} characters`;
        this.#refuse(ErrorCode.InvalidRequest, problem, findId(line));
      } else if (line.trim() !== "") this.#receive(line);
    }
  }

  #receive(line: string): void {
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      return this.#refuse(ErrorCode.ParseError, "The line is not JSON: send one message a line");
    }
    const { data: message } = JSONRPCMessageSchema.safeParse(json);
    if (message) return this.onmessage?.(message);
    const id = isObject(json) ? json.id : undefined;
    this.#refuse(
      ErrorCode.InvalidRequest,
      'The line is not one JSON-RPC message, such as {"jsonrpc":"2.0","id":1,"method":"tools/list"}',
      typeof id === "string" || typeof id === "number" ? id : undefined,
    );
  }

  #refuse(code: ErrorCode, message: string, id?: RequestId): void {
    this.send({ jsonrpc: "2.0", id, error: { code, message } });
  }

  send(message: JSONRPCMessage): Promise<void> {
    const bytes = this.#encoder.encode(`${JSON.stringify(message)}\n`);
    // A write fails only when the client has stopped reading, and then there is nobody to tell.
    return this.#written = this.#output.write(bytes).catch(() => {});
  }

  /** Resolves once everything sent has been written. */
  async close(): Promise<void> {
    await this.#written;
    this.onclose?.();
  }
}
