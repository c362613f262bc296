import { createHash, timingSafeEqual } from "node:crypto";
import { ReckonerError } from "../../errors.ts";
import { userName } from "../../history/names.ts";

/** Nothing slows down guessing, so a token must be too long to guess. */
const SOUND_LENGTH = 16;

/** What an `Authorization` header can carry. */
const TOKEN = /^[!-~]+$/;

/** Hashes are all of one length, so that comparing them does not tell a token's. */
function digestOf(token: string): Uint8Array {
  return createHash("sha256").update(token).digest();
}

/** Who may use a server. No message quotes a line of the file, since any word may be a token. */
export class Tokens {
  readonly #holders: { name: string; digest: Uint8Array }[] = [];
  readonly warnings: string[] = [];

  /** Reads one `name token` a line. A name may have several tokens, and `#` starts a comment line. */
  constructor(text: string) {
    for (const [i, line] of text.split(/\r\n?|\n/).entries()) {
      const [name, token, ...more] = line.trim().split(/\s+/);
      if (name === "" || name.startsWith("#")) continue;
      const where = `Line ${i + 1} of the token file`;
      if (token === undefined || more.length > 0 || !TOKEN.test(token)) {
        throw new ReckonerError(
          `${where} must be two words in UTF-8: a name, then a token in plain ASCII`,
        );
      }
      if (this.holderOf(token)) throw new ReckonerError(`${where} repeats an earlier token`);
      if (token.length < SOUND_LENGTH) {
        this.warnings.push(`${where} has a token that could be guessed: use openssl rand -hex 16`);
      }
      this.#holders.push({ name: userName(name), digest: digestOf(token) });
    }
    if (this.#holders.length === 0) {
      throw new ReckonerError("The token file admits nobody: write one `name token` a line");
    }
  }

  /** Reads them from a file. */
  static async read(path: string): Promise<Tokens> {
    const text = await Deno.readTextFile(path).catch(({ name, message }) => {
      const reason = name === "NotCapable"
        ? `add --allow-read=${path} to the deno command`
        : message;
      throw new ReckonerError(`Cannot read the token file: ${reason}`);
    });
    return new Tokens(text);
  }

  /** The name that a token belongs to. Every token is compared, each in constant time. */
  holderOf(token: string): string | undefined {
    const digest = digestOf(token);
    return this.#holders.filter((holder) => timingSafeEqual(holder.digest, digest)).at(0)?.name;
  }
}
