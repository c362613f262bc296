// Giac's command line as a peer: one process, a line in and a line out, as the worker is used.

/** Giac ends what it prints for each command with this, on standard error. */
const END_OF_ANSWER = "// Time";

export class Giac {
  #process: Deno.ChildProcess;
  #input: WritableStreamDefaultWriter<Uint8Array>;
  #output: ReadableStreamDefaultReader<string>;

  /** Throws `Deno.errors.NotFound` if there is no such program. */
  constructor(program: string) {
    this.#process = new Deno.Command(program, { stdin: "piped", stdout: "null", stderr: "piped" })
      .spawn();
    this.#input = this.#process.stdin.getWriter();
    this.#output = this.#process.stderr.pipeThrough(new TextDecoderStream()).getReader();
  }

  /** Whether the command finished within `limit` milliseconds. If not, the process has ended. */
  async run(command: string, limit: number): Promise<boolean> {
    const timer = setTimeout(() => this.#process.kill("SIGKILL"), limit);
    try {
      await this.#input.write(new TextEncoder().encode(`${command};\n`));
      for (let printed = ""; !printed.includes(END_OF_ANSWER);) {
        const { value, done } = await this.#output.read();
        if (done) return false;
        printed += value;
      }
      return true;
    } finally {
      clearTimeout(timer);
    }
  }

  async end(): Promise<void> {
    await this.#input.close().catch(() => {});
    await this.#output.cancel();
    await this.#process.status;
  }
}
