import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  parseJSONRPCMessage,
  ProtocolErrorCode,
  type RequestId,
} from "@modelcontextprotocol/server";
import { isObject } from "../tools/coerce.ts";
import { type OverlongLine, readLines } from "./lines.ts";
import { BATCH_REVISION, MAX_BATCH, MAX_MESSAGE_LENGTH } from "./revisions.ts";

const { InvalidRequest, ParseError } = ProtocolErrorCode;

const ID = String.raw`"id"\s*:\s*(-?[1-9]\d{0,14}|0|"[ !#-[\]-~]*")\s*`;
const LEADING_ID = new RegExp(String.raw`^\s*\{(?:\s*"\w+"\s*:\s*"[^"]*"\s*,)*\s*${ID},`);
const TRAILING_ID = new RegExp(String.raw`${ID}(?:,\s*"\w+"\s*:\s*"[^"]*"\s*)*\}\s*$`);

/** Clients put the id before or after the parameters. With it, the request fails and does not hang. */
function findId({ head, tail }: OverlongLine): RequestId | undefined {
  const found = LEADING_ID.exec(head) ?? TRAILING_ID.exec(tail);
  return found ? JSON.parse(found[1]) : undefined;
}

/** Whether a message that is known to be valid is a request. */
export function isRequest(message: JSONRPCMessage): message is JSONRPCRequest {
  return "method" in message && "id" in message;
}

function errorReply(id: unknown, code: number, message: string): JSONRPCMessage {
  const known = typeof id === "string" || typeof id === "number" ? id : undefined;
  return { jsonrpc: "2.0", id: known, error: { code, message } };
}

/** A notification or a response gets no reply, however malformed. */
function wantsNoReply(json: Record<string, unknown>): boolean {
  if ("method" in json) return typeof json.method === "string" && !("id" in json);
  return "result" in json || "error" in json;
}

/** The replies that one line is owed. A batch gets them together, in a list. */
interface Debt {
  isBatch: boolean;
  replies: JSONRPCMessage[];
  /** How many are still to come. */
  open: number;
}

type Deliver = (message: JSONRPCMessage) => void;

/**
 * JSON-RPC over standard input and output. Unlike the SDK's own transport, it answers a malformed
 * or oversized line with an error, takes batches, and knows which requests are still unanswered.
 */
export class Wire {
  readonly #output = Deno.stdout.writable.getWriter();
  readonly #encoder = new TextEncoder();
  /** By request id. A client should not use an id twice at once, but one that does is answered. */
  readonly #debts = new Map<RequestId, Debt[]>();
  #written: Promise<void> = Promise.resolve();
  #allAnswered?: PromiseWithResolvers<void>;
  #takesBatches = false;

  /** Delivers requests and notifications until the input closes. */
  async listen(deliver: Deliver): Promise<void> {
    const text = Deno.stdin.readable.pipeThrough(new TextDecoderStream());
    for await (const line of readLines(text, MAX_MESSAGE_LENGTH)) {
      if (typeof line !== "string") {
        const problem = `The message is longer than ${MAX_MESSAGE_LENGTH} characters`;
        this.#write(errorReply(findId(line), InvalidRequest, problem));
      } else if (line.trim() !== "") this.#receiveLine(line, deliver);
    }
  }

  #receiveLine(line: string, deliver: Deliver): void {
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      const problem = "The line is not JSON: send one message a line";
      return this.#write(errorReply(undefined, ParseError, problem));
    }
    const members = Array.isArray(json) ? json : [json];
    const isBatch = members === json;
    if (isBatch && !(this.#takesBatches && members.length > 0 && members.length <= MAX_BATCH)) {
      const problem = `A batch has 1 to ${MAX_BATCH} messages, and needs revision ` +
        `${BATCH_REVISION}: send one message a line`;
      return this.#write(errorReply(undefined, InvalidRequest, problem));
    }
    // The one that is open stands for the members not yet read.
    const debt = { isBatch, replies: [], open: 1 };
    for (const member of members) this.#receive(member, debt, deliver);
    this.#pay(debt);
  }

  #receive(json: unknown, debt: Debt, deliver: Deliver): void {
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(json);
    } catch {
      if (isObject(json) && wantsNoReply(json)) return;
      const problem =
        'This is not a JSON-RPC message, such as {"jsonrpc":"2.0","id":1,"method":"tools/list"}';
      debt.replies.push(errorReply(isObject(json) && json.id, InvalidRequest, problem));
      return;
    }
    // The server asks nothing of the client, so a response answers nothing.
    if (!("method" in message)) return;
    const { method, params } = message;
    if (method === "initialize") this.#takesBatches = params?.protocolVersion === BATCH_REVISION;
    if (method === "notifications/cancelled") this.#settle(params?.requestId as RequestId);
    // A subscription is answered only when the server ends.
    if (isRequest(message) && method !== "subscriptions/listen") {
      debt.open++;
      this.#debts.set(message.id, [...this.#debts.get(message.id) ?? [], debt]);
    }
    deliver(message);
  }

  /** Whether the request was still owed a reply. Without one, it has been cancelled. */
  #settle(id: RequestId, reply?: JSONRPCMessage): boolean {
    const [debt, ...others] = this.#debts.get(id) ?? [];
    if (!debt) return false;
    if (others.length > 0) this.#debts.set(id, others);
    else this.#debts.delete(id);
    if (reply) debt.replies.push(reply);
    this.#pay(debt);
    if (this.#debts.size === 0) {
      this.#allAnswered?.resolve();
      this.#allAnswered = undefined;
    }
    return true;
  }

  #pay(debt: Debt): void {
    if (--debt.open > 0 || debt.replies.length === 0) return;
    this.#write(debt.isBatch ? debt.replies : debt.replies[0]);
  }

  #write(json: JSONRPCMessage | JSONRPCMessage[]): void {
    const bytes = this.#encoder.encode(`${JSON.stringify(json)}\n`);
    // A write fails only when the client has stopped reading, and then there is nobody to tell.
    this.#written = this.#output.write(bytes).catch(() => {});
  }

  /** Sends a notification or a reply, which waits for the others of its batch. */
  send(message: JSONRPCMessage): void {
    const id = "method" in message ? undefined : message.id;
    if (id === undefined || !this.#settle(id, message)) this.#write(message);
  }

  /** Answers a request with an error. */
  refuse(id: RequestId, code: number, problem: string): void {
    this.send(errorReply(id, code, problem));
  }

  /** Resolves once every request has been answered or cancelled. */
  answered(): Promise<void> {
    if (this.#debts.size === 0) return Promise.resolve();
    return (this.#allAnswered ??= Promise.withResolvers<void>()).promise;
  }

  /** Resolves once everything sent has been written. */
  flushed(): Promise<void> {
    return this.#written;
  }
}
